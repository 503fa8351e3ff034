//! The roster and its history on disk, and the steps that change both or neither.
//!
//! An update writes the new roster to a draft file, whose name has the entry's number. It then appends the entry to the
//! history, and renames the draft over the roster. The rename is the commit: while the draft exists, its entry has not
//! taken effect, and the next update cuts it off the history. So the roster is valid at every moment, even after a
//! crash. An entry that changes no man has an empty draft, and is committed by removing that.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::history::{MOST_BYTES, too_long};
use crate::disk::{if_supported, is_locked_by_another, remedy, rename, sync};
use crate::source::{Disk, Files, Problem, Problems};

const HISTORY: &str = "history";
const TRIMMED_ENDING: &str = ".trimmed";
const DRAFT_ENDING: &str = ".draft";

/// Why nothing was changed.
#[derive(Debug)]
pub enum RosterError {
    /// The arguments or the files' contents are at fault.
    Input(Problems),
    /// A file is in use, or cannot be written.
    Disk(Problem),
}

impl From<Problems> for RosterError {
    fn from(problems: Problems) -> Self {
        Self::Input(problems)
    }
}

impl From<Problem> for RosterError {
    fn from(problem: Problem) -> Self {
        Self::Input(problem.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Read,
    Update,
    Create,
}

#[derive(Clone, Debug)]
pub enum UpdateStep {
    /// Adds what an interrupted update left in the history to a side file.
    Save(Vec<u8>),
    /// Cuts the history to this length, which drops what the interrupted update left.
    Trim(u64),
    /// Removes all drafts. This follows `Trim`, since an entry without its draft would count as committed.
    RemoveDrafts,
    Draft(u32, Vec<u8>),
    /// Creates an empty draft, which only shows that an update is under way.
    Mark(u32),
    Append(Vec<u8>),
    Sync,
    Rename(u32),
}

#[derive(Debug)]
pub struct RosterFiles {
    /// The roster's real path, after any symbolic link.
    pub roster: PathBuf,
    pub history: PathBuf,
    /// What messages call the roster.
    pub name: String,
    /// The roster as it was read. `None` if it is yet to be made.
    pub found: Option<Vec<u8>>,
    /// The history, if there is one. The lock is on this file because, unlike the roster, it is never replaced.
    file: Option<File>,
}

impl RosterFiles {
    /// Also returns the bytes of the history.
    pub fn open(path: &Path, access: Access) -> Result<(Self, Vec<u8>), RosterError> {
        let name = path.display().to_string();
        let roster = locate(path, access)?;
        let mut store = Self { history: history_of(&roster), roster, name, found: None, file: None };

        let mut bytes = Vec::new();
        if store.history.exists() {
            let file = if access == Access::Read { File::open(&store.history) } else { writable(&store.history) };
            let file = file.map_err(|error| refusal(&store.history, &error))?;
            store.lock(&file, access)?;
            // Another command, whose first entry failed, may have removed the history before we got the lock.
            if !store.history.exists() {
                return Err(store.busy());
            }
            (&file).take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(|error| refusal(&store.history, &error))?;
            store.file = Some(file);
        }
        if bytes.len() as u64 > MOST_BYTES {
            return Err(too_long(&store.history.display().to_string()).into());
        }
        // The roster is read under the lock, so that no other command can change it afterward.
        store.found = (access != Access::Create).then(|| Disk.read(path)).transpose()?;
        Ok((store, bytes))
    }

    /// Some network drives have no locks. There, the only guard is the check that the roster is unchanged before the
    /// rename.
    fn lock(&self, file: &File, access: Access) -> Result<(), RosterError> {
        let attempt = if access == Access::Read { file.try_lock_shared() } else { file.try_lock() };
        let is_busy = is_locked_by_another(attempt).map_err(|error| refusal(&self.history, &error))?;
        if is_busy { Err(self.busy()) } else { Ok(()) }
    }

    /// Releases the lock. Closing the file would too, but on Windows that can take a while.
    pub fn release(&mut self) {
        drop(self.file.take().map(|file| file.unlock()));
    }

    fn busy(&self) -> RosterError {
        let cause = format!("another command is using {}", self.name);
        RosterError::Disk(Problem::new(cause, "nothing was changed; try again when it has finished"))
    }

    fn draft_start(&self) -> OsString {
        [".".as_ref(), self.roster.file_name().unwrap_or_default(), ".".as_ref()].into_iter().collect()
    }

    pub fn draft(&self, entry: u32) -> PathBuf {
        let mut name = self.draft_start();
        name.push(format!("{entry}{DRAFT_ENDING}"));
        self.roster.with_file_name(name)
    }

    /// Where whatever is cut off the history is kept.
    pub fn trimmed_file(&self) -> PathBuf {
        let mut path = self.history.clone().into_os_string();
        path.push(TRIMMED_ENDING);
        path.into()
    }

    /// The steps that replace the `tail` after the first `length` bytes of the history with `addition`, and install
    /// the new `roster` of that `entry`.
    pub fn steps(
        length: u64,
        tail: Option<Vec<u8>>,
        addition: Vec<u8>,
        entry: u32,
        roster: Option<Vec<u8>>,
    ) -> Vec<UpdateStep> {
        let (begin, decide) = match roster {
            Some(bytes) => (UpdateStep::Draft(entry, bytes), UpdateStep::Rename(entry)),
            None => (UpdateStep::Mark(entry), UpdateStep::RemoveDrafts),
        };
        let update = [
            UpdateStep::Trim(length),
            UpdateStep::RemoveDrafts,
            begin,
            UpdateStep::Append(addition),
            UpdateStep::Sync,
            decide,
        ];
        tail.map(UpdateStep::Save).into_iter().chain(update).collect()
    }

    /// Takes all the steps, or else goes back to the first `length` bytes of the history.
    pub fn write(&mut self, length: u64, steps: &[UpdateStep]) -> Result<(), RosterError> {
        if self.found.is_some() && steps.iter().any(|step| matches!(step, UpdateStep::Rename(_))) {
            // A rename would replace even a file that its owner has protected.
            writable(&self.roster).map_err(|error| refusal(&self.roster, &error))?;
        }
        let is_first = self.file.is_none();
        self.begin_history()?;
        steps.iter().try_for_each(|step| {
            self.take(step).map_err(|error| {
                // If the tail could not be saved, it stays in the history.
                if matches!(step, UpdateStep::Save(_)) {
                    return refusal(&self.trimmed_file(), &error);
                }
                // If this rollback fails too, the next update cleans up as after a crash.
                let undone = self.take(&UpdateStep::Trim(length)).and_then(|()| self.take(&UpdateStep::RemoveDrafts));
                if is_first && undone.is_ok() {
                    drop(fs::remove_file(&self.history));
                }
                let is_roster = matches!(step, UpdateStep::Draft(..) | UpdateStep::Rename(_));
                refusal(if is_roster { &self.roster } else { &self.history }, &error)
            })
        })
    }

    /// Creates the history. This waits until the first write, so that a refused command leaves no file behind.
    pub fn begin_history(&mut self) -> Result<(), RosterError> {
        if self.file.is_none() {
            let file = File::create_new(&self.history).map_err(|error| match error.kind() {
                io::ErrorKind::AlreadyExists => self.busy(),
                _ => refusal(&self.history, &error),
            })?;
            self.lock(&file, Access::Update)?;
            if file.metadata().is_ok_and(|about| about.len() > 0) {
                return Err(self.busy());
            }
            // The history gets the roster's permissions, where the file system has any.
            let permissions = fs::metadata(&self.roster).map(|about| about.permissions());
            drop(permissions.map(|permissions| permissions.readonly() || file.set_permissions(permissions).is_ok()));
            self.file = Some(file);
        }
        Ok(())
    }

    pub fn take(&self, step: &UpdateStep) -> io::Result<()> {
        let mut history = self.file.as_ref().ok_or(io::ErrorKind::NotFound)?;
        match step {
            UpdateStep::Save(bytes) => {
                let mut file = File::options().append(true).create(true).open(self.trimmed_file())?;
                // The side file gets the history's permissions, where the file system has any.
                drop(file.set_permissions(history.metadata()?.permissions()));
                file.write_all(bytes)?;
                if !bytes.ends_with(b"\n") {
                    file.write_all(b"\n")?;
                }
                sync(&file).map(|()| self.sync_folder())
            }
            UpdateStep::Trim(length) if history.metadata()?.len() <= *length => Ok(()),
            UpdateStep::Trim(length) => history.set_len(*length).and_then(|()| sync(history)),
            UpdateStep::RemoveDrafts => self.remove_drafts(),
            UpdateStep::Draft(entry, bytes) => {
                let mut draft = File::create_new(self.draft(*entry))?;
                if self.found.is_some() {
                    let permissions = fs::metadata(&self.roster)?.permissions();
                    // A memory stick may refuse to set permissions, even to what they are already.
                    if draft.metadata()?.permissions() != permissions {
                        if_supported(draft.set_permissions(permissions))?;
                    }
                }
                draft.write_all(bytes)?;
                sync(&draft).map(|()| self.sync_folder())
            }
            UpdateStep::Mark(entry) => File::create_new(self.draft(*entry)).map(|_| self.sync_folder()),
            UpdateStep::Append(bytes) => history.seek(SeekFrom::End(0)).and_then(|_| history.write_all(bytes)),
            UpdateStep::Sync => sync(history),
            // A spreadsheet ignores our lock, and may have saved the roster since it was read.
            UpdateStep::Rename(_) if fs::read(&self.roster).ok() != self.found => {
                Err(io::Error::other("another program has just saved it"))
            }
            UpdateStep::Rename(entry) => rename(&self.draft(*entry), &self.roster).map(|()| self.sync_folder()),
        }
    }

    fn folder(&self) -> &Path {
        self.roster.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    fn remove_drafts(&self) -> io::Result<()> {
        let start = self.draft_start();
        for file in fs::read_dir(self.folder())? {
            let name = file?.file_name();
            let rest = name.as_encoded_bytes().strip_prefix(start.as_encoded_bytes());
            let entry = rest.and_then(|rest| str::from_utf8(rest).ok()?.strip_suffix(DRAFT_ENDING)?.parse().ok());
            if let Some(entry) = entry {
                fs::remove_file(self.draft(entry))?;
                self.sync_folder();
            }
        }
        Ok(())
    }

    /// Makes new, renamed and removed files survive a power cut. Windows cannot open a folder, but keeps such changes
    /// in order.
    fn sync_folder(&self) {
        drop(File::open(self.folder()).and_then(|folder| folder.sync_all()));
    }
}

impl Drop for RosterFiles {
    fn drop(&mut self) {
        self.release();
    }
}

/// `a.history.csv` for `a.csv`, and `a.history` for `a`. The ending is kept, so that no two rosters share a history.
fn history_of(roster: &Path) -> PathBuf {
    let mut ending = OsString::from(HISTORY);
    if let Some(own) = roster.extension() {
        ending.extend([".".as_ref(), own]);
    }
    roster.with_extension(ending)
}

fn is_history(path: &Path) -> bool {
    let endings = [path.extension(), path.file_stem().and_then(|stem| Path::new(stem).extension())];
    endings.into_iter().flatten().any(|ending| ending.eq_ignore_ascii_case(HISTORY))
}

/// The roster's own path.
fn locate(path: &Path, access: Access) -> Result<PathBuf, Problem> {
    let name = path.display();
    if is_history(path) {
        return Err(Problem::new(format!("{name} is the name of a history"), "name the roster, without `.history`"));
    }
    let is_link = path.is_symlink();
    match access {
        Access::Create if is_link || path.exists() => {
            Err(Problem::new(format!("{name} exists already"), "choose another name: no file is ever overwritten"))
        }
        Access::Create if path.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir()) => {
            Err(Problem::new(format!("there is no folder for {name}"), "make the folder first"))
        }
        Access::Create if path.file_name().is_none() => Err(Problem::new("the roster has no name", "give it one")),
        Access::Create => Ok(path.to_owned()),
        _ if !path.exists() => {
            Err(Problem::new(format!("there is no file {name}"), "check the name, or make it with `idiots roster new`"))
        }
        _ if !path.is_file() => Err(Problem::new(format!("{name} is not a file"), "name the roster's CSV file")),
        _ if is_link => {
            path.canonicalize().map_err(|error| Problem::new(format!("cannot follow {name}: {error}"), "mend the link"))
        }
        _ => Ok(path.to_owned()),
    }
}

/// Opens a file for writing. A read-only file is refused even for an administrator, whom the system would let through.
fn writable(path: &Path) -> io::Result<File> {
    if fs::metadata(path)?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    File::options().read(true).write(true).open(path)
}

fn refusal(path: &Path, error: &io::Error) -> RosterError {
    let cause = format!("cannot write {}: {error}", path.display());
    RosterError::Disk(Problem::new(cause, format!("nothing was changed; {}", remedy(error))))
}
