//! A slow, plain second reading of the rules. It rebuilds the field from the events alone, takes only the dice and
//! the lots on trust, and panics at an event that is wrong, missing or one too many.

mod combat;
mod comings;
mod command;
mod doctrine;
mod ground;
mod losses;
mod map;
mod marches;
mod movement;
mod obedience;
mod victory;

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use super::Fought;
use crate::battle::{Event, Staff, UnitId};
use crate::rules::{BySide, Conduct, Opening, Rating, Side};
use crate::scenario::{Brigade, Scenario, Spot, UnitType};
use command::Headquarters;
use map::{Map, Paid};
use obedience::{Circumstances, RollCase, UpshotCounts};

/// What the referee has come across, over any number of battles.
#[derive(Debug, Default)]
pub struct Seen {
    pub cases: BTreeMap<&'static str, u32>,
    /// For each kind of die: the successes beyond those expected, and the variance of that.
    pub luck: BTreeMap<&'static str, (f64, f64)>,
    /// The rolls for orders in each situation. They are counted only if this is `Some`.
    pub rolls: Option<BTreeMap<RollCase, UpshotCounts>>,
}

/// Each unit and each brigade has one, so none can be lost or counted twice.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fate {
    ToCome,
    OnField,
    Routed,
    Exited,
}

impl Fate {
    fn at_first(brigade: &Brigade) -> Self {
        if brigade.arrives.is_some() { Self::ToCome } else { Self::OnField }
    }
}

#[derive(Clone, Debug)]
struct Piece<'a> {
    kind: &'a UnitType,
    brigade: usize,
    elite: Option<Rating>,
    spot: Spot,
    /// What it may have paid toward a next spot. Events do not say which way it faces.
    crossings: Vec<Paid>,
    conduct: Conduct,
    hits: u8,
    volleys: u8,
    fate: Fate,
    this_turn: Deeds,
    was_hit_last_turn: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Deeds {
    has_moved: bool,
    has_evaded: bool,
    was_hit: bool,
    quarry: Option<UnitId>,
    first_charger: Option<UnitId>,
}

impl Piece<'_> {
    fn has_firearm(&self) -> bool {
        self.kind.fire > 0 && self.kind.range > 0
    }
}

struct Referee<'a> {
    scenario: &'a Scenario,
    map: Rc<Map<'a>>,
    staff: &'a Staff,
    /// Those still to be judged.
    events: &'a [Event],
    turn: u8,
    pieces: BySide<Vec<Piece<'a>>>,
    headquarters: BySide<Headquarters>,
    holders: Vec<Option<Side>>,
    /// For each brigade of the army whose command phase it is, how things stood as that began.
    turn_start: Vec<Circumstances>,
    seen: &'a mut Seen,
}

pub fn judge(scenario: &Scenario, battle: &Fought, seen: &mut Seen) {
    let mut referee = Referee {
        scenario,
        map: Rc::new(Map::new(&scenario.field)),
        staff: &battle.staff,
        events: &battle.events,
        turn: 0,
        pieces: BySide::new(|side| deploy(scenario, side)),
        headquarters: BySide::new(|side| Headquarters::new(&scenario.armies[side])),
        holders: scenario.field.places.iter().map(|place| place.held_by).collect(),
        turn_start: Vec::new(),
        seen,
    };
    if scenario.rules.opening_orders == Opening::Rolled {
        Side::BOTH.into_iter().for_each(|side| referee.opening_rolls(side, referee.unbroken(side)));
    }
    let outcome = loop {
        referee.play_turn();
        if let Some(outcome) = referee.outcome() {
            break outcome;
        }
    };
    assert_eq!(referee.events, [], "events after the end");
    assert_eq!(battle.outcome, outcome);
}

fn deploy(scenario: &Scenario, side: Side) -> Vec<Piece<'_>> {
    let brigades = scenario.armies[side].brigades.iter().enumerate();
    let units = brigades.flat_map(|(index, brigade)| brigade.units.iter().map(move |unit| (index, brigade, unit)));
    let pieces = units.map(|(index, brigade, unit)| Piece {
        kind: &scenario.types[unit.kind],
        brigade: index,
        elite: unit.elite,
        spot: brigade.spot,
        crossings: vec![None],
        conduct: brigade.order.into(),
        hits: scenario.types[unit.kind].hits,
        volleys: 0,
        fate: Fate::at_first(brigade),
        this_turn: Deeds::default(),
        was_hit_last_turn: false,
    });
    pieces.collect()
}

/// Whether `part` is `share` of `whole` or more.
fn reaches(part: usize, whole: usize, share: f64) -> bool {
    part as f64 / whole as f64 >= share - 1e-12
}

