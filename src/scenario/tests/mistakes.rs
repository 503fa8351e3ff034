//! What a designer reads when a file is wrong.

use super::*;

/// `RIDGE` with the first of each text replaced.
fn ridge_with(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(RIDGE.to_owned(), |file, (right, wrong)| {
        assert!(file.contains(right), "{right}");
        file.replacen(right, wrong, 1)
    })
}

fn report_on(file: &str, sets: &[&str]) -> String {
    report(&try_text(file, sets).unwrap_err())
}

#[test]
fn many_mistakes_are_reported_at_once() {
    let changes = [
        ("turns = 12", "turns = 500"),
        ("tie = \"obeys\"", "tie = \"obey\""),
        ("brash_decline = true", "brash_decline = \"yes\"\nauto_fail = 6"),
        ("held_by = \"Graustark\"", "held_by = \"Prussia\""),
        ("plan = \"adaptive\"", "plan = \"adaptiv\""),
        ("rating = 2", "ratting = 2"),
        ("\"artillery\"]", "\"artilery\"]"),
        ("rating = 3", "rating = 5"),
        ("band = 1\n", "band = 11\n"),
        ("units = [{ type = \"cavalry\", count = 4 }]", ""),
        ("name = \"Guard\"", "rating = 3\nname = \"Guard\""),
        ("name = \"Meadow\"", "name = \"orchard\""),
        ("sector = \"west\"\nband = 8\norder", "sector = \"west\"\nband = 2\norder"),
    ];
    let problems = try_text(&ridge_with(&changes), &[]).unwrap_err();
    assert_eq!(briefs(&problems).len(), changes.len() + 1, "{problems}");
    insta::assert_snapshot!(report(&problems));
}

#[test]
fn slips_of_toml_are_reported_once_a_line() {
    let file = "name = “Zenda”\nturns = 12\nturns = 13\nabout = \"plans\\wary\"\n[rules]\ntie = willful\n[field\n";
    insta::assert_snapshot!(report_on(file, &[]));
}

#[test]
fn tables_of_the_wrong_shape() {
    let file = "format = 0\ntie = \"obeys\"\n[[rules]]\n[field]\nsectors = \"west\"\n[army]\nname = \"Red\"\n";
    insta::assert_snapshot!(report_on(file, &[]));
}

#[test]
fn a_very_long_line_is_cut_and_keeps_its_column() {
    let ones = "1, ".repeat(400);
    let report = report_on(&format!("rules.rating_table = [{ones}0, {ones}]\n{MINIMAL}"), &[]);
    // 22 characters, then 400 × 3.
    assert!(report.contains("test.toml:1:1223"), "{report}");
    insta::assert_snapshot!(report);
}

#[test]
fn an_empty_file() {
    insta::assert_snapshot!(report_on("", &[]));
}

#[test]
fn mistakes_in_flags_and_conditions() {
    let plan =
        "plan.rule = [\n  { when = \"rnage < 2\", want = \"hold\" },\n  { when = \"turn >\", want = \"hold\" },\n]";
    let sets = ["rules.die=1", "army.Rurytania.cinc.speed=4", "army.2.strategy_params.tries=2", "turns"];
    insta::assert_snapshot!(report_on(&ridge_with(&[("plan = \"adaptive\"", plan)]), &sets));
}

