//! The report of `campaign`: who rose, who sank, and why it takes so long.

mod charts;
pub mod chronicle;
mod lesson;
mod tables;
mod words;

use super::phrase::{amount, counted, points, recruit, share};
use super::table::{Table, row};
use super::{Block, Report, Rulings, Suggestion};
use crate::report::command;
use crate::rules::{self, CareerRoll};
use crate::source::listing;
use crate::study::campaign::{CampaignResult, Milestone};
use crate::study::findings::campaign::{Fate, Fates, Pace, clear_gain, clear_gain_alone, kindest_lever, liveliest};
use crate::study::request::{Request, Study};
use words::{effect, hopefuls, lever_figures, lever_name, man_or_post, ratings_or_careers, service, size, subject};

pub fn report(result: &CampaignResult<'_>, request: &Request) -> Report {
    let campaign = result.campaign;
    let title = format!("{}: {}, seed {}", campaign.name, size(result), result.seed);
    let mut report = Report::new(title, Some(Rulings::of_campaign(campaign)));
    let sentences = [Some(pace(result)), funnel(result), turnover(result)].into_iter().flatten();
    report.say(sentences.map(|sentence| sentence + ".").collect::<Vec<_>>().join(" "));
    if campaign.has_careers() {
        report.say(format!("{}.", fates(result)));
    }
    report.blocks.push(Block::Main(shown_men(result)));
    let follows =
        man_or_post(campaign, "", " A post goes by its first holder's name, and its figures are of whoever holds it.");
    report.say(format!("In parentheses: the 95% interval.{follows}"));
    if campaign.has_careers() {
        report.heading("The career rows");
        report.blocks.push(Block::Table(shown_rows(result)));
    }
    add_worth(&mut report, result);
    add_levers(&mut report, result);
    let commands = commands(result, request);
    report.blocks.extend((!commands.is_empty()).then_some(Block::Commands(commands)));
    report.tables = tables::all(result);
    charts::add_all(&mut report, result);
    report
}

fn commands(result: &CampaignResult<'_>, request: &Request) -> Vec<Suggestion> {
    let kindest = kindest_lever(result).map(|(lever, _)| {
        Suggestion::changed("The campaign with the kindest of those:", request, &lever.sets, command::line_with_changes)
    });
    let liveliest = liveliest(result).map(|(number, changes)| {
        let of_what = if result.campaign.may_change_characters() { "" } else { " of rating" };
        let what = format!("The liveliest campaign, with {}{of_what}:", counted(changes, "change"));
        let length = if let Study::Campaign { length } = request.study { length } else { None };
        Suggestion::new(what, request.follow_up(Study::Chronicle { length, number }))
    });
    kindest.into_iter().chain(liveliest).collect()
}

fn pace(result: &CampaignResult<'_>) -> String {
    let campaign = result.campaign;
    let promoted = match result.tally.promoted.share() {
        _ if !campaign.has_careers() => return "These rules have no careers, so every man ends as he began".to_owned(),
        _ if !campaign.has_fate(rules::Fate::Rises) => return "No career row promotes a man".to_owned(),
        None => return "No brigadier starts below his cap".to_owned(),
        Some(promoted) => promoted,
    };
    let answer = match Pace::of(promoted) {
        Pace::Unknown => "Too few campaigns to say how fast they learn",
        Pace::Never => "Nobody learned",
        Pace::Hardly => "They hardly learn",
        Pace::Slowly => "They learn slowly",
        Pace::Readily => "They learn",
    };
    format!("{answer}: of {}, {} get a promotion in {}", hopefuls(campaign), share(promoted), service(campaign))
}

/// Why the author's improving roll is so rare.
fn funnel(result: &CampaignResult<'_>) -> Option<String> {
    let all = &result.tally.levers[0];
    let improving = all.of(CareerRoll::Improving).shares();
    let earned = improving.earned.filter(|_| !result.campaign.has_own_careers())?;
    let passes = improving.passed.map(|passed| format!(", and he passes {} of those rolls", share(passed)));
    Some(format!(
        "To earn the improving roll a man must both disobey, as he does in {} of his battles, and be routed, as he is in {}. \
         Both happen in {}{}",
        share(all.disobeyed.share()),
        share(all.was_routed.share()),
        share(earned),
        passes.unwrap_or_default()
    ))
}

/// How many men change in any way, and in each of the ways that are not of rating.
fn turnover(result: &CampaignResult<'_>) -> Option<String> {
    let clauses = [
        (Milestone::AnyChange, man_or_post(result.campaign, "change at all", "see some change")),
        (Milestone::NewCharacter, man_or_post(result.campaign, "take another character", "see a change of character")),
        (Milestone::Replacement, "get a new man"),
    ];
    let possible = clauses.into_iter().filter(|(milestone, _)| milestone.is_in(result.campaign));
    let clauses = Vec::from_iter(
        possible.filter_map(|(milestone, what)| Some(format!("{} {what}", share(result.posts_reaching(milestone)?)))),
    );
    let all = man_or_post(result.campaign, "brigadiers", "posts");
    (!clauses.is_empty()).then(|| format!("Of all {all}, {}", listing(&clauses, "and")))
}

