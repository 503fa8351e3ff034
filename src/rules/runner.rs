//! When a runner may be sent, and how long he takes.

use super::Rules;
use super::switches::Runners;

/// A longer ride counts as this, which no battle lasts. Only a maze of ground can give one.
const LONGEST_RIDE: u32 = 10_000;

/// The turns that the CinC needs to cover `distance`, counting this one.
pub fn ride_turns(distance: u32, speed: u8) -> u16 {
    distance.div_ceil(speed.into()).clamp(1, LONGEST_RIDE) as u16
}

/// The turns that a runner needs, counting the turn in which he is sent.
pub fn journey_turns(distance: u32, speed: u8, rules: &Rules) -> u16 {
    ride_turns(distance, speed) + u16::from(rules.runner_extra_turns)
}

/// Whether another runner may go to a brigadier, given how many are `on_the_way` to him and were `ever_sent`.
pub fn may_send_runner(on_the_way: u8, ever_sent: u8, rules: &Rules) -> bool {
    match rules.runners {
        Runners::AtATime => on_the_way == 0,
        Runners::PerTurn => true,
        Runners::PerBattle => ever_sent == 0,
    }
}
