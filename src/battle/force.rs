//! One army as it stands on the field.

use super::path::Crossing;
use super::positions::Positions;
use super::sets::Sets;
use super::spot_set::SpotSet;
use super::unit::{Unit, Units};
use super::unit_set::UnitSet;
use super::{BrigadeId, Event, Gait, Observer, Relief, UnitId};
use crate::odds::Faces;
use crate::rules::{Conduct, Order, Side, Summons};
use crate::scenario::{MOST_SECTORS, Model, Scenario, Spot};

#[derive(Clone, Copy, Debug)]
pub(super) struct Brigade<'a, const W: usize> {
    pub members: UnitSet<W>,
    /// Personal troops have nobody to summon.
    pub summons: Option<Summons<'a>>,
    pub faces: Faces,
    pub conduct: Conduct,
    pub opening: Order,
    pub wanted: Order,
    /// Where its brigadier was as the turn began.
    pub spot: Spot,
    /// The units that it can still lose before it breaks; 0 once it has.
    pub resolve: u16,
    pub full_hits: u32,
    pub runners_out: u8,
    pub runners_sent: u8,
    /// Runners sent since the wanted order last changed.
    pub attempts: u8,
}

impl<const W: usize> Brigade<'_, W> {
    pub fn is_broken(&self) -> bool {
        self.resolve == 0
    }
}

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

/// A run of units of one brigade and type on one spot. What one of them sees, all see, so it is worked out once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stack<const W: usize> {
    pub units: UnitSet<W>,
    /// The first of them.
    pub leader: usize,
}

impl<const W: usize> Stack<W> {
    #[inline(always)]
    pub fn of_one(unit: usize) -> Self {
        Self { units: UnitSet::only(unit), leader: unit }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Force<'a, const W: usize> {
    pub side: Side,
    pub units: Units<W>,
    pub brigades: Vec<Brigade<'a, W>>,
    pub cinc: Cinc,
    /// In the order sent.
    pub runners: Vec<Runner>,
    pub sets: Sets<W>,
    pub relief: Relief,
    pub routed: u32,
    /// Whether a brigadier has thought of retreat since the last move.
    pub is_retreating: bool,
    /// A bit for each brigade that has lost too many units in this morale phase.
    pub breaking: u64,
    /// The army breaks with this many units routed.
    pub breaks_at: u32,
    pub positions: Positions<W>,
    pub cover: SpotSet,
    /// The hits that the units in each sector have left.
    hits_in: [u32; MOST_SECTORS],
}

impl<'a, const W: usize> Force<'a, W> {
    pub fn deploy(scenario: &'a Scenario, side: Side) -> Self {
        let (army, model) = (&scenario.armies[side], &scenario.model);
        let mut units = Vec::new();
        for (index, brigade) in army.brigades.iter().enumerate() {
            units.extend(brigade.units.iter().map(|unit| Unit::enlist(scenario, unit, index, brigade.spot)));
        }
        let cinc = &army.cinc;
        let mut force = Self {
            side,
            units: Units::new(&units),
            brigades: Vec::new(),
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
            breaking: 0,
            breaks_at: Model::threshold(model.army_breaks_at, units.len()) as u32,
            positions: Positions::EMPTY,
            cover: scenario.field.places.iter().filter(|place| place.cover).map(|place| place.spot).collect(),
            hits_in: [0; _],
        };
        let mut first = 0;
        for brigade in &army.brigades {
            let members: UnitSet<W> = (first..first + brigade.units.len()).collect();
            first += brigade.units.len();
            let full_hits = force.hits_of(members);
            force.sets.put_under(brigade.order.into(), members);
            force.positions.put(members, brigade.spot);
            force.sets.in_cover |= members.only_if(force.cover.has(brigade.spot));
            *force.hits_in_mut(brigade.spot) += full_hits;
            force.brigades.push(Brigade {
                members,
                summons: None,
                faces: Faces::default(),
                conduct: brigade.order.into(),
                opening: brigade.order,
                wanted: brigade.order,
                spot: brigade.spot,
                resolve: Model::threshold(model.brigade_breaks_at, brigade.units.len()) as u16,
                full_hits,
                runners_out: 0,
                runners_sent: 0,
                attempts: 0,
            });
        }
        force
    }

    /// Goes back to the state `start`, in the memory that it has.
    pub fn reset(&mut self, start: &Self) {
        self.units.as_mut_slice().copy_from_slice(start.units.as_slice());
        self.brigades.copy_from_slice(&start.brigades);
        self.runners.clear();
        (self.is_retreating, self.breaking) = (false, 0);
        self.positions = start.positions;
        self.hits_in = start.hits_in;
        (self.cinc, self.sets, self.relief, self.routed) = (start.cinc, start.sets, start.relief, start.routed);
    }

    pub fn unit_id(&self, index: usize) -> UnitId {
        UnitId { side: self.side, index }
    }

