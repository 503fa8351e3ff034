//! Whether some parts are all the shards of one study, each once. If not, every part at fault is named.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::difference::differences;
use super::{Flaw, Study};
use crate::source::{Problem, Problems};
use crate::trials::Shard;

const MOST_DIFFERENCES: usize = 3;

/// A file, and what `examine` made of it.
pub type Found = (PathBuf, Result<(Shard, usize), Flaw>);

/// One part for each shard, in order. `problems` has those of the search, which must have one if nothing was `found`.
pub fn survey<'a>(
    found: &'a [Found],
    studies: &'a [Study],
    mut problems: Problems,
) -> Result<Vec<Sound<'a>>, Problems> {
    let mut sound: Vec<Sound<'_>> = found.iter().filter_map(|found| Sound::of(found, studies)).collect();
    sound.sort_by_key(|part| (part.shard.number, part.path));
    let mut kinds: Vec<Vec<Sound<'_>>> = Vec::new();
    for part in sound {
        match kinds.iter_mut().find(|kind| part.differences(&kind[0]).is_empty()) {
            Some(kind) => kind.push(part),
            None => kinds.push(vec![part]),
        }
    }
    // The study that is meant is the one that most parts are of.
    kinds.sort_by_key(|kind| Reverse(kind.len()));
    let usual = kinds.first().map(|kind| kind[0]);

    for (path, flaw) in found.iter().filter_map(|(path, read)| Some((path, read.as_ref().err()?))) {
        let fix = match flaw {
            Flaw::Version { .. } => "make all shards and merge them with one version of the program".to_owned(),
            Flaw::Unreadable(_) => "check the path, and that you may read the file".to_owned(),
            _ => format!("copy it again, or {}", remake(path, usual)),
        };
        problems.push(Problem::new(format!("{} {flaw}", path.display()), fix));
    }
    let Some(usual) = usual else { return Err(problems) };
    for stranger in kinds[1..].iter().flatten() {
        problems.push(stranger.mismatch(usual));
    }
    for copies in kinds[0].chunk_by(|a, b| a.shard == b.shard) {
        for copy in &copies[1..] {
            let (first, second) = (copies[0].path.display(), copy.path.display());
            let cause = format!("{} is given twice: as {first} and as {second}", copy.shard);
            let is_one_file = copy.path == copies[0].path;
            let fix =
                if is_one_file { "name its folder once" } else { "leave out one copy, or take it out of the folder" };
            problems.push(Problem::new(cause, fix));
        }
    }
    missing(&kinds[0], found).into_iter().for_each(|problem| problems.push(problem));
    problems.finish(kinds.into_iter().next())
}

/// A part in which nothing is amiss.
#[derive(Clone, Copy)]
pub struct Sound<'a> {
    pub path: &'a Path,
    pub shard: Shard,
    pub study: &'a Study,
}

impl<'a> Sound<'a> {
    fn of((path, read): &'a Found, studies: &'a [Study]) -> Option<Self> {
        let &(shard, position) = read.as_ref().ok()?;
        Some(Self { path, shard, study: &studies[position] })
    }

    fn differences(&self, usual: &Self) -> Vec<String> {
        let (own, of) = (self.shard.of, usual.shard.of);
        let mut found = Vec::from_iter((own != of).then(|| format!("the number of shards is {own}, not {of}")));
        if !std::ptr::eq(self.study, usual.study) {
            found.extend(differences(&self.study.request, &usual.study.request));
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
        } else if self.study.request.line == usual.study.request.line {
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
        (name == self.study.request.file_name(shard)).then_some(shard)
    }

    /// The command that leaves the shard with this `number` in a `folder`.
    fn line(&self, number: impl Display, folder: &Path) -> String {
        let line = self.study.request.line.clone().flag("--shard", format!("{number}/{}", self.shard.of));
        line.flag("--out", if folder.as_os_str().is_empty() { Path::new(".") } else { folder }.display()).to_string()
    }

    /// The command that leaves it where the same merge will find it: in this part's folder, or in its own next to that.
    fn line_beside(&self, number: impl Display) -> String {
        let (folder, of) = (self.path.parent().unwrap_or(self.path), self.shard.of);
        if folder.ends_with(Shard::folder(self.shard.number, of)) {
            self.line(&number, &folder.with_file_name(Shard::folder(&number, of)))
        } else {
            self.line(number, folder)
        }
    }
}

fn remake(path: &Path, usual: Option<Sound<'_>>) -> String {
    let line = usual.and_then(|usual| Some(usual.line(usual.named_by(path)?.number, path.parent()?)));
    line.map_or("run its shard again".to_owned(), |line| format!("make it again with: {line}"))
}

/// The shards that are not among the `sound`, unless a file of their name has been blamed already.
fn missing(sound: &[Sound<'_>], found: &[Found]) -> Option<Problem> {
    let (usual, of) = (sound[0], sound[0].shard.of);
    let mut is_wanted = vec![true; of as usize + 1];
    let own: HashSet<&Path> = sound.iter().map(|part| part.path).collect();
    let blamed = found.iter().filter(|(path, _)| !own.contains(&**path)).filter_map(|(path, _)| usual.named_by(path));
    for shard in sound.iter().map(|part| part.shard).chain(blamed).filter(|shard| shard.is_legal()) {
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
