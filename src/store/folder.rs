//! A study's folder. Files are written to a hidden staging folder and moved in when all are whole, so a failure leaves
//! earlier results alone.
//!
//! Another command's page, workbook and manifest are set aside under other names.
//!
//! Then this command's earlier manifest leaves, and then its files. The new files come in, and their manifest last. So
//! even if the program is killed, the folder never mixes two runs of a command, and a manifest has all its files. A
//! notice stands there meanwhile, which tells the user and the next study whose files these are.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::earlier::{COMMON_FILES, EarlierStudy, checksum, earlier_studies, notice_name, set_aside};
use super::error::{WriteError, failure};
use super::manifest::Manifest;
use super::moves::{FailedMove, Move, move_all};
use crate::disk::{lock_folder, rename, sync};
use crate::report::Contents;

const STAGING_PREFIX: &str = ".idiots-";
const LOCK: &str = "lock";
/// With the command's name after it, the folder within the staging folder that takes the files which are replaced.
const EARLIER: &str = "earlier-";

/// The fields are dropped in this order: the lock file, the staging folder that holds it, and any new folders above.
pub struct Folder {
    path: PathBuf,
    files: Vec<String>,
    /// The files that earlier studies left here, which alone may be replaced.
    replaceable: Vec<String>,
    /// The files that the study reads, which it must not replace.
    inputs: Vec<PathBuf>,
    _lock: File,
    staging: TempDir,
    _new_folders: NewFolders,
}

/// The folders that were made for a study, deepest first. They are removed if they stay empty.
struct NewFolders(Vec<PathBuf>);

