use std::path::PathBuf;

use super::failure::Failure;
use super::flags::ArmyFlag;
use super::study::StudyFlags;
use crate::study::compare::Varies;
use crate::study::request::{CompareOptions, Study};

/// Which strategy, plan or set of rules is better, and is the difference real?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  idiots compare ridge\n  idiots compare ridge --strategies shrewd,mine.toml --until-decided -n 100000\n  idiots compare ridge kolin river --strategies shrewd,runner-resend\n  idiots compare meeting --plans --tournament\n  idiots compare kolin --rule-sets as-is,house.toml"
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
    study: StudyFlags,
    /// More scenarios, to see whether the verdict holds in all
    #[arg(value_name = "SCENARIO", id = "also_in")]
    also_in: Vec<PathBuf>,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let lists =
            [(Varies::Strategies, self.strategies), (Varies::Plans, self.plans), (Varies::RuleSets, self.rule_sets)];
        self.study.ask(Study::Compare(CompareOptions {
            army: self.army.army,
            candidates: lists.into_iter().find_map(|(varies, names)| Some((varies, names?))),
            also_in: self.also_in,
            until_decided: self.until_decided,
            tournament: self.tournament,
        }))
    }
}
