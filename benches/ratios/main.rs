//! Speed and memory, each as a ratio taken in this one run, so that the machine cancels out.
//!
//! `cargo bench` takes them all, and `cargo bench -- WORD` those whose name has that word.

mod armies;
mod field;
mod measure;
mod thinking;

use measure::{Workbench, cell, cost, fastest, floor, idiots, idiots_text, run_program};

const BATTLES: u64 = 100_000;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let benchmarks: [(&str, fn()); _] = [
        ("floor", against_the_floor),
        ("baseline", against_a_baseline),
        ("copy", copying),
        ("house", house_rules),
        ("field", field::field_rules),
        ("threads", threads),
        ("size", army_size),
        ("brigades", brigade_count),
        ("listing", listing),
        ("count", battle_count),
        ("campaign", campaign),
        ("compare", compare),
        ("blame", blame),
        ("pairing", pairing),
        ("sweep", sweep),
        ("cells", cell_count),
        ("tune", tune),
        ("thinking", thinking::cost_and_memory),
        ("strength", thinking::strength),
        ("playtest", thinking::playtest),
        ("workbench", workbench),
        ("memory", memory),
    ];
    for (name, benchmark) in benchmarks {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            benchmark();
        }
    }
}

fn show(what: &str, ratio: f64, detail: &str) {
    println!("{what:<58} {ratio:>7.2}   {detail}");
}

/// A study of one scenario, with the number of unit-turns in it: its starting units for each turn played.
struct Workload {
    line: String,
    unit_turns: f64,
}

impl Workload {
    fn new(scenario: &str, battles: u64) -> Self {
        let line = format!("run {scenario} -n {battles} --threads 1");
        let table = idiots(&line);
        let row = table.lines().position(|row| row.contains(",turns,")).expect("a run counts its turns");
        let mean_turns = cell(&table, row, 2);
        Self { unit_turns: armies::units(scenario) as f64 * mean_turns * battles as f64, line }
    }

    fn run(&self) {
        idiots(&self.line);
    }
}

fn against_the_floor() {
    for scenario in ["meeting", "ridge", "kolin"] {
        let work = Workload::new(scenario, BATTLES);
        let [battles, floor] = fastest([&|| work.run(), &|| floor(work.unit_turns as u64)]);
        let detail = format!(
            "{:.1} µs a battle, {:.2} ns a word",
            battles / BATTLES as f64 * 1e6,
            floor / work.unit_turns * 1e9
        );
        show(&format!("{scenario}: a battle, over the floor"), battles / floor, &detail);
    }
}

/// Against another build of the program, such as the last release, which `IDIOTS_BASELINE` names.
fn against_a_baseline() {
    let Some(baseline) = std::env::var_os("IDIOTS_BASELINE") else {
        return println!("To compare with another build, give its path in IDIOTS_BASELINE.");
    };
    let folder = tempfile::tempdir().expect("there is room for a file");
    for (scenario, times) in [("meeting", 1), ("kolin", 1), ("meeting", 10), ("kolin", 10)] {
        // Every version reads the first release's files.
        let released = format!("tests/data/release-0.1/{scenario}.toml");
        let work = Workload::new(&armies::multiplied(&released, times, folder.path()), BATTLES / times as u64);
        let line = format!("{} --no-files --format csv", work.line);
        let [ours, theirs] = fastest([&|| work.run(), &|| drop(run_program(&baseline, &line))]);
        show(&format!("{scenario}, {times} times the units: a battle, over the baseline's"), ours / theirs, "");
    }
}

fn copying() {
    let scenario = idiots::Setup::built_in("meeting").load().expect("it is built in");
    let (work, copies) = (Workload::new("meeting", BATTLES), 20 * BATTLES);
    let [copying, battles] = fastest([&|| idiots::bench_support::copy_state(&scenario, copies), &|| work.run()]);
    let [copy, battle] = [copying / copies as f64, battles / BATTLES as f64];
    show(
        "meeting: 100 copies of a state, over a battle",
        100.0 * copy / battle,
        &format!("{:.0} ns a copy", copy * 1e9),
    );
}

fn house_rules() {
    for scenario in ["meeting", "kolin"] {
        let run = |rules| drop(idiots(&format!("run {scenario} --rules {rules} -n {BATTLES} --threads 1")));
        let [usual, written_out, second] =
            fastest([&|| run("as-is"), &|| run("authors-page"), &|| run("second-edition")]);
        show(&format!("{scenario}: a battle under authors-page, over the default"), written_out / usual, "");
        show(&format!("{scenario}: a battle under second-edition, over the default"), second / usual, "");
    }
}

/// Two programs side by side share nothing, and so show what the machine's second core is worth.
fn threads() {
    let run = |count: u64, threads| drop(idiots(&format!("run meeting -n {count} --threads {threads}")));
    let half = || run(2 * BATTLES, 1);
    let side_by_side = || std::thread::scope(|scope| (0..2).for_each(|_| drop(scope.spawn(half))));
    let [one, two, apart] = fastest([&|| run(4 * BATTLES, 1), &|| run(4 * BATTLES, 2), &side_by_side]);
    show("meeting: speed on two threads, over one", one / two, &format!("{:.2} as two programs", one / apart));
}

