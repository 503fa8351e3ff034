//! The subcommands of an evening's play.

use super::flags::{BookFlags, TableSeedFlag, face, write};
use crate::cli::console::note;
use crate::cli::failure::Failure;
use crate::cli::output::FormatFlag;
use crate::cli::values::{order, whole};
use crate::report::command;
use crate::report::roster::arrival;
use crate::roster::{self, BattleAccount, Elite, NamedFaces, TypedFaces, name_from_flag};
use crate::rules::{Order, Rating, Rules};
use crate::source::{Problems, listing, printable, whole_in};

/// Takes `4` or `Grenadiers=4`.
fn elite(text: &str) -> Result<Elite, String> {
    let (name, rating) = text.rsplit_once('=').unwrap_or(("a unit", text));
    let rating = whole::<Rating>(1..=Rules::HIGHEST_RATING.into())(rating);
    Ok(Elite { name: name.to_owned(), rating: rating.map_err(|fix| format!("{fix} for its rating, as in Guards=4"))? })
}

fn modifier(text: &str) -> Result<i8, &'static str> {
    whole_in(text, -40..=40).map(|modifier| modifier as i8).ok_or("use a whole number from -40 to 40")
}

/// Takes `Otto=3`, or `Otto=3,4` for two dice.
fn named_faces(text: &str) -> Result<NamedFaces, String> {
    let (name, dice) = text.rsplit_once('=').ok_or("say whose die it is, as in \"Prince Otto=3\"")?;
    Ok((name.to_owned(), dice.split(',').map(face).collect::<Result<_, _>>()?))
}

/// Takes `Otto=Baron Zorn`.
fn successor(text: &str) -> Result<(String, String), &'static str> {
    let (man, name) = text.split_once('=').ok_or("say whom he replaces, as in \"Otto=Baron Zorn\"")?;
    Ok((man.to_owned(), name.to_owned()))
}

/// A runner arrives: does the brigadier obey?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  idiots roster runner club.csv Stumm --sent hold --modifier 1
  idiots roster runner club.csv Otto --sent assault --die 4 --elite Grenadiers=4 --elite-die 2
  idiots roster runner club.csv Otto --sent assault --rules two-dice --die 3,4 --given order=hold")]
pub struct RunnerArgs {
    /// His name, one word of it, or ARMY/NAME
    #[arg(index = 2)]
    brigadier: String,
    /// The order that the runner brings
    #[arg(long, value_name = "ORDER", value_parser = order())]
    sent: Order,
    /// Added to this roll, on top of the rules' own modifier. Plus is harder
    #[arg(long, value_name = "M", default_value_t = 0, value_parser = modifier, allow_negative_numbers = true)]
    modifier: i8,
    /// A fact of the situation that house rules ask for, as in journey=3, order=hold or in_person=true (repeatable)
    #[arg(long, value_name = "FACT=VALUE")]
    given: Vec<String>,
    /// Under rules.runner_lost: the table's own dice have lost the runner
    #[arg(long, conflicts_with = "arrived")]
    lost: bool,
    /// Likewise, they have let him through. Typing --die says so too
    #[arg(long)]
    arrived: bool,
    /// An elite unit of his brigade, which may roll if he disobeys; repeatable
    #[arg(long, value_name = "[NAME=]RATING", value_parser = elite)]
    elite: Vec<Elite>,
    /// The face of each of his real dice, with commas, and then those of any reroll
    #[arg(long, value_name = "FACE", value_delimiter = ',', value_parser = face, allow_hyphen_values = true, help_heading = "Dice")]
    die: Vec<i32>,
    // These two need `--die`: were they refused only when our die obeys, trying again would load that die.
    /// The real die of a willful man whose character has a list of wants; 1 is the first of them
    #[arg(long, value_name = "FACE", value_parser = face, allow_negative_numbers = true, help_heading = "Dice", requires = "die")]
    whim_die: Option<i32>,
    /// The real dice of the elite units that roll, in their order, with commas
    #[arg(long, value_name = "FACE", value_delimiter = ',', value_parser = face, allow_hyphen_values = true, help_heading = "Dice", requires = "die")]
    elite_die: Vec<i32>,
    #[command(flatten)]
    seed: TableSeedFlag,
    #[command(flatten)]
    book: BookFlags,
    #[command(flatten)]
    format: FormatFlag,
}

impl RunnerArgs {
    pub fn execute(self) -> Result<(), Failure> {
        let named = |elite: &Elite| Ok(Elite { name: name_from_flag("--elite", &elite.name)?, ..*elite });
        let elites: Vec<Elite> = self.elite.iter().map(named).collect::<Result<_, Problems>>()?;
        let book = self.book.lock()?;
        let rules = book.rules.clone();
        let runner = roster::RunnerAccount {
            to: &self.brigadier,
            sent: self.sent,
            modifier: self.modifier,
            given: &self.given,
            context: &self.book.layers.layers().context,
            is_lost: (self.lost || self.arrived).then_some(self.lost),
            elites: &elites,
            die: TypedFaces::new("--die", &self.die),
            whim_die: TypedFaces::new("--whim-die", self.whim_die.as_slice()),
            elite_dice: TypedFaces::new("--elite-die", &self.elite_die),
        };
        let mut arrived = runner.arrive(&book.roster, &rules, &mut self.seed.table_dice(&book))?;
        write(book, &mut arrived.entry)?;
        self.format.show(&arrival(&arrived))
    }
}

