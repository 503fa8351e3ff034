//! 1. Command, first part: what a CinC may do, and how long he and his runners need.

use crate::battle::event::BrigadeId;
use crate::battle::orders::{Orders, Refusal};
use crate::battle::state::{ArmyState, BrigadeState};
use crate::rules::{Order, Rules, journey_turns, may_send_runner, ride_turns};
use crate::scenario::{Scenario, Spot};

/// Refuses orders that the rules do not allow.
#[inline(always)]
pub fn check<const W: usize>(scenario: &Scenario, army: &ArmyState<W>, orders: &Orders) -> Result<(), Refusal> {
    // Unlike `contains`, this compares all at once.
    let wants_withdraw = orders.wanted.iter().fold(false, |any, order| any | (*order == Order::Withdraw));
    if wants_withdraw && !scenario.rules.withdraw.is_on {
        return Err(Refusal::NoSuchOrder(Order::Withdraw));
    }
    if let Some(index) = orders.ride_to {
        let brigade = on_the_field(army, index)?;
        if army.cinc.troops.is_some() {
            return Err(Refusal::Pinned(brigade));
        }
    }
    if orders.runners_to.is_empty() { Ok(()) } else { check_runners(scenario, army, orders) }
}

fn check_runners<const W: usize>(scenario: &Scenario, army: &ArmyState<W>, orders: &Orders) -> Result<(), Refusal> {
    orders.runners_to.iter().try_for_each(|index| check_runner(&scenario.rules, army, index))?;
    match aides_at_hand(scenario, army) {
        Some(at_hand) if orders.runners_to.len() > at_hand => Err(Refusal::TooFewAides(at_hand)),
        Some(_) | None => Ok(()),
    }
}

/// Refuses a runner that the rules do not allow. The switch `runners` says how many one brigadier may be sent.
#[inline]
pub fn check_runner<const W: usize>(rules: &Rules, army: &ArmyState<W>, index: usize) -> Result<(), Refusal> {
    let brigade = on_the_field(army, index)?;
    let BrigadeState { runners_out, runners_sent, .. } = army.brigades[index];
    if army.cinc.troops == Some(index) {
        Err(Refusal::PersonalTroops(brigade))
    } else if !may_send_runner(runners_out, runners_sent, rules) {
        Err(Refusal::NoRunnerAllowed(brigade))
    } else {
        Ok(())
    }
}

#[inline]
fn on_the_field<const W: usize>(army: &ArmyState<W>, index: usize) -> Result<BrigadeId, Refusal> {
    match army.brigade_id(index) {
        brigade if index >= army.brigades.len() => Err(Refusal::NoSuchBrigade(brigade)),
        brigade if army.unbroken.has(index) => Ok(brigade),
        brigade if army.has_broken(index) => Err(Refusal::Broken(brigade)),
        brigade => Err(Refusal::Absent(brigade)),
    }
}

/// How many more runners the CinC can send, if his aides are limited. An aide is at hand again in the turn after he is
/// due, even if he was lost.
#[inline]
pub fn aides_at_hand<const W: usize>(scenario: &Scenario, army: &ArmyState<W>) -> Option<usize> {
    let out = || army.brigades.as_slice().iter().map(|brigade| usize::from(brigade.runners_out)).sum::<usize>();
    scenario.armies[army.side].cinc.aides.map(|aides| usize::from(aides) - out())
}

/// The turns that the CinC needs to reach `goal`. With 1 he is there in this turn.
#[inline(never)]
pub fn ride<const W: usize>(scenario: &Scenario, army: &ArmyState<W>, goal: Spot) -> u16 {
    ride_turns(way_left(scenario, army, goal), scenario.armies[army.side].cinc.speed)
}

/// The turns that a runner needs to reach `goal`: those that the CinC would need at the runner's speed, and
/// `runner_extra_turns` more.
#[inline(never)]
pub fn journey<const W: usize>(scenario: &Scenario, army: &ArmyState<W>, goal: Spot) -> u16 {
    let speed = scenario.armies[army.side].cinc.speed_of_runners();
    journey_turns(way_left(scenario, army, goal), speed, &scenario.rules)
}

#[inline(always)]
fn way_left<const W: usize>(scenario: &Scenario, army: &ArmyState<W>, goal: Spot) -> u32 {
    let way = army.cinc.at.way_left(&scenario.field, army.side, goal);
    way.expect("a scenario is refused if ground cuts a brigade off from its CinC")
}
