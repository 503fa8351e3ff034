use std::path::{Path, PathBuf};

use super::console::note;
use super::failure::Failure;
use super::flags::{LayerFlags, RosterFlag, context};
use super::new_file::{refusal, toml_path};
use super::output::print;
use super::signals;
use crate::disk::write_new;
use crate::report::{Format, check};
use crate::source::{file_text, printable};
use crate::study::Loader;
use crate::study::check::Checked;
use crate::study::request::Subject;

/// Is this scenario, campaign, rule file, plan or strategy sound, and how is it understood?
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  idiots check my-battle.toml\n  idiots check minimal --resolved --out whole.toml")]
pub struct Args {
    /// A file, or the name of a built-in one
    file: PathBuf,
    /// Print it as one self-contained file, with every default filled in
    #[arg(long)]
    resolved: bool,
    /// Write the resolved file here instead. No file is ever overwritten
    #[arg(long, value_name = "FILE", requires = "resolved")]
    out: Option<PathBuf>,
    #[command(flatten)]
    layers: LayerFlags,
    #[command(flatten)]
    roster: RosterFlag,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let subject = Subject { roster: self.roster.roster, ..self.layers.subject() };
        let loader = Loader::new(&subject, context(), note);
        let layers = loader.layers()?;
        let checked = Checked::open(&self.file, &layers)?;
        match &checked {
            Checked::Scenario(scenario) => loader.call_roll(&layers, [&**scenario]),
            Checked::Campaign(campaign) => loader.call_roll(&layers, campaign.scenarios()),
            _ => loader.call_roll(&layers, []),
        }?;
        if self.resolved {
            let text = file_text(&checked.to_toml());
            return match &self.out {
                Some(path) => save(path, text),
                None => print(&text),
            };
        }
        let mut report = match &checked {
            Checked::Scenario(scenario) => check::scenario(scenario),
            Checked::Campaign(campaign) => check::campaign(campaign),
            Checked::Rules(rulebook) => check::rulebook(&self.file.display().to_string(), rulebook),
            Checked::Plan(plan, _) => check::doctrine(plan, "want"),
            Checked::Strategy(strategy, _) => check::doctrine(strategy, "do"),
        };
        check::note_dead_rows(&mut report, &checked.dead_rows());
        check::note_dead_rules(&mut report, &checked.dead_rules());
        print(&report.render(Format::Table))
    }
}

fn save(path: &Path, text: String) -> Result<(), Failure> {
    let path = toml_path(path, "resolved.toml")?;
    signals::catch();
    write_new(&path, || Ok(text)).map_err(|error| refusal(&path, &error))?;
    note(&printable(&format!("Wrote {}.", path.display())));
    Ok(())
}