/// Record a battle, and take the career rolls that it earned
#[derive(clap::Args)]
#[command(
    after_help = "A MAN is his name, one word of it, or ARMY/NAME. For several men, put commas between or repeat the flag.

Examples:
  idiots roster battle club.csv --name Zenda --disobeyed Otto,Stumm --routed Stumm
  idiots roster battle club.csv --winner Graustark --loser Ruritania
  idiots roster battle club.csv --disobeyed Otto --routed Otto --improving-die Otto=1
  idiots roster battle club.csv --routed Otto --rules two-dice --disobeyed Otto --career-die Otto=3,4"
)]
pub struct BattleArgs {
    /// What the history calls the battle
    #[arg(long)]
    name: Option<String>,
    /// The army that won. The battle then counts only for its men and the loser's
    #[arg(long, value_name = "ARMY")]
    winner: Option<String>,
    /// The army that lost
    #[arg(long, value_name = "ARMY")]
    loser: Option<String>,
    /// The two armies that drew, with a comma between
    #[arg(long, alias = "draw", value_name = "ARMY,ARMY")]
    drew: Vec<String>,
    /// He disobeyed at some time in the battle
    #[arg(long, value_name = "MAN")]
    disobeyed: Vec<String>,
    /// His units were routed
    #[arg(long, value_name = "MAN")]
    routed: Vec<String>,
    /// He routed the enemy
    #[arg(long, value_name = "MAN")]
    routed_enemy: Vec<String>,
    /// Under house rules: the name of the man who takes his post, if he is replaced [default: made up]
    #[arg(long, value_name = "MAN=NAME", value_parser = successor)]
    successor: Vec<(String, String)>,
    /// The real die of a man who disobeyed and was routed
    #[arg(long, value_name = "MAN=FACE", value_parser = named_faces, help_heading = "Dice")]
    improving_die: Vec<NamedFaces>,
    /// The real die of a Brash man who disobeyed and routed the enemy, under rules.brash_decline
    #[arg(long, value_name = "MAN=FACE", value_parser = named_faces, help_heading = "Dice")]
    declining_die: Vec<NamedFaces>,
    /// Under house rules: his real dice, with commas, for the career row named, or else for his next; repeatable
    #[arg(long, value_name = "MAN[:ROW]=FACE", value_parser = named_faces, help_heading = "Dice")]
    career_die: Vec<NamedFaces>,
    /// The real die for the rating of the man who replaces him
    #[arg(long, value_name = "MAN=FACE", value_parser = named_faces, help_heading = "Dice")]
    rating_die: Vec<NamedFaces>,
    /// The real die for that man's character
    #[arg(long, value_name = "MAN=FACE", value_parser = named_faces, help_heading = "Dice")]
    character_die: Vec<NamedFaces>,
    #[command(flatten)]
    seed: TableSeedFlag,
    #[command(flatten)]
    book: BookFlags,
    #[command(flatten)]
    format: FormatFlag,
}

impl BattleArgs {
    pub fn execute(self) -> Result<(), Failure> {
        let account = BattleAccount {
            title: self.name.as_ref().map(|name| name_from_flag("--name", name)).transpose()?.unwrap_or_default(),
            winner: self.winner.as_slice(),
            loser: self.loser.as_slice(),
            drew: &self.drew,
            disobeyed: &self.disobeyed,
            routed: &self.routed,
            routed_enemy: &self.routed_enemy,
            improving_dice: &self.improving_die,
            declining_dice: &self.declining_die,
            career_dice: &self.career_die,
            successors: &self.successor,
            rating_dice: &self.rating_die,
            character_dice: &self.character_die,
        };
        let book = self.book.lock()?;
        let overlooked = book.overlooked(&account);
        let repeated = book.battle_called(&account.title).map(|number| {
            let (title, undo) = (&account.title, command::roster_undo(&self.book.path));
            format!(
                "Entry {number} is a battle called {title} too, and both count. If they are one, take this back: {undo}"
            )
        });
        let entry = account.record(&book, &mut self.seed.table_dice(&book))?;
        let counts_for = if entry.armies.is_empty() { book.roster.armies().len() } else { entry.armies.len() };
        self.book.enter(book, entry, &self.format)?;
        if counts_for > 2 {
            note(&format!("\nThis battle counts for the men of all {counts_for} armies."));
            note("If only two fought, undo it, and record it with --winner and --loser, or with --drew.");
        }
        if let Some(repeated) = repeated {
            note(&format!("\n{}", printable(&repeated)));
        }
        if !overlooked.is_empty() {
            let men = printable(&listing(&overlooked, "and"));
            note(&format!("\n{men} disobeyed a runner since the last battle, but --disobeyed does not say so."));
            note("If that is a slip, undo this battle and record it again.");
        }
        Ok(())
    }
}

/// Take back the last recruit, runner or battle; repeat it to go further back
#[derive(clap::Args)]
#[command(after_help = "Example:\n  idiots roster undo club.csv")]
pub struct UndoArgs {
    /// Leave the men who were edited, renamed or removed by hand since as they are, and undo the rest
    #[arg(long)]
    keep_edits: bool,
    #[command(flatten)]
    book: BookFlags,
    #[command(flatten)]
    format: FormatFlag,
}

impl UndoArgs {
    pub fn execute(self) -> Result<(), Failure> {
        let book = self.book.lock()?;
        let entry = book.undo(self.keep_edits)?;
        self.book.enter(book, entry, &self.format)
    }
}
