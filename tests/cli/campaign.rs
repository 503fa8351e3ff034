use crate::*;

#[test]
fn every_file_is_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    let folder = desk.assert_same_on_any_threads("campaign succession -n 307");
    let table = desk.read(&format!("{folder}/ratings.csv"));
    assert!(table.starts_with("battle,army,brigadier,rating,share,low,high\n"));
    // 11 men of 5 ratings, at the start and after each of 12 battles.
    assert_eq!(rows(&table).len(), 11 * 5 * 13);
    for man in rows(&table).chunks(5) {
        assert!((man.iter().map(|row| number(row, "share")).sum::<f64>() - 1.0).abs() < 1e-6);
    }
    let start = [("battle", "0"), ("brigadier", "Prince Otto"), ("rating", "1")];
    assert_eq!(number(row(&rows(&table), &start), "low"), 1.0);
    desk.assert_same_on_any_threads("campaign minimal --length 3 --precision 3%");
}

#[test]
fn the_tables_equal_a_count_of_the_chronicles() {
    let desk = Desk::new();
    let line = "campaign ridge --length 4 --seed 9 --set army.1.strategy=runner-resend --set rules.routed=any-unit";
    desk.ok(&format!("{line} -n 25 --out it"));
    let chronicles: Vec<Vec<Row>> = (1..=25).map(|number| desk.table(&format!("{line} --tell {number}"))).collect();
    let stumm = ("brigadier", "Baron Stumm");
    let share = |counts: &dyn Fn(&Row) -> bool, of: f64| {
        chronicles.iter().flatten().filter(|row| row["brigadier"] == stumm.1 && counts(row)).count() as f64 / of
    };
    let figure = |file: &str, cells: &[(&str, &str)], column| {
        number(row(&rows(&desk.read(&format!("it/{file}.csv"))), cells), column)
    };
    let risen = share(&|row| row["battle"] == "4" && row["rating"] == "4", 25.0);
    assert!(risen > 0.0);
    for (found, expected) in [
        (figure("ratings", &[stumm, ("battle", "4"), ("rating", "4")], "share"), risen),
        (figure("mean-ratings", &[stumm, ("battle", "4")], "mean"), 3.0 + risen),
        (figure("careers", &[stumm], "rose"), risen),
        (figure("careers", &[stumm], "never_promoted"), 1.0 - risen),
        (
            figure("promotions", &[stumm, ("battle", "1")], "share"),
            share(&|row| row["battle"] == "1" && row["rating"] == "4", 25.0),
        ),
        (
            figure("rolls", &[stumm, ("roll", "improving")], "earned"),
            share(&|row| !row["improving_die"].is_empty(), 100.0),
        ),
        (
            figure("armies", &[("army", "Ruritania")], "score"),
            share(&|row| row["winner"] == "Ruritania", 100.0) + share(&|row| row["winner"].is_empty(), 200.0),
        ),
    ] {
        assert!((found - expected).abs() < 1e-9, "{found} and {expected}");
    }
}

#[test]
fn a_chronicles_battles_can_be_replayed() {
    let desk = Desk::new();
    for campaign in ["succession", "meeting --length 12"] {
        let line = format!("campaign {campaign} --seed 4 --set rules.rise_modifier=-5 --tell 3");
        let (told, chronicle) = (desk.ok(&format!("{line} --no-files")), desk.table(&line));
        let commands: Vec<&str> =
            told.lines().map(str::trim).filter(|line| line.starts_with("idiots replay")).collect();
        assert_eq!(commands.len(), 12);
        assert_has(&told, &["He RISES to"]);
        for (command, battle) in commands.iter().zip(1..) {
            let story = desk.ok(&format!("{command} --brief --no-files"));
            for man in chronicle.iter().filter(|row| row["battle"] == battle.to_string()) {
                assert!(unwrapped(&story).to_lowercase().contains(&format!(
                    "{} {}, rated {}",
                    man["brigadier"].to_lowercase(),
                    man["character"],
                    man["rating_before"]
                )));
                assert_eq!(
                    unwrapped(&story).contains(&format!("{} never disobeyed", man["brigadier"])),
                    man["disobeyed"] == "no"
                );
                assert_has(
                    &story,
                    &[&if man["winner"].is_empty() { "A draw".to_owned() } else { format!("{} wins", man["winner"]) }],
                );
            }
        }
    }
    assert_has(&desk.refused("replay succession --campaign 1 --battle 13"), &["1 to 12"]);
}

#[test]
fn with_no_rating_able_to_move_the_frozen_twin_is_the_same() {
    let desk = Desk::new();
    assert_has(
        &desk.ok("campaign meeting -n 100 --set rules.rise_modifier=20 --out it"),
        &["of 10 battles", "Nobody learned"],
    );
    assert!(
        rows(&desk.read("it/scores.csv")).iter().all(|row| number(row, "diff") == 0.0 && row["score"] == row["frozen"])
    );
}

