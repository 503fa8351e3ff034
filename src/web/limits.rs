//! How much work one question of the page may take.

use crate::scenario::Scenario;
use crate::source::Problem;

/// In turns of one unit. It is some seconds' work.
const MOST_WORK: u64 = 1_000_000_000;
/// Telling a battle cannot be called off, so it counts as fighting this many.
pub const BATTLES_PER_REPLAY: u64 = 50_000;

/// Refuses `count` trials of `battles_each` battles of the `scenario`, if that is none or too many.
pub fn check_work(scenario: &Scenario, count: u64, battles_each: u64) -> Result<(), Problem> {
    // Commanding a brigade, or scoring a place, costs about as much as a unit or two.
    let size = scenario.armies.iter().map(|(_, army)| army.unit_count() + 2 * army.brigades.len()).sum::<usize>()
        + scenario.field.places.len();
    let most = MOST_WORK / (size as u64 * u64::from(scenario.turns) * battles_each);
    match most {
        _ if (1..=most).contains(&count) => Ok(()),
        0 => Err(Problem::new("this scenario is too large for that in the workbench", "use the command line")),
        _ => Err(Problem::new(
            format!("the workbench takes from 1 to {most} of these, not {count}"),
            "ask for fewer, or use the command line",
        )),
    }
}