/// Those of `items` with the least `key`.
fn least<T: Copy, K: PartialOrd>(items: &[T], key: impl Fn(T) -> K) -> Vec<T> {
    let low = items.iter().map(|item| key(*item)).reduce(|low, next| if next < low { next } else { low });
    items.iter().copied().filter(|item| Some(key(*item)) == low).collect()
}

impl<'a> Index<UnitId> for Referee<'a> {
    type Output = Piece<'a>;

    fn index(&self, unit: UnitId) -> &Piece<'a> {
        &self.pieces[unit.side][unit.index]
    }
}

impl IndexMut<UnitId> for Referee<'_> {
    fn index_mut(&mut self, unit: UnitId) -> &mut Self::Output {
        &mut self.pieces[unit.side][unit.index]
    }
}

impl Referee<'_> {
    fn play_turn(&mut self) {
        self.turn += 1;
        self.expect(Event::Turn(self.turn));
        self.pieces
            .0
            .iter_mut()
            .flatten()
            .for_each(|piece| piece.was_hit_last_turn = std::mem::take(&mut piece.this_turn).was_hit);
        self.arrivals();
        self.check_ground();
        Side::BOTH.into_iter().for_each(|side| self.command(side));
        self.leaders_follow();
        let first = self.take("the initiative", |event| match event {
            Event::Initiative(side) => Some(side),
            _ => None,
        });
        self.count_luck("initiative", (first == Side::First).into(), 1, 0.5);
        self.move_army(first);
        self.move_army(first.enemy());
        self.fire();
        self.melee();
        self.morale(first);
        Side::BOTH.into_iter().for_each(|side| self.exits(side, true));
        self.take_places();
    }

    /// Nobody is on impassable ground, and no spot holds more units than it has room for.
    fn check_ground(&self) {
        for side in Side::BOTH.into_iter().filter(|_| !self.scenario.field.ground.is_empty()) {
            let spots = Vec::from_iter(self.standing(side).into_iter().map(|unit| self[unit].spot));
            for spot in spots.iter().chain([&self.headquarters[side].spot]) {
                let (going, count) = (self.map.going(*spot), spots.iter().filter(|other| *other == spot).count());
                assert!(!going.impassable, "turn {}: {spot:?} is impassable", self.turn);
                assert!(going.room.is_none_or(|room| count <= room.into()), "turn {}: {count} on {spot:?}", self.turn);
            }
        }
    }

    /// Takes the next event, if `read` makes something of it.
    fn take_if<T>(&mut self, read: impl Fn(Event) -> Option<T>) -> Option<T> {
        let found = read(*self.events.first()?)?;
        self.events = &self.events[1..];
        Some(found)
    }

    #[track_caller]
    fn take<T>(&mut self, due: impl std::fmt::Debug, read: impl Fn(Event) -> Option<T>) -> T {
        let Some(found) = self.take_if(read) else {
            panic!("turn {}: expected {due:?}, found {:?}", self.turn, self.events.first())
        };
        found
    }

    #[track_caller]
    fn expect(&mut self, due: Event) {
        self.take(due, |event| (event == due).then_some(()));
    }

    fn note(&mut self, case: &'static str) {
        self.note_if(true, case);
    }

    fn note_if(&mut self, happened: bool, case: &'static str) {
        if happened {
            *self.seen.cases.entry(case).or_default() += 1;
        }
    }

    fn count_luck(&mut self, kind: &'static str, successes: u8, dice: u8, chance: f64) {
        let (excess, variance) = self.seen.luck.entry(kind).or_default();
        *excess += f64::from(successes) - f64::from(dice) * chance;
        *variance += f64::from(dice) * chance * (1.0 - chance);
    }

    /// An army's units on the field, in the order listed.
    fn standing(&self, side: Side) -> Vec<UnitId> {
        let units = (0..self.pieces[side].len()).map(|index| UnitId { side, index });
        units.filter(|unit| self[*unit].fate == Fate::OnField).collect()
    }

    fn count(&self, side: Side, fate: Fate) -> usize {
        self.pieces[side].iter().filter(|piece| piece.fate == fate).count()
    }

    fn wavers(&self, unit: UnitId) -> bool {
        let Piece { kind, hits, .. } = self[unit];
        reaches((kind.hits - hits).into(), kind.hits.into(), self.scenario.model.wavers_at)
    }

    fn distance(&self, unit: UnitId, other: UnitId) -> u16 {
        map::distance(&self.scenario.field, self[unit].spot, self[other].spot)
    }

    fn nearest_enemies(&self, unit: UnitId) -> Vec<UnitId> {
        least(&self.standing(unit.side.enemy()), |enemy| self.distance(unit, enemy))
    }

    fn is_cover(&self, spot: Spot) -> bool {
        self.scenario.field.places.iter().any(|place| place.cover && place.spot == spot) || self.map.going(spot).cover
    }
}
