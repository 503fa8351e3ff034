use crate::*;

#[test]
fn the_table_adds_up_and_is_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    let brigades: Vec<&str> = (0..9).map(|_| "{ units = ['infantry', 'cavalry'] }").collect();
    let many = format!("minimal --set \"army.*.brigade=[{}]\" --set army.1.strategy=runner-resend", brigades.join(","));
    for (scenario, men) in [("kolin", 5), (many.as_str(), 9)] {
        let text =
            desk.read(&format!("{}/blame.csv", desk.assert_same_on_any_threads(&format!("blame {scenario} -n 151"))));
        assert!(text.starts_with("cause,brigadier,cost,low,high,n\ntotal,,"));
        let costs: Vec<f64> = rows(&text).iter().map(|row| number(row, "cost")).collect();
        assert_eq!(costs.len(), 3 + men);
        assert!(
            (costs[0] - costs[1] - costs[2]).abs() < 1e-8 && (costs[2] - costs[3..].iter().sum::<f64>()).abs() < 1e-8
        );
    }
    desk.assert_repeats("blame ridge --army 2 -n 100");
}

#[test]
fn nothing_is_blamed_where_nobody_rolls() {
    let table = Desk::new().table("blame ridge -n 200 --set army.1.strategy=ride-only");
    assert!(table.len() == 7 && table.iter().all(|row| number(row, "cost") == 0.0));
}

#[test]
fn the_battles_that_it_names_turned_on_that_man() {
    let desk = Desk::new();
    let shown = desk.ok("blame kolin -n 500 --no-files");
    assert_has(&shown, &["General Manstein is most to blame", "General Manstein turned a win into a loss"]);
    let command = shown.lines().find(|line| line.contains("--what-if \"General Manstein\"")).unwrap().trim();
    let both = desk.json(command);
    assert_eq!([&both["winner"], &both["what_if"]["winner"]], ["Austria", "Prussia"]);
    assert_has(
        &desk.ok(&format!("{command} --no-files")),
        &["The battle turned on General Manstein", "Had General Manstein obeyed"],
    );
    desk.assert_repeats(command);
    assert_has(&desk.refused("replay kolin --what-if Mannstein"), &["did you mean `General Manstein`?"]);
}

#[test]
fn the_rides_stand_beside_the_friction_and_make_up_what_perfect_gains() {
    let desk = Desk::new();
    for (strategy, headline) in
        [("shrewd", "Late runners and willful brigadiers"), ("silent", "no brigadier is to blame")]
    {
        let subject = format!("ridge -n 300 --set army.1.strategy={strategy}");
        assert_has(&desk.ok(&format!("blame {subject} --out out")), &[headline, "leaves out the CinC himself"]);
        let costs = rows(&desk.read("out/rides.csv"));
        let [friction, rides, both] =
            ["friction", "rides", "both"].map(|cause| number(row(&costs, &[("cause", cause)]), "cost"));
        // Two plain runs on the same seed fight the same battles.
        let score = |more| {
            number(
                row(&desk.table(&format!("run {subject} {more}")), &[("army", "Ruritania"), ("metric", "score")]),
                "value",
            )
        };
        let gain = score("--set army.1.strategy=perfect") - score("");
        assert!(gain > 0.0 && (both - gain).abs() < 1e-8 && (friction + rides - both).abs() < 1e-8, "{costs:?} {gain}");
        assert_eq!(friction, number(&rows(&desk.read("out/blame.csv"))[0], "cost"));
    }
}

#[test]
fn a_man_never_disobeys_in_the_twin_in_which_he_obeyed() {
    let desk = Desk::new();
    // He is Cautious and sent Hold, so his failed roll counts as disobeying only under this ruling.
    let line = "replay kolin --battle 6 --what-if Pennavaire --set rules.disobeyed=failed-roll --brief";
    assert_has(&desk.ok(&format!("{line} --out out")), &["the two battles are one", "Pennavaire never disobeyed"]);
    let disobeys = |file| {
        let is_his = |row: &Row| row.values().any(|cell| cell.contains("Pennavaire"));
        rows(&desk.read(file)).iter().any(|row| is_his(row) && row["disobeyed"] == "yes")
    };
    assert_eq!(["out/events.csv", "out/what-if-events.csv"].map(disobeys), [true, false]);
    assert!(desk.json(line)["what_if"]["parts_in_turn"].is_null());
}
