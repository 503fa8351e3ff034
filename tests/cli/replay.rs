use crate::*;

#[test]
fn replay_k_is_battle_k_of_the_run() {
    let desk = Desk::new();
    desk.ok("run meeting -n 700 --seed 5 --each --out it");
    let battles = rows(&desk.read("it/battles.csv"));
    let draw = battles.iter().find(|battle| battle["winner"].is_empty()).unwrap();
    for battle in battles.iter().step_by(41).chain([draw]) {
        let replay = desk.json(&format!("replay meeting --seed 5 --battle {}", battle["battle"]));
        assert_eq!(replay["winner"].as_str().unwrap_or_default(), battle["winner"]);
        assert_eq!(replay["turns"].to_string(), battle["turns"]);
        assert_eq!(replay["points"].to_string(), format!("[{},{}]", battle["points_1"], battle["points_2"]));
        let rolls = replay["events"].as_array().unwrap().iter().filter(|event| event["event"] == "roll");
        assert_eq!(rolls.count() as f64, number(battle, "runner_rolls_1") + number(battle, "runner_rolls_2"));
    }
}

#[test]
fn the_battle_that_run_names_is_the_most_disobedient_victory() {
    let desk = Desk::new();
    let shown = desk.ok("run ridge -n 500 --seed 3 --set 'army.1.brigade.\"East Wing\".rating=1' --each --out it");
    let command =
        shown.lines().skip_while(|line| !line.contains("most disobedient victory of Ruritania")).nth(1).unwrap();
    let battles = rows(&desk.read("it/battles.csv"));
    let victories = battles.iter().filter(|battle| battle["winner"] == "Ruritania");
    let most = victories.map(|battle| number(battle, "orders_disobeyed_1") as usize).max().unwrap();
    let replay = desk.json(command.trim());
    let events = replay["events"].as_array().unwrap().iter();
    assert_eq!(events.filter(|event| event["army"] == "Ruritania" && event["disobeyed"] == "yes").count(), most);
    assert_eq!(replay["winner"], "Ruritania");
}

#[test]
fn the_story_shows_every_die() {
    let desk = Desk::new();
    let line = "replay ridge --set army.1.strategy=runner-resend --set rules.auto_obey=0 --set army.1.brigade.Center.modifier=5";
    let (story, events) = (unwrapped(&desk.ok(&format!("{line} --no-files"))), desk.table(line));
    let of_kinds = |kinds: &'static [&str]| events.iter().filter(|event| kinds.contains(&event["event"].as_str()));
    let mut faces: Vec<&str> =
        of_kinds(&["roll", "elite-roll", "morale"]).map(|event| event["face"].as_str()).collect();
    let mut told: Vec<&str> = story.split("and rolls ").skip(1).map(|rest| &rest[..1]).collect();
    faces.sort_unstable();
    told.sort_unstable();
    assert!(of_kinds(&["elite-roll"]).count() > 0);
    assert_eq!(told, faces);
    assert_eq!(
        story.matches(" dice at ").count() + story.matches(" die at ").count(),
        of_kinds(&["fire", "melee"]).count()
    );
}

/// These show what a change does to the story. They prove nothing about the rules, which have tests of their own.
#[test]
fn one_story_of_each_scenario_is_kept() {
    let desk = Desk::new();
    insta::assert_snapshot!("minimal", desk.ok("replay minimal --no-files"));
    for name in ["meeting", "ridge", "kolin", "river"] {
        insta::assert_snapshot!(name, desk.ok(&format!("replay {name} --brief --no-files")));
    }
}

/// Two armies of `units` shoot at each other for 200 turns, and no unit can lose its 100 hits in fewer than 100 shots.
fn long_battle(desk: &Desk, units: usize) {
    let army = |name| {
        format!(
            "[[army]]\nname = '{name}'\nplan = 'hold'\n\
             brigade = [{{ brigadier = '{name}beard', order = 'hold', units = [{{ type = 'infantry', count = {units} }}] }}]\n"
        )
    };
    let top = "turns = 200\ntypes.infantry = { hits = 100, range = 64, fire = 1 }\nbattle.long_hit = 6\n";
    desk.write("long.toml", [top.to_owned(), army("Red"), army("Blue")].concat());
}

#[test]
fn a_long_battle_is_told_in_brief_and_keeps_every_die_in_its_table() {
    let desk = Desk::new();
    long_battle(&desk, 128);
    let (story, notes) = desk.expect(0, "replay long.toml --out it");
    assert_has(&notes, &["events.csv is too large for a sheet, and is left out of tables.xlsx."]);
    assert_has(&story, &["too long to tell die by die", "events.csv", "Turn 200"]);
    assert!(!story.contains(" die at "));
    let table = desk.read("it/events.csv");
    assert!(table.matches(",fire,").count() > 40_000);
    assert!(table == desk.ok("replay long.toml --format csv --no-files"));
    assert_has(&desk.read("it/report.html"), &["too long to watch whole"]);
    assert!(!desk.ok("replay long.toml --brief --no-files").contains("too long"));

    desk.ok("replay long.toml --what-if Redbeard --out twins");
    assert!(["events", "what-if-events"].iter().all(|name| desk.read(&format!("twins/{name}.csv")) == table));
}

/// The release needed 1.5 GB for each of these.
#[cfg(target_os = "linux")]
#[test]
fn the_longest_battle_fits_in_300_mb() {
    let desk = Desk::new();
    long_battle(&desk, 1024);
    for flags in ["--brief --no-files", "--format csv --out it", "--format json --no-files"] {
        desk.ok_within(300, &format!("replay long.toml {flags}"));
    }
    assert!(fs::metadata(desk.path("it/report.html")).unwrap().len() < 15 << 20);
}
