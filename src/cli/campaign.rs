use super::failure::Failure;
use super::flags::{ScenarioFlags, TrialFlags, whole};
use super::output::OutputFlags;
use super::progress;
use crate::campaign::{Campaign, LONGEST};
use crate::report::Manifest;
use crate::report::campaign::{chronicle, report};
use crate::study::Line;
use crate::study::campaign::{Campaigns, Chronicle};
use crate::trials::MOST_TRIALS;

/// What becomes of the brigadiers over many battles?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  idiots campaign succession\n  idiots campaign ridge --length 20 -n 2000\n  idiots campaign succession --tell 7"
)]
#[command(mut_arg("scenario", |arg| arg.value_name("SCENARIO-OR-CAMPAIGN").help("A file, or the name of a built-in one")))]
#[command(mut_arg("count", |arg| arg.help("How many campaigns to fight [default: 10000]")))]
pub struct Args {
    /// How many times to fight a scenario [default: 10]
    #[arg(long, value_name = "L", value_parser = whole::<usize>(1..=LONGEST as u64))]
    length: Option<usize>,
    /// Tell campaign K, from 1, as a chronicle of careers
    #[arg(long, value_name = "K", value_parser = whole::<u64>(1..=MOST_TRIALS))]
    tell: Option<u64>,
    #[command(flatten)]
    scenario: ScenarioFlags,
    #[command(flatten)]
    trials: TrialFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let campaign = self.scenario.load_campaign(self.length)?;
        match self.tell {
            Some(number) => self.tell(&campaign, number),
            None => self.fight(&campaign),
        }
    }

    fn fight(&self, campaign: &Campaign) -> Result<(), Failure> {
        let (seed, folder) =
            (self.trials.dice.seed, self.output.open(&campaign.stem, "campaign", &self.scenario.files())?);
        let campaigns = Campaigns { campaign, seed, amount: self.trials.amount() };
        let result = campaigns.fight(&progress::trials(self.trials.threads, "campaigns")?)?;
        let line = self.scenario.line("campaign").flags("--length", self.length);
        let with_sets = |sets: &[String]| self.trials.echo(line.clone()).flags("--set", sets).to_string();
        let telling = |number| self.trials.dice.echo(line.clone()).flag("--tell", number).to_string();
        let repeat = Line::repeat("campaign").flag("-n", result.tally.campaigns).flag("--seed", seed);
        let manifest = Manifest::new("campaign", repeat.to_string())
            .with_count("seed", seed)
            .with_count("count", result.tally.campaigns);
        self.output.deliver(&report(&result, with_sets, telling), folder, manifest.with("campaign", campaign.to_toml()))
    }

    /// A chronicle has a folder of its own, so that it does not replace the study that named it.
    fn tell(&self, campaign: &Campaign, number: u64) -> Result<(), Failure> {
        let (seed, folder) =
            (self.trials.dice.seed, self.output.open(&campaign.stem, "chronicle", &self.scenario.files())?);
        let replay = self.trials.dice.echo(self.scenario.line("replay")).flag("--campaign", number);
        let told = Chronicle::fight(campaign, seed, number);
        let report = chronicle::report(&told, |battle| replay.clone().flag("--battle", battle).to_string());
        let repeat = Line::repeat("campaign").flag("--tell", number).flag("--seed", seed);
        let manifest =
            Manifest::new("chronicle", repeat.to_string()).with_count("seed", seed).with_count("tell", number);
        self.output.deliver(&report, folder, manifest.with("campaign", campaign.to_toml()))
    }
}
