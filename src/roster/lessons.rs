//! What a battle at a real table does to one man: each career row that he earned, and its lines in the history.

use std::cmp::Ordering;

use super::career_dice::{CareerDie, Purpose, take};
use super::entry::{EntryLine, LineOutcome, RollKind};
use super::recruit::appoint;
use super::table_dice::Thrown;
use super::{TableDice, TypedFaces};
use crate::dice::{Luck, Pool, Throw};
use crate::rules::{CareerRoll, Character, Deeds, Fate, Lesson, Recruit, RowList, Rules};
use crate::scenario::RosterMan;
use crate::source::{Problems, Word, listing};

/// One man after a battle.
pub(super) struct Veteran<'a> {
    pub man: &'a RosterMan,
    pub deeds: Deeds,
    /// His typed dice that are not used yet.
    pub dice: Vec<CareerDie<'a>>,
    pub rules: &'a Rules,
}

impl Veteran<'_> {
    /// A line for each row that he earned, and then those of the man who replaces him, whose name `successor` gives.
    /// A man who was named for a deed and earned no row has one line to say so.
    pub fn learn(
        mut self,
        table_dice: &mut TableDice,
        successor: impl FnOnce() -> String,
        problems: &mut Problems,
    ) -> Vec<EntryLine> {
        let (man, rules, mut throws) = (self.man, self.rules, Vec::new());
        let throw = |row: usize, pool: &Pool| {
            let like = CareerRoll::ALL.iter().find(|roll| roll.fate() == rules.careers[row].then.fate);
            let purposes = [Some(Purpose::Row(row)), like.copied().map(Purpose::Like), Some(Purpose::AnyRow)];
            let mut typed = take(&mut self.dice, purposes.into_iter().flatten());
            let thrown = problems.note(table_dice.throw_pool(&mut typed, pool));
            if thrown.is_some() {
                problems.note(typed.finish(&format!("this roll is {pool}, and each roll needs a flag of its own")));
            }
            let total = thrown.as_ref().map_or(pool.totals()[0].0, |thrown| thrown.total);
            throws.extend(thrown.map(|thrown| (row, thrown)));
            Throw::new(total, Luck::default())
        };
        // The newcomer is rolled below, where his dice get their lines.
        let lessons = { man.brigadier }.learn(self.deeds, rules, throw, || man.brigadier);
        let thrown = |lesson: &Lesson| throws.iter().find(|(row, _)| *row == lesson.row).map(|(_, thrown)| thrown);
        let mut lines: Vec<EntryLine> = lessons.iter().map(|lesson| self.line(lesson, thrown(lesson))).collect();

        if lessons.last().is_some_and(Lesson::is_replacement) {
            lines.extend(self.replace(&successor(), table_dice, problems));
        }
        // Our own die may have cost him the row that a die was typed for. Were that refused, trying again would load it.
        let may_be_spared = rules.has_own(RowList::Career) && throws.iter().any(|(_, thrown)| !thrown.is_typed);
        match lines.last_mut().filter(|_| may_be_spared && !self.dice.is_empty()) {
            Some(last) => last.details += "; not every typed die was needed",
            None => {
                let unused = self.dice.iter().filter_map(|die| die.faces.finish(&self.why_unused(die, &lessons)).err());
                unused.for_each(|problem| problems.push(problem));
            }
        }
        lines.extend(self.done().filter(|_| lines.is_empty()).map(|done| self.line_for_no_roll(&done)));
        lines
    }

    /// "disobeyed and was routed".
    fn done(&self) -> Option<String> {
        let Deeds { disobeyed, was_routed, routed_enemy, .. } = self.deeds;
        let all = [(disobeyed, "disobeyed"), (was_routed, "was routed"), (routed_enemy, "routed the enemy")];
        let done = Vec::from_iter(all.iter().filter(|(did, _)| *did).map(|(_, deed)| deed));
        (!done.is_empty()).then(|| listing(&done, "and"))
    }

    fn line(&self, lesson: &Lesson, thrown: Option<&Thrown>) -> EntryLine {
        let (row, is_own) = (&self.rules.careers[lesson.row], self.rules.has_own(RowList::Career));
        let (outcome, result) = result(lesson);
        let causes = self.done().into_iter().chain(is_own.then(|| row.label()));
        let details = format!("{}: {result}", Vec::from_iter(causes).join("; "));
        let (before, after) = (Some(lesson.before), Some(lesson.after).filter(|_| !lesson.is_replacement()));
        let line = EntryLine { before, after, ..EntryLine::on(self.man, outcome, details) };
        let Some(thrown) = thrown else { return line };
        let kind = match lesson.fate {
            Fate::Rises if !is_own => RollKind::Improving,
            Fate::Falls if !is_own => RollKind::Declining,
            _ => RollKind::Career,
        };
        let modifier = Some(row.then.modifier(self.rules).into());
        EntryLine { modifier, ..line.with_dice(kind, thrown, &row.then.dice) }
    }

    fn line_for_no_roll(&self, done: &str) -> EntryLine {
        let is_brash = self.man.brigadier.character == Character::BRASH;
        let is_spared = is_brash && self.deeds.disobeyed && self.deeds.routed_enemy;
        let why = if is_spared && !self.rules.has_own(RowList::Career) {
            format!(", {}", self.why_not(CareerRoll::Declining))
        } else {
            String::new()
        };
        EntryLine::on(self.man, LineOutcome::Stays, format!("{done}: no roll{why}"))
    }

    /// The lines of the man called `name`, who takes his post.
    fn replace(&mut self, name: &str, table_dice: &mut TableDice, problems: &mut Problems) -> Vec<EntryLine> {
        let mut typed = [Purpose::Rating, Purpose::Character].map(|purpose| take(&mut self.dice, [purpose]));
        let appointed = appoint(&self.man.army, name, Recruit::default(), self.rules, table_dice, typed.each_mut());
        let finish =
            |typed: &TypedFaces| typed.finish("a new man has one die for his rating, and one for his character");
        let mut lines = problems.note(appointed).unwrap_or_default();
        problems.note(typed.iter().try_for_each(finish));
        if let Some(joining) = lines.last_mut() {
            joining.outcome = LineOutcome::Succeeds;
            joining.details = joining.details.replacen("joins", &format!("takes the post of {}", self.man.name), 1);
        }
        lines
    }

    fn why_unused(&self, die: &CareerDie<'_>, lessons: &[Lesson]) -> String {
        let (name, rows) = (&self.man.name, &self.rules.careers);
        let rolled = Vec::from_iter(lessons.iter().filter(|it| it.throw.is_some()).map(|it| rows[it.row].label()));
        match die.purpose {
            Purpose::Rating | Purpose::Character if lessons.last().is_some_and(Lesson::is_replacement) => {
                format!("only one man replaces {name}")
            }
            Purpose::Rating | Purpose::Character => format!("{name} is not replaced"),
            Purpose::Like(roll) if !self.rules.has_own(RowList::Career) => {
                if lessons.iter().any(|lesson| lesson.fate == roll.fate()) {
                    format!("{name} takes only one {roll} roll")
                } else {
                    format!("{name} takes no {roll} roll, {}", self.why_not(roll))
                }
            }
            _ if rolled.is_empty() => format!("{name} takes no career roll"),
            _ => format!("{name} rolls once for {}, and for nothing else", listing(&rolled, "and")),
        }
    }

    /// Why he does not take one of the author's two rolls.
    fn why_not(&self, roll: CareerRoll) -> &'static str {
        let is_brash = self.man.brigadier.character == Character::BRASH;
        match roll {
            CareerRoll::Improving => "which is for a man who both disobeyed and was routed",
            CareerRoll::Declining if is_brash && !self.rules.brash_decline => "since brash_decline is off",
            CareerRoll::Declining => "which is for a Brash man who both disobeyed and routed the enemy",
        }
    }
}

fn result(lesson: &Lesson) -> (LineOutcome, String) {
    let (before, after, character) = (lesson.before.rating, lesson.after.rating, lesson.after.character);
    match (lesson.fate, after.cmp(&before)) {
        (Fate::Replaced, _) if lesson.passed => (LineOutcome::Replaced, "is replaced".to_owned()),
        (Fate::Replaced, _) => (LineOutcome::Stays, "keeps his post".to_owned()),
        (Fate::Becomes, Ordering::Less) => {
            (LineOutcome::Becomes, format!("becomes {character}, which cuts his rating from {before} to {after}"))
        }
        (Fate::Becomes, _) if lesson.changed_anything() => (LineOutcome::Becomes, format!("becomes {character}")),
        (Fate::Becomes, _) => (LineOutcome::Stays, format!("stays {character}")),
        (_, Ordering::Greater) => (LineOutcome::Rises, format!("rises from {before} to {after}")),
        (_, Ordering::Less) => (LineOutcome::Falls, format!("falls from {before} to {after}")),
        _ if lesson.passed => (LineOutcome::Stays, format!("stays at {after}, and can go no further")),
        _ => (LineOutcome::Stays, format!("stays at {after}")),
    }
}
