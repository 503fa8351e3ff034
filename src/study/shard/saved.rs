//! The whole study as each of its shards carries it, so that joining them needs no other file.

use std::path::Path;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::frames::ShardError;
use crate::campaign::Campaign;
use crate::scenario::{Draft, Scenario};
use crate::source::{Context, Problems, Source, file_text, folder_name};
use crate::study::ArmyMetric;
use crate::study::grid::Grid;
use crate::study::request::{Request, Study};
use crate::trials::{Amount, Shard};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedStudy {
    pub request: Request,
    /// The name of its folder under `output`.
    pub stem: String,
    pub inputs: SavedInputs,
}

/// What the request's subject was loaded as.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SavedInputs {
    Run(SavedScenario),
    /// As `RestoredSweep` has them, with `manifest_inputs` as TOML.
    Sweep {
        scenario: SavedScenario,
        first: SavedScenario,
        fingerprint: String,
        manifest_inputs: String,
    },
    /// Each engagement is a scenario, and how often it is fought.
    Campaign {
        name: String,
        about: Option<String>,
        engagements: Vec<(SavedScenario, usize)>,
    },
}

/// A scenario, with every setting in force.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedScenario {
    /// It is kept out of the settings, because a name that came from a file's name may be illegal as a setting.
    pub name: String,
    pub settings: String,
    changes: Vec<String>,
    attendance: Vec<bool>,
}

/// A study that was read back from a shard.
#[derive(Debug)]
pub struct RestoredStudy {
    pub saved: SavedStudy,
    pub inputs: RestoredInputs,
}

/// All that a study's report needs besides the sums.
#[derive(Debug)]
pub enum RestoredInputs {
    Run { scenario: Box<Scenario>, each: bool },
    Sweep(Box<RestoredSweep>),
    Campaign(Campaign),
}

#[derive(Debug)]
pub struct RestoredSweep {
    /// It names the cells, but cannot load them: their files are on another machine.
    pub grid: Arc<Grid>,
    /// With nothing varied.
    pub scenario: Scenario,
    /// That of the first cell.
    pub first: Scenario,
    pub army_metric: ArmyMetric,
    pub fingerprint: String,
    pub manifest_inputs: toml::Table,
}

impl From<&Scenario> for SavedScenario {
    fn from(scenario: &Scenario) -> Self {
        let mut settings = scenario.to_toml();
        settings.as_table_mut().into_iter().for_each(|table| table.retain(|key, _| key != "name"));
        Self {
            name: scenario.name.clone(),
            settings: file_text(&settings),
            changes: scenario.changes.clone(),
            attendance: scenario.attendance.clone(),
        }
    }
}

impl SavedScenario {
    fn draft(&self) -> Result<Draft, Problems> {
        Draft::of(&Source::built_in("a shard", &self.settings), &self.name)
    }

    fn restore(&self) -> Result<Scenario, Problems> {
        Ok(Scenario { changes: self.changes.clone(), attendance: self.attendance.clone(), ..self.draft()?.scenario()? })
    }
}

impl SavedInputs {
    pub fn of_campaign(campaign: &Campaign) -> Self {
        let engagements = campaign.engagements.iter().map(|it| ((&it.scenario).into(), it.repeat)).collect();
        Self::Campaign { name: campaign.name.clone(), about: campaign.about.clone(), engagements }
    }

    pub fn scenarios(&self) -> Vec<&SavedScenario> {
        match self {
            Self::Run(scenario) => vec![scenario],
            Self::Sweep { scenario, first, .. } => vec![scenario, first],
            Self::Campaign { engagements, .. } => engagements.iter().map(|(scenario, _)| scenario).collect(),
        }
    }
}

impl From<Problems> for ShardError {
    fn from(problems: Problems) -> Self {
        Self::Invalid(format!("in its inputs, {}", problems.first_cause()))
    }
}

impl SavedStudy {
    /// That of every shard's file.
    pub const ENDING: &str = "shard";

    pub fn new(request: &Request, stem: &str, inputs: SavedInputs) -> Self {
        let request = Request { subject: request.subject.clone().with_unicode_paths(), ..request.clone() };
        Self { request, stem: stem.to_owned(), inputs }
    }

    /// The trials of all shards together; in a sweep, those of each cell.
    pub fn count(&self) -> u64 {
        self.request.amount.map_or(0, Amount::forecast_count)
    }

    pub fn file_name(&self, shard: Shard) -> String {
        format!("{}-{}-of-{}.{}", self.request.study.name(), shard.number, shard.of, Self::ENDING)
    }

    pub(super) fn restore(self) -> Result<RestoredStudy, ShardError> {
        // The stem decides where `merge` writes, and must not lead out of `output`.
        let folder = folder_name(&self.stem);
        if !folder.is_empty() && Path::new(&folder).file_name() != Some(folder.as_ref()) {
            return Err(ShardError::invalid("its study is named like a path"));
        }
        let inputs = match (&self.request.study, &self.inputs) {
            (Study::Run { each }, SavedInputs::Run(scenario)) => {
                RestoredInputs::Run { scenario: Box::new(scenario.restore()?), each: *each }
            }
            (Study::Sweep(options), SavedInputs::Sweep { scenario, first, fingerprint, manifest_inputs }) => {
                let (grid, scenario) = (grid(scenario.draft()?, &options.vary)?, scenario.restore()?);
                RestoredInputs::Sweep(Box::new(RestoredSweep {
                    army_metric: ArmyMetric::chosen(&options.shown, &scenario).map_err(Problems::from)?,
                    grid: Arc::new(grid),
                    scenario,
                    first: first.restore()?,
                    fingerprint: fingerprint.clone(),
                    manifest_inputs: manifest_inputs
                        .parse()
                        .map_err(|_| ShardError::invalid("its scenario is not TOML"))?,
                }))
            }
            (Study::Campaign { .. }, SavedInputs::Campaign { name, about, engagements }) => {
                let restored = engagements.iter().map(|(scenario, repeat)| Ok((scenario.restore()?, *repeat)));
                let listed = restored.collect::<Result<Vec<_>, Problems>>()?.into_iter();
                RestoredInputs::Campaign(Campaign::of(name.clone(), about.clone(), self.stem.clone(), listed)?)
            }
            _ => return Err(ShardError::invalid("its scenarios do not fit its command")),
        };
        Ok(RestoredStudy { saved: self, inputs })
    }
}

fn grid(draft: Draft, vary: &[String]) -> Result<Grid, Problems> {
    let context = Context::default();
    let variations = vary.iter().map(|text| Draft::variation(text, &context)).collect::<Result<_, _>>()?;
    Ok(Grid { draft, variations, context })
}
