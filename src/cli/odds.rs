use super::failure::Failure;
use super::flags::{LayerFlags, whole, word};
use super::line::Line;
use super::output::OutputFlags;
use crate::report::Manifest;
use crate::report::odds::report;
use crate::rules::{Character, Order, Rating, Rules};
use crate::scenario::Draft;
use crate::study::odds::Odds;

/// Exactly how likely is a brigadier to obey?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  idiots odds\n  idiots odds --rating 2 --character brash --sent hold --set rules.modifier=-1"
)]
pub struct Args {
    /// Only these ratings
    #[arg(long, value_name = "R", value_delimiter = ',', value_parser = whole::<Rating>(1..=Rules::HIGHEST_RATING.into()))]
    rating: Vec<Rating>,
    /// Only these characters
    #[arg(long, value_name = "C", value_delimiter = ',', value_parser = word::<Character>())]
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
    layers: LayerFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let rulebook = Draft::rules_alone().with(&self.layers.layers()).rulebook()?;
        let mut repeat = Line::new("odds")
            .flag("--rules", "manifest.toml")
            .flag("--journey", self.journey)
            .flag("--turns", self.turns);
        repeat = self.rating.iter().fold(repeat, |line, rating| line.flag("--rating", rating));
        repeat = self.character.iter().fold(repeat, |line, character| line.flag("--character", character));
        repeat = self.sent.iter().fold(repeat, |line, order| line.flag("--sent", order));
        let (ratings, characters, orders) = (self.rating, self.character, self.sent);
        let odds =
            Odds { rules: &rulebook.rules, ratings, characters, orders, journey: self.journey, turns: self.turns };
        let result = odds.work_out()?;
        let folder = self.output.open("", "odds", &self.layers.files())?;
        let manifest = Manifest::new("odds", repeat.to_string()).with("rulebook", rulebook.to_toml());
        self.output.deliver(&report(&result), folder, manifest)
    }
}
