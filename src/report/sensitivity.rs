//! The report of `sensitivity`.

use super::chart::{Axis, Ink, Panel, Plot, Row, Rows};
use super::metric::{figure, name};
use super::phrase::{counted, points, signed_amount};
use super::table::{Cell, Table, row};
use super::{Block, Report, Rulings};
use crate::source::{Word, bare};
use crate::study::findings::sensitivity::{PartFindings, SensitivityFindings};
use crate::study::sensitivity::{Effect, RulebookPart, SensitivityResult};

const MOST_SHOWN: usize = 12;

fn heading(part: RulebookPart) -> &'static str {
    if part == RulebookPart::Rules { "The author's command rules" } else { "Our battle model" }
}

pub fn report(result: &SensitivityResult<'_>) -> Report {
    let study = result.study;
    let (scenario, battles) = (study.scenario, counted(result.battles(), "battle"));
    let subject = name(scenario, study.army_metric);
    let mut report = Report::new(
        format!("{}: what moves {subject}, seed {}", scenario.name, study.seed),
        Some(Rulings::of_battle(scenario)),
    );
    let findings = SensitivityFindings::of(result);
    let unit = if study.army_metric.metric.is_share() { " points" } else { "" };
    let largest = |part: RulebookPart| {
        findings.of_part(part).clear.first().map_or("nothing that is clear".to_owned(), |step| {
            format!("up to {}{unit}", size(result, *step).trim_start_matches(['+', '-']))
        })
    };
    let headline = format!(
        "One step of the author's rules is worth {}; one of our battle model, {}",
        largest(RulebookPart::Rules),
        largest(RulebookPart::Model)
    );
    report.say(format!(
        "{headline}. With no change, {subject} comes to {}.",
        figure(study.army_metric.metric, result.unchanged())
    ));
    for &part in RulebookPart::ALL {
        let found = findings.of_part(part);
        let PartFindings { clear, too_close, changed_nothing, not_tested, idle_settings, .. } = &found;
        report.heading(heading(part));
        if !clear.is_empty() {
            report.blocks.push(Block::Table(shown(result, &clear[..clear.len().min(MOST_SHOWN)])));
        }
        report.say(format!(
            "Of {}: {} with a clear effect, {too_close} too close to call, {changed_nothing} that changed nothing, and \
             {not_tested} not tested.",
            counted(found.step_count() as u64, "step"),
            clear.len(),
        ));
        if !idle_settings.is_empty() {
            report.say(format!("No step of these moved it at all: {}.", idle_settings.join(", ")));
        }
    }
    report.say(format!(
        "Each step fought the same {battles}. The intervals allow for the number of steps, so that all hold together 95 times in 100. \
         Steps differ in size, so this ranks steps and not rules. The CSV has them all, and says why any was not tested."
    ));
    report.blocks.push(Block::Main(Table::new([""])));
    report.tables.push(("sensitivity", table(result, &findings.ranked)));
    let subtitle = format!(
        "{}: {battles} for each step, on the same dice. The settings with the largest clear effects.",
        scenario.name
    );
    report.chart("sensitivity", headline, subtitle, tornado(result, &findings, &subject));
    report
}

/// "+2.1".
fn size(result: &SensitivityResult<'_>, step: usize) -> String {
    super::metric::unit(result.study.army_metric.metric).change(result.difference(step).map_or(0.0, |it| it.value))
}

fn shown(result: &SensitivityResult<'_>, listed: &[usize]) -> Table {
    let is_share = result.study.army_metric.metric.is_share();
    let mut table = Table::new(["Setting", "From", "To", if is_share { "Change in points" } else { "Change" }]);
    for &index in listed {
        let (step, difference) = (&result.study.steps[index], result.difference(index));
        table.push(row![
            &step.key,
            bare(&step.from),
            step.to.as_ref().map(bare),
            if is_share { points(difference) } else { signed_amount(difference) }
        ]);
    }
    table
}

fn table(result: &SensitivityResult<'_>, ranked: &[usize]) -> Table {
    let mut table = Table::headed("setting,from,to,diff,diff_low,diff_high,verdict,n,part,why_not_tested");
    let cell = |value: &toml::Value| {
        if value.is_integer() || value.is_float() { Cell::Digits(bare(value)) } else { bare(value).into() }
    };
    for &index in ranked {
        let (step, effect) = (&result.study.steps[index], result.effect(index));
        let why = (effect == Effect::NotTested)
            .then(|| step.scenario.as_ref().err().map_or("the metric is undefined", String::as_str));
        let battles = if step.scenario.is_ok() { result.battles() } else { 0 };
        let difference = Cell::estimate(result.difference(index));
        table.push(row![
            &step.key,
            cell(&step.from),
            step.to.as_ref().map(cell),
            ..difference,
            effect.word(),
            battles,
            step.part.word(),
            why
        ]);
    }
    table
}

/// A row for each setting: a bar for its larger step, and one for its other.
fn tornado(result: &SensitivityResult<'_>, findings: &SensitivityFindings<'_>, subject: &str) -> Plot {
    let steps = &result.study.steps;
    let told = |step: &usize| {
        format!("to {}: {}", steps[*step].to.as_ref().map(bare).unwrap_or_default(), size(result, *step))
    };
    let row = |of_setting: &Vec<usize>| {
        let (larger, other) = (of_setting[0], of_setting.get(1));
        let moves: Vec<String> = of_setting.iter().map(told).collect();
        Row {
            detail: format!("from {} {}", bare(&steps[larger].from), moves.join("; ")),
            second: other.and_then(|other| result.difference(*other)).map(|it| (it.into(), Ink::Series(4))),
            ..Row::new(&steps[larger].key, Ink::Series(0), [result.difference(larger)])
        }
    };
    let group = |part: &RulebookPart| Panel {
        heading: heading(*part).to_owned(),
        content: findings.of_part(*part).settings_that_matter.iter().take(MOST_SHOWN).map(row).collect(),
    };
    let is_share = result.study.army_metric.metric.is_share();
    let label = format!("Change in {subject}{}", if is_share { ", in points" } else { "" });
    Plot::Rows(Rows {
        axes: vec![Axis { percent: is_share, ..Axis::points(&label) }],
        bars: true,
        groups: RulebookPart::ALL.iter().map(group).collect(),
        legend: vec![
            ("The step with the larger effect".to_owned(), Ink::Series(0)),
            ("The other step".to_owned(), Ink::Series(4)),
        ],
        ..Rows::default()
    })
}
