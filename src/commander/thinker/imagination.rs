//! Battles played on to their end on imagined dice, and what a CinC makes of how they end.

use crate::battle::{Dice, Orders, Outcome, Setup, State, Unseen, View};
use crate::commander::Script;
use crate::commander::intentions::Intentions;
use crate::dice::Luck;
use crate::rules::{BySide, Side};
use crate::scenario::Scenario;

// A battle's score is 0, ½ or 1, which tells two ideas apart only after many battles. So he also values what comes in
// finer steps. These weights are for a lead of all the points to be had, and of a whole army's hits.
const WEIGHT_OF_POINTS: f64 = 0.8;
const WEIGHT_OF_HITS: f64 = 2.4;
/// Hits are counted at the end, and also after this many turns, when later dice have not yet drowned out his idea.
const EARLY_COUNT: u8 = 3;

/// One imagined battle.
#[derive(Clone, Copy)]
pub struct Prospect {
    pub half_points: u8,
    /// The score, with a little for a lead in points and in hits.
    pub value: f64,
    pub turns: u8,
}

pub struct Imagination<'a, 's, const W: usize> {
    setup: &'a Setup<'a, W>,
    side: Side,
    scripts: &'a BySide<Script<'s>>,
    /// Where each imagined battle starts, and what he expects the enemy to order there.
    start: Box<State<W>>,
    expected: Orders,
    /// What he expects of the enemy after that.
    enemy: Intentions,
    state: Box<State<W>>,
    dice: Dice,
    /// For the scripts' lots.
    luck: Luck,
    value_of_a_point: f64,
    value_of_a_hit: f64,
}

impl<'a, 's, const W: usize> Imagination<'a, 's, W> {
    pub fn new(view: &View<'a, W>, scripts: &'a BySide<Script<'s>>, luck: Luck) -> Self {
        let (setup, side) = (view.setup(), view.side());
        let enemy = Intentions::new(setup.scenario.mind(side.enemy()).forgoes);
        let (start, expected) = view.imagine(|theirs| scripts[side.enemy()].decide_with(theirs, luck, &enemy));
        Self {
            setup,
            side,
            scripts,
            state: start.clone(),
            start,
            expected,
            enemy,
            dice: Dice::new(setup, luck),
            luck,
            value_of_a_point: WEIGHT_OF_POINTS / points_to_be_had(setup.scenario).max(1.0),
            value_of_a_hit: WEIGHT_OF_HITS / hits_of_an_army(setup.scenario),
        }
    }

    /// Every battle until the next call has these dice, so that only the intentions set them apart.
    pub fn roll_dice(&mut self, luck: Luck) {
        self.dice.reseed(luck);
        self.luck = luck;
    }

    pub fn play(&mut self, intentions: &Intentions) -> Prospect {
        let (setup, side, state) = (self.setup, self.side, &mut *self.state);
        state.clone_from(&self.start);
        let (mut turns, mut early_lead) = (0, None);
        let outcome = loop {
            let [own, theirs] = [side, side.enemy()].map(|side| View::new(setup, state, side));
            let enemy = match self.enemy.forgoes {
                _ if turns == 0 => self.expected,
                None => self.scripts[side.enemy()].decide_plainly(&theirs, self.luck),
                Some(_) => self.scripts[side.enemy()].decide_with(&theirs, self.luck, &self.enemy),
            };
            let mut orders = BySide([enemy; 2]);
            orders[side] = self.scripts[side].decide_with(&own, self.luck, intentions);
            turns += 1;
            if let Some(outcome) = play_unseen(setup, state, &orders, &self.dice) {
                break outcome;
            }
            if turns == EARLY_COUNT {
                early_lead = Some(state.lead_in_hits(setup, side));
            }
        };
        let (half_points, hits) = (outcome.half_points(side), state.lead_in_hits(setup, side));
        let points = f64::from(outcome.points[side]) - f64::from(outcome.points[side.enemy()]);
        let value = f64::from(half_points) / 2.0
            + self.value_of_a_point * points
            + self.value_of_a_hit * f64::from(hits + early_lead.unwrap_or(hits));
        Prospect { half_points, value, turns }
    }
}

/// Never inlined, so that the turn is compiled once for all who imagine.
#[inline(never)]
pub fn play_unseen<const W: usize>(
    setup: &Setup<'_, W>,
    state: &mut State<W>,
    orders: &BySide<Orders>,
    dice: &Dice,
) -> Option<Outcome> {
    state.play_turn(setup, orders, dice, &mut Unseen).expect("a script's orders are legal")
}

fn points_to_be_had(scenario: &Scenario) -> f64 {
    let units = scenario.armies.iter().map(|(_, army)| army.unit_count() as u32).max().unwrap_or(0);
    let places: u32 = scenario.field.places.iter().filter(|place| place.exit.is_none()).map(|place| place.points).sum();
    let exits: u32 = Side::BOTH.into_iter().map(|side| scenario.points_for_all_exits(side)).sum();
    (places + exits + scenario.model.points_for_routs(units)).into()
}

/// The mean of the two.
fn hits_of_an_army(scenario: &Scenario) -> f64 {
    let units = scenario.armies.0.iter().flat_map(|army| &army.brigades).flat_map(|brigade| &brigade.units);
    units.map(|unit| f64::from(scenario.types[unit.kind].hits)).sum::<f64>() / 2.0
}
