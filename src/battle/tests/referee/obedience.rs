//! The roll for an order, read straight off the rules' rows, with facts that the referee works out himself.

use std::collections::BTreeMap;

use super::Referee;
use crate::battle::{BrigadeId, Event};
use crate::dice::Total;
use crate::formula::{Fact, Facts};
use crate::odds::RollOutcome;
use crate::rules::{Brigadier, Conduct, Disobeyed, Order, Reception, Response, Rules, Verdict};
use crate::source::{Word, position_of};

/// The facts of the situation that random rules may ask for, each as `odds` is given it, with its value in a formula.
#[derive(Clone, Debug, Default)]
pub struct Circumstances(Vec<(Fact, f64, String)>);

impl Circumstances {
    pub fn with_way(mut self, journey: u16, distance: u16) -> Self {
        self.0.extend([(Fact::Journey, journey), (Fact::Distance, distance)].map(|(it, n)| number(it, n.into())));
        self.0.push(flag(Fact::InPerson, false));
        self
    }

    pub fn in_person(self) -> Self {
        let mut visit = self.with_way(0, 0);
        *visit.0.last_mut().unwrap() = flag(Fact::InPerson, true);
        visit
    }
}

fn number(fact: Fact, value: f64) -> (Fact, f64, String) {
    (fact, value, format!("{}={value}", fact.entry().name))
}

fn flag(fact: Fact, value: bool) -> (Fact, f64, String) {
    (fact, value.into(), format!("{}={value}", fact.entry().name))
}

/// A man, his modifier, the order sent, and each fact that the rules ask for as `FACT=VALUE`.
pub type RollCase = (Brigadier, i8, Order, Vec<String>);

/// For each upshot, how often it came, and its chance.
pub type UpshotCounts = BTreeMap<RollOutcome, (u32, f64)>;

#[derive(Clone, Copy)]
struct Question<'a> {
    rules: &'a Rules,
    man: Brigadier,
    sent: Order,
    circumstances: &'a Circumstances,
    dice: Option<(Total, i32)>,
}

impl Facts for Question<'_> {
    fn get(&self, fact: Fact) -> f64 {
        match fact {
            Fact::Rating => self.man.rating.into(),
            Fact::Character => self.rules.characters.iter().position(|it| it == self.man.character).unwrap() as f64,
            Fact::Sent => position_of(self.sent.word(), Conduct::WORDS).unwrap() as f64,
            Fact::Suits => self.wants().iter().any(|wanted| *wanted == self.sent).into(),
            Fact::Natural => self.dice.unwrap().0.natural.into(),
            Fact::Doubles => self.dice.unwrap().0.doubles.into(),
            Fact::Roll => f64::from(self.dice.unwrap().0.natural) + f64::from(self.dice.unwrap().1),
            _ => self.circumstances.0.iter().find(|it| it.0 == fact).unwrap_or_else(|| panic!("{fact:?} is unknown")).1,
        }
    }
}

impl Question<'_> {
    fn wants(&self) -> &[Conduct] {
        &self.rules.characters.of(self.man.character).wants
    }

    fn adjustments(&self) -> Vec<(usize, i16)> {
        let rows = self.rules.adjustments.iter().enumerate().filter(|(_, row)| row.holds(self));
        rows.map(|(at, row)| (at, (row.then.meaning.value(self) + 1e-9).floor().clamp(-1e3, 1e3) as i16)).collect()
    }

    fn added(&self, modifier: i8) -> i32 {
        self.adjustments().iter().fold(modifier.into(), |sum, (_, add)| sum + i32::from(*add))
    }

    fn lost(&self) -> f64 {
        self.rules.runner_lost.as_ref().map_or(0.0, |chance| chance.meaning.value(self).clamp(0.0, 1.0))
    }

    /// Each total that ends the roll, with what decides it and its chance.
    fn endings(&self, modifier: i8) -> Vec<(Total, Verdict, Response, f64)> {
        let added = self.added(modifier);
        let all = self.rules.dice.totals().iter().map(|&(total, ways)| {
            let asked = Question { dice: Some((total, added)), ..*self };
            let row = self.rules.results.iter().position(|row| row.holds(&asked)).unwrap();
            (total, Verdict::Row(row as u8), self.rules.results[row].then, ways as f64)
        });
        let mut endings: Vec<_> = all.clone().filter(|ending| ending.2 != Response::Reroll).collect();
        if endings.is_empty() {
            endings = all.map(|(total, _, _, ways)| (total, Verdict::Endless, Response::Willful, ways)).collect();
        }
        let whole: f64 = endings.iter().map(|ending| ending.3).sum();
        endings.into_iter().map(|(total, verdict, response, ways)| (total, verdict, response, ways / whole)).collect()
    }

    /// The equally likely things that he may be doing after a `response`.
    fn conducts(&self, response: Response, present: Conduct) -> Vec<Conduct> {
        match response {
            Response::Obeys => vec![self.sent.into()],
            Response::Delays(_) | Response::Ignores => vec![present],
            Response::Does(conduct) => vec![conduct],
            Response::Willful | Response::Reroll => self.wants().to_vec(),
        }
    }

    fn receptions(&self, modifier: i8, present: Conduct) -> Vec<(Reception, f64)> {
        let mut receptions = Vec::new();
        for (_, _, response, chance) in self.endings(modifier) {
            let conducts = self.conducts(response, present);
            receptions
                .extend(conducts.iter().map(|it| (self.reception(response, *it), chance / conducts.len() as f64)));
        }
        receptions
    }

    fn reception(&self, response: Response, conduct: Conduct) -> Reception {
        let passed = matches!(response, Response::Obeys | Response::Delays(_));
        let strays = !passed && conduct != self.sent;
        let disobeyed = if self.rules.disobeyed == Disobeyed::FailedRoll { !passed } else { strays };
        Reception { response, conduct, passed, strays, disobeyed }
    }
}