#[test]
fn one_mistake_is_one_problem() {
    // The plan uses names and a number from all over the file.
    let plan = "plan_params.late = 2\nplan = { params.late = 1, rule = [{ want = 'hold', when = \"turn > late and \
        brigade == Horse and sector == north and holder('The ridge') == us\" }, { want = 'hold' }] }";
    let base = [("plan = \"adaptive\"", plan), ("\"east\"]", "\"east\", \"north\"]")];
    text(&ridge_with(&base), &[]);
    let mut noisy = Vec::new();
    for (right, wrong, marked) in [
        ("[rules]", "[rule]", "rule"),
        ("[types.jaeger]", "[type.jaeger]", "type"),
        ("based_on", "base_on", "base_on"),
        ("based_on = \"infantry\"", "based_on = \"infantery\"", "\"infantery\""),
        ("based_on = \"infantry\"", "based_on = \"jaeger\"", "\"jaeger\""),
        ("based_on = \"infantry\"", "based_on = 'a'\n[types.a]\nbased_on = 'jaeger'", "'jaeger'"),
        ("hits = 4", "hits = 0", "0"),
        ("sectors =", "sector =", "sector"),
        ("\"north\"]", "\"north\", []]", "[]"),
        ("\"north\"]", "\"north\", 'West']", "'West'"),
        ("depth = 11", "depth = 11.5", "11.5"),
        ("[[field.place]]", "[[field.places]]", "places"),
        ("name = \"The ridge\"", "nmae = \"The ridge\"", "nmae"),
        ("name = \"The ridge\"", "name = ''", "''"),
        ("name = \"Graustark\"", "nam = \"Graustark\"", "nam"),
        ("name = \"Graustark\"", "", "[[army]]"),
        ("name = \"Guard\"", "naem = \"Guard\"", "naem"),
        ("name = \"Horse\"", "name = ['Horse']", "['Horse']"),
        ("name = \"Horse\"", "name = \"Ho\\u001brse\"", "\"Ho\\u001brse\""),
        ("troops = \"Guard\"", "troops = \"Gaurd\"", "\"Gaurd\""),
        ("troops = \"Guard\"", "troops = \"Guard\", band = 10", "10"),
        ("plan = {", "plann = {", "plann"),
        ("params.late = 1", "param.late = 1", "param"),
        ("\"Prince Otto\"", "'count von plötz'", "'count von plötz'"),
        ("rating = 2", "rating = 6", "6"),
        ("rating = 2", "rating = 2\nRating = 3", "Rating"),
        ("\"cowardly\"", "\"craven\"", "\"craven\""),
        ("units = [{ type = \"infantry\", count = 4 }]", "unit = ['infantry']", "unit"),
        ("units = [{ type = \"infantry\", count = 4 }]", "units = []", "[]"),
        ("tie = \"obeys\"", "max_rating = 'six'\nrating_table = [6]", "'six'"),
        ("tie = \"obeys\"", "die = 100\nauto_fail = 10\ncoward_assault = 10", "100"),
        ("tie = \"obeys\"", "rating_table = [6]", "[6]"),
        ("[field]", "[battle]\neasiest_hit = 5\nhardest_hit = 4\n[field]", "5"),
    ] {
        let problems = try_text(&ridge_with(&[base[0], base[1], (right, wrong)]), &[]).expect_err(wrong);
        let found = briefs(&problems);
        if found.len() != 1 || found[0].marked != marked {
            noisy.push(format!("{wrong}:\n{}", report(&problems)));
        }
    }
    assert!(noisy.is_empty(), "{}", noisy.join("\n\n"));
}

#[test]
fn a_wrong_number_of_armies_is_one_problem() {
    let third = format!("{RIDGE}[[army]]\nname = 'Third'\nbrigade = [{{ units = ['infantry'] }}]");
    assert_eq!(only(try_text(&third, &[])).fix, "give exactly 2");
    assert_eq!(only(try_text(&RIDGE[..RIDGE.rfind("[[army]]").unwrap()], &[])).fix, "give exactly 2");
    assert_eq!(only(try_text(&MINIMAL.replace("[[army", "[[armies"), &[])).fix, "did you mean `army`?");
}

#[test]
fn a_place_may_be_held_by_nobody() {
    for nobody in ["nobody", "Nobody"] {
        assert_eq!(built_in("ridge", &[&format!("field.place.1.held_by={nobody}")]).field.places[0].held_by, None);
    }
}

#[test]
fn a_rating_that_no_rolled_character_can_have_is_refused() {
    let sets = ["rules.character_table=[cowardly]", "army.1.brigade.1.rating=5"];
    assert!(only(try_text(MINIMAL, &sets)).cause.contains("gives only Cowardly men"));
}

#[test]
fn each_closing_bracket_or_quote_that_is_lost_is_one_problem_on_its_line() {
    let mut tried = 0;
    for file in BUILT_IN {
        let text = file.text;
        let marks = text.match_indices([']', '}', '"']).chain(text.match_indices("\"\"\""));
        for (at, mark) in marks {
            let before = &text[..at];
            let damaged = format!("{before}{}", &text[at + mark.len()..]);
            // A mark in a comment or a text does no harm, and the first three quotes of a long text close nothing.
            let opens = text[before.trim_end_matches('"').len()..].starts_with("\"\"\"\n")
                && before.trim_end_matches('"').ends_with("= ");
            if opens || damaged.parse::<toml::Table>().is_ok() {
                continue;
            }
            let (line, problem) = (before.matches('\n').count() + 1, only(try_text(&damaged, &[])));
            assert_eq!(problem.line, line, "{}: {mark} of line {line}: {problem:?}", file.name);
            assert!(problem.cause.contains("quote") || problem.cause.contains("never closed"), "{problem:?}");
            tried += 1;
        }
    }
    assert!(tried > 500, "{tried}");
}
