//! Fights whole battles: the loop that shows a state to two commanders and plays their orders, turn after turn.

macro_rules! at_any_size {
    ($size:expr, $engine:ident => $then:expr) => {
        match $size {
            Size::UpTo64($engine) => $then,
            Size::UpTo256($engine) => $then,
            Size::UpTo512($engine) => $then,
            Size::Largest($engine) => $then,
        }
    };
}

mod game;
mod hindsight;

pub use game::{Briefing, Game, Help, Played, Stand};
pub use hindsight::Outlooks;

use crate::battle::{Dice, Event, Observer, Outcome, Reason, Refusal, Relief, Setup, Staff, State, View};
use crate::commander::{Commander, Interrupt, Script, Thinker, TurnReview, private_luck};
use crate::dice::Luck;
use crate::rules::{BySide, Side};
use crate::scenario::{MOST_UNITS, Scenario};

/// Fights one scenario's battles, one after another, in memory that it keeps.
pub struct Engine<'a>(Size<'a>);

/// Sets of units are as many words wide as the larger army needs. The rules are the same code for each size.
enum Size<'a> {
    UpTo64(Box<SizedEngine<'a, 1>>),
    UpTo256(Box<SizedEngine<'a, 4>>),
    UpTo512(Box<SizedEngine<'a, 8>>),
    Largest(Box<SizedEngine<'a, { MOST_UNITS / 64 }>>),
}

impl<'a> Engine<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        Self(match scenario.armies.iter().map(|(_, army)| army.unit_count()).max().unwrap_or(0) {
            ..=64 => Size::UpTo64(SizedEngine::new(scenario)),
            65..=256 => Size::UpTo256(SizedEngine::new(scenario)),
            257..=512 => Size::UpTo512(SizedEngine::new(scenario)),
            _ => Size::Largest(SizedEngine::new(scenario)),
        })
    }

    /// The same, with CinCs who stop thinking once `interrupt` is raised.
    pub fn interrupted_by(mut self, interrupt: &Interrupt) -> Self {
        let thinkers = at_any_size!(&mut self.0, engine => &mut engine.thinkers);
        thinkers.iter_mut().flat_map(|both| &mut both.0).for_each(|thinker| thinker.heed(interrupt));
        self
    }

    /// Fights the battle that `luck` decides, with `staff` at the head of the brigades.
    pub fn fight(&mut self, luck: Luck, staff: &Staff, observer: &mut impl Observer) -> Outcome {
        self.fight_relieved(luck, staff, (Side::First, Relief::default()), observer)
    }

    /// The same with some friction taken away from one army.
    pub fn fight_relieved(
        &mut self,
        luck: Luck,
        staff: &Staff,
        relief: (Side, Relief),
        observer: &mut impl Observer,
    ) -> Outcome {
        at_any_size!(&mut self.0, engine => engine.fight(luck, staff, relief, observer))
    }

    /// The battle that `fight` gives, with a review of each turn. Where both CinCs follow scripts there is none.
    pub fn fight_reviewed(&mut self, luck: Luck, staff: &Staff, events: &mut Vec<Event>) -> (Outcome, Vec<TurnReview>) {
        let (mut reviews, no_relief) = (Vec::new(), (Side::First, Relief::default()));
        let fought = at_any_size!(&mut self.0, engine => engine.fight_thinking(luck, staff, no_relief, events, Some(&mut reviews)));
        (fought.unwrap_or_else(|| self.fight(luck, staff, events)), reviews)
    }
}

struct SizedEngine<'a, const W: usize> {
    setup: Setup<'a, W>,
    state: State<W>,
    dice: Dice,
    scripts: BySide<Script<'a>>,
    /// They command in place of the scripts, if either CinC departs from his.
    thinkers: Option<Box<BySide<Thinker<'a>>>>,
}

