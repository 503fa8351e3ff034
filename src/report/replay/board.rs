//! Where everyone stands and what he is doing, as a battle's events go by.

use serde_json::{Value, json};

use super::cast::Cast;
use crate::battle::{BrigadeId, Dismissal, Event, UnitId};
use crate::report::phrase::titled;
use crate::rules::{BySide, Conduct, Order, Side};
use crate::scenario::{Scenario, Spot};

#[derive(Clone, Copy, PartialEq)]
struct UnitMarker {
    brigade: usize,
    spot: Spot,
    conduct: Conduct,
    hits: u8,
    wavers: bool,
    is_routed: bool,
    is_to_come: bool,
    has_exited: bool,
}

struct BrigadeMarker {
    conduct: Conduct,
    /// Whether he is off the wanted order because he did something else than he was sent.
    is_wayward: bool,
    /// It has broken, or left by its exit.
    is_gone: bool,
    /// Where the brigadier is, or was last.
    spot: Spot,
}

struct RunnerMarker {
    brigade: BrigadeId,
    order: Order,
    from: Spot,
    journey: u16,
    due: u16,
}

pub(super) struct Board<'a> {
    cast: Cast<'a>,
    turn: u16,
    pieces: BySide<Vec<UnitMarker>>,
    /// The pieces as the last picture had them.
    pictured: BySide<Vec<UnitMarker>>,
    brigades: BySide<Vec<BrigadeMarker>>,
    cincs: BySide<Spot>,
    runners: Vec<RunnerMarker>,
    /// A retreat is shown until its turn ends, so that the reader sees why the units ran.
    retreats_over: Vec<BrigadeId>,
    holders: Vec<Option<Side>>,
    /// The army whose orders must not be shown.
    pub sealed: Option<Side>,
}

pub(super) fn spot(spot: Spot) -> Value {
    json!([spot.sector, spot.band])
}

/// The spots that a rider passes between two others, so that he is drawn over the bridge and not through the river.
pub(super) fn spots_between(scenario: &Scenario, side: Side, from: Spot, to: Spot) -> Value {
    scenario.field.way_over_ground(side, from, to).skip(1).filter(|at| *at != to).map(spot).collect()
}

/// The viewer counts units through both armies.
pub(super) fn unit_number(scenario: &Scenario, unit: UnitId) -> usize {
    unit.index + if unit.side == Side::First { 0 } else { scenario.armies[Side::First].unit_count() }
}

/// And brigades likewise.
pub fn brigade_number(scenario: &Scenario, brigade: BrigadeId) -> usize {
    brigade.index + if brigade.side == Side::First { 0 } else { scenario.armies[Side::First].brigades.len() }
}

