//! The most and the least that one battle of a scenario can count. No interval reaches past them.

use serde::{Deserialize, Serialize};

use crate::rules::{BySide, journey_turns};
use crate::scenario::Scenario;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MetricBounds {
    pub(super) turns: u8,
    pub(super) units: BySide<u16>,
    pub(super) men: BySide<u8>,
    /// The turns of a runner's shortest journey, and of his longest.
    pub(super) journeys: BySide<[u16; 2]>,
}

impl MetricBounds {
    pub fn of(scenario: &Scenario) -> Self {
        let (armies, distances) = (&scenario.armies, [0, scenario.field.longest_distance()]);
        Self {
            turns: scenario.turns,
            units: BySide::new(|side| armies[side].unit_count() as u16),
            men: BySide::new(|side| armies[side].brigadiers().count() as u8),
            journeys: BySide::new(|side| {
                distances.map(|distance| journey_turns(distance, armies[side].cinc.speed, &scenario.rules))
            }),
        }
    }
}
