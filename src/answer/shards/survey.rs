//! Whether some files are all the shards of one study, each once. If not, every file at fault is named.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::difference::differences;
use crate::report::command;
use crate::source::{Problem, Problems};
use crate::study::shard::{RestoredStudy, ShardError};
use crate::trials::Shard;

const MOST_DIFFERENCES: usize = 3;

/// A file, and what `examine` made of it.
pub type ExaminedFile = (PathBuf, Result<(Shard, usize), ShardError>);

/// One file for each shard, in order. `problems` are those of the search for files: at least one, if none was `found`.
pub fn survey<'a>(
    found: &'a [ExaminedFile],
    studies: &'a [RestoredStudy],
    mut problems: Problems,
) -> Result<Vec<WholeShard<'a>>, Problems> {
    let mut whole: Vec<WholeShard<'_>> = found.iter().filter_map(|found| WholeShard::of(found, studies)).collect();
    whole.sort_by_key(|file| (file.shard.number, file.path));
    let mut groups: Vec<Vec<WholeShard<'_>>> = Vec::new();
    for file in whole {
        match groups.iter_mut().find(|group| file.differences(&group[0]).is_empty()) {
            Some(group) => group.push(file),
            None => groups.push(vec![file]),
        }
    }
    // The study that is meant is the one that most files belong to.
    groups.sort_by_key(|group| Reverse(group.len()));
    let usual = groups.first().map(|group| group[0]);

    for (path, error) in found.iter().filter_map(|(path, read)| Some((path, read.as_ref().err()?))) {
        let fix = match error {
            ShardError::Version { .. } => "make all shards and merge them with one version of the program".to_owned(),
            ShardError::Unreadable(_) => "check the path, and that you may read the file".to_owned(),
            _ => format!("copy it again, or {}", remake(path, usual)),
        };
        problems.push(Problem::new(format!("{} {error}", path.display()), fix));
    }
    let Some(usual) = usual else { return Err(problems) };
    for other in groups[1..].iter().flatten() {
        problems.push(other.mismatch(usual));
    }
    for copies in groups[0].chunk_by(|a, b| a.shard == b.shard) {
        for copy in &copies[1..] {
            let (first, second) = (copies[0].path.display(), copy.path.display());
            let cause = format!("{} is given twice: as {first} and as {second}", copy.shard);
            let is_one_file = copy.path == copies[0].path;
            let fix =
                if is_one_file { "name its folder once" } else { "leave out one copy, or take it out of the folder" };
            problems.push(Problem::new(cause, fix));
        }
    }
    missing(&groups[0], found).into_iter().for_each(|problem| problems.push(problem));
    problems.finish(groups.into_iter().next())
}

/// A file that was read to its end, and is not damaged.
#[derive(Clone, Copy)]
pub struct WholeShard<'a> {
    pub path: &'a Path,
    pub shard: Shard,
    pub study: &'a RestoredStudy,
}

impl<'a> WholeShard<'a> {
    fn of((path, read): &'a ExaminedFile, studies: &'a [RestoredStudy]) -> Option<Self> {
        let &(shard, position) = read.as_ref().ok()?;
        Some(Self { path, shard, study: &studies[position] })
    }

    fn differences(&self, usual: &Self) -> Vec<String> {
        let (own, of) = (self.shard.of, usual.shard.of);
        let mut found = Vec::from_iter((own != of).then(|| format!("the number of shards is {own}, not {of}")));
        if !std::ptr::eq(self.study, usual.study) {
            found.extend(differences(&self.study.saved, &usual.study.saved));
        }
        found
    }

    fn mismatch(&self, usual: Self) -> Problem {
        let mut found = self.differences(&usual);
        if found.len() > MOST_DIFFERENCES {
            let more = found.split_off(MOST_DIFFERENCES).len();
            found.push(format!("and {more} more"));
        }
        let cause = format!("{} does not match {}: {}", self.path.display(), usual.path.display(), found.join("; "));
        let fix = if usual.named_by(self.path).is_none() {
            "they are of two studies: name the shards of one alone, or delete those of the other".to_owned()
        } else if self.study.saved.request == usual.study.saved.request {
            "a file was changed between the two: give all shards the same, and run the others or this one again"
                .to_owned()
        } else {
            format!("leave it out, or {}", remake(self.path, Some(usual)))
        };
        Problem::new(cause, fix)
    }

    /// The shard of its study that a file is named for.
    fn named_by(&self, path: &Path) -> Option<Shard> {
        let name = path.file_name()?.to_str()?;
        let shard = Shard { number: name.split('-').nth(1)?.parse().ok()?, ..self.shard };
        (name == self.study.saved.file_name(shard)).then_some(shard)
    }

    /// The command that leaves the shard with this `number` in a `folder`.
    fn line(&self, number: impl Display, folder: &Path) -> String {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        command::shard(&self.study.saved.request, number, self.shard.of, folder)
    }

    /// The command that leaves that shard where the same merge will find it: in this file's folder, or beside it.
    fn line_beside(&self, number: impl Display) -> String {
        let (folder, of) = (self.path.parent().unwrap_or(self.path), self.shard.of);
        if folder.ends_with(Shard::folder(self.shard.number, of)) {
            self.line(&number, &folder.with_file_name(Shard::folder(&number, of)))
        } else {
            self.line(number, folder)
        }
    }
}

fn remake(path: &Path, usual: Option<WholeShard<'_>>) -> String {
    let line = usual.and_then(|usual| Some(usual.line(usual.named_by(path)?.number, path.parent()?)));
    line.map_or("run its shard again".to_owned(), |line| format!("make it again with: {line}"))
}

/// The shards that are not among the `whole`, unless a file with their name has a problem already.
fn missing(whole: &[WholeShard<'_>], found: &[ExaminedFile]) -> Option<Problem> {
    let (usual, of) = (whole[0], whole[0].shard.of);
    let mut is_wanted = vec![true; of as usize + 1];
    let own: HashSet<&Path> = whole.iter().map(|file| file.path).collect();
    let at_fault = found.iter().filter(|(path, _)| !own.contains(&**path)).filter_map(|(path, _)| usual.named_by(path));
    for shard in whole.iter().map(|file| file.shard).chain(at_fault).filter(|shard| shard.is_legal()) {
        is_wanted[shard.number as usize] = false;
    }
    let numbers: Vec<u64> = (1..=of).filter(|number| is_wanted[*number as usize]).collect();
    let stretches = numbers.chunk_by(|a, b| a + 1 == *b).map(|stretch| match stretch {
        [first, .., last] => format!("{first}-{last}"),
        _ => stretch[0].to_string(),
    });
    let (cause, fix) = match numbers[..] {
        [] => return None,
        [number] => {
            (format!("{} is", Shard { number, of }), format!("its folder, or run: {}", usual.line_beside(number)))
        }
        _ => (
            format!("shards {} of {of} are", Vec::from_iter(stretches).join(",")),
            format!("their folders, or run for each K: {}", usual.line_beside("K")),
        ),
    };
    Some(Problem::new(format!("{cause} missing or unfinished"), format!("add {fix}")))
}
