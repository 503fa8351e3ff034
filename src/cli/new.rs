use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::console::note;
use super::failure::Failure;
use super::new_file::{is_taken, refusal, toml_path};
use super::output::print;
use super::signals;
use super::values::word;
use crate::disk::write_new;
use crate::report::command;
use crate::source::{Disk, Files, Problem, printable};
use crate::starter::Starter;
use crate::study::compare::Varies;
use crate::study::request::{AskedIn, CompareOptions, ReplayOptions, Request, Study, Subject};

/// Start a file of your own, with notes that explain it. No file is ever overwritten.
#[derive(clap::Args)]
#[command(after_help = "A schema is left beside it, from which an editor such as VS Code with Even Better TOML \
offers keys and marks mistakes.

Examples:
  idiots new scenario
  idiots new strategy bold.toml
  idiots new scenario my-ridge.toml --from ridge")]
pub struct Args {
    /// What kind of file
    #[arg(value_parser = word::<Starter>())]
    kind: Starter,
    /// Its name [default: my-KIND.toml]
    file: Option<PathBuf>,
    /// Copy this built-in one instead (see `idiots list`)
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let (text, path) = (self.text()?, self.path()?);
        signals::catch();
        // The file is created before the schema, so that a refusal leaves no schema behind.
        let mut made_schema = None;
        let written = write_new(&path, || {
            let (name, is_new) = leave_schema(self.kind, &path)?;
            made_schema = is_new.then(|| path.with_file_name(&name));
            Ok(format!("#:schema ./{name}\n\n{text}"))
        });
        if let Err(error) = written {
            drop(made_schema.map(fs::remove_file));
            return Err(refusal(&path, &error));
        }
        let schema = made_schema.map(|schema| format!(", and {} for editors", schema.display()));
        note(&printable(&format!("Wrote {}{}.", path.display(), schema.unwrap_or_default())));
        let steps = next_steps(self.kind, &path.display().to_string());
        let steps = steps.iter().map(|(what, line)| format!("  {what}\n    {}\n", printable(line)));
        print(&format!("It runs as it is. Open it in any text editor, and then:\n\n{}", steps.collect::<String>()))
    }

    fn text(&self) -> Result<&'static str, Problem> {
        let Some(name) = &self.from else { return Ok(self.kind.template()) };
        Ok(self.kind.built_in_named(name)?.text)
    }

    fn path(&self) -> Result<PathBuf, Problem> {
        let usual = format!("my-{}.toml", self.kind);
        toml_path(self.file.as_deref().unwrap_or(usual.as_ref()), &usual)
    }
}

/// The name of the schema beside `file`, and whether it had to be written. An existing schema that differs,
/// perhaps from another version, is left alone.
fn leave_schema(starter: Starter, file: &Path) -> io::Result<(String, bool)> {
    let schema = starter.schema();
    let mut name = format!("{starter}.schema.json");
    for number in 2.. {
        let path = file.with_file_name(&name);
        match write_new(&path, || Ok(schema.clone())) {
            Ok(()) => break,
            Err(error) if !is_taken(&path, &error) => return Err(error),
            Err(_) if path.is_file() && Disk.read(&path).is_ok_and(|bytes| bytes == schema.as_bytes()) => {
                return Ok((name, false));
            }
            Err(_) => name = format!("{starter}-{number}.schema.json"),
        }
    }
    Ok((name, true))
}

/// What each command would show, and the command.
fn next_steps(starter: Starter, file: &str) -> Vec<(&'static str, String)> {
    let line = |study, subject| command::line(&Request::new(study, subject, AskedIn::Terminal));
    let (own, ridge) = (|| Subject::named(file), || Subject::named("ridge"));
    let run = |subject| line(Study::Run { each: false }, subject);
    let give = || ("Give it to an army:", run(Subject { sets: vec![format!("army.1.{starter}={file}")], ..ridge() }));
    // A comma would split the name in a list of candidates.
    let compare = |varies, baseline: &str| {
        let candidates = Some((varies, vec![baseline.to_owned(), file.to_owned()]));
        let study = Study::Compare(CompareOptions { candidates, ..CompareOptions::default() });
        (!file.contains(',')).then(|| ("See what difference it makes:", line(study, ridge())))
    };
    let (first, second) = match starter {
        Starter::Scenario => {
            let replay = Study::Replay(ReplayOptions { brief: true, ..ReplayOptions::default() });
            (("See who wins:", run(own())), Some(("Read one battle:", line(replay, own()))))
        }
        Starter::Plan => (give(), compare(Varies::Plans, "adaptive")),
        Starter::Strategy => (give(), compare(Varies::Strategies, "shrewd")),
        Starter::Rules => {
            (("Play by it:", run(Subject { rules: Some(file.into()), ..ridge() })), compare(Varies::RuleSets, "as-is"))
        }
        Starter::Campaign => (
            ("See what becomes of the brigadiers:", line(Study::Campaign { length: None }, own())),
            Some(("Read one war:", line(Study::Chronicle { length: None, number: 1 }, own()))),
        ),
    };
    let check = ("See how it is understood, or what is wrong:", command::check(&own()));
    [check, first].into_iter().chain(second).collect()
}
