//! One army as it stands on the field.

use super::path::Crossing;
use super::unit_set::UnitSet;
use super::{BrigadeId, Event, Observer, Relief, UnitId};
use crate::dice::Luck;
use crate::rules::{Conduct, Order, Rating, Side, Summons};
use crate::scenario::{Arm, Model, Scenario, Spot};
use crate::source::Word;

/// A unit carries its type's numbers, so that a turn reads one small record.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    /// All its dice of this battle, and how often it has drawn on them for each occasion.
    pub luck: Luck,
    draws: [u8; 5],
    pub spot: Spot,
    pub crossing: Crossing,
    pub hits: u8,
    /// It wavers with this many hits left, or fewer.
    pub wavers_at: u8,
    /// Times that it has fired at close range since its last charge.
    pub volleys: u8,
    /// Whom it charges this turn, and who charged it first. Each holds only while it is in the matching set.
    pub quarry: u16,
    pub first_charger: u16,
    pub brigade: u8,
    pub arm: Arm,
    pub pace: u8,
    pub range: u8,
    pub fire: u8,
    pub melee: u8,
    pub impetus: u8,
    pub elite: Option<Rating>,
}

/// What a unit needs luck for. Each comes at most once a turn.
#[derive(Clone, Copy)]
pub(super) enum Occasion {
    Advance,
    Charge,
    Volley,
    Melee,
    Morale,
}

impl Unit {
    /// Its third volley has the same dice in whichever turn it falls, so a fight that an order puts off goes the same way.
    #[inline]
    pub fn draw(&mut self, occasion: Occasion) -> Luck {
        let draws = &mut self.draws[occasion as usize];
        *draws += 1;
        self.luck.nth((occasion as u64) << 8 | u64::from(*draws))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Brigade<'a, const W: usize> {
    pub members: UnitSet<W>,
    /// Personal troops have nobody to summon.
    pub summons: Option<Summons<'a>>,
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

/// The army's units, sorted by what they are and do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sets<const W: usize> {
    /// Those that have not routed.
    pub standing: UnitSet<W>,
    pub wavering: UnitSet<W>,
    pub cavalry: UnitSet<W>,
    pub artillery: UnitSet<W>,
    pub firearms: UnitSet<W>,
    pub elites: UnitSet<W>,
    by_conduct: [UnitSet<W>; Conduct::ALL.len()],
    /// These five hold for one turn.
    pub moved: UnitSet<W>,
    pub charging: UnitSet<W>,
    pub charged: UnitSet<W>,
    pub evaded: UnitSet<W>,
    pub hit: UnitSet<W>,
}

impl<const W: usize> Sets<W> {
    #[inline]
    pub fn under(&self, conduct: Conduct) -> UnitSet<W> {
        self.by_conduct[conduct as usize]
    }

    #[inline]
    pub fn put_under(&mut self, conduct: Conduct, units: UnitSet<W>) {
        self.by_conduct.iter_mut().for_each(|set| *set -= units);
        self.by_conduct[conduct as usize] |= units;
    }
}

#[derive(Clone, Debug)]
pub(super) struct Force<'a, const W: usize> {
    pub side: Side,
    pub units: Vec<Unit>,
    pub brigades: Vec<Brigade<'a, W>>,
    pub cinc: Cinc,
    /// In the order sent.
    pub runners: Vec<Runner>,
    pub sets: Sets<W>,
    pub relief: Relief,
    pub routed: u32,
    /// A bit for each brigade that has lost too many units in this morale phase.
    pub breaking: u64,
    /// The army breaks with this many units routed.
    pub breaks_at: u32,
    /// For each sector, a bit for each band that holds a unit.
    pub bands: Vec<u64>,
    /// The units on each spot, sector by sector.
    occupants: Vec<UnitSet<W>>,
    depth: usize,
}

impl<'a, const W: usize> Force<'a, W> {
    pub fn deploy(scenario: &'a Scenario, side: Side) -> Self {
        let (army, field, model, none) = (&scenario.armies[side], &scenario.field, &scenario.model, UnitSet::EMPTY);
        let cinc = &army.cinc;
        let mut force = Self {
            side,
            units: Vec::new(),
            brigades: Vec::new(),
            cinc: Cinc {
                spot: cinc.spot,
                crossing: Crossing::NONE,
                speed: cinc.speed,
                riding_to: None,
                troops: cinc.troops,
            },
            runners: Vec::new(),
            sets: Sets {
                standing: none,
                wavering: none,
                cavalry: none,
                artillery: none,
                firearms: none,
                elites: none,
                by_conduct: [none; Conduct::ALL.len()],
                moved: none,
                charging: none,
                charged: none,
                evaded: none,
                hit: none,
            },
            relief: Relief::default(),
            routed: 0,
            breaking: 0,
            breaks_at: Model::threshold(model.army_breaks_at, army.unit_count()) as u32,
            bands: vec![0; field.sectors.len()],
            occupants: vec![none; field.sectors.len() * usize::from(field.depth)],
            depth: field.depth.into(),
        };
        for brigade in &army.brigades {
            let mut members = none;
            brigade.units.iter().for_each(|unit| members.insert(force.enlist(scenario, unit, brigade.spot)));
            force.sets.put_under(brigade.order.into(), members);
            force.brigades.push(Brigade {
                members,
                summons: None,
                conduct: brigade.order.into(),
                opening: brigade.order,
                wanted: brigade.order,
                spot: brigade.spot,
                resolve: Model::threshold(model.brigade_breaks_at, members.len()) as u16,
                full_hits: force.hits_of(members),
                runners_out: 0,
                runners_sent: 0,
                attempts: 0,
            });
        }
        force
    }

