//! What earlier studies left in a folder, as their manifests tell it.

use std::fs;
use std::path::Path;

use super::error::WriteError;
use super::manifest::Manifest;
use crate::report::{PAGE, WORKBOOK};

/// The files that every command writes. They are set aside when another command uses the folder.
pub const COMMON_FILES: [&str; 2] = [PAGE, WORKBOOK];

pub struct EarlierStudy {
    /// The name of its manifest, or of its notice if it was stopped while its files were moved in.
    pub manifest: String,
    pub command: String,
    /// As they are named now.
    pub files: Vec<String>,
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
        match fs::read_to_string(&path).ok().and_then(|text| Manifest::contents(&text)) {
            Some((command, files)) if name == Manifest::FILE || name == notice_name(&command) => {
                studies.push(EarlierStudy { manifest: name, command, files });
            }
            Some((command, files)) if name == set_aside(Manifest::FILE, &command) => {
                let now = |file: String| if COMMON_FILES.contains(&&*file) { set_aside(&file, &command) } else { file };
                let files = files.into_iter().map(now).collect();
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