    pub fn brigade_id(&self, index: usize) -> BrigadeId {
        BrigadeId { side: self.side, index }
    }

    pub fn hits_of(&self, units: UnitSet<W>) -> u32 {
        units.iter().map(|unit| u32::from(self.units[unit].hits)).sum()
    }

    #[inline]
    pub fn hits_in(&self, sector: u8) -> u32 {
        self.hits_in[usize::from(sector) % MOST_SECTORS]
    }

    #[inline]
    fn hits_in_mut(&mut self, spot: Spot) -> &mut u32 {
        &mut self.hits_in[usize::from(spot.sector) % MOST_SECTORS]
    }

    /// Takes the first stack off the `queue`.
    #[inline(always)]
    pub fn next_stack(&self, queue: &mut UnitSet<W>) -> Option<Stack<W>> {
        let leader = queue.first()?;
        let others = self.sets.stack_starts | (*queue - self.positions.on(self.units[leader].spot));
        let units = *queue & (others & queue.after_first()).before_first();
        *queue -= units;
        Some(Stack { units, leader })
    }

    /// Takes a unit off the field.
    #[inline]
    pub fn remove(&mut self, index: usize) {
        let Unit { spot, hits, .. } = self.units[index];
        self.positions.lift(UnitSet::only(index), spot);
        *self.hits_in_mut(spot) -= u32::from(hits);
        let sets = &mut self.sets;
        for set in [&mut sets.standing, &mut sets.wavering, &mut sets.will_waver, &mut sets.spent] {
            set.remove(index);
        }
    }

    /// Every move, of whatever kind.
    #[inline(always)]
    pub fn shift(&mut self, stack: Stack<W>, to: Spot, crossing: Crossing, gait: Gait, observer: &mut impl Observer) {
        let (units, from) = (stack.units, self.units[stack.leader].spot);
        if from.sector == to.sector {
            self.positions.slide(units, from, to.band);
        } else {
            self.positions.lift(units, from);
            self.positions.put(units, to);
            let hits = self.hits_of(units);
            *self.hits_in_mut(from) -= hits;
            *self.hits_in_mut(to) += hits;
        }
        self.sets.moved |= units;
        self.sets.in_cover = (self.sets.in_cover - units) | units.only_if(self.cover.has(to));
        for index in units.iter() {
            self.units[index].spot = to;
            observer.see(Event::Move { unit: self.unit_id(index), gait, from, to, crossing: crossing.is_begun() });
        }
        self.set_crossing(stack, crossing);
    }

    /// Units that have paid for different parts of a crossing go different ways, so this splits them off their stack.
    #[inline(always)]
    pub fn set_crossing(&mut self, Stack { units, leader }: Stack<W>, crossing: Crossing) {
        if self.units[leader].crossing != crossing {
            units.iter().for_each(|index| self.units[index].crossing = crossing);
            self.sets.stack_starts |= units.edges();
        }
    }

    #[inline(always)]
    pub fn wound(&mut self, index: usize, hits: u8) {
        let unit = &mut self.units[index];
        let (lost, spot) = (hits.min(unit.hits), unit.spot);
        unit.hits -= lost;
        self.sets.hit.insert_if(index, hits > 0);
        self.sets.will_waver.insert_if(index, unit.hits <= unit.wavers_at);
        self.sets.spent.insert_if(index, unit.hits == 0);
        *self.hits_in_mut(spot) -= u32::from(lost);
    }

    /// Hits count toward wavering only when a phase is over, since all its dice fall at once.
    #[inline]
    pub fn note_wavering(&mut self, observer: &mut impl Observer) {
        for index in (self.sets.will_waver - self.sets.wavering - self.sets.spent).iter() {
            observer.see(Event::Waver(self.unit_id(index)));
        }
        self.sets.wavering = self.sets.will_waver;
    }

    /// A brigadier is with his first remaining unit that follows him, or else with his first remaining unit.
    #[inline]
    pub fn brigadier_spot(&self, brigade: usize) -> Option<Spot> {
        let brigade = &self.brigades[brigade];
        let remaining = brigade.members & self.sets.standing;
        (remaining & self.sets.under(brigade.conduct)).or_else(remaining).first().map(|unit| self.units[unit].spot)
    }

    /// An order reaches a brigadier, and so all his units, elites too.
    pub fn adopt(&mut self, brigade: usize, conduct: Conduct) {
        self.brigades[brigade].conduct = conduct;
        self.is_retreating |= conduct == Conduct::Retreat;
        self.sets.put_under(conduct, self.brigades[brigade].members);
    }

    /// Keeps a CinC with his personal troops.
    pub fn follow_troops(&mut self) {
        if let Some(spot) = self.cinc.troops.and_then(|troops| self.brigadier_spot(troops)) {
            self.cinc.spot = spot;
        }
    }
}
