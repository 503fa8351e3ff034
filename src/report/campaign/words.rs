//! Words that the text, the charts and the chronicle of a campaign share. They follow what the rules can do to a man.

use crate::campaign::{Campaign, CareerRow};
use crate::report::phrase::{counted, titled};
use crate::rules::Fate;
use crate::study::campaign::{CampaignResult, Lever};

/// "10,000 campaigns of 10 battles".
pub(super) fn size(result: &CampaignResult<'_>) -> String {
    format!("{} of {}", counted(result.tally.campaigns, "campaign"), counted(result.campaign.length() as u64, "battle"))
}

/// The officer's name, with his army's if another army has a man of that name too.
pub(super) fn name(campaign: &Campaign, officer: usize) -> String {
    let man = &campaign.officers[officer];
    let has_namesake = campaign.officers.iter().any(|other| other.name == man.name && other.army != man.army);
    if has_namesake { format!("{} of {}", man.name, campaign.armies[man.army]) } else { man.name.clone() }
}

/// Where men are replaced, a figure is about the post, and must not be told of the man who first held it.
pub(super) fn man_or_post<T>(campaign: &Campaign, of_a_man: T, of_a_post: T) -> T {
    if campaign.has_fate(Fate::Replaced) { of_a_post } else { of_a_man }
}

/// "Prince Otto", or "Prince Otto's post".
pub(super) fn subject(campaign: &Campaign, officer: usize) -> String {
    name(campaign, officer) + man_or_post(campaign, "", "'s post")
}

/// What the career rows can change.
pub(super) fn ratings_or_careers(campaign: &Campaign) -> &'static str {
    if campaign.may_change_characters() { "careers" } else { "ratings" }
}

/// Those whose promotions are counted.
pub(super) fn hopefuls(campaign: &Campaign) -> &'static str {
    man_or_post(
        campaign,
        "the brigadiers who start below their cap",
        "the posts whose first holder starts below his cap",
    )
}

/// "12 battles", or "4 to 12 battles" where some men sit out.
pub(super) fn service(campaign: &Campaign) -> String {
    let served = (0..campaign.officers.len()).map(|officer| campaign.served(officer, campaign.length()) as u64);
    let (least, most) = (served.clone().min().unwrap_or(0), served.max().unwrap_or(0));
    if least == most { counted(most, "battle") } else { format!("{least} to {most} battles") }
}

/// "rises", "becomes Drunk".
pub(super) fn effect(row: &CareerRow) -> String {
    row.becomes.map_or(row.fate.to_string(), |character| format!("{} {}", row.fate, titled(character)))
}

pub(super) fn lever_name(lever: &Lever) -> String {
    match &lever.sets[..] {
        [] => "the rules as they stand".to_owned(),
        [one] => one.clone(),
        _ => "all of these".to_owned(),
    }
}

/// The headings of the levers' two figures.
pub(super) fn lever_figures(campaign: &Campaign) -> [&'static str; 2] {
    let earned = if campaign.has_own_careers() { "Battles that earn a try" } else { "Battles that earn the roll" };
    [earned, "Battles that raise his rating"]
}
