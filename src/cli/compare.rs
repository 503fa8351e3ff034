use super::failure::Failure;
use super::flags::{ArmyFlag, ScenarioFlags, TrialFlags};
use super::output::OutputFlags;
use super::progress;
use crate::report::compare::{report, tournament};
use crate::source::Word;
use crate::store::Manifest;
use crate::study::compare::{Compare, Tournament, Varies};
use crate::trials::Amount;

/// Which strategy, plan or set of rules is better, and is the difference real?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  idiots compare ridge\n  idiots compare ridge --strategies shrewd,mine.toml --until-decided -n 100000\n  idiots compare meeting --plans --tournament\n  idiots compare kolin --rule-sets as-is,house.toml"
)]
pub struct Args {
    #[command(flatten)]
    army: ArmyFlag,
    /// Built-in names or files, the baseline first [default: the army's own, then all built-in ones]
    #[arg(long, value_name = "X,Y,…", value_delimiter = ',', num_args = 0..=1, group = "candidates")]
    strategies: Option<Vec<String>>,
    /// Compare plans instead
    #[arg(long, value_name = "X,Y,…", value_delimiter = ',', num_args = 0..=1, group = "candidates")]
    plans: Option<Vec<String>>,
    /// Compare rule files instead; `as-is` stands for the scenario's own rules
    #[arg(long, value_name = "X,Y,…", value_delimiter = ',', num_args = 0..=1, group = "candidates")]
    rule_sets: Option<Vec<String>>,
    /// Stop fighting a candidate once its verdict is settled; -n is then the most. Not in a tournament
    #[arg(long, conflicts_with_all = ["precision", "tournament"])]
    until_decided: bool,
    /// Every candidate against every other, from both sides of the table
    #[arg(long)]
    tournament: bool,
    #[command(flatten)]
    scenario: ScenarioFlags,
    #[command(flatten)]
    trials: TrialFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let lists = Varies::ALL.iter().zip([&self.strategies, &self.plans, &self.rule_sets]);
        let listed = lists.into_iter().find_map(|(varies, names)| Some((*varies, names.as_deref()?)));
        let lineup = self.scenario.load_lineup(self.army.name(), listed)?;
        let tournament = self.tournament.then(|| Tournament::new(&lineup)).transpose()?;
        let inputs: Vec<_> = self
            .scenario
            .files()
            .into_iter()
            .chain(lineup.candidates.iter().filter_map(|it| it.file.clone()))
            .collect();
        let folder = self.output.open(&lineup.stem, "compare", &inputs)?;
        let (seed, amount) = (self.trials.dice.seed, self.trials.amount());
        let trials = progress::trials(self.trials.threads, "battles each")?;
        let (report, count) = match tournament {
            Some(tournament) => {
                tournament.fight(seed, amount, &trials).map(|it| (tournament::report(&it), it.battles()))?
            }
            None => {
                let compare = Compare { lineup: &lineup, seed, amount, until_decided: self.until_decided };
                compare.fight(&trials).map(|it| (report(&it), it.battles(0)))?
            }
        };
        drop(trials);
        // The most that could be fought sets the width of the intervals, however soon all was decided.
        let count = if let Amount::Count(most) = amount { most } else { count };
        let manifest = Manifest::of_trials("compare", count, seed, |line| {
            line.army(lineup.side).switch("--until-decided", self.until_decided).switch("--tournament", self.tournament)
        });
        let manifest = manifest.with("varies", lineup.varies.word()).with("candidate", lineup.to_toml());
        self.output.deliver(&report, folder, manifest.with("scenario", lineup.scenario.to_toml()))
    }
}
