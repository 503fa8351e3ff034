use super::failure::Failure;
use super::flags::{ScenarioFlags, SeedFlag};
use super::output::OutputFlags;
use super::terminal::Terminal;
use super::values::whole;
use crate::study::request::{AskedIn, ReplayOptions, Request, Study};
use crate::trials::MOST_TRIALS;

/// What happened in one battle of a run, die by die?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  idiots replay ridge --battle 12\n  idiots replay kolin --battle 2 --what-if \"General Manstein\" --brief"
)]
pub struct Args {
    /// Which battle of the run, from 1
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = whole::<u64>(1..=MOST_TRIALS), allow_negative_numbers = true)]
    battle: u64,
    /// Take the battle from this campaign, as `campaign --tell` numbers them
    #[arg(long, value_name = "K", value_parser = whole::<u64>(1..=MOST_TRIALS))]
    campaign: Option<u64>,
    /// Set it beside the battle in which this brigadier obeyed
    #[arg(long, value_name = "BRIGADIER", allow_hyphen_values = true)]
    what_if: Option<String>,
    /// His army, by name or as 1 or 2, where both have such a man
    #[arg(long, value_name = "A", requires = "what_if")]
    army: Option<String>,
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
        let Self { battle, campaign, what_if, army, brief, .. } = self;
        let study = Study::Replay(ReplayOptions { battle: Some(battle), campaign, what_if, army, brief });
        let request =
            Request { seed: self.dice.seed(), ..Request::new(study, self.scenario.subject(), AskedIn::Terminal) };
        Terminal::new(&self.output, None).ask(&request)
    }
}
