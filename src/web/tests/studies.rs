use super::*;
use crate::trials::{Pause, Sharing};

/// As the single page asks its workers, which share no memory.
fn reply_of_workers(query: &Value, workers: usize) -> Value {
    let mut shares = Vec::new();
    loop {
        let pass = |position, shares: &Vec<Vec<u8>>| {
            let sharing = Sharing::new(workers, position, shares.clone());
            (reply_on(query, &|| Ok(Trials::shared(sharing.clone(), Box::new(())))), sharing.take_pause())
        };
        if let (reply, None) = pass(None, &shares) {
            return reply;
        }
        let fought = Vec::from_iter((0..workers).map(|position| match pass(Some(position), &shares).1 {
            Some(Pause::Fought(share)) => share,
            pause => panic!("{pause:?}"),
        }));
        shares.extend(fought);
    }
}

#[test]
fn workers_that_share_no_memory_give_the_reply_of_threads() {
    let metric = json!({ "metric": "score", "army": null });
    let vary = json!(["rules.modifier=-1..1"]);
    for (study, count) in [
        (json!({ "run": { "each": false } }), 301),
        (json!({ "blame": { "army": null } }), 50),
        (json!({ "campaign": { "length": 3 } }), 20),
        (json!({ "compare": { "until_decided": true, "tournament": false } }), 50),
        (json!({ "compare": { "until_decided": false, "tournament": true } }), 5),
        (json!({ "sweep": { "vary": vary, "shown": metric } }), 50),
        (json!({ "tune": { "vary": vary, "targets": ["army.1.score=45%..55%"], "budget": 3000 } }), 100),
        (json!({ "sensitivity": metric }), 2),
        (json!({ "playtest": { "army": null } }), 4),
    ] {
        let mut query = query(built_in("ridge"), json!({ "kind": "study", "study": study, "count": count }));
        query["thinking"] = study.get("playtest").map(|_| 8).into();
        let expected = reply(&query);
        assert!(expected["tables"][0]["csv"].is_string(), "{expected}");
        for workers in [1, 3] {
            assert!(reply_of_workers(&query, workers) == expected, "{study} on {workers}");
        }
    }
}

#[test]
fn a_report_calls_the_settings_what_the_forms_do_and_its_tables_keep_the_keys() {
    let (metric, key) = (json!({ "metric": "score", "army": null }), "battle.close_range");
    let vary = json!([format!("{key}=1,2")]);
    for study in [
        json!({ "sweep": { "vary": vary, "shown": metric } }),
        json!({ "sweep": { "vary": [vary[0], "turns=9,12"], "shown": metric } }),
        json!({ "sweep": { "vary": ["turns=9,12", "rules.modifier=0,1", vary[0]], "shown": metric } }),
        json!({ "tune": { "vary": vary, "targets": ["army.1.score=45%..55%"], "budget": 3000 } }),
        json!({ "sensitivity": { "metric": "turns", "army": null } }),
    ] {
        let mut query = query(built_in("ridge"), json!({ "kind": "study", "study": study, "count": 300 }));
        let by_key = reply(&query);
        query["setting_names"] = json!({ key: "<b>Near\n" });
        let by_name = reply(&query);
        for part in ["tables", "suggestions", "command"] {
            assert_eq!(by_name[part], by_key[part], "{study}");
        }
        // The page puts a button in place of each command line.
        let pieces = by_name["html"].as_str().unwrap().split("</pre>");
        let prose = String::from_iter(pieces.filter_map(|piece| piece.split("<pre").next()));
        assert!(!["a larger -n", "`tune`", "tuned.toml", "--target"].iter().any(|it| prose.contains(it)), "{study}");
        let chart = |reply: &Value| {
            let is_chart = |file: &&Value| file["name"].as_str().unwrap().ends_with(".svg");
            reply["files"].as_array().unwrap().iter().find(is_chart).unwrap()["text"].as_str().unwrap().to_owned()
        };
        assert!(chart(&by_key).contains(key) && !chart(&by_name).contains(key), "{study}");
        for text in [&chart(&by_name), by_name["html"].as_str().unwrap()] {
            assert!(text.contains("&lt;b&gt;Near") && !text.contains("<b>Near"), "{study}");
        }
    }
}

#[test]
fn two_texts_never_share_a_command_line() {
    let ridge = built_in("ridge");
    let command = |text: &str| ask(text, json!({ "kind": "run", "count": 1, "rough": true }))["command"].clone();
    assert_eq!(command(ridge), "idiots run ridge --seed 7 -n 1");
    let [nine, ten] = ["turns = 9", "turns = 10"].map(|turns| command(&ridge.replace("turns = 12", turns)));
    assert!(nine != ten && nine.as_str().unwrap().starts_with("idiots run mine-"), "{nine}");
}

#[test]
fn a_built_in_campaign_is_fought_under_the_rules_of_the_text() {
    let text = format!("{}\n[rules]\ntie = \"willful\"\n[types.infantry]\nhits = 2\n", built_in("minimal"));
    let answer = ask(&text, json!({ "kind": "campaign", "count": 1, "length": 1, "built_in": "succession" }));
    // The campaign itself has the other value for each of these.
    for change in
        ["rules.tie=willful", "types.infantry.hits=2", "rules.brash_decline=false", "rules.opening_orders=briefed"]
    {
        assert!(answer["command"].as_str().unwrap().contains(change), "{}", answer["command"]);
    }
}

#[test]
fn a_suggestion_can_be_asked_as_it_stands() {
    let first = ask(built_in("ridge"), json!({ "kind": "run", "count": 200 }));
    let suggestions = first["suggestions"].as_array().unwrap();
    assert!(suggestions.len() > 2);
    assert_eq!(first["html"].as_str().unwrap().matches("class=\"suggestion\"").count(), suggestions.len());
    let second = ask(built_in("ridge"), suggestions[1]["question"].clone());
    let line = second["command"].as_str().unwrap();
    assert!(line.starts_with("idiots replay ridge") && first["html"].as_str().unwrap().contains(line), "{line}");
}

#[test]
fn a_number_out_of_range_is_refused() {
    for (question, cause) in [
        (json!({ "kind": "run", "count": 0 }), "the count cannot be 0"),
        (json!({ "kind": "battle", "number": 0 }), "the battle's number cannot be 0"),
        (json!({ "kind": "campaign", "count": 1, "length": 101 }), "a campaign's length cannot be 101"),
        (json!({ "kind": "study", "study": { "chronicle": { "number": 0 } } }), "the campaign's number cannot be 0"),
        (
            json!({ "kind": "play", "number": 1, "army": 3, "opponent": 0, "choices": [], "wants": "field" }),
            "the army cannot be 3",
        ),
    ] {
        assert_eq!(ask(built_in("minimal"), question)["problems"][0]["cause"], cause);
    }
}
