//! A battle at a real table, and the career rolls that follow it.

use std::collections::HashMap;

use super::career_dice::{CareerDie, NamedFaces, Purpose};
use super::entry::{ArmyOutcome, EntryKind, HistoryEntry, LineOutcome, has_army};
use super::lessons::Veteran;
use super::names::{NameKey, flag_origin, key, name_from_flag};
use super::{Book, Careers, Roster, TableDice};
use crate::formula::Fact;
use crate::rules::{CareerRoll, Deeds, Fate};
use crate::scenario::{RosterMan, made_up_name};
use crate::source::{Problem, Problems, fold, listing, position_of};

/// What the umpire reports about a battle, with the men's names as they were typed.
#[derive(Default)]
pub struct BattleAccount<'a> {
    pub title: String,
    /// The winner and the loser, or the two who drew. All are empty if the armies are not named.
    pub winner: &'a [String],
    pub loser: &'a [String],
    pub drew: &'a [String],
    pub disobeyed: &'a [String],
    pub routed: &'a [String],
    pub routed_enemy: &'a [String],
    pub improving_dice: &'a [NamedFaces],
    pub declining_dice: &'a [NamedFaces],
    /// For any career row, as `MAN` or `MAN:ROW`.
    pub career_dice: &'a [NamedFaces],
    /// Men, each with the name of the one who takes his post if he is replaced.
    pub successors: &'a [(String, String)],
    /// For the rating and the character of a man's successor.
    pub rating_dice: &'a [NamedFaces],
    pub character_dice: &'a [NamedFaces],
}

impl BattleAccount<'_> {
    /// One entry for all the men, in the roster's order.
    pub fn record(self, book: &Book, table_dice: &mut TableDice) -> Result<HistoryEntry, Problems> {
        let Book { roster, rules, .. } = book;
        let (armies, mut problems) = (self.armies(roster)?, Problems::default());
        if armies.is_empty() && rules.careers_read(&|fact| matches!(fact, Fact::Won | Fact::Lost)) {
            let cause = "a career row asks who won or lost, and this battle does not say";
            problems.push(Problem::new(cause, "name the armies, as in --winner Red --loser Blue, or --drew Red,Blue"));
        }
        let named = [("--disobeyed", self.disobeyed), ("--routed", self.routed), ("--routed-enemy", self.routed_enemy)]
            .map(|(flag, names)| {
                let found = names.iter().map(|name| find_present(roster, &armies, flag, name));
                found.filter_map(|men| problems.note(men)).flatten().collect::<Vec<_>>()
            });
        let mut dice = self.dice(book, &mut problems);
        let (mut successors, fought) = (self.successors(book, &mut problems), battles_fought(book)?);
        if !problems.is_empty() {
            return Err(problems);
        }

        // A made-up name is none that the history has had, so that each career keeps its own.
        let lines = book.entries.iter().flat_map(|entry| &entry.lines);
        let joined = lines.filter(|line| line.before.is_none() && line.after.is_some()).map(|line| &line.name);
        let mut taken: Vec<String> = joined.chain(successors.values()).cloned().collect();
        let mut lines = Vec::new();
        for man in &roster.men {
            let (is_he, his_key) = (|other: &RosterMan| std::ptr::eq(other, man), key(&man.army, &man.name));
            let dice: Vec<_> = dice.extract_if(.., |die| is_he(die.man)).collect();
            if !has_army(&armies, &man.army) {
                let why = format!("{} has no part in this battle", man.name);
                problems.note(dice.iter().try_for_each(|die| die.faces.finish(&why)));
                continue;
            }
            let [disobeyed, was_routed, routed_enemy] = named.each_ref().map(|men| men.iter().copied().any(is_he));
            let [won, lost] = [ArmyOutcome::Wins, ArmyOutcome::Loses]
                .map(|outcome| armies.iter().any(|(army, its)| *its == outcome && fold(army) == his_key.0));
            let served = fought.get(&his_key).map_or(1, |fought| fought + 1);
            let deeds = Deeds { disobeyed, was_routed, routed_enemy, won, lost, served };
            let successor = || {
                let name = successors.remove(&his_key).unwrap_or_else(|| made_up_name(&man.army, &man.name, &taken));
                taken.push(name.clone());
                name
            };
            lines.extend(Veteran { man, deeds, dice, rules }.learn(table_dice, successor, &mut problems));
        }
        problems.finish(Some(HistoryEntry { title: self.title, armies, ..HistoryEntry::new(EntryKind::Battle, lines) }))
    }

    fn dice<'b>(&self, book: &'b Book, problems: &mut Problems) -> Vec<CareerDie<'b>> {
        let mut dice = Vec::new();
        for (flag, purpose, typed) in [
            ("--improving-die", Purpose::Like(CareerRoll::Improving), self.improving_dice),
            ("--declining-die", Purpose::Like(CareerRoll::Declining), self.declining_dice),
            ("--career-die", Purpose::AnyRow, self.career_dice),
            ("--rating-die", Purpose::Rating, self.rating_dice),
            ("--character-die", Purpose::Character, self.character_dice),
        ] {
            let read = |typed| CareerDie::read(flag, purpose, typed, &book.roster, &book.rules);
            dice.extend(typed.iter().filter_map(|typed| problems.note(read(typed))));
        }
        dice
    }

    /// The name of each man's successor, where one was typed.
    fn successors(&self, book: &Book, problems: &mut Problems) -> HashMap<NameKey, String> {
        const FLAG: &str = "--successor";
        let mut successors = HashMap::<NameKey, String>::new();
        for (whose, name) in self.successors {
            let (man, origin) = (book.roster.find(FLAG, whose), flag_origin(FLAG, &format!("{whose}={name}")));
            let Some((man, name)) = problems.note(man).zip(problems.note(name_from_flag(FLAG, name))) else { continue };
            let is_chosen = |((army, _), other): (&NameKey, &String)| key(army, other) == key(&man.army, &name);
            if !book.rules.careers.iter().any(|row| row.then.fate == Fate::Replaced) {
                problems.add(&origin, "no career row of these rules replaces a man", "leave it out");
            } else if book.roster.get(&man.army, &name).is_some() || successors.iter().any(is_chosen) {
                let cause = format!("{} would have two men called `{name}`", man.army);
                problems.add(&origin, cause, "give the new man another name");
            } else if successors.insert(key(&man.army, &man.name), name).is_some() {
                problems.add(&origin, format!("{} has two successors", man.name), "name only one");
            }
        }
        successors
    }

    /// The two armies that fought, or none.
    fn armies(&self, roster: &Roster) -> Result<Vec<(String, ArmyOutcome)>, Problem> {
        use ArmyOutcome::{Draws, Loses, Wins};
        let mut armies = Vec::new();
        for (flag, names, outcome) in
            [("--winner", self.winner, Wins), ("--loser", self.loser, Loses), ("--drew", self.drew, Draws)]
        {
            for name in names {
                armies.extend(roster.find_armies(flag, name)?.into_iter().map(|army| (army.to_owned(), outcome)));
            }
        }
        let cause = match &armies[..] {
            [(one, _), (other, _)] if one == other => format!("{one} cannot fight itself"),
            [] | [(_, Wins), (_, Loses)] | [(_, Draws), (_, Draws)] => return Ok(armies),
            // A player may keep only his own army.
            [_] if roster.armies().len() == 1 => return Ok(armies),
            _ => "a battle has one winner and one loser, or two armies that drew".to_owned(),
        };
        Err(Problem::new(cause, "name both armies, as in --winner Red --loser Blue, or --drew Red,Blue"))
    }
}

