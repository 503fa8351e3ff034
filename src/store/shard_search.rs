//! Finding the files of shards, from what a user names.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::source::{Problem, Problems};
use crate::study::shard::Request;

/// Each of `named` is a shard's file, its folder, or a folder of such folders. One without any is a problem.
pub fn find_shards(named: &[PathBuf], problems: &mut Problems) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in named.iter().flat_map(|path| expanded(path)) {
        let name = path.display();
        match files_in(&path) {
            Ok(found) if found.is_empty() => problems.push(Problem::new(
                format!("{name} holds no finished shard: a file that ends in .{} is missing", Request::ENDING),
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
    Ok(within.filter(|path| path.extension() == Some(Request::ENDING.as_ref()) && path.is_file()).collect())
}

/// What fits a last name with a `*` in it, which a Windows shell hands on as it is. Otherwise, the path itself.
fn expanded(path: &Path) -> Vec<PathBuf> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let pattern = name(path);
    let mut fitting = Vec::new();
    if let Some(folder) = path.parent().filter(|_| pattern.contains('*') && !path.exists()) {
        fitting = entries(folder).unwrap_or_default();
        fitting.retain(|path| !name(path).starts_with('.') && fits(&name(path), &pattern));
    }
    if fitting.is_empty() { vec![path.to_owned()] } else { fitting }
}

fn fits(name: &str, pattern: &str) -> bool {
    let mut parts = pattern.split('*');
    let (first, last) = (parts.next().unwrap_or_default(), parts.next_back().unwrap_or_default());
    let middle = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle.and_then(|middle| parts.try_fold(middle, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_any_letters() {
        let patterns = ["*", "shard-*", "shard-*-of-16", "s*3*6", "shard-*-of-6", "*of*of*", "shard-3-of-1*16"];
        assert_eq!(
            patterns.map(|pattern| fits("shard-3-of-16", pattern)),
            [true, true, true, true, false, false, false]
        );
    }
}
