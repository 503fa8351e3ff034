//! Fights whole battles: the loop that shows a state to two commanders and plays their orders, turn after turn.

use crate::battle::{Dice, Observer, Outcome, Refusal, Relief, Setup, Staff, State, View};
use crate::commander::{Commander, Script, private_luck};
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

impl<'a> Engine<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        Self(match scenario.armies.iter().map(|(_, army)| army.unit_count()).max().unwrap_or(0) {
            ..=64 => Size::UpTo64(SizedEngine::new(scenario)),
            65..=256 => Size::UpTo256(SizedEngine::new(scenario)),
            257..=512 => Size::UpTo512(SizedEngine::new(scenario)),
            _ => Size::Largest(SizedEngine::new(scenario)),
        })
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
}

struct SizedEngine<'a, const W: usize> {
    setup: Setup<'a, W>,
    state: State<W>,
    dice: Dice,
    commanders: BySide<Script<'a>>,
}

impl<'a, const W: usize> SizedEngine<'a, W> {
    /// Never inlined, so that a small battle does not take the stack that the largest needs.
    #[inline(never)]
    fn new(scenario: &'a Scenario) -> Box<Self> {
        let (setup, commanders) = (Setup::new(scenario), BySide::new(|side| Script::new(scenario, side)));
        let dice = Dice::new(&setup, Luck::default());
        // Each battle deploys anew, so any men will do.
        let mut staff = Staff::default();
        staff.appoint(scenario, Luck::default());
        let state = State::deploy(&setup, &staff, &dice, &mut Vec::new());
        Box::new(Self { setup, state, dice, commanders })
    }

    fn fight(&mut self, luck: Luck, staff: &Staff, relief: (Side, Relief), observer: &mut impl Observer) -> Outcome {
        let Self { setup, state, dice, commanders } = self;
        dice.reseed(luck);
        dice.relieve(relief.0, relief.1);
        state.redeploy(setup, staff, dice, observer);
        let [first, second] = &mut commanders.0;
        play_out(setup, state, (first, second), luck, dice, observer).expect("a script's orders are legal")
    }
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
