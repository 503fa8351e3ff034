use super::failure::Failure;
use super::flags::ArmyFlag;
use super::study::StudyFlags;
use crate::study::request::Study;

/// Is this a good game, when the players think?
#[derive(clap::Args)]
#[command(
    after_help = "It takes about two minutes.\n\nExamples:\n  idiots playtest kolin --open\n  idiots playtest meeting --rules second-edition --think=60 -n 200"
)]
#[command(mut_arg("count", |arg| arg.help("The most battles for any one measure [default: 1000]")))]
#[command(mut_arg("think", |arg| arg.help("How many battles a CinC who thinks imagines in a turn [default: 250]")))]
#[command(mut_arg("army", |arg| arg.help("Whose skill, options and men are tested, by name or as 1 or 2 [default: the first]")))]
pub struct Args {
    #[command(flatten)]
    army: ArmyFlag,
    #[command(flatten)]
    study: StudyFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        self.study.ask(Study::Playtest { army: self.army.army })
    }
}
