//! Surrounded by Idiots.

pub mod report;
