//! 2. Move, under Withdraw. A unit makes a full move toward its exit, or else toward its own baseline. It never charges.

use crate::battle::event::{Gait, Observer};
use crate::battle::index::Stack;
use crate::battle::location::Location;
use crate::battle::path::Halt;
use crate::battle::setup::Setup;
use crate::battle::state::ArmyState;
use crate::rules::Side;
use crate::scenario::{Field, Spot};

const ON_THE_GOAL: Halt = Halt { from_goal: 0, clear_of_enemies: 0 };

#[cold]
#[inline(never)]
pub fn withdraw<const W: usize>(
    setup: &Setup<'_, W>,
    own: &mut ArmyState<W>,
    enemy: &ArmyState<W>,
    stack: Stack<W>,
    observer: &mut impl Observer,
) {
    let (field, unit) = (&setup.scenario.field, &setup.armies[own.side].units[stack.first]);
    let from = own.location(stack.first);
    let goal = match setup.scenario.exit_of(own.side, unit.brigade.into()) {
        Some(exit) => field.places[exit].spot,
        None => nearest_on_baseline(field, own.side, from),
    };
    let to = own.ways(enemy, field).advance(from, goal, unit.pace, ON_THE_GOAL);
    if to != from {
        own.move_stack(stack, to, Gait::Withdraw, observer);
    }
}

/// The spot of the baseline with the cheapest way to it. Among equals it is in the nearest sector, and then in the
/// first. If ground bars the whole baseline, the unit goes straight back as far as it can.
fn nearest_on_baseline(field: &Field, side: Side, from: Location) -> Spot {
    let straight_back = Spot { band: field.band_from_baseline(side, 0), ..from.spot };
    let baseline = (0..field.sectors.len() as u8).map(|sector| Spot { sector, ..straight_back });
    let reachable = baseline.filter_map(|goal| Some((from.way_left(field, side, goal)?, goal)));
    let nearest = reachable.min_by_key(|(cost, goal)| (*cost, goal.sector.abs_diff(from.spot.sector)));
    nearest.map_or(straight_back, |(_, goal)| goal)
}
