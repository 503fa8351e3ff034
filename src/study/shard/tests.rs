//! True parts are always read, and no others ever get as far as a panic.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::frames::Reader;
use super::*;
use crate::campaign::Campaign;
use crate::scenario::{Draft, Scenario, arbitrary, fixtures};
use crate::source::fixtures::seeded;
use crate::stats::Pack;
use crate::study::CommandLine;
use crate::study::campaign::Campaigns;
use crate::study::grid::Grid;
use crate::study::run::{BattleRow, Run};
use crate::study::sweep::Sweep;
use crate::trials::{Amount, Shard, Stint, Trials};

const COUNT: u64 = 11;
const SHARD: Shard = Shard { number: 2, of: 3 };
const AMOUNT: Amount = Amount::Count(COUNT);

fn begin(scenarios: &[&Scenario], job: Job) -> Writer<Vec<u8>> {
    let scenarios = scenarios.iter().copied().map(Kept::from).collect();
    let request =
        Request { line: CommandLine::new("run"), stem: "it".to_owned(), seed: 1, count: COUNT, scenarios, job };
    Label::new(SHARD, request).begin(Vec::new()).unwrap()
}

fn run(scenario: &Scenario) -> Vec<u8> {
    let mut writer = begin(&[scenario], Job::Run { each: true, replay: CommandLine::new("replay") });
    let mut keep = |battle: &BattleRow| writer.add(&battle.packed());
    let run = Run { scenario, seed: 1, amount: AMOUNT };
    let result = run.fight_stint(Stint::of(SHARD.numbers(COUNT)), &Trials::on(1), Some(&mut keep)).unwrap();
    writer.add(&result.tally.packed()).unwrap();
    writer.out
}

fn campaign(scenario: &Scenario) -> Vec<u8> {
    let job =
        Job::Campaign { name: "It".to_owned(), about: None, repeats: vec![3], tell: CommandLine::new("campaign") };
    let (mut writer, campaign) = (begin(&[scenario], job), Campaign::of_scenario(scenario.clone(), 3, String::new()));
    let campaigns = Campaigns { campaign: &campaign.unwrap(), seed: 1, amount: AMOUNT };
    let result = campaigns.fight_stint(Stint::of(SHARD.numbers(COUNT)), &Trials::on(1)).unwrap();
    writer.add(&result.tally.packed()).unwrap();
    writer.out
}

fn sweep() -> Vec<u8> {
    let (vary, trials) = (vec!["turns=3..7".to_owned()], Trials::on(1));
    let grid =
        Grid::new(Draft::open("minimal".as_ref(), &Default::default()).unwrap(), &vary, &Default::default()).unwrap();
    let sweep = Sweep::new(&grid, 1, AMOUNT, &trials).unwrap().unwrap();
    let (fingerprint, written, repeat) = (sweep.fingerprint(), String::new(), CommandLine::new("sweep"));
    let job = Job::Sweep { vary, metric: "score".to_owned(), army: 1, fingerprint, written, repeat };
    let mut writer = begin(&[sweep.first_scenario(); 2], job);
    sweep.fight(&trials, SHARD, 0, |piece| writer.add(&piece.packed())).unwrap();
    writer.out
}

pub fn samples() -> [Vec<u8>; 3] {
    let scenario = fixtures::built_in("minimal", &["rules.opening_orders=rolled"]);
    [run(&scenario), sweep(), campaign(&scenario)]
}

fn frames(bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut reader = Reader::new(bytes).unwrap();
    std::iter::from_fn(|| reader.frame().ok().map(<[u8]>::to_vec)).collect()
}

/// With right checksums, whatever the frames hold.
fn sealed(frames: &[Vec<u8>]) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new()).unwrap();
    frames.iter().for_each(|frame| writer.add(frame).unwrap());
    writer.out
}

fn numbers(mut frame: &[u8]) -> Vec<u128> {
    let next = || {
        let mut number = 0;
        number.unpack(&mut frame).map(|()| number)
    };
    std::iter::from_fn(next).collect()
}

fn read(bytes: &[u8]) -> Result<Shard, String> {
    examine(bytes, &mut Vec::new()).map(|(shard, _)| shard).map_err(|flaw| flaw.to_string())
}

fn relabeled(bytes: &[u8], pointer: &str, value: Value) -> Vec<u8> {
    let mut frames = frames(bytes);
    let mut label: Value = serde_json::from_slice(&frames[0]).unwrap();
    *label.pointer_mut(pointer).unwrap() = value;
    frames[0] = label.to_string().into_bytes();
    sealed(&frames)
}

#[test]
fn the_parts_of_any_scenario_are_read_and_give_it_back() {
    let check = |text: String| {
        let scenario = fixtures::text(&text, &[]);
        let mut studies = Vec::new();
        assert_eq!(examine(&run(&scenario)[..], &mut studies).unwrap().0, SHARD);
        let Subject::Run(subject) = &studies[0].subject else { panic!("it is a run") };
        assert_eq!(subject.scenario.to_toml(), scenario.to_toml());
        assert_eq!(read(&campaign(&scenario)), Ok(SHARD));
        Ok(())
    };
    arbitrary::runner(200).run(&arbitrary::scenario(), check).unwrap();
}