fn army_size() {
    let folder = tempfile::tempdir().expect("there is room for a file");
    for scenario in ["meeting", "ridge", "kolin"] {
        let usual = Workload::new(scenario, BATTLES);
        let large = Workload::new(&armies::multiplied(scenario, 10, folder.path()), BATTLES / 10);
        let [usual_time, large_time] = fastest([&|| usual.run(), &|| large.run()]);
        let ratio = (large_time / large.unit_turns) / (usual_time / usual.unit_turns);
        show(&format!("{scenario}: a unit-turn with ten times the units, over one"), ratio, "");
    }
}

fn brigade_count() {
    let folder = tempfile::tempdir().expect("there is room for a file");
    let [few, many] = [6, 60].map(|count| Workload::new(&armies::of_brigades(count, folder.path()), BATTLES / 20));
    let [few_time, many_time] = fastest([&|| few.run(), &|| many.run()]);
    let detail = format!("{:.1} times the unit-turns", many.unit_turns / few.unit_turns);
    show("60 brigades an army: a battle, over one with 6", many_time / few_time, &detail);
}

/// Reserves postpone their picks, and those of them that are listed first could cost each attacker time.
fn listing() {
    let folder = tempfile::tempdir().expect("there is room for a file");
    let [reserves, front] =
        [[0, 14], [14, 0]].map(|lines| Workload::new(&armies::of_lone_units(lines, folder.path()), 200));
    let [reserves_time, front_time] = fastest([&|| reserves.run(), &|| front.run()]);
    let ratio = (reserves_time / reserves.unit_turns) / (front_time / front.unit_turns);
    show("1,024 lone units: reserves listed first, over last", ratio, "");
}

/// Above 1, what is done once or once a batch still counts; below 1, long runs would be slowing down.
fn battle_count() {
    let run = |count: u64| drop(idiots(&format!("run meeting -n {count} --threads 1")));
    let [few, usual, many] = fastest([&|| run(1000), &|| run(10_000), &|| run(500_000)]);
    show("meeting: a battle of 1,000, over one of 500,000", few * 500.0 / many, &format!("{:.0} ms in all", few * 1e3));
    show(
        "meeting: a battle of 10,000, over one of 500,000",
        usual * 50.0 / many,
        &format!("{:.0} ms in all", usual * 1e3),
    );
}

fn campaign() {
    let run = || drop(idiots(&format!("run meeting -n {BATTLES} --threads 1")));
    let campaigns = |rest| drop(idiots(&format!("campaign meeting -n {} --threads 1{rest}", BATTLES / 10)));
    // Where no rating can move, no twin is fought, so this is the cost of one battle and its careers.
    let still = || campaigns(" --set rules.rise_modifier=20");
    // Where men change all the time, nearly every battle has three twins.
    let lively = || campaigns(" --rules fortunes-of-war");
    let [run, usual, still, lively] = fastest([&run, &|| campaigns(""), &still, &lively]);
    show("meeting: a campaign's battle with its twins, over a run's", usual / run, "");
    show("meeting: the same with no twin to fight", still / run, "");
    show("meeting: the same under fortunes-of-war", lively / run, "");
}

const STRATEGIES: [&str; 6] = ["silent", "runner-once", "runner-resend", "ride-only", "ride-to-worst", "shrewd"];

fn compare() {
    let each = format!("ridge -n {} --threads 1", BATTLES / 4);
    let runs = || STRATEGIES.iter().for_each(|name| drop(idiots(&format!("run {each} --set army.1.strategy={name}"))));
    let [compare, runs] =
        fastest([&|| drop(idiots(&format!("compare {each} --strategies {}", STRATEGIES.join(",")))), &runs]);
    show("ridge: compare, over the sum of its candidates' runs", compare / runs, "");
}

/// Five men and delay can be relieved in 64 ways. A test holds that each fight has a course of its own.
fn blame() {
    let report: serde_json::Value =
        serde_json::from_str(&idiots_text("blame kolin --no-files --format json")).expect("it is JSON");
    let fights = report["battles_fought"].as_f64().expect("it counts its fights") / 10_000.0;
    show("kolin: blame's fights, over all 64 for each battle", fights / 64.0, &format!("{fights:.1} a battle"));
}

/// How many times more battles two independent runs would need for an interval as narrow as that of `compare`.
fn pairing() {
    for (at, first) in STRATEGIES.iter().enumerate() {
        for second in &STRATEGIES[at + 1..] {
            let table = idiots(&format!("compare ridge -n {} --strategies {first},{second}", BATTLES / 2));
            let variance = |row: usize, low: usize| (cell(&table, row, low + 1) - cell(&table, row, low)).powi(2);
            show(
                &format!("ridge: pairing gain, {first} and {second}"),
                (variance(1, 2) + variance(2, 2)) / variance(2, 5),
                "",
            );
        }
    }
}

