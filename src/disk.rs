//! Writing files: where systems differ, and what to advise when it fails.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

/// What a user can do about a file that could not be written.
pub fn remedy(error: &io::Error) -> &'static str {
    // The CSV writer wraps the system's error in its own.
    if let Some(csv::ErrorKind::Io(cause)) = error.get_ref().and_then(|it| it.downcast_ref()).map(csv::Error::kind) {
        return remedy(cause);
    }
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "free some space",
        ErrorKind::FileTooLarge => "raise the limit on a file's size, or use another disk",
        ErrorKind::ReadOnlyFilesystem => "use a disk that can be written to",
        ErrorKind::InvalidFilename => "use a shorter name, of letters, digits and spaces",
        _ => "close it if it is open in another program, and check that you may write to it and its folder",
    }
}

/// Makes a file that was not there, whole or not at all.
pub fn write_new(path: &Path, text: impl FnOnce() -> io::Result<String>) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    let written = text().and_then(|text| file.write_all(text.as_bytes())).and_then(|()| file.sync_all());
    drop(file);
    written.inspect_err(|_| drop(fs::remove_file(path)))
}

/// On Windows a virus scanner or a sync client may hold a fresh file for a moment, so a refused rename is tried again.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while_busy(Duration::from_secs(1), || fs::rename(from, to))
}

/// Opens or makes a file without emptying it, and locks it. `None` if another process has it locked.
pub fn open_locked(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    let is_taken = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
    Ok((!is_taken).then_some(file))
}

/// Waits for a lock on `folder`, which lasts until the result is dropped. `None` where the disk has no locks.
#[cfg(not(windows))]
pub fn lock_folder(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|folder| folder.lock().is_ok())
}

/// Windows cannot lock a folder. The lock is a file that only one process may open, and that is deleted on closing.
#[cfg(windows)]
pub fn lock_folder(folder: &Path) -> Option<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let mut options = File::options();
    options.write(true).create(true).truncate(false).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    retry_while_busy(Duration::from_secs(30), || options.open(folder.join(".idiots.turn"))).ok()
}

/// Tries again while Windows says that another program has the file, for at most `limit`.
fn retry_while_busy<T>(limit: Duration, attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    const PAUSE: Duration = Duration::from_millis(10);
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    for _ in 0..limit.as_millis() / PAUSE.as_millis() {
        match attempt() {
            Err(error) if cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) => {
                std::thread::sleep(PAUSE);
            }
            outcome => return outcome,
        }
    }
    attempt()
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
