//! What holds when a file leaves things out, and that a printed scenario leaves nothing out.

use super::*;
use crate::source::{Fallback, Node, Origin, Source, check};

fn spots(army: &Army) -> Vec<(u8, u8)> {
    army.brigades.iter().map(|brigade| (brigade.spot.sector, brigade.spot.band)).collect()
}

fn brigades(count: usize) -> String {
    format!("brigade = [{}]", several(count, |_| "{ units = ['infantry'] }".into()))
}

#[test]
fn minimal_takes_the_turns_field_cinc_plan_and_strategy_of_meeting() {
    let essentials = |scenario: Scenario| {
        let Field { sectors, depth, sector_width, .. } = scenario.field;
        let command = |army: Army| {
            let cinc = (army.cinc.spot, army.cinc.speed, army.cinc.troops);
            (cinc, army.plan.name().to_owned(), army.strategy.name().to_owned())
        };
        (scenario.turns, sectors, depth, sector_width, scenario.armies.0.map(command))
    };
    assert_eq!(essentials(built_in("minimal", &[])), essentials(built_in("meeting", &[])));
}

#[test]
fn minimal_has_no_places_and_opposes_under_men_yet_to_be_rolled() {
    let scenario = built_in("minimal", &[]);
    assert_eq!((scenario.name.as_str(), scenario.field.places.len()), ("minimal", 0));
    assert_eq!(scenario.armies.0.each_ref().map(spots), [[(1, 2)], [(1, 8)]]);
    let brigade = &scenario.armies[First].brigades[0];
    assert_eq!((brigade.name.as_str(), brigade.order), ("Brigade 1", Order::Oppose));
    assert_eq!(brigade.brigadier.as_ref().unwrap().recruit, Default::default());
    let types: Vec<&str> = brigade.units.iter().map(|unit| scenario.types[unit.kind].name.as_str()).collect();
    assert_eq!(types, ["infantry", "infantry", "artillery"]);
}

#[test]
fn the_default_rules_are_the_published_ones() {
    let expected = toml::toml! {
        die = 6
        tie = "obeys"
        modifier = 0
        elite_modifier = 0
        rise_modifier = 0
        decline_modifier = 0
        auto_obey = 1
        auto_fail = 1
        coward_assault = 1
        disobeyed = "different-order"
        opening_orders = "briefed"
        runners = "one-at-a-time"
        runner_extra_turns = 0
        stale_runner = "rolls"
        oppose_when_charged = "caught"
        elites = true
        elite_must_outrank = true
        rating_table = [1, 2, 3, 4, 5, 1]
        character_table = ["cowardly", "cautious", "cautious", "unsure", "unsure", "brash"]
        max_rating = 5
        coward_max_rating = 4
        routed = "brigade-broken"
        brash_decline = false
        routed_enemy = "any-unit"
        visit = "obeyed"
    };
    assert_eq!(built_in("minimal", &[]).to_toml()["rules"], expected.into());
}

#[test]
fn brigades_are_dealt_from_the_center_out() {
    let dealt = |sectors: &str, count| {
        let scenario = text(&with_red(&format!("field.sectors = {sectors}"), &brigades(count)), &[]);
        spots(&scenario.armies[First]).into_iter().map(|(sector, _)| sector).collect::<Vec<_>>()
    };
    assert_eq!(dealt("['a']", 2), [0, 0]);
    assert_eq!(dealt("['a', 'b', 'c']", 4), [1, 0, 2, 1]);
    assert_eq!(dealt("['a', 'b', 'c', 'd']", 4), [2, 1, 3, 0]);
    assert_eq!(dealt("['a', 'b', 'c', 'd', 'e']", 5), [2, 1, 3, 0, 4]);
}

#[test]
fn on_a_shallow_field_each_army_keeps_to_its_half() {
    let bands = |depth| {
        let scenario = built_in("minimal", &[&format!("field.depth={depth}")]);
        scenario.armies.0.map(|army| army.brigades[0].spot.band)
    };
    assert_eq!([2, 3, 4, 5, 6].map(bands), [[0, 1], [0, 2], [1, 2], [1, 3], [2, 3]]);
}

