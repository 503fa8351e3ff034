//! The command line, one file a command. The only user of clap.

mod blame;
mod campaign;
mod check;
mod compare;
mod completions;
mod console;
mod failure;
mod flags;
mod help;
mod list;
mod merge;
mod new;
mod new_file;
mod odds;
mod output;
mod playtest;
mod replay;
mod resume;
mod roster;
mod run;
mod sensitivity;
mod serve;
mod shard;
mod signals;
mod study;
mod sweep;
mod terminal;
mod tune;
mod values;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// A rules laboratory for a horse-and-musket wargame whose brigadiers were born to their posts.
#[derive(Parser)]
#[command(
    name = "idiots",
    bin_name = "idiots",
    version,
    max_term_width = 100,
    after_help = "Examples to start with:\n  idiots run ridge\n  idiots playtest ridge\n  idiots new scenario\n  idiots list"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Replay(replay::Args),
    Odds(odds::Args),
    Playtest(playtest::Args),
    Compare(compare::Args),
    Blame(blame::Args),
    Campaign(campaign::Args),
    Roster(roster::Args),
    Sweep(sweep::Args),
    Tune(tune::Args),
    Sensitivity(sensitivity::Args),
    Merge(merge::Args),
    Serve(serve::Args),
    New(new::Args),
    Check(check::Args),
    List(list::Args),
    Completions(completions::Args),
}

/// Runs the `idiots` program on this process's arguments, and gives its exit status.
pub fn main() -> ExitCode {
    signals::outlive_size_limit();
    match help::parse::<Cli>() {
        Ok(cli) => execute(cli.command).map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS),
        Err(status) => status,
    }
}

fn execute(command: Command) -> Result<(), failure::Failure> {
    match command {
        Command::Run(args) => args.execute(),
        Command::Replay(args) => args.execute(),
        Command::Odds(args) => args.execute(),
        Command::Playtest(args) => args.execute(),
        Command::Compare(args) => args.execute(),
        Command::Blame(args) => args.execute(),
        Command::Campaign(args) => args.execute(),
        Command::Roster(args) => {
            // Ctrl-C must wait: writing an entry is quick, and dice that were written down must also be shown.
            signals::catch();
            args.execute()
        }
        Command::Sweep(args) => args.execute(),
        Command::Tune(args) => args.execute(),
        Command::Sensitivity(args) => args.execute(),
        Command::Merge(args) => args.execute(),
        Command::Serve(args) => args.execute(),
        Command::New(args) => args.execute(),
        Command::Check(args) => args.execute(),
        Command::List(args) => args.execute(),
        Command::Completions(args) => args.execute(Cli::command()),
    }
}
