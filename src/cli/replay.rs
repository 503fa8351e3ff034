use super::failure::Failure;
use super::flags::{ScenarioFlags, SeedFlag, whole};
use super::line::Line;
use super::output::OutputFlags;
use crate::report::Manifest;
use crate::report::replay::report;
use crate::study::replay::Replay;
use crate::trials::MOST_TRIALS;

/// What happened in one battle of a run, die by die?
#[derive(clap::Args)]
#[command(after_help = "Example:\n  idiots replay ridge --battle 12 --brief")]
pub struct Args {
    /// Which battle of the run, from 1
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = whole::<u64>(1..=MOST_TRIALS), allow_negative_numbers = true)]
    battle: u64,
    /// Tell only the orders, the routs and the places taken
    #[arg(long)]
    brief: bool,
    #[command(flatten)]
    scenario: ScenarioFlags,
    #[command(flatten)]
    dice: SeedFlag,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let (scenario, stem) = self.scenario.load()?;
        let folder = self.output.open(&stem, "replay", &self.scenario.files())?;
        let replay = Replay::fight(&scenario, self.dice.seed, self.battle);
        let repeat = Line::repeat("replay").flag("--battle", self.battle).flag("--seed", self.dice.seed);
        let repeat = if self.brief { repeat.word("--brief") } else { repeat };
        let manifest = Manifest::new("replay", repeat.to_string())
            .with_count("seed", self.dice.seed)
            .with_count("battle", self.battle)
            .with("scenario", scenario.to_toml());
        self.output.deliver(&report(&replay, self.brief), folder, manifest)
    }
}
