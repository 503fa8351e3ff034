//! A runner's arrival at a real table.

use super::entry::{Entry, Event, Line, Outcome, Roll};
use super::{Cup, Roster, Typed};
use crate::rules::{Order, Rating, Reception, Rules, Summons, Verdict, elite_follows_order, elite_rolls};
use crate::scenario::Posting;
use crate::source::Problem;

#[derive(Clone, Debug, PartialEq)]
pub struct Elite {
    pub name: String,
    pub rating: Rating,
}

/// What the umpire tells of a runner.
pub struct Runner<'a> {
    pub to: &'a str,
    pub sent: Order,
    /// That of the army and the brigade. The rules' own is added to it.
    pub modifier: i8,
    pub elites: &'a [Elite],
    pub die: Typed,
    pub elite_dice: Typed,
}

/// What came of him.
pub struct Arrival<'a> {
    pub entry: Entry,
    pub summons: Summons<'a>,
    pub sent: Order,
    pub verdict: Verdict,
}

impl Runner<'_> {
    pub fn arrive<'r>(mut self, roster: &Roster, rules: &'r Rules, cup: &mut Cup) -> Result<Arrival<'r>, Problem> {
        let (man, sent) = (roster.find("brigadier", self.to)?, self.sent);
        let summons = Summons { brigadier: man.brigadier, modifier: rules.modifier + self.modifier, rules };
        let judge = |face: u16| summons.judge(face as u8);
        let (ties, die, verdict) = cup.throw_until(&mut self.die, rules.die.into(), "it is a tie", judge)?;
        self.die.finish(&format!("the {} before it decides", die.face))?;
        let reception = summons.receive(sent, verdict);

        let thrown = |line: Line, die| Line {
            sent: Some(sent),
            modifier: Some(summons.modifier),
            ..line.with_die(Roll::Obedience, die)
        };
        let tie = |die| thrown(Line::on(man, Outcome::RolledAgain, "a tie, rolled again"), die);
        let mut lines: Vec<Line> = ties.into_iter().map(tie).collect();
        let (outcome, deed) = match reception {
            Reception { disobeyed: true, .. } => (Outcome::Disobeys, "disobeys"),
            Reception { passed: true, .. } => (Outcome::Obeys, "obeys"),
            _ => (Outcome::Willful, "is willful"),
        };
        let modifier = if summons.modifier == 0 { String::new() } else { format!(" at {:+}", summons.modifier) };
        let line = Line::on(man, outcome, format!("is sent {sent}{modifier}, and {deed}: {}", reception.conduct));
        lines.push(Line { conduct: Some(reception.conduct), ..thrown(line, die) });

        if reception.disobeyed {
            for elite in self.elites {
                lines.push(self.roll_for(elite, man, reception, rules, cup)?);
            }
        }
        self.elite_dice.finish(match reception.disobeyed {
            true => "no elite unit is left that takes a roll",
            false => "he does not disobey, so no elite unit rolls",
        })?;
        Ok(Arrival { entry: Entry::new(Event::Runner, lines), summons, sent, verdict })
    }

    fn roll_for(
        &mut self,
        elite: &Elite,
        man: &Posting,
        reception: Reception,
        rules: &Rules,
        cup: &mut Cup,
    ) -> Result<Line, Problem> {
        let Elite { name, rating } = elite;
        let rolls = elite_rolls(*rating, man.brigadier, rules);
        let die = rolls.then(|| cup.throw(&mut self.elite_dice, rules.die.into())).transpose()?;
        let (outcome, conduct, deed) = match die {
            Some(die) if elite_follows_order(*rating, die.face as u8, rules) => {
                (Outcome::FollowsOrder, self.sent.into(), "follows the order sent")
            }
            Some(_) => (Outcome::FollowsHim, reception.conduct, "follows him"),
            None if rules.elites => (Outcome::FollowsHim, reception.conduct, "is not rated above him, and follows him"),
            None => (Outcome::FollowsHim, reception.conduct, "follows him, since the rule for elites is off"),
        };
        let line = Line::on(man, outcome, format!("{name} (elite, rated {rating}) {deed}: {conduct}"));
        Ok(Line {
            roll: die.map(|die| (Roll::Elite, die)),
            conduct: Some(conduct),
            sent: Some(self.sent),
            modifier: die.map(|_| rules.elite_modifier),
            elite: Some(elite.clone()),
            ..line
        })
    }
}
