//! The report of `blame`.

use super::chart::{Axis, Ink, Panel, Plot, Row, Rows};
use super::phrase::{counted, points, recruit, share};
use super::table::{Cell, Table, row};
use super::{Block, Report, Rulings};
use crate::scenario::Appointment;
use crate::source::listing;
use crate::stats::{Estimate, Highest, wilson};
use crate::study::CommandLine;
use crate::study::blame::BlameResult;

const MOST_NAMED: usize = 3;

/// The line to `replay` a battle beside the twin in which a man obeyed lacks only the battle and the man.
pub fn report(result: &BlameResult<'_>, replay: &CommandLine) -> Report {
    let (request, tally) = (&result.request, &result.tally);
    let (army, battles) = (&request.scenario.armies[request.side].name, counted(tally.battles, "battle"));
    let title = format!("{}: what friction cost {army} in {battles}, seed {}", request.scenario.name, request.seed);
    let mut report = Report::new(title, Some(Rulings::of_battle(request.scenario)));
    report.say(format!(
        "{}. {army} scores {}. If every runner arrived at once and every roll passed, it would score {}.",
        finding(result),
        share(result.score()),
        share(result.relieved())
    ));
    report.blocks.push(Block::Main(shown(result)));
    let sampled = if result.is_sampled {
        " With so many men, the shares are sampled, which their intervals allow for."
    } else {
        ""
    };
    report.say(format!(
        "In parentheses: the 95% interval. The two causes add up to the total, and the men to willfulness.{sampled} Delay is the \
         runners' alone: the CinC rides no faster."
    ));
    let all = causes(result).into_iter().map(|(_, cost)| cost).chain(men(result).map(|(man, _)| result.cost_of(man)));
    if all.flatten().any(|cost| cost.value < 0.0) {
        report.say(
            "A negative cost means that the army did better for it. The order that came late or was ignored was then the worse \
             one, so look at the plan, or at when the strategy sends runners.",
        );
    }
    let commands = turning_battles(result, replay);
    if !commands.is_empty() {
        report.heading("Battles that turned on one man");
        report.blocks.push(Block::Commands(commands));
    }
    report.facts.insert("battles_fought".to_owned(), tally.fights.into());
    report.tables = vec![("blame", table(result)), ("turning-points", turning_points(result))];
    let subtitle = format!(
        "{}: {battles}, each refought on the same dice without each cause. With 95% intervals.",
        request.scenario.name
    );
    report.chart("blame", finding(result), subtitle, plot(result));
    report
}

fn causes(result: &BlameResult<'_>) -> [(&'static str, Option<Estimate>); 3] {
    [("total", result.total()), ("delay", result.delay()), ("willfulness", result.willfulness())]
}

/// Each brigadier, with his position among them.
fn men<'a>(result: &BlameResult<'a>) -> impl Iterator<Item = (usize, &'a Appointment)> + use<'a> {
    result.request.scenario.armies[result.request.side].brigadiers().map(|(_, man)| man).enumerate()
}

/// The costliest first.
fn ranked<'a>(result: &BlameResult<'a>) -> Vec<(usize, &'a Appointment)> {
    let cost = |man: usize| result.cost_of(man).map_or(0.0, |cost| cost.value);
    let mut men: Vec<_> = men(result).collect();
    men.sort_by(|a, b| cost(b.0).total_cmp(&cost(a.0)));
    men
}

fn finding(result: &BlameResult<'_>) -> String {
    let army = &result.request.scenario.armies[result.request.side].name;
    if result.tally.fights == result.tally.battles {
        return format!(
            "No runner of {army} was late or disobeyed, so there is nothing to blame; the CinC's own rides are not counted"
        );
    }
    let total = match result.total() {
        Some(total) if total.low > 0.0 => format!("Friction cost {army} {:.1} points", total.value * 100.0),
        Some(total) if total.high < 0.0 => format!("Friction gained {army} {:.1} points", total.value * -100.0),
        _ => format!("Friction made no clear difference to {army}"),
    };
    let costs: Vec<(&str, Estimate)> = ranked(result)
        .into_iter()
        .filter_map(|(at, man)| Some((man.name.as_str(), result.sure_cost_of(at)?)))
        .collect();
    let Some((_, worst)) = costs.first().filter(|(_, worst)| worst.low > 0.0) else {
        return format!("{total}, and no one man is clearly to blame");
    };
    // Those who cannot be told apart from the costliest share the blame.
    let level: Vec<&str> =
        costs.iter().filter(|(_, cost)| cost.low > 0.0 && cost.high >= worst.low).map(|(name, _)| *name).collect();
    match level.len() {
        1 => format!("{total}; of its brigadiers, {} is most to blame", level[0]),
        2..=MOST_NAMED => format!("{total}; of its brigadiers, {} are most to blame", listing(&level, "and")),
        count => format!("{total}; {count} of its brigadiers share the blame about equally"),
    }
}

