//! One army as it stands on the field.

use super::command::{BrigadeState, CincState};
use super::unit::UnitState;
use crate::battle::army_setup::ArmySetup;
use crate::battle::dice::{ArmyDice, UnitRoll};
use crate::battle::event::{BrigadeId, Event, Gait, Observer, UnitId};
use crate::battle::index::{
    BrigadeSet, Conducts, Nearest, PerBrigade, PerUnit, PlaceMap, Positions, Stack, Stacks, UnitSet,
};
use crate::battle::location::Location;
use crate::battle::path::Ways;
use crate::dice::Luck;
use crate::rules::Side;
use crate::scenario::{Army, Field, MOST_SECTORS, Spot};

const FEW_SPOTS: usize = 16;

/// Units and brigades go by their position in the army.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ArmyState<const W: usize> {
    pub side: Side,
    pub cinc: CincState,
    pub brigades: PerBrigade<BrigadeState>,
    /// The brigades on the field. A brigade is in one of these three sets, or else it has broken.
    pub unbroken: BrigadeSet,
    pub to_come: BrigadeSet,
    /// Those whose last units have left by an exit.
    pub departed: BrigadeSet,
    pub units: PerUnit<UnitState, W>,
    /// The units on the field.
    pub standing: UnitSet<W>,
    pub wavering: UnitSet<W>,
    /// What each unit is doing. It is what its brigadier is doing, unless it is an elite that followed an order.
    pub conducts: Conducts<W>,
    pub this_turn: ThisTurn<W>,
    /// The units that were hit last turn. It is kept only if the rules ask about the field.
    pub under_fire: UnitSet<W>,
    /// What its units have earned by leaving the field.
    pub exit_points: u32,
    // The rest is an index of `units`, which only this file's methods change.
    positions: Positions<W>,
    routed: u16,
    exited: u16,
    stack_starts: UnitSet<W>,
    hits_by_sector: [i32; MOST_SECTORS],
}

/// What has happened to an army's units so far in the turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ThisTurn<const W: usize> {
    pub moved: UnitSet<W>,
    pub charging: UnitSet<W>,
    pub charged: UnitSet<W>,
    pub evaded: UnitSet<W>,
    /// Those that were hit, and have lost enough hits to waver. They must test their morale.
    pub shaken: UnitSet<W>,
    /// The brigades whose brigadier has taken it into his head to retreat.
    pub retreating: BrigadeSet,
    /// The brigades that have had a unit routed.
    pub lost_a_unit: BrigadeSet,
}

impl<const W: usize> ArmyState<W> {
    pub(super) fn drawn_up(side: Side, army: &Army, setup: &ArmySetup<W>) -> Self {
        let units = setup.units.as_slice().iter();
        let units = units.map(|unit| UnitState::new(unit, army.brigades[usize::from(unit.brigade)].spot));
        let brigades = army.brigades.iter().map(|brigade| BrigadeState::new(brigade.order));
        let mut drawn_up = Self {
            side,
            cinc: CincState::new(army),
            brigades: PerBrigade::new(&brigades.collect::<Vec<_>>()),
            unbroken: BrigadeSet::EMPTY,
            to_come: BrigadeSet::before(army.brigades.len()),
            departed: BrigadeSet::EMPTY,
            units: PerUnit::new(&units.collect::<Vec<_>>()),
            standing: UnitSet::EMPTY,
            wavering: UnitSet::EMPTY,
            conducts: Conducts::default(),
            this_turn: ThisTurn::default(),
            under_fire: UnitSet::EMPTY,
            exit_points: 0,
            positions: Positions::EMPTY,
            routed: 0,
            exited: 0,
            stack_starts: setup.stack_starts,
            hits_by_sector: [0; _],
        };
        for (index, (brigade, setup)) in army.brigades.iter().zip(setup.brigades.as_slice()).enumerate() {
            drawn_up.conducts.set(setup.units, brigade.order.into());
            if brigade.arrives.is_none() {
                drawn_up.admit(index);
                setup.units.iter().for_each(|unit| drawn_up.put_on(unit, brigade.spot));
            }
        }
        drawn_up
    }

    /// A brigade is no longer to come. Each of its units must now be `put_on`.
    pub fn admit(&mut self, brigade: usize) {
        self.to_come.remove(brigade);
        self.unbroken.insert(brigade);
    }

