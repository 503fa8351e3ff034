//! The report of `sensitivity`.

use super::chart::{Axis, Ink, Panel, Plot, Row, Rows};
use super::metric::{figure, label, name, unit};
use super::phrase::counted;
use super::table::{Cell, Table, row};
use super::{Block, Report, Rulings};
use crate::source::{Context, Word, bare};
use crate::study::findings::sensitivity::{Blind, PartFindings, SensitivityFindings, leading_metric, side_effects};
use crate::study::findings::value_or_zero;
use crate::study::sensitivity::{Effect, RulebookPart, SensitivityResult, SettingStep};
use crate::study::{ArmyMetric, Metric};

const MOST_SHOWN: usize = 12;

fn heading(part: RulebookPart) -> &'static str {
    if part == RulebookPart::Rules { "The command rules" } else { "Our battle model" }
}

/// "the score of Ruritania".
fn subject(result: &SensitivityResult<'_>, metric: Metric) -> String {
    name(result.study.scenario, ArmyMetric { metric, ..result.study.army_metric })
}

pub fn report(result: &SensitivityResult<'_>, context: &Context) -> Report {
    let (study, asked) = (result.study, result.study.army_metric.metric);
    let (scenario, battles) = (study.scenario, counted(result.battles(), "battle"));
    let mut report = Report::new(
        format!("{}: what moves {}, seed {}", scenario.name, subject(result, asked), study.seed),
        Some(Rulings::of_battle(scenario)),
    );
    let leading = leading_metric(result);
    let headline = match leading {
        Some(metric) => headline(result, metric),
        None if Blind::of(result) == Some(Blind::Undefined) => {
            format!("There is nothing to count for {}", subject(result, asked))
        }
        None => format!("No step clearly changes the game in {battles}"),
    };
    let unchanged = leading.map(|it| format!(" With no change, it comes to {}.", figure(it, result.unchanged(it))));
    let strongest = leading.and_then(|metric| strongest_rule(result, metric, context));
    report.say(format!("{headline}.{}{}", unchanged.unwrap_or_default(), strongest.unwrap_or_default()));
    report.say(caution(result, context));
    if let Some(metric) = leading {
        RulebookPart::ALL.iter().for_each(|part| add_part(&mut report, result, metric, *part, context));
    }
    let others = shown_side_effects(result, leading, context);
    if !others.rows.is_empty() {
        report.heading("What else the command rules move, and the largest change found");
        report.blocks.push(Block::Table(others));
    }
    report.say(format!(
        "Each step fought the same {battles}. The intervals allow for the number of steps, so that those of the metric \
         asked for all hold together 95 times in 100, and so do those of the others. \
         Steps differ in size, so this ranks steps and not rules. The CSV has them all, and says why any was not tested."
    ));
    report.blocks.push(Block::Main(Table::new([""])));
    report.tables = vec![("sensitivity", table(result)), ("other-metrics", other_metrics(result))];
    let why =
        if Blind::of(result) == Some(Blind::Mirror) { " Between mirror images the score stays at 50%." } else { "" };
    let subtitle = format!(
        "{}: {battles} for each step, on the same dice. The settings with the largest clear effects.{why}",
        scenario.name
    );
    report.chart("sensitivity", headline, subtitle, tornado(result, leading, context));
    report
}

fn headline(result: &SensitivityResult<'_>, metric: Metric) -> String {
    let (findings, subject) = (SensitivityFindings::of(result, metric), subject(result, metric));
    let largest = |part| {
        let step = *findings.of_part(part).clear.first()?;
        Some(unit(metric).gap(value_or_zero(result.difference(step, metric))))
    };
    let rules = match largest(RulebookPart::Rules) {
        Some(gap) => format!("One step of the command rules moves {subject} by about {gap}"),
        None => format!("No step of the command rules clearly moves {subject}"),
    };
    match largest(RulebookPart::Model) {
        Some(gap) => format!("{rules}; one of our battle model moves it by about {gap}"),
        None => format!("{rules}; no step of our battle model clearly moves it"),
    }
}

fn strongest_rule(result: &SensitivityResult<'_>, metric: Metric, context: &Context) -> Option<String> {
    let step =
        &result.study.steps[*SensitivityFindings::of(result, metric).of_part(RulebookPart::Rules).clear.first()?];
    let (setting, from, to) = (context.quoted_setting(&step.key), bare(&step.from), bare(step.to.as_ref()?));
    Some(format!(" That step of the command rules takes {setting} from {from} to {to}."))
}

/// What the metric that was asked for cannot show.
fn caution(result: &SensitivityResult<'_>, context: &Context) -> String {
    let asked = subject(result, result.study.army_metric.metric);
    match Blind::of(result) {
        Some(Blind::Mirror) => format!(
            "The armies are mirror images, and a rule changes for both. So {asked} stays at 50% however much the rule matters, \
             and any step that seems to move it does so by luck."
        ),
        Some(Blind::Undefined) => {
            format!("So no step can be judged by it. Try another {}.", context.flags_or_forms("--metric", "measure"))
        }
        None => "A rule changes for both armies, so it may matter to the game and still not favor either.".to_owned(),
    }
}

