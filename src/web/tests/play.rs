use super::*;

/// The CinCs are three turns' ride from their brigades, and the armies do not meet in that time.
const FAR: &str = r#"
field = { sectors = ["plain"], depth = 40 }
[[army]]
name = "Red"
cinc = { band = 0, speed = 2, aides = 1 }
brigade = [
  { name = "Van", brigadier = "Otto", rating = 3, character = "brash", band = 6, order = "hold", units = ["infantry"] },
  { name = "Rear", brigadier = "Fritz", rating = 2, character = "cowardly", band = 1, units = ["infantry"] },
]
[[army]]
name = "Blue"
plan = "assault"
strategy = "runner-once"
cinc = { band = 39, speed = 2 }
brigade = [{ rating = 5, character = "cautious", band = 33, order = "hold", units = ["infantry"] }]
"#;

fn play(text: &str, number: u64, choices: Value, wants: &str) -> Value {
    ask(text, json!({ "kind": "play", "number": number, "army": 1, "opponent": 0, "choices": choices, "wants": wants }))
}

fn idle(turns: usize) -> Value {
    vec![json!({ "wanted": [], "rideTo": null, "runnersTo": [] }); turns].into()
}

#[test]
fn the_briefing_equals_a_hand_count() {
    let text =
        format!("{FAR}\n[rules]\nrunner_lost = 0.25\nadjust = [{{ name = 'stale', when = 'journey > 2', add = 1 }}]");
    let briefing = &play(&text, 1, idle(0), "field")["briefing"];
    let (van, rear) = (&briefing["brigades"][0], &briefing["brigades"][1]);
    let chances = |forecast: &Value| {
        let all = forecast["outcomes"].as_array().unwrap().iter();
        Vec::from_iter(all.map(|it| format!("{}: {}", it["words"].as_str().unwrap(), it["chance"].as_str().unwrap())))
    };
    // Six bands at two a turn. With 1 added, a man rated 3 passes on a 1 or a 2.
    assert_eq!(van["runner"]["when"], "Arrives in turn 3.");
    assert_eq!(
        chances(&van["runner"]["forecasts"]["oppose"]),
        ["Opposes, as told: 33% (1/3)", "Assaults instead: 67% (2/3)"]
    );
    assert_eq!(chances(&van["runner"]["forecasts"]["assault"]), ["Assaults, as told: 100%"]);
    let notes = van["runner"]["forecasts"]["hold"]["notes"].to_string();
    assert!(notes.contains("+1 for stale") && notes.contains("25% (1/4)"), "{notes}");
    // A coward rated 2 runs on a 3, a 4 or a 5, and saves face on a 6.
    assert_eq!(rear["runner"]["when"], "Arrives this turn.");
    let expected = ["Holds, as told: 33% (1/3)", "Retreats instead: 50% (1/2)", "Assaults instead: 17% (1/6)"];
    assert_eq!(chances(&rear["runner"]["forecasts"]["hold"]), expected);
    assert_eq!(rear["visit"]["forecasts"]["hold"], json!({ "outcomes": [], "notes": ["He obeys, with no roll."] }));
}

#[test]
fn an_illegal_choice_is_refused_and_the_turn_is_not_played() {
    for (wanted, ride_to, runners_to, refusal) in [
        (json!([]), json!(null), json!([0, 1]), "You have only 1 aide at hand."),
        (json!([]), json!(2), json!([]), "The army has no brigade 3."),
        (json!([]), json!(null), json!([99]), "The army has no brigade 100."),
        (json!(["hold", "hold", "hold"]), json!(null), json!([]), "The army has no brigade 3."),
        (json!(["withdraw"]), json!(null), json!([]), "These rules have no order `withdraw`."),
    ] {
        let reply = play(FAR, 1, json!([{ "wanted": wanted, "rideTo": ride_to, "runnersTo": runners_to }]), "field");
        assert_eq!([&reply["briefing"]["refusal"], &reply["briefing"]["turn"]], [&json!(refusal), &json!(1)]);
    }
}

