//! The report of `odds` for two sets of rules.

use std::collections::BTreeMap;

use super::{COLUMNS, exact, given, left_out, occasion, odds_rows, of_his_rolls, outcomes, shown_chance};
use crate::odds::{Fraction, decimal};
use crate::report::chart::{Axis, Ink, Line, Lines, Mark, Panel, Plot};
use crate::report::phrase::{Unit, man, titled};
use crate::report::table::{Cell, Table, row};
use crate::report::{Block, Report, Rulings};
use crate::rules::{Brigadier, Character, Order, Rating};
use crate::source::Word;
use crate::study::findings::odds::Shift;
use crate::study::odds::{Case, OddsResult};

/// Each man and order, with its case under each set of rules that allows such a man.
type Pairs<'a> = BTreeMap<(Character, Rating, Order), [Option<&'a Case>; 2]>;

pub fn report(names: [&str; 2], results: &[OddsResult<'_>; 2]) -> Report {
    let ([first, second], [one, other]) = (names, results);
    let mut rulings = Rulings::of_rules(one.rules);
    rulings.add_other_rules(second, other.rules);
    let omissions = names.iter().zip(results).filter_map(|(name, it)| Some(format!("In {name}: {}", left_out(it)?)));
    given(one).into_iter().chain(omissions.clone()).for_each(|remark| rulings.remark(remark));
    let mut report = Report::new(format!("Exact odds {}: {first} beside {second}", occasion(one)), Some(rulings));

    let mut pairs = Pairs::new();
    for (at, result) in results.iter().enumerate() {
        for case in &result.cases {
            pairs.entry((case.man.character, case.man.rating, case.sent)).or_default()[at] = Some(case);
        }
    }
    let [before, after] = [one, other].map(|result| &result.newcomer);
    report.say(format!(
        "A new brigadier passes {} under {first}, and {} under {second}. He disobeys on {}, against {}. That counts the \
         three orders alike, and each set's own table of newcomers.",
        of_his_rolls(&before.passed),
        of_his_rolls(&after.passed),
        of_his_rolls(&before.disobeyed),
        of_his_rolls(&after.disobeyed)
    ));
    omissions.chain(not_shown(one, other)).for_each(|caution| report.say(caution));
    report.blocks.push(Block::Main(shown(names, &pairs)));
    report.say("Changes are in percentage points. A blank stands for a man whom those rules do not allow.");

    let mut odds = Table::headed(&format!("{COLUMNS},rules"));
    for (name, result) in names.into_iter().zip(results) {
        odds.rows.extend(odds_rows(result).map(|cells| row![..cells, name]));
    }
    report.tables = vec![("odds", odds), ("differences", differences(&pairs))];
    let title = |verb: &str, of: fn(&Case) -> &Fraction| {
        let shared = pairs.values().filter_map(|[before, after]| Some([of((*before)?), of((*after)?)]));
        match Shift::of(shared) {
            Shift::Up => {
                format!("At equal ratings, a brigadier {verb} at least as often under {second} as under {first}")
            }
            Shift::Down => {
                format!("At equal ratings, a brigadier {verb} no more often under {second} than under {first}")
            }
            Shift::None => format!("At equal ratings, a brigadier {verb} as often under {second} as under {first}"),
            Shift::Mixed => format!("At equal ratings, neither set always has a brigadier who {verb} more often"),
            Shift::NoPairs => format!("How often a brigadier {verb}, under {first} and under {second}"),
        }
    };
    let subtitle = |verb: &str| format!("The exact chance that a brigadier {verb} {}.", occasion(one));
    let passing = plot(names, &pairs, "Chance that he passes", |case| &case.passed);
    report.chart("passing", title("passes", |case| &case.passed), subtitle("passes"), passing);
    let disobeying = plot(names, &pairs, "Chance that he disobeys", |case| &case.disobeyed);
    report.chart("odds", title("disobeys", |case| &case.disobeyed), subtitle("disobeys"), disobeying);
    report
}

/// The differences between the two sets that these odds cannot show.
fn not_shown(one: &OddsResult<'_>, other: &OddsResult<'_>) -> impl Iterator<Item = String> {
    let differs = |key: &str| one.rules.house().get(key) != other.rules.house().get(key);
    let cautions = [
        (
            differs("runner_lost") && !one.in_person,
            "These odds are for a runner who arrives, so they leave out `runner_lost`.",
        ),
        (one.rules.visit != other.rules.visit && !one.in_person, "To compare visits, add --given in_person=true."),
    ];
    cautions.into_iter().filter(|(applies, _)| *applies).map(|(_, caution)| caution.to_owned())
}

fn shown([first, second]: [&str; 2], pairs: &Pairs<'_>) -> Table {
    let headings = |verb: &str| [format!("{verb}: {first}"), second.to_owned(), "Change".to_owned()];
    let columns =
        ["Brigadier", "Is sent"].map(String::from).into_iter().chain(headings("Passes")).chain(headings("Disobeys"));
    let (mut table, mut last) = (Table::new(columns), None);
    for (&(character, rating, sent), cases) in pairs {
        let beside = |of: fn(&Case) -> &Fraction| {
            let [before, after] = cases.map(|case| case.map(of));
            let change = before.zip(after).map(|(before, after)| match after - before {
                _ if before == after => "none".to_owned(),
                change => Unit::Share.change(decimal(&change)),
            });
            [before.map(shown_chance), after.map(shown_chance), change]
        };
        let who = Brigadier { rating, character };
        let name = (last.replace(who) != Some(who)).then(|| man(who));
        table.push(row![name, titled(sent), ..beside(|case| &case.passed), ..beside(|case| &case.disobeyed)]);
    }
    table
}

/// The second chance less the first, for each man whom both sets allow.
fn differences(pairs: &Pairs<'_>) -> Table {
    let mut table = Table::headed("rating,character,sent,outcome,numerator,denominator,difference");
    for (&(character, rating, sent), cases) in pairs {
        let [Some(before), Some(after)] = cases else { continue };
        let mut changes: Vec<(&str, Fraction)> = outcomes(after).map(|(it, chance)| (it, chance.clone())).collect();
        for (outcome, chance) in outcomes(before) {
            match changes.iter_mut().find(|(it, _)| *it == outcome) {
                Some((_, change)) => *change -= chance,
                None => changes.push((outcome, -chance)),
            }
        }
        for (outcome, change) in changes {
            table.push(row![rating, Cell::from(character.word()), sent.word(), outcome, ..exact(&change)]);
        }
    }
    table
}

fn plot(names: [&str; 2], pairs: &Pairs<'_>, label: &str, of: fn(&Case) -> &Fraction) -> Plot {
    let mut panels = BTreeMap::<(Order, Character), [Line; 2]>::new();
    for (&(character, rating, sent), cases) in pairs {
        let empty = |at: usize| Line { dashed: at == 1, ..Line::new(names[at], Ink::Series(at), Vec::new()) };
        let lines = panels.entry((sent, character)).or_insert_with(|| [0, 1].map(empty));
        for (line, case) in lines.iter_mut().zip(cases) {
            line.points.extend(case.map(|case| (rating.into(), Mark::exact(decimal(of(case))))));
        }
    }
    let panel = |((sent, character), lines): ((Order, Character), [Line; 2])| Panel {
        heading: format!("{}, sent {}", titled(character), titled(sent)),
        content: lines.into(),
    };
    let x = Axis { label: "Rating".to_owned(), whole: true, ..Axis::default() };
    Plot::Lines(Lines { x, y: Axis::shares(label), panels: panels.into_iter().map(panel).collect() })
}
