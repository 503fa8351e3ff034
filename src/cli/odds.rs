use super::failure::Failure;
use super::flags::LayerFlags;
use super::output::OutputFlags;
use super::terminal::Terminal;
use super::values::{CharacterParser, chance, order, rating, whole};
use crate::odds::Fraction;
use crate::rules::{Character, Order, Rating};
use crate::study::request::{AskedIn, CareerOptions, OddsOptions, Request, Study};

/// Exactly how likely is a brigadier to obey, and to be promoted?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  idiots odds\n  idiots odds --rating 2 --character brash --sent hold --set rules.modifier=-1\n  idiots odds --rules second-edition --given journey=3\n  idiots odds --rule-sets as-is,two-dice\n  idiots odds --improving 1/4 --length 10"
)]
pub struct Args {
    /// Only these ratings
    #[arg(long, value_name = "R", value_delimiter = ',', value_parser = rating)]
    rating: Vec<Rating>,
    /// Only these characters
    #[arg(long, alias = "characteristic", value_name = "C", value_delimiter = ',', value_parser = CharacterParser)]
    character: Vec<Character>,
    /// Only these orders
    #[arg(long, value_name = "ORDER", value_delimiter = ',', value_parser = order())]
    sent: Vec<Order>,
    /// A fact of the situation that house rules ask for, as in journey=3 (repeatable)
    #[arg(long, value_name = "FACT=VALUE")]
    given: Vec<String>,
    /// Set two rule files side by side; `as-is` stands for the rules in force
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    rule_sets: Vec<String>,
    /// The turns that a runner's ride takes [default for resending: 1]
    #[arg(long, value_name = "TURNS", value_parser = whole::<u8>(1..=30))]
    journey: Option<u8>,
    /// For resending: how many turns to follow it
    #[arg(long, value_name = "T", default_value_t = OddsOptions::DEFAULT_TURNS, value_parser = whole::<u8>(1..=30))]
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
#[command(group(clap::ArgGroup::new("fortunes").multiple(true).conflicts_with_all(["sent", "given", "rule_sets", "journey", "turns"])))]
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

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let (ratings, characters) = (self.rating, self.character);
        let CareerFlags { improving, declining, both, length } = self.careers;
        let study = if improving.is_some() || declining.is_some() || both.is_some() {
            Study::Careers(CareerOptions { ratings, characters, improving, declining, both, length })
        } else {
            Study::Odds(OddsOptions {
                ratings,
                characters,
                sent: self.sent,
                given: self.given,
                rule_sets: self.rule_sets,
                journey: self.journey,
                turns: Some(self.turns),
            })
        };
        Terminal::new(&self.output, None).ask(&Request::new(study, self.layers.subject(), AskedIn::Terminal))
    }
}
