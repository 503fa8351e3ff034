//! The built-in plans and strategies, as their descriptions have them. Any other is taken on trust.

use super::{Referee, ground, least};
use crate::battle::{BrigadeId, UnitId};
use crate::doctrine::Doctrine;
use crate::rules::{Conduct, Order, Side};
use crate::scenario::Arm;

impl Referee<'_> {
    pub(super) fn check_plan(&mut self, brigade: BrigadeId, wanted: Order) {
        let army = &self.scenario.armies[brigade.side];
        let (due, case) = match army.plan.name() {
            "assault" => (Order::Assault, "plan assault"),
            "oppose" => (Order::Oppose, "plan oppose"),
            "hold" => (Order::Hold, "plan hold"),
            "opening" => (army.brigades[brigade.index].order, "plan opening"),
            "adaptive" => self.adaptive(brigade),
            _ => return,
        };
        self.note(case);
        assert_eq!(wanted, due, "turn {}: {case}, for {brigade:?}", self.turn);
    }

    fn adaptive(&self, brigade: BrigadeId) -> (Order, &'static str) {
        let (field, spot) = (&self.scenario.field, self.brigadier_spot(brigade));
        let in_sector = |side| -> Vec<UnitId> {
            self.standing(side).into_iter().filter(|unit| self[*unit].spot.sector == spot.sector).collect()
        };
        let (friends, enemies) = (in_sector(brigade.side), in_sector(brigade.side.enemy()));
        let is_horse = self.members(brigade).iter().all(|unit| self[*unit].kind.arm == Arm::Cavalry);
        let is_engaged = |friend: &UnitId| enemies.iter().any(|enemy| self.distance(*friend, *enemy) <= 2);
        let is_guarding = field.places.iter().zip(&self.holders).any(|(place, holder)| {
            let is_near = ground::distance(field, spot, place.spot) <= self.scenario.model.place_reach.into();
            is_near && place.points > 0 && *holder == Some(brigade.side)
        });
        let wavering = enemies.iter().filter(|enemy| self.wavers(**enemy)).count();
        if self.is_cover(spot) {
            (Order::Hold, "adaptive keeps cover")
        } else if is_horse && !friends.iter().any(is_engaged) {
            (Order::Oppose, "adaptive saves the horse")
        } else if is_guarding && wavering * 10 < enemies.len().max(1) * 3 {
            (Order::Hold, "adaptive guards")
        } else {
            (Order::Assault, if is_guarding { "adaptive sallies" } else { "adaptive attacks" })
        }
    }

    /// Of the brigadiers who are `astray`, the CinC rides to `goal` and has sent runners to `sent`.
    pub(super) fn check_strategy(
        &mut self,
        side: Side,
        astray: &[BrigadeId],
        goal: Option<BrigadeId>,
        sent: &[BrigadeId],
    ) {
        let (name, is_pinned) = (self.scenario.armies[side].strategy.name(), self.headquarters[side].troops.is_some());
        let claimants = match name {
            "silent" | "perfect" | "runner-once" | "runner-resend" => Vec::new(),
            "ride-only" | "ride-to-worst" | "shrewd" if is_pinned => Vec::new(),
            "ride-only" => least(astray, |brigade| self.distance_from_cinc(brigade)),
            // A quotient of two whole numbers, so that equal ranks are equal floats.
            "ride-to-worst" | "shrewd" => least(astray, |brigade| {
                let (good, _, all) = self.prospects(brigade);
                -f64::from(all - good) / f64::from(all * u32::from(self.journey(brigade)))
            }),
            _ => return,
        };
        let kept = least(&claimants, |brigade| self.headquarters[side].riding_to != Some(brigade));
        let nearest = least(&kept, |brigade| self.distance_from_cinc(brigade));
        self.note_if(kept.len() < claimants.len(), "CinC keeps to his man");
        self.note_if(nearest.len() < kept.len(), "CinC takes the nearer of equals");
        self.note_if(nearest.len() > 1, "CinC draws lots");
        let is_right = goal.map_or(nearest.is_empty(), |goal| nearest.contains(&goal));
        assert!(is_right, "turn {}: {name} rides to {goal:?}, not one of {nearest:?}", self.turn);

        let mut due = Vec::new();
        for brigade in astray.iter().copied().filter(|brigade| Some(*brigade) != goal) {
            let (good, harm, _) = self.prospects(brigade);
            let (sends, case) = match name {
                "silent" => (false, "silent says nothing"),
                "runner-once" if self.post(brigade).is_told => (false, "runner-once gives up"),
                "ride-only" if !is_pinned => (false, "ride-only leaves a man waiting"),
                "shrewd" if harm > good => (false, "shrewd spares a runner"),
                _ if !self.may_send_to(brigade) => (false, "no runner is allowed"),
                _ => (true, "runner is sent"),
            };
            self.note(case);
            due.extend(sends.then_some(brigade));
        }
        assert_eq!(sent, due, "turn {}: the runners of {name}", self.turn);
    }

    /// The faces on which a runner does good, those on which he does harm, and all.
    fn prospects(&self, brigade: BrigadeId) -> (u32, u32, u32) {
        let (summons, post) = (self.summons(brigade), self.post(brigade));
        let ends: Vec<Conduct> =
            summons.faces().map(|(_, verdict)| summons.receive(post.wanted, verdict).conduct).collect();
        let count = |conduct: Conduct| ends.iter().filter(|end| **end == conduct).count() as u32;
        let (good, all) = (count(post.wanted.into()), ends.len() as u32);
        (good, all - good - count(post.conduct), all)
    }
}
