//! The built-in plans and strategies, as their descriptions have them. Any other is taken on trust.

use super::{Referee, least, map};
use crate::battle::{BrigadeId, UnitId};
use crate::doctrine::Doctrine;
use crate::rules::{Character, Conduct, Order, Side};
use crate::scenario::{Arm, Chooses};

impl Referee<'_> {
    pub(super) fn check_plan(&mut self, brigade: BrigadeId, wanted: Order) {
        let army = &self.scenario.armies[brigade.side];
        let (due, case) = match army.plan.name() {
            _ if !self.leaves_to_his_script(brigade.side, Chooses::Delivery) => return,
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

    /// Whether the CinC leaves a part of his work to a script, which he does if he thinks only about the `other`.
    fn leaves_to_his_script(&self, side: Side, other: Chooses) -> bool {
        let mind = self.scenario.mind(side);
        mind.forgoes.is_none() && (!mind.thinks() || mind.chooses == other)
    }

    fn adaptive(&self, brigade: BrigadeId) -> (Order, &'static str) {
        let (field, spot) = (&self.scenario.field, self.brigadier_spot(brigade));
        let (friends, enemies) = (self.in_sector(brigade, brigade.side), self.in_sector(brigade, brigade.side.enemy()));
        let (members, order, gap) = (self.members(brigade), self.post(brigade).conduct, self.gap(brigade));
        let count = |arm| members.iter().filter(|unit| self[**unit].kind.arm == arm).count();
        let (horse, guns) = (count(Arm::Cavalry), count(Arm::Artillery));
        let hits = |units: &[UnitId]| units.iter().map(|unit| u32::from(self[*unit].hits)).sum::<u32>();
        let is_guarding = field.places.iter().zip(&self.holders).any(|(place, holder)| {
            let is_near = map::distance(field, spot, place.spot) <= self.scenario.model.place_reach.into();
            is_near && place.points > 0 && *holder == Some(brigade.side)
        });
        let wavering = enemies.iter().filter(|enemy| self.wavers(**enemy)).count();
        let is_shaken = wavering * 4 >= enemies.len().max(1);
        let has_odds = hits(&friends) * 2 >= hits(&enemies) * 3;
        let (ours, theirs) = (self.points(brigade.side), self.points(brigade.side.enemy()));
        if self.is_cover(spot) {
            (Order::Hold, "adaptive keeps cover")
        } else if is_guarding && !is_shaken && (order == Conduct::Hold || gap > 3) {
            (Order::Hold, "adaptive guards")
        } else if gap > 3 {
            (Order::Oppose, "adaptive comes up")
        } else if gap > 2 && has_odds {
            (Order::Oppose, "adaptive closes before it attacks")
        } else if guns * 10 >= members.len() * 3 && guns > horse && gap > 1 {
            (Order::Oppose, "adaptive stands off with guns")
        } else if horse * 2 > members.len() && ours < theirs {
            (Order::Assault, "adaptive sends in the horse")
        } else if order == Conduct::Assault {
            (Order::Assault, "adaptive presses on")
        } else if gap == 1 {
            (Order::Assault, "adaptive meets the enemy")
        } else if is_shaken {
            (Order::Assault, "adaptive sallies")
        } else if has_odds {
            (Order::Assault, "adaptive has the odds")
        } else if self.scenario.turns - self.turn < 4 && ours <= theirs {
            (Order::Assault, "adaptive runs out of time")
        } else {
            (Order::Oppose, "adaptive skirmishes")
        }
    }

    /// The units of `side` in the brigadier's sector.
    fn in_sector(&self, brigade: BrigadeId, side: Side) -> Vec<UnitId> {
        let sector = self.brigadier_spot(brigade).sector;
        self.standing(side).into_iter().filter(|unit| self[*unit].spot.sector == sector).collect()
    }

    fn gap(&self, brigade: BrigadeId) -> u16 {
        let [first, second] = Side::BOTH.map(|side| self.in_sector(brigade, side));
        let distances = first.iter().flat_map(|unit| second.iter().map(|other| self.distance(*unit, *other)));
        distances.min().unwrap_or(u16::MAX)
    }

    /// Of the brigadiers who are `astray`, the CinC rides to `goal` and has sent runners to `sent`.
    pub(super) fn check_strategy(
        &mut self,
        side: Side,
        astray: &[BrigadeId],
        goal: Option<BrigadeId>,
        sent: &[BrigadeId],
    ) {
        if !self.leaves_to_his_script(side, Chooses::Orders) {
            return;
        }
        let (name, is_pinned) = (self.scenario.armies[side].strategy.name(), self.headquarters[side].troops.is_some());
        let claimants = match name {
            "silent" | "perfect" | "runner-once" | "runner-resend" => Vec::new(),
            "ride-only" | "ride-to-worst" | "shrewd" if is_pinned => Vec::new(),
            "ride-only" | "ride-to-worst" | "shrewd" => self.highest_in_rank(astray),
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
            let (good, harm) = self.prospects(brigade);
            let is_risky = harm > good + 1e-9;
            let order = self.post(brigade).conduct;
            let is_idle = order == Conduct::Hold && self.brigadier(brigade).character != Character::COWARDLY;
            let (sends, case) = match name {
                "silent" => (false, "silent says nothing"),
                "runner-once" if self.post(brigade).is_told => (false, "runner-once gives up"),
                "ride-only" if !is_pinned => (false, "ride-only leaves a man waiting"),
                "shrewd" if is_risky && !is_idle => (false, "shrewd spares a runner"),
                "shrewd" if order == Conduct::Oppose && self.journey(brigade) > 1 && self.gap(brigade) > 2 => {
                    (false, "shrewd leaves a distant man to come up")
                }
                _ if !self.may_send_to(brigade) => (false, "no runner is allowed"),
                "shrewd" if is_risky => (true, "shrewd risks a runner to an idle man"),
                _ => (true, "runner is sent"),
            };
            self.note(case);
            due.extend(sends.then_some(brigade));
        }
        let out = self.headquarters[side].runners.len();
        let at_hand = self.scenario.armies[side].cinc.aides.map_or(usize::MAX, |aides| usize::from(aides) - out);
        self.note_if((1..due.len()).contains(&at_hand), "aides run short");
        assert_eq!(sent.len(), due.len().min(at_hand), "turn {}: {name} sends to {sent:?} of {due:?}", self.turn);
        for _ in sent {
            let next = self.highest_in_rank(&due).into_iter().find(|brigade| sent.contains(brigade));
            assert!(next.is_some(), "turn {}: {name} sends to {sent:?}, before one of {due:?}", self.turn);
            due.retain(|brigade| Some(*brigade) != next);
        }
    }

    fn highest_in_rank(&self, brigades: &[BrigadeId]) -> Vec<BrigadeId> {
        let rank = |brigade: &BrigadeId| match self.scenario.armies[brigade.side].strategy.name() {
            "ride-only" => -f64::from(self.distance_from_cinc(*brigade)),
            "ride-to-worst" => (1.0 - self.prospects(*brigade).0) / f64::from(self.journey(*brigade)),
            "shrewd" => {
                let weight = |unit: &UnitId| if self[*unit].kind.arm == Arm::Cavalry { 2.0 } else { 1.0 };
                let size: f64 = self.members(*brigade).iter().map(weight).sum();
                size * (1.0 - self.prospects(*brigade).0) / f64::from(self.ride_turns(*brigade)).powi(2)
            }
            _ => 0.0,
        };
        let ranks: Vec<f64> = brigades.iter().map(rank).collect();
        let highest = ranks.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        brigades.iter().zip(ranks).filter(|(_, rank)| *rank >= highest - 1e-9).map(|(brigade, _)| *brigade).collect()
    }
}
