//! What earlier studies left in a folder, as their manifests tell it.

use std::path::Path;
use std::{fs, io};

use super::error::{WriteError, failure};
use super::manifest::Manifest;
use crate::report::{PAGE, WORKBOOK};

/// The files that every command writes. They are set aside when another command uses the folder.
pub const COMMON_FILES: [&str; 2] = [PAGE, WORKBOOK];

pub struct EarlierStudy {
    /// The name of its manifest, or of its notice if it was stopped while its files were moved in.
    pub manifest: String,
    pub command: String,
    pub version: String,
    /// That of a sweep's inputs.
    pub fingerprint: Option<String>,
    /// As they are named now. A common file that has been changed is the user's, and is not among them.
    pub files: Vec<String>,
    /// Those of its common files. Version 0.1.0 kept none.
    pub checksums: Option<Vec<u32>>,
}

impl EarlierStudy {
    pub fn is_unfinished(&self) -> bool {
        self.manifest == notice_name(&self.command)
    }

    pub fn is_set_aside(&self) -> bool {
        self.manifest == set_aside(Manifest::FILE, &self.command)
    }

    pub fn has(&self, name: &str) -> bool {
        self.files.iter().any(|file| file == name)
    }

    /// Looks for its common files. If the work in the folder `was_cut_short`, they may have either name.
    fn find_common_files(&mut self, folder: &Path, was_cut_short: bool) -> Result<(), WriteError> {
        self.files.retain(|file| COMMON_FILES.iter().all(|name| *file != set_aside(name, &self.command)));
        for name in COMMON_FILES {
            let Some(at) = self.files.iter().position(|file| file == name) else { continue };
            let plain = Some(self.files.remove(at)).filter(|_| !self.is_set_aside());
            let aside = (self.is_set_aside() || was_cut_short).then(|| set_aside(name, &self.command));
            for name in plain.into_iter().chain(aside) {
                let is_known = |sum| self.checksums.as_ref().is_none_or(|known| known.contains(&sum));
                if checksum(&folder.join(&name))?.is_some_and(is_known) {
                    self.files.push(name);
                }
            }
        }
        Ok(())
    }
}

/// `None` if there is no such file.
pub fn checksum(path: &Path) -> Result<Option<u32>, WriteError> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(crc32fast::hash(&bytes))),
        Err(error) if error.kind() == io::ErrorKind::NotFound || path.is_dir() => Ok(None),
        Err(error) => Err(failure(path)(error)),
    }
}

/// The name that a manifest or a common file takes when it is set aside: `report-run.html` for `report.html`.
pub fn set_aside(name: &str, command: &str) -> String {
    name.replacen('.', &format!("-{command}."), 1)
}

/// The name of the notice that stands in a folder while a command's files are moved in.
pub fn notice_name(command: &str) -> String {
    format!("manifest-{command}.unfinished.toml")
}

pub fn earlier_studies(folder: &Path) -> Result<Vec<EarlierStudy>, WriteError> {
    let names =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let mut studies = Vec::new();
    for name in names.filter(|name| name.starts_with("manifest") && name.ends_with(".toml")) {
        let path = folder.join(&name);
        match fs::read_to_string(&path).ok().and_then(|text| Manifest::read(&name, &text)) {
            Some(study) if name == Manifest::FILE || study.is_unfinished() || study.is_set_aside() => {
                studies.push(study)
            }
            None if name == Manifest::FILE && path.exists() => {
                return Err(WriteError::InTheWay { path, what: "not a manifest that this program wrote" });
            }
            _ => {}
        }
    }
    let was_cut_short = studies.iter().any(EarlierStudy::is_unfinished);
    studies.iter_mut().try_for_each(|study| study.find_common_files(folder, was_cut_short))?;
    Ok(studies)
}
