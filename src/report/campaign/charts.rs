//! The charts that `campaign` leaves.

use super::{IMPROVING, fates, lever_name, name, service, size};
use crate::report::Report;
use crate::report::chart::{Axis, Columns, Ink, Layer, Line, Lines, Mark, Panel, Plot, Row, Rows, TitledPlot};
use crate::report::phrase::{Unit, capitalized, recruit, round_percent, titled};
use crate::rules::CareerRoll;
use crate::source::Word;
use crate::stats::Estimate;
use crate::study::campaign::{CampaignResult, RollSums, Scores};
use crate::study::findings::campaign::{
    Fate, Fates, NOTABLE_CHANGE, best_and_worst_characters, clear_gain, share_unchanged,
};
use crate::study::findings::value_or_zero;

pub(super) fn add_all(report: &mut Report, result: &CampaignResult<'_>) {
    let figures = [
        ("careers", careers(result)),
        ("ratings", ratings(result)),
        ("mean-ratings", mean_ratings(result)),
        ("characters", characters(result)),
        ("rolls", rolls(result)),
        ("promotions", promotions(result)),
        ("scores", scores(result)),
        ("levers", levers(result)),
    ];
    for (file, (title, drawn, plot)) in figures {
        report.chart(file, title, format!("{}: {}. {drawn}.", result.campaign.name, size(result)), plot);
    }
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
    let groups = [
        (Fate::Rose, format!("Rose by {NOTABLE_CHANGE} or more"), Ink::Series(0)),
        (Fate::Sank, format!("Sank by {NOTABLE_CHANGE} or more"), Ink::Series(1)),
        (
            Fate::StayedAFool,
            format!("Stayed a fool: still below {}, and not a whole rating better", found.fools_are_below),
            Ink::Neutral,
        ),
        (Fate::Stayed, "Stayed much as he was".to_owned(), Ink::Neutral),
        (Fate::Unknown, "Too few campaigns to say".to_owned(), Ink::Neutral),
    ];
    let plot = Rows {
        axes: vec![Axis { whole: false, ..Axis::counts("Mean rating after the last battle", 1, result.highest()) }],
        groups: groups.map(group).into_iter().filter(|group| !group.content.is_empty()).collect(),
        reference: "Where he started".to_owned(),
        trails: true,
        ..Rows::default()
    };
    let drawn = if campaign.officers.iter().all(|man| man.recruit.rating.is_some()) {
        "Each man's average over all campaigns, with its 95% interval"
    } else {
        "Each man's average over all campaigns, with its 95% interval. A man whose first rating is rolled is never listed as a fool"
    };
    (fates(result), drawn, Plot::Rows(plot))
}

fn ratings(result: &CampaignResult<'_>) -> TitledPlot {
    let highest = result.campaign.rules().max_rating;
    let unchanged = capitalized(&round_percent(share_unchanged(result)));
    let title = format!("{unchanged} of careers end at the rating at which they began");
    let panels = panel_for_each_man(result, |officer| {
        let layer = |rating| {
            Layer::rated(rating, highest, over_battles(result, |battle| result.share_rated(officer, battle, rating)))
        };
        (1..=highest).map(layer).collect()
    });
    let plot = Columns { x: battles_fought(result), y: Axis::shares("Share of campaigns"), panels };
    (title, "Each man's spread of ratings; ratings.csv has the intervals", Plot::Columns(plot))
}

fn mean_ratings(result: &CampaignResult<'_>) -> TitledPlot {
    let title = match Fates::of(result).largest_change() {
        Some((change, Some(officer))) => {
            format!(
                "The mean rating of {} moves the most: {}",
                name(result.campaign, officer),
                Unit::Amount.change(change)
            )
        }
        Some((change, None)) => format!("No mean rating moved by more than {}", Unit::Amount.gap(change)),
        None => "No man's mean rating moved".to_owned(),
    };
    let y = Axis::counts("Mean rating", 1, result.highest());
    (title, "With 95% intervals", line_for_each_man(result, y, |officer, battle| result.mean_rating(officer, battle)))
}

fn characters(result: &CampaignResult<'_>) -> TitledPlot {
    let mean = |character, battle| result.character_rating(character, battle);
    let present = result.campaign.rules().characters.iter().filter(|character| mean(*character, 0).is_some());
    let title = match best_and_worst_characters(result) {
        Some([best, worst]) => format!(
            "{} men fare better than {} men: {} against {}",
            titled(best.character),
            titled(worst.character),
            Unit::Amount.change(best.change.value),
            Unit::Amount.change(worst.change.value)
        ),
        None => "No character clearly fares better than another".to_owned(),
    };
    let line = |character| {
        Line::new(
            titled(character),
            Ink::Series(result.campaign.rules().characters.position(character)),
            over_battles(result, |at| mean(character, at)),
        )
    };
    let y = Axis { whole: false, ..Axis::counts("Mean rating", 1, result.highest()) };
    let plot = Lines { x: battles_fought(result), y, panels: Panel::alone(present.map(line).collect()) };
    (title, "Mean rating by character, with 95% intervals", Plot::Lines(plot))
}

