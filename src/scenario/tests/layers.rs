//! The file, `--rules` and `--set`, and the files that a scenario names.

use super::*;
use crate::source::fixtures::context;

fn under_rules(scenario: &str, rules: &str, sets: &[&str]) -> Result<Scenario, Problems> {
    let folder = TempFolder::new();
    let sets = sets.iter().map(ToString::to_string).collect();
    let layers =
        Layers { rules: Some(folder.write("house.toml", rules)), sets, context: context(), ..Layers::default() };
    Draft::open(&folder.write("battle.toml", scenario), &context())?.with(&layers).scenario()
}

fn orders(army: &Army) -> Vec<Order> {
    army.brigades.iter().map(|brigade| brigade.order).collect()
}

#[test]
fn each_layer_covers_only_what_it_states() {
    let file = format!("[rules]\ndie = 8\nmodifier = 1\nauto_fail = 2\n[types.cavalry]\nmove = 3\nhits = 9\n{MINIMAL}");
    let house = "name = 'House'\n[rules]\nmodifier = 2\nauto_fail = 3\n[battle]\nmorale = 5\n[types.cavalry]\nmove = 4";
    let scenario = under_rules(&file, house, &["rules.auto_fail=5", "rules.auto_fail=4"]).unwrap();
    let Scenario { name, rules, model, types, .. } = scenario;
    assert_eq!((rules.auto_obey, rules.die, rules.modifier, rules.auto_fail), (1, 8, 2, 4));
    assert_eq!((name.as_str(), model.morale), ("battle", 5));
    assert_eq!((types[1].melee, types[1].hits, types[1].pace), (3, 9, 4));
}

#[test]
fn layers_are_judged_together() {
    let scenario = under_rules(MINIMAL, "rules.auto_fail = 8", &["rules.die=10"]).unwrap();
    assert_eq!((scenario.rules.auto_fail, scenario.rules.die), (8, 10));
    assert_eq!(only(under_rules(MINIMAL, "rules.auto_fail = 4", &["rules.die=4"])).source, "--set");
}

#[test]
fn a_mistake_in_a_rule_file_is_reported_there_once() {
    for (house, marked) in [("\nrules.tie = 'x'", "'x'"), ("\nrules.tye = 1", "tye"), ("\nturns = 0", "turns")] {
        let found = only(under_rules(MINIMAL, house, &[]));
        assert!(found.source.ends_with("house.toml") && found.line == 2 && found.marked == marked, "{found:?}");
    }
}

#[test]
fn rules_alone_take_no_scenario_keys() {
    let layers = Layers { sets: vec!["turns=3".into()], ..Layers::default() };
    let found = briefs(&Draft::rules_alone().with(&layers).rulebook().unwrap_err());
    assert_eq!(found.iter().map(|found| found.marked.as_str()).collect::<Vec<_>>(), ["turns"]);
}

#[test]
fn every_key_of_the_contract_sets_its_setting() {
    let sets = [
        "rules.tie=reroll",
        "turns=7",
        "types.cavalry.move=5",
        "army.1.strategy=silent",
        "army.Ruritania.cinc.speed=9",
        "army.1.brigade.\"West Wing\".order=hold",
        "army.2.brigade.*.rating=3",
        "army.1.plan_params.horse_gap=4",
        "army.2.strategy_params.caution=0.5",
    ];
    let Scenario { rules, turns, types, armies: BySide([first, second]), .. } = built_in("meeting", &sets);
    assert_eq!((rules.tie.to_string().as_str(), turns, types[1].pace), ("reroll", 7, 5));
    assert_eq!([first.strategy.name(), second.strategy.name()], ["silent", "shrewd"]);
    assert_eq!([first.cinc.speed, second.cinc.speed], [9, 3]);
    assert_eq!(orders(&first), [Order::Hold, Order::Oppose, Order::Oppose, Order::Hold]);
    assert_eq!(orders(&second), [Order::Oppose, Order::Oppose, Order::Oppose, Order::Hold]);
    assert_eq!([ratings(&first), ratings(&second)], [[None; 4], [Some(3); 4]]);
    assert_eq!([&first, &second].map(|army| army.plan.document().params()[0].1), [4.0, 3.0]);
    assert_eq!(second.strategy.document().params()[0].1, 0.5);
}

#[test]
fn a_brigade_goes_by_any_spelling_of_its_name_or_by_position() {
    for name in ["3", "\"East Wing\"", "'East Wing'", "East Wing", "east-wing", " \"East\\u0020Wing\" "] {
        let scenario = built_in("meeting", &[&format!("army.graustark.brigade.{name}.rating = 2")]);
        assert_eq!(ratings(&scenario.armies[Second]), [None, None, Some(2), None], "{name}");
    }
}

