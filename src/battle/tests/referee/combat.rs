//! Fire and melee: who strikes whom, with how many dice, and what they need.

use super::{Referee, least};
use crate::battle::{Event, Strike, UnitId};
use crate::rules::{Conduct, Side};
use crate::scenario::Arm;

impl Referee<'_> {
    pub(super) fn fire(&mut self) {
        let mut strikes = Vec::new();
        for side in Side::BOTH {
            let mut picked = vec![0; self.pieces[side.enemy()].len()];
            strikes.extend(self.standing(side).into_iter().filter_map(|unit| self.shot(unit, &mut picked)));
        }
        self.suffer("fire", &strikes);
    }

    fn shot(&mut self, unit: UnitId, picked: &mut [u32]) -> Option<Strike> {
        let (model, kind, deeds) = (&self.scenario.model, self[unit].kind, self[unit].this_turn);
        let (wavers, nearest) = (self.wavers(unit), self.nearest_enemies(unit));
        if !self[unit].has_firearm() || self.distance(unit, *nearest.first()?) > kind.range.into() {
            return None;
        }
        let dice = if wavers { kind.fire.saturating_sub(model.wavering_dice) } else { kind.fire };
        let silences = [
            (deeds.quarry.is_some(), "charger holds its fire"),
            (kind.arm == Arm::Artillery && deeds.has_moved, "artillery moved and cannot fire"),
            (deeds.first_charger.is_some() && wavers, "wavering unit is charged and cannot fire"),
            (dice == 0, "has no die left to fire"),
        ];
        if let Some((_, case)) = silences.into_iter().find(|(applies, _)| *applies) {
            self.note(case);
            return None;
        }
        let (strike, close) = self.take(("fire from", unit), |event| match event {
            Event::Fire { strike, close } if strike.unit == unit => Some((strike, close)),
            _ => None,
        });
        let targets = deeds.first_charger.map_or(least(&nearest, |enemy| picked[enemy.index]), |charger| vec![charger]);
        assert!(targets.contains(&strike.target), "turn {}: {strike:?} is at none of {targets:?}", self.turn);
        picked[strike.target.index] += 1;
        if targets.len() < nearest.len() {
            self.note(if deeds.first_charger.is_some() { "fires at its charger" } else { "fires at the least picked" });
        }
        assert_eq!(close, self.distance(unit, strike.target) <= model.close_range.into(), "{strike:?}");
        self[unit].volleys += u8::from(close);
        self.note_if(wavers, "fires wavering");
        self.note_if(self.distance(unit, strike.target) > 10, "fires from very far");
        self.note_if(self.map.going(self[strike.target].spot).cover, "fires at ground that covers");
        self.note_if(self[unit].conduct == Conduct::Withdraw, "fires under Withdraw");
        let shifts = [
            (close, model.close_hit, "fires at close range"),
            (!close, model.long_hit, "fires at long range"),
            (deeds.has_moved, model.moved_penalty, "fires after moving"),
            (self.is_cover(self[strike.target].spot), model.cover_penalty, "fires at cover"),
        ];
        let need = self.need(&shifts);
        assert_eq!((strike.dice, strike.need), (dice, need), "turn {}: {strike:?}", self.turn);
        Some(strike)
    }

    pub(super) fn melee(&mut self) {
        let units = Side::BOTH.map(|side| self.standing(side)).concat();
        let strikes: Vec<Strike> = units.into_iter().filter_map(|unit| self.blow(unit)).collect();
        self.suffer("melee", &strikes);
    }

    fn blow(&mut self, unit: UnitId) -> Option<Strike> {
        let (model, kind, deeds) = (&self.scenario.model, self[unit].kind, self[unit].this_turn);
        let (target, is_charger) = (deeds.quarry.or(deeds.first_charger)?, deeds.quarry.is_some());
        let dice = if is_charger { kind.melee + kind.impetus } else { kind.melee };
        self.note_if(!is_charger && self[target].hits == 0, "first charger is shot down");
        if self[unit].hits == 0 || self[target].hits == 0 || dice == 0 {
            return None;
        }
        self.note_if(is_charger && deeds.first_charger.is_some(), "charger is charged");
        let meets_bayonets = (kind.arm, self[target].kind.arm) == (Arm::Cavalry, Arm::Infantry) && !self.wavers(target);
        let need = self.need(&[
            (true, model.melee_hit, "melee"),
            (self.wavers(unit), model.melee_wavering_penalty, "melee while wavering"),
            (self.wavers(target), -model.melee_wavering_bonus, "melee against a wavering foe"),
            (is_charger && self.is_cover(self[target].spot), model.melee_cover_penalty, "melee against cover"),
            (meets_bayonets, model.melee_cavalry_penalty, "cavalry against steady infantry"),
        ]);
        let due = Strike { unit, target, dice, need, hits: 0 };
        Some(self.take(("melee", due), |event| match event {
            Event::Melee(strike) if Strike { hits: 0, ..strike } == due => Some(strike),
            _ => None,
        }))
    }

    /// The sum of the numbers that apply, within the easiest and the hardest hit.
    fn need(&mut self, numbers: &[(bool, i8, &'static str)]) -> u8 {
        let (model, mut sum) = (&self.scenario.model, 0);
        for (_, number, case) in numbers.iter().filter(|(applies, ..)| *applies) {
            self.note(case);
            sum += number;
        }
        self.note_if(sum < model.easiest_hit, "easier than the easiest hit");
        self.note_if(sum > model.hardest_hit, "harder than the hardest hit");
        sum.clamp(model.easiest_hit, model.hardest_hit) as u8
    }

    /// All the hits of a phase fall at once.
    fn suffer(&mut self, phase: &'static str, strikes: &[Strike]) {
        let mut steady = Side::BOTH.map(|side| self.standing(side)).concat();
        steady.retain(|unit| !self.wavers(*unit));
        for strike in strikes {
            assert!(strike.hits <= strike.dice, "{strike:?}");
            self.count_luck(phase, strike.hits, strike.dice, f64::from(7 - strike.need) / 6.0);
            let target = &mut self[strike.target];
            target.hits = target.hits.saturating_sub(strike.hits);
            target.this_turn.was_hit |= strike.hits > 0;
        }
        for unit in steady {
            if self.wavers(unit) && self[unit].hits > 0 {
                self.expect(Event::Waver(unit));
            }
        }
    }
}
