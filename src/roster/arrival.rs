//! An order on its way to a brigadier at a real table: the road, his roll, and the rolls of his elite units.

use super::entry::{EntryKind, EntryLine, HistoryEntry, LineOutcome, RollKind};
use super::names::flag_origin;
use super::table_dice::Thrown;
use super::{Roster, TableDice, TypedFaces};
use crate::dice::Throw;
use crate::formula::Fact;
use crate::rules::{
    Conduct, Given, GivenRoll, Order, OrderRoll, Rating, Reception, Response, RowList, Rules, Verdict, Visit,
    elite_follows_order, elite_rolls,
};
use crate::scenario::RosterMan;
use crate::source::{Context, Problem, Word, listing, tidy};

/// A table may roll nearly every throw again. After so many of its own, the program draws among those that decide,
/// which gives the same odds.
const MOST_REROLLS: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Elite {
    pub name: String,
    pub rating: Rating,
}

/// What the umpire reports about an order.
pub struct RunnerAccount<'a> {
    pub to: &'a str,
    pub sent: Order,
    /// The modifier of the army and the brigade. That of the rules is added to it.
    pub modifier: i8,
    /// The facts of the situation, each as `FACT=VALUE`.
    pub given: &'a [String],
    pub context: &'a Context,
    /// Whether the runner was lost, if the table has settled that.
    pub is_lost: Option<bool>,
    pub elites: &'a [Elite],
    pub die: TypedFaces,
    pub whim_die: TypedFaces,
    pub elite_dice: TypedFaces,
}

/// What came of an order.
pub struct Arrival<'a> {
    pub entry: HistoryEntry,
    pub order_roll: OrderRoll<'a>,
    /// `None` if no runner can be lost.
    pub road: Option<Road>,
    pub ending: Ending,
}

/// The risk that a runner ran.
#[derive(Clone, Copy, Debug)]
pub struct Road {
    /// The chance that he is lost, or else the fact that it needs and that is not given.
    pub chance: Result<f64, Fact>,
    /// Whether the program drew his fate.
    pub is_drawn: bool,
}

pub enum Ending {
    Lost,
    /// The CinC came in person, under rules by which that takes no roll.
    Obeyed,
    Rolled(Box<DecidingRoll>),
}

pub struct DecidingRoll {
    pub faces: Vec<i16>,
    pub worked_out: GivenRoll,
    pub verdict: Verdict,
    pub reception: Reception,
    /// What he does now. `None` if he carries on under an order that is not given.
    pub conduct: Option<Conduct>,
}

/// An order whose man and situation are known.
struct Delivery<'a, 'r> {
    account: RunnerAccount<'a>,
    man: &'a RosterMan,
    roll: OrderRoll<'r>,
    given: Given,
    table_dice: &'a mut TableDice,
    lines: Vec<EntryLine>,
}

impl<'a> RunnerAccount<'a> {
    pub fn arrive<'r>(
        self,
        roster: &'a Roster,
        rules: &'r Rules,
        table_dice: &'a mut TableDice,
    ) -> Result<Arrival<'r>, Problem> {
        rules.withdraw.check_typed(self.sent, self.context)?;
        let (man, given) = (roster.find("brigadier", self.to)?, Given::read(self.given, rules, self.context)?);
        let (modifier, in_person) = (rules.modifier + self.modifier, given.is_in_person());
        let roll = OrderRoll { modifier, in_person, ..OrderRoll::new(man.brigadier, self.sent, rules) };
        let mut delivery = Delivery { account: self, man, roll, given, table_dice, lines: Vec::new() };
        let (road, ending) = delivery.play()?;
        Ok(Arrival { entry: HistoryEntry::new(EntryKind::Runner, delivery.lines), order_roll: roll, road, ending })
    }

    /// Refuses any typed die, since none is thrown.
    fn refuse_dice(&self, why: &str) -> Result<(), Problem> {
        [&self.die, &self.whim_die, &self.elite_dice].into_iter().try_for_each(|typed| typed.finish(why))
    }
}

