//! Finding the files of shards, from what a user names.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use wildmatch::WildMatch;

use crate::source::{Problem, Problems};
use crate::study::shard::SavedStudy;

/// Each of `named` is a shard's file, its folder, or a folder of such folders. One without any is a problem.
pub fn find_shards(named: &[PathBuf], problems: &mut Problems) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in named.iter().flat_map(|path| expanded(path)) {
        let name = path.display();
        match files_in(&path) {
            Ok(found) if found.is_empty() => problems.push(Problem::new(
                format!("{name} holds no finished shard: a file that ends in .{} is missing", SavedStudy::ENDING),
                "let its shard finish or run it again, or name the folder that it wrote to, such as output/ridge/run",
            )),
            Ok(found) => files.extend(found),
            Err(error) if error.kind() == io::ErrorKind::NotFound => problems.push(Problem::new(
                format!("the folder {name} is missing"),
                "check the name, or run the shard that makes it",
            )),
            Err(error) => problems.push(Problem::new(
                format!("cannot read {name}: {error}"),
                "check the path, and that you may read the folder",
            )),
        }
    }
    files
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let listed = fs::read_dir(Path::new(".").join(folder))?.map(|entry| Ok(folder.join(entry?.file_name())));
    let mut paths = listed.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn files_in(path: &Path) -> io::Result<Vec<PathBuf>> {
    if path.is_file() {
        return Ok(vec![path.to_owned()]);
    }
    let within = entries(path)?.into_iter().flat_map(|path| entries(&path).unwrap_or(vec![path]));
    Ok(within.filter(|path| path.extension() == Some(SavedStudy::ENDING.as_ref()) && path.is_file()).collect())
}

/// The paths that match a `*` in the path's last part, since a Windows shell does not expand it. If none do, the path.
fn expanded(path: &Path) -> Vec<PathBuf> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let pattern = name(path);
    let mut fitting = Vec::new();
    if let Some(folder) = path.parent().filter(|_| pattern.contains('*') && !path.exists()) {
        let wildcard = WildMatch::new(&pattern);
        fitting = entries(folder).unwrap_or_default();
        fitting.retain(|path| !name(path).starts_with('.') && wildcard.matches(&name(path)));
    }
    if fitting.is_empty() { vec![path.to_owned()] } else { fitting }
}