impl<'a, const W: usize> SizedEngine<'a, W> {
    /// Never inlined, so that a small battle does not take the stack that the largest needs.
    #[inline(never)]
    fn new(scenario: &'a Scenario) -> Box<Self> {
        let (setup, scripts) = (Setup::new(scenario), BySide::new(|side| Script::new(scenario, side)));
        let dice = Dice::new(&setup, Luck::default());
        // Each battle deploys anew, so any men will do.
        let mut staff = Staff::default();
        staff.appoint(scenario, Luck::default());
        let state = State::deploy(&setup, &staff, &dice, &mut Vec::new());
        let is_scripted = Side::BOTH.into_iter().all(|side| scenario.mind(side).is_scripted());
        let thinkers = (!is_scripted).then(|| Box::new(BySide::new(|side| Thinker::new(scenario, side))));
        Box::new(Self { setup, state, dice, scripts, thinkers })
    }

    fn fight(&mut self, luck: Luck, staff: &Staff, relief: (Side, Relief), observer: &mut impl Observer) -> Outcome {
        // Thinking takes far longer than keeping the events does, so that loop is compiled for one observer only.
        let mut events = Vec::new();
        if self.thinkers.is_some()
            && let Some(outcome) = self.fight_thinking(luck, staff, relief, &mut events, None)
        {
            events.into_iter().for_each(|event| observer.see(event));
            return outcome;
        }
        let Self { setup, state, dice, scripts, .. } = self;
        dice.reseed(luck);
        dice.relieve(relief.0, relief.1);
        state.redeploy(setup, staff, dice, observer);
        let [first, second] = &mut scripts.0;
        play_out(setup, state, (first, second), luck, dice, observer).expect("a script's orders are legal")
    }

    /// `None`, with nothing fought, if there are no thinkers.
    #[inline(never)]
    fn fight_thinking(
        &mut self,
        luck: Luck,
        staff: &Staff,
        relief: (Side, Relief),
        events: &mut Vec<Event>,
        mut reviews: Option<&mut Vec<TurnReview>>,
    ) -> Option<Outcome> {
        let Self { setup, state, dice, thinkers, .. } = self;
        let (thinkers, private) = (&mut **thinkers.as_mut()?, BySide::new(|side| private_luck(luck, side)));
        dice.reseed(luck);
        dice.relieve(relief.0, relief.1);
        state.redeploy(setup, staff, dice, events);
        thinkers.0.iter_mut().for_each(Thinker::forget);
        loop {
            let view = |side| View::new(setup, state, side);
            let orders = BySide(Side::BOTH.map(|side| thinkers[side].decide(&view(side), private[side])));
            if let Some(reviews) = &mut reviews {
                reviews.push(TurnReview::of(setup, state, thinkers, luck));
            }
            let turn_start = events.len();
            let outcome =
                state.play_turn(setup, &orders, dice, events).expect("a thinker gives his orders by a script");
            for thinker in &thinkers.0 {
                thinker.reasons().iter().for_each(|reason| insert_reason(*reason, events, turn_start));
            }
            if outcome.is_some() {
                return outcome;
            }
        }
    }
}

/// Puts a `reason` where its CinC's part of the turn begins, which is with the first thing that he wants.
fn insert_reason(reason: Reason, events: &mut Vec<Event>, turn_start: usize) {
    let is_his = |event: &Event| matches!(event, Event::Want { brigade, .. } if brigade.side == reason.side);
    let at = turn_start + events[turn_start..].iter().position(is_his).unwrap_or(1);
    events.insert(at, Event::Reason(reason));
}

/// Plays from `state` to the end, under any two commanders. Their own lots come from `luck`.
#[inline]
pub fn play_out<const W: usize>(
    setup: &Setup<'_, W>,
    state: &mut State<W>,
    (first, second): (&mut impl Commander<W>, &mut impl Commander<W>),
    luck: Luck,
    dice: &Dice,
    observer: &mut impl Observer,
) -> Result<Outcome, Refusal> {
    let private = BySide::new(|side| private_luck(luck, side));
    loop {
        let orders = BySide([
            first.decide(&View::new(setup, state, Side::First), private[Side::First]),
            second.decide(&View::new(setup, state, Side::Second), private[Side::Second]),
        ]);
        if let Some(outcome) = state.play_turn(setup, &orders, dice, observer)? {
            return Ok(outcome);
        }
    }
}
