//! One battle under many reliefs, fought again only where its course can differ.

use crate::battle::{Event, Observer, Relief, Staff};
use crate::dice::Luck;
use crate::engine::Engine;
use crate::rules::{Side, Verdict};
use crate::scenario::Scenario;

/// A fight, and the points at which a relief did or could have come into it.
#[derive(Clone, Copy, Debug)]
struct Course {
    side: Side,
    prompt: bool,
    was_slow: bool,
    /// A bit for each man who was made to obey, and for each who did something else than he was sent.
    made_to_obey: u64,
    strayed: u64,
    half_points: i64,
}

impl Observer for Course {
    const WANTS_EVERY_EVENT: bool = false;

    #[inline(always)]
    fn see(&mut self, event: Event) {
        match event {
            Event::Dispatch { brigade, journey, hastened, .. } if brigade.side == self.side => {
                self.was_slow |= journey > 1 || hastened
            }
            Event::Roll { brigade, sent, verdict, reception, .. } if brigade.side == self.side => {
                self.made_to_obey |= u64::from(verdict == Verdict::Excused) << brigade.index;
                self.strayed |= u64::from(reception.conduct != sent) << brigade.index;
            }
            _ => {}
        }
    }
}

impl Course {
    /// Whether `relief` would have come into it at just the same points.
    fn is_also_that_of(&self, relief: Relief) -> bool {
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
    courses: Vec<Course>,
}

impl<'a> Refighter<'a> {
    pub fn new(scenario: &'a Scenario, side: Side) -> Self {
        Self {
            scenario,
            side,
            engine: Engine::new(scenario),
            luck: Luck::default(),
            staff: Staff::default(),
            courses: Vec::new(),
        }
    }

    /// Turns to the battle with these dice.
    pub fn begin(&mut self, luck: Luck) {
        self.luck = luck;
        self.staff.appoint(self.scenario, luck);
        self.courses.clear();
    }

    /// How often it has been fought.
    pub fn fights(&self) -> u64 {
        self.courses.len() as u64
    }

    pub fn half_points(&mut self, relief: Relief) -> i64 {
        if let Some(known) = self.courses.iter().find(|course| course.is_also_that_of(relief)) {
            return known.half_points;
        }
        let side = self.side;
        let mut course =
            Course { side, prompt: relief.prompt, was_slow: false, made_to_obey: 0, strayed: 0, half_points: 0 };
        course.half_points =
            self.engine.fight_relieved(self.luck, &self.staff, (side, relief), &mut course).half_points(side).into();
        self.courses.push(course);
        course.half_points
    }
}
