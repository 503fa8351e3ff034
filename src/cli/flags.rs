//! The flags that several commands share.

use std::path::PathBuf;

use super::values::{precision, whole};
use crate::report::command::flag;
use crate::scenario::{Layers, MOST_THINKING, USUAL_THINKING};
use crate::source::{Context, Disk};
use crate::study::request::{Input, Subject};
use crate::trials::{Amount, DEFAULT_SEED, HIGHEST_SEED, MOST_THREADS, MOST_TRIALS};

/// The command line reads this machine's files, and calls each argument by its flag.
pub fn context() -> Context {
    Context::new(Disk, flag)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Settings")]
pub struct LayerFlags {
    /// A built-in rule set, or a file of [rules], [battle] and [types], laid over the scenario's
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Any one setting, laid over both; repeatable. `idiots list settings` shows the keys
    #[arg(long = "set", value_name = "KEY=VALUE")]
    sets: Vec<String>,
}

impl LayerFlags {
    pub fn layers(&self) -> Layers {
        Layers { rules: self.rules.clone(), sets: self.sets.clone(), men: Vec::new(), context: context() }
    }

    /// With no scenario.
    pub fn subject(&self) -> Subject {
        Subject { rules: self.rules.clone(), sets: self.sets.clone(), ..Subject::default() }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Settings")]
pub struct RosterFlag {
    /// Take the brigadiers' ratings and characters from this roster, by army and name
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct ScenarioFlags {
    /// A scenario file, or the name of a built-in one (see `idiots list`)
    scenario: PathBuf,
    #[command(flatten)]
    layers: LayerFlags,
    #[command(flatten)]
    roster: RosterFlag,
    /// Both CinCs think ahead, imagining up to N battles a turn [default N: 250]
    #[arg(
        long,
        help_heading = "Settings",
        value_name = "N",
        num_args = 0..=1,
        require_equals = true,
        value_parser = whole::<u32>(0..=MOST_THINKING.into())
    )]
    think: Option<Option<u32>>,
}

impl ScenarioFlags {
    pub fn subject(&self) -> Subject {
        let (scenario, roster) = (Some(Input::Named(self.scenario.clone())), self.roster.roster.clone());
        let thinking = self.think.map(|given| given.unwrap_or(USUAL_THINKING));
        Subject { scenario, roster, thinking, ..self.layers.subject() }
    }
}

#[derive(clap::Args)]
pub struct VaryFlag {
    /// A setting and its values: a list (obeys,willful) or a range (-2..2, 0.2..0.3:0.025); repeatable
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    pub vary: Vec<String>,
}

#[derive(clap::Args)]
pub struct ArmyFlag {
    /// Which army, by name or as 1 or 2 [default: the first]
    #[arg(long, value_name = "A")]
    pub army: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Dice")]
pub struct SeedFlag {
    /// The same seed gives the same dice
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED, value_parser = whole::<u64>(0..=HIGHEST_SEED), allow_negative_numbers = true)]
    seed: u64,
}

impl SeedFlag {
    /// `None` for the default, which command lines leave out.
    pub fn seed(&self) -> Option<u64> {
        Some(self.seed).filter(|seed| *seed != DEFAULT_SEED)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Dice")]
pub struct TrialFlags {
    /// How many to fight [default: 10000, or 1000 where a CinC thinks]
    #[arg(short = 'n', value_name = "N", value_parser = whole::<u64>(1..=MOST_TRIALS), allow_negative_numbers = true)]
    count: Option<u64>,
    /// Instead of -n: go on until the score's 95% interval is within this, such as 0.005 or 0.5%
    #[arg(long, value_name = "P", value_parser = precision, conflicts_with = "count", allow_negative_numbers = true)]
    precision: Option<f64>,
    #[command(flatten)]
    pub dice: SeedFlag,
    /// How many threads; it never changes a result [default: all cores]
    #[arg(long, value_name = "T", value_parser = whole::<usize>(1..=MOST_THREADS), allow_negative_numbers = true)]
    pub threads: Option<usize>,
}

impl TrialFlags {
    pub fn amount(&self) -> Option<Amount> {
        self.precision.map(Amount::Precision).or(self.count.map(Amount::Count))
    }
}
