//! What clap has to say: help, the version, and what is wrong with the arguments.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Command, Parser};

use super::console::note;
use super::failure::Failure;
use super::output::print;
use crate::source::DASHES;

/// Stands for a space at which clap must not wrap.
const GLUE: &str = "\u{a0}";

/// The arguments. If they ask for help or are wrong, this prints that, and gives the exit status instead.
pub fn parse<T: Parser>() -> Result<T, ExitCode> {
    let typed = std::env::args_os().map(with_hyphens);
    let parsed =
        with_whole_examples(T::command()).try_get_matches_from(typed).and_then(|given| T::from_arg_matches(&given));
    parsed.map_err(|answer| {
        let text = answer.render().ansi().to_string().replace(GLUE, " ");
        if answer.use_stderr() {
            note(text.trim_end());
            return ExitCode::from(2);
        }
        // We print it ourselves, because clap ignores an error in writing.
        print(&text).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
    })
}

/// An argument with its hyphens back, where a word processor made `–set` of `--set`.
fn with_hyphens(argument: OsString) -> OsString {
    let name = argument.to_str().and_then(|text| text.strip_prefix(DASHES)).map(|name| name.trim_start_matches('-'));
    match name.filter(|name| name.starts_with(|letter: char| letter.is_ascii_lowercase())) {
        Some(name) => format!("{}{name}", if name.len() == 1 { "-" } else { "--" }).into(),
        None => argument,
    }
}

/// An example is never wrapped, so that it can be copied.
fn with_whole_examples(command: Command) -> Command {
    let command = command.mut_subcommands(with_whole_examples);
    let Some(text) = command.get_after_help().map(ToString::to_string) else { return command };
    let glued = |line: &str| if line.starts_with(' ') { line.replace(' ', GLUE) } else { line.to_owned() };
    command.after_help(text.lines().map(glued).collect::<Vec<_>>().join("\n"))
}