fn sweep() {
    let cells = "--vary rules.modifier=-4..5 --vary army.2.modifier=-4..5 --vary army.1.cinc.speed=2..6";
    let sweep = |threads| drop(idiots(&format!("sweep meeting {cells} -n 200 --threads {threads}")));
    let run = || drop(idiots("run meeting -n 100000 --threads 2"));
    let [one, two, run] = fastest([&|| sweep(1), &|| sweep(2), &run]);
    show("meeting: 500 cells of 200 battles, over one run of as many", two / run, "");
    show("meeting: that sweep's speed on two threads, over one", one / two, "");
}

/// With their files. Each cell fights one battle, so that what a cell itself costs is not hidden.
fn cell_count() {
    let folder = tempfile::tempdir().expect("there is room for a file");
    let wide = armies::of_brigades(60, folder.path());
    // The last is how many values of `turns` are varied too.
    let sweeps = [
        ("ridge", "ridge", 100_000, 1),
        ("ridge, two settings", "ridge", 100_000, 20),
        ("60 brigades", &wide, 4000, 1),
    ];
    for (name, scenario, cells, turns) in sweeps {
        let second = if turns > 1 { format!("--vary turns=1..{turns}") } else { String::new() };
        let [few, many] = [cells / 10, cells].map(|cells| {
            let first = format!("--vary army.1.plan_params.sally_at=1..{}", cells / turns);
            cost(&format!("sweep {scenario} {first} {second} -n 1 --threads 2"))
        });
        let detail = format!("{:.1} s", many.seconds);
        show(&format!("{name}: time of {cells} cells, over a tenth"), many.seconds / few.seconds, &detail);
        if let Some((few, many)) = few.peak_memory.zip(many.peak_memory) {
            let detail = format!("{:.0} MB, over {:.0} MB", many / 1024.0, few / 1024.0);
            show(&format!("{name}: peak memory of {cells} cells, over a tenth"), many / few, &detail);
        }
    }
}

/// Not a speed: how near `tune` comes to the best of a full sweep, and for what share of its battles.
fn tune() {
    let cells =
        "kolin --vary army.1.cinc.speed=1..5 --vary army.1.plan_params.horse_gap=0..4 --vary army.1.modifier=-3..4";
    let sweep = idiots(&format!("sweep {cells} --seed 0"));
    let scores = Vec::from_iter(sweep.lines().filter(|row| row.contains(",Prussia,score,")).map(|row| cell(row, 0, 5)));
    assert_eq!(scores.len(), 200, "the sweep has a score for each cell");
    let best = scores.iter().copied().fold(0.0, f64::max);
    let near = scores.iter().filter(|score| **score >= best - 0.01).count();
    let found = |seed| {
        let table = idiots(&format!("tune {cells} --maximize army.1.score --seed {seed}"));
        let [speed, gap, modifier] = [1, 2, 3].map(|column| cell(&table, 1, column));
        scores[((speed - 1.0) * 40.0 + gap * 8.0 + modifier + 3.0) as usize]
    };
    let hits = (1..=10).map(found).filter(|score| *score >= best - 0.01).count();
    show(
        "kolin: seeds on which tune is within a point of the best",
        hits as f64 / 10.0,
        &format!("{near} of 200 cells are"),
    );
}

fn workbench() {
    let (workbench, sketch) = (
        Workbench::start(),
        serde_json::json!({ "name": "", "text": idiots_text("list scenarios meeting"), "sets": ["rules.modifier=1"] }),
    );
    // What the page asks at once after a change, before it shows anything.
    let questions = [r#"{"kind":"field"}"#, r#"{"kind":"run","count":1000,"rough":true}"#, r#"{"kind":"odds"}"#];
    let ask = |question| workbench.ask(&format!(r#"{{"sketch":{sketch},"seed":1,"question":{question}}}"#));
    let first_answer = || {
        std::thread::scope(|scope| questions.into_iter().for_each(|question| drop(scope.spawn(move || ask(question)))))
    };
    let [answer, run] = fastest([&first_answer, &|| drop(idiots("run meeting -n 100000"))]);
    show("meeting: the workbench's first answer, over 2,000 battles", answer / (run / 50.0), "");
}

fn memory() {
    for (line, times) in [("run meeting", 100), ("run meeting --each", 100), ("campaign ridge --length 3", 10)] {
        let [few, many] =
            [BATTLES, times * BATTLES].map(|count| cost(&format!("{line} -n {count} --threads 2")).peak_memory);
        match few.zip(many) {
            Some((few, many)) => {
                show(
                    &format!("{line}: peak memory at {times} times the count"),
                    many / few,
                    &format!("{:.0} MB", many / 1024.0),
                );
            }
            None => println!("Peak memory is read from /proc, which this system lacks."),
        }
    }
}
