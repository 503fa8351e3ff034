//! The page's questions. Each becomes a `Request`, and its answer comes with the command line that gives the same numbers.

use serde::Deserialize;
use serde_json::{Value, json};

use super::edited::EditedScenario;
use super::form;
use super::host::WorkbenchHost;
use super::limits::{check_replays, check_work};
use crate::answer::{Host, answer};
use crate::campaign::LONGEST;
use crate::report::{self, Report, command};
use crate::rules::OrderRoll;
use crate::scenario::{Rulebook, Scenario};
use crate::source::{Problem, Problems, Word, changed, file_text};
use crate::study::compare::Varies;
use crate::study::request::{
    AskedIn, CompareOptions, OddsOptions, ReplayOptions, Request, Study, Subject, army_number,
};
use crate::trials::{Amount, HIGHEST_SEED, MOST_TRIALS};

/// What the page posts.
#[derive(Debug, Deserialize)]
pub struct Query {
    #[serde(rename = "sketch")]
    edited: EditedScenario,
    seed: u64,
    question: PageQuestion,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum PageQuestion {
    /// The forms for the text, before any change.
    Form,
    Field,
    Odds,
    /// A `rough` answer has the figures and no report.
    Run {
        count: u64,
        rough: bool,
    },
    Compare {
        count: u64,
        army: String,
        varies: String,
    },
    /// The scenario fought `length` times, or else a `built_in` campaign.
    Campaign {
        count: u64,
        length: usize,
        built_in: Option<String>,
    },
    Battle {
        number: u64,
        what_if: Option<(String, String)>,
    },
}

impl Query {
    pub fn reply(&self, mut host: WorkbenchHost) -> Result<Value, Problems> {
        if self.seed > HIGHEST_SEED {
            return Err(Problem::new("that seed is too large", format!("use one from 0 to {HIGHEST_SEED}")).into());
        }
        let mut subject = self.edited.subject()?;
        if matches!(self.question, PageQuestion::Form) {
            subject.sets.clear();
        }
        let (scenario, _) = host.loader(&subject).scenario()?;
        let request = match &self.question {
            PageQuestion::Form => return Ok(json!({ "html": form::of(&scenario).into_string() })),
            PageQuestion::Field => return field(&scenario, &subject, &self.edited.file()),
            PageQuestion::Odds if scenario.rules.results_read(&OrderRoll::is_of_the_situation) => {
                let html = "<p>Under these rules the exact odds rest on the situation. State it on the command line, \
                            with <code>--given FACT=VALUE</code>.</p>";
                return Ok(
                    json!({ "html": html, "command": command::line(&odds(&scenario)), "tables": [], "gauges": [] }),
                );
            }
            PageQuestion::Odds => odds(&scenario),
            PageQuestion::Run { count, .. } => {
                check_work(&scenario, *count, 1)?;
                self.request(Study::Run { each: false }, subject, Some(*count))
            }
            PageQuestion::Compare { count, army, varies } => {
                self.request(compare(&subject, army, varies, *count, &host)?, subject, Some(*count))
            }
            PageQuestion::Campaign { count, length, built_in } => {
                let (subject, length) = campaign(subject, *length, built_in.as_deref())?;
                let campaign = host.loader(&subject).campaign(length)?;
                check_work(&campaign.engagements[0].scenario, *count, 2 * campaign.length() as u64)?;
                self.request(Study::Campaign { length }, subject, Some(*count))
            }
            PageQuestion::Battle { number, what_if } => {
                self.request(battle(&scenario, *number, what_if.as_ref())?, subject, None)
            }
        };
        let (report, line) = (answer(&request, &mut host)?.report, command::line(&request));
        let is_rough = matches!(self.question, PageQuestion::Run { rough: true, .. });
        let mut reply = if is_rough { json!({ "command": line }) } else { report_json(&report, &line)? };
        if let Some(gauges) = host.gauges {
            reply["gauges"] = gauges;
        }
        Ok(reply)
    }