impl<'a> Referee<'a> {
    /// How things stand now for an unbroken brigade.
    pub(super) fn circumstances(&self, brigade: BrigadeId) -> Circumstances {
        let (order, names) = (self.post(brigade).conduct, self.scenario.rules.names.names());
        let own = &self.scenario.armies[brigade.side].brigades;
        let was_hit = self.pieces[brigade.side].iter().any(|it| it.brigade == brigade.index && it.was_hit_last_turn);
        let mut facts = vec![
            number(Fact::Turn, self.turn.max(1).into()),
            number(Fact::Units, self.members(brigade).len() as f64),
            flag(Fact::UnderFire, was_hit),
            (Fact::Order, (order as u8).into(), format!("order={order}")),
        ];
        if let Some(at) = position_of(&own[brigade.index].name, names.brigades) {
            facts.push((Fact::Brigade, at as f64, format!("brigade='{}'", names.brigades[at])));
            let first = self.post(BrigadeId { index: 0, ..brigade }).conduct;
            let named = position_of(&own[0].name, names.brigades).unwrap() as u8;
            facts.push((Fact::OrderOf(named), (first as u8).into(), format!("order_of('{}')={first}", own[0].name)));
        }
        Circumstances(facts)
    }

    pub(super) fn brigadier(&self, brigade: BrigadeId) -> Brigadier {
        self.staff.0[brigade.side][brigade.index].expect("personal troops take no roll")
    }

    fn modifier(&self, brigade: BrigadeId) -> i8 {
        let army = &self.scenario.armies[brigade.side];
        self.scenario.rules.modifier + army.modifier + army.brigades[brigade.index].brigadier.as_ref().unwrap().modifier
    }

