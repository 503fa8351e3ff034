//! Tallies that merge, and the 95% intervals that come from them.
//!
//! Tallies sum integers only: a sum of floats would depend on how the battles were shared among threads.

mod interval;
mod paired;
mod tally;

pub use interval::{Estimate, wilson};
pub use paired::Paired;
pub(crate) use tally::merge_fields;
pub use tally::{Highest, Mean, Merge, Ratio};

#[cfg(test)]
mod coverage;
