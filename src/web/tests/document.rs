use super::*;
use crate::dice::Luck;
use crate::scenario::arbitrary;

const FORD: &str = r#"# The opening remark.
name = "The Ford"  # as the locals call it

[field]
sectors = ["west", "east"]

[[field.place]]
name = "Mill"
sector = "west"
band = 5
held_by = "Red"

# The attackers.
[[army]]
Name = "Red"
cinc = { name = "Otto", speed = 2 }

# The best men.
[[army.brigade]]
name = "Guard"
rating = 4.0  # a veteran
objective = "Mill"
units = ["infantry", "infantry"]

# The worst.
[[army.brigade]]
name = "Levy"
units = ["infantry"]

[[army]]
name = "Blue"
plan = { rule = [{ when = "brigade == Guard and holder(Mill) == us", want = "hold" }, { want = "assault" }] }

[[army.brigade]]
name = "Guard"
units = ["cavalry"]
"#;

fn described(text: &str) -> Value {
    ask(text, json!({ "kind": "edit" }))
}

fn edited(text: &str, change: impl FnOnce(&mut Value), renames: Value) -> Value {
    let mut tree = described(text)["tree"].take();
    change(&mut tree);
    ask(text, json!({ "kind": "edit", "tree": tree, "renames": renames }))
}

fn text_after(change: impl FnOnce(&mut Value)) -> String {
    edited(FORD, change, json!([]))["text"].as_str().unwrap().to_owned()
}

#[test]
fn a_changed_value_changes_nothing_else() {
    assert_eq!(text_after(|_| ()), FORD);
    assert_eq!(text_after(|it| it["army"][0]["brigade"][0]["rating"] = json!(4)), FORD);
    assert_eq!(text_after(|it| it["army"][0]["brigade"][0]["rating"] = json!(2)), FORD.replace("4.0", "2"));
    assert_eq!(text_after(|it| it["army"][0]["cinc"]["band"] = json!(1)), FORD.replace("2 }", "2, band = 1 }"));
    assert_eq!(text_after(|it| it["army"][0]["name"] = json!("Rot")), FORD.replace("Name = \"Red", "Name = \"Rot"));
    assert_eq!(text_after(|it| it["turns"] = json!(9)), FORD.replace("call it\n", "call it\nturns = 9\n"));
}

#[test]
fn a_brigade_takes_its_comments_along_and_a_new_one_joins_its_own_army() {
    let part = |from: &str, to: &str| &FORD[FORD.find(from).unwrap()..FORD.find(to).unwrap()];
    let (guard, levy) = (part("\n# The best", "\n# The worst"), part("\n# The worst", "\n[[army]]\nname = \"Blue"));
    let brigades =
        |change: fn(&mut Vec<Value>)| text_after(|it| change(it["army"][0]["brigade"].as_array_mut().unwrap()));
    assert_eq!(brigades(|all| all.swap(0, 1)), FORD.replace(&format!("{guard}{levy}"), &format!("{levy}{guard}")));
    assert_eq!(brigades(|all| drop(all.remove(0))), FORD.replace(guard, ""));
    let horse = format!("{levy}\n[[army.brigade]]\nunits = [{{ type = \"cavalry\" }}]\n");
    assert_eq!(brigades(|all| all.push(json!({ "units": [{ "type": "cavalry" }] }))), FORD.replace(levy, &horse));
}

#[test]
fn a_comment_in_a_list_stays_with_its_item() {
    let [a, b, c] = ["\n  1, # one", "\n  # Above two.\n  2, # two", "\n  3, # three"];
    let text = |items: &[&str]| format!("army = [ # all{}\n]\n", items.concat());
    let after = |items: Value| edited(&text(&[a, b, c]), |it| it["army"] = items, json!([]))["text"].take();
    assert_eq!(after(json!([1, 3])), text(&[a, c]));
    assert_eq!(after(json!([3, 2, 1])), text(&[c, b, a]));
    assert_eq!(after(json!([1, 2, 3, 4])), text(&[a, b, c, "\n  4,"]));
    let mixed = edited("army = [1, 2, # two\n  3 # three\n]", |it| it["army"] = json!([3, 2, 1]), json!([]));
    assert_eq!(mixed["tree"]["army"], json!([3, 2, 1]), "{}", mixed["text"]);
}

#[test]
fn all_that_refers_to_a_name_follows_it() {
    let rename = |pointer: &str, mut rename: Value| {
        rename["from"] = described(FORD)["tree"].pointer(pointer).unwrap().clone();
        rename["to"] = json!("O'Hara");
        let reply = edited(FORD, |it| *it.pointer_mut(pointer).unwrap() = json!("O'Hara"), json!([rename]));
        assert_eq!(reply["mistakes"], json!([]), "{}", reply["text"]);
        reply["tree"].clone()
    };
    let condition = |tree: &Value| tree["army"][1]["plan"]["rule"][0]["when"].clone();
    let tree = rename("/field/place/0/name", json!({ "of": "place" }));
    assert_eq!(tree["army"][0]["brigade"][0]["objective"], "O'Hara");
    assert_eq!(condition(&tree), "brigade == Guard and holder(\"O'Hara\") == us");
    let tree = rename("/army/1/brigade/0/name", json!({ "of": "brigade", "army": 1 }));
    assert_eq!(condition(&tree), "brigade == \"O'Hara\" and holder(Mill) == us");
    // Red's Guard is not Blue's.
    let tree = rename("/army/0/brigade/0/name", json!({ "of": "brigade", "army": 0 }));
    assert_eq!(condition(&tree), "brigade == Guard and holder(Mill) == us");
    assert_eq!(rename("/army/0/name", json!({ "of": "army" }))["field"]["place"][0]["held_by"], "O'Hara");
    assert_eq!(rename("/field/sectors/0", json!({ "of": "sector" }))["field"]["place"][0]["sector"], "O'Hara");
}