fn shown(result: &BlameResult<'_>) -> Table {
    let mut table = Table::new(["Cause", "Points of score lost", "Battles that he alone spoiled", "and saved"]);
    causes(result).into_iter().for_each(|(cause, cost)| table.push(row![cause, points(cost), "", ""]));
    for (index, man) in ranked(result) {
        let fault = &result.tally.men[index];
        let turned = [fault.spoiled, fault.saved].map(|count| share(wilson(count, result.tally.battles)));
        table.push(row![format!("· {} ({})", man.name, recruit(man.recruit)), points(result.cost_of(index)), ..turned]);
    }
    table
}

fn table(result: &BlameResult<'_>) -> Table {
    let (mut table, battles) = (Table::headed("cause,brigadier,cost,low,high,n"), result.tally.battles);
    causes(result)
        .into_iter()
        .for_each(|(cause, cost)| table.push(row![cause, Cell::Empty, ..Cell::estimate(cost), battles]));
    men(result).for_each(|(index, man)| {
        table.push(row!["willfulness", &man.name, ..Cell::estimate(result.cost_of(index)), battles])
    });
    table
}

/// The swing in half points and the battle, if there was one.
fn example(highest: Highest) -> Option<(i64, u64)> {
    highest.get().filter(|(swing, _)| *swing > 0)
}

fn turning_points(result: &BlameResult<'_>) -> Table {
    let mut table = Table::headed(
        "brigadier,spoiled,spoiled_low,spoiled_high,saved,saved_low,saved_high,spoiled_battle,saved_battle,n",
    );
    for (index, man) in men(result) {
        let (fault, battles) = (&result.tally.men[index], result.tally.battles);
        let shares = [fault.spoiled, fault.saved].into_iter().flat_map(|count| Cell::estimate(wilson(count, battles)));
        table.push(row![
            &man.name,
            ..shares,
            ..[fault.worst, fault.best].map(|it| example(it).map(|(_, battle)| battle)),
            battles
        ]);
    }
    table
}

/// A battle that each of the costliest men spoiled, and one that the least costly saved.
fn turning_battles(result: &BlameResult<'_>, replay: &CommandLine) -> Vec<(String, String)> {
    let ranked = ranked(result);
    let told =
        |(index, man): &(usize, &Appointment), which: fn(&crate::study::blame::Fault) -> Highest, how: [&str; 2]| {
            let (swing, battle) = example(which(&result.tally.men[*index]))?;
            let command = replay.clone().flag("--battle", battle).flag("--what-if", &man.name).word("--brief");
            Some((format!("{} {}:", man.name, how[usize::from(swing == 2)]), command.to_string()))
        };
    let spoiled = ranked
        .iter()
        .filter_map(|man| told(man, |fault| fault.worst, ["spoiled this one", "turned a win into a loss"]));
    let saved = ranked
        .iter()
        .rev()
        .find_map(|man| told(man, |fault| fault.best, ["did better by disobeying", "won this one by disobeying"]));
    spoiled.take(MOST_NAMED).chain(saved).collect()
}

fn plot(result: &BlameResult<'_>) -> Plot {
    let bar = |label: &str, cost: Option<Estimate>| {
        let ink = match cost {
            Some(cost) if cost.low > 0.0 => Ink::Series(1),
            Some(cost) if cost.high < 0.0 => Ink::Series(0),
            _ => Ink::Neutral,
        };
        Row::new(label, ink, [cost])
    };
    let labels = ["All friction", "Runners' delay", "Willfulness"];
    let causes = labels.into_iter().zip(causes(result)).map(|(label, (_, cost))| bar(label, cost));
    let men = ranked(result)
        .into_iter()
        .map(|(index, man)| Row { detail: recruit(man.recruit), ..bar(&man.name, result.cost_of(index)) });
    let groups = vec![
        Panel { heading: "By cause".to_owned(), content: causes.collect() },
        Panel { heading: "Willfulness, man by man".to_owned(), content: men.collect() },
    ];
    let axes = vec![Axis::points("Points of score lost; below 0, the army did better for it")];
    Plot::Rows(Rows { axes, bars: true, groups, ..Rows::default() })
}
