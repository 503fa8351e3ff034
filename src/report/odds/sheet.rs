//! The one page that an umpire needs at the table, made from the rows in force.

use super::{adjustment, group_name, responses};
use crate::formula::Scope;
use crate::odds::{Throws, decimal};
use crate::report::phrase::rule::{befalls, dice, does, plainly, responds};
use crate::report::phrase::{capitalized, round_percent, titled};
use crate::report::roll::naturals;
use crate::report::table::{Table, row};
use crate::report::{Block, Rulings};
use crate::rules::{Conduct, Profile, Response, RowList, Rules, Visit};
use crate::study::findings::odds::{Who, alike};
use crate::study::odds::{SHEET_MODIFIERS, SheetRoll};

pub(super) fn sheet(rules: &Rules, rolls: &[SheetRoll]) -> Vec<Block> {
    let mut blocks = order_roll(rules);
    blocks.extend(odds(rules, rolls));
    blocks.extend(willfulness(rules));
    blocks.extend(careers(rules));
    blocks.extend([heading("A new brigadier: roll once for each"), Block::Table(newcomer(rules))]);
    blocks.push(Block::Paragraph(Rulings::of_rules(rules).sentence()));
    blocks
}

/// The rules as we understood them, with no odds. Nothing if they are the author's, with switches at most.
pub fn house_rules(rules: &Rules) -> Vec<Block> {
    let parts = [order_roll, willfulness, careers].into_iter().filter(|_| !rules.house().is_empty());
    parts.flat_map(|part| part(rules)).collect()
}

fn heading(text: &str) -> Block {
    Block::Heading(text.to_owned())
}

/// " at +1".
fn at(modifier: i8) -> String {
    if modifier == 0 { String::new() } else { format!(" at {modifier:+}") }
}

fn order_roll(rules: &Rules) -> Vec<Block> {
    let lost = rules.runner_lost.as_ref().map(|chance| {
        let chance = plainly(&chance.text, Scope::BeforeTheRoll, &rules.params, rules);
        format!("First see whether he is lost on the way: the chance is {chance}. ")
    });
    let visit = match rules.visit {
        Visit::Obeyed => "The CinC in person needs no roll.",
        Visit::Rolls => "An order that the CinC gives in person takes the roll too.",
    };
    let roll = format!("{}Roll {}{}. {visit}", lost.unwrap_or_default(), dice(&rules.dice), at(rules.modifier));
    let mut blocks = vec![heading("When a runner arrives"), Block::Paragraph(roll)];
    if !rules.adjustments.is_empty() {
        let mut table = Table::new(["Adjustment", "If", "Add"]);
        rules
            .adjustments
            .iter()
            .enumerate()
            .for_each(|(at, row)| table.push(row![row.label(), ..adjustment(rules, at)]));
        blocks.push(Block::Table(table));
    }
    if rules.has_own(RowList::Result) {
        let mut table = Table::new(["The first that holds", "If", "He"]);
        for row in rules.results.iter() {
            let when = row.when.as_ref().map(|when| plainly(&when.text, Scope::Result, &rules.params, rules));
            table.push(row![row.label(), when.unwrap_or("otherwise".to_owned()), responds(row.then)]);
        }
        blocks.push(Block::Table(table));
    }
    blocks
}

/// The natural rolls on which each kind of man does what, with their odds.
fn odds(rules: &Rules, rolls: &[SheetRoll]) -> Vec<Block> {
    if rolls.is_empty() {
        return vec![Block::Paragraph("The odds rest on the situation, so no one table gives them.".to_owned())];
    }
    let cell = |throws: &Throws, counts: &dyn Fn(Response) -> bool| match throws.on_which(counts) {
        none if none.is_empty() => "–".to_owned(),
        some if counts(Response::Reroll) => naturals(&some),
        some => format!("{} ({})", naturals(&some), round_percent(decimal(&throws.chance(|it| counts(it.response))))),
    };
    let passing = |throws: &Throws| match throws.on_which(|response| response == Response::Reroll) {
        none if none.is_empty() => cell(throws, &Response::passes),
        again => format!("{}; {} again", cell(throws, &Response::passes), naturals(&again)),
    };
    let (responses, is_own) = (responses(rules), rules.has_own(RowList::Result));
    let cells = |roll: &SheetRoll| match is_own {
        true => Vec::from_iter(responses.iter().map(|shown| cell(&roll.throws[0], &|it| it == *shown))),
        false => roll.throws.iter().map(passing).collect(),
    };
    let rows = Vec::from_iter(rolls.iter().map(|roll| (roll.man, roll.sent, cells(roll))));
    let groups = alike(&rows, |row| (row.0, row.1), |a, b| a.2 == b.2);
    let by_modifier = |modifier: i8| if modifier == 0 { "As usual".to_owned() } else { format!("At {modifier:+}") };
    let (columns, meaning) = match is_own {
        true => (
            Vec::from_iter(responses.iter().map(|response| capitalized(&responds(*response)))),
            "What he does on each natural roll, if nothing is added.",
        ),
        false => (
            SHEET_MODIFIERS.map(by_modifier).into(),
            "He takes the order on these natural rolls. The other columns are for what is added to the roll.",
        ),
    };
    let mut table = Table::new(["Brigadier".to_owned()].into_iter().chain(columns));
    groups.iter().for_each(|group| table.push(row![group_name(group), ..&group.roll.2]));
    let own = match rules.modifier {
        0 => String::new(),
        own => format!(" The rules' own {own:+} is counted in already."),
    };
    let has_exceptions = groups.iter().any(|group| group.who != Who::Usual);
    let exceptions = if has_exceptions { " A line that names no character is for all the others." } else { "" };
    vec![Block::Paragraph(format!("{meaning}{own}{exceptions}")), Block::Table(table)]
}

