//! One battle under many reliefs, fought again only where its course can differ.

use crate::battle::{Dismissal, Event, Observer, Relief, Staff};
use crate::commander::Interrupt;
use crate::dice::Luck;
use crate::engine::Engine;
use crate::rules::{Response, Side, Verdict};
use crate::scenario::Scenario;

/// One way that the battle went, and where a relief made a difference to it or could have.
#[derive(Clone, Copy, Debug)]
struct FoughtVersion {
    side: Side,
    prompt: bool,
    /// Some runner needed more than one turn or was lost, or some order was delayed; or one would have been.
    was_slow: bool,
    /// A bit for each brigadier who was made to obey.
    made_to_obey: u64,
    /// A bit for each who did something else than he was sent.
    strayed: u64,
    half_points: i64,
}

impl Observer for FoughtVersion {
    const WANTS_EVERY_EVENT: bool = false;

    #[inline(always)]
    fn see(&mut self, event: Event) {
        match event {
            Event::Dispatch { brigade, journey, hastened, .. } if brigade.side == self.side => {
                self.was_slow |= journey > 1 || hastened
            }
            Event::Dismiss { brigade, why: Dismissal::Lost, .. } if brigade.side == self.side => self.was_slow = true,
            Event::Roll { brigade, verdict, hastened, reception, .. } if brigade.side == self.side => {
                self.was_slow |= hastened || matches!(reception.response, Response::Delays(_));
                self.made_to_obey |= u64::from(verdict == Verdict::Excused) << brigade.index;
                self.strayed |= u64::from(reception.strays) << brigade.index;
            }
            _ => {}
        }
    }
}

impl FoughtVersion {
    /// Whether `relief` would give the very same battle.
    fn is_also_given_by(&self, relief: Relief) -> bool {
        (relief.prompt == self.prompt || !self.was_slow)
            && relief.obedient & (self.made_to_obey | self.strayed) == self.made_to_obey
    }
}

pub struct Refighter<'a> {
    scenario: &'a Scenario,
    side: Side,
    engine: Engine<'a>,
    luck: Luck,
    staff: Staff,
    versions: Vec<FoughtVersion>,
}

impl<'a> Refighter<'a> {
    pub fn new(scenario: &'a Scenario, side: Side, interrupt: &Interrupt) -> Self {
        Self {
            scenario,
            side,
            engine: Engine::new(scenario).interrupted_by(interrupt),
            luck: Luck::default(),
            staff: Staff::default(),
            versions: Vec::new(),
        }
    }

    /// Turns to the battle with these dice.
    pub fn begin(&mut self, luck: Luck) {
        self.luck = luck;
        self.staff.appoint(self.scenario, luck);
        self.versions.clear();
    }

    /// How often it has been fought.
    pub fn fights(&self) -> u64 {
        self.versions.len() as u64
    }

    pub fn half_points(&mut self, relief: Relief) -> i64 {
        if let Some(known) = self.versions.iter().find(|version| version.is_also_given_by(relief)) {
            return known.half_points;
        }
        let side = self.side;
        let mut version =
            FoughtVersion { side, prompt: relief.prompt, was_slow: false, made_to_obey: 0, strayed: 0, half_points: 0 };
        version.half_points =
            self.engine.fight_relieved(self.luck, &self.staff, (side, relief), &mut version).half_points(side).into();
        self.versions.push(version);
        version.half_points
    }
}