impl Delivery<'_, '_> {
    fn play(&mut self) -> Result<(Option<Road>, Ending), Problem> {
        let (road, sent) = (self.road()?, self.roll.sent);
        if self.roll.in_person && self.roll.rules.visit == Visit::Obeyed {
            self.account.refuse_dice("an order in person takes no roll, since `rules.visit` is `obeyed`")?;
            let line = self.line(LineOutcome::Obeys, format!("is given {sent} in person, and obeys: {sent}"));
            self.lines.push(EntryLine { conduct: Some(sent.into()), ..line }.noting(self.situation()));
            return Ok((road, Ending::Obeyed));
        }
        if self.account.is_lost == Some(true) {
            self.account.refuse_dice("the runner is lost")?;
            self.lose_runner(road);
            return Ok((road, Ending::Lost));
        }
        // This comes before any luck is drawn, so that a refusal gives no runner a second chance.
        let worked_out = self.given.work_out(self.roll).map_err(|fact| Given::missing(fact, self.account.context))?;
        if let Some(Road { chance: Ok(chance), is_drawn: true }) = road {
            if self.table_dice.luck().is_within(chance) {
                self.lose_runner(road);
                return Ok((road, Ending::Lost));
            }
            let line = self.line(LineOutcome::Arrives, format!("the runner with {sent} gets through"));
            self.lines.push(line.noting(road.and_then(Road::described)));
        }
        let decided = self.roll_for_order(worked_out)?;
        let disobeyed = decided.reception.disobeyed;
        for elite in self.account.elites.iter().filter(|_| disobeyed) {
            self.roll_for_elite(elite, decided.conduct)?;
        }
        self.account.elite_dice.finish(match disobeyed {
            true => "no elite unit is left that takes a roll",
            false => "he does not disobey, so no elite unit rolls",
        })?;
        Ok((road, Ending::Rolled(Box::new(decided))))
    }

    fn line(&self, outcome: LineOutcome, details: String) -> EntryLine {
        EntryLine { sent: Some(self.roll.sent), ..EntryLine::on(self.man, outcome, details) }
    }

    /// "given journey=3".
    fn situation(&self) -> Option<String> {
        let facts = Vec::from_iter(self.account.given.iter().map(|fact| tidy(fact)));
        (!facts.is_empty()).then(|| format!("given {}", listing(&facts, "and")))
    }

    fn road(&self) -> Result<Option<Road>, Problem> {
        let chance = if self.roll.in_person { Ok(0.0) } else { self.given.answer(|it| self.roll.runner_lost(it)) };
        if chance != Ok(0.0) {
            // A player who throws for the order has seen the runner arrive.
            let is_drawn = chance.is_ok() && self.account.is_lost.is_none() && self.account.die.is_empty();
            return Ok(Some(Road { chance, is_drawn }));
        }
        if self.account.is_lost != Some(true) {
            return Ok(None);
        }
        let why = if self.roll.in_person { "the CinC comes in person" } else { "`rules.runner_lost` comes to 0" };
        let problem = Problem::new(format!("no runner can be lost here: {why}"), "leave out --lost");
        Err(problem.at(&flag_origin("brigadier", self.account.to)))
    }

    fn lose_runner(&mut self, road: Option<Road>) {
        let line = self.line(LineOutcome::Lost, format!("the runner with {} never arrives", self.roll.sent));
        self.lines.push(line.noting(road.and_then(Road::described)).noting(self.situation()));
    }

