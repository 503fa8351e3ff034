//! Shards: a study fought in parts, on any machines, and joined to the very result of the whole.
//!
//! A part is a label, which holds the whole request, and then integer sums: a run's battles if it keeps each, and its
//! tally; the tally of campaigns; or a piece for each cell of a sweep. Nothing here touches a file.

mod difference;
mod frames;
mod part;
mod request;
mod survey;

pub use frames::{Flaw, Writer};
pub use part::{Label, Part, examine};
pub use request::{Job, Kept, Request, Study, Subject};
pub use survey::{Found, Sound, survey};

#[cfg(test)]
pub mod tests;
