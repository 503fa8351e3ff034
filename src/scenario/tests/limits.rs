//! Each limit, just at and just past it, and input far beyond reason.

use super::*;
use crate::source::Kind;

const ONE_BRIGADE: &str = "brigade = [{ units = ['infantry'] }]";

#[track_caller]
fn check_limit(limit: usize, file: impl Fn(usize) -> String) {
    text(&file(limit), &[]);
    let found = only(try_text(&file(limit + 1), &[]));
    assert!(format!("{} {}", found.cause, found.fix).contains(&limit.to_string()), "{found:?}");
}

#[test]
fn a_file_may_have_1_mib() {
    let load =
        |size: usize| TempFolder::new().load("big.toml", format!("{MINIMAL}{}", "#".repeat(size - MINIMAL.len())));
    assert!(load(1 << 20).is_ok());
    assert!(only(load((1 << 20) + 1)).cause.contains("limit of 1 MiB"));
}

#[test]
fn a_field_may_have_32_sectors_64_bands_and_64_places() {
    // The first of each is in use, so that refusing the list could set off more problems.
    let user = "brigade = [{ sector = 's0', band = 62, units = ['infantry'] }]\n\
        plan.rule = [{ when = \"sector == s0 and holder(p0) == us\", want = 'hold' }, { want = 'hold' }]";
    let file = |sectors, depth, places| {
        let sectors = several(sectors, |index| format!("'s{index}'"));
        let places = several(places, |index| format!("{{ name = 'p{index}', sector = 's0', band = 40 }}"));
        with_red(&format!("field = {{ sectors = [{sectors}], depth = {depth}, place = [{places}] }}"), user)
    };
    check_limit(32, |sectors| file(sectors, 64, 1));
    check_limit(64, |depth| file(2, depth, 1));
    check_limit(64, |places| file(2, 64, places));
}

#[test]
fn a_battle_may_have_200_turns() {
    check_limit(200, |turns| with_red(&format!("turns = {turns}"), ONE_BRIGADE));
}

#[test]
fn an_army_may_have_64_brigades_and_1024_units() {
    let brigades = |count, units: &str| {
        with_red("", &format!("brigade = [{}]", several(count, |_| format!("{{ units = [{units}] }}"))))
    };
    check_limit(64, |count| brigades(count, "{ type = 'infantry', count = 16 }"));
    check_limit(1024, |count| brigades(1, &format!("{{ type = 'infantry', count = {count} }}")));
    check_limit(1024, |count| brigades(1, &several(count, |_| "'infantry'".into())));
    // 1,024 is 2 × 512, and 1,025 is 5 × 205.
    check_limit(1024, |total| {
        let count = if total % 2 == 0 { 2 } else { 5 };
        brigades(count, &format!("{{ type = 'infantry', count = {} }}", total / count))
    });
    let found = only(try_text(&brigades(3, "{ type = 'infantry', count = 600 }"), &[]));
    assert!(found.cause.contains("it has 1800 in all"), "{found:?}");
}

#[test]
fn there_may_be_64_types_with_the_three_arms() {
    check_limit(64, |count| {
        let types = several(count - 3, |index| format!("t{index}.based_on = 'cavalry'"));
        with_red(&format!("types = {{ {types} }}"), ONE_BRIGADE)
    });
}

#[test]
fn text_and_tables_are_limited() {
    check_limit(200, |length| with_red(&format!("name = '{}'", "ö".repeat(length)), ONE_BRIGADE));
    check_limit(2000, |length| with_red(&format!("about = '{}'", "ö".repeat(length)), ONE_BRIGADE));
    check_limit(200, |length| with_red(&format!("types.{}.based_on = 'cavalry'", "a".repeat(length)), ONE_BRIGADE));
    check_limit(1000, |count| with_red(&format!("rules.rating_table = {:?}", vec![1; count]), ONE_BRIGADE));
}