    /// Throws until a row decides, with a line for each throw that is rolled again.
    fn throw(&mut self, worked_out: &GivenRoll) -> Result<(Thrown, Verdict), Problem> {
        let (rules, mut own_rerolls) = (self.roll.rules, 0);
        let is_endless = worked_out.odds.draw(|_| 0).1 == Verdict::Endless;
        while own_rerolls < MOST_REROLLS {
            let thrown = self.table_dice.throw_pool(&mut self.account.die, &rules.dice)?;
            let verdict = if is_endless {
                Verdict::Endless
            } else {
                self.roll.judge(thrown.total, worked_out.added, &self.given)
            };
            if verdict.response(rules) != Response::Reroll {
                return Ok((thrown, verdict));
            }
            let row = verdict.label(rules);
            let (why, details) = match rules.has_own(RowList::Result) {
                true => (format!("`{row}` says so"), format!("rolled again, by {row}")),
                false => ("it is a tie".to_owned(), "a tie, rolled again".to_owned()),
            };
            self.account.die.ask_for_reroll(thrown.die(), rules.dice.count(), &why)?;
            let line =
                self.line(LineOutcome::RolledAgain, details).with_dice(RollKind::Obedience, &thrown, &rules.dice);
            self.lines.push(EntryLine { modifier: Some(worked_out.added), ..line });
            own_rerolls += usize::from(!thrown.is_typed);
        }
        let (total, verdict) = worked_out.odds.draw(|ways| self.table_dice.luck().below_wide(ways));
        let faces = rules.dice.shown(Throw::new(total, self.table_dice.luck()));
        Ok((Thrown { faces, total, is_typed: false }, verdict))
    }

    fn roll_for_order(&mut self, worked_out: GivenRoll) -> Result<DecidingRoll, Problem> {
        let (OrderRoll { sent, rules, in_person, .. }, added) = (self.roll, worked_out.added);
        let (thrown, verdict) = self.throw(&worked_out)?;
        self.account.die.finish(&format!("the {} before it decides", thrown.total.natural))?;
        let response = verdict.response(rules);
        let whim = self.whim(response)?;
        let present = self.given.value(Fact::Order).map(|order| Conduct::ALL[order as usize]);
        // No retreat is ever sent, so it stands for any other order than this one.
        let reception = self
            .roll
            .receive(response, present.unwrap_or(Conduct::Retreat), |_| whim.as_ref().map_or(0, |(wanted, _)| *wanted));
        let conduct = if reception.carries_on() { present } else { Some(reception.conduct) };

        let (outcome, deed) = match response {
            Response::Obeys => (LineOutcome::Obeys, "obeys".to_owned()),
            Response::Delays(1) => (LineOutcome::Delays, "will obey in 1 turn".to_owned()),
            Response::Delays(turns) => (LineOutcome::Delays, format!("will obey in {turns} turns")),
            Response::Ignores if reception.disobeyed => (LineOutcome::Disobeys, "disobeys by ignoring it".to_owned()),
            Response::Ignores => (LineOutcome::Ignores, "ignores it, but is doing that already".to_owned()),
            _ if reception.disobeyed => (LineOutcome::Disobeys, format!("disobeys: {}", reception.conduct)),
            _ => (LineOutcome::Willful, format!("is willful: {}", reception.conduct)),
        };
        let deed = if response == Response::Obeys { format!("{deed}: {sent}") } else { deed };
        let order = if in_person { format!("is given {sent} in person") } else { format!("is sent {sent}") };
        let at = if added == 0 { String::new() } else { format!(" at {added:+}") };
        let adjustments =
            worked_out.adjustments.iter().map(|&(row, add)| format!("{} {add:+}", adjustment(row, rules)));
        let left_out = worked_out.left_out.iter().map(|&(row, _)| format!("{} left out", adjustment(row, rules)));
        let line = self
            .line(outcome, format!("{order}{at}, and {deed}"))
            .with_dice(RollKind::Obedience, &thrown, &rules.dice)
            .noting(adjustments.chain(left_out))
            .noting(rules.has_own(RowList::Result).then(|| format!("decided by {}", verdict.label(rules))))
            .noting(self.situation());
        self.lines.push(EntryLine { conduct, modifier: Some(added), ..line });
        self.lines.extend(whim.map(|(_, line)| line));
        Ok(DecidingRoll { faces: thrown.faces, worked_out, verdict, reception, conduct })
    }