#[test]
fn quotes_make_a_name_of_digits_dots_and_stars() {
    for name in ["1", "St. Cyr = 2", "*"] {
        let sets = [format!("army.1.brigade.2.name='{name}'"), format!("army.1.brigade.\"{name}\".rating=2")];
        let scenario = built_in("meeting", &[&sets[0], &sets[1]]);
        assert_eq!(ratings(&scenario.armies[First]), [None, Some(2), None, None], "{name}");
    }
}

#[test]
fn a_value_is_toml_or_a_bare_word() {
    for (set, table, key, expected) in [
        ("rules.tie=willful", "rules", "tie", "'willful'"),
        ("rules.tie=\"Wilful\"", "rules", "tie", "'willful'"),
        ("rules.runners='one-per-turn'", "rules", "runners", "'one-per-turn'"),
        ("rules.modifier=-2", "rules", "modifier", "-2"),
        ("rules.modifier=+2", "rules", "modifier", "2"),
        ("rules.elites=false", "rules", "elites", "false"),
        ("rules.rating_table=[2, 3]", "rules", "rating_table", "[2, 3]"),
        ("rules.character_table=[\"brash\"]", "rules", "character_table", "['brash']"),
        ("rules.character_table=[brash,unsure]", "rules", "character_table", "['brash', 'unsure']"),
        ("rules={ die = 8 }", "rules", "die", "8"),
        ("rules={ die = 8 }", "rules", "brash_decline", "true"),
        ("battle.wavers_at=0.25", "battle", "wavers_at", "0.25"),
        ("battle.wavers_at=7%", "battle", "wavers_at", "0.07"),
        ("battle.wavers_at=1", "battle", "wavers_at", "1.0"),
    ] {
        assert_eq!(built_in("ridge", &[set]).to_toml()[table][key], expected.parse().unwrap(), "{set}");
    }
    for name in ["Kolin, 18 June = war", "1757", "1757-06-18", "1.5", "true"] {
        assert_eq!(built_in("ridge", &[&format!("name={name}")]).name, name);
    }
}

#[test]
fn a_key_reaches_into_a_unit_written_as_a_word_and_makes_a_new_type() {
    let sets = ["types.guard.based_on=jaeger", "types.infantry.melee=5", "army.1.brigade.Center.units.3.elite=5"];
    let scenario = built_in("ridge", &sets);
    assert_eq!(scenario.armies[First].brigades[1].units[3], Unit { kind: 2, name: None, elite: Some(5) });
    let guard = &scenario.types[4];
    assert_eq!((guard.name.as_str(), guard.range, guard.melee), ("guard", 3, 5));
}

#[test]
fn a_star_skips_personal_troops() {
    for set in ["rating=3", "character=brash", "modifier=1"] {
        for set in
            [format!("army.*.brigade.*.{set}"), format!("army.2.brigade.*={{ {} }}", set.replace("brash", "'brash'"))]
        {
            assert_eq!(built_in("ridge", &[&set]).armies[Second].brigadiers().count(), 3, "{set}");
        }
        assert!(only(try_text(RIDGE, &[&format!("army.2.brigade.Guard.{set}")])).cause.contains("personal troops"));
    }
    assert_eq!(orders(&built_in("ridge", &["army.2.brigade.*.order=assault"]).armies[Second]), [Order::Assault; 4]);
}

#[test]
fn a_star_cuts_a_rating_to_each_mans_cap() {
    for set in ["army.1.brigade.*.rating=5", "army.1.brigade.*.rating=20", "army.1.brigade.*={ rating = 5 }"] {
        assert_eq!(ratings(&built_in("ridge", &[set]).armies[First]), [Some(5), Some(5), Some(4), Some(5)], "{set}");
    }
    let cowards = built_in("ridge", &["army.2.brigade.*.character=cowardly"]);
    assert_eq!(ratings(&cowards.armies[Second]), [Some(4), Some(2), Some(4)]);
    assert!(brigadiers(&cowards.armies[Second]).all(|man| man.recruit.character == Some(Character::COWARDLY)));
    assert_eq!(only(try_text(RIDGE, &["army.1.brigade.3.rating=5"])).cause, "a Cowardly man cannot be rated 5");
}

