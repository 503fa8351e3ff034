//! Sound parts are always read, and damaged ones are always refused.

use serde_json::{Value, json};

use super::frames::Reader;
use super::*;
use crate::campaign::Campaign;
use crate::scenario::{Draft, Scenario, arbitrary, fixtures};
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
    let mut keep = |battle: &BattleRow| writer.add(battle);
    let run = Run { scenario, seed: 1, amount: AMOUNT };
    let result = run.fight_stint(Stint::of(SHARD.numbers(COUNT)), &Trials::on(1), Some(&mut keep)).unwrap();
    writer.add(&result.tally).unwrap();
    writer.out
}

fn campaign(scenario: &Scenario) -> Vec<u8> {
    let job =
        Job::Campaign { name: "It".to_owned(), about: None, repeats: vec![3], tell: CommandLine::new("campaign") };
    let (mut writer, campaign) = (begin(&[scenario], job), Campaign::of_scenario(scenario.clone(), 3, String::new()));
    let campaigns = Campaigns { campaign: &campaign.unwrap(), seed: 1, amount: AMOUNT };
    let result = campaigns.fight_stint(Stint::of(SHARD.numbers(COUNT)), &Trials::on(1)).unwrap();
    writer.add(&result.tally).unwrap();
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
    sweep.fight(&trials, SHARD, 0, |piece| writer.add(&piece)).unwrap();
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
    frames.iter().for_each(|frame| writer.add_bytes(frame).unwrap());
    writer.out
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
fn an_absurd_label_is_refused_for_its_reason() {
    let [run, sweep, _] = samples();
    for (bytes, pointer, value, reason) in [
        (&run, "/version", json!("0.0.1"), "made by version 0.0.1"),
        (&run, "/format", json!(1), "(shard format 1), and this is"),
        (&run, "/shard/number", json!(0), "out of range"),
        (&run, "/shard/of", json!(u64::MAX), "out of range"),
        (&run, "/request/seed", json!(-1), "makes no sense"),
        (&run, "/request/stem", json!("a/../../b"), "like a path"),
        (&run, "/request/scenarios", json!([]), "do not fit"),
        (&run, "/request/scenarios/0/settings", json!("turns = "), "in its inputs"),
        (&sweep, "/request/job/sweep/army", json!(3), "no army 3"),
    ] {
        let flaw = read(&relabeled(bytes, pointer, value)).unwrap_err();
        assert!(flaw.contains(reason), "{pointer}: {flaw}");
    }
}
