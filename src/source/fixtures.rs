//! Problems as plain values, and other aids for tests.

use proptest::test_runner::{Config, RngSeed};

use super::{Context, Disk, Problems};

/// As on the command line.
pub fn context() -> Context {
    Context::new(Disk, |argument| format!("--{argument}"))
}

/// One problem, without its layout.
#[derive(Debug, Default)]
pub struct PlainProblem {
    /// The name of its file or flag.
    pub source: String,
    pub line: usize,
    pub marked: String,
    pub cause: String,
    pub fix: String,
}

pub fn briefs(problems: &Problems) -> Vec<PlainProblem> {
    let brief = |problem: &super::Problem| {
        let unplaced =
            PlainProblem { cause: problem.cause.clone(), fix: problem.fix.clone(), ..PlainProblem::default() };
        let Some(origin) = &problem.origin else { return unplaced };
        let line = origin.source.text[..origin.span.start].matches('\n').count() + 1;
        PlainProblem { source: origin.source.name.clone(), line, marked: origin.text().to_owned(), ..unplaced }
    };
    problems.shown.iter().map(brief).collect()
}

/// What the user reads, without its colors.
pub fn report(problems: &Problems) -> String {
    anstream::adapter::strip_str(&problems.to_string()).to_string()
}

/// The same cases on every run, and no files left behind.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
