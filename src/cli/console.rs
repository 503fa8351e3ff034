//! Notes for the user, and his browser. Neither can make a command fail.

use std::io::Write;

use crate::source::printable;

/// To standard error. If that fails, there is nobody left to tell.
pub fn note(text: &str) {
    drop(writeln!(anstream::stderr(), "{text}"));
}

/// The results are whole with or without a browser, so a failure here is only a note.
pub fn browse(address: &std::ffi::OsStr) {
    if let Err(error) = open::that_detached(address) {
        note(&printable(&format!("note: no browser could be opened ({error}). Open {} yourself.", address.display())));
    }
}
