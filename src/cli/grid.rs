//! What the commands that vary a scenario share.

use super::flags::ScenarioFlags;
use crate::report::Manifest;
use crate::scenario::Scenario;
use crate::source::Problems;
use crate::study::Line;

#[derive(clap::Args)]
pub struct VaryFlag {
    /// A setting and its values: a list (obeys,willful) or a range (-2..2, 0.2..0.3:0.025); repeatable
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    pub vary: Vec<String>,
}

/// The manifest holds the scenario as it was written: with its defaults filled in, a varied `depth` would no longer
/// move the brigades, nor a varied type those based on it. So `repeat`, which has the study's own flags, sets the rest.
pub fn manifest(
    command: &'static str,
    repeat: Line,
    flags: &ScenarioFlags,
    in_force: &Scenario,
) -> Result<Manifest, Problems> {
    let (written, repeat) = flags.as_written(repeat)?;
    Ok(manifest_of(command, &repeat, written, in_force))
}

pub fn manifest_of(command: &'static str, repeat: &Line, written: toml::Value, in_force: &Scenario) -> Manifest {
    Manifest::new(command, repeat).with("scenario", written).with("in_force", in_force.to_toml())
}
