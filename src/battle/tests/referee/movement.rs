//! The move phase. An advance does not name its target, so it must fit one of those that the rules allow.

use super::ground::Ground;
use super::map::{self, Paid};
use super::{Piece, Referee, least};
use crate::battle::{Event, Gait, UnitId};
use crate::rules::{Charged, Conduct, Side};
use crate::scenario::{Arm, Spot};

/// The fewest and the most friends that can have picked an enemy.
#[derive(Clone, Copy, Default)]
struct Picked {
    surely: u32,
    at_most: u32,
}

/// One way that a unit may go.
#[derive(Clone, Copy, Debug)]
struct Course {
    target: UnitId,
    crossing: Paid,
}

/// All that the events show of a unit's own move.
#[derive(Debug, PartialEq)]
struct Shown {
    step: Option<(Gait, Spot, Spot, bool)>,
    charges: Option<UnitId>,
}

impl<'a> Referee<'a> {
    pub(super) fn move_army(&mut self, side: Side) {
        let mut picked = vec![Picked::default(); self.pieces[side.enemy()].len()];
        for unit in self.standing(side) {
            let (deeds, conduct) = (self[unit].this_turn, self[unit].conduct);
            self[unit].conduct = conduct.lasting().into();
            match conduct {
                Conduct::Hold => self.note("holds still"),
                _ if deeds.first_charger.is_some() => self.note("is pinned by a charge"),
                _ if deeds.has_evaded => self.note("has spent its move evading"),
                Conduct::Retreat => self.retreat(unit),
                Conduct::Withdraw => self.withdraw(unit),
                Conduct::Oppose | Conduct::Assault if !self.seeks_the_enemy(unit) => self.head_for_objective(unit),
                Conduct::Oppose => self.oppose(unit, &mut picked),
                Conduct::Assault => self.assault(unit, &mut picked),
            }
        }
        for brigade in self.unbroken(side) {
            if self.post(brigade).conduct == Conduct::Retreat {
                self.expect(Event::RetreatEnds(brigade));
                self.headquarters[side].posts[brigade.index].conduct = Conduct::Hold;
            }
        }
        self.exits(side, false);
        self.leaders_follow();
    }

