//! The subcommands that bring men in.

use std::path::PathBuf;

use super::flags::{BookFlags, TableSeedFlag, face};
use crate::campaign::Campaign;
use crate::cli::failure::Failure;
use crate::cli::output::FormatFlag;
use crate::cli::values::{CharacterParser, rating};
use crate::roster::{Book, RecruitDice, TypedFaces, name_from_flag};
use crate::rules::{self, Character, Rating};
use crate::scenario::Draft;

#[derive(clap::Args)]
#[command(next_help_heading = "Dice")]
struct DiceFlags {
    /// The real die for a rating; for several men, in their order, with commas
    #[arg(long, value_name = "FACE", value_delimiter = ',', value_parser = face, allow_negative_numbers = true)]
    rating_die: Vec<i32>,
    /// The real die for a character; likewise
    #[arg(long, alias = "characteristic-die", value_name = "FACE", value_delimiter = ',', value_parser = face, allow_negative_numbers = true)]
    character_die: Vec<i32>,
    #[command(flatten)]
    seed: TableSeedFlag,
}

impl DiceFlags {
    fn dice(&self, book: &Book) -> RecruitDice {
        RecruitDice {
            table_dice: self.seed.table_dice(book),
            rating: TypedFaces::new("--rating-die", &self.rating_die),
            character: TypedFaces::new("--character-die", &self.character_die),
        }
    }
}

/// Make a roster, empty or with the men of a scenario or a campaign. No file is ever overwritten
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  idiots roster new club.csv --from ridge\n  idiots roster new empty.csv")]
pub struct NewArgs {
    /// Take the men and the rules of this scenario or campaign, and roll what it leaves out
    #[arg(long, value_name = "SCENARIO")]
    from: Option<PathBuf>,
    #[command(flatten)]
    dice: DiceFlags,
    #[command(flatten)]
    book: BookFlags,
    #[command(flatten)]
    format: FormatFlag,
}

impl NewArgs {
    pub fn execute(self) -> Result<(), Failure> {
        let layers = self.book.layers.layers();
        let campaign = self.from.as_ref().map(|name| Campaign::open(name, None, &layers)).transpose()?;
        let rules = match &campaign {
            Some(campaign) => campaign.rules().clone(),
            None => Draft::rules_alone().with(&layers).rulebook()?.rules,
        };
        let book = Book::create(&self.book.path, &rules)?;
        let entry = self.dice.dice(&book).start(campaign.as_ref())?;
        self.book.enter(book, entry, &self.format)
    }
}

/// Add a brigadier. Whatever is left out of him is rolled or made up
#[derive(clap::Args)]
#[command(after_help = "Examples:
  idiots roster recruit club.csv --army Graustark
  idiots roster recruit club.csv \"Baron Zorn\" --army Ruritania --rating-die 3 --character-die 6")]
pub struct RecruitArgs {
    /// His name [default: made up]
    #[arg(index = 2)]
    name: Option<String>,
    /// His army [default: the roster's first]
    #[arg(long)]
    army: Option<String>,
    /// His rating [default: rolled]
    #[arg(long, value_name = "R", value_parser = rating, allow_negative_numbers = true)]
    rating: Option<Rating>,
    /// His character [default: rolled]
    #[arg(long, alias = "characteristic", value_name = "C", value_parser = CharacterParser)]
    character: Option<Character>,
    #[command(flatten)]
    dice: DiceFlags,
    #[command(flatten)]
    book: BookFlags,
    #[command(flatten)]
    format: FormatFlag,
}

impl RecruitArgs {
    pub fn execute(self) -> Result<(), Failure> {
        let name = self.name.as_ref().map(|name| name_from_flag("name", name)).transpose()?;
        let army = self.army.as_ref().map(|army| name_from_flag("--army", army)).transpose()?;
        let book = self.book.lock()?;
        let recruit = rules::Recruit { rating: self.rating, character: self.character, is_cut: false };
        let entry =
            self.dice.dice(&book).recruit(&book.roster, army.as_deref(), name.as_deref(), recruit, &book.rules)?;
        self.book.enter(book, entry, &self.format)
    }
}