#[test]
fn nothing_that_the_page_is_told_rests_on_a_sealed_order() {
    let other = FAR.replace("plan = \"assault\"", "plan = \"oppose\"");
    let replies = |turns| [FAR, &other].map(|text| play(text, 1, idle(turns), "field"));
    for turns in 0..3 {
        let [one, another] = replies(turns);
        assert_eq!(one, another);
        assert_eq!(one["html"].as_str().unwrap().contains("with a sealed order"), turns > 0);
    }
    // Once it has arrived, it shows in what the brigade does, in any battle in which he obeys.
    let differs = |number| play(FAR, number, idle(3), "field") != play(&other, number, idle(3), "field");
    assert!((1..=5).any(differs));
}

#[test]
fn nothing_that_the_page_is_told_rests_on_the_dice_to_come() {
    let first = play(FAR, 1, idle(0), "field");
    assert!((2..=20).all(|number| play(FAR, number, idle(0), "field") == first));
    assert!((2..=20).any(|number| play(FAR, number, idle(3), "field") != play(FAR, 1, idle(3), "field")));
}

#[test]
fn a_thinker_finishes_with_choices_that_play_the_same_battle_again() {
    let ridge = built_in("ridge");
    let finished = play(ridge, 3, idle(2), "finish");
    assert!(finished["briefing"].is_null() && finished["choices"].as_array().unwrap().len() > 2);
    assert_eq!(play(ridge, 3, finished["choices"].clone(), "field"), finished);
    let advice = &play(ridge, 3, idle(2), "advice")["briefing"]["advice"];
    assert_eq!(advice["choice"], finished["choices"][2]);
    assert_eq!(play(ridge, 3, idle(2), "review")["problems"][0]["cause"], "this game is not over");
}

#[test]
fn the_review_tells_a_ride_apart_from_its_arrival_and_the_thinker_apart_from_the_player() {
    // Six bands at two a turn take three turns.
    let ride = json!({ "wanted": ["assault"], "rideTo": 0, "runnersTo": [] });
    let question = json!({
        "kind": "play", "number": 1, "army": 1, "opponent": 0, "choices": [ride, ride, ride, idle(1)[0]], "thinkers_turns": [4],
        "wants": "review",
    });
    let review = ask(&format!("turns = 4\n{FAR}"), question)["html"].to_string();
    for told in [
        "Turn 2. You ride toward Otto with Assault.</li>",
        "Turn 3. You ride toward Otto with Assault. You are with Otto.</li>",
        "Turn 4. The thinker has you give no orders.</li>",
        "The thinker commanded in your place for 1 turn.",
    ] {
        assert!(review.contains(told), "{told}");
    }
}

#[test]
fn the_briefing_and_the_review_count_what_was_lost() {
    // Twenty dice that hit on a 2 or more, against one hit.
    let text = r#"
turns = 2
field = { sectors = ["plain"], depth = 40 }
battle = { long_hit = 2, close_hit = 2, easiest_hit = 2 }
types = { straw = { based_on = "cavalry", hits = 1, move = 0 }, artillery = { fire = 20 } }
[[army]]
name = "Red"
cinc = { troops = "Van" }
brigade = [
  { name = "Van", band = 20, order = "hold", units = ["straw"] },
  { name = "Rear", band = 1, order = "hold", units = [{ type = "infantry", count = 3 }] },
]
[[army]]
name = "Blue"
plan = "hold"
brigade = [{ band = 22, order = "hold", units = ["artillery"] }]
"#;
    let goal = play(text, 1, idle(1), "field")["briefing"]["goal"].clone();
    assert_eq!([&goal[1], &goal[2]], ["So far you have routed 0 and lost 1.", "Your broken brigades: Van."]);
    let choices = json!([{ "wanted": ["oppose"], "rideTo": null, "runnersTo": [] }, idle(1)[0]]);
    let review = play(text, 1, choices, "review")["html"].to_string();
    assert!(review.contains("Turn 1. You tell Van to Oppose.") && review.contains("Turn 2. You give no orders."));
    assert!(review.contains("You lost Van in turn 1.") && review.contains("You lose 1 unit. Your brigade Van breaks."));
}
