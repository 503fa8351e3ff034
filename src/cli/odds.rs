use super::failure::Failure;
use super::flags::LayerFlags;
use super::output::OutputFlags;
use super::values::{chance, whole, word};
use crate::odds::{Fraction, RollChances};
use crate::report;
use crate::rules::{Character, Order, Rating, Rules};
use crate::scenario::Draft;
use crate::store::Manifest;
use crate::study::CommandLine;
use crate::study::careers::CareerOdds;
use crate::study::odds::{BrigadierFilter, Odds};

/// Exactly how likely is a brigadier to obey, and to be promoted?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  idiots odds\n  idiots odds --rating 2 --character brash --sent hold --set rules.modifier=-1\n  idiots odds --improving 1/4 --length 10"
)]
pub struct Args {
    /// Only these ratings
    #[arg(long, value_name = "R", value_delimiter = ',', value_parser = whole::<Rating>(1..=Rules::HIGHEST_RATING.into()))]
    rating: Vec<Rating>,
    /// Only these characters
    #[arg(long, alias = "characteristic", value_name = "C", value_delimiter = ',', value_parser = word::<Character>())]
    character: Vec<Character>,
    /// Only these orders
    #[arg(long, value_name = "ORDER", value_delimiter = ',', value_parser = word::<Order>())]
    sent: Vec<Order>,
    /// For resending: the turns that a runner's ride takes
    #[arg(long, value_name = "TURNS", default_value_t = 1, value_parser = whole::<u8>(1..=30))]
    journey: u8,
    /// For resending: how many turns to follow it
    #[arg(long, value_name = "T", default_value_t = 12, value_parser = whole::<u8>(1..=30))]
    turns: u8,
    #[command(flatten)]
    careers: CareerFlags,
    #[command(flatten)]
    layers: LayerFlags,
    #[command(flatten)]
    output: OutputFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Careers, instead of the runner's roll")]
#[command(group(clap::ArgGroup::new("fortunes").multiple(true).conflicts_with_all(["sent", "journey", "turns"])))]
struct CareerFlags {
    /// The chance that a battle earns the improving roll alone, such as 1/4, 0.1 or 10%
    #[arg(long, value_name = "P", value_parser = chance, group = "fortunes")]
    improving: Option<Fraction>,
    /// The chance that it earns the declining roll alone; this turns rules.brash_decline on
    #[arg(long, value_name = "P", value_parser = chance, group = "fortunes")]
    declining: Option<Fraction>,
    /// The chance that it earns both; so does this
    #[arg(long, value_name = "P", value_parser = chance, group = "fortunes")]
    both: Option<Fraction>,
    /// How many battles
    #[arg(long, value_name = "L", default_value_t = 10, value_parser = whole::<u16>(1..=1000), requires = "fortunes")]
    length: u16,
}

impl CareerFlags {
    fn roll_chances(&self) -> Option<RollChances> {
        let given = [&self.improving, &self.declining, &self.both];
        let [improving, declining, both] = given.map(|chance| chance.clone().unwrap_or_default());
        given.iter().any(|chance| chance.is_some()).then_some(RollChances { improving, declining, both })
    }
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let (mut layers, careers) = (self.layers.layers(), &self.careers);
        if careers.declining.is_some() || careers.both.is_some() {
            // First, so that the user's own --set has the last word.
            layers.sets.insert(0, "rules.brash_decline=true".to_owned());
        }
        let rulebook = Draft::rules_alone().with(&layers).rulebook()?;
        let rules = &rulebook.rules;
        let repeat = CommandLine::new("odds")
            .flag("--rules", "manifest.toml")
            .flags("--rating", &self.rating)
            .flags("--character", &self.character);
        let men = BrigadierFilter { ratings: self.rating, characters: self.character };
        let (report, repeat) = match careers.roll_chances() {
            Some(roll_chances) => {
                let repeat = repeat.flags("--improving", &careers.improving).flags("--declining", &careers.declining);
                let repeat = repeat.flags("--both", &careers.both).flag("--length", careers.length);
                let repeat = repeat.flag("--set", format!("rules.brash_decline={}", rules.brash_decline));
                (
                    report::careers::report(
                        &CareerOdds { rules, men, roll_chances, length: careers.length }.work_out(&layers.context)?,
                    ),
                    repeat,
                )
            }
            None => {
                let repeat =
                    repeat.flags("--sent", &self.sent).flag("--journey", self.journey).flag("--turns", self.turns);
                let odds = Odds { rules, men, orders: self.sent, journey: self.journey, turns: self.turns };
                (report::odds::report(&odds.work_out(&layers.context)?), repeat)
            }
        };
        let folder = self.output.open("", "odds", &self.layers.files())?;
        self.output.deliver(&report, folder, Manifest::new("odds", &repeat).with("rulebook", rulebook.to_toml()))
    }
}
