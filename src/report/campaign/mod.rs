//! The report of `campaign`: who rose, who sank, and why it takes so long.

mod charts;
pub mod chronicle;
mod tables;

use super::phrase::{amount, counted, points, recruit, share};
use super::table::{Table, row};
use super::{Block, Report, Rulings};
use crate::campaign::Campaign;
use crate::report::command;
use crate::rules::CareerRoll;
use crate::stats::wilson;
use crate::study::campaign::{CampaignResult, Lever};
use crate::study::findings::campaign::{Fate, Fates, Pace, clear_gain, kindest_lever, liveliest};
use crate::study::request::{Request, Study};

const IMPROVING: usize = CareerRoll::Improving as usize;

pub fn report(result: &CampaignResult<'_>, request: &Request) -> Report {
    let campaign = result.campaign;
    let title = format!("{}: {}, seed {}", campaign.name, size(result), result.seed);
    let mut report = Report::new(title, Some(Rulings::of_campaign(campaign)));
    report.say(format!("{}. {}", pace(result), funnel(result)));
    report.say(format!("{}.", fates(result)));
    report.blocks.push(Block::Main(shown_men(result)));
    report.say("In parentheses: the 95% interval.");
    report.heading("What the changes of rating are worth");
    report.say((0..campaign.armies.len()).map(|army| worth(result, army)).collect::<Vec<_>>().join(" "));
    report.heading("What would make them learn faster");
    report.say("These same battles and dice under other career rules. Try one with --set to see its whole effect, since a better man disobeys less.");
    report.blocks.push(Block::Table(shown_levers(result)));

    let best = kindest_lever(result);
    let with_sets = |sets| command::line_with_changes(request, sets);
    let mut commands =
        Vec::from_iter(best.map(|lever| ("The campaign with the last of those:".to_owned(), with_sets(&lever.sets))));
    if let Some((number, changes)) = liveliest(result) {
        let what = format!("The liveliest campaign, with {} of rating:", counted(changes, "change"));
        let length = if let Study::Campaign { length } = request.study { length } else { None };
        commands.push((what, command::line(&request.follow_up(Study::Chronicle { length, number }))));
    }
    report.blocks.extend((!commands.is_empty()).then_some(Block::Commands(commands)));
    report.tables = tables::all(result);
    charts::add_all(&mut report, result);
    report
}

/// "10,000 campaigns of 10 battles".
fn size(result: &CampaignResult<'_>) -> String {
    format!("{} of {}", counted(result.tally.campaigns, "campaign"), counted(result.campaign.length() as u64, "battle"))
}

/// The officer's name, with his army's if another army has a man of that name too.
fn name(campaign: &Campaign, officer: usize) -> String {
    let man = &campaign.officers[officer];
    let has_namesake = campaign.officers.iter().any(|other| other.name == man.name && other.army != man.army);
    if has_namesake { format!("{} of {}", man.name, campaign.armies[man.army]) } else { man.name.clone() }
}

fn pace(result: &CampaignResult<'_>) -> String {
    let Some(promoted) = result.tally.promoted.share() else {
        return "No brigadier starts below his cap, so none can rise".to_owned();
    };
    let answer = match Pace::of(promoted) {
        Pace::Unknown => "Too few campaigns to say how fast they learn",
        Pace::Never => "Nobody learned",
        Pace::Hardly => "They hardly learn",
        Pace::Slowly => "They learn slowly",
        Pace::Readily => "They learn",
    };
    format!(
        "{answer}: of the brigadiers who start below their cap, {} get a promotion in {}",
        share(promoted),
        service(result.campaign)
    )
}

/// "12 battles", or "4 to 12 battles" where some men sit out.
fn service(campaign: &Campaign) -> String {
    let served = (0..campaign.officers.len()).map(|officer| campaign.served(officer, campaign.length()) as u64);
    let (least, most) = (served.clone().min().unwrap_or(0), served.max().unwrap_or(0));
    if least == most { counted(most, "battle") } else { format!("{least} to {most} battles") }
}

fn funnel(result: &CampaignResult<'_>) -> String {
    let all = &result.tally.levers[0];
    let Some(earned) = all.earned[IMPROVING].share() else { return String::new() };
    let passes =
        all.passed[IMPROVING].share().map(|passed| format!(", and he passes {} of those rolls", share(passed)));
    format!(
        "To earn the improving roll a man must both disobey, as he does in {} of his battles, and be routed, as he is in {}. \
         Both happen in {}{}.",
        share(all.disobeyed.share()),
        share(all.was_routed.share()),
        share(earned),
        passes.unwrap_or_default()
    )
}

/// Names the clearest case of each fate, and counts the others.
fn fates(result: &CampaignResult<'_>) -> String {
    let fates = Fates::of(result);
    let clause = |(fate, one, several): (Fate, &str, &str)| {
        let men = fates.men_who(fate);
        let first = name(result.campaign, *men.first()?);
        Some(match men.len() as u64 - 1 {
            0 => format!("{first} {one}"),
            others => format!("{first} and {} {several}", counted(others, "other")),
        })
    };
    let clauses = [
        (Fate::Rose, "rises", "rise"),
        (Fate::Sank, "sinks", "sink"),
        (Fate::StayedAFool, "stays a fool", "stay fools"),
    ]
    .map(clause);
    match clauses.into_iter().flatten().collect::<Vec<_>>() {
        clauses if !clauses.is_empty() => clauses.join("; "),
        _ if fates.men_who(Fate::Unknown).is_empty() => {
            "No man's mean rating clearly moves by as much as a quarter".to_owned()
        }
        _ => "Too few campaigns to say who rises or sinks".to_owned(),
    }
}

fn shown_men(result: &CampaignResult<'_>) -> Table {
    let (campaign, campaigns) = (result.campaign, result.tally.campaigns);
    let mut table = Table::new(["Brigadier", "Starts as", "Mean last rating", "Ends higher", "Ends lower"]);
    for (index, (officer, sums)) in campaign.officers.iter().zip(&result.tally.officers).enumerate() {
        if index == 0 || campaign.officers[index - 1].army != officer.army {
            table.push(row![format!("{}:", campaign.armies[officer.army]), ..[""; 4]]);
        }
        let ends = [sums.rose, sums.sank].map(|count| share(wilson(count, campaigns)));
        table.push(row![
            &officer.name,
            recruit(officer.recruit),
            amount(result.mean_rating(index, campaign.length())),
            ..ends
        ]);
    }
    table
}

fn worth(result: &CampaignResult<'_>, army: usize) -> String {
    let scores = result.tally.whole_score(result.campaign, army);
    let verdict = if clear_gain(result, army).is_some() { "" } else { ", which could be chance" };
    format!(
        "{} scores {}, against {} with all ratings frozen: {} points{verdict}.",
        result.campaign.armies[army],
        share(scores.actual),
        share(scores.frozen),
        points(scores.gain)
    )
}

fn lever_name(lever: &Lever) -> String {
    match &lever.sets[..] {
        [] => "the rules as they stand".to_owned(),
        [one] => one.clone(),
        _ => "all of these".to_owned(),
    }
}

fn shown_levers(result: &CampaignResult<'_>) -> Table {
    let mut table = Table::new(["With", "Battles that earn the roll", "Battles that raise his rating"]);
    for (lever, sums) in result.levers.iter().zip(&result.tally.levers) {
        table.push(row![
            lever_name(lever),
            share(sums.earned[IMPROVING].share()),
            share(sums.changed[IMPROVING].share())
        ]);
    }
    table
}
