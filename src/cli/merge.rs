use std::path::PathBuf;

use super::failure::Failure;
use super::output::OutputFlags;
use super::terminal::Terminal;
use crate::answer::{ExaminedFile, merge, survey};
use crate::source::Problems;
use crate::store::{ShardFile, find_shards};
use crate::study::shard::{ShardError, examine};

/// Join the shards of a run, a sweep or a campaign
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  idiots run ridge -n 1000 --shard 1/2\n  idiots run ridge -n 1000 --shard 2/2\n  idiots merge output/ridge/run"
)]
pub struct Args {
    /// The shards' folders in any order, or a folder that holds them
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        // Each file is read once to name every fault, and once more to be joined, so that only one is ever in memory.
        let (mut studies, mut problems) = (Vec::new(), Problems::default());
        let examined = |path: PathBuf| {
            let found = ShardFile::read(&path).map_err(ShardError::from).and_then(|bytes| examine(bytes, &mut studies));
            (path, found)
        };
        let files: Vec<ExaminedFile> = find_shards(&self.folders, &mut problems).into_iter().map(examined).collect();
        let shards = survey(&files, &studies, problems)?;
        let mut terminal = Terminal::new(&self.output, None);
        let answer = merge(&shards, ShardFile::read, &mut terminal)?;
        terminal.deliver(&answer)
    }
}
