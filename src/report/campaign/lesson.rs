//! One career row that a man earned, as the chronicle tells it.

use crate::dice::Throw;
use crate::formula::{Condition, Fact, Scope};
use crate::report::phrase::rule::{plainly, thrown};
use crate::report::phrase::{a_man, man};
use crate::rules::{Career, Deeds, Fate, Lesson, Row, RowList, Rules, Written};

/// It follows the man's name.
pub(super) fn told(lesson: &Lesson, deeds: Deeds, rules: &Rules) -> String {
    let row = &rules.careers[lesson.row];
    let roll = match lesson.throw.filter(|_| !rules.has_own(RowList::Career)) {
        Some(throw) => authors_roll(lesson, throw, deeds, rules),
        None => own_row(row, lesson.throw, rules),
    };
    format!("{roll}. {}.", end(lesson))
}

fn end(&Lesson { fate, passed, before, after, .. }: &Lesson) -> String {
    match fate {
        Fate::Rises | Fate::Falls if !passed => format!("He stays at {}", before.rating),
        Fate::Rises | Fate::Falls if after == before => format!("He can go no further than {}", before.rating),
        Fate::Rises => format!("He RISES to {}", after.rating),
        Fate::Falls => format!("He SINKS to {}", after.rating),
        Fate::Becomes if after == before => format!("He stays {}", man(before)),
        Fate::Becomes => format!("He BECOMES {}", man(after)),
        Fate::Replaced if !passed => "He keeps his post".to_owned(),
        Fate::Replaced => format!("He is REPLACED by {}", a_man(after)),
    }
}

fn dice_shown(career: &Career, throw: Throw) -> String {
    thrown(&career.dice, &career.dice.shown(throw))
}

fn own_row(row: &Row<Career>, throw: Option<Throw>, rules: &Rules) -> String {
    let in_words = |it: &Written<Condition>, scope| plainly(&it.text, scope, &rules.params, rules);
    let why = row.when.as_ref().map(|when| format!(", since {}", in_words(when, Scope::Career)));
    let roll = throw.zip(row.then.passes.as_ref()).map(|(throw, passes)| {
        let modifier = i16::from(row.then.modifier(rules));
        let is_modified = modifier != 0 && passes.meaning.reads(&|fact| fact == Fact::Roll);
        let modified = is_modified.then(|| format!(", modified to {}", throw.total.natural + modifier));
        let (need, dice) = (in_words(passes, Scope::CareerRoll), dice_shown(&row.then, throw));
        format!(". It takes effect if {need}. He rolls {dice}{}", modified.unwrap_or_default())
    });
    format!("earns \"{}\"{}{}", row.label(), why.unwrap_or_default(), roll.unwrap_or_default())
}

/// The author's rolls pass on a run of low or of high totals, which can be named.
fn authors_roll(lesson: &Lesson, throw: Throw, deeds: Deeds, rules: &Rules) -> String {
    let row = &rules.careers[lesson.row];
    let (totals, face) = (row.then.dice.totals(), if row.then.dice.count() == 1 { "face" } else { "total" });
    let passing = totals.iter().filter(|(total, _)| row.then.is_passed(*total, lesson.before, deeds, rules));
    let faces = match (lesson.fate, &passing.map(|(total, _)| total.natural).collect::<Vec<_>>()[..]) {
        (_, []) => format!("no {face}"),
        (_, all) if all.len() == totals.len() => format!("any {face}"),
        (Fate::Rises, [.., highest]) => format!("{highest} or less"),
        (_, [lowest, ..]) => format!("more than {}", lowest - 1),
    };
    let (deed, need) = match lesson.fate {
        Fate::Rises => ("was routed", format!("learns on {faces}")),
        _ => ("routed the enemy", format!("takes it for genius on {faces}")),
    };
    let (name, dice) = (row.label(), dice_shown(&row.then, throw));
    format!("disobeyed and {deed}, which earns the {name} roll. He {need}, and rolls {dice}")
}