/// Names the clearest case of each fate, and counts the others.
fn fates(result: &CampaignResult<'_>) -> String {
    let fates = Fates::of(result);
    let clause = |(fate, one, several): (Fate, &str, &str)| {
        let men = fates.men_who(fate);
        let first = subject(result.campaign, *men.first()?);
        Some(match men.len() as u64 - 1 {
            0 => format!("{first} {one}"),
            others => format!("{first} and {} {several}", counted(others, "other")),
        })
    };
    let clauses = [
        (Fate::Rose, "rises", "rise"),
        (Fate::Sank, "sinks", "sink"),
        man_or_post(
            result.campaign,
            (Fate::StayedAFool, "stays a fool", "stay fools"),
            (Fate::StayedAFool, "stays with a fool", "stay with fools"),
        ),
    ]
    .map(clause);
    match clauses.into_iter().flatten().collect::<Vec<_>>() {
        clauses if !clauses.is_empty() => clauses.join("; "),
        _ if fates.men_who(Fate::Unknown).is_empty() => {
            let whose = man_or_post(result.campaign, "man", "post");
            format!("No {whose}'s mean rating clearly moves by as much as a quarter")
        }
        _ => "Too few campaigns to say who rises or sinks".to_owned(),
    }
}

fn shown_men(result: &CampaignResult<'_>) -> Table {
    let campaign = result.campaign;
    let who = man_or_post(campaign, "Brigadier", "Post of");
    let mut table = Table::new([who, "Starts as", "Mean last rating", "Ends higher", "Ends lower"]);
    for (index, officer) in campaign.officers.iter().enumerate() {
        if index == 0 || campaign.officers[index - 1].army != officer.army {
            table.push(row![format!("{}:", campaign.armies[officer.army]), ..[""; 4]]);
        }
        table.push(row![
            &officer.name,
            recruit(officer.recruit),
            amount(result.mean_rating(index, campaign.length())),
            ..result.ends(index).map(share)
        ]);
    }
    table
}

fn shown_rows(result: &CampaignResult<'_>) -> Table {
    let mut table = Table::new(["Row", "Then", "Battles that earn it", "Rolls that pass"]);
    for (index, row) in result.campaign.career_rows.iter().enumerate() {
        let shares = result.row_shares(index, None);
        let passed = if result.campaign.takes_a_roll(index) { share(shares.passed) } else { "no roll".to_owned() };
        table.push(row![&row.label, effect(row), share(shares.earned), passed]);
    }
    table
}

fn add_worth(report: &mut Report, result: &CampaignResult<'_>) {
    let (campaign, what) = (result.campaign, ratings_or_careers(result.campaign));
    let each_army =
        |sentence: &dyn Fn(usize) -> String| Vec::from_iter((0..campaign.armies.len()).map(sentence)).join(" ");
    let scores = |army| result.tally.whole_score(campaign, army);
    let verdict = |is_clear| if is_clear { "" } else { ", which could be chance" };
    if !campaign.has_careers() {
        return report
            .say(each_army(&|army| format!("{} scores {}.", campaign.armies[army], share(scores(army).actual))));
    }
    report.heading("What the careers are worth");
    report.say(each_army(&|army| {
        format!(
            "{} scores {}, against {} with all {what} frozen: {} points{}.",
            campaign.armies[army],
            share(scores(army).actual),
            share(scores(army).frozen),
            points(scores(army).gain),
            verdict(clear_gain(result, army).is_some())
        )
    }));
    let alone = each_army(&|army| {
        let (gain, verdict) = (points(scores(army).gain_alone), verdict(clear_gain_alone(result, army).is_some()));
        format!("Those of {} are worth {gain} points{verdict}.", campaign.armies[army])
    });
    report.say(format!(
        "The armies' careers may cancel, so each army also fought the same dice against a frozen enemy, with careers of \
         its own. {alone} These intervals allow for looking at {} armies.",
        campaign.armies.len()
    ));
}

fn add_levers(report: &mut Report, result: &CampaignResult<'_>) {
    if result.levers.len() == 1 {
        return;
    }
    let is_own = result.campaign.has_own_careers();
    report.heading(if is_own {
        "How other rulings would change promotions"
    } else {
        "What would make them learn faster"
    });
    report.say("These same battles and dice under other career rules. Try one with --set to see its whole effect, since a promoted man fights other battles.");
    let [earned, raised] = lever_figures(result.campaign);
    let mut table = Table::new(["With", earned, raised]);
    for (lever, sums) in result.levers.iter().zip(&result.tally.levers) {
        let shares = sums.of(CareerRoll::Improving).shares();
        table.push(row![lever_name(lever), share(shares.earned), share(shares.changed)]);
    }
    report.blocks.push(Block::Table(table));
}
