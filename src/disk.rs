//! Writing files: where systems differ, and what to advise when it fails.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

/// The file that stands for a lock on its folder. It is there only while the lock is held.
const FOLDER_LOCK: &str = ".idiots.turn";

/// What a user can do about a file that could not be written.
pub fn remedy(error: &io::Error) -> &'static str {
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
    let written = text().and_then(|text| file.write_all(text.as_bytes())).and_then(|()| sync(&file));
    drop(file);
    written.inspect_err(|_| drop(fs::remove_file(path)))
}

/// Waits until `file` is on the disk, if the disk can promise that. Many network shares cannot.
pub fn sync(file: &File) -> io::Result<()> {
    if_supported(file.sync_all())
}

/// Passes over a step that the disk does not offer. One that it tried and failed is still an error.
pub fn if_supported(step: io::Result<()>) -> io::Result<()> {
    // The answers for "not offered" that have no `ErrorKind`: ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED on
    // Windows, and ENOTTY and ENOTSUP on a Mac.
    const CODES: &[i32] = if cfg!(windows) {
        &[1, 50]
    } else if cfg!(target_vendor = "apple") {
        &[25, 45]
    } else {
        &[]
    };
    step.or_else(|error| {
        let is_not_offered = matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
            || error.raw_os_error().is_some_and(|code| CODES.contains(&code));
        if is_not_offered { Ok(()) } else { Err(error) }
    })
}

/// Whether an `attempt` to lock a file found it locked. On a disk that has no locks, the work goes on without one.
pub fn is_locked_by_another(attempt: Result<(), TryLockError>) -> io::Result<bool> {
    match attempt {
        Ok(()) => Ok(false),
        Err(TryLockError::WouldBlock) => Ok(true),
        #[cfg(unix)]
        Err(TryLockError::Error(error)) if error.raw_os_error() == Some(libc::ENOLCK) => Ok(false),
        Err(TryLockError::Error(error)) => if_supported(Err(error)).map(|()| false),
    }
}

/// On Windows a virus scanner or a sync client may hold a fresh file for a moment, so a refused rename is tried again.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while_busy(Duration::from_secs(1), || fs::rename(from, to))
}

/// Opens or makes a file without emptying it, and locks it. `None` if another process has it locked.
pub fn open_locked(path: &Path) -> io::Result<Option<File>> {
    let file = open_to_lock(path)?;
    Ok((!is_locked_by_another(file.try_lock())?).then_some(file))
}

/// NFS gives an exclusive lock only on a file that is open for writing.
fn open_to_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// Waits for a lock on `folder`, which lasts until the result is dropped. NFS cannot lock the folder itself.
#[cfg(unix)]
pub fn lock_folder(folder: &Path) -> io::Result<impl Drop + use<>> {
    struct FolderLock(std::path::PathBuf, File);
    impl Drop for FolderLock {
        /// A lock on a removed file keeps nobody out. Its new length tells those who wait for it to start again.
        fn drop(&mut self) {
            drop(fs::remove_file(&self.0).and_then(|()| self.1.set_len(1)));
        }
    }

    let path = folder.join(FOLDER_LOCK);
    loop {
        let file = open_to_lock(&path)?;
        match is_locked_by_another(file.lock().map_err(TryLockError::Error)).and_then(|_| file.metadata()) {
            // One that has a length and is still there was not marked by us, and would never go.
            Ok(about) if about.len() == 0 || fs::metadata(&path).is_ok_and(|named| named.len() > 0) => {
                return Ok(FolderLock(path, file));
            }
            Err(error) if error.kind() != ErrorKind::StaleNetworkFileHandle => return Err(error),
            _ => {}
        }
    }
}

/// On Windows the lock is a file that only one process may open, and that is deleted on closing.
#[cfg(windows)]
pub fn lock_folder(folder: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let mut options = File::options();
    options.write(true).create(true).truncate(false).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    retry_while_busy(Duration::from_secs(30), || options.open(folder.join(FOLDER_LOCK)))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_that_is_not_offered_is_passed_over_and_one_that_fails_is_not() {
        let passes = |kind: ErrorKind| if_supported(Err(kind.into())).is_ok();
        assert_eq!([ErrorKind::Unsupported, ErrorKind::InvalidInput].map(passes), [true; 2]);
        assert_eq!([ErrorKind::StorageFull, ErrorKind::QuotaExceeded, ErrorKind::Other].map(passes), [false; 3]);
    }

    #[test]
    fn a_disk_without_locks_keeps_nobody_out_and_a_lock_that_fails_is_an_error() {
        let after = |error| is_locked_by_another(Err(TryLockError::Error(error))).ok();
        assert!(is_locked_by_another(Err(TryLockError::WouldBlock)).unwrap());
        assert_eq!([ErrorKind::Unsupported, ErrorKind::Other].map(io::Error::from).map(after), [Some(false), None]);
        #[cfg(unix)]
        assert_eq!([libc::ENOLCK, libc::EIO].map(io::Error::from_raw_os_error).map(after), [Some(false), None]);
    }

    #[test]
    fn a_folders_lock_has_one_holder_at_a_time_and_leaves_no_file() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FOLDER_LOCK), "stray").unwrap();
        drop(lock_folder(folder.path()).unwrap());
        let hold = || {
            let _lock = lock_folder(folder.path()).unwrap();
            fs::create_dir(folder.path().join("held")).unwrap();
            std::thread::yield_now();
            fs::remove_dir(folder.path().join("held")).unwrap();
        };
        std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| (0..50).for_each(|_| hold())))));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
