//! The counts of one battle, taken from its events.

use crate::battle::{Dismissal, Event, Observer};
use crate::rules::{BySide, Conduct, Order, Response, Side};
use crate::scenario::Scenario;
use crate::source::Word;

/// A brigadier's battle.
#[derive(Clone, Copy, Debug, Default)]
pub struct BrigadeRecord {
    pub rolls: u32,
    /// Those rolls by the `Order` that he was sent.
    pub sent: [u32; Order::ALL.len()],
    pub passed: u32,
    pub disobeyed: u32,
    /// The sum of his chances of passing, in the steps of a `Chance`.
    pub chances: u64,
    pub visits: u32,
    pub broke: bool,
}

/// The unbroken brigades of one turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct TurnRecord {
    pub on_order: u32,
    pub brigades: u32,
}

#[derive(Clone, Debug)]
pub struct ArmyRecord {
    pub runners: u32,
    /// The turns of all their journeys.
    pub journeys: u32,
    /// Of the runners who were due with an order to hand over, those who were lost and those who arrived.
    pub runners_lost: u32,
    pub runners_arrived: u32,
    /// The rolls after which a brigadier delayed, and those after which he carried on.
    pub delayed: u32,
    pub ignored: u32,
    /// Some brigadier rolled for Hold, and assaulted.
    pub assaulted_against_hold: bool,
    pub brigades: Vec<BrigadeRecord>,
    /// By turn from the first. Only those that were fought are up to date.
    pub turns: [TurnRecord; 256],
}

impl ArmyRecord {
    pub fn total(&self, count: impl Fn(&BrigadeRecord) -> u32) -> u32 {
        self.brigades.iter().map(count).sum()
    }
}

#[derive(Clone, Debug)]
pub struct Record {
    pub armies: BySide<ArmyRecord>,
    turn: u8,
}

impl Record {
    pub fn new(scenario: &Scenario) -> Self {
        let army = |side: Side| ArmyRecord {
            runners: 0,
            journeys: 0,
            runners_lost: 0,
            runners_arrived: 0,
            delayed: 0,
            ignored: 0,
            assaulted_against_hold: false,
            brigades: vec![BrigadeRecord::default(); scenario.armies[side].brigades.len()],
            turns: [TurnRecord::default(); _],
        };
        Self { armies: BySide::new(army), turn: 0 }
    }

    /// Makes it ready for the next battle.
    pub fn clear(&mut self) {
        for army in &mut self.armies.0 {
            (army.runners, army.journeys, army.assaulted_against_hold) = (0, 0, false);
            (army.runners_lost, army.runners_arrived, army.delayed, army.ignored) = (0, 0, 0, 0);
            army.brigades.fill(BrigadeRecord::default());
        }
    }
}

impl Observer for Record {
    const WANTS_EVERY_EVENT: bool = false;

    #[inline(always)]
    fn see(&mut self, event: Event) {
        match event {
            Event::Turn(turn) => {
                self.turn = turn - 1;
                self.armies.0.iter_mut().for_each(|army| army.turns[usize::from(turn - 1)] = TurnRecord::default());
            }
            Event::Visit { brigade, .. } => self.armies[brigade.side].brigades[brigade.index].visits += 1,
            Event::Dispatch { brigade, journey, .. } => {
                let army = &mut self.armies[brigade.side];
                army.runners += 1;
                army.journeys += u32::from(journey);
            }
            Event::Dismiss { brigade, why: Dismissal::Lost, .. } => self.armies[brigade.side].runners_lost += 1,
            Event::Roll { brigade, sent, in_person, is_opening, passes, reception, .. } => {
                let army = &mut self.armies[brigade.side];
                army.assaulted_against_hold |=
                    sent == Order::Hold && reception.strays && reception.conduct == Conduct::Assault;
                army.runners_arrived += u32::from(!in_person && !is_opening);
                army.delayed += u32::from(matches!(reception.response, Response::Delays(_)));
                army.ignored += u32::from(reception.response == Response::Ignores);
                let man = &mut army.brigades[brigade.index];
                man.rolls += 1;
                man.sent[sent as usize] += 1;
                man.chances += u64::from(passes.0);
                man.passed += u32::from(reception.passed);
                man.disobeyed += u32::from(reception.disobeyed);
            }
            Event::Stance { brigade, wanted, conduct } => {
                let counts = &mut self.armies[brigade.side].turns[usize::from(self.turn)];
                counts.brigades += 1;
                counts.on_order += u32::from(conduct == wanted);
            }
            Event::BrigadeBreaks(brigade) => self.armies[brigade.side].brigades[brigade.index].broke = true,
            _ => {}
        }
    }
}