/// The men whom the argument of `flag` means, who must belong to the `armies` that fought.
fn find_present<'a>(
    roster: &'a Roster,
    armies: &[(String, ArmyOutcome)],
    flag: &str,
    text: &str,
) -> Result<Vec<&'a RosterMan>, Problem> {
    let men = roster.find_all(flag, text)?;
    let Some(man) = men.iter().find(|man| !has_army(armies, &man.army)) else { return Ok(men) };
    let fought = listing(&armies.iter().map(|(army, _)| army).collect::<Vec<_>>(), "and");
    let cause = format!("{} serves {}, and this battle is between {fought}", man.name, man.army);
    Err(Problem::new(cause, "leave him out, or name the armies that fought").at(&flag_origin(flag, text)))
}

/// How many battles each man has behind him, if a career row asks.
fn battles_fought(book: &Book) -> Result<HashMap<NameKey, u32>, Problem> {
    if !book.rules.careers_read(&|fact| fact == Fact::Served) {
        return Ok(HashMap::new());
    }
    Careers::check_size(book)?;
    // Of two careers under one name, the later is that of the man who serves now.
    Ok(Careers::of(book).men.iter().map(|man| (key(&man.army, &man.name), man.fought() as u32)).collect())
}

impl Book {
    /// The number of the last battle that still stands under this `title`.
    pub fn battle_called(&self, title: &str) -> Option<u32> {
        let mut named = self.standing().filter(|entry| entry.event == EntryKind::Battle && !entry.title.is_empty());
        named.rfind(|entry| fold(&entry.title) == fold(title)).map(|entry| entry.number)
    }

    /// The men of the `account`'s armies who disobeyed a runner since their last battle, but whom it does not list as
    /// having disobeyed.
    pub fn overlooked(&self, account: &BattleAccount<'_>) -> Vec<String> {
        let mut known: Vec<&RosterMan> =
            account.disobeyed.iter().flat_map(|name| self.roster.find_all("", name)).flatten().collect();
        let (named, armies) = (known.len(), account.armies(&self.roster).unwrap_or_default());
        // Going back in time, an army drops out at its last battle.
        let mut afield: Vec<&str> = self.roster.armies().into_iter().filter(|army| has_army(&armies, army)).collect();
        for entry in self.standing().rev() {
            afield.retain(|army| !entry.is_battle_of(army));
            let lines = entry.lines.iter().filter(|line| line.outcome == LineOutcome::Disobeys);
            for man in lines.filter_map(|line| self.roster.get(&line.army, &line.name)) {
                if position_of(&man.army, &afield).is_some() && !known.iter().any(|other| std::ptr::eq(*other, man)) {
                    known.push(man);
                }
            }
        }
        known[named..].iter().rev().map(|man| man.name.clone()).collect()
    }
}
