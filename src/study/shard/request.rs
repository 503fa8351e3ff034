//! The whole study as every one of its shards carries it, so that joining them needs no other file.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Flaw;
use crate::campaign::Campaign;
use crate::disk::folder_name;
use crate::scenario::{Draft, Scenario};
use crate::source::{Context, Node, Problems, Source, file_text, printable};
use crate::study::grid::Grid;
use crate::study::{CommandLine, Gauge};
use crate::trials::Shard;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// The whole command, as it was given.
    pub line: CommandLine,
    /// The name of its folder under `output`.
    pub stem: String,
    pub seed: u64,
    pub count: u64,
    /// A run's one; those of a campaign's engagements; a sweep's with nothing varied, and that of its first cell.
    pub scenarios: Vec<Kept>,
    pub job: Job,
}

/// What is particular to each command. The lines are those that its report and its manifest offer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Job {
    Run { each: bool, replay: CommandLine },
    Sweep { vary: Vec<String>, metric: String, army: u8, fingerprint: String, written: String, repeat: CommandLine },
    Campaign { name: String, about: Option<String>, repeats: Vec<usize>, tell: CommandLine },
}

/// A scenario, with every setting in force.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    /// Apart from the settings, since a name that came from a file's name need not be one that a file could state.
    pub(super) name: String,
    pub(super) settings: String,
    changes: Vec<String>,
}

impl From<&Scenario> for Kept {
    fn from(scenario: &Scenario) -> Self {
        let mut settings = scenario.to_toml();
        settings.as_table_mut().into_iter().for_each(|table| table.retain(|key, _| key != "name"));
        Self { name: scenario.name.clone(), settings: file_text(&settings), changes: scenario.changes.clone() }
    }
}

impl Kept {
    fn draft(&self) -> Result<Draft, Flaw> {
        let tree = Node::parse(&Source::built_in("a shard", &self.settings))?;
        Ok(Draft::of_tree(&tree, &self.name)?)
    }

    fn scenario(&self) -> Result<Scenario, Flaw> {
        Ok(Scenario { changes: self.changes.clone(), ..self.draft()?.scenario()? })
    }
}

impl From<Problems> for Flaw {
    fn from(problems: Problems) -> Self {
        Self::Absurd(format!("in its inputs, {}", problems.first_cause()))
    }
}

impl Request {
    pub fn command(&self) -> &'static str {
        match self.job {
            Job::Run { .. } => "run",
            Job::Sweep { .. } => "sweep",
            Job::Campaign { .. } => "campaign",
        }
    }

    pub fn file_name(&self, shard: Shard) -> String {
        format!("{}-{}-of-{}.{}", self.command(), shard.number, shard.of, Self::ENDING)
    }

    /// That of every part's file.
    pub const ENDING: &str = "shard";
}

/// A request that was read back and found legal.
#[derive(Debug)]
pub struct Study {
    pub request: Request,
    pub subject: Subject,
}

/// All that a command's report needs besides the sums.
#[derive(Debug)]
pub enum Subject {
    Run(Box<RunSubject>),
    Sweep(Box<SweepSubject>),
    Campaign(Box<CampaignSubject>),
}

#[derive(Debug)]
pub struct RunSubject {
    pub scenario: Scenario,
    pub each: bool,
    pub replay: CommandLine,
}

#[derive(Debug)]
pub struct SweepSubject {
    /// It names the cells, and is not for loading them: their files are elsewhere.
    pub grid: Grid,
    pub scenario: Scenario,
    pub first: Scenario,
    pub gauge: Gauge,
    pub fingerprint: String,
    /// The inputs, as its manifest is to hold them.
    pub written: toml::Table,
    pub repeat: CommandLine,
}

#[derive(Debug)]
pub struct CampaignSubject {
    pub campaign: Campaign,
    pub tell: CommandLine,
}

impl Study {
    pub(super) fn restore(request: Request) -> Result<Self, Flaw> {
        // It decides where `merge` writes.
        let folder = folder_name(&request.stem);
        if !folder.is_empty() && Path::new(&folder).file_name() != Some(folder.as_ref()) {
            return Err(Flaw::absurd("its study is named like a path"));
        }
        let subject = match (request.job.clone(), &request.scenarios[..]) {
            (Job::Run { each, replay }, [scenario]) => {
                Subject::Run(Box::new(RunSubject { scenario: scenario.scenario()?, each, replay }))
            }
            (Job::Sweep { vary, metric, army, fingerprint, written, repeat }, [scenario, first]) => {
                let (grid, scenario) = (grid(scenario.draft()?, &vary)?, scenario.scenario()?);
                let gauge = Gauge::parse(&metric, Some(&army.to_string()), &scenario).map_err(Problems::from)?;
                let written = written.parse::<toml::Table>().map_err(|_| Flaw::absurd("its scenario is not TOML"))?;
                let first = first.scenario()?;
                Subject::Sweep(Box::new(SweepSubject { grid, scenario, first, gauge, fingerprint, written, repeat }))
            }
            (Job::Campaign { name, about, repeats, tell }, scenarios) => {
                let scenarios = scenarios.iter().map(Kept::scenario).collect::<Result<Vec<_>, _>>()?;
                let listed = scenarios.into_iter().zip(repeats);
                let campaign = Campaign::of(printable(&name), about, request.stem.clone(), listed)?;
                Subject::Campaign(Box::new(CampaignSubject { campaign, tell }))
            }
            _ => return Err(Flaw::absurd("its scenarios do not fit its command")),
        };
        Ok(Self { request, subject })
    }
}

fn grid(draft: Draft, vary: &[String]) -> Result<Grid, Problems> {
    let context = Context::default();
    let variations = vary.iter().map(|text| Draft::variation(text, &context)).collect::<Result<_, _>>()?;
    Ok(Grid { draft, variations, context })
}