    /// Adds a unit to the brigade that is being deployed.
    fn enlist(&mut self, scenario: &Scenario, unit: &crate::scenario::Unit, spot: Spot) -> usize {
        let (kind, index) = (&scenario.types[unit.kind], self.units.len());
        let has_firearm = kind.fire > 0 && kind.range > 0;
        self.units.push(Unit {
            luck: Luck::default(),
            draws: [0; _],
            spot,
            crossing: Crossing::NONE,
            hits: kind.hits,
            wavers_at: kind.hits - Model::threshold(scenario.model.wavers_at, kind.hits.into()) as u8,
            volleys: 0,
            quarry: 0,
            first_charger: 0,
            brigade: self.brigades.len() as u8,
            arm: kind.arm,
            pace: kind.pace,
            range: if has_firearm { kind.range } else { 0 },
            fire: kind.fire,
            melee: kind.melee,
            impetus: kind.impetus,
            elite: unit.elite,
        });
        self.sets.standing.insert(index);
        self.sets.cavalry.insert_if(index, kind.arm == Arm::Cavalry);
        self.sets.artillery.insert_if(index, kind.arm == Arm::Artillery);
        self.sets.firearms.insert_if(index, has_firearm);
        self.sets.elites.insert_if(index, unit.elite.is_some());
        self.enter(index, spot);
        index
    }

    /// Goes back to the state `start`, in the memory that it has.
    pub fn reset(&mut self, start: &Self) {
        self.units.copy_from_slice(&start.units);
        self.brigades.copy_from_slice(&start.brigades);
        self.bands.copy_from_slice(&start.bands);
        self.occupants.copy_from_slice(&start.occupants);
        self.runners.clear();
        (self.cinc, self.sets, self.relief, self.routed) = (start.cinc, start.sets, start.relief, start.routed);
    }

    pub fn unit_id(&self, index: usize) -> UnitId {
        UnitId { side: self.side, index }
    }

    pub fn brigade_id(&self, index: usize) -> BrigadeId {
        BrigadeId { side: self.side, index }
    }

    #[inline]
    fn slot(&self, spot: Spot) -> usize {
        usize::from(spot.sector) * self.depth + usize::from(spot.band)
    }

    #[inline]
    pub fn on(&self, spot: Spot) -> UnitSet<W> {
        self.occupants[self.slot(spot)]
    }

    #[inline]
    pub fn is_on(&self, spot: Spot) -> bool {
        self.bands[usize::from(spot.sector)] >> spot.band & 1 == 1
    }

    pub fn in_sector(&self, sector: u8) -> UnitSet<W> {
        let (mut bands, mut units) = (self.bands[usize::from(sector)], UnitSet::EMPTY);
        while bands != 0 {
            units |= self.on(Spot { sector, band: bands.trailing_zeros() as u8 });
            bands &= bands - 1;
        }
        units
    }

    pub fn hits_of(&self, units: UnitSet<W>) -> u32 {
        units.iter().map(|unit| u32::from(self.units[unit].hits)).sum()
    }

    #[inline]
    fn enter(&mut self, unit: usize, spot: Spot) {
        let slot = self.slot(spot);
        self.occupants[slot].insert(unit);
        self.bands[usize::from(spot.sector)] |= 1 << spot.band;
        self.units[unit].spot = spot;
    }

    /// Takes a unit off its spot.
    #[inline]
    pub fn lift(&mut self, unit: usize) {
        let spot = self.units[unit].spot;
        let slot = self.slot(spot);
        self.occupants[slot].remove(unit);
        self.bands[usize::from(spot.sector)] &= !(u64::from(self.occupants[slot].is_empty()) << spot.band);
    }

    #[inline]
    pub fn relocate(&mut self, unit: usize, to: Spot) {
        self.lift(unit);
        self.enter(unit, to);
    }

    #[inline]
    pub fn wound(&mut self, unit: usize, hits: u8) {
        self.units[unit].hits = self.units[unit].hits.saturating_sub(hits);
        self.sets.hit.insert_if(unit, hits > 0);
    }

    /// Hits count toward wavering only when a phase is over, since all its dice fall at once.
    pub fn note_wavering(&mut self, observer: &mut impl Observer) {
        for index in (self.sets.hit - self.sets.wavering).iter() {
            let unit = &self.units[index];
            self.sets.wavering.insert_if(index, unit.hits <= unit.wavers_at);
            if (1..=unit.wavers_at).contains(&unit.hits) {
                observer.see(Event::Waver(self.unit_id(index)));
            }
        }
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
        self.sets.put_under(conduct, self.brigades[brigade].members);
    }

    /// Keeps a CinC with his personal troops.
    pub fn follow_troops(&mut self) {
        if let Some(spot) = self.cinc.troops.and_then(|troops| self.brigadier_spot(troops)) {
            self.cinc.spot = spot;
        }
    }
}
