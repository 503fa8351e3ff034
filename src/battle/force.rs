//! One army as it stands on the field.

use super::brigade::{Brigade, Brigades};
use super::path::Crossing;
use super::positions::Positions;
use super::sets::Sets;
use super::slots::Slots;
use super::spot_set::SpotSet;
use super::stack::Stack;
use super::unit::Unit;
use super::unit_set::UnitSet;
use super::{BrigadeId, Event, Gait, Observer, Relief, UnitId};
use crate::dice::Luck;
use crate::rules::{Conduct, Order, Side};
use crate::scenario::{Field, MOST_SECTORS, Model, Scenario, Spot};

#[derive(Clone, Copy, Debug)]
pub(super) struct Cinc {
    pub spot: Spot,
    pub crossing: Crossing,
    pub speed: u8,
    pub riding_to: Option<usize>,
    /// His personal troops, until they break.
    pub troops: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Runner {
    pub brigade: usize,
    pub order: Order,
    pub arrives: u16,
}

#[derive(Clone, Debug)]
pub(super) struct Force<'a, const W: usize> {
    pub side: Side,
    pub units: Slots<Unit, W>,
    pub brigades: Slots<Brigade<'a, W>, 1>,
    pub cinc: Cinc,
    /// In the order sent.
    pub runners: Vec<Runner>,
    pub sets: Sets<W>,
    pub relief: Relief,
    pub routed: u32,
    /// Whether a brigadier has thought of retreat since the last move.
    pub is_retreating: bool,
    pub unbroken: Brigades,
    /// Those that have lost too many units in this morale phase.
    pub breaking: Brigades,
    /// The army breaks with this many units routed.
    pub breaks_at: u32,
    pub positions: Positions<W>,
    pub cover: SpotSet,
    /// The hits that the units in each sector have left.
    hits_in: [i32; MOST_SECTORS],
}

impl<'a, const W: usize> Force<'a, W> {
    pub fn deploy(scenario: &'a Scenario, side: Side) -> Self {
        let (army, model) = (&scenario.armies[side], &scenario.model);
        let mut units = Vec::new();
        for (index, brigade) in army.brigades.iter().enumerate() {
            units.extend(brigade.units.iter().map(|unit| Unit::enlist(scenario, unit, index, brigade.spot)));
        }
        let brigades: Vec<_> = army
            .brigades
            .iter()
            .enumerate()
            .map(|(index, brigade)| Brigade::muster(model, brigade, index, &units))
            .collect();
        let cinc = &army.cinc;
        let mut force = Self {
            side,
            units: Slots::new(&units),
            brigades: Slots::new(&brigades),
            cinc: Cinc {
                spot: cinc.spot,
                crossing: Crossing::NONE,
                speed: cinc.speed,
                riding_to: None,
                troops: cinc.troops,
            },
            runners: Vec::new(),
            sets: Sets::new(&units, scenario),
            relief: Relief::default(),
            routed: 0,
            is_retreating: false,
            unbroken: (0..brigades.len()).collect(),
            breaking: Brigades::EMPTY,
            breaks_at: Model::threshold(model.army_breaks_at, units.len()) as u32,
            positions: Positions::EMPTY,
            cover: scenario.field.places.iter().filter(|place| place.cover).map(|place| place.spot).collect(),
            hits_in: [0; _],
        };
        for Brigade { members, conduct, spot, full_hits, .. } in brigades {
            force.sets.put_under(conduct, members);
            force.positions.put(members, spot);
            *force.hits_in_mut(spot) += full_hits;
        }
        force
    }

    /// Goes back to the state `start`, in the memory that it has.
    pub fn reset(&mut self, start: &Self, field: &Field) {
        self.units.as_mut_slice().copy_from_slice(start.units.as_slice());
        self.brigades.as_mut_slice().copy_from_slice(start.brigades.as_slice());
        self.runners.clear();
        (self.is_retreating, self.unbroken, self.breaking) = (false, start.unbroken, Brigades::EMPTY);
        self.positions.reset(&start.positions, field);
        self.hits_in = start.hits_in;
        (self.cinc, self.sets, self.relief, self.routed) = (start.cinc, start.sets, start.relief, start.routed);
    }

    /// Deals each unit a word for the battle, and gives one more, for the lots of their marches.
    #[inline]
    pub fn deal_luck(&mut self, luck: Luck) -> Luck {
        let mut words = luck.stream();
        self.units.as_mut_slice().iter_mut().for_each(|unit| unit.take_luck(words.draw()));
        words.draw()
    }

    pub fn unit_id(&self, index: usize) -> UnitId {
        UnitId { side: self.side, index }
    }

    pub fn brigade_id(&self, index: usize) -> BrigadeId {
        BrigadeId { side: self.side, index }
    }

