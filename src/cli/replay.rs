use super::failure::Failure;
use super::flags::{ScenarioFlags, SeedFlag};
use super::output::OutputFlags;
use super::values::whole;
use crate::battle::BrigadeId;
use crate::report::replay::{report, what_if};
use crate::source::Problem;
use crate::store::Manifest;
use crate::study::CommandLine;
use crate::study::campaign::Chronicle;
use crate::study::replay::Replay;
use crate::trials::MOST_TRIALS;

/// What happened in one battle of a run, die by die?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  idiots replay ridge --battle 12\n  idiots replay kolin --battle 6 --what-if \"General Manstein\" --brief"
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
        let Some(number) = self.campaign else {
            let (scenario, stem) = self.scenario.load()?;
            return self.tell(
                Replay::fight(&scenario, self.dice.seed, self.battle),
                &stem,
                ("scenario", scenario.to_toml()),
            );
        };
        let campaign = self.scenario.load_campaign(None)?.lengthened(self.battle);
        let replay = Chronicle::fight(&campaign, self.dice.seed, number).replay(self.battle).ok_or_else(|| {
            Problem::new(
                format!("this campaign has no battle {}", self.battle),
                format!("use --battle 1 to {}", campaign.length()),
            )
        })?;
        self.tell(replay, &campaign.stem, ("campaign", campaign.to_toml()))
    }

    fn tell(&self, replay: Replay<'_>, stem: &str, (kind, input): (&str, toml::Value)) -> Result<(), Failure> {
        let chosen =
            self.what_if.as_ref().map(|name| replay.scenario.brigadier(name, self.army.as_deref())).transpose()?;
        let report = match chosen {
            Some((side, index)) => what_if::report(&replay.what_if(BrigadeId { side, index }), self.brief),
            None => report(&replay, self.brief),
        };
        let folder = self.output.open(stem, "replay", &self.scenario.files())?;
        let repeat = CommandLine::repeat("replay").flag("--battle", self.battle).flag("--seed", self.dice.seed);
        let repeat = repeat
            .flags("--campaign", self.campaign)
            .flags("--what-if", &self.what_if)
            .flags("--army", &self.army)
            .switch("--brief", self.brief);
        let manifest =
            Manifest::new("replay", &repeat).with_count("seed", self.dice.seed).with_count("battle", self.battle);
        self.output.deliver(&report, folder, manifest.with(kind, input))
    }
}
