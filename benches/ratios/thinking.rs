//! What a thinking CinC costs, and how well he plays.

use crate::measure::{cell, cost, fastest, idiots};
use crate::{BATTLES, show};

/// No constant of the thinker was chosen on this seed.
const FRESH_SEED: u64 = 2016;

pub fn cost_and_memory() {
    let (thought, alone) = (300, "--set army.1.cinc.thinking=250");
    let [thinking, plain] =
        fastest([&|| drop(idiots(&format!("run meeting {alone} -n {thought} --threads 1"))), &|| {
            drop(idiots(&format!("run meeting -n {} --threads 1", 2 * BATTLES)))
        }]);
    let [thinking, plain] = [thinking / f64::from(thought), plain / (2 * BATTLES) as f64];
    show(
        "meeting: a battle with one thinker, over a plain one",
        thinking / plain,
        &format!("{:.1} ms", thinking * 1e3),
    );
    let peak = |count: u64| cost(&format!("run meeting {alone} -n {count}")).peak_memory;
    if let (Some(few), Some(many)) = (peak(50), peak(2000)) {
        show("meeting: peak memory at 2,000 such battles, over 50", many / few, &format!("{:.0} MB", many / 1024.0));
    }
}

/// The first army's score in the scenarios of the first release, over its score when both CinCs follow scripts.
pub fn strength() {
    let show_score = |name: &str, who: &str, flags: &str, count: u64| {
        let score = |flags: &str, count: u64| {
            let table =
                idiots(&format!("run tests/data/release-0.1/{name}.toml {flags} -n {count} --seed {FRESH_SEED}"));
            let row = table.lines().position(|row| row.contains(",score,")).expect("a run has a score");
            [2, 3, 4].map(|column| 100.0 * cell(&table, row, column))
        };
        let ([value, low, high], [scripts, ..]) = (score(flags, count), score("--think=0", BATTLES));
        let detail = format!("{value:.1} ({low:.1} to {high:.1}), against {scripts:.1}");
        show(&format!("{name}: score if {who}, over the scripts'"), value / scripts, &detail);
    };
    let alone = |name, thinking: u32, count| {
        show_score(
            name,
            &format!("one thinks at {thinking}"),
            &format!("--set army.1.cinc.thinking={thinking}"),
            count,
        );
    };
    ["meeting", "ridge", "river", "kolin"].into_iter().for_each(|name| alone(name, 250, 4000));
    alone("meeting", 60, 4000);
    alone("meeting", 1000, 2000);
    show_score("meeting", "both think", "--think", 2000);
}

pub fn playtest() {
    let timed = |line: &str| {
        let start = std::time::Instant::now();
        idiots(line);
        start.elapsed().as_secs_f64()
    };
    let (playtest, run) = (timed("playtest meeting --threads 2"), timed("run meeting --think --threads 2"));
    show(
        "meeting: playtest, over one run where both think",
        playtest / run,
        &format!("{playtest:.0} s on two threads"),
    );
}