#[test]
fn every_cut_every_flipped_byte_and_any_addition_is_refused() {
    for bytes in samples() {
        let mut studies = Vec::new();
        let mut is_read = |bytes: &[u8]| examine(bytes, &mut studies).is_ok();
        assert!(is_read(&bytes) && !is_read(&[&bytes[..], &[0]].concat()));
        for at in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[at] ^= 1 << (at % 8);
            assert!(!is_read(&bytes[..at]) && !is_read(&flipped), "{at}");
        }
    }
}

#[test]
fn frames_that_change_places_are_refused() {
    let bytes = run(&fixtures::built_in("minimal", &[]));
    let ends = [1, 2, 3].map(|count| sealed(&frames(&bytes)[..count]).len());
    let swapped = [&bytes[..ends[0]], &bytes[ends[1]..ends[2]], &bytes[ends[0]..ends[1]], &bytes[ends[2]..]].concat();
    assert!(read(&swapped).unwrap_err().contains("checksum"));
}

#[test]
fn no_sum_may_be_huge_and_none_may_be_added_or_left_out() {
    for bytes in samples() {
        let (mut frames, mut studies) = (frames(&bytes), Vec::new());
        let sums = numbers(&frames.pop().unwrap());
        let mut is_read =
            |sums: Vec<u128>| examine(&sealed(&[&frames[..], &[sums.packed()]].concat())[..], &mut studies).is_ok();
        assert!(is_read(sums.clone()) && !is_read(sums[1..].to_vec()) && !is_read([&sums[..], &[0]].concat()));
        for (at, huge) in (0..sums.len()).flat_map(|at| [1 << 62, u64::MAX.into(), u128::MAX].map(|huge| (at, huge))) {
            assert!(!is_read([&sums[..at], &[huge], &sums[at + 1..]].concat()), "{huge} at {at}");
        }
    }
}

#[test]
fn an_absurd_label_is_refused_for_its_reason() {
    let [run, sweep, campaign] = samples();
    for (bytes, pointer, value, reason) in [
        (&run, "/version", json!("0.0.1"), "made by version 0.0.1"),
        (&run, "/format", json!(2), "shard format 2"),
        (&run, "/shard/number", json!(0), "out of range"),
        (&run, "/shard/of", json!(u64::MAX), "out of range"),
        (&run, "/shard/number", json!(3), "no battles could"),
        (&run, "/request/count", json!(0), "out of range"),
        (&run, "/request/count", json!(1_000_000_000), "no battles could"),
        (&run, "/request/seed", json!(-1), "makes no sense"),
        (&run, "/request/stem", json!("a/../../b"), "like a path"),
        (&run, "/request/scenarios", json!([]), "do not fit"),
        (&run, "/request/scenarios/0/settings", json!("turns = "), "in its inputs"),
        (&run, "/request/scenarios/0/settings", json!("[[army]]\nPlan = 'mine.toml'"), "needs another file"),
        (&run, "/request/job/run/each", json!(false), "no battles could"),
        (&sweep, "/request/job/sweep/vary", json!([]), "varies nothing"),
        (&sweep, "/request/job/sweep/vary", json!(["a=1..1000", "b=1..1000"]), "past the limits"),
        (&sweep, "/request/job/sweep/army", json!(3), "no army 3"),
        (&campaign, "/request/job/campaign/repeats", json!([u64::MAX]), "do not fit"),
        (&campaign, "/request/job/campaign/repeats", json!([0]), "do not fit"),
        (&campaign, "/request/job/campaign/repeats", json!([4]), "no battles could"),
    ] {
        let flaw = read(&relabeled(bytes, pointer, value)).unwrap_err();
        assert!(flaw.contains(reason), "{pointer}: {flaw}");
    }
}

#[test]
fn sums_that_are_changed_at_random_are_refused_or_give_figures() {
    let samples = samples();
    let number = prop_oneof![0..30_u128, any::<u128>(), (0..128_u32).prop_map(|bits| 1 << bits)];
    let edits = prop::collection::vec((any::<Index>(), any::<Index>(), number), 1..3);
    let studies = std::cell::RefCell::new(Vec::new());
    let check = |(bytes, edits): (Vec<u8>, Vec<(Index, Index, u128)>)| {
        let (mut frames, mut studies) = (frames(&bytes), studies.borrow_mut());
        for (frame, place, number) in edits {
            let frame = frame.get_mut(&mut frames[1..]);
            let mut sums = numbers(frame);
            *place.get_mut(&mut sums) = number;
            *frame = sums.packed();
        }
        let bytes = sealed(&frames);
        let Ok((_, position)) = examine(&bytes[..], &mut studies) else { return Ok(()) };
        let (part, mut figures) = (Part::open(&bytes[..]).unwrap(), Vec::new());
        match &studies[position].subject {
            Subject::Run(run) => {
                let tally = part.run::<Flaw>(&run.scenario, true, |_| Ok(())).unwrap();
                figures.push(crate::study::Figures::of(&tally.summary, &run.scenario));
            }
            Subject::Sweep(sweep) => {
                let keep = |piece: crate::study::sweep::Piece| {
                    figures.push(piece.figures());
                    Ok(())
                };
                part.sweep(sweep.grid.size(), keep).unwrap();
            }
            Subject::Campaign(_) => {}
        }
        for figure in figures.iter().flat_map(|figures| figures.metrics.0.iter().flatten().flatten()) {
            prop_assert!(0.0 <= figure.low && figure.contains(figure.value) && figure.high.is_finite(), "{figure:?}");
        }
        Ok(())
    };
    proptest::test_runner::TestRunner::new(seeded(3000)).run(&(select(samples.to_vec()), edits), check).unwrap();
}
