//! Makes `cargo test` say that it leaves out the tests in this folder, which need Node and Chromium.

use std::process::Command;

#[test]
#[ignore = "the browser tests need Node and Chromium: .ci/run runs them"]
fn pages_work_in_a_browser() {
    for command in ["ci", "test"] {
        let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        npm.arg(command).current_dir("tests/browser").env("IDIOTS", env!("CARGO_BIN_EXE_idiots"));
        assert!(npm.status().expect("npm is on PATH").success(), "npm {command} failed");
    }
}