#[test]
fn made_up_names_are_unique_in_an_army_and_outlast_other_changes() {
    let names = |count, sets: &[&str]| {
        let scenario = text(&with_red("", &brigades(count)), sets);
        brigadiers(&scenario.armies[First]).map(|man| man.name.clone()).collect::<Vec<_>>()
    };
    let all = names(64, &[]);
    assert_eq!(all.iter().collect::<std::collections::HashSet<_>>().len(), 64);
    assert_eq!(names(3, &["turns=5", "army.1.brigade.*.rating=2"]), all[..3]);
    // A name that the file gives to a later man is not made up for an earlier one.
    let pair = names(2, &[&format!("army.1.brigade.2.brigadier={}", all[0])]);
    assert!(pair[0] != all[0] && pair[1] == all[0], "{pair:?}");
}

#[test]
fn an_unnamed_brigade_does_not_take_the_name_of_another() {
    let scenario = text(&with_red("", &brigades(2)), &["army.1.brigade.2.name=Brigade 1"]);
    assert_eq!(scenario.armies[First].brigades[0].name, "Brigade 2");
}

#[test]
fn ridge_is_read_as_written() {
    let Scenario { rules, types, field, armies, .. } = built_in("ridge", &[]);
    assert!(rules.brash_decline);
    let jaeger = &types[armies[Second].brigades[0].units[2].kind];
    assert_eq!((jaeger.arm, jaeger.pace, jaeger.range, jaeger.melee, jaeger.hits), (Arm::Infantry, 1, 3, 3, 4));
    let places: Vec<_> = field.places.iter().map(|place| (place.cover, place.points, place.held_by)).collect();
    assert_eq!(places, [(true, 3, Some(Second)), (true, 0, None)]);
    assert_eq!(ratings(&armies[First]), [Some(2), Some(1), Some(3), None]);
    assert_eq!(brigadiers(&armies[First]).map(|man| man.modifier).collect::<Vec<_>>(), [0, 0, 1, 0]);
    let elites: Vec<_> = armies[First].brigades[1].units.iter().map(|unit| unit.elite).collect();
    assert_eq!(elites, [None, None, Some(4), None]);
    let cinc = &armies[Second].cinc;
    assert_eq!((cinc.troops, cinc.spot), (Some(1), Spot { sector: 1, band: 8 }));
    assert!(armies[Second].brigades[1].brigadier.is_none());
}

#[test]
fn every_default_passes_its_own_check() {
    let mut checked = 0;
    for (key, setting) in all_settings() {
        let Fallback::Value(default) = setting.default else { continue };
        let origin = Origin::whole(&Source::built_in(&key, default));
        let (mut table, mut problems) = (Node::table(&origin), Problems::default());
        *table.slot(setting.key, &origin).unwrap() = Node::parse_value(&origin);
        check(&mut table, "the test", vec![setting].leak(), &mut problems);
        assert!(problems.is_empty(), "{problems}");
        checked += 1;
    }
    assert!(checked > crate::rules::Switches::SETTINGS.len() + Model::SETTINGS.len());
}

#[test]
fn a_printed_scenario_loads_back_to_the_same_table() {
    let changes = ["army.1.plan_params.sally_at=45%", "rules.max_rating=9", "types.cavalry.move=3", "battle.morale=3"];
    for (name, sets) in BUILT_IN.iter().map(|file| (file.name, &[][..])).chain([("ridge", &changes[..])]) {
        let first = built_in(name, sets);
        let second = text(&toml::to_string(&first.to_toml()).unwrap(), &[]);
        assert_eq!(second.to_toml(), first.to_toml(), "{name}");
        // A setting that printing forgot would be missing from both tables.
        let facts = |scenario: Scenario| {
            let army = |army: Army| (army.plan.document().params().to_vec(), army.modifier, army.cinc, army.brigades);
            let Scenario {
                name,
                about,
                turns,
                rules,
                model,
                types,
                field,
                armies,
                victories,
                changes: _,
                attendance: _,
            } = scenario;
            format!("{:?}", (name, about, turns, rules, model, types, field, armies.0.map(army), victories))
        };
        assert_eq!(facts(second), facts(first));
    }
}
