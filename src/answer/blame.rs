use super::host::{Destination, Host};
use super::result::Answer;
use crate::report::blame::report;
use crate::study::blame::Blame;
use crate::study::request::{Request, Study, army_number};

pub fn blame<H: Host>(request: &Request, army: Option<&str>, host: &mut H) -> Result<Answer, H::Error> {
    let (scenario, stem) = host.loader(&request.subject).scenario()?;
    let (side, seed) = (scenario.side(army)?, request.seed());
    host.begin(&Destination::of(request, &stem))?;
    let result = Blame { scenario: &scenario, side, seed, amount: request.amount(scenario.has_a_thinker()) }
        .fight(&host.trials("battles")?)?;
    let repeat = Study::Blame { army: army_number(side) };
    Ok(Answer::of_trials(report(&result, request), repeat, seed, result.tally.battles)
        .with("scenario", scenario.to_toml()))
}
