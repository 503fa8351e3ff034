use super::host::{Destination, Host};
use super::result::Answer;
use crate::report::playtest::report;
use crate::scenario::LEAST_THINKING;
use crate::source::Problem;
use crate::study::playtest::Playtest;
use crate::study::request::{Request, Study, army_number};

pub fn playtest<H: Host>(request: &Request, army: Option<&str>, host: &mut H) -> Result<Answer, H::Error> {
    if request.subject.thinking.is_some_and(|thinking| thinking < LEAST_THINKING) {
        let fix =
            format!("let them imagine {LEAST_THINKING} battles or more, or use `idiots run` for the scripts alone");
        return Err(Problem::new("a playtest needs CinCs who think", fix).into());
    }
    let (scenario, stem) = host.loader(&request.subject).scenario()?;
    let (side, seed, most) = (scenario.side(army)?, request.seed(), request.amount(true).forecast_count());
    host.begin(&Destination::of(request, &stem))?;
    let playtest = Playtest::new(&scenario, side, seed, most).fight(&host.trials("battles at most")?)?;
    let repeat = Study::Playtest { army: army_number(side) };
    Ok(Answer::of_trials(report(&playtest, request), repeat, seed, most).with("scenario", scenario.to_toml()))
}
