//! The library gives what the program gives.

use idiots::{Army, Error, ErrorKind, Estimate, Metric, Results, Run, Scenario, Setup};

use crate::*;

/// Gives how many of the figures are undefined.
fn assert_like(table: &[Row], scenario: &Scenario, results: &Results) -> usize {
    let gauges = [Army::First, Army::Second].into_iter().flat_map(|army| Metric::all().map(move |it| (army, it)));
    assert_eq!(gauges.clone().count(), table.len());
    for ((army, metric), row) in gauges.zip(table) {
        let labels = [scenario.army_name(army), &metric.to_string(), &results.battles().to_string()];
        assert_eq!(labels, [&row["army"], &row["metric"], &row["n"]]);
        let figure = results.metric(army, metric).map(|it: Estimate| [it.value(), it.low(), it.high()]);
        let printed = (!row["value"].is_empty()).then(|| ["value", "low", "high"].map(|column| number(row, column)));
        // The table has ten decimals.
        let [figure, printed] = [figure, printed].map(|it| it.map(|numbers| numbers.map(|it| format!("{it:.10}"))));
        assert_eq!(figure, printed, "{row:?}");
    }
    table.iter().filter(|row| row["value"].is_empty()).count()
}

#[test]
fn the_defaults_are_those_of_the_program() {
    let scenario = Setup::built_in("minimal").load().unwrap();
    assert_like(&Desk::new().table("run minimal"), &scenario, &Run::new(&scenario).fight().unwrap());
}

#[test]
fn a_name_a_file_and_a_text_give_the_figures_of_the_program_on_any_threads() {
    let (desk, text) = (Desk::new(), include_str!("../../scenarios/ridge.toml"));
    desk.write("mine.toml", text);
    let table = desk.table("run ridge -n 700 --seed 9 --set rules.tie=willful --set army.2.strategy=silent");
    let notepad = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let setups = [Setup::built_in("Ridge"), Setup::file(desk.path("mine.toml")), Setup::text(notepad)];
    for (setup, threads) in setups.into_iter().zip(1..) {
        let scenario =
            setup.set("rules.tie=reroll").set("rules.tie=willful").set("army.2.strategy=silent").load().unwrap();
        assert_eq!(Some(scenario.name()), text.parse::<toml::Table>().unwrap()["name"].as_str());
        let results = Run::new(&scenario).battles(700).seed(9).threads(threads).fight().unwrap();
        // A silent commander's men make no rolls, and his runners no journeys.
        assert_eq!(assert_like(&table, &scenario, &results), 6);
    }
}

#[test]
fn each_constant_is_the_metric_of_its_name() {
    macro_rules! assert_named {
        ($($name:ident)+) => {
            assert!(Metric::all().eq([$(Metric::$name),+]));
            $(assert_eq!(Metric::$name.to_string(), stringify!($name).to_lowercase());)+
        };
    }
    assert_named!(WIN DRAW LOSS SCORE TURNS UNITS_ROUTED VISITS RUNNERS RUNNER_ROLLS PASSED DISOBEYED DELAY ON_ORDER
        ORDERS_DISOBEYED QUIET TOLD_TO_HOLD RUNNERS_LOST DELAYED IGNORED);
}

#[test]
fn bad_input_is_an_error_in_plain_text() {
    let assert_refused = |error: Error, parts: &[&str]| {
        assert_eq!(error.kind(), ErrorKind::Input);
        assert_ne!(error.kind(), ErrorKind::System);
        assert_has(&error.to_string(), parts);
        assert!(!error.to_string().contains('\x1b'));
    };
    for (setup, parts) in [
        (Setup::built_in("rigde"), ["no built-in scenario", "`ridge`"]),
        (Setup::built_in("scenarios/ridge.toml"), ["no built-in scenario", "scenarios/ridge.toml"]),
        (Setup::file("ridge"), ["there is no file", "ridge"]),
        (Setup::file("scenarios/succession.toml"), ["is a campaign", "not a scenario"]),
        (Setup::text("\nturns = 0"), ["the scenario's text:2", "turns"]),
        (Setup::text("#".repeat(2 << 20)), ["the scenario's text", "1 MiB"]),
        (Setup::built_in("ridge").set("rules.tei=obeys").set("turns"), ["`tie`", "no value"]),
    ] {
        assert_refused(setup.load().unwrap_err(), &parts);
    }
    let scenario = Setup::built_in("minimal").load().unwrap();
    let run = || Run::new(&scenario);
    for (run, range) in [
        (run().battles(0), "1 to 1000000000"),
        (run().battles(u64::MAX), "1 to 1000000000"),
        (run().seed((1 << 53) + 1), "0 to 9007199254740992"),
        (run().threads(0), "1 to 1024"),
        (run().threads(usize::MAX), "1 to 1024"),
    ] {
        assert_refused(run.fight().unwrap_err(), &[range]);
    }
}

/// Losing one of these would break a user's program, though no signature changed.
#[test]
fn all_can_be_cloned_and_cross_threads() {
    fn is_plain<
        T: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe,
    >() {
    }
    is_plain::<(Setup, Scenario, Army, Run<'_>, Results, Metric, Estimate, Error, ErrorKind)>();
    let failed =
        std::thread::spawn(|| -> Result<_, Box<dyn std::error::Error + Send + Sync>> { Ok(Setup::text("").load()?) });
    assert!(failed.join().unwrap().unwrap_err().is::<Error>());
}
