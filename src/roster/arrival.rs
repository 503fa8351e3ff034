//! A runner's arrival at a real table.

use super::entry::{EntryKind, EntryLine, HistoryEntry, LineOutcome, RollKind};
use super::{Roster, TableDice, TypedFaces};
use crate::rules::{
    Conduct, Given, Order, OrderRoll, Rating, Reception, Response, Rules, elite_follows_order, elite_rolls,
};
use crate::scenario::RosterMan;
use crate::source::Problem;

#[derive(Clone, Debug, PartialEq)]
pub struct Elite {
    pub name: String,
    pub rating: Rating,
}

/// What the umpire reports about a runner who has arrived.
pub struct RunnerAccount<'a> {
    pub to: &'a str,
    pub sent: Order,
    /// The modifier of the army and the brigade. That of the rules is added to it.
    pub modifier: i8,
    pub elites: &'a [Elite],
    pub die: TypedFaces,
    pub elite_dice: TypedFaces,
}

/// The result of a runner's arrival.
pub struct Arrival<'a> {
    pub entry: HistoryEntry,
    pub order_roll: OrderRoll<'a>,
    pub reception: Reception,
}

impl RunnerAccount<'_> {
    pub fn arrive<'r>(
        mut self,
        roster: &Roster,
        rules: &'r Rules,
        table_dice: &mut TableDice,
    ) -> Result<Arrival<'r>, Problem> {
        let (man, sent) = (roster.find("brigadier", self.to)?, self.sent);
        let order_roll =
            OrderRoll { modifier: rules.modifier + self.modifier, ..OrderRoll::new(man.brigadier, sent, rules) };
        let judge = |face: u16| {
            let verdict =
                order_roll.judge(rules.dice.total_of(&[face as i16]), order_roll.modifier.into(), &Given::default());
            Some(verdict.response(rules)).filter(|response| *response != Response::Reroll)
        };
        let (ties, die, response) = table_dice.throw_until(&mut self.die, rules.die.into(), "it is a tie", judge)?;
        self.die.finish(&format!("the {} before it decides", die.face))?;
        let reception = order_roll.receive(response, Conduct::Hold, |_| 0);

        let thrown = |line: EntryLine, die| EntryLine {
            sent: Some(sent),
            modifier: Some(order_roll.modifier),
            ..line.with_die(RollKind::Obedience, die)
        };
        let tie = |die| thrown(EntryLine::on(man, LineOutcome::RolledAgain, "a tie, rolled again"), die);
        let mut lines: Vec<EntryLine> = ties.into_iter().map(tie).collect();
        let (outcome, deed) = match reception {
            Reception { disobeyed: true, .. } => (LineOutcome::Disobeys, "disobeys"),
            Reception { passed: true, .. } => (LineOutcome::Obeys, "obeys"),
            _ => (LineOutcome::Willful, "is willful"),
        };
        let modifier = if order_roll.modifier == 0 { String::new() } else { format!(" at {:+}", order_roll.modifier) };
        let line = EntryLine::on(man, outcome, format!("is sent {sent}{modifier}, and {deed}: {}", reception.conduct));
        lines.push(EntryLine { conduct: Some(reception.conduct), ..thrown(line, die) });

        if reception.disobeyed {
            for elite in self.elites {
                lines.push(self.roll_for(elite, man, reception, rules, table_dice)?);
            }
        }
        self.elite_dice.finish(match reception.disobeyed {
            true => "no elite unit is left that takes a roll",
            false => "he does not disobey, so no elite unit rolls",
        })?;
        Ok(Arrival { entry: HistoryEntry::new(EntryKind::Runner, lines), order_roll, reception })
    }

    fn roll_for(
        &mut self,
        elite: &Elite,
        man: &RosterMan,
        reception: Reception,
        rules: &Rules,
        table_dice: &mut TableDice,
    ) -> Result<EntryLine, Problem> {
        let Elite { name, rating } = elite;
        let rolls = elite_rolls(*rating, man.brigadier.rating, rules);
        let die = rolls.then(|| table_dice.throw(&mut self.elite_dice, rules.die.into())).transpose()?;
        let (outcome, conduct, deed) = match die {
            Some(die) if elite_follows_order(*rating, die.face as i16, rules) => {
                (LineOutcome::FollowsOrder, self.sent.into(), "follows the order sent")
            }
            Some(_) => (LineOutcome::FollowsHim, reception.conduct, "follows him"),
            None if rules.elites => {
                (LineOutcome::FollowsHim, reception.conduct, "is not rated above him, and follows him")
            }
            None => (LineOutcome::FollowsHim, reception.conduct, "follows him, since the rule for elites is off"),
        };
        let line = EntryLine::on(man, outcome, format!("{name} (elite, rated {rating}) {deed}: {conduct}"));
        Ok(EntryLine {
            roll: die.map(|die| (RollKind::Elite, die)),
            conduct: Some(conduct),
            sent: Some(self.sent),
            modifier: die.map(|_| rules.elite_modifier),
            elite: Some(elite.clone()),
            ..line
        })
    }
}
