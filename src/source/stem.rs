//! The names that are taken from a file's name.

use std::path::Path;

use super::words::LONGEST_NAME;
use super::{printable, tidy};

/// What reports and folders call the file at `path`, also if an editor gave it a second ending.
pub fn stem_of(path: &Path) -> String {
    let stem = Path::new(path.file_stem().unwrap_or_default());
    let has_ending =
        stem.extension().is_some_and(|it| ["toml", "csv"].iter().any(|ours| it.eq_ignore_ascii_case(ours)));
    let stem = stem.file_stem().filter(|_| has_ending).unwrap_or(stem.as_os_str());
    let stem: String = tidy(&printable(&stem.to_string_lossy())).chars().take(LONGEST_NAME).collect();
    if stem.is_empty() { "unnamed".to_owned() } else { stem.trim_end().to_owned() }
}

/// A file's stem as the name of a folder. The stem of `...toml` is `..`, which must not lead to the parent folder.
pub fn folder_name(stem: &str) -> String {
    if cfg!(windows) { windows_name(stem) } else { stem.trim_matches('.').to_owned() }
}

/// Windows drops dots and spaces from the end of a name, and takes some names for devices.
fn windows_name(stem: &str) -> String {
    let name = stem.trim_matches(['.', ' ']).replace(['<', '>', ':', '"', '|', '?', '*'], "_");
    let start = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let is_device = matches!(
        start.as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    );
    if is_device { format!("_{name}") } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_gets_a_name_that_windows_allows() {
        let stems = ["ridge", "Ligny 1815 ", "..", "Aux", "com1.old", "aux-cayes", "a:b"];
        assert_eq!(stems.map(windows_name), ["ridge", "Ligny 1815", "", "_Aux", "_com1.old", "aux-cayes", "a_b"]);
    }
}