fn add_part(
    report: &mut Report,
    result: &SensitivityResult<'_>,
    metric: Metric,
    part: RulebookPart,
    context: &Context,
) {
    let found = SensitivityFindings::of(result, metric).of_part(part);
    let PartFindings { clear, too_close, changed_nothing, not_tested, idle_settings, .. } = &found;
    report.heading(heading(part));
    if !clear.is_empty() {
        let mut table =
            Table::new(["Setting", "From", "To", if metric.is_share() { "Change in points" } else { "Change" }]);
        clear.iter().take(MOST_SHOWN).for_each(|step| table.push(shown_step(result, *step, metric, context)));
        report.blocks.push(Block::Table(table));
    }
    report.say(format!(
        "Of {}: {} with a clear effect, {too_close} too close to call, {changed_nothing} that changed nothing, and \
         {not_tested} not tested.",
        counted(found.step_count() as u64, "step"),
        clear.len(),
    ));
    if !idle_settings.is_empty() {
        let names = Vec::from_iter(idle_settings.iter().map(|key| context.quoted_setting(key)));
        report.say(format!("No step of these moved it in any of these battles: {}.", names.join(", ")));
    }
}

fn shown_step(result: &SensitivityResult<'_>, index: usize, metric: Metric, context: &Context) -> Vec<Cell> {
    let (step, difference) = (&result.study.steps[index], result.difference(index, metric));
    row![context.setting(&step.key), bare(&step.from), step.to.as_ref().map(bare), unit(metric).difference(difference)]
}

fn shown_side_effects(result: &SensitivityResult<'_>, leading: Option<Metric>, context: &Context) -> Table {
    let mut table = Table::new(["Figure", "Setting", "From", "To", "Change"]);
    for (metric, step) in side_effects(result, RulebookPart::Rules) {
        if Some(metric) != leading {
            let points = if metric.is_share() { ", in points" } else { "" };
            table.push(row![format!("{}{points}", label(metric)), ..shown_step(result, step, metric, context)]);
        }
    }
    table
}

/// The setting, and its value before and after.
fn step_cells(step: &SettingStep) -> Vec<Cell> {
    let cell = |value: &toml::Value| {
        if value.is_integer() || value.is_float() { Cell::Digits(bare(value)) } else { bare(value).into() }
    };
    row![&step.key, cell(&step.from), step.to.as_ref().map(cell)]
}

fn table(result: &SensitivityResult<'_>) -> Table {
    let mut table = Table::headed("setting,from,to,diff,diff_low,diff_high,verdict,n,part,why_not_tested");
    let metric = result.study.army_metric.metric;
    for index in SensitivityFindings::of(result, metric).ranked {
        let (step, effect) = (&result.study.steps[index], result.effect(index, metric));
        let why = (effect == Effect::NotTested)
            .then(|| step.scenario.as_ref().err().map_or("the metric is undefined", String::as_str));
        let battles = if step.scenario.is_ok() { result.battles() } else { 0 };
        let difference = Cell::estimate(result.difference(index, metric));
        table.push(row![..step_cells(step), ..difference, effect.word(), battles, step.part.word(), why]);
    }
    table
}

fn other_metrics(result: &SensitivityResult<'_>) -> Table {
    let mut table = Table::headed("metric,setting,from,to,diff,diff_low,diff_high,verdict,n,part");
    for metric in result.study.other_metrics() {
        for index in SensitivityFindings::of(result, metric).ranked {
            let (step, effect) = (&result.study.steps[index], result.effect(index, metric));
            if effect != Effect::NotTested {
                let (difference, battles) = (Cell::estimate(result.difference(index, metric)), result.battles());
                table.push(row![
                    metric.word(),
                    ..step_cells(step),
                    ..difference,
                    effect.word(),
                    battles,
                    step.part.word()
                ]);
            }
        }
    }
    table
}

/// A row for each setting: a bar for its larger step, and one for its other. With no `leading` metric there are none.
fn tornado(result: &SensitivityResult<'_>, leading: Option<Metric>, context: &Context) -> Plot {
    let (steps, metric) = (&result.study.steps, leading.unwrap_or(result.study.army_metric.metric));
    let (findings, difference) = (SensitivityFindings::of(result, metric), |step| result.difference(step, metric));
    let told = |step: &usize| {
        let change = unit(metric).change(value_or_zero(difference(*step)));
        format!("to {}: {change}", steps[*step].to.as_ref().map(bare).unwrap_or_default())
    };
    let row = |of_setting: &Vec<usize>| {
        let (larger, other) = (of_setting[0], of_setting.get(1));
        let moves: Vec<String> = of_setting.iter().map(told).collect();
        Row {
            detail: format!("from {} {}", bare(&steps[larger].from), moves.join("; ")),
            second: other.and_then(|other| difference(*other)).map(|it| (it.into(), Ink::Series(4))),
            ..Row::new(context.setting(&steps[larger].key), Ink::Series(0), [difference(larger)])
        }
    };
    let shown = if leading.is_some() { MOST_SHOWN } else { 0 };
    let group = |part: &RulebookPart| Panel {
        heading: heading(*part).to_owned(),
        content: findings.of_part(*part).settings_that_matter.iter().take(shown).map(row).collect(),
    };
    let label = format!("Change in {}{}", subject(result, metric), if metric.is_share() { ", in points" } else { "" });
    Plot::Rows(Rows {
        axes: vec![Axis { percent: metric.is_share(), ..Axis::points(&label) }],
        bars: true,
        groups: RulebookPart::ALL.iter().map(group).collect(),
        legend: vec![
            ("The step with the larger effect".to_owned(), Ink::Series(0)),
            ("The other step".to_owned(), Ink::Series(4)),
        ],
        ..Rows::default()
    })
}
