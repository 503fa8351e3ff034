//! What the commands that vary a scenario share.

use crate::scenario::{Draft, EnclosedFiles, Scenario};
use crate::store::Manifest;
use crate::study::CommandLine;

#[derive(clap::Args)]
pub struct VaryFlag {
    /// A setting and its values: a list (obeys,willful) or a range (-2..2, 0.2..0.3:0.025); repeatable
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    pub vary: Vec<String>,
}

/// What a manifest needs besides its `repeat` line. It holds the scenario as it was `written`: with its defaults filled
/// in, a varied `depth` would no longer move the brigades, nor a varied type those based on it. So the line sets the
/// rest, and the files that it names are enclosed.
pub fn inputs(written: toml::Value, draft: &Draft) -> toml::Table {
    let enclosed = draft.enclosed.to_toml().map(|files| (EnclosedFiles::KEY.to_owned(), files));
    [("scenario".to_owned(), written)].into_iter().chain(enclosed).collect()
}

pub fn manifest(command: &'static str, repeat: &CommandLine, inputs: toml::Table, in_force: &Scenario) -> Manifest {
    let manifest = inputs.into_iter().fold(Manifest::new(command, repeat), |all, (key, input)| all.with(&key, input));
    manifest.with("in_force", in_force.to_toml())
}
