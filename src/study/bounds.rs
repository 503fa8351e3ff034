//! The most and the least that one battle of a scenario can count. No interval reaches past them.

use serde::{Deserialize, Serialize};

use super::{ArmyMetric, Metric};
use crate::rules::{BySide, journey_turns};
use crate::scenario::Scenario;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MetricBounds {
    turns: u8,
    units: BySide<u16>,
    men: BySide<u8>,
    /// The turns of a runner's shortest journey, and of his longest.
    journeys: BySide<[u16; 2]>,
}

impl MetricBounds {
    pub fn of(scenario: &Scenario) -> Self {
        let armies = &scenario.armies;
        Self {
            turns: scenario.turns,
            units: BySide::new(|side| armies[side].unit_count() as u16),
            men: BySide::new(|side| armies[side].brigadiers().count() as u8),
            journeys: BySide::new(|side| {
                let cinc = &armies[side].cinc;
                let ways = [0, scenario.field.dearest_way_around(cinc.spot)];
                ways.map(|way| journey_turns(way, cinc.speed_of_runners(), &scenario.rules))
            }),
        }
    }

    /// The least and the most that a metric can come to.
    pub(super) fn range(&self, ArmyMetric { side, metric }: ArmyMetric) -> [f64; 2] {
        use Metric::*;
        let (turns, men) = (f64::from(self.turns), f64::from(self.men[side]));
        match metric {
            Win | Draw | Loss | Score | Passed | Disobeyed | OnOrder | Quiet | ToldToHold => [0.0, 1.0],
            RunnersLost | Delayed | Ignored => [0.0, 1.0],
            Turns => [1.0, turns],
            UnitsRouted => [0.0, self.units[side].into()],
            Visits => [0.0, turns],
            Runners => [0.0, men * turns],
            // One for each man in each turn, and one for his opening order.
            RunnerRolls | OrdersDisobeyed => [0.0, men * (turns + 1.0)],
            Delay => self.journeys[side].map(f64::from),
        }
    }
}