#[test]
fn each_ruling_takes_its_published_range() {
    let modifiers = ["modifier", "elite_modifier", "rise_modifier", "decline_modifier"].map(|key| (key, -20, 20));
    let others = [("die", 2, 20), ("runner_extra_turns", 0, 20), ("max_rating", 1, 20), ("coward_max_rating", 1, 20)];
    // On six faces, with one taken by the other automatic result.
    let faces = [("auto_obey", 0, 5), ("auto_fail", 0, 5), ("coward_assault", 0, 6)];
    for (key, low, high) in modifiers.into_iter().chain(others).chain(faces) {
        let load = |value: i64| try_text(MINIMAL, &[&format!("rules.{key}={value}")]);
        for (at, past) in [(low, low - 1), (high, high + 1)] {
            assert_eq!(load(at).unwrap().to_toml()["rules"][key], at.into());
            assert_eq!(only(load(past)).marked, past.to_string());
        }
    }
}

#[test]
fn every_number_is_read_at_the_ends_of_its_range_and_refused_beyond() {
    let top = "turns = 200\nfield.place = [{ name = 'p', sector = 'west', band = 0 }]\nfield.ground = [{ name = 'g' }]";
    let file = with_red(top, ONE_BRIGADE);
    let roomy = ["rules.die=20", "rules.auto_obey=0", "rules.auto_fail=0", "battle.easiest_hit=1", "field.depth=64"];
    let rows = ["rules.characters.drunk.wants=hold", "rules.result=[{ then = 'delays' }]"];
    for (key, setting) in all_settings().into_iter().filter(|(key, _)| !key.ends_with("NAME")) {
        let (low, high, step) = match setting.kind {
            Kind::Whole(low, high) => (low as f64, high as f64, 1.0),
            Kind::Number(low, high) => (low, high, 0.001),
            _ => continue,
        };
        let key = key.replace("army.*", "army.1");
        let rows = &rows[..if key.contains('*') { 2 } else { 0 }];
        let load = |value: &str| try_text(&file, &[&roomy[..], rows, &[&format!("{key}={value}")]].concat());
        for value in [low, high] {
            load(&value.to_string()).unwrap_or_else(|problems| panic!("{key}={value}: {problems}"));
        }
        let wild = ["nan", "inf", "-inf", "1e999", "'NaN'", "9223372036854775807", "-99999999999999999999999"];
        for value in wild.into_iter().map(str::to_owned).chain([low - step, high + step].map(|past| past.to_string())) {
            assert_eq!(only(load(&value)).marked, value, "{key}");
        }
    }
}

#[test]
fn deep_nesting_is_refused() {
    let dotted = |parts| vec!["a"; parts].join(".");
    for deep in [
        format!("a = {}", "[".repeat(100_000)),
        format!("a = {}{}", "[".repeat(50_000), "]".repeat(50_000)),
        format!("a = {}1{}", "{ a = ".repeat(20_000), " }".repeat(20_000)),
        format!("{} = 1", dotted(50_000)),
        format!("[{}]", dotted(50_000)),
        // Each kind of nesting is modest, but they multiply.
        format!("a = {}1{}", format!("{{ {} = ", dotted(70)).repeat(70), " }".repeat(70)),
    ] {
        assert!(report(&try_text(&deep, &[]).unwrap_err()).starts_with("error: "));
        assert!(report(&try_text(MINIMAL, &[&deep]).unwrap_err()).starts_with("error: "));
        assert_eq!(only(try_text(MINIMAL, &[&format!("rules.die={{ {deep} }}")])).source, "--set");
    }
}

#[test]
fn a_flood_of_mistakes_makes_a_short_report() {
    let keys = |count, joint: &str| (0..count).map(|index| format!("k{index} = 1")).collect::<Vec<_>>().join(joint);
    let ending = |file: String| {
        let report = report(&try_text(&format!("{file}\n{MINIMAL}"), &[]).unwrap_err());
        // Eight lines for each of 50 problems, and one to sum up.
        assert!(report.lines().count() <= 401 && report.lines().all(|line| line.chars().count() < 500), "{report}");
        report.lines().last().unwrap().to_owned()
    };
    assert_eq!(ending(keys(50, "\n")), "50 problems found.");
    for file in [keys(51, "\n"), keys(5000, "\n"), format!("rules = {{ {} }}", keys(5000, ", ")), "?\n".repeat(5000)] {
        assert_eq!(ending(file), "50 problems shown, and there are more.");
    }
    assert!(ending(format!("turns = '{}'", "é".repeat(100_000))).contains("from 1 to 200"));
}