    /// If he is willful and his character has a list of wants, the position of the one that he takes, and its line.
    fn whim(&mut self, response: Response) -> Result<Option<(usize, EntryLine)>, Problem> {
        let wants = &self.roll.profile().wants;
        if response != Response::Willful || wants.len() == 1 {
            let why = if wants.len() == 1 { "his character wants only one thing" } else { "he is not willful" };
            return self.account.whim_die.finish(why).map(|()| None);
        }
        // Were the elite dice refused only when our whim spares them, trying again would load that whim.
        if self.account.whim_die.is_empty() && !self.account.elite_dice.is_empty() {
            let fix = format!("throw a die of {} faces for it, and add --whim-die FACE", wants.len());
            return Err(Problem::new("he is willful, and his whim decides whether elite units roll", fix));
        }
        let die = self.table_dice.throw(&mut self.account.whim_die, wants.len())?;
        self.account.whim_die.finish("he has only one whim")?;
        let (wanted, all) = (die.face as usize - 1, Vec::from_iter(wants.iter().map(Conduct::to_string)).join(", "));
        let line = self.line(LineOutcome::Rolled, format!("his whim is {}, out of {all}", wants[wanted]));
        Ok(Some((wanted, line.with_die(RollKind::Whim, die))))
    }

    /// `his` is what the brigadier does, if that is known.
    fn roll_for_elite(&mut self, elite: &Elite, his: Option<Conduct>) -> Result<(), Problem> {
        let (Elite { name, rating }, rules) = (elite, self.roll.rules);
        let rolls = elite_rolls(*rating, self.man.brigadier.rating, rules);
        let thrown =
            rolls.then(|| self.table_dice.throw_pool(&mut self.account.elite_dice, &rules.dice)).transpose()?;
        let (outcome, conduct, deed) = match &thrown {
            Some(thrown) if elite_follows_order(*rating, thrown.total.natural, rules) => {
                (LineOutcome::FollowsOrder, Some(self.roll.sent.into()), "follows the order sent")
            }
            Some(_) => (LineOutcome::FollowsHim, his, "follows him"),
            None if rules.elites => (LineOutcome::FollowsHim, his, "is not rated above him, and follows him"),
            None => (LineOutcome::FollowsHim, his, "follows him, since the rule for elites is off"),
        };
        let does = conduct.map_or("carries on", Conduct::word);
        let line = self.line(outcome, format!("{name} (elite, rated {rating}) {deed}: {does}"));
        let modifier = rolls.then_some(rules.elite_modifier.into());
        let line = EntryLine { conduct, modifier, elite: Some(elite.clone()), ..line };
        self.lines.push(match thrown {
            Some(thrown) => line.with_dice(RollKind::Elite, &thrown, &rules.dice),
            None => line,
        });
        Ok(())
    }
}

impl Road {
    /// The chance that he is lost as a percentage, if it is known. Only a certainty reads as 0% or 100%.
    pub fn percentage(self) -> Option<String> {
        Some(match self.chance.ok()? * 100.0 {
            ..0.1 => "under 0.1%".to_owned(),
            percent if percent > 99.9 && percent < 100.0 => "over 99.9%".to_owned(),
            percent => format!("{}%", (percent * 10.0).round() / 10.0),
        })
    }

    fn described(self) -> Option<String> {
        let by = if self.is_drawn { "drawn by the program" } else { "settled at the table" };
        self.percentage().map(|chance| format!("the risk was {chance}, {by}"))
    }
}

/// The name of the adjustment at position `row`, or else its number.
pub fn adjustment(row: usize, rules: &Rules) -> String {
    rules.adjustments[row].name.clone().unwrap_or_else(|| format!("adjustment {}", row + 1))
}