impl<'a> Board<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let cast = Cast::new(scenario);
        let piece = |unit: UnitId| {
            let role = cast.role(unit);
            let brigade = &scenario.armies[unit.side].brigades[role.brigade.index];
            UnitMarker {
                brigade: role.brigade.index,
                spot: brigade.spot,
                conduct: brigade.order.into(),
                hits: role.hits,
                wavers: false,
                is_routed: false,
                is_to_come: brigade.arrives.is_some(),
                has_exited: false,
            }
        };
        let pieces = BySide::new(|side| {
            (0..scenario.armies[side].unit_count()).map(|index| piece(UnitId { side, index })).collect()
        });
        let brigades = BySide::new(|side| {
            let brigades = scenario.armies[side].brigades.iter();
            brigades
                .map(|it| BrigadeMarker { conduct: it.order.into(), is_wayward: false, is_gone: false, spot: it.spot })
                .collect()
        });
        Self {
            cast,
            turn: 0,
            pieces,
            pictured: BySide::new(|_| Vec::new()),
            brigades,
            cincs: BySide::new(|side| scenario.armies[side].cinc.spot),
            runners: Vec::new(),
            retreats_over: Vec::new(),
            holders: scenario.field.places.iter().map(|place| place.held_by).collect(),
            sealed: None,
        }
    }

    pub fn follow(&mut self, event: Event) {
        self.cast.follow(event);
        match event {
            Event::Turn(turn) => {
                self.turn = turn.into();
                std::mem::take(&mut self.retreats_over).into_iter().for_each(|brigade| self.halt(brigade));
            }
            Event::RetreatEnds(brigade) => self.retreats_over.push(brigade),
            Event::BrigadierAt { brigade, spot } => self.brigade(brigade).spot = spot,
            Event::CincAt { side, spot } => self.cincs[side] = spot,
            Event::Decree { brigade, order }
            | Event::DelayEnds { brigade, order }
            | Event::Visit { brigade, order, is_rolled: false } => self.adopt(brigade, order.into(), order),
            Event::Ride { toward, to, .. } => self.cincs[toward.side] = to,
            Event::Dispatch { brigade, order, journey, due, .. } => {
                self.runners.push(RunnerMarker { brigade, order, from: self.cincs[brigade.side], journey, due });
            }
            Event::Dismiss { brigade, why, .. } => self.drop_runner(brigade, why != Dismissal::Recalled),
            Event::Roll { brigade, sent, in_person, reception, .. } => {
                if !in_person {
                    self.drop_runner(brigade, true);
                }
                match reception.carries_on() {
                    true => self.brigade(brigade).is_wayward = reception.strays,
                    false => self.adopt(brigade, reception.conduct, sent),
                }
            }
            Event::EliteRoll { unit, sent, follows_order: true, .. } => self.piece(unit).conduct = sent.into(),
            Event::Stance { brigade, wanted, conduct } => self.brigade(brigade).is_wayward &= conduct != wanted,
            Event::Arrive { unit, spot } => {
                let piece = self.piece(unit);
                (piece.spot, piece.is_to_come) = (spot, false);
            }
            Event::Exit { unit, .. } => self.piece(unit).has_exited = true,
            Event::Move { unit, to, .. } => self.piece(unit).spot = to,
            Event::Fire { strike, .. } | Event::Melee(strike) => {
                self.piece(strike.target).hits = self.cast.role(strike.target).hits
            }
            Event::Waver(unit) => self.piece(unit).wavers = true,
            Event::Rout { unit, .. } => {
                let piece = self.piece(unit);
                (piece.hits, piece.is_routed) = (0, true);
            }
            Event::BrigadeBreaks(brigade) | Event::BrigadeGone(brigade) => self.brigade(brigade).is_gone = true,
            Event::Take { side, place } => self.holders[place] = Some(side),
            _ => {}
        }
    }

    fn piece(&mut self, unit: UnitId) -> &mut UnitMarker {
        &mut self.pieces[unit.side][unit.index]
    }

    fn brigade(&mut self, brigade: BrigadeId) -> &mut BrigadeMarker {
        &mut self.brigades[brigade.side][brigade.index]
    }

    fn members(&mut self, brigade: BrigadeId) -> impl Iterator<Item = &mut UnitMarker> {
        let members = self.pieces[brigade.side].iter_mut().filter(move |piece| piece.brigade == brigade.index);
        members.filter(|piece| !piece.is_routed && !piece.has_exited)
    }

    fn adopt(&mut self, brigade: BrigadeId, conduct: Conduct, sent: Order) {
        let marker = self.brigade(brigade);
        (marker.conduct, marker.is_wayward) = (conduct, conduct != sent);
        self.members(brigade).for_each(|piece| piece.conduct = conduct);
    }

    fn halt(&mut self, brigade: BrigadeId) {
        self.brigade(brigade).conduct = Conduct::Hold;
        let retreating = self.members(brigade).filter(|piece| piece.conduct == Conduct::Retreat);
        retreating.for_each(|piece| piece.conduct = Conduct::Hold);
    }

    fn drop_runner(&mut self, brigade: BrigadeId, is_due: bool) {
        let is_he = |runner: &RunnerMarker| runner.brigade == brigade && (runner.due == self.turn) == is_due;
        if let Some(at) = self.runners.iter().position(is_he) {
            self.runners.remove(at);
        }
    }

    /// The field as it stands. Of the units it has only those that changed since the last picture.
    pub fn picture(&mut self) -> Value {
        let scenario = self.cast.scenario;
        let (mut units, mut wayward) = (Vec::new(), Vec::new());
        for side in Side::BOTH {
            for (index, piece) in self.pieces[side].iter().enumerate() {
                if self.pictured[side].get(index) != Some(piece) {
                    units.push(json!({
                        "id": unit_number(scenario, UnitId { side, index }),
                        "spot": spot(piece.spot),
                        "order": titled(piece.conduct),
                        "hits": piece.hits,
                        "wavers": piece.wavers,
                        "routed": piece.is_routed,
                        "toCome": piece.is_to_come,
                        "exited": piece.has_exited,
                    }));
                }
            }
            let strays = self.brigades[side].iter().enumerate().filter(|(_, it)| it.is_wayward && !it.is_gone);
            for (index, marker) in strays.filter(|_| self.sealed != Some(side)) {
                let brigade = brigade_number(scenario, BrigadeId { side, index });
                wayward.push(json!({ "brigade": brigade, "order": titled(marker.conduct) }));
            }
        }
        self.pictured.clone_from(&self.pieces);
        json!({
            "units": units,
            "wayward": wayward,
            "cincs": self.cincs.0.map(spot),
            "runners": self.runners.iter().map(|runner| self.runner(runner)).collect::<Value>(),
            "holders": self.holders.iter().map(|holder| holder.map(|side| side as u8)).collect::<Value>(),
        })
    }

    fn runner(&self, runner: &RunnerMarker) -> Value {
        let RunnerMarker { brigade, order, from, journey, due } = *runner;
        let to = self.brigades[brigade.side][brigade.index].spot;
        json!({
            "brigade": brigade_number(self.cast.scenario, brigade),
            "order": if self.sealed == Some(brigade.side) { String::new() } else { titled(order) },
            "from": spot(from),
            "via": spots_between(self.cast.scenario, brigade.side, from, to),
            "to": spot(to),
            "due": due,
            "progress": f64::from(journey + self.turn - due) / f64::from(journey + 1),
        })
    }
}