impl Drop for NewFolders {
    fn drop(&mut self) {
        self.0.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

impl Folder {
    /// Opened before the first battle, so that a folder which cannot be written wastes no work.
    pub fn open(path: &Path, inputs: &[PathBuf]) -> Result<Self, WriteError> {
        if path.exists() && !path.is_dir() {
            return Err(WriteError::InTheWay { path: path.to_owned(), what: "a file, not a folder" });
        }
        let new_folders =
            NewFolders(path.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned).collect());
        fs::create_dir_all(path).map_err(failure(path))?;
        let replaceable = listed_files(path)?;
        remove_abandoned_staging(path, None);
        let staging = tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(path);
        // The error leaves out the name of the staging folder, which would mean nothing to the user.
        let staging = staging.map_err(|error| failure(path)(error.kind().into()))?;
        let mut lock = File::create(staging.path().join(LOCK)).map_err(failure(path))?;
        if lock.try_lock().is_ok() {
            lock.write_all(b"locked").map_err(failure(path))?;
        }
        let inputs = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        Ok(Self {
            path: path.to_owned(),
            files: Vec::new(),
            replaceable,
            inputs,
            _lock: lock,
            staging,
            _new_folders: new_folders,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Refuses a name that is taken by something which must not be replaced.
    pub fn may_write(&self, name: &str) -> Result<(), WriteError> {
        let path = self.path.join(name);
        if path.is_dir() {
            return Err(WriteError::InTheWay { path, what: "a folder" });
        }
        if name != Manifest::FILE && self.is_input(name) {
            return Err(WriteError::InTheWay { path, what: "an input of this study" });
        }
        // Another study may have finished here since this one began.
        let is_in = |files: &[String]| files.iter().any(|file| file == name);
        if name != Manifest::FILE && path.exists() && !is_in(&self.replaceable) && !is_in(&listed_files(&self.path)?) {
            return Err(not_ours(path));
        }
        Ok(())
    }

    /// Refuses a folder that has no room for the page and the workbook of `command`.
    pub fn may_write_common_files(&self, command: &str) -> Result<(), WriteError> {
        COMMON_FILES.into_iter().try_for_each(|name| self.may_write(name))?;
        let _folder_lock = lock_folder(&self.path).map_err(failure(&self.path))?;
        self.make_room(command, &earlier_studies(&self.path)?).map(drop)
    }

    fn is_input(&self, name: &str) -> bool {
        self.path.join(name).canonicalize().is_ok_and(|path| self.inputs.contains(&path))
    }

    /// A file that the caller writes as a stream.
    pub fn create(&mut self, name: &str) -> Result<File, WriteError> {
        self.may_write(name)?;
        self.files.push(name.to_owned());
        File::create(self.staging.path().join(name)).map_err(failure(&self.path.join(name)))
    }

    pub fn add(&mut self, name: &str, contents: Contents<'_>) -> Result<(), WriteError> {
        contents(&mut self.create(name)?).map_err(failure(&self.path.join(name)))
    }

    /// Moves the files in, and removes those that the same command left last time and no longer makes.
    pub fn publish(self, manifest: &Manifest) -> Result<Vec<String>, WriteError> {
        self.publish_with(manifest, rename)
    }

    fn publish_with(
        mut self,
        manifest: &Manifest,
        mut rename: impl FnMut(&Path, &Path) -> io::Result<()>,
    ) -> Result<Vec<String>, WriteError> {
        let _folder_lock = lock_folder(&self.path).map_err(failure(&self.path))?;
        let studies = earlier_studies(&self.path)?;
        let (own, others): (Vec<_>, Vec<_>) = studies.iter().partition(|study| study.command == manifest.command);
        let is_contested = |name: &&String| self.files.contains(name) && !COMMON_FILES.contains(&name.as_str());
        if let Some(name) = others.iter().flat_map(|study| &study.files).find(is_contested) {
            return Err(WriteError::InTheWay { path: self.path.join(name), what: "a result of another command" });
        }
        let (staging, notice) = (self.staging.path().to_owned(), notice_name(manifest.command));
        let (notice_path, had_notice) = (self.path.join(&notice), own.iter().any(|study| study.is_unfinished()));
        let touched: BTreeSet<_> = own.iter().flat_map(|study| &study.files).chain(&self.files).cloned().collect();
        let new = checksums(COMMON_FILES.map(|name| staging.join(name)))?;
        let names = COMMON_FILES.into_iter().flat_map(|name| [name.to_owned(), set_aside(name, manifest.command)]);
        let old = names.filter(|name| own.iter().any(|study| study.has(name))).map(|name| self.path.join(name));
        let old_and_new = [checksums(old)?, new.clone()].concat();
        let text = manifest.notice(Vec::from_iter(touched), old_and_new);
        fs::write(staging.join(&notice), text).map_err(failure(&self.path))?;
        let text = manifest.text(&self.files, &new);
        self.add(Manifest::FILE, &|out| out.write_all(text.as_bytes()))?;
        self.files.iter().chain([&notice]).try_for_each(|name| self.make_ready(name))?;
        let earlier = staging.join(format!("{EARLIER}{}", manifest.command));
        let mut moves = self.make_room(manifest.command, &studies)?;
        self.replace(&own, &earlier, &mut moves);

        fs::create_dir(&earlier).map_err(failure(&self.path))?;
        rename(&staging.join(&notice), &notice_path).map_err(failure(&self.path))?;
        if let Err(FailedMove { failed, cause, is_undone }) = move_all(&moves, rename) {
            let path = if failed.from.starts_with(&staging) { &failed.to } else { &failed.from }.clone();
            if !is_undone {
                // Only an empty folder can be removed.
                let kept = fs::remove_dir(&earlier).is_err().then_some(earlier);
                self.staging.disable_cleanup(kept.is_some());
                return Err(WriteError::Incomplete { path, cause, kept });
            }
            if !had_notice {
                drop(fs::remove_file(notice_path));
            }
            return Err(WriteError::Io { path, cause });
        }
        drop(fs::remove_file(notice_path));
        remove_abandoned_staging(&self.path, earlier.file_name());
        Ok(self.files)
    }

    /// Sees that a staged file is on the disk, and that the file which it replaces is free.
    fn make_ready(&self, name: &str) -> Result<(), WriteError> {
        let (staged, path) = (self.staging.path().join(name), self.path.join(name));
        File::options().write(true).open(staged).and_then(|file| sync(&file)).map_err(failure(&path))?;
        // A spreadsheet locks the file that it shows. Better to learn that now than halfway through the moves.
        match File::options().append(true).open(&path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(failure(&path)(error)),
            _ => Ok(()),
        }
    }

    /// The moves that set aside what other commands have under the names that `command` needs. A manifest goes last, so
    /// that it is never set aside without its files.
    fn make_room(&self, command: &str, studies: &[EarlierStudy]) -> Result<Vec<Move>, WriteError> {
        let mut moves = Vec::new();
        for name in COMMON_FILES.into_iter().chain([Manifest::FILE]) {
            let from = self.path.join(name);
            match studies.iter().find(|study| study.has(name) || study.manifest == name) {
                Some(owner) if owner.command != command => {
                    let to = self.path.join(set_aside(name, &owner.command));
                    if to.exists() {
                        return Err(not_ours(to));
                    }
                    moves.push(Move { from, to });
                }
                None if from.exists() => return Err(not_ours(from)),
                _ => {}
            }
        }
        Ok(moves)
    }

    /// Adds the moves that put the staged files in place of this command's `own` earlier ones, which go to `kept`.
    fn replace(&self, own: &[&EarlierStudy], kept: &Path, moves: &mut Vec<Move>) {
        let (here, staging) = (|name: &str| self.path.join(name), self.staging.path());
        let manifests = own.iter().filter(|study| !study.is_unfinished());
        let earlier = manifests.map(|study| &study.manifest).chain(own.iter().flat_map(|study| &study.files));
        for name in earlier.chain(&self.files) {
            let (from, is_plain) = (here(name), Path::new(name).file_name() == Some(name.as_ref()));
            let may_go = self.files.contains(name) || is_plain && !self.is_input(name);
            if may_go && from.is_file() && moves.iter().all(|made| made.from != from) {
                moves.push(Move { from, to: kept.join(name) });
            }
        }
        moves.extend(self.files.iter().map(|name| Move { from: staging.join(name), to: here(name) }));
    }
}

fn checksums(paths: impl IntoIterator<Item = PathBuf>) -> Result<Vec<u32>, WriteError> {
    paths.into_iter().filter_map(|path| checksum(&path).transpose()).collect()
}

fn not_ours(path: PathBuf) -> WriteError {
    WriteError::InTheWay { path, what: "not a file that an earlier study left here, or has been changed since" }
}

/// The files that earlier studies left in `folder`.
fn listed_files(folder: &Path) -> Result<Vec<String>, WriteError> {
    let _folder_lock = lock_folder(folder).map_err(failure(folder))?;
    Ok(earlier_studies(folder)?.into_iter().flat_map(|study| study.files).collect())
}

/// Removes the staging folders of killed studies. A study that is still running holds a lock in its own. One that holds
/// earlier results stays until the same command has new ones, which `replaced` then names.
fn remove_abandoned_staging(folder: &Path, replaced: Option<&OsStr>) {
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let is_needed = |name: &OsStr| name.to_string_lossy().starts_with(EARLIER) && Some(name) != replaced;
    let may_go = |staging: &Path| !entries(staging).any(|entry| is_needed(&entry.file_name()));
    for staging in entries(folder).filter(|entry| entry.file_name().to_string_lossy().starts_with(STAGING_PREFIX)) {
        let (staging, was_locked) = (staging.path(), |lock: &File| lock.metadata().is_ok_and(|about| about.len() > 0));
        // NFS gives an exclusive lock only on a file that is open for writing.
        let lock = || File::options().write(true).open(staging.join(LOCK));
        if may_go(&staging) && lock().is_ok_and(|lock| was_locked(&lock) && lock.try_lock().is_ok()) {
            drop(fs::remove_dir_all(staging));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::ops::Range;

    use super::*;

    /// Stores `names`, each holding `text`, on a disk that refuses the renames whose numbers are in `refused`.
    fn store(path: &Path, command: &'static str, names: &[&str], text: &str, refused: Range<usize>) -> bool {
        let mut folder = Folder::open(path, &[]).unwrap();
        names.iter().for_each(|name| folder.add(name, &|out| out.write_all(text.as_bytes())).unwrap());
        let (manifest, mut count) = (Manifest { command, repeat: text.to_owned(), settings: toml::Table::new() }, 0);
        let published = folder.publish_with(&manifest, |from, to| {
            count += 1;
            if refused.contains(&count) { Err(io::Error::other("refused")) } else { fs::rename(from, to) }
        });
        published.is_ok()
    }

    fn files(path: &Path) -> BTreeMap<String, String> {
        let entries = fs::read_dir(path).unwrap().map(Result::unwrap);
        let text = |path| fs::read_to_string(path).unwrap_or_default();
        entries.map(|entry| (entry.file_name().into_string().unwrap(), text(entry.path()))).collect()
    }

    const OLD: [&str; 3] = ["report.html", "both.csv", "old.csv"];
    const NEW: [&str; 3] = ["report.html", "both.csv", "new.csv"];
    /// The notice comes in, four files leave, and four come in.
    const RENAMES: usize = 9;

    fn used_folder() -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        assert!(store(folder.path(), "run", &OLD, "old", 0..0));
        folder
    }

    #[test]
    fn a_move_that_fails_leaves_the_earlier_results_as_they_were() {
        // Another command moves the notice in, two files aside, and three in.
        for (command, names, renames) in [("run", &NEW[..], RENAMES), ("odds", &["report.html", "odds.csv"], 6)] {
            let folder = used_folder();
            let before = files(folder.path());
            for at in 1..=renames {
                assert!(!store(folder.path(), command, names, "new", at..at + 1));
                assert_eq!(files(folder.path()), before, "{command} {at}");
            }
            assert!(store(folder.path(), command, names, "new", renames + 1..usize::MAX));
        }
    }

    /// A disk that refuses every rename from some point on leaves what a kill at that point would.
    #[test]
    fn moves_that_are_cut_short_leave_no_mix_and_no_manifest_and_the_next_run_mends_it() {
        let whole = used_folder();
        assert!(store(whole.path(), "run", &NEW, "new", 0..0));
        for at in 3..=RENAMES {
            let folder = used_folder();
            assert!(!store(folder.path(), "run", &NEW, "new", at..usize::MAX));
            // Opening the folder again must not sweep away the files that were moved out.
            drop(Folder::open(folder.path(), &[]).unwrap());
            let left = files(folder.path());
            let count = |files: &BTreeMap<_, String>, text| files.values().filter(|it| *it == text).count();
            assert!(count(&left, "old") == 0 || count(&left, "new") == 0, "{left:?}");
            assert!(!left.contains_key("manifest.toml") && left.contains_key("manifest-run.unfinished.toml"));
            let staging = left.keys().find(|name| name.starts_with(STAGING_PREFIX)).unwrap();
            assert_eq!(count(&left, "old") + count(&files(&folder.path().join(staging).join("earlier-run")), "old"), 3);

            assert!(store(folder.path(), "run", &NEW, "new", 0..0));
            assert_eq!(files(folder.path()), files(whole.path()), "{at}");
        }
    }

    const ODDS: [&str; 3] = ["report.html", "tables.xlsx", "odds.csv"];
    const RUN: [&str; 3] = ["report.html", "tables.xlsx", "run.csv"];

    /// How many files in `path`, or below it, hold `text`.
    fn copies(path: &Path, text: &str) -> usize {
        let Ok(entries) = fs::read_dir(path) else { return usize::from(fs::read_to_string(path).unwrap() == text) };
        entries.map(|entry| copies(&entry.unwrap().path(), text)).sum()
    }

    #[test]
    fn whichever_command_is_cut_short_no_other_loses_its_results_and_both_mend_the_folder() {
        let whole = tempfile::tempdir().unwrap();
        assert!(store(whole.path(), "odds", &ODDS, "odds", 0..0) && store(whole.path(), "run", &RUN, "new", 0..0));
        for (command, names, renames) in [("run", &RUN, RENAMES), ("odds", &ODDS, 8)] {
            for (at, odds_follows) in (1..=renames).flat_map(|at| [(at, true), (at, false)]) {
                let folder = tempfile::tempdir().unwrap();
                let path = folder.path();
                assert!(store(path, "run", &RUN, "old", 0..0));
                assert!(!store(path, command, names, "cut", at..usize::MAX));
                if odds_follows {
                    assert!(store(path, "odds", &ODDS, "odds", 0..0));
                    assert_eq!(copies(path, "old"), 3, "{command} {at}");
                }
                assert!(store(path, "run", &RUN, "newer", 0..0));
                assert!(store(path, "odds", &ODDS, "odds", 0..0) && store(path, "run", &RUN, "new", 0..0));
                assert_eq!(files(path), files(whole.path()), "{command} {at}");
            }
        }
    }

    #[test]
    fn a_workbook_that_is_saved_while_the_study_runs_is_not_replaced() {
        let place = tempfile::tempdir().unwrap();
        assert!(store(place.path(), "run", &RUN, "old", 0..0));
        let mut folder = Folder::open(place.path(), &[]).unwrap();
        folder.add("tables.xlsx", &|out| out.write_all(b"new")).unwrap();
        fs::write(place.path().join("tables.xlsx"), "mine").unwrap();
        let manifest = Manifest { command: "run", repeat: String::new(), settings: toml::Table::new() };
        assert!(matches!(folder.publish(&manifest), Err(WriteError::InTheWay { .. })));
        assert_eq!(files(place.path())["tables.xlsx"], "mine");
    }
}
