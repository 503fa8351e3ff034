//! How much work one question of the page may take.

use crate::scenario::Scenario;
use crate::source::Problem;

/// In turns of one unit. It is some seconds' work.
const MOST_WORK: u64 = 1_000_000_000;
/// Telling a battle cannot be called off, so it counts as fighting this many.
const BATTLES_PER_REPLAY: u64 = 50_000;

/// About how many plain battles one battle costs. A CinC imagines a quarter of a battle, on average, for each of his thoughts.
fn cost_of_thinking(scenario: &Scenario) -> u64 {
    let thinking: u64 = scenario.armies.iter().map(|(_, army)| u64::from(army.cinc.mind.thinking)).sum();
    1 + thinking * u64::from(scenario.turns) / 4
}

/// Refuses to tell so many `battles` of the `scenario`, if that would take too long.
pub fn check_replays(scenario: &Scenario, battles: u64) -> Result<(), Problem> {
    check_work(scenario, 1, battles * BATTLES_PER_REPLAY.div_ceil(cost_of_thinking(scenario)))
}

/// Refuses `count` trials of `battles_each` battles of the `scenario`, if that is none or too many.
pub fn check_work(scenario: &Scenario, count: u64, battles_each: u64) -> Result<(), Problem> {
    // Commanding a brigade, or scoring a place, costs about as much as a unit or two.
    let size = scenario.armies.iter().map(|(_, army)| army.unit_count() + 2 * army.brigades.len()).sum::<usize>()
        + scenario.field.places.len();
    let most = MOST_WORK / (size as u64 * u64::from(scenario.turns) * battles_each) / cost_of_thinking(scenario);
    match most {
        _ if (1..=most).contains(&count) => Ok(()),
        0 => Err(Problem::new("this scenario is too large for that in the workbench", "use the command line")),
        _ => Err(Problem::new(
            format!("the workbench takes from 1 to {most} of these, not {count}"),
            "ask for fewer, or use the command line",
        )),
    }
}