#[test]
fn the_manifests_repeat() {
    let desk = Desk::new();
    desk.write("wars/near.toml", desk.ok("list scenarios minimal"));
    desk.write("wars/war.toml", "engagement = ['near.toml', { scenario = 'ridge', repeat = 2 }]");
    assert_has(&desk.ok("check wars/war.toml"), &["is a sound campaign"]);
    desk.assert_repeats("campaign wars/war.toml -n 40 --seed 2");
    desk.assert_repeats("campaign ridge --length 3 --tell 5");
    desk.assert_repeats("replay succession --campaign 5 --battle 9");
    desk.assert_repeats("odds --improving 0.1 --both 1/7 --length 250 --rating 2");
    assert_has(&desk.refused("campaign wars/war.toml --length 4"), &["leave out --length"]);
    assert_has(&desk.refused("run wars/war.toml"), &["idiots campaign"]);
}

#[test]
fn odds_gives_the_reference_careers() {
    let desk = Desk::new();
    let table = desk.table("odds --improving 1/4 --declining 25%");
    let chance = |start, character, rating| {
        number(
            row(&table, &[("start_rating", start), ("character", character), ("battle", "10"), ("rating", rating)]),
            "probability",
        )
    };
    let found = [chance("1", "unsure", "2"), chance("3", "cowardly", "4"), chance("3", "brash", "1")];
    assert!(found.iter().zip([0.234476, 0.736924, 0.246549]).all(|(found, expected)| (found - expected).abs() < 5e-7));
    assert_has(&desk.refused("odds --improving 0.6 --both 0.5"), &["add up to 11/10"]);
}

#[test]
fn a_wait_counts_the_battles_that_he_serves_in() {
    let desk = Desk::new();
    let shown =
        desk.ok("campaign succession -n 300 --set rules.rise_modifier=-20 --set rules.routed=any-unit --out it");
    assert_has(&shown, &["in 4 to 12 battles"]);
    let careers = rows(&desk.read("it/careers.csv"));
    let leopold = row(&careers, &[("brigadier", "Margrave Leopold")]);
    assert!(number(leopold, "served") == 4.0 && number(leopold, "median_wait") <= 4.0);
    // He is at his cap and is not Brash, so no die has a say.
    let quinnox = row(&careers, &[("brigadier", "Colonel Quinnox")]);
    assert_eq!([number(quinnox, "change_low"), number(quinnox, "change_high")], [0.0, 0.0]);
}

#[test]
fn a_name_that_looks_like_a_slip_is_pointed_out() {
    let desk = Desk::new();
    desk.write(
        "war.toml",
        "engagement = ['ridge', { scenario = 'meeting', set = ['army.1.brigade.1.brigadier=Prince Oto'] }]",
    );
    assert_has(
        &desk.expect(0, "campaign war.toml -n 1 --no-files").1,
        &["Prince Otto and Prince Oto are taken for two men"],
    );
    assert_has(&desk.refused("odds --improving 0.123456789 --length 1000 --set rules.max_rating=20"), &["too long"]);
}

#[test]
fn a_chronicle_names_no_face_that_the_die_lacks() {
    let desk = Desk::new();
    for (modifier, rise, decline) in [(-20, "any face", "no face"), (20, "no face", "any face")] {
        let sets = format!("--set rules.rise_modifier={modifier} --set rules.decline_modifier={modifier}");
        let hotheads = "--set army.1.brigade.*.character=brash --set army.1.strategy=runner-resend";
        let told =
            desk.ok(&format!("campaign meeting --length 30 --tell 1 --set rules.brash_decline=true {hotheads} {sets}"));
        let told = told.split_whitespace().collect::<Vec<_>>().join(" ");
        assert_has(&told, &[&format!("learns on {rise},"), &format!("genius on {decline},")]);
    }
}

#[test]
fn the_title_of_the_careers_counts_every_fool() {
    let desk = Desk::new();
    // In one turn nobody is routed, so no rating moves.
    let ratings = "--set army.*.brigade.*.rating=3 --set army.1.brigade.1.rating=1 --set army.2.brigade.1.rating=2";
    let said = desk.ok(&format!("campaign meeting --length 1 --set turns=1 {ratings} -n 1000 --out it"));
    assert_has(&said, &["and 1 other stay fools."]);
    assert_has(&desk.read("it/careers.svg"), &["stay fools", "Stayed a fool: still below 2.5", "(1.00–1.01)"]);
}

#[test]
fn a_manifest_that_is_too_large_to_read_back_is_said_to_be() {
    let desk = Desk::new();
    let units = format!("'army.*.brigade.*.units=[{}]'", [r#""infantry", "cavalry""#; 5].join(", "));
    for (engagements, is_too_large) in [(2, false), (100, true)] {
        let engagement = |turns| format!("[[engagement]]\nscenario = 'kolin'\nset = ['turns={turns}', {units}]\n");
        desk.write("war.toml", (1..=engagements).map(engagement).collect::<String>());
        let (_, notes) = desk.expect(0, "campaign war.toml -n 1 --out war");
        assert_eq!(desk.read("war/manifest.toml").len() > 1 << 20, is_too_large);
        assert_eq!(notes.contains("over the 1 MiB that can be read back"), is_too_large, "{notes}");
    }
}
