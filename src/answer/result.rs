//! What a request comes to: a report, and all that it takes to repeat the study.

use crate::report::Report;
use crate::study::request::{AskedIn, Request, Study, Subject};
use crate::trials::Amount;

/// The name of the file that holds an answer's `settings`.
pub const MANIFEST: &str = "manifest.toml";
/// Under this key a sweep's `settings` have the fingerprint of its inputs.
pub const FINGERPRINT: &str = "fingerprint";

pub struct Answer {
    pub report: Report,
    /// The request that gives the same tables from the manifest alone.
    pub repeat: Request,
    /// What the manifest holds: the inputs, and every setting in force.
    pub settings: toml::Table,
}

impl Answer {
    pub(super) fn new(report: Report, repeat: Request) -> Self {
        Self { report, repeat, settings: toml::Table::new() }
    }

    /// That of a `study` whose manifest holds all of its subject, and which fought `count` trials.
    pub(super) fn of_trials(report: Report, study: Study, seed: u64, count: u64) -> Self {
        Self::new(report, Request { amount: Some(Amount::Count(count)), ..from_manifest(study, seed) })
            .with_trials(seed, count)
    }

    pub(super) fn with_trials(self, seed: u64, count: u64) -> Self {
        self.with_number("seed", seed).with_number("count", count)
    }

    /// Seeds and counts stop at 2^53, so a TOML integer holds them.
    pub(super) fn with_number(self, key: &str, number: u64) -> Self {
        self.with(key, number as i64)
    }

    pub(super) fn with(mut self, key: &str, value: impl Into<toml::Value>) -> Self {
        self.settings.insert(key.to_owned(), value.into());
        self
    }
}

/// A `study` of the scenario or campaign in the manifest.
pub(super) fn from_manifest(study: Study, seed: u64) -> Request {
    Request { seed: Some(seed), ..Request::new(study, Subject::named(MANIFEST), AskedIn::Manifest) }
}
