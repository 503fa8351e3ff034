//! One libFuzzer program for all the readers. `READER` says which: see `run`.

#![no_main]

use std::sync::LazyLock;

static READER: LazyLock<idiots::fuzz::FuzzTarget> = LazyLock::new(|| {
    let name = std::env::var("READER").unwrap_or_default();
    let reader = idiots::fuzz::READERS.iter().find(|(known, _)| *known == name);
    reader.unwrap_or_else(|| panic!("there is no reader `{name}`")).1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| READER(bytes));
