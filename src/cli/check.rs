use std::path::PathBuf;

use super::console::note;
use super::failure::Failure;
use super::flags::{LayerFlags, RosterFlag, context};
use super::output::print;
use crate::report::{Format, check};
use crate::source::file_text;
use crate::study::Loader;
use crate::study::check::Checked;
use crate::study::request::Subject;

/// Is this scenario, campaign, rule file, plan or strategy sound, and how is it understood?
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  idiots check my-battle.toml\n  idiots check minimal --resolved > my-battle.toml")]
pub struct Args {
    /// A file, or the name of a built-in one
    file: PathBuf,
    /// Print it as one self-contained file, with every default filled in
    #[arg(long)]
    resolved: bool,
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
            return print(&file_text(&checked.to_toml()));
        }
        let mut report = match &checked {
            Checked::Scenario(scenario) => check::scenario(scenario),
            Checked::Campaign(campaign) => check::campaign(campaign),
            Checked::Rules(rulebook) => check::rulebook(&self.file.display().to_string(), rulebook),
            Checked::Plan(plan) => check::doctrine(plan, "want"),
            Checked::Strategy(strategy) => check::doctrine(strategy, "do"),
        };
        check::note_dead_rules(&mut report, &checked.dead_rules());
        print(&report.render(Format::Table))
    }
}