    fn request(&self, study: Study, subject: Subject, count: Option<u64>) -> Request {
        Request {
            study,
            subject,
            seed: Some(self.seed),
            amount: count.map(Amount::Count),
            asked_in: AskedIn::Workbench,
        }
    }
}

/// The odds under the rules of the `scenario`.
fn odds(scenario: &Scenario) -> Request {
    let (now, usual) = (scenario.rules.store(), Rulebook::defaults().rules.store());
    // Conditions need their quotes.
    let written = |key: &String, bare| scenario.rules.house().get(key).map_or(bare, ToString::to_string);
    let sets = changed(&now, &usual).map(|(key, bare)| format!("rules.{key}={}", written(key, bare))).collect();
    Request::new(Study::Odds(OddsOptions::default()), Subject { sets, ..Subject::default() }, AskedIn::Workbench)
}

/// All built-in candidates of the kind that `varies`.
fn compare(subject: &Subject, army: &str, varies: &str, count: u64, host: &WorkbenchHost) -> Result<Study, Problems> {
    let varies =
        Varies::parse(varies).ok_or_else(|| Problem::new("that cannot be compared", "choose from the list"))?;
    let options = CompareOptions {
        army: Some(army.to_owned()),
        candidates: Some((varies, Vec::new())),
        ..CompareOptions::default()
    };
    let lineup = &host.loader(subject).lineups(&options)?[0];
    check_work(&lineup.scenario, count, lineup.candidates.len() as u64)?;
    Ok(Study::Compare(CompareOptions { army: army_number(lineup.side), ..options }))
}

/// The subject of a campaign, and its length if it has none of its own.
fn campaign(edited: Subject, length: usize, built_in: Option<&str>) -> Result<(Subject, Option<usize>), Problem> {
    match built_in {
        Some(name) => {
            // It has armies and fields of its own, so only changes to the rules carry over.
            let is_rule = |set: &String| ["rules.", "battle."].iter().any(|table| set.starts_with(table));
            Ok((Subject { sets: edited.sets.into_iter().filter(is_rule).collect(), ..Subject::named(name) }, None))
        }
        None if (1..=LONGEST).contains(&length) => Ok((edited, Some(length))),
        None => Err(Problem::new("a campaign cannot be that long", format!("use 1 to {LONGEST} battles"))),
    }
}

/// `what_if` is an army and its brigadier.
fn battle(scenario: &Scenario, number: u64, what_if: Option<&(String, String)>) -> Result<Study, Problem> {
    check_replays(scenario, 1 + u64::from(what_if.is_some()))?;
    if !(1..=MOST_TRIALS).contains(&number) {
        return Err(Problem::new(
            format!("there is no battle {number}"),
            format!("use a number from 1 to {MOST_TRIALS}"),
        ));
    }
    let side = what_if.map(|(army, _)| scenario.side(Some(army))).transpose()?;
    let (army, what_if) = (side.and_then(army_number), what_if.map(|(_, man)| man.clone()));
    Ok(Study::Replay(ReplayOptions { battle: Some(number), campaign: None, what_if, army, brief: true }))
}

/// The deployment, and what the page needs to know of the scenario.
fn field(scenario: &Scenario, subject: &Subject, file: &str) -> Result<Value, Problems> {
    let mut reply = report_json(&report::check::scenario(scenario), &command::check(subject))?;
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

/// A report with its tables to download, and its command `line`.
fn report_json(report: &Report, line: &str) -> Result<Value, Problem> {
    let html = report.fragment().map_err(|error| Problem::new(error.to_string(), "use the command line"))?;
    let tables: Vec<Value> =
        report.csv_files().map(|(name, csv)| json!({ "name": name, "csv": String::from_utf8_lossy(&csv) })).collect();
    Ok(json!({ "html": html.into_string(), "command": line, "tables": tables }))
}

/// The reply to a question that has no answer.
pub fn problems_json(problems: Problems) -> Value {
    let told = problems.iter().map(|problem| {
        json!({ "cause": problem.cause(), "fix": problem.fix(), "line": problem.line(), "setting": problem.flag_text() })
    });
    json!({ "problems": told.collect::<Vec<_>>() })
}
