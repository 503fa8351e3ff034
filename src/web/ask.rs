//! The page's questions, and their answers. Each is a study, with the command line that gives the same numbers.

use serde::Deserialize;
use serde_json::{Value, json};

use super::sketch::{Sketch, context};
use super::{form, gauges};
use crate::battle::BrigadeId;
use crate::campaign::{Campaign, LONGEST};
use crate::report::{self, Report};
use crate::rules::Rules;
use crate::scenario::{Layers, Rulebook, Scenario};
use crate::source::{Problem, Problems, Stored, Word, changed, file_text};
use crate::study::CommandLine;
use crate::study::campaign::Campaigns;
use crate::study::compare::{Compare, Lineup, Varies};
use crate::study::odds::{BrigadierFilter, Odds};
use crate::study::replay::Replay;
use crate::study::run::Run;
use crate::trials::{Amount, HIGHEST_SEED, MOST_TRIALS, Stop, Trials};

/// The most unit-turns that one question may take, which is some seconds' work.
const MOST_WORK: u64 = 1_000_000_000;
/// A battle is told whole, and cannot be called off, so it is charged as if it were many.
const TELLING: u64 = 50_000;

#[derive(Debug, Deserialize)]
pub struct Ask {
    sketch: Sketch,
    seed: u64,
    question: Question,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Question {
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

/// Why there is no answer.
pub struct NoAnswer(Problems);

impl NoAnswer {
    pub fn json(self) -> Value {
        let told = self.0.iter().map(|problem| {
            json!({ "cause": problem.cause(), "fix": problem.fix(), "line": problem.line(), "setting": problem.flag_text() })
        });
        json!({ "problems": told.collect::<Vec<_>>() })
    }
}

impl<T: Into<Problems>> From<T> for NoAnswer {
    fn from(problems: T) -> Self {
        Self(problems.into())
    }
}

impl From<Stop> for Problems {
    fn from(stop: Stop) -> Self {
        Problem::new(stop.to_string(), "ask again").into()
    }
}

/// Refuses `count` of what takes `each` battles of the `scenario`, if that is none or too much.
fn afford(scenario: &Scenario, count: u64, each: u64) -> Result<Amount, Problem> {
    // A brigade's command and a place's reckoning cost about what a few units do.
    let size = scenario.armies.iter().map(|(_, army)| army.unit_count() + 2 * army.brigades.len()).sum::<usize>()
        + scenario.field.places.len();
    let most = MOST_WORK / (size as u64 * u64::from(scenario.turns) * each);
    match most {
        _ if (1..=most).contains(&count) => Ok(Amount::Count(count)),
        0 => Err(Problem::new("this scenario is too large for that in the workbench", "use the command line")),
        _ => Err(Problem::new(
            format!("the workbench takes from 1 to {most} of these, not {count}"),
            "ask for fewer, or use the command line",
        )),
    }
}

/// A report with its tables to download, and its command line.
fn reported(report: &Report, line: CommandLine) -> Result<Value, NoAnswer> {
    let html = report.fragment().map_err(|error| Problem::new(error.to_string(), "use the command line"))?;
    let tables: Vec<Value> =
        report.csv_files().map(|(name, csv)| json!({ "name": name, "csv": String::from_utf8_lossy(&csv) })).collect();
    Ok(json!({ "html": html.into_string(), "command": line.to_string(), "tables": tables }))
}

impl Ask {
    pub fn answer(&self, trials: &Trials) -> Result<Value, NoAnswer> {
        let (sketch, seed) = (&self.sketch, self.seed);
        if seed > HIGHEST_SEED {
            return Err(Problem::new("that seed is too large", format!("use one from 0 to {HIGHEST_SEED}")).into());
        }
        let draft = sketch.draft()?;
        let layers = if matches!(self.question, Question::Form) { Layers::default() } else { sketch.layers() };
        let scenario = draft.clone().with(&layers).scenario()?;
        let line = |command| sketch.line(command).flag("--seed", seed);
        match &self.question {
            Question::Form => Ok(json!({ "html": form::of(&scenario).into_string() })),
            Question::Field => field(&scenario, sketch),
            Question::Odds => odds(&scenario.rules),
            Question::Run { count, rough } => {
                let result =
                    Run { scenario: &scenario, seed, amount: afford(&scenario, *count, 1)? }.fight(trials, None)?;
                let command = line("run").flag("-n", count);
                let mut answer = if *rough {
                    json!({ "command": command.to_string() })
                } else {
                    reported(&report::run::report(&result, &line("replay")), command)?
                };
                answer["gauges"] = gauges::simulated(&result);
                Ok(answer)
            }
            Question::Compare { count, army, varies } => {
                let varies = Varies::parse(varies)
                    .ok_or_else(|| Problem::new("that cannot be compared", "choose from the list"))?;
                let lineup = Lineup::of(&draft, &layers, Some(army), Some((varies, &[])))?;
                let amount = afford(&scenario, *count, lineup.candidates.len() as u64)?;
                let result = Compare { lineup: &lineup, seed, amount, until_decided: false }.fight(trials)?;
                let command = line("compare").army(lineup.side).flag("-n", count).word(format!("--{varies}"));
                reported(&report::compare::report(&result), command)
            }
            Question::Campaign { count, length, built_in } => {
                let (campaign, command) = match built_in {
                    Some(name) => {
                        // It has armies and fields of its own, so only changes to the rules carry over.
                        let is_rule = |set: &&String| ["rules.", "battle."].iter().any(|table| set.starts_with(table));
                        let layers =
                            Layers { sets: layers.sets.iter().filter(is_rule).cloned().collect(), ..layers.clone() };
                        let command =
                            CommandLine::new("campaign").word(name).flags("--set", &layers.sets).flag("--seed", seed);
                        (Campaign::open(name.as_ref(), None, &layers)?, command)
                    }
                    None if (1..=LONGEST).contains(length) => (
                        Campaign::of_scenario(scenario, *length, draft.stem)?,
                        line("campaign").flag("--length", length),
                    ),
                    None => {
                        return Err(Problem::new(
                            "a campaign cannot be that long",
                            format!("use 1 to {LONGEST} battles"),
                        )
                        .into());
                    }
                };
                let amount = afford(&campaign.engagements[0].scenario, *count, 2 * campaign.length() as u64)?;
                let result = Campaigns { campaign: &campaign, seed, amount }.fight(trials)?;
                let whole = command.clone().flag("-n", count);
                reported(&report::campaign::report(&result, &whole, &command), whole)
            }
            Question::Battle { number, what_if } => battle(&scenario, seed, *number, what_if.as_ref(), line("replay")),
        }
    }
}

/// The deployment, and what the page needs to know of the scenario.
fn field(scenario: &Scenario, sketch: &Sketch) -> Result<Value, NoAnswer> {
    let mut answer = reported(&report::check::scenario(scenario), sketch.line("check"))?;
    let men = scenario
        .armies
        .iter()
        .flat_map(|(side, army)| army.brigadiers().map(move |(_, man)| json!([side as u8 + 1, man.name])));
    let picture = report::replay::deployment(scenario).into_string();
    answer["html"] = (picture + answer["html"].as_str().unwrap_or_default()).into();
    answer["name"] = scenario.name.as_str().into();
    answer["file"] = sketch.file().into();
    answer["armies"] = scenario.armies.iter().map(|(_, army)| army.name.as_str()).collect();
    answer["men"] = men.collect();
    answer["resolved"] = file_text(&scenario.to_toml()).into();
    Ok(answer)
}

fn odds(rules: &Rules) -> Result<Value, NoAnswer> {
    let men = BrigadierFilter { ratings: Vec::new(), characters: Vec::new() };
    let result = Odds { rules, men, orders: Vec::new(), journey: 1, turns: 12 }.work_out(&context())?;
    let (now, usual) = (rules.store(), Rulebook::defaults().rules.store());
    let sets = changed(&now, &usual).map(|(key, value)| format!("rules.{key}={value}"));
    let mut answer = reported(&report::odds::report(&result), CommandLine::new("odds").flags("--set", sets))?;
    answer["gauges"] = gauges::exact(&result);
    Ok(answer)
}

/// `what_if` is an army and its brigadier.
fn battle(
    scenario: &Scenario,
    seed: u64,
    number: u64,
    what_if: Option<&(String, String)>,
    line: CommandLine,
) -> Result<Value, NoAnswer> {
    afford(scenario, 1, TELLING * (1 + u64::from(what_if.is_some())))?;
    if !(1..=MOST_TRIALS).contains(&number) {
        return Err(Problem::new(
            format!("there is no battle {number}"),
            format!("use a number from 1 to {MOST_TRIALS}"),
        )
        .into());
    }
    let (replay, line) = (Replay::fight(scenario, seed, number), line.flag("--battle", number).word("--brief"));
    let Some((army, man)) = what_if else { return reported(&report::replay::report(&replay, true), line) };
    let (side, index) = scenario.brigadier(man, Some(army))?;
    let report = report::replay::what_if::report(&replay.what_if(BrigadeId { side, index }), true);
    reported(&report, line.army(side).flag("--what-if", man))
}
