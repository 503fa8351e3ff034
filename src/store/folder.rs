//! A study's folder. Files are written to a hidden staging folder and moved in when all are whole, so a failure leaves
//! earlier results alone.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::manifest::Manifest;
use crate::disk::{lock_folder, rename};
use crate::report::{ChartError, PAGE};

const STAGING_PREFIX: &str = ".idiots-";
const LOCK: &str = "lock";

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("cannot write {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} is in the way: it is {what}", path.display())]
    InTheWay { path: PathBuf, what: &'static str },
    #[error(transparent)]
    Chart(#[from] ChartError),
}

pub(super) fn failure(path: &Path) -> impl Fn(io::Error) -> WriteError + use<> {
    let path = path.to_owned();
    move |cause| WriteError::Io { path: path.clone(), cause }
}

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
        let replaceable = earlier_studies(path)?.into_iter().flat_map(|study| study.files).collect();
        let new_folders =
            NewFolders(path.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned).collect());
        fs::create_dir_all(path).map_err(failure(path))?;
        remove_abandoned_staging(path);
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
        if name != Manifest::FILE && path.canonicalize().is_ok_and(|path| self.inputs.contains(&path)) {
            return Err(WriteError::InTheWay { path, what: "an input of this study" });
        }
        // Another study may have finished here since this one began.
        let is_listed = |files: &[String]| files.iter().any(|file| file == name);
        if name != Manifest::FILE && path.exists() && !is_listed(&self.replaceable) {
            let _folder_lock = lock_folder(&self.path);
            if !earlier_studies(&self.path)?.iter().any(|study| is_listed(&study.files)) {
                return Err(WriteError::InTheWay { path, what: "not a file that an earlier study left here" });
            }
        }
        Ok(())
    }

    /// A file that the caller writes as a stream.
    pub fn create(&mut self, name: &str) -> Result<File, WriteError> {
        self.may_write(name)?;
        self.files.push(name.to_owned());
        File::create(self.staging.path().join(name)).map_err(failure(&self.path.join(name)))
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), WriteError> {
        self.create(name)?.write_all(bytes).map_err(failure(&self.path.join(name)))
    }

    /// Moves the files in, and removes those that the same command left last time and no longer makes.
    pub fn publish(mut self, manifest: Manifest) -> Result<Vec<String>, WriteError> {
        let _folder_lock = lock_folder(&self.path);
        let (own, others): (Vec<_>, Vec<_>) =
            earlier_studies(&self.path)?.into_iter().partition(|study| study.command == manifest.command);
        if let Some(name) =
            others.iter().flat_map(|study| &study.files).find(|name| self.files.contains(name) && *name != PAGE)
        {
            return Err(WriteError::InTheWay { path: self.path.join(name), what: "a result of another command" });
        }
        let text = manifest.text(&self.files);
        self.add(Manifest::FILE, text.as_bytes())?;
        for name in &self.files {
            let (staged, path) = (self.staging.path().join(name), self.path.join(name));
            File::options().write(true).open(staged).and_then(|file| file.sync_all()).map_err(failure(&path))?;
            // A spreadsheet locks the file that it shows. Better to learn that now than halfway through the moves.
            match File::options().append(true).open(&path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(failure(&path)(error)),
                _ => {}
            }
        }
        for name in own.into_iter().flat_map(|study| study.files.into_iter().chain([study.manifest])) {
            let path = self.path.join(&name);
            let is_here = Path::new(&name).file_name() == Some(name.as_ref());
            let is_input = path.canonicalize().is_ok_and(|path| self.inputs.contains(&path));
            if is_here && !is_input && !self.files.contains(&name) && path.is_file() {
                fs::remove_file(&path).map_err(failure(&path))?;
            }
        }
        for study in others.iter().filter(|study| study.manifest == Manifest::FILE) {
            let page = self.path.join(page_aside(&study.command));
            if !page.exists() && study.files.iter().any(|name| name == PAGE) && self.path.join(PAGE).exists() {
                rename(&self.path.join(PAGE), &page).map_err(failure(&page))?;
            }
            let aside = self.path.join(set_aside(&study.command));
            rename(&self.path.join(Manifest::FILE), &aside).map_err(failure(&aside))?;
        }
        // The manifest goes first, so that a crash leaves no file that it does not list.
        for name in self.files.iter().rev() {
            let path = self.path.join(name);
            rename(&self.staging.path().join(name), &path).map_err(failure(&path))?;
        }
        Ok(self.files)
    }
}

/// The name that a manifest takes when another command uses its folder.
fn set_aside(command: &str) -> String {
    format!("manifest-{command}.toml")
}

fn page_aside(command: &str) -> String {
    format!("report-{command}.html")
}

struct EarlierStudy {
    manifest: String,
    command: String,
    files: Vec<String>,
}

fn earlier_studies(folder: &Path) -> Result<Vec<EarlierStudy>, WriteError> {
    let names =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let mut studies = Vec::new();
    for name in names.filter(|name| name.starts_with("manifest") && name.ends_with(".toml")) {
        let path = folder.join(&name);
        match fs::read_to_string(&path).ok().and_then(|text| Manifest::contents(&text)) {
            Some((command, files)) if name == Manifest::FILE || name == set_aside(&command) => {
                let is_aside = |file: &str| file == PAGE && name != Manifest::FILE;
                let files =
                    files.into_iter().map(|file| if is_aside(&file) { page_aside(&command) } else { file }).collect();
                studies.push(EarlierStudy { manifest: name, command, files });
            }
            None if name == Manifest::FILE && path.exists() => {
                return Err(WriteError::InTheWay { path, what: "not a manifest that this program wrote" });
            }
            _ => {}
        }
    }
    Ok(studies)
}

/// Removes the staging folders of studies that were killed. A study that is still running holds a lock in its own.
fn remove_abandoned_staging(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for staging in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(STAGING_PREFIX)) {
        let was_locked = |lock: &File| lock.metadata().is_ok_and(|about| about.len() > 0);
        if File::open(staging.path().join(LOCK)).is_ok_and(|lock| was_locked(&lock) && lock.try_lock().is_ok()) {
            drop(fs::remove_dir_all(staging.path()));
        }
    }
}
