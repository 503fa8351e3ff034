//! A front end that has no disk, and sends its requests as JSON.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::*;
use crate::report::{Format, command};
use crate::source::{Context, Files, Problem, Problems};
use crate::trials::{Stop, Trials};

#[derive(Debug)]
struct FilesInMemory;

const FILES: [(&str, &str); 3] = [
    ("wars/mine.toml", include_str!("../../scenarios/minimal.toml")),
    ("wars/war.toml", "[[engagement]]\nscenario = 'mine.toml'\nset = ['army.1.plan=idle.toml']"),
    ("wars/idle.toml", "[[rule]]\nwant = 'hold'"),
];

impl Files for FilesInMemory {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        let file = FILES.iter().find(|(name, _)| path == Path::new(name));
        file.map(|(_, text)| text.as_bytes().to_vec()).ok_or_else(|| Problem::new("it is not in memory", "add it"))
    }

    fn exists(&self, path: &Path) -> bool {
        self.read(path).is_ok()
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        self.exists(path).then(|| path.to_owned())
    }
}

struct Page;

impl Host for Page {
    type Error = Problems;

    fn context(&self) -> Context {
        Context::new(FilesInMemory, |argument| format!("{argument} box"))
    }

    fn trials(&self, _: &'static str) -> Result<Trials, Stop> {
        Ok(Trials::on(1))
    }
}

fn request(scenario: &str, study: Value) -> Request {
    let subject = json!({ "scenario": { "named": scenario }, "sets": ["turns=3"] });
    let request =
        json!({ "study": study, "subject": subject, "seed": 7, "amount": { "count": 4 }, "asked_in": "terminal" });
    serde_json::from_value(request).unwrap()
}

#[test]
fn every_study_is_answered_and_says_how_to_repeat_it() {
    let (vary, metric) = (json!(["rules.modifier=0,1"]), json!({ "metric": "army.2.WIN" }));
    // The lines are those that the first release writes into its manifests.
    for (study, repeat) in [
        (json!({ "run": { "each": true } }), "run manifest.toml -n 4 --seed 7 --each"),
        (json!({ "replay": { "battle": 2, "brief": true } }), "replay manifest.toml --battle 2 --seed 7 --brief"),
        (json!({ "blame": {} }), "blame manifest.toml -n 4 --seed 7 --army 1"),
        (
            json!({ "compare": { "candidates": ["plans", ["hold", "wars/idle.toml"]], "until_decided": false, "tournament": true } }),
            "compare manifest.toml -n 4 --seed 7 --army 1 --tournament",
        ),
        (json!({ "campaign": { "length": 2 } }), "campaign manifest.toml -n 4 --seed 7"),
        (json!({ "chronicle": { "number": 3 } }), "campaign manifest.toml --tell 3 --seed 7"),
        (
            json!({ "sweep": { "vary": vary, "shown": metric } }),
            "sweep manifest.toml -n 4 --seed 7 --vary \"rules.modifier=0,1\" --metric win --army 2 --set turns=3",
        ),
        (
            json!({ "tune": { "vary": vary, "targets": [], "maximize": "score", "budget": 1000 } }),
            "tune manifest.toml -n 4 --seed 7 --budget 1000 --vary \"rules.modifier=0,1\" --maximize score --set turns=3",
        ),
        (
            json!({ "sensitivity": metric }),
            "sensitivity manifest.toml -n 4 --seed 7 --metric win --army 2 --set turns=3",
        ),
    ] {
        let request = request("wars/mine.toml", study);
        assert_eq!(serde_json::from_str::<Request>(&serde_json::to_string(&request).unwrap()).unwrap(), request);
        let answer = answer(&request, &mut Page).unwrap_or_else(|problems| panic!("{problems}"));
        assert!(answer.report.render(Format::Csv).lines().count() > 1, "{repeat}");
        assert_eq!(command::line(&answer.repeat), format!("idiots {repeat}"));
    }
}

#[test]
fn files_that_name_files_are_read_through_the_host_alone() {
    let campaign = |name| answer(&request(name, json!({ "campaign": {} })), &mut Page);
    let settings = campaign("wars/war.toml").unwrap().settings;
    assert_eq!(settings["campaign"]["engagement"][0]["scenario"]["army"][0]["plan"]["name"].as_str(), Some("idle"));
    assert!(Path::new("scenarios/ridge.toml").exists());
    assert_eq!(campaign("scenarios/ridge.toml").err().unwrap().first_cause(), "it is not in memory");
}

#[test]
fn a_problem_names_an_argument_in_the_words_of_the_host() {
    let sweep = json!({ "sweep": { "vary": ["turns=1,2", "turns=3,4"], "shown": { "metric": "win" } } });
    let problems = answer(&request("minimal", sweep), &mut Page).err().unwrap();
    assert_eq!(problems.iter().next().unwrap().fix(), "list all its values after one vary box");
}
