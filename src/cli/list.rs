use super::failure::Failure;
use super::output::{FormatFlag, print};
use super::values::word;
use crate::report::list::{Topic, report};
use crate::source::{Problem, position_of, suggest};

/// What is built in, and what can be set?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  idiots list\n  idiots list settings\n  idiots list strategies shrewd\n  idiots list schemas scenario"
)]
pub struct Args {
    /// What to list [default: all built-in files]
    #[arg(value_parser = word::<Topic>())]
    topic: Option<Topic>,
    /// Print this built-in file or schema
    #[arg(conflicts_with = "format")]
    name: Option<String>,
    #[command(flatten)]
    format: FormatFlag,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let (Some(topic), Some(name)) = (self.topic, &self.name) else { return self.format.show(&report(self.topic)) };
        let (names, texts): (Vec<&str>, Vec<String>) = topic.files().into_iter().unzip();
        let fix = if names.is_empty() { format!("use `idiots list {topic}` alone") } else { suggest(name, &names) };
        let index = position_of(name, &names)
            .ok_or(Problem::new(format!("`{name}` is no file among the built-in {topic}"), fix))?;
        print(&texts[index])
    }
}
