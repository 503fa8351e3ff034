//! `roster`, and its subcommands.

mod flags;
mod look;
mod men;
mod notes;
mod play;

use super::failure::Failure;

/// What became of the brigadiers at our real table?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  idiots roster new club.csv --from ridge
  idiots roster runner club.csv Otto --sent assault --die 4
  idiots roster battle club.csv --disobeyed Otto --routed Otto
  idiots roster history club.csv")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    New(men::NewArgs),
    Recruit(men::RecruitArgs),
    Runner(play::RunnerArgs),
    Battle(play::BattleArgs),
    Undo(play::UndoArgs),
    Show(look::ShowArgs),
    History(look::HistoryArgs),
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        match self.command {
            Command::New(args) => args.execute(),
            Command::Recruit(args) => args.execute(),
            Command::Runner(args) => args.execute(),
            Command::Battle(args) => args.execute(),
            Command::Undo(args) => args.execute(),
            Command::Show(args) => args.execute(),
            Command::History(args) => args.execute(),
        }
    }
}