    pub fn put_on(&mut self, unit: usize, spot: Spot) {
        self.units[unit].at = spot.into();
        self.standing.insert(unit);
        self.positions.put(Stack::of_one(unit), spot);
        self.hits_by_sector[usize::from(spot.sector)] += self.units[unit].hits_left;
    }

    /// A brigade has no unit left on the field. If it was the CinC's personal troops, he is free to ride.
    pub fn strike_off(&mut self, brigade: usize) {
        self.unbroken.remove(brigade);
        self.cinc.troops.take_if(|troops| *troops == brigade);
    }

    pub fn has_broken(&self, brigade: usize) -> bool {
        !self.unbroken.plus(self.to_come).plus(self.departed).has(brigade)
    }

    /// `turn_start` is this army as the turn began, if the rules ask about the field.
    #[inline]
    pub fn end_turn(&mut self, turn_start: Option<&Self>) {
        self.this_turn = ThisTurn::default();
        if let Some(before) = turn_start {
            self.under_fire = UnitSet::EMPTY;
            for unit in before.standing {
                self.under_fire.insert_if(unit, self.units[unit].hits_left < before.units[unit].hits_left);
            }
        }
    }

    pub fn unit_id(&self, index: usize) -> UnitId {
        UnitId { side: self.side, index }
    }

    pub fn brigade_id(&self, index: usize) -> BrigadeId {
        BrigadeId { side: self.side, index }
    }

    pub fn location(&self, unit: usize) -> Location {
        self.units[unit].at
    }

    pub fn spot(&self, unit: usize) -> Spot {
        self.units[unit].at.spot
    }

    pub fn positions(&self) -> &Positions<W> {
        &self.positions
    }

    /// Its units that are in cover. It goes through the spots that give cover, or the units if there are many such spots.
    #[inline(always)]
    pub fn in_cover(&self, places: &PlaceMap) -> UnitSet<W> {
        if places.cover.len() <= FEW_SPOTS {
            places.cover.iter().fold(UnitSet::EMPTY, |units, spot| units.plus(self.positions.on(*spot)))
        } else {
            self.standing.filter(|unit| places.around(self.spot(unit)).is_cover)
        }
    }

    /// This army's units that are nearest to a spot. With none on the field, there are none, at `u16::MAX`.
    #[inline(always)]
    pub fn nearest_to(&self, field: &Field, spot: Spot) -> Nearest<W> {
        self.positions.nearest(field, spot, u16::MAX - 1)
    }

