//! The charts that `campaign` leaves.

use super::fates;
use super::words::{
    effect, hopefuls, lever_figures, lever_name, man_or_post, name, ratings_or_careers, service, size, subject,
};
use crate::report::Report;
use crate::report::chart::{Axis, Columns, Ink, Layer, Line, Lines, Mark, Panel, Plot, Row, Rows, TitledPlot};
use crate::report::phrase::{Unit, capitalized, counted, recruit, round_percent, titled};
use crate::rules::{CareerRoll, Character};
use crate::source::listing;
use crate::stats::Estimate;
use crate::study::campaign::{CampaignResult, Milestone, RollSums, Scores};
use crate::study::findings::campaign::{
    Fate, Fates, NOTABLE_CHANGE, best_and_worst_characters, clear_gain, clear_gain_alone,
    highest_and_lowest_characters, kindest_lever, share_unchanged,
};
use crate::study::findings::value_or_zero;

type Draw = fn(&CampaignResult<'_>) -> TitledPlot;

/// A chart of something that the rules cannot do is left out.
pub(super) fn add_all(report: &mut Report, result: &CampaignResult<'_>) {
    let campaign = result.campaign;
    let figures: [(&str, bool, Draw); _] = [
        ("careers", true, careers),
        ("ratings", true, ratings),
        ("mean-ratings", true, mean_ratings),
        ("characters", true, characters),
        ("post-characters", campaign.may_change_characters(), post_characters),
        ("rolls", campaign.has_careers(), rolls),
        ("promotions", Milestone::Promotion.is_in(campaign), promotions),
        ("replacements", Milestone::Replacement.is_in(campaign), replacements),
        ("scores", true, scores),
        ("worth", campaign.has_careers(), worth),
        ("levers", Milestone::Promotion.is_in(campaign), levers),
    ];
    for (file, _, draw) in figures.into_iter().filter(|(_, is_wanted, _)| *is_wanted) {
        let (title, drawn, plot) = draw(result);
        report.chart(file, title, format!("{}: {}. {drawn}.", campaign.name, size(result)), plot);
    }
}

fn ink_of(result: &CampaignResult<'_>, character: Character) -> Ink {
    Ink::Series(result.campaign.rules().characters.position(character))
}

fn battles_fought(result: &CampaignResult<'_>) -> Axis {
    Axis::counts("Battles fought", 0, result.campaign.length() as f64)
}

/// A figure for the start and after each battle.
fn over_battles(result: &CampaignResult<'_>, figure: impl Fn(usize) -> Option<Estimate>) -> Vec<(f64, Mark)> {
    (0..=result.campaign.length()).filter_map(|battle| Some((battle as f64, figure(battle)?.into()))).collect()
}

fn panel_for_each_man<T>(result: &CampaignResult<'_>, content: impl Fn(usize) -> T) -> Vec<Panel<T>> {
    let heading = |officer| {
        format!("{} ({})", name(result.campaign, officer), recruit(result.campaign.officers[officer].recruit))
    };
    (0..result.campaign.officers.len())
        .map(|officer| Panel { heading: heading(officer), content: content(officer) })
        .collect()
}

/// A line for each man, in his army's color.
fn line_for_each_man(result: &CampaignResult<'_>, y: Axis, figure: impl Fn(usize, usize) -> Option<Estimate>) -> Plot {
    let panels = panel_for_each_man(result, |officer| {
        let army = result.campaign.officers[officer].army;
        vec![Line::new(
            &result.campaign.armies[army],
            Ink::Series(army),
            over_battles(result, |battle| figure(officer, battle)),
        )]
    });
    Plot::Lines(Lines { x: battles_fought(result), y, panels })
}

fn careers(result: &CampaignResult<'_>) -> TitledPlot {
    let (campaign, found) = (result.campaign, Fates::of(result));
    let group = |(fate, heading, ink): (Fate, String, Ink)| {
        let row = |officer: usize| {
            let man = &campaign.officers[officer];
            Row {
                detail: format!("{}; {}", campaign.armies[man.army], recruit(man.recruit)),
                reference: Some(value_or_zero(result.mean_rating(officer, 0))),
                ..Row::new(&man.name, ink, [result.mean_rating(officer, campaign.length())])
            }
        };
        Panel { heading, content: found.men_who(fate).into_iter().map(row).collect::<Vec<_>>() }
    };
    let fool = man_or_post(campaign, "Stayed a fool", "Stayed with a fool");
    let groups = [
        (Fate::Rose, format!("Rose by {NOTABLE_CHANGE} or more"), Ink::Series(0)),
        (Fate::Sank, format!("Sank by {NOTABLE_CHANGE} or more"), Ink::Series(1)),
        (
            Fate::StayedAFool,
            format!("{fool}: still below {}, and not a whole rating better", found.fools_are_below),
            Ink::Neutral,
        ),
        (Fate::Stayed, format!("Stayed much as {} was", man_or_post(campaign, "he", "it")), Ink::Neutral),
        (Fate::Unknown, "Too few campaigns to say".to_owned(), Ink::Neutral),
    ];
    let plot = Rows {
        axes: vec![Axis { whole: false, ..Axis::counts("Mean rating after the last battle", 1, result.highest()) }],
        groups: groups.map(group).into_iter().filter(|group| !group.content.is_empty()).collect(),
        reference: format!("Where {} started", man_or_post(campaign, "he", "it")),
        trails: true,
        ..Rows::default()
    };
    let drawn = if campaign.officers.iter().all(|man| man.recruit.rating.is_some()) {
        man_or_post(
            campaign,
            "Each man's average over all campaigns, with its 95% interval",
            "Each post's average over all campaigns, whoever holds it, with its 95% interval",
        )
    } else {
        man_or_post(
            campaign,
            "Each man's average over all campaigns, with its 95% interval. A man whose first rating is rolled is never listed as a fool",
            "Each post's average over all campaigns, whoever holds it, with its 95% interval. One whose first rating is rolled is never listed with the fools",
        )
    };
    (fates(result), drawn, Plot::Rows(plot))
}

fn ratings(result: &CampaignResult<'_>) -> TitledPlot {
    let highest = result.campaign.rules().max_rating;
    let unchanged = capitalized(&round_percent(share_unchanged(result)));
    let whose = man_or_post(result.campaign, "careers", "posts");
    let title = format!("{unchanged} of {whose} end at the rating at which they began");
    let panels = panel_for_each_man(result, |officer| {
        let layer = |rating| {
            Layer::rated(rating, highest, over_battles(result, |battle| result.share_rated(officer, battle, rating)))
        };
        (1..=highest).map(layer).collect()
    });
    let plot = Columns { x: battles_fought(result), y: Axis::shares("Share of campaigns"), panels };
    let drawn = man_or_post(
        result.campaign,
        "Each man's spread of ratings; ratings.csv has the intervals",
        "Each post's spread of ratings, whoever holds it; ratings.csv has the intervals",
    );
    (title, drawn, Plot::Columns(plot))
}

fn by_man_or_post(result: &CampaignResult<'_>) -> &'static str {
    man_or_post(result.campaign, "With 95% intervals", "By post, whoever holds it; with 95% intervals")
}

fn mean_ratings(result: &CampaignResult<'_>) -> TitledPlot {
    let title = match Fates::of(result).largest_change() {
        Some((change, Some(officer))) => {
            format!(
                "The mean rating of {} moves the most: {}",
                subject(result.campaign, officer),
                Unit::Amount.change(change)
            )
        }
        Some((change, None)) => format!("No mean rating moved by more than {}", Unit::Amount.gap(change)),
        None => "No mean rating moved".to_owned(),
    };
    let y = Axis::counts("Mean rating", 1, result.highest());
    (title, by_man_or_post(result), line_for_each_man(result, y, |officer, battle| result.mean_rating(officer, battle)))
}

fn characters_title(result: &CampaignResult<'_>) -> String {
    if result.campaign.may_change_characters() {
        let Some([(highest, high), (lowest, low)]) = highest_and_lowest_characters(result) else {
            return "At the end, no character's men are clearly rated above another's".to_owned();
        };
        let [high, low] = [high, low].map(|mean| Unit::Amount.size(mean.value));
        return format!(
            "At the end, {} men are rated above {} men: {high} against {low}",
            titled(highest),
            titled(lowest)
        );
    }
    let Some([(best, gain), (worst, loss)]) = best_and_worst_characters(result) else {
        return "No character clearly fares better than another".to_owned();
    };
    let [gain, loss] = [gain, loss].map(|change| Unit::Amount.change(change.value));
    format!("The mean rating of {} men moves by {gain}, and that of {} men by {loss}", titled(best), titled(worst))
}

fn characters(result: &CampaignResult<'_>) -> TitledPlot {
    let line = |character| {
        let means = over_battles(result, |battle| result.character_rating(character, battle));
        Line::new(titled(character), ink_of(result, character), means)
    };
    let lines = result.campaign.rules().characters.iter().map(line).filter(|line| !line.points.is_empty());
    let y = Axis { whole: false, ..Axis::counts("Mean rating", 1, result.highest()) };
    let plot = Lines { x: battles_fought(result), y, panels: Panel::alone(lines.collect()) };
    let drawn = if result.campaign.may_change_characters() {
        "Mean rating of the men who have each character at the time, with 95% intervals"
    } else {
        "Mean rating by character, with 95% intervals"
    };
    (characters_title(result), drawn, Plot::Lines(plot))
}

/// "34%", for a title.
fn posts_reaching(result: &CampaignResult<'_>, milestone: Milestone) -> String {
    capitalized(&round_percent(value_or_zero(result.posts_reaching(milestone))))
}

fn post_characters(result: &CampaignResult<'_>) -> TitledPlot {
    let campaign = result.campaign;
    let title = if Milestone::NewCharacter.is_in(campaign) {
        let what =
            man_or_post(campaign, "brigadiers take another character", "posts see their holder take another character");
        format!("{} of {what} in {}", posts_reaching(result, Milestone::NewCharacter), service(campaign))
    } else {
        "A post's character changes only when it gets a new man".to_owned()
    };
    let is_seen =
        |character: &Character| (0..=campaign.length()).any(|at| result.character_rating(*character, at).is_some());
    let panels = panel_for_each_man(result, |officer| {
        let layer = |character| Layer {
            name: titled(character),
            ink: ink_of(result, character),
            points: over_battles(result, |battle| result.share_with_character(officer, battle, character)),
        };
        campaign.rules().characters.iter().filter(is_seen).map(layer).collect()
    });
    let plot = Columns { x: battles_fought(result), y: Axis::shares("Share of campaigns"), panels };
    (title, "The character of each post's holder; post-characters.csv has the intervals", Plot::Columns(plot))
}

fn rolls(result: &CampaignResult<'_>) -> TitledPlot {
    let campaign = result.campaign;
    let group = |(index, career_row)| {
        let missing = if campaign.takes_a_roll(index) { "never earned" } else { "no roll" };
        let rows = campaign.officers.iter().enumerate().filter_map(|(officer, man)| {
            let shares = result.row_shares(index, Some(officer));
            let figures = [Some(shares.earned?), shares.passed.filter(|_| campaign.takes_a_roll(index))];
            let row = Row::new(name(campaign, officer), Ink::Series(index), figures);
            Some(Row { missing: missing.to_owned(), detail: recruit(man.recruit), ..row })
        });
        let label = &campaign.career_rows[index].label;
        let heading = if campaign.has_own_careers() {
            format!("{} ({})", capitalized(label), effect(career_row))
        } else {
            format!("The {label} roll")
        };
        Panel { heading, content: rows.collect::<Vec<_>>() }
    };
    let plot = Rows {
        axes: vec![Axis::shares("Battles that earn it"), Axis::shares("Rolls that call for a change")],
        groups: campaign.career_rows.iter().enumerate().map(group).filter(|group| !group.content.is_empty()).collect(),
        bars: true,
        ..Rows::default()
    };
    // The first row, and not the commonest, which luck might pick.
    let label = &campaign.career_rows[0].label;
    let first = if campaign.has_own_careers() { format!("\"{label}\"") } else { format!("the {label} roll") };
    let title = result.row_shares(0, None).earned.map_or(format!("No brigadier could earn {first}"), |earned| {
        let battles = if campaign.is_always_open(0) { "his battles" } else { "the battles in which it is open to him" };
        format!("A brigadier earns {first} in {} of {battles}", round_percent(earned.value))
    });
    (title, by_man_or_post(result), Plot::Rows(plot))
}

/// How often each post has reached the milestone, battle by battle.
fn waits(result: &CampaignResult<'_>, milestone: Milestone) -> Plot {
    let y =
        Axis::shares(&format!("Share of campaigns in which {} has had one", man_or_post(result.campaign, "he", "it")));
    line_for_each_man(result, y, |officer, battle| result.reached_by(milestone, officer, battle))
}

fn promotions(result: &CampaignResult<'_>) -> TitledPlot {
    let title = result.tally.promoted.share().map_or("No brigadier starts below his cap".to_owned(), |promoted| {
        let (never, service) = (round_percent(1.0 - promoted.value), service(result.campaign));
        format!("Of {}, {never} get no promotion in {service}", hopefuls(result.campaign))
    });
    (title, "The wait for a first promotion, with 95% intervals", waits(result, Milestone::Promotion))
}

fn replacements(result: &CampaignResult<'_>) -> TitledPlot {
    let (posts, service) = (posts_reaching(result, Milestone::Replacement), service(result.campaign));
    let title = format!("{posts} of posts get a new man in {service}");
    (title, "The wait for each post's first replacement, with 95% intervals", waits(result, Milestone::Replacement))
}

fn scores(result: &CampaignResult<'_>) -> TitledPlot {
    let (campaign, tally, what) = (result.campaign, &result.tally, ratings_or_careers(result.campaign));
    let changes = if campaign.may_change_characters() { "The armies' careers" } else { "The changes of rating" };
    let title = match clear_gain(result, 0) {
        _ if !campaign.has_careers() => "With no careers, the men fight every battle as they began".to_owned(),
        Some(gain) => {
            format!("{changes} are worth {} points of score to {}", Unit::Share.change(gain.value), campaign.armies[0])
        }
        None => format!("{changes} make no clear difference to the score of {}", campaign.armies[0]),
    };
    let panel = |(army, name): (usize, &String)| {
        let line = |name: String, series, which: fn(Scores) -> Option<Estimate>| {
            let points =
                over_battles(result, |battle| (battle > 0).then(|| which(tally.score(campaign, army, battle)))?);
            Line { dashed: series > 0, ..Line::new(name, Ink::Series(series), points) }
        };
        let content = if campaign.has_careers() {
            vec![
                line(format!("As {what} change"), 0, |scores| scores.actual),
                line(format!("With all {what} frozen"), 1, |scores| scores.frozen),
                line("With only the enemy's frozen".to_owned(), 2, |scores| scores.alone),
            ]
        } else {
            vec![line(String::new(), 0, |scores| scores.actual)]
        };
        Panel { heading: name.clone(), content }
    };
    let (x, y) =
        (Axis::counts("Battle", 1, campaign.length() as f64), Axis { include: vec![0.5], ..Axis::shares("Score") });
    let plot = Lines { x, y, panels: campaign.armies.iter().enumerate().map(panel).collect() };
    let drawn =
        if campaign.has_careers() { "All lines meet the same dice; with 95% intervals" } else { "With 95% intervals" };
    (title, drawn, Plot::Lines(plot))
}

fn worth(result: &CampaignResult<'_>) -> TitledPlot {
    let armies = || result.campaign.armies.iter().enumerate();
    let mut clear = Vec::from_iter(armies().filter_map(|(army, name)| {
        Some(format!("{} points to {name}", Unit::Share.change(clear_gain_alone(result, army)?.value)))
    }));
    if clear.len() > 3 {
        let others = clear.split_off(2).len() as u64;
        clear.push(format!("clearly something to {}", counted(others, "other")));
    }
    let title = match &clear[..] {
        [] => "Against a frozen enemy, no army's careers clearly change its score".to_owned(),
        clear => format!("Against a frozen enemy, careers are worth {}", listing(clear, "and")),
    };
    let group = |heading: &str, gain: fn(Scores) -> Option<Estimate>| {
        let row =
            |(army, name)| Row::new(name, Ink::Series(army), [gain(result.tally.whole_score(result.campaign, army))]);
        Panel { heading: heading.to_owned(), content: armies().map(row).collect() }
    };
    let groups = vec![
        group("Its own careers, against a frozen enemy", |scores| scores.gain_alone),
        group("Its own and its enemy's together", |scores| scores.gain),
    ];
    let plot = Rows {
        axes: vec![Axis::points("Points of score, over those with every man frozen")],
        groups,
        ..Rows::default()
    };
    (title, "On the same dice, with 95% intervals. Those of the first group hold together", Plot::Rows(plot))
}

fn levers(result: &CampaignResult<'_>) -> TitledPlot {
    let raising = |sums: &RollSums| round_percent(value_or_zero(sums.of(CareerRoll::Improving).shares().changed));
    let kinder =
        kindest_lever(result).map(|(_, sums)| format!("; under kinder rulings it would after {}", raising(sums)));
    let now = raising(&result.tally.levers[0]);
    let title = format!("A man's rating rises after {now} of his battles{}", kinder.unwrap_or_default());
    let rows = result.levers.iter().zip(&result.tally.levers).map(|(lever, sums)| {
        let ink = if lever.sets.is_empty() { Ink::Neutral } else { Ink::Series(0) };
        let shares = sums.of(CareerRoll::Improving).shares();
        Row::new(lever_name(lever), ink, [shares.earned, shares.changed])
    });
    let axes = lever_figures(result.campaign).map(|label| Axis { include: vec![0.0], ..Axis::shares(label) }).to_vec();
    let plot = Rows { axes, bars: true, groups: Panel::alone(rows.collect()), ..Rows::default() };
    (title, "The same battles and dice under other career rules, with 95% intervals", Plot::Rows(plot))
}