fn rolls(result: &CampaignResult<'_>) -> TitledPlot {
    let earned = round_percent(value_or_zero(result.tally.levers[0].earned[IMPROVING].share()));
    let group = |roll: CareerRoll| {
        let rows = result.tally.officers.iter().enumerate().filter_map(|(officer, sums)| {
            let figures = [Some(sums.rolls.earned[roll as usize].share()?), sums.rolls.passed[roll as usize].share()];
            let row = Row::new(name(result.campaign, officer), Ink::Series(roll as usize), figures);
            Some(Row {
                missing: "never earned".to_owned(),
                detail: recruit(result.campaign.officers[officer].recruit),
                ..row
            })
        });
        Panel { heading: format!("The {roll} roll"), content: rows.collect::<Vec<_>>() }
    };
    let plot = Rows {
        axes: vec![Axis::shares("Battles that earn it"), Axis::shares("Rolls that call for a change")],
        groups: CareerRoll::ALL.iter().copied().map(group).filter(|group| !group.content.is_empty()).collect(),
        bars: true,
        ..Rows::default()
    };
    (format!("A brigadier earns the improving roll in {earned} of his battles"), "With 95% intervals", Plot::Rows(plot))
}

fn promotions(result: &CampaignResult<'_>) -> TitledPlot {
    let title = result.tally.promoted.share().map_or("No brigadier starts below his cap".to_owned(), |promoted| {
        let (never, service) = (round_percent(1.0 - promoted.value), service(result.campaign));
        format!("Of the brigadiers who start below their cap, {never} get no promotion in {service}")
    });
    let y = Axis::shares("Share of campaigns in which he has had one");
    let plot = line_for_each_man(result, y, |officer, battle| {
        if battle == 0 { Some(Estimate::exact(0.0)) } else { result.promoted_by(officer, battle) }
    });
    (title, "The wait for a first promotion, with 95% intervals", plot)
}

fn scores(result: &CampaignResult<'_>) -> TitledPlot {
    let (campaign, tally) = (result.campaign, &result.tally);
    let title = match clear_gain(result, 0) {
        Some(gain) => format!(
            "The changes of rating are worth {} points of score to {}",
            Unit::Share.change(gain.value),
            campaign.armies[0]
        ),
        None => format!("The changes of rating make no clear difference to the score of {}", campaign.armies[0]),
    };
    let panel = |(army, name): (usize, &String)| {
        let points = |which: fn(Scores) -> Option<Estimate>| {
            over_battles(result, |battle| if battle == 0 { None } else { which(tally.score(army, battle)) })
        };
        let frozen = Line {
            dashed: true,
            ..Line::new("With all ratings frozen", Ink::Series(1), points(|scores| scores.frozen))
        };
        Panel {
            heading: name.clone(),
            content: vec![Line::new("As ratings change", Ink::Series(0), points(|scores| scores.actual)), frozen],
        }
    };
    let (x, y) =
        (Axis::counts("Battle", 1, campaign.length() as f64), Axis { include: vec![0.5], ..Axis::shares("Score") });
    let plot = Lines { x, y, panels: campaign.armies.iter().enumerate().map(panel).collect() };
    (title, "Both lines meet the same dice; with 95% intervals", Plot::Lines(plot))
}

fn levers(result: &CampaignResult<'_>) -> TitledPlot {
    let raising =
        |sums: Option<&RollSums>| round_percent(value_or_zero(sums.and_then(|sums| sums.changed[IMPROVING].share())));
    let (now, at_most) = (raising(result.tally.levers.first()), raising(result.tally.levers.last()));
    let title =
        format!("A man's rating rises after {now} of his battles; under kinder rulings it would after {at_most}");
    let rows = result.levers.iter().zip(&result.tally.levers).map(|(lever, sums)| {
        let ink = if lever.sets.is_empty() { Ink::Neutral } else { Ink::Series(0) };
        Row::new(lever_name(lever), ink, [sums.earned[IMPROVING].share(), sums.changed[IMPROVING].share()])
    });
    let axis = |label| Axis { include: vec![0.0], ..Axis::shares(label) };
    let axes = vec![axis("Battles that earn the roll"), axis("Battles that raise his rating")];
    let plot = Rows { axes, bars: true, groups: Panel::alone(rows.collect()), ..Rows::default() };
    (title, "The same battles and dice under other career rules, with 95% intervals", Plot::Rows(plot))
}
