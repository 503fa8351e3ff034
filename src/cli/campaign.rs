use super::failure::Failure;
use super::flags::{ScenarioFlags, TrialFlags};
use super::output::OutputFlags;
use super::progress;
use super::shard::{ShardFlag, Work};
use super::values::whole;
use crate::campaign::{Campaign, LONGEST};
use crate::report::campaign::{chronicle, report};
use crate::report::counted;
use crate::store::{Folder, Manifest};
use crate::study::CommandLine;
use crate::study::campaign::{CampaignResult, Campaigns, Chronicle};
use crate::study::shard::{Job, Kept, Request};
use crate::trials::{MOST_TRIALS, Shard, Stint, Stop};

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
    #[arg(long, value_name = "K", value_parser = whole::<u64>(1..=MOST_TRIALS), conflicts_with = "shard")]
    tell: Option<u64>,
    #[command(flatten)]
    scenario: ScenarioFlags,
    #[command(flatten)]
    trials: TrialFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    shard: ShardFlag,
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
        let campaigns = Campaigns { campaign, seed: self.trials.dice.seed, amount: self.trials.amount() };
        let line = self.scenario.line("campaign").flags("--length", self.length);
        let (again, tell) = (self.trials.echo(line.clone()), self.trials.dice.echo(line));
        if let Some(shard) = self.shard.shard {
            return self.fight_shard(shard, campaigns, again, tell);
        }
        let folder = self.output.open(&campaign.stem, "campaign", &self.scenario.files())?;
        let result = campaigns.fight(&progress::trials(self.trials.threads, "campaigns")?)?;
        deliver(&self.output, folder, &result, &again, &tell)
    }

    fn fight_shard(
        &self,
        shard: Shard,
        campaigns: Campaigns<'_>,
        line: CommandLine,
        tell: CommandLine,
    ) -> Result<(), Failure> {
        let (Campaigns { campaign, seed, .. }, count) = (campaigns, self.trials.count_to_share()?);
        let (scenarios, repeats) = campaign.engagements.iter().map(|it| (Kept::from(&it.scenario), it.repeat)).unzip();
        let job = Job::Campaign { name: campaign.name.clone(), about: campaign.about.clone(), repeats, tell };
        let request = Request { line, stem: campaign.stem.clone(), seed, count, scenarios, job };
        Work::new(&self.output, shard, request)?.fill(|file| {
            let trials = progress::trials(self.trials.threads, "campaigns")?;
            let result = campaigns.fight_stint(Stint::of(shard.numbers(count)), &trials)?;
            file.add(&result.tally).map_err(Stop::Sink)?;
            Ok(counted(result.tally.campaigns, "campaign"))
        })
    }

    /// A chronicle has a folder of its own, so that it does not replace the study that named it.
    fn tell(&self, campaign: &Campaign, number: u64) -> Result<(), Failure> {
        let (seed, folder) =
            (self.trials.dice.seed, self.output.open(&campaign.stem, "chronicle", &self.scenario.files())?);
        let replay = self.trials.dice.echo(self.scenario.line("replay")).flag("--campaign", number);
        let told = Chronicle::fight(campaign, seed, number);
        let report = chronicle::report(&told, &replay);
        let repeat = CommandLine::repeat("campaign").flag("--tell", number).flag("--seed", seed);
        let manifest = Manifest::new("chronicle", &repeat).with_count("seed", seed).with_count("tell", number);
        self.output.deliver(&report, folder, manifest.with("campaign", campaign.to_toml()))
    }
}

/// The end of the campaigns, whether they were fought here or merged.
pub(super) fn deliver(
    output: &OutputFlags,
    folder: Option<Folder>,
    result: &CampaignResult<'_>,
    line: &CommandLine,
    tell: &CommandLine,
) -> Result<(), Failure> {
    let manifest = Manifest::of_trials("campaign", result.tally.campaigns, result.seed, |line| line);
    output.deliver(&report(result, line, tell), folder, manifest.with("campaign", result.campaign.to_toml()))
}
