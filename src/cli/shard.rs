//! `--shard`, which `run`, `sweep` and `campaign` share.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use super::failure::Failure;
use super::output::{OutputFlags, note};
use super::values::whole;
use crate::source::{Problem, printable};
use crate::store::{Folder, ShardFile};
use crate::study::CommandLine;
use crate::study::shard::{Label, Part, Request, examine};
use crate::trials::{MOST_SHARDS, Shard};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct ShardFlag {
    /// Do only part K of N, such as 3/16, and leave it for `idiots merge`. It needs -n, the count of the whole
    #[arg(long, value_name = "K/N", value_parser = shard, conflicts_with = "open", allow_hyphen_values = true)]
    pub shard: Option<Shard>,
}

fn shard(text: &str) -> Result<Shard, String> {
    let read = whole::<u64>(1..=MOST_SHARDS);
    let shard =
        text.split_once('/').and_then(|(number, of)| Some(Shard { number: read(number).ok()?, of: read(of).ok()? }));
    shard
        .filter(|shard| shard.is_legal())
        .ok_or_else(|| format!("write K/N, as in 3/16, with K from 1 to N, and N up to {MOST_SHARDS}"))
}

/// A shard that has its folder.
pub struct Work {
    label: Label,
    folder: Folder,
}

impl Work {
    /// By default it is in a folder of its own, inside that of the whole command.
    pub fn new(output: &OutputFlags, shard: Shard, request: Request) -> Result<Self, Failure> {
        let usual = Path::new(request.command()).join(Shard::folder(shard.number, shard.of));
        let folder = output.open(&request.stem, &usual.to_string_lossy(), &[])?;
        let folder = folder.ok_or(Problem::new("a shard's only result is its file", "leave out --no-files"))?;
        Ok(Self { label: Label::new(shard, request), folder })
    }

    /// Whether an earlier try has left it whole. `None` if the folder has this shard of other inputs only.
    pub fn is_done(&self) -> Option<bool> {
        let [whole, unfinished] = ShardFile::paths(self.folder.path(), &self.label);
        let bytes = |path| File::open(path).ok().map(BufReader::new);
        let is_ours = |path| Some(Part::open(bytes(path)?).ok()?.label == self.label);
        match [is_ours(&whole), is_ours(&unfinished)] {
            [Some(true), _] => Some(bytes(&whole).is_some_and(|bytes| examine(bytes, &mut Vec::new()).is_ok())),
            [_, Some(true)] | [None, None] => Some(false),
            _ => None,
        }
    }

    /// `fight` fills its file, and says with how much.
    pub fn fill(self, fight: impl FnOnce(&mut ShardFile) -> Result<String, Failure>) -> Result<(), Failure> {
        if self.is_done().is_none() {
            note(&format!("note: the folder has a {} of other inputs, which this one will replace.", self.label.shard));
        }
        let mut file = ShardFile::open(self.folder.path(), &self.label)?;
        let size = fight(&mut file)?;
        let (shard, path) = (self.label.shard, file.finish()?);
        note(&printable(&format!("Wrote {shard}, with {size}, to {}", path.display())));
        let folder = self.folder.path();
        let has_its_own = folder.ends_with(Shard::folder(shard.number, shard.of));
        let all = folder.parent().filter(|parent| has_its_own && !parent.as_os_str().is_empty());
        let line = CommandLine::new("merge").word(all.unwrap_or(folder).display());
        note(&printable(&format!("When all are done, join them with: {line}")));
        if !has_its_own {
            note("If the others have another --out, name their folders too.");
        }
        Ok(())
    }
}
