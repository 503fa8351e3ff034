//! A battle at a real table, and the career rolls that follow it.

use std::cmp::Ordering;

use super::entry::{ArmyOutcome, Die, EntryKind, EntryLine, HistoryEntry, LineOutcome, RollKind, has_army};
use super::names::flag_origin;
use super::{Book, Roster, TableDice, TypedFaces};
use crate::dice::{Luck, Pool, Throw};
use crate::rules::{Brigadier, CareerRoll, Character, Deeds, Lesson, Rules};
use crate::scenario::RosterMan;
use crate::source::{Problem, Problems, Word, fold, listing, position_of};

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
    /// The typed faces for each `CareerRoll`.
    pub dice: [&'a [(String, u16)]; 2],
}

impl BattleAccount<'_> {
    /// One entry for all the men, in the roster's order.
    pub fn record(self, roster: &Roster, rules: &Rules, table_dice: &mut TableDice) -> Result<HistoryEntry, Problems> {
        let (armies, mut problems) = (self.armies(roster)?, Problems::default());
        let named = [("--disobeyed", self.disobeyed), ("--routed", self.routed), ("--routed-enemy", self.routed_enemy)]
            .map(|(flag, names)| {
                let found = names.iter().map(|name| find_present(roster, &armies, flag, name));
                found.filter_map(|men| problems.note(men)).flatten().collect::<Vec<_>>()
            });
        let mut dice = Vec::new();
        for (roll, given) in CareerRoll::ALL.iter().zip(self.dice) {
            for (name, face) in given {
                let flag = format!("--{roll}-die");
                let typed = TypedFaces::at(flag_origin(&flag, &format!("{name}={face}")), &[*face]);
                dice.extend(problems.note(roster.find(&flag, name)).map(|man| (man, *roll, typed)));
            }
        }
        if !problems.is_empty() {
            return Err(problems);
        }

        let mut lines = Vec::new();
        for man in &roster.men {
            let is_he = |other: &RosterMan| std::ptr::eq(other, man);
            let [disobeyed, was_routed, routed_enemy] = named.each_ref().map(|men| men.iter().copied().any(is_he));
            let deeds = Deeds { disobeyed, was_routed, routed_enemy, ..Deeds::default() };
            let mut thrown = [None; 2];
            for &roll in CareerRoll::ALL {
                let mut his = dice.iter_mut().filter(|die| is_he(die.0) && die.1 == roll).map(|die| &mut die.2);
                let why =
                    if rules.careers.get(roll as usize).is_some_and(|row| row.is_earned(man.brigadier, deeds, rules)) {
                        let die =
                            table_dice.throw(his.next().unwrap_or(&mut TypedFaces::new("", &[])), rules.die.into());
                        thrown[roll as usize] = problems.note(die);
                        format!("{} takes only one {roll} roll", man.name)
                    } else {
                        format!("{} takes no {roll} roll, {}", man.name, why_not(roll, man.brigadier.character, rules))
                    };
                his.filter_map(|typed| typed.finish(&why).err()).for_each(|unused| problems.push(unused));
            }
            if deeds != Deeds::default() {
                lines.extend(learn(man, deeds, thrown, rules));
            }
        }
        problems.finish(Some(HistoryEntry { title: self.title, armies, ..HistoryEntry::new(EntryKind::Battle, lines) }))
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

fn why_not(roll: CareerRoll, character: Character, rules: &Rules) -> &'static str {
    match roll {
        CareerRoll::Improving => "which is for a man who both disobeyed and was routed",
        CareerRoll::Declining if character == Character::BRASH && !rules.brash_decline => "since brash_decline is off",
        CareerRoll::Declining => "which is for a Brash man who both disobeyed and routed the enemy",
    }
}

/// A line for each roll that `man` earned, or one line to say that he earned none.
fn learn(man: &RosterMan, deeds: Deeds, dice: [Option<Die>; 2], rules: &Rules) -> Vec<EntryLine> {
    let all =
        [(deeds.disobeyed, "disobeyed"), (deeds.was_routed, "was routed"), (deeds.routed_enemy, "routed the enemy")];
    let done = listing(&all.iter().filter(|(did, _)| *did).map(|(_, deed)| deed).collect::<Vec<_>>(), "and");
    let mut brigadier = man.brigadier;
    let die = |row: usize| dice.get(row).copied().flatten();
    let throw =
        |row, pool: &Pool| Throw::new(pool.total_of(&[die(row).map_or(1, |die| die.face as i16)]), Luck::default());
    let lessons = brigadier.learn(deeds, rules, throw, || man.brigadier);
    let line = |Lesson { row, passed, before, after, .. }: Lesson| {
        let (roll, die, before, after) = (*CareerRoll::ALL.get(row)?, die(row), before.rating, after.rating);
        let (outcome, result) = match after.cmp(&before) {
            Ordering::Greater => (LineOutcome::Rises, format!("rises from {before} to {after}")),
            Ordering::Less => (LineOutcome::Falls, format!("falls from {before} to {after}")),
            Ordering::Equal if passed => (LineOutcome::Stays, format!("stays at {after}, and can go no further")),
            Ordering::Equal => (LineOutcome::Stays, format!("stays at {after}")),
        };
        let [before, after] = [before, after].map(|rating| Some(Brigadier { rating, ..brigadier }));
        let (roll, modifier) = match roll {
            CareerRoll::Improving => (RollKind::Improving, Some(rules.rise_modifier)),
            CareerRoll::Declining => (RollKind::Declining, Some(rules.decline_modifier)),
        };
        Some(EntryLine {
            before,
            after,
            modifier,
            ..EntryLine::on(man, outcome, format!("{done}: {result}")).with_die(roll, die?)
        })
    };
    let lines: Vec<EntryLine> = lessons.into_iter().filter_map(line).collect();
    if !lines.is_empty() {
        return lines;
    }
    let is_spared = deeds.disobeyed && deeds.routed_enemy && brigadier.character == Character::BRASH;
    let why = if is_spared {
        format!(", {}", why_not(CareerRoll::Declining, Character::BRASH, rules))
    } else {
        String::new()
    };
    vec![EntryLine::on(man, LineOutcome::Stays, format!("{done}: no roll{why}"))]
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
