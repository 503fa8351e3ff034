//! The move phase. An advance does not name its target, so it must fit one of those that the rules allow.

use super::ground::{self, Ground};
use super::{Referee, least};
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
    crossing: i32,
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
        self.leaders_follow();
    }

    pub(super) fn ground(&self, unit: UnitId) -> Ground<'a> {
        let mut enemies: Vec<Spot> = self.standing(unit.side.enemy()).iter().map(|enemy| self[*enemy].spot).collect();
        enemies.dedup();
        let (from, pace) = (self[unit].spot, self[unit].kind.pace);
        Ground { field: &self.scenario.field, side: unit.side, from, pace, enemies }
    }

    fn retreat(&mut self, unit: UnitId) {
        let rear = self.ground(unit).rear(1);
        self.note_if(rear.len() < self[unit].kind.pace.into(), "coward's retreat is cut short");
        if let Some(to) = rear.last() {
            self.note("coward retreats");
            self.withdraw(unit, Gait::Retreat, *to);
        }
    }

    fn oppose(&mut self, unit: UnitId, picked: &mut [Picked]) {
        let (ground, model) = (self.ground(unit), &self.scenario.model);
        if ground.has_enemy_within(model.close_range, ground.from) {
            let Some(to) = ground.refuge(model.close_range) else { return self.note("cannot fall back") };
            self.note(if ground.rear(1).last() == Some(&to) { "falls back" } else { "falls back short" });
            return self.withdraw(unit, Gait::FallBack, to);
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
            let to = self.evasion(evader).unwrap_or_else(|| panic!("{evader:?} may not evade"));
            self.note_if(self[evader].this_turn.has_moved, "evades after its own move");
            self.withdraw(evader, Gait::Evade, to);
            self[evader].this_turn.has_evaded = true;
            courses.retain(|course| course.target == evader);
        }
        let ground = self.ground(unit);
        self.follow(unit, &courses, picked, |referee, Course { target, crossing }| {
            let Some(end) = ground.charge(referee[target].spot).filter(|_| is_ready) else {
                return Some(advance(&ground, crossing, referee[target].spot, 1, 0));
            };
            let step = (end != ground.from).then_some((Gait::Charge, ground.from, end, false));
            referee.evasion(target).is_none().then_some((Shown { step, charges: Some(target) }, 0))
        });

        let quarry = self[unit].this_turn.quarry;
        self.note_if(evader.is_some(), if quarry.is_some() { "evades and is caught" } else { "evades and escapes" });
        assert!(weak.is_empty() || quarry.is_some() || evader.is_some(), "{unit:?} spared a wavering enemy");
    }

    /// Where a unit goes if it is charged now.
    fn evasion(&self, unit: UnitId) -> Option<Spot> {
        let piece = &self[unit];
        let is_free = !piece.this_turn.has_evaded && piece.this_turn.first_charger.is_none();
        let evades = self.scenario.rules.oppose_when_charged == Charged::Evades && piece.conduct == Conduct::Oppose;
        (evades && is_free).then(|| self.ground(unit).refuge(self.scenario.model.close_range))?
    }

    /// Of equally good `targets`, those that may be the least picked. A unit that has begun to cross carries on.
    fn courses(&self, unit: UnitId, targets: &[UnitId], picked: &[Picked]) -> Vec<Course> {
        let toward = |crossing: i32| {
            let targets = least(targets, |target| crossing * ground::heading(self[unit].spot, self[target].spot) <= 0);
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
        foresee: impl Fn(&Self, Course) -> Option<(Shown, i32)>,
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
        let (mut targets, mut crossings): (Vec<_>, Vec<_>) = courses.iter().filter_map(fits).unzip();
        assert!(!targets.is_empty(), "turn {}: {mover:?} made {shown:?}, which fits none of {courses:?}", self.turn);
        targets.sort_unstable();
        targets.dedup();
        crossings.sort_unstable();
        crossings.dedup();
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
        self[mover].crossings = crossings;
        if let Some(target) = charges {
            assert_eq!(self.distance(mover, target), 1, "{mover:?} charged from afar");
            self[mover].volleys = 0;
            self[mover].this_turn.quarry = Some(target);
            self[target].this_turn.first_charger.get_or_insert(mover);
        }
    }

    pub(super) fn withdraw(&mut self, unit: UnitId, gait: Gait, to: Spot) {
        self.expect(Event::Move { unit, gait, from: self[unit].spot, to, crossing: false });
        self.relocate(unit, to, if gait == Gait::Recoil { self.scenario.model.retreat_moves } else { 1 });
        self[unit].crossings = vec![0];
    }

    /// What holds for every move, whichever way it was worked out.
    fn relocate(&mut self, unit: UnitId, to: Spot, moves: u8) {
        let (ground, field) = (self.ground(unit), &self.scenario.field);
        assert!(to.band < field.depth && usize::from(to.sector) < field.sectors.len(), "{unit:?} left the field");
        assert!(!ground.enemies.contains(&to), "{unit:?} shares {to:?} with an enemy");
        let paid = self[unit].crossings.iter().map(|crossing| crossing * ground::heading(ground.from, to)).max();
        // Coming out of a crossing one band further back is free.
        let sidesteps = ground.from.sector.abs_diff(to.sector);
        let allowance = i32::from(ground.pace * moves + sidesteps) + paid.unwrap_or(0).max(0);
        assert!(i32::from(ground::distance(field, ground.from, to)) <= allowance, "{unit:?} outran its move");
        self[unit].spot = to;
        self[unit].this_turn.has_moved = true;
    }
}

fn advance(ground: &Ground<'_>, paid: i32, goal: Spot, stop: u8, berth: u8) -> (Shown, i32) {
    let (to, crossing) = ground.advance(paid, goal, stop, berth);
    let step = ((to, crossing) != (ground.from, paid)).then_some((Gait::Advance, ground.from, to, crossing != 0));
    (Shown { step, charges: None }, crossing)
}