    pub fn hits_of(&self, units: UnitSet<W>) -> i32 {
        units.iter().map(|unit| self.units[unit].hits).sum()
    }

    #[inline]
    pub fn hits_in(&self, sector: u8) -> i32 {
        self.hits_in[usize::from(sector) % MOST_SECTORS]
    }

    #[inline]
    fn hits_in_mut(&mut self, spot: Spot) -> &mut i32 {
        &mut self.hits_in[usize::from(spot.sector) % MOST_SECTORS]
    }

    /// Takes a unit off the field.
    #[inline]
    pub fn remove(&mut self, index: usize) {
        let Unit { spot, hits, .. } = self.units[index];
        self.positions.lift(UnitSet::only(index), spot);
        *self.hits_in_mut(spot) -= hits;
        let sets = &mut self.sets;
        for set in [&mut sets.standing, &mut sets.wavering, &mut sets.shaken] {
            set.remove(index);
        }
    }

    /// Every move, of whatever kind.
    #[inline(always)]
    pub fn shift(&mut self, stack: Stack<W>, to: Spot, crossing: Crossing, gait: Gait, observer: &mut impl Observer) {
        let (units, Unit { spot: from, crossing: before, .. }) = (stack.units, self.units[stack.leader]);
        if from.sector == to.sector {
            self.positions.slide(units, from, to.band);
        } else {
            self.change_sector(units, from, to);
        }
        if crossing != before {
            self.split_off(units);
        }
        self.sets.moved |= units;
        let in_cover = self.cover.has(to);
        for index in units.iter() {
            let unit = &mut self.units[index];
            (unit.spot, unit.crossing, unit.in_cover) = (to, crossing, in_cover);
            observer.see(Event::Move { unit: self.unit_id(index), gait, from, to, crossing: crossing.is_begun() });
        }
    }

    #[cold]
    fn change_sector(&mut self, units: UnitSet<W>, from: Spot, to: Spot) {
        self.positions.lift(units, from);
        self.positions.put(units, to);
        let hits = self.hits_of(units);
        *self.hits_in_mut(from) -= hits;
        *self.hits_in_mut(to) += hits;
    }

    #[inline(always)]
    pub fn abandon_crossing(&mut self, index: usize) {
        if self.units[index].crossing.is_begun() {
            self.units[index].crossing = Crossing::NONE;
            self.split_off(UnitSet::only(index));
        }
    }

    /// Units that have paid for different parts of a crossing go different ways, so they are not one stack.
    #[cold]
    fn split_off(&mut self, units: UnitSet<W>) {
        self.sets.stack_starts |= units.edges();
    }

    #[inline(always)]
    pub fn wound(&mut self, index: usize, hits: u8) {
        let unit = &mut self.units[index];
        let spot = unit.spot;
        unit.hits -= i32::from(hits);
        self.sets.shaken.insert_if(index, unit.hits < unit.shaken_below);
        *self.hits_in_mut(spot) -= i32::from(hits);
    }

    /// Those of `units` that have no hits left.
    #[inline(always)]
    pub fn spent(&self, units: UnitSet<W>) -> UnitSet<W> {
        let mut spent = UnitSet::EMPTY;
        for index in (units & self.sets.shaken).iter() {
            spent.insert_if(index, self.units[index].hits <= 0);
        }
        spent
    }

    /// Hits count toward wavering only when a phase is over, since all its dice fall at once.
    #[inline]
    pub fn note_wavering(&mut self, observer: &mut impl Observer) {
        for index in (self.sets.shaken - self.sets.wavering).iter_for_events() {
            if self.units[index].hits > 0 {
                observer.see(Event::Waver(self.unit_id(index)));
            }
        }
        self.sets.wavering |= self.sets.shaken;
    }

    /// A brigadier is with his first remaining unit that follows him, or else with his first remaining unit, of which
    /// there must be one.
    #[inline]
    pub fn brigadier_spot(&self, brigade: usize) -> Spot {
        let brigade = &self.brigades[brigade];
        let remaining = brigade.members & self.sets.standing;
        self.units[(remaining & self.sets.under(brigade.conduct)).or_else(remaining).first_or_any()].spot
    }

    /// An order reaches a brigadier, and so all his units, elites too.
    pub fn adopt(&mut self, brigade: usize, conduct: Conduct) {
        self.brigades[brigade].conduct = conduct;
        self.is_retreating |= conduct == Conduct::Retreat;
        self.sets.put_under(conduct, self.brigades[brigade].members);
    }

    /// Keeps a CinC with his personal troops.
    pub fn follow_troops(&mut self) {
        if let Some(troops) = self.cinc.troops
            && !(self.brigades[troops].members & self.sets.standing).is_empty()
        {
            self.cinc.spot = self.brigadier_spot(troops);
        }
    }
}
