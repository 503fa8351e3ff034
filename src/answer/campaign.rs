use super::host::{Destination, Host};
use super::result::{Answer, from_manifest};
use crate::report;
use crate::scenario::Scenario;
use crate::study::campaign::{CampaignResult, Campaigns, Chronicle};
use crate::study::request::{Request, Study};

pub fn campaigns<H: Host>(request: &Request, length: Option<usize>, host: &mut H) -> Result<Answer, H::Error> {
    let campaign = host.loader(&request.subject).campaign(length)?;
    host.begin(&Destination::of(request, &campaign.stem))?;
    let amount = request.amount(campaign.scenarios().any(Scenario::has_a_thinker));
    let campaigns = Campaigns { campaign: &campaign, seed: request.seed(), amount };
    let result = campaigns.fight(&host.trials("campaigns")?)?;
    Ok(finish(request, &result))
}

/// The rest, whether the campaigns were fought or read from shards.
pub fn finish(request: &Request, result: &CampaignResult<'_>) -> Answer {
    let (report, repeat) = (report::campaign::report(result, request), Study::Campaign { length: None });
    Answer::of_trials(report, repeat, result.seed, result.tally.campaigns).with("campaign", result.campaign.to_toml())
}

pub fn chronicle<H: Host>(
    request: &Request,
    length: Option<usize>,
    number: u64,
    host: &mut H,
) -> Result<Answer, H::Error> {
    let (campaign, seed) = (host.loader(&request.subject).campaign(length)?, request.seed());
    host.begin(&Destination::of(request, &campaign.stem))?;
    let chronicle = Chronicle::fight(&campaign, seed, number, &host.interrupt());
    host.stop_if_interrupted()?;
    let report = report::campaign::chronicle::report(&chronicle, request);
    let answer = Answer::new(report, from_manifest(Study::Chronicle { length: None, number }, seed));
    Ok(answer.with_number("seed", seed).with_number("tell", number).with("campaign", campaign.to_toml()))
}
