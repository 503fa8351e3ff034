//! The flags that several commands share.

use std::path::PathBuf;

use super::output::note;
use super::roster::RosterFlag;
use super::values::{precision, whole};
use crate::campaign::Campaign;
use crate::report::command::flag;
use crate::scenario::{Draft, EnclosedFiles, Layers, Scenario};
use crate::source::{Context, Disk, Problem, Problems, printable};
use crate::study::CommandLine;
use crate::study::compare::{Lineup, Varies};
use crate::trials::{Amount, DEFAULT_COUNT, DEFAULT_SEED, HIGHEST_SEED, MOST_THREADS, MOST_TRIALS};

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

    pub fn files(&self) -> Vec<PathBuf> {
        self.rules.iter().cloned().collect()
    }

    fn echo(&self, line: CommandLine) -> CommandLine {
        let line = self.rules.iter().fold(line, |line, path| line.flag("--rules", path.display()));
        self.sets.iter().fold(line, |line, set| line.flag("--set", set))
    }
}

#[derive(clap::Args)]
pub struct ScenarioFlags {
    /// A scenario file, or the name of a built-in one (see `idiots list`)
    scenario: PathBuf,
    #[command(flatten)]
    layers: LayerFlags,
    #[command(flatten)]
    roster: RosterFlag,
}

impl ScenarioFlags {
    /// The scenario, and the name of its folder under `output`.
    pub fn load(&self) -> Result<(Scenario, String), Problems> {
        self.finish(self.open()?).map(|(draft, scenario)| (scenario, draft.stem))
    }

    /// The draft from which other scenarios can be made, the scenario, and the same as it was written: with its rule file
    /// and the files that it names in place, and no other flag.
    pub fn load_to_vary(&self) -> Result<(Draft, Scenario, toml::Value), Problems> {
        let mut draft = self.open()?;
        let written = draft.clone().with_documents_read().to_toml();
        draft.enclosed = EnclosedFiles::of(draft.manifest.clone());
        for (file, _) in draft.enclosed.copies() {
            note(&printable(&format!("note: where a flag names {file}, the copy in the manifest is used")));
        }
        self.finish(draft).map(|(draft, scenario)| (draft, scenario, written))
    }

    /// With the flags that the scenario as it was written lacks.
    pub fn echo_unwritten(&self, line: CommandLine) -> CommandLine {
        self.roster.echo(line.flags("--set", &self.layers.sets))
    }

    fn open(&self) -> Result<Draft, Problems> {
        Ok(Draft::open(&self.scenario, &context())?.with(&self.layers.layers().split_at_rules().0))
    }

    /// Lays the roster and --set over a `draft` that was opened.
    fn finish(&self, mut draft: Draft) -> Result<(Draft, Scenario), Problems> {
        let layers = self.roster.onto_enclosing(Layers { rules: None, ..self.layers.layers() }, &mut draft.enclosed)?;
        let draft = draft.with(&layers).with_documents_read();
        let scenario = draft.varied([])?;
        self.roster.call_roll(&layers, [&scenario])?;
        scenario.oddity().inspect(|oddity| note(&format!("note: {}", printable(oddity))));
        Ok((draft, scenario))
    }

    pub fn load_lineup(&self, army: Option<&str>, listed: Option<(Varies, &[String])>) -> Result<Lineup, Problems> {
        let layers = self.roster.onto(self.layers.layers())?;
        let lineup = Lineup::of(&Draft::open(&self.scenario, &context())?, &layers, army, listed)?;
        self.roster.call_roll(&layers, [&lineup.scenario])?;
        Ok(lineup)
    }

    /// A campaign file, or the scenario fought `length` times.
    pub fn load_campaign(&self, length: Option<usize>) -> Result<Campaign, Problems> {
        let layers = self.roster.onto(self.layers.layers())?;
        let campaign = Campaign::open(&self.scenario, length, &layers)?;
        self.roster.call_roll(&layers, campaign.scenarios())?;
        campaign.oddities().iter().for_each(|oddity| note(&format!("note: {oddity}")));
        Ok(campaign)
    }

    pub fn files(&self) -> Vec<PathBuf> {
        [vec![self.scenario.clone()], self.layers.files(), self.roster.files()].concat()
    }

    /// The line of another `command` on the same scenario.
    pub fn line(&self, command: &str) -> CommandLine {
        self.roster.echo(self.layers.echo(CommandLine::new(command).word(self.scenario.display())))
    }
}

#[derive(clap::Args)]
pub struct ArmyFlag {
    /// Which army, by name or as 1 or 2 [default: the first]
    #[arg(long, value_name = "A")]
    army: Option<String>,
}

impl ArmyFlag {
    pub fn name(&self) -> Option<&str> {
        self.army.as_deref()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Dice")]
pub struct SeedFlag {
    /// The same seed gives the same dice
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED, value_parser = whole::<u64>(0..=HIGHEST_SEED), allow_negative_numbers = true)]
    pub seed: u64,
}

impl SeedFlag {
    pub fn echo(&self, line: CommandLine) -> CommandLine {
        if self.seed == DEFAULT_SEED { line } else { line.flag("--seed", self.seed) }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Dice")]
pub struct TrialFlags {
    /// How many to fight [default: 10000]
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
    /// With the flags that a result depends on.
    pub fn echo(&self, line: CommandLine) -> CommandLine {
        self.dice.echo(line.flags("-n", self.count).flags("--precision", self.precision))
    }

    /// The count of the whole command, which must be stated for a shard.
    pub fn count_to_share(&self) -> Result<u64, Problem> {
        let cause = match self.precision {
            Some(_) => "--shard cannot go with --precision, since no shard knows when the others have fought enough",
            None => "--shard needs -n",
        };
        self.count.ok_or_else(|| Problem::new(cause, "give every shard the same -n: the count of the whole study"))
    }

    pub fn amount(&self) -> Amount {
        self.precision.map_or(Amount::Count(self.count.unwrap_or(DEFAULT_COUNT)), Amount::Precision)
    }
}
