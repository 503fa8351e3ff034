//! Whether the battle is over, and who has won.

use std::cmp::Ordering;

use super::turn::Battle;
use super::{Ending, Event, Observer, Outcome};
use crate::rules::{BySide, Side};

impl<const W: usize> Battle<'_, W> {
    #[inline]
    pub fn points(&self, side: Side) -> u32 {
        self.places.points(side) + self.forces[side.enemy()].routed * u32::from(self.scenario.model.rout_points)
    }

    /// How the battle has ended, if it has.
    pub fn outcome(&self, observer: &mut impl Observer) -> Option<Outcome> {
        let broken = BySide::new(|side| self.forces[side].routed >= self.forces[side].breaks_at);
        let ending = match broken.0 {
            [false, false] if self.turn < self.scenario.turns => return None,
            [false, false] => Ending::LastTurn,
            [true, true] => Ending::BothBroke,
            _ => Ending::ArmyBroke,
        };
        broken.iter().filter(|(_, broken)| **broken).for_each(|(side, _)| observer.see(Event::ArmyBreaks(side)));
        let points = BySide::new(|side| self.points(side));
        let lead = broken[Side::Second].cmp(&broken[Side::First]).then(points[Side::First].cmp(&points[Side::Second]));
        let winner = match lead {
            Ordering::Greater => Some(Side::First),
            Ordering::Less => Some(Side::Second),
            Ordering::Equal => None,
        };
        Some(Outcome { winner, ending, turns: self.turn, points, routed: BySide::new(|side| self.forces[side].routed) })
    }
}