    /// The field as this army's units find it.
    #[inline(always)]
    pub fn ways<'a>(&'a self, enemy: &'a Self, field: &'a Field) -> Ways<'a, W> {
        Ways { field, side: self.side, friends: &self.positions, enemies: enemy.positions.occupied() }
    }

    /// A routed unit has lost all its hits. One that is still to come, or has left by an exit, has not.
    pub fn hits_lost(&self, setup: &ArmySetup<W>) -> i32 {
        let left: i32 = self.units.as_slice().iter().map(|unit| unit.hits_left).sum();
        setup.brigades.as_slice().iter().map(|brigade| brigade.hits).sum::<i32>() - left
    }

    pub fn units_routed(&self) -> usize {
        self.routed.into()
    }

    pub fn units_exited(&self) -> usize {
        self.exited.into()
    }

    /// The share of all its units that have routed.
    pub fn losses(&self) -> f64 {
        f64::from(self.routed) / self.units.len() as f64
    }

    pub fn hits_left(&self, units: UnitSet<W>) -> i32 {
        units.iter().map(|unit| self.units[unit].hits_left).sum()
    }

    /// The units of a brigade that are on the field.
    #[inline]
    pub fn remaining(&self, setup: &ArmySetup<W>, brigade: usize) -> UnitSet<W> {
        setup.brigades[brigade].units.among(self.standing)
    }

    /// A brigadier is with his first remaining unit that follows his order, or else with his first remaining unit.
    #[inline(always)]
    pub fn brigadier_spot(&self, setup: &ArmySetup<W>, brigade: usize) -> Option<Spot> {
        let (remaining, conduct) = (self.remaining(setup, brigade), self.brigades[brigade].conduct);
        Some(self.spot(remaining.among(self.conducts.units_under(conduct)).or_else(remaining).first()?))
    }

    /// Lines up `units` to act in the order listed. Take them off with `next_stack`.
    #[inline]
    pub fn stacks_of(&self, units: UnitSet<W>) -> Stacks<W> {
        Stacks::new(units, self.stack_starts)
    }

    #[inline]
    pub fn next_stack(&self, stacks: &mut Stacks<W>) -> Option<Stack<W>> {
        stacks.next(|unit, word| self.positions.word_on(self.spot(unit), word))
    }

    /// A unit's next roll of one kind.
    #[inline]
    pub fn roll(&mut self, unit: usize, roll: UnitRoll, dice: &ArmyDice) -> Luck {
        dice.next(unit, roll, &mut self.units[unit].rolls)
    }

    /// The hits that its units in a sector have left.
    pub fn hits_in(&self, sector: u8) -> i32 {
        self.hits_by_sector[usize::from(sector)]
    }

    /// A unit suffers `hits` in fire or melee.
    #[inline(always)]
    pub fn take_hits(&mut self, index: usize, hits: u8) {
        let unit = &mut self.units[index];
        unit.hits_left -= i32::from(hits);
        self.this_turn.shaken.insert_if(index, unit.hits_left < unit.shaken_below.into());
        self.hits_by_sector[usize::from(unit.at.spot.sector)] -= i32::from(hits);
    }

    /// Those of `units` that have no hits left.
    #[inline(always)]
    pub fn out_of_hits(&self, units: UnitSet<W>) -> UnitSet<W> {
        units.among(self.this_turn.shaken).filter(|unit| self.units[unit].hits_left <= 0)
    }

    /// After its morale test, a unit is shaken again only by a new hit.
    pub fn calm_until_hit_again(&mut self, unit: usize) {
        self.units[unit].shaken_below = self.units[unit].hits_left as u8;
    }

    /// Every move, of whatever kind.
    #[inline(always)]
    pub fn move_stack(&mut self, stack: Stack<W>, to: Location, gait: Gait, observer: &mut impl Observer) {
        let from = self.location(stack.first);
        if to.spot.sector == from.spot.sector {
            self.positions.slide(stack, from.spot, to.spot.band);
        } else {
            self.change_sector(stack, from.spot, to.spot);
        }
        if to.crossing != from.crossing {
            self.split_off(stack);
        }
        stack.add_to(&mut self.this_turn.moved);
        for unit in stack.units() {
            self.units[unit].at = to;
            let crossing = to.crossing.is_begun();
            observer.see(Event::Move { unit: self.unit_id(unit), gait, from: from.spot, to: to.spot, crossing });
        }
    }

    /// The unit loses what it has paid toward the next spot.
    #[inline]
    pub fn stop_crossing(&mut self, unit: usize) {
        if self.location(unit).crossing.is_begun() {
            self.units[unit].at = self.spot(unit).into();
            self.split_off(Stack::of_one(unit));
        }
    }

    #[inline(always)]
    pub fn remove_routed(&mut self, unit: usize) {
        self.take_off(unit);
        self.units[unit].hits_left = 0;
        self.routed += 1;
    }

    pub fn remove_exited(&mut self, unit: usize) {
        self.take_off(unit);
        self.exited += 1;
    }

    #[inline(always)]
    fn take_off(&mut self, unit: usize) {
        self.positions.lift(Stack::of_one(unit), self.spot(unit));
        self.hits_by_sector[usize::from(self.spot(unit).sector)] -= self.units[unit].hits_left;
        self.standing.remove(unit);
        self.wavering.remove(unit);
    }

    #[cold]
    fn change_sector(&mut self, stack: Stack<W>, from: Spot, to: Spot) {
        self.positions.lift(stack, from);
        self.positions.put(stack, to);
        let hits = self.hits_left(stack.as_set());
        self.hits_by_sector[usize::from(from.sector)] -= hits;
        self.hits_by_sector[usize::from(to.sector)] += hits;
    }

    /// Units that have paid for different parts of a crossing go different ways, so they are no longer one stack.
    #[cold]
    fn split_off(&mut self, stack: Stack<W>) {
        self.stack_starts.insert_all(stack.as_set().edges());
    }
}
