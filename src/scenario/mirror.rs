//! Whether the two armies are mirror images, so that each must score 50% under any rules.

use super::army::{Appointment, Cinc};
use super::field::Place;
use super::{Army, Brigade, Scenario, Spot};
use crate::doctrine::Doctrine;
use crate::formula::Fact;
use crate::rules::Side;

impl Scenario {
    /// Whether the field and the armies look the same from both baselines, sector by sector. Names may differ.
    pub fn is_mirror(&self) -> bool {
        let [first, second] = Side::BOTH.map(|side| self.army_seen_from(side));
        let places = |side| Vec::from_iter(self.field.places.iter().map(|place| self.place_seen_from(side, place)));
        let [near, far] = Side::BOTH.map(places);
        // A house rule that names a brigade or a place may bear on one army alone.
        let may_differ =
            self.has_swapped_names() || self.plans_name_one_end() || self.rules.roll_reads(&Fact::needs_names);
        // Of two victory rows that hold at once, the first wins, so even a matching pair favors one army.
        let may_differ = may_differ || !self.victories.is_empty();
        let going = |side, spot| self.field.going(self.spot_seen_from(side, spot));
        let has_even_ground = self.field.spots().all(|spot| going(Side::First, spot) == going(Side::Second, spot));
        first == second && near.iter().all(|place| far.contains(place)) && has_even_ground && !may_differ
    }

    fn spot_seen_from(&self, side: Side, spot: Spot) -> Spot {
        Spot { band: self.field.band_from_baseline(side, spot.band), ..spot }
    }

    fn place_seen_from(&self, side: Side, place: &Place) -> impl PartialEq + use<> {
        let Place { name: _, spot, cover, points, held_by, exit } = place;
        (self.spot_seen_from(side, *spot), *cover, *points, [held_by, exit].map(|army| army.map(|army| army == side)))
    }

    /// Every field is named, so that a new one cannot be forgotten here.
    fn army_seen_from(&self, side: Side) -> impl PartialEq {
        let Army { name: _, modifier, plan, strategy, cinc, brigades } = &self.armies[side];
        let Cinc { name: _, spot, speed, runner_speed, aides, troops, mind } = cinc;
        let brigade = |Brigade { name: _, brigadier, spot, order, arrives, objective, units }: &Brigade| {
            let man = brigadier.as_ref().map(|Appointment { name: _, recruit, modifier }| (*recruit, *modifier));
            let units = Vec::from_iter(units.iter().map(|unit| (unit.kind, unit.elite)));
            let objective = objective.map(|place| self.place_seen_from(side, &self.field.places[place]));
            (man, self.spot_seen_from(side, *spot), *order, *arrives, objective, units)
        };
        let doctrines = [plan.document().to_toml(), strategy.document().to_toml()];
        let cinc = (self.spot_seen_from(side, *spot), *speed, *runner_speed, *aides, *troops, *mind);
        (*modifier, doctrines, cinc, Vec::from_iter(brigades.iter().map(brigade)))
    }

    /// Such a place is near to one army and far from the other, even if it has a twin.
    fn plans_name_one_end(&self) -> bool {
        let is_at_one_end = |place: &&Place| {
            let [near, far] = Side::BOTH.map(|side| self.place_seen_from(side, place));
            near != far
        };
        self.field.places.iter().filter(is_at_one_end).any(|place| self.documents().any(|it| it.mentions(&place.name)))
    }

    /// Then a plan that names a brigade means another one in each army.
    fn has_swapped_names(&self) -> bool {
        let [first, second] = &self.armies.0;
        let twin_of = |brigade: &Brigade| second.brigades.iter().position(|other| other.name == brigade.name);
        first.brigades.iter().enumerate().any(|(at, brigade)| twin_of(brigade).is_some_and(|twin| twin != at))
    }
}

#[cfg(test)]
mod tests {
    use crate::scenario::fixtures::built_in;

    #[test]
    fn only_a_change_to_both_sides_keeps_a_mirror() {
        for set in ["rules.tie=willful", "types.cavalry.melee=5", "army.*.plan=assault", "army.1.brigade.1.name=Guard"]
        {
            assert!(built_in("meeting", &[set]).is_mirror(), "{set}");
        }
        for set in [
            "army.1.modifier=1",
            "army.2.plan=assault",
            "army.1.strategy_params.caution=3",
            "army.1.cinc.speed=4",
            "army.2.brigade.1.band=7",
            "army.2.brigade.4.rating=5",
            "army.1.brigade.2.units=[infantry]",
            "field.place.1.band=4",
            "field.place.2.held_by=Graustark",
            "field.depth=12",
            "army.1.cinc.aides=1",
            "army.1.cinc.thinking=1",
            "army.1.brigade.1.arrives=2",
            "field.place.2.exit=Graustark",
            "field.ground=[{name='Wood',bands=[4],cost=2}]",
            "victory=[{name='Early',when='lead > 3',winner='Graustark'}]",
            "rules.adjust=[{when=\"broken('Horse')\",add=1}]",
        ] {
            assert!(!built_in("meeting", &[set]).is_mirror(), "{set}");
        }
        assert!(!built_in("meeting", &["army.1.brigade.1.name=Horse", "army.1.brigade.4.name=Foot"]).is_mirror());
        assert!(!built_in("minimal", &[]).is_mirror());
    }

    #[test]
    fn a_plan_may_name_only_a_place_that_is_its_own_reflection() {
        let is_mirror = |name: &str| {
            let place = |name: &str, band: u8| format!("{{ name = '{name}', sector = 'center', band = {band} }}");
            let places = format!("field.place=[{}, {}, {}]", place("Near", 2), place("Mill", 5), place("Far", 8));
            let rules = format!("[{{ when = 'distance_to({name}) < 2', want = 'hold' }}, {{ want = 'assault' }}]");
            built_in("meeting", &[&places, &format!("army.*.plan={{ rule = {rules} }}")]).is_mirror()
        };
        assert_eq!(["Mill", "Near"].map(is_mirror), [true, false]);
    }
}
