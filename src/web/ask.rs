//! The page's questions. A study becomes a `Request`, and its answer comes with the command line that gives the same.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::host::WorkbenchHost;
use super::question::{Question, check_numbers, check_range};
use super::reply::{report_json, study_json};
use super::subject::{Engagement, Sketch, changes_to_match};
use crate::answer::{Host, answer};
use crate::report::{self, command};
use crate::scenario::{Rulebook, Scenario};
use crate::source::{Problems, changed, file_text};
use crate::study::request::{
    AskedIn, CompareOptions, OddsOptions, ReplayOptions, Request, Study, Subject, army_number,
};
use crate::trials::{Amount, HIGHEST_SEED};

/// What the page posts.
#[derive(Debug, Deserialize)]
pub struct Query {
    sketch: Sketch,
    /// If there are any, the question is about the campaign that they make.
    #[serde(default)]
    engagements: Vec<Engagement>,
    /// For both CinCs, in place of what the text says.
    thinking: Option<u32>,
    seed: u64,
    /// By key, what the forms call the settings that a study varies. Its data tables keep the keys.
    #[serde(default)]
    setting_names: BTreeMap<String, String>,
    question: Question,
}

impl Query {
    /// Whether it fights no more than one plain battle.
    pub fn is_quick(&self) -> bool {
        matches!(self.question, Question::Edit(_) | Question::Field)
    }

    pub fn reply(&self, mut host: WorkbenchHost<'_>) -> Result<Value, Problems> {
        check_range("the seed", self.seed, 0..=HIGHEST_SEED)?;
        host.context = host.context.in_forms(&self.setting_names);
        let subject = self.subject()?;
        let scenario = || host.loader(&subject).scenario().map(|(scenario, _)| scenario);
        let request = match &self.question {
            Question::Edit(edit) => return edit.reply(&self.sketch),
            Question::Play(play) => return play.reply(subject, self.seed, &host),
            Question::Field => return field(&scenario()?, &subject, &self.sketch.file()),
            Question::Odds { given } => odds(&scenario()?, given),
            Question::Run { count, .. } => self.request(Study::Run { each: false }, subject, Some(*count)),
            Question::Compare { count, army, varies } => {
                let (army, candidates) = (army_number(scenario()?.side(Some(army))?), Some((*varies, Vec::new())));
                let options = CompareOptions { army, candidates, ..CompareOptions::default() };
                self.request(Study::Compare(options), subject, Some(*count))
            }
            Question::Campaign { count, built_in: Some(name), .. } => {
                let mut war = Subject { thinking: self.thinking, ..Subject::named(name) };
                let campaign = host.loader(&war).campaign(None)?;
                war.sets = changes_to_match(&scenario()?, campaign.scenarios());
                self.request(Study::Campaign { length: None }, war, Some(*count))
            }
            Question::Campaign { count, length, built_in: None } => {
                let length = self.engagements.is_empty().then_some(*length);
                self.request(Study::Campaign { length }, subject, Some(*count))
            }
            Question::Battle { number, what_if } => {
                self.request(battle(&scenario()?, *number, what_if.as_ref())?, subject, None)
            }
            Question::Study { study, count, built_in } => {
                let scenario = built_in.as_ref().map_or(subject.scenario, |name| Subject::named(name).scenario);
                self.request(study.clone(), Subject { scenario, ..subject }, *count)
            }
        };
        check_numbers(&request)?;
        let report = answer(&request, &mut host)?.report;
        let mut reply = match self.question {
            Question::Run { rough: true, .. } => json!({ "command": command::line(&request) }),
            _ => study_json(&report, &request)?,
        };
        reply["gauges"] = host.gauges.unwrap_or_else(|| json!([]));
        Ok(reply)
    }

    fn subject(&self) -> Result<Subject, Problems> {
        let subject = match &self.engagements[..] {
            [] => self.sketch.subject(),
            engagements => self.sketch.campaign_of(engagements)?.subject(),
        };
        Ok(Subject { thinking: self.thinking, ..subject? })
    }

    fn request(&self, study: Study, subject: Subject, count: Option<u64>) -> Request {
        let (seed, amount) = (Some(self.seed), count.map(Amount::Count));
        Request { study, subject, seed, amount, asked_in: AskedIn::Workbench }
    }
}

/// The odds under the rules of the `scenario`.
fn odds(scenario: &Scenario, given: &[String]) -> Request {
    let (now, usual) = (scenario.rules.store(), Rulebook::defaults().rules.store());
    // Conditions need their quotes.
    let written = |key: &String, bare| scenario.rules.house().get(key).map_or(bare, ToString::to_string);
    let sets = changed(&now, &usual).map(|(key, bare)| format!("rules.{key}={}", written(key, bare))).collect();
    let study = Study::Odds(OddsOptions { given: given.to_vec(), ..OddsOptions::default() });
    Request::new(study, Subject { sets, ..Subject::default() }, AskedIn::Workbench)
}

fn battle(scenario: &Scenario, number: u64, what_if: Option<&(String, String)>) -> Result<Study, Problems> {
    let side = what_if.map(|(army, _)| scenario.side(Some(army))).transpose()?;
    let (army, what_if) = (side.and_then(army_number), what_if.map(|(_, man)| man.clone()));
    Ok(Study::Replay(ReplayOptions { battle: Some(number), campaign: None, what_if, army, brief: true }))
}

/// The deployment and what `check` says. The names and the resolved text are there since version 0.1 gave them.
fn field(scenario: &Scenario, subject: &Subject, file: &str) -> Result<Value, Problems> {
    let mut reply = report_json(&report::check::scenario(scenario), subject, &command::check(subject))?;
    let men = scenario
        .armies
        .iter()
        .flat_map(|(side, army)| army.brigadiers().map(move |(_, man)| json!([side as u8 + 1, man.name])));
    let picture = report::replay::deployment(scenario).into_string();
    reply["html"] = (picture + reply["html"].as_str().unwrap_or_default()).into();
    reply["name"] = scenario.name.as_str().into();
    reply["file"] = file.into();
    reply["armies"] = scenario.armies.iter().map(|(_, army)| army.name.as_str()).collect();
    reply["men"] = men.collect();
    reply["resolved"] = file_text(&scenario.to_toml()).into();
    Ok(reply)
}
