//! Whole shards are always read, and damaged ones are always refused.

use serde_json::{Value, json};

use super::frames::FrameReader;
use super::*;
use crate::answer::{Host, prepare_shard};
use crate::scenario::{arbitrary, fixtures};
use crate::source::{Context, Problems};
use crate::study::request::{AskedIn, Input, MetricChoice, Request, Study, Subject, SweepOptions};
use crate::trials::{Amount, Shard, Stop, Trials};

const SHARD: Shard = Shard { number: 2, of: 3 };

struct Silent;

impl Host for Silent {
    type Error = Problems;

    fn context(&self) -> Context {
        Context::default()
    }

    fn trials(&self, _: &'static str) -> Result<Trials, Stop> {
        Ok(Trials::on(1))
    }
}

fn shard_of(study: Study, subject: Subject) -> Vec<u8> {
    let request = Request { amount: Some(Amount::Count(11)), ..Request::new(study, subject, AskedIn::Terminal) };
    let fought = prepare_shard(&request, SHARD, &Silent, |label, study, trials| {
        let mut writer = label.begin(Vec::new()).unwrap();
        study.fight(SHARD, 0, &trials, |frame| writer.add(frame))?;
        Ok(writer.out)
    });
    fought.unwrap()
}

fn run(subject: Subject) -> Vec<u8> {
    shard_of(Study::Run { each: true }, subject)
}

fn campaign(subject: Subject) -> Vec<u8> {
    shard_of(Study::Campaign { length: Some(3) }, subject)
}

pub fn samples() -> [Vec<u8>; 3] {
    let subject = || Subject { sets: vec!["rules.opening_orders=rolled".to_owned()], ..Subject::named("minimal") };
    let shown = MetricChoice { metric: "score".to_owned(), army: None };
    let sweep = Study::Sweep(SweepOptions { vary: vec!["turns=3..7".to_owned()], shown });
    [run(subject()), shard_of(sweep, subject()), campaign(subject())]
}

fn frames(bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut reader = FrameReader::new(bytes).unwrap();
    std::iter::from_fn(|| reader.frame().ok().map(<[u8]>::to_vec)).collect()
}

/// With right checksums, whatever the frames hold.
fn sealed(frames: &[Vec<u8>]) -> Vec<u8> {
    let mut writer = FrameWriter::new(Vec::new()).unwrap();
    frames.iter().for_each(|frame| writer.add(frame).unwrap());
    writer.out
}

fn read(bytes: &[u8]) -> Result<Shard, String> {
    examine(bytes, &mut Vec::new()).map(|(shard, _)| shard).map_err(|error| error.to_string())
}

fn relabeled(bytes: &[u8], pointer: &str, value: Value) -> Vec<u8> {
    let mut frames = frames(bytes);
    let mut label: Value = serde_json::from_slice(&frames[0]).unwrap();
    *label.pointer_mut(pointer).unwrap() = value;
    frames[0] = label.to_string().into_bytes();
    sealed(&frames)
}

#[test]
fn the_shards_of_any_scenario_are_read_and_give_it_back() {
    let check = |text: String| {
        let scenario = fixtures::text(&text, &[]);
        let input = Input::Text { file: "test.toml".to_owned(), stem: "test".to_owned(), text };
        let (subject, mut studies) = (Subject { scenario: Some(input), ..Subject::default() }, Vec::new());
        assert_eq!(examine(&run(subject.clone())[..], &mut studies).unwrap().0, SHARD);
        let RestoredInputs::Run { scenario: restored, .. } = &studies[0].inputs else { panic!("it is a run") };
        assert_eq!(restored.to_toml(), scenario.to_toml());
        assert_eq!(read(&campaign(subject)), Ok(SHARD));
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
    let bytes = run(Subject::named("minimal"));
    let ends = [1, 2, 3].map(|count| sealed(&frames(&bytes)[..count]).len());
    let swapped = [&bytes[..ends[0]], &bytes[ends[1]..ends[2]], &bytes[ends[0]..ends[1]], &bytes[ends[2]..]].concat();
    assert!(read(&swapped).unwrap_err().contains("checksum"));
}

#[test]
fn a_label_that_cannot_be_used_is_refused_for_its_reason() {
    let [run, sweep, _] = samples();
    for (bytes, pointer, value, reason) in [
        (&run, "/version", json!("0.0.1"), "made by version 0.0.1"),
        (&run, "/format", json!(1), "(shard format 1), and this is"),
        (&run, "/study/request/seed", json!(-1), "makes no sense"),
        (&run, "/study/stem", json!("a/../../b"), "like a path"),
        (&run, "/study/request/study", json!({ "blame": { "army": null } }), "do not fit"),
        (&run, "/study/inputs/run/settings", json!("turns = "), "in its inputs"),
        (&sweep, "/study/request/study/sweep/shown/army", json!("3"), "no army 3"),
    ] {
        let error = read(&relabeled(bytes, pointer, value)).unwrap_err();
        assert!(error.contains(reason), "{pointer}: {error}");
    }
}