    fn question<'b>(&self, brigade: BrigadeId, sent: Order, circumstances: &'b Circumstances) -> Question<'b>
    where
        'a: 'b,
    {
        Question { rules: &self.scenario.rules, man: self.brigadier(brigade), sent, circumstances, dice: None }
    }

    /// The chances that a runner who left now would do good, and that he would do harm.
    pub(super) fn prospects(&self, brigade: BrigadeId) -> (f64, f64) {
        let post = self.post(brigade);
        let now =
            self.turn_start[brigade.index].clone().with_way(self.journey(brigade), self.distance_from_cinc(brigade));
        let question = self.question(brigade, post.wanted, &now);
        let receptions = question.receptions(self.modifier(brigade), post.conduct);
        let chance = |counts: &dyn Fn(&Reception) -> bool| {
            receptions.iter().filter(|(it, _)| counts(it)).map(|(_, chance)| chance).sum::<f64>()
                * (1.0 - question.lost())
        };
        (chance(&|it| it.passed || it.conduct == post.wanted), chance(&|it| it.strays && it.conduct != post.conduct))
    }

    /// Says whether the runner is lost, which only the dice can tell.
    pub(super) fn is_lost(&mut self, brigade: BrigadeId, sent: Order, circumstances: &Circumstances) -> bool {
        let why = crate::battle::Dismissal::Lost;
        let is_lost = self.events.first() == Some(&Event::Dismiss { brigade, order: sent, why });
        let chance = self.question(brigade, sent, circumstances).lost();
        assert!(
            chance != f64::from(!is_lost),
            "turn {}: the runner to {brigade:?} had a chance of {chance}",
            self.turn
        );
        self.count_luck("lost", is_lost.into(), 1, chance);
        is_lost
    }

    pub(super) fn roll(&mut self, brigade: BrigadeId, sent: Order, circumstances: &Circumstances) {
        let (question, modifier) = (self.question(brigade, sent, circumstances), self.modifier(brigade));
        for (row, add) in question.adjustments() {
            self.expect(Event::Adjust { brigade, row, add });
        }
        let Some(&Event::Roll { throw, whim, passes, reception: told, .. }) = self.events.first() else {
            panic!("turn {}: expected a roll by {brigade:?}, found {:?}", self.turn, self.events.first())
        };
        let ending = question.endings(modifier).into_iter().find(|ending| ending.0 == throw.total);
        let ((_, verdict, response, _), present) =
            (ending.expect("that total is rolled again"), self.post(brigade).conduct);
        assert!(question.conducts(response, present).contains(&told.conduct), "{told:?} after {response:?}");
        let (reception, added) = (question.reception(response, told.conduct), question.added(modifier));
        let in_person = question.get(Fact::InPerson) == 1.0;
        self.expect(Event::Roll {
            brigade,
            sent,
            in_person,
            is_opening: !in_person && question.get(Fact::Journey) == 0.0,
            throw,
            added,
            verdict,
            whim,
            passes,
            hastened: false,
            reception,
        });

        let receptions = question.receptions(modifier, present);
        let passing: f64 = receptions.iter().filter(|(it, _)| it.passed).map(|(_, chance)| chance).sum();
        assert!((passes.share() - passing).abs() < 1e-8, "turn {}: {passes:?} is not {passing}", self.turn);
        self.count_luck("obedience", reception.passed.into(), 1, passing.min(1.0));
        self.count_upshot(question, modifier, &receptions, reception);
        self.note_if(verdict == Verdict::Endless, "rolls for ever");
        self.note_if(in_person, "visit takes a roll");
        self.note_if(self.post(brigade).delayed.is_some(), "new order ends a delay");
        self.note_if(response == Response::Ignores && !reception.strays, "ignores the order that he is under");

        match response {
            Response::Delays(turns) => self.post_mut(brigade).delayed = Some((sent, self.turn.max(1) + turns)),
            Response::Ignores => self.post_mut(brigade).delayed = None,
            _ => self.adopt(brigade, reception.conduct),
        }
        if reception.disobeyed && self.scenario.rules.elites {
            self.elites_roll(brigade, sent);
        }
    }

    fn count_upshot(&mut self, question: Question<'_>, modifier: i8, all: &[(Reception, f64)], came: Reception) {
        let Some(cases) = &mut self.seen.rolls else { return };
        let asked = question.circumstances.0.iter().filter(|it| question.rules.roll_reads(&|fact| fact == it.0));
        let case = (question.man, modifier, question.sent, asked.map(|it| it.2.clone()).collect());
        let counts = cases.entry(case).or_insert_with(|| {
            let mut counts = UpshotCounts::new();
            all.iter().for_each(|(it, chance)| counts.entry(RollOutcome::of(*it)).or_default().1 += chance);
            counts
        });
        counts.get_mut(&RollOutcome::of(came)).unwrap().0 += 1;
    }

    fn elites_roll(&mut self, brigade: BrigadeId, sent: Order) {
        let rules = &self.scenario.rules;
        for unit in self.members(brigade) {
            let Some(elite) = self[unit].elite else { continue };
            if rules.elite_must_outrank && elite <= self.brigadier(brigade).rating {
                self.note("elite is outranked");
                continue;
            }
            let Some(&Event::EliteRoll { throw, .. }) = self.events.first() else { panic!("{unit:?} did not roll") };
            let follows = |total: Total| total.natural + i16::from(rules.elite_modifier) <= elite.into();
            let follows_order = follows(throw.total);
            self.expect(Event::EliteRoll { unit, sent, throw, follows_order });
            let passing: u128 = rules.dice.totals().iter().filter(|(total, _)| follows(*total)).map(|it| it.1).sum();
            self.count_luck("elite", follows_order.into(), 1, passing as f64 / rules.dice.ways() as f64);
            self.note(if follows_order { "elite follows the order" } else { "elite follows its brigadier" });
            if follows_order {
                self[unit].conduct = sent.into();
            }
        }
    }
}
