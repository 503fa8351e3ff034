//! The numbers of the battle model, which is ours and not the author's.

use crate::source::{Kind, settings};

const NEEDED: Kind = Kind::Whole(1, 7);
const SHIFT: Kind = Kind::Whole(-6, 6);
const SHARE: Kind = Kind::Number(0.01, 1.0);

settings! {
    /// The `[battle]` settings in force.
    pub struct Model {
        /// The distance up to which range is close.
        close_range: u8 = "1", Kind::Whole(1, 8);
        /// How near a unit with no firearm comes under Oppose.
        standoff: u8 = "3", Kind::Whole(2, 20);
        /// How often a unit fires at close range before it charges a steady enemy.
        volleys_before_charge: u8 = "1", Kind::Whole(0, 20);
        /// The face that hits at close range.
        close_hit: i8 = "4", NEEDED;
        /// The face that hits at long range.
        long_hit: i8 = "5", NEEDED;
        /// How much harder fire is after moving.
        moved_penalty: i8 = "1", SHIFT;
        /// How much harder fire is against cover.
        cover_penalty: i8 = "1", SHIFT;
        /// How many fire dice a wavering unit loses.
        wavering_dice: u8 = "1", Kind::Whole(0, 20);
        /// The face that hits in melee.
        melee_hit: i8 = "4", NEEDED;
        /// How much harder melee is for a wavering unit.
        melee_wavering_penalty: i8 = "1", SHIFT;
        /// How much easier melee is against a wavering foe.
        melee_wavering_bonus: i8 = "1", SHIFT;
        /// How much harder melee is against a defender in cover.
        melee_cover_penalty: i8 = "1", SHIFT;
        /// How much harder melee is for cavalry against steady infantry.
        melee_cavalry_penalty: i8 = "1", SHIFT;
        /// No fire or melee needs less than this face.
        easiest_hit: i8 = "2", Kind::Whole(1, 6);
        /// No fire or melee needs more than this face.
        hardest_hit: i8 = "6", Kind::Whole(1, 6);
        /// The face that a wavering unit needs to stand, when it has been hit.
        morale: u8 = "4", NEEDED;
        /// How many moves a unit retreats when it does not stand.
        retreat_moves: u8 = "1", Kind::Whole(1, 4);
        /// The share of its hits that a unit has lost when it wavers.
        wavers_at: f64 = "0.5", SHARE;
        /// The share of its units that a brigade has lost when it breaks.
        brigade_breaks_at: f64 = "0.5", SHARE;
        /// The share of its units that an army has lost when it breaks.
        army_breaks_at: f64 = "0.5", SHARE;
        /// How near a unit must be to take a place, or to contest it.
        place_reach: u8 = "1", Kind::Whole(0, 20);
        /// The points for each enemy unit routed.
        rout_points: u8 = "1", Kind::Whole(0, 100);
        /// How near an enemy must be to draw a unit from its objective.
        engage_range: u8 = "3", Kind::Whole(0, 64);
    }
}

impl Model {
    /// The face that is needed to hit: `face`, plus each amount by which it is `harder` that applies, kept between
    /// the easiest and the hardest hit.
    pub fn needed<const N: usize>(&self, face: i8, harder: [(bool, i8); N]) -> u8 {
        let sum = face + harder.iter().filter(|(applies, _)| *applies).map(|(_, amount)| amount).sum::<i8>();
        sum.max(self.easiest_hit).min(self.hardest_hit) as u8
    }

    /// What an army earns for so many enemy units routed.
    pub fn points_for_routs(&self, routed: u32) -> u32 {
        routed * u32::from(self.rout_points)
    }

    /// The least count that is `share` of `whole` or more.
    pub fn threshold(share: f64, whole: usize) -> usize {
        // 0.3 of 10 is 3, though the product of the floats is a hair above it.
        (share * whole as f64 - 1e-9).ceil() as usize
    }
}
