use super::failure::Failure;
use super::flags::word;
use super::output::{FormatFlag, print};
use crate::report::list::{Topic, report};
use crate::source::{Problem, position_of, suggest};

/// What is built in, and what can be set?
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  idiots list\n  idiots list settings\n  idiots list strategies shrewd > mine.toml")]
pub struct Args {
    /// What to list [default: all built-in files]
    #[arg(value_parser = word::<Topic>())]
    topic: Option<Topic>,
    /// Print this built-in file, to copy and edit
    #[arg(conflicts_with = "format")]
    name: Option<String>,
    #[command(flatten)]
    format: FormatFlag,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let (Some(topic), Some(name)) = (self.topic, &self.name) else { return self.format.show(&report(self.topic)) };
        let files = topic.built_in();
        let names: Vec<&str> = files.iter().map(|file| file.name).collect();
        let fix = if names.is_empty() { format!("use `idiots list {topic}` alone") } else { suggest(name, &names) };
        let index = position_of(name, &names)
            .ok_or(Problem::new(format!("`{name}` is no file among the built-in {topic}"), fix))?;
        print(files[index].text)
    }
}