#[test]
fn a_change_is_written_into_the_text_or_kept_as_a_comment() {
    let sets = ["army.1.brigade.Guard.rating=2", "army.1.brigade.Nobody.rating=3"];
    assert_eq!(
        ask(FORD, json!({ "kind": "edit", "sets": sets }))["problems"][0]["cause"],
        "no `brigade` matches `Nobody`"
    );
    let reply = ask(FORD, json!({ "kind": "edit", "sets": sets, "keeps_misfits": true }));
    let comment = "\n# This change could not be made: army.1.brigade.Nobody.rating=3\n";
    assert_eq!(reply["text"], FORD.replace("4.0", "2") + comment);
    let reply = ask(FORD, json!({ "kind": "edit", "rule_set": "second-edition" }));
    assert_eq!(reply["loaded"]["readings"]["rules.adjust.1.when"], "the journey in turns is over 2");
    assert_eq!(reply["loaded"]["rollAsks"], json!(["journey", "in_person"]));
}

#[test]
fn a_mistake_names_its_control_and_its_line() {
    for (old, new, path, line) in [
        ("4.0", "9", json!(["army", 0, "brigade", 0, "rating"]), 21),
        ("speed = 2", "sped = 2", json!(["army", 0, "cinc", "sped"]), 16),
        ("== us", "== them", json!(["army", 1, "plan", "rule", 0, "when"]), 32),
        ("band = 5", "band = = 5", Value::Null, 10),
    ] {
        let mistake = &described(&FORD.replace(old, new))["mistakes"][0];
        assert_eq!((&mistake["path"], &mistake["line"]), (&path, &json!(line)), "{mistake}");
    }
}

#[test]
fn a_text_as_people_paste_it_and_a_manifest_are_edited_like_a_clean_one() {
    let change = |text: &str| edited(text, |it| it["turns"] = json!(9), json!([]))["loaded"]["inForce"].take();
    let ridge = built_in("ridge");
    let pasted = format!("\u{feff}{}", ridge.replace(' ', "\u{a0}").replace('\n', "\r").replace("true", "True"));
    assert!(change(ridge)["turns"] == 9 && change(&pasted) == change(ridge));
    assert_eq!(change(include_str!("../../../tests/data/format-1/manifest.toml"))["turns"], 9);
}

/// Changes one value of a tree, at any depth and to any shape.
fn scramble(tree: &mut Value, luck: Luck) {
    let pick = |count: usize| luck.nth(1).below(count);
    let fresh = [
        json!(3),
        json!("a \"b\"\n"),
        json!([]),
        json!({}),
        json!([{ "a": { "b": [{ "c": 0.5 }] } }]),
        json!([1, { "a": true }]),
    ];
    let fresh = fresh[luck.nth(2).below(fresh.len())].clone();
    match (luck.below(10), tree) {
        (0, Value::Object(table)) => drop(table.insert("new_key".to_owned(), fresh)),
        (1, Value::Object(table)) if !table.is_empty() => {
            drop(table.shift_remove(&table.keys().nth(pick(table.len())).unwrap().clone()))
        }
        (_, Value::Object(table)) if !table.is_empty() => {
            let at = pick(table.len());
            scramble(table.values_mut().nth(at).unwrap(), luck.nth(3));
        }
        (action, Value::Array(list)) if !list.is_empty() => match (action, pick(list.len())) {
            (0, at) => drop(list.remove(at)),
            (1, at) => list.insert(0, list[at].clone()),
            (2, _) => list.reverse(),
            (3, at) => list[at] = fresh,
            (_, at) => scramble(&mut list[at], luck.nth(3)),
        },
        (_, other) => *other = fresh,
    }
}

#[test]
fn the_text_always_says_what_the_tree_does() {
    let check = |text: &str, luck: Luck| {
        let mut text = text.to_owned();
        for step in 0..12 {
            let mut wanted = Value::Null;
            let change = |tree: &mut Value| {
                scramble(tree, luck.nth(step));
                wanted = tree.clone();
            };
            let reply = edited(&text, change, json!([]));
            text = reply["text"].as_str().unwrap().to_owned();
            // Without its armies, or in a later format, it is no scenario and has no tree.
            if wanted.get("army").is_none() || wanted["format"] == 3 {
                return;
            }
            assert_eq!(reply["tree"], wanted, "{text}");
        }
    };
    for (text, number) in BUILT_IN.iter().map(|file| file.text).chain([FORD]).cycle().zip(0..48) {
        check(text, Luck::seeded(number));
    }
    let random = |text: String| {
        check(&text, Luck::of_text(&text));
        Ok(())
    };
    arbitrary::runner(16).run(&arbitrary::scenario(), random).unwrap();
}
