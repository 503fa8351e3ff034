//! A shard's file. Whatever passes its checksums is believed, so what must hold is that damage is named.

use std::path::PathBuf;

use super::accepted;
use crate::answer::survey;
use crate::source::Problems;
use crate::study::shard::examine;

pub(super) fn shard(bytes: &[u8]) {
    let mut studies = Vec::new();
    let found = [(PathBuf::from("run-1-of-1.shard"), examine(bytes, &mut studies))];
    accepted(survey(&found, &studies, Problems::default()));
    if found[0].1.is_ok() {
        let [cut, lengthened] =
            [&bytes[..bytes.len() - 1], &[bytes, &[0]].concat()].map(|it| examine(it, &mut studies));
        assert!(cut.is_err() && lengthened.is_err());
    }
}
