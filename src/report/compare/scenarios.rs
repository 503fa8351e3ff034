//! The report of `compare` over several scenarios: where each verdict holds, and where it turns.

use super::{Comparison, difference_row, differences_from, shown};
use crate::report::chart::{Panel, Row};
use crate::report::phrase::counted;
use crate::report::table::{Table, row};
use crate::report::{Block, Report, Rulings};
use crate::source::{Word, listing};
use crate::study::compare::CompareVerdict;
use crate::study::findings::compare::Consistency;

/// One rival of the baseline, in every scenario.
struct Rival<'a> {
    name: &'a str,
    /// Each scenario's name, and the verdict there.
    verdicts: Vec<(&'a str, CompareVerdict)>,
}

impl Rival<'_> {
    fn consistency(&self) -> Consistency {
        Consistency::of(&Vec::from_iter(self.verdicts.iter().map(|(_, verdict)| *verdict)))
    }

    fn scenarios(&self, verdict: CompareVerdict) -> Vec<&str> {
        self.verdicts.iter().filter(|(_, its)| *its == verdict).map(|(scenario, _)| *scenario).collect()
    }

    fn sentence(&self, baseline: &str) -> String {
        let (name, all) = (self.name, if self.verdicts.len() == 2 { "both scenarios" } else { "every scenario" });
        let kinds = [
            (CompareVerdict::Better, "better"),
            (CompareVerdict::Worse, "worse"),
            (CompareVerdict::TooClose, "too close to call"),
        ];
        let parts = kinds.into_iter().map(|(verdict, words)| (self.scenarios(verdict), words));
        // Scenarios' names may hold commas, so semicolons part the clauses.
        let parts = parts
            .filter(|(names, _)| !names.is_empty())
            .map(|(names, words)| format!("{words} in {}", listing(&names, "and")));
        match self.consistency() {
            Consistency::AlwaysBetter => format!("{name} is better than {baseline} in {all}."),
            Consistency::AlwaysWorse => format!("{name} is worse than {baseline} in {all}."),
            Consistency::Turns => {
                format!("The verdict on {name} reverses: it is {}.", Vec::from_iter(parts).join("; "))
            }
            Consistency::Unsettled => format!("{name} is {}.", Vec::from_iter(parts).join("; ")),
        }
    }
}

pub fn report(all: Vec<Comparison<'_>>, seed: u64) -> Report {
    let (first, baseline) = (all[0].lineup, all[0].findings.baseline().name);
    let mut rulings = Rulings::of_battle(&first.candidates[0].scenario);
    for Comparison { lineup, .. } in &all {
        rulings.add_other(&lineup.label, &lineup.candidates[0].scenario, &first.candidates[0].scenario);
    }
    let subject = format!("{} in {}", first.varies.word().replace('-', " "), counted(all.len() as u64, "scenario"));
    let mut report = Report::new(format!("Comparing {subject}, seed {seed}"), Some(rulings));
    let rival = |at: usize| Rival {
        name: all[0].findings.standings[at].name,
        verdicts: all.iter().map(|it| (it.lineup.label.as_str(), it.findings.standings[at].verdict)).collect(),
    };
    let rivals = Vec::from_iter((1..all[0].findings.standings.len()).map(rival));
    let headline = headline(&rivals, baseline);
    report.say(format!("{headline}."));
    report
        .blocks
        .push(Block::List(format!("Against {baseline}"), rivals.iter().map(|it| it.sentence(baseline)).collect()));
    report.blocks.push(Block::Chart("comparison"));
    for Comparison { lineup, findings, .. } in &all {
        report.heading(format!("{}, for {}", lineup.label, lineup.scenario.armies[lineup.side].name));
        report.blocks.push(Block::Table(shown(&findings.standings)));
    }
    report.say("In parentheses: the 95% interval. Those of the differences allow for every candidate and scenario, so that all hold together.");

    let group = |at: usize| {
        let row = |it: &Comparison<'_>| Row {
            label: it.lineup.label.clone(),
            ..difference_row(&it.findings.standings[at], false)
        };
        Panel { heading: rivals[at - 1].name.to_owned(), content: all.iter().map(row).collect() }
    };
    let subtitle = format!("Comparing {subject}, on the same dice. The intervals hold together 95 times in 100.");
    report.chart("comparison", headline, subtitle, differences_from(baseline, (1..=rivals.len()).map(group).collect()));
    report.tables = (0..all[0].report.tables.len()).map(|at| joined(&all, at)).collect();
    report.tables.push(("verdicts", verdicts(&rivals)));
    report
}

fn headline(rivals: &[Rival<'_>], baseline: &str) -> String {
    let those = |kind| Vec::from_iter(rivals.iter().filter(|it| it.consistency() == kind).map(|it| it.name));
    let [better, worse, turning] = [Consistency::AlwaysBetter, Consistency::AlwaysWorse, Consistency::Turns].map(those);
    if !better.is_empty() {
        format!(
            "{} {} better than {baseline} in every scenario",
            listing(&better, "and"),
            if better.len() == 1 { "is" } else { "are" }
        )
    } else if worse.len() == rivals.len() {
        format!("{baseline} is better than every other candidate, in every scenario")
    } else if !turning.is_empty() {
        format!("It depends on the scenario: the verdict on {} reverses", listing(&turning, "and"))
    } else {
        format!("No candidate is clearly better than {baseline} in every scenario")
    }
}

/// The table at this position in each scenario's report, one under another.
fn joined(all: &[Comparison<'_>], at: usize) -> (&'static str, Table) {
    let (name, first) = &all[0].report.tables[at];
    let mut table = Table::new(first.columns.iter().map(String::as_str).chain(["scenario"]));
    for Comparison { lineup, report, .. } in all {
        let rows = report.tables.iter().filter(|(own, _)| own == name).flat_map(|(_, table)| &table.rows);
        rows.for_each(|cells| table.push(row![..cells.clone(), &lineup.label]));
    }
    (name, table)
}

fn verdicts(rivals: &[Rival<'_>]) -> Table {
    let mut table = Table::headed("candidate,verdict,better_in,worse_in,too_close_in");
    for rival in rivals {
        let counts = [CompareVerdict::Better, CompareVerdict::Worse, CompareVerdict::TooClose]
            .map(|it| rival.scenarios(it).len());
        table.push(row![rival.name, rival.consistency().word(), ..counts]);
    }
    table
}