fn willfulness(rules: &Rules) -> Vec<Block> {
    let profiles = rules.characters.profiles();
    let has_about = profiles.iter().any(|profile| profile.about.is_some());
    let mut table =
        Table::new(["Character", "He", "Highest rating"].into_iter().chain(has_about.then_some("About him")));
    for profile in profiles {
        table.push(row![
            titled(profile.character),
            whims(profile),
            profile.cap,
            ..has_about.then_some(profile.about.as_ref())
        ]);
    }
    let mut notes = vec!["A man who retreats goes back a full move, and then holds.".to_owned()];
    if rules.withdraw.is_on {
        let withdraws = "Withdraw is our own fourth order: a full move each turn toward the exit or the baseline, with \
                         fire but no charge.";
        notes.push(withdraws.to_owned());
    }
    for row in rules.results.iter().filter(|_| !rules.has_own(RowList::Result)) {
        if let (Some(when), Response::Does(conduct)) = (&row.when, row.then) {
            let when = plainly(&when.text, Scope::Result, &[], rules);
            notes.push(format!("If {when}, he {} instead, whatever his rating.", does(conduct)));
        }
    }
    if rules.elites {
        let which = if rules.elite_must_outrank { " that is rated above him" } else { "" };
        let roll = at(rules.elite_modifier);
        notes.push(format!(
            "If he disobeys, each elite unit{which} rolls{roll}. On its rating or less, it follows the order sent."
        ));
    }
    let title = if rules.has_own(RowList::Result) { "If he is willful" } else { "Otherwise he is willful" };
    vec![heading(title), Block::Table(table), Block::Paragraph(notes.join(" "))]
}

/// "assaults", or "rolls d3: 1–2 assaults, 3 holds".
fn whims(profile: &Profile) -> String {
    let runs: Vec<&[Conduct]> = profile.wants.chunk_by(Conduct::eq).collect();
    if let [only] = runs[..] {
        return does(only[0]).to_owned();
    }
    let mut last = 0;
    let with_faces = |run: &&[Conduct]| {
        last += run.len();
        let faces = if run.len() == 1 { last.to_string() } else { format!("{}–{last}", last + 1 - run.len()) };
        format!("{faces} {}", does(run[0]))
    };
    format!("rolls d{}: {}", profile.wants.len(), Vec::from_iter(runs.iter().map(with_faces)).join(", "))
}

fn careers(rules: &Rules) -> Vec<Block> {
    let words = |text: &str, scope| plainly(text, scope, rules.params_of(RowList::Career), rules);
    let mut blocks = vec![heading("After the battle")];
    for row in rules.careers.iter() {
        let career = &row.then;
        let when =
            row.when.as_ref().map_or("always".to_owned(), |when| format!("if {}", words(&when.text, Scope::Career)));
        let then = match &career.passes {
            None => befalls(career),
            Some(passes) => {
                let (dice, passes) = (dice(&career.dice), words(&passes.text, Scope::CareerRoll));
                format!("roll {dice}{}. If {passes}, {}", at(career.modifier(rules)), befalls(career))
            }
        };
        blocks.push(Block::Paragraph(format!("{}: {when}, {then}.", capitalized(&row.label()))));
    }
    blocks.extend(rules.careers.is_empty().then(|| Block::Paragraph("Nobody changes.".to_owned())));
    blocks
}

fn newcomer(rules: &Rules) -> Table {
    let faces = rules.rating_table.len().max(rules.character_table.len());
    let mut table = Table::new(["Face".to_owned()].into_iter().chain((1..=faces).map(|face| face.to_string())));
    table.push(row!["Rating", ..(0..faces).map(|face| rules.rating_table.get(face).copied())]);
    table.push(row!["Character", ..(0..faces).map(|face| rules.character_table.get(face).copied().map(titled))]);
    table
}