    pub(super) fn ground(&self, unit: UnitId) -> Ground<'a> {
        let mut enemies: Vec<Spot> = self.standing(unit.side.enemy()).iter().map(|enemy| self[*enemy].spot).collect();
        enemies.dedup();
        let (from, pace) = (self[unit].spot, self[unit].kind.pace);
        let is_narrow = |spot: &Spot| self.map.going(*spot).room.is_some();
        let others = if self.scenario.field.ground.is_empty() { Vec::new() } else { self.standing(unit.side) };
        let friends = others.iter().map(|friend| self[*friend].spot).filter(is_narrow).collect();
        Ground { map: self.map.clone(), side: unit.side, from, pace, friends, enemies }
    }

    fn retreat(&mut self, unit: UnitId) {
        let ground = self.ground(unit);
        self.note_if(ground.rear(None, 1).len() < ground.pace.into(), "coward's retreat is cut short");
        let has_moved = self.step(unit, Gait::Retreat, |paid| ground.rear(paid, 1).last().copied());
        self.note_if(has_moved, "coward retreats");
    }

    fn oppose(&mut self, unit: UnitId, picked: &mut [Picked]) {
        let (ground, model) = (self.ground(unit), &self.scenario.model);
        if ground.has_enemy_within(model.close_range, ground.from) {
            let has_moved = self.step(unit, Gait::FallBack, |paid| ground.refuge(paid, model.close_range));
            let is_whole = ground.rear(None, 1).last().is_some_and(|(end, _)| *end == self[unit].spot);
            return self.note(match (has_moved, is_whole) {
                (false, _) => "cannot fall back",
                (true, true) => "falls back",
                (true, false) => "falls back short",
            });
        }
        let stop = if self[unit].has_firearm() { self[unit].kind.range } else { model.standoff };
        let courses = self.courses(unit, &self.nearest_enemies(unit), picked);
        self.follow(unit, &courses, picked, |referee, course| {
            Some(advance(&ground, course.crossing, referee[course.target].spot, stop, model.close_range))
        });
        self.note_if(self[unit].spot != ground.from, "advances under Oppose");
        assert!(!ground.has_enemy_within(model.close_range, self[unit].spot), "{unit:?} opposed into close range");
    }

    fn assault(&mut self, unit: UnitId, picked: &mut [Picked]) {
        let (ground, model, piece) = (self.ground(unit), &self.scenario.model, self[unit].clone());
        let may_charge = piece.kind.arm != Arm::Artillery;
        let mut weak = self.standing(unit.side.enemy());
        weak.retain(|enemy| self.distance(unit, *enemy) <= ground.pace.into() && self.wavers(*enemy));
        let is_tempted = !weak.is_empty();
        weak.retain(|enemy| may_charge && ground.charge(self[*enemy].spot).is_some());
        let (weak, nearest) = (least(&weak, |enemy| self.distance(unit, enemy)), self.nearest_enemies(unit));
        match weak.first() {
            Some(enemy) if nearest.contains(enemy) => self.note("must charge a wavering enemy"),
            Some(_) => self.note("passes the nearest for a wavering enemy"),
            None => self.note_if(is_tempted, if may_charge { "charge is blocked" } else { "artillery stays out" }),
        }
        let is_loaded = piece.has_firearm() && piece.volleys < model.volleys_before_charge;
        let is_ready = may_charge && (!weak.is_empty() || !is_loaded);
        let mut courses = self.courses(unit, if weak.is_empty() { &nearest } else { &weak }, picked);

        let evader = courses.iter().map(|course| course.target).find(|target| {
            matches!(self.events.first(), Some(Event::Move { unit, gait: Gait::Evade, .. }) if unit == target)
                && is_ready
                && ground.charge(self[*target].spot).is_some()
        });
        if let Some(evader) = evader {
            assert!(self.evades(evader), "{evader:?} may not evade");
            self.note_if(self[evader].this_turn.has_moved, "evades after its own move");
            let ground = self.ground(evader);
            self.step(evader, Gait::Evade, |paid| ground.refuge(paid, model.close_range));
            self[evader].this_turn.has_evaded = true;
            courses.retain(|course| course.target == evader);
        }
        let ground = self.ground(unit);
        self.follow(unit, &courses, picked, |referee, Course { target, crossing }| {
            let Some(end) = ground.charge(referee[target].spot).filter(|_| is_ready) else {
                return Some(advance(&ground, crossing, referee[target].spot, 1, 0));
            };
            let step = (end != ground.from).then_some((Gait::Charge, ground.from, end, false));
            (!referee.evades(target)).then_some((Shown { step, charges: Some(target) }, None))
        });

        let quarry = self[unit].this_turn.quarry;
        self.note_if(evader.is_some(), if quarry.is_some() { "evades and is caught" } else { "evades and escapes" });
        assert!(weak.is_empty() || quarry.is_some() || evader.is_some(), "{unit:?} spared a wavering enemy");
    }

    /// Whether a unit falls back if it is charged now.
    fn evades(&self, unit: UnitId) -> bool {
        let piece = &self[unit];
        let is_free = !piece.this_turn.has_evaded && piece.this_turn.first_charger.is_none();
        let evades = self.scenario.rules.oppose_when_charged == Charged::Evades && piece.conduct == Conduct::Oppose;
        evades && is_free && !self.ground(unit).rear(None, 1).is_empty()
    }

    /// Of equally good `targets`, those that may be the least picked. A unit that has begun to cross carries on.
    fn courses(&self, unit: UnitId, targets: &[UnitId], picked: &[Picked]) -> Vec<Course> {
        let toward = |crossing: Paid| {
            let next = |target| self.map.next(unit.side, self[unit].spot, crossing, self[target].spot);
            let targets = least(targets, |target| crossing.is_some_and(|(toward, _)| toward != next(target)));
            let fewest = targets.iter().map(|target| picked[target.index].at_most).min();
            let targets = targets.into_iter().filter(move |target| Some(picked[target.index].surely) <= fewest);
            targets.map(move |target| Course { target, crossing })
        };
        self[unit].crossings.iter().copied().flat_map(toward).collect()
    }

    /// Reads a unit's move, which must be what `foresee` gives for one of the `courses`.
    fn follow(
        &mut self,
        mover: UnitId,
        courses: &[Course],
        picked: &mut [Picked],
        foresee: impl Fn(&Self, Course) -> Option<(Shown, Paid)>,
    ) {
        let step = self.take_if(|event| match event {
            Event::Move { unit, gait, from, to, crossing } if unit == mover && gait != Gait::Evade => {
                Some((gait, from, to, crossing))
            }
            _ => None,
        });
        let charges = self.take_if(|event| match event {
            Event::Charge { unit, target } if unit == mover => Some(target),
            _ => None,
        });
        let shown = Shown { step, charges };
        let fits = |course: &Course| {
            let (foreseen, crossing) = foresee(self, *course)?;
            (foreseen == shown).then_some((course.target.index, crossing))
        };
        let (mut targets, crossings): (Vec<_>, Vec<_>) = courses.iter().filter_map(fits).unzip();
        assert!(!targets.is_empty(), "turn {}: {mover:?} made {shown:?}, which fits none of {courses:?}", self.turn);
        targets.sort_unstable();
        targets.dedup();
        for target in &targets {
            picked[*target].surely += u32::from(targets.len() == 1);
            picked[*target].at_most += 1;
        }
        if let Some((gait, from, to, is_crossing)) = step {
            self.note_if(is_crossing, "unit is crossing");
            self.note_if(from.sector != to.sector && gait == Gait::Charge, "charges into another sector");
            self.note_if(from.sector != to.sector && gait == Gait::Advance, "advances into another sector");
            self.relocate(mover, to, 1);
        }
        self[mover].crossings = distinct(crossings);
        if let Some(target) = charges {
            assert_eq!(self.distance(mover, target), 1, "{mover:?} charged from afar");
            self.note_if(self.map.going(self[target].spot).cost > self[mover].kind.pace, "charges into costly ground");
            self[mover].volleys = 0;
            self[mover].this_turn.quarry = Some(target);
            self[target].this_turn.first_charger.get_or_insert(mover);
        }
    }

    /// Reads a move that has no target, and says whether there was one. It must be what `foresee` gives for something
    /// that the unit may have paid so far.
    pub(super) fn step(&mut self, mover: UnitId, due: Gait, foresee: impl Fn(Paid) -> Option<(Spot, Paid)>) -> bool {
        let shown = self.take_if(|event| match event {
            Event::Move { unit, gait, from, to, crossing } if (unit, gait) == (mover, due) => {
                Some((from, to, crossing))
            }
            _ => None,
        });
        let Piece { spot: from, ref crossings, .. } = self[mover];
        let fits = |paid: &Paid| foresee(*paid).map(|(to, paid)| (from, to, paid.is_some())) == shown;
        let after =
            distinct(crossings.iter().copied().filter(fits).map(|paid| foresee(paid).map_or(paid, |end| end.1)));
        assert!(!after.is_empty(), "turn {}: {mover:?} made {shown:?}, not {:?}", self.turn, foresee(crossings[0]));
        if let Some((_, to, is_crossing)) = shown {
            self.note_if(is_crossing && ![Gait::Advance, Gait::Withdraw].contains(&due), "pays its way to the rear");
            self.relocate(mover, to, if due == Gait::Recoil { self.scenario.model.retreat_moves } else { 1 });
        }
        self[mover].crossings = after;
        shown.is_some()
    }

    /// What holds for every move, whichever way it was worked out.
    fn relocate(&mut self, unit: UnitId, to: Spot, moves: u8) {
        let (ground, field) = (self.ground(unit), &self.scenario.field);
        assert!(to.band < field.depth && usize::from(to.sector) < field.sectors.len(), "{unit:?} left the field");
        assert!(to == ground.from || ground.is_free(to), "{unit:?} entered {to:?}, which is not free");
        let distance = |from| map::distance(field, from, to);
        let is_on_the_way = |(toward, _): &&(Spot, u8)| distance(*toward) < distance(ground.from);
        let paid = self[unit].crossings.iter().flatten().filter(is_on_the_way).map(|(_, paid)| *paid).max();
        // Coming out of a crossing one band further back is free.
        let sidesteps = ground.from.sector.abs_diff(to.sector);
        let allowance = u16::from(ground.pace * moves + sidesteps) + u16::from(paid.unwrap_or(0));
        assert!(distance(ground.from) <= allowance, "{unit:?} outran its move");
        self.note_if(to != ground.from && self.map.going(to).cost > ground.pace, "enters ground over several turns");
        self[unit].spot = to;
        self[unit].this_turn.has_moved = true;
        self.note_if(self.map.going(to).room.is_some() && self.ground(unit).is_full(to), "takes the last room");
    }
}

fn distinct(all: impl IntoIterator<Item = Paid>) -> Vec<Paid> {
    all.into_iter().fold(Vec::new(), |kept, paid| if kept.contains(&paid) { kept } else { [kept, vec![paid]].concat() })
}

fn advance(ground: &Ground<'_>, paid: Paid, goal: Spot, stop: u8, berth: u8) -> (Shown, Paid) {
    let (to, crossing) = ground.advance(paid, goal, stop, berth);
    let step = ((to, crossing) != (ground.from, paid)).then_some((Gait::Advance, ground.from, to, crossing.is_some()));
    (Shown { step, charges: None }, crossing)
}