#[test]
fn a_bad_flag_is_marked_and_has_a_fix() {
    for (set, marked, fix) in [
        ("turn=3", "turn", "did you mean `turns`?"),
        ("tie=willful", "tie", "as `rules.tie`"),
        ("army.3.modifier=1", "3", "from 1 to 2"),
        ("army.0.modifier=1", "0", "from 1 to 2"),
        ("army.99999999999999999999.modifier=1", "99999999999999999999", "from 1 to 2"),
        ("army.Ruritani.modifier=1", "Ruritani", "did you mean `Ruritania`?"),
        ("army.1.brigade.Guard.order=hold", "Guard", "`West Wing`, `Center`, `East Wing` or `Horse`"),
        ("army.*.brigade.*.ratting=1", "ratting", "did you mean `rating`?"),
        ("army.*.brigade.*.rating=high", "high", "a whole number"),
        ("types.cavalery.move=1", "cavalery", "did you mean `cavalry`?"),
        ("army.1.plan_params.horsegap=1", "horsegap", "did you mean `horse_gap`?"),
        ("army.1.plan.params.horse_gap=1", "params", "`plan_params`"),
        ("army.1.strategy=shrewed", "shrewed", "did you mean `shrewd`?"),
        ("rules.rating_table=1,2", "1,2", "[brackets]"),
        ("turns.last=3", "last", "end the key before it"),
        ("turns", "turns", "KEY=VALUE"),
        ("rules..tie=obeys", ".", "KEY=VALUE"),
        ("army.\"Ruritania.modifier=1", "\"Ruritania.modifier=1", "KEY=VALUE"),
        ("turns=", "", "from 1 to 200"),
    ] {
        let found = only(try_text(RIDGE, &[set]));
        assert!(found.source == "--set" && found.marked == marked && found.fix.contains(fix), "{set}: {found:?}");
    }
}

#[test]
fn a_star_is_content_with_one_match_but_not_with_none() {
    let scenario = built_in("ridge", &["army.*.brigade.Hussars.rating=1"]);
    assert_eq!(ratings(&scenario.armies[Second]), [Some(4), Some(2), Some(1)]);
    assert_eq!(only(try_text(MINIMAL, &["field.place.*.points=1"])).marked, "*");
}

#[test]
fn a_plan_is_a_name_a_path_from_the_file_or_written_in_place() {
    let folder = TempFolder::new();
    folder.write("games/plans/wary.toml", "params.late = 6\n[[rule]]\nwant = 'hold'");
    let load = |plan: &str| {
        let red = format!("plan = {plan}\nbrigade = [{{ units = ['cavalry'] }}]");
        folder.load("games/battle.toml", with_red("", &red))
    };
    for (plan, name, want) in [
        ("'assault'", "assault", "assault"),
        ("'plans/wary.toml'\nplan_params.late = 7", "wary", "hold"),
        ("{ rule = [{ want = 'oppose' }] }", "custom", "oppose"),
    ] {
        let printed = toml::to_string(&load(plan).unwrap().to_toml()).unwrap();
        // Loaded again from no folder, since a printed scenario needs no other file.
        let plan = text(&printed, &[]).armies[First].plan.document().to_toml();
        assert_eq!((plan["name"].as_str(), plan["rule"][0]["want"].as_str()), (Some(name), Some(want)));
    }
    let missing = only(load("'wary.toml'"));
    assert!(missing.source.ends_with("battle.toml") && missing.cause.starts_with("there is no file"), "{missing:?}");
}

#[test]
fn a_mistake_in_a_plan_of_both_armies_is_reported_once_in_its_own_file() {
    let plan = TempFolder::new();
    let path = plan.write("wary.toml", "[[rule]]\nwhen = 'trun > 1'\nwant = 'hold'\n[[rule]]\nwant = 'oppose'");
    let found = only(try_text(MINIMAL, &[&format!("army.*.plan={}", path.display())]));
    assert!(found.source.ends_with("wary.toml") && found.line == 2 && found.marked == "trun", "{found:?}");
}

#[test]
fn a_file_from_a_windows_editor_loads() {
    let windows = RIDGE.replace('\n', "\r\n");
    let wide: Vec<u8> = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [wide, encoding_rs::WINDOWS_1252.encode(&windows).0.into_owned()] {
        assert_eq!(TempFolder::new().load("a.toml", bytes).unwrap().to_toml(), built_in("ridge", &[]).to_toml());
    }
}

#[test]
fn a_scenario_that_is_not_there_says_so() {
    let folder = TempFolder::new();
    let open = |path: &std::path::Path| only(Draft::open(path, &context()).and_then(Draft::scenario));
    assert_eq!(open("rigde".as_ref()).fix, "did you mean `ridge`?");
    assert!(open(&folder.0.path().join("none.toml")).cause.starts_with("there is no file"));
    assert!(open(folder.0.path()).cause.ends_with("is a folder"));
    assert!(open(&folder.write("map.png", b"\x89PNG\0")).cause.ends_with("is not a text file"));
}
