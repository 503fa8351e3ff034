//! What the library exports. Each type wraps ours, so that the insides stay free to change.

mod error;
mod metric;
mod run;
mod scenario;

pub use error::{Error, ErrorKind};
pub use metric::{Estimate, Metric};
pub use run::{Results, Run};
pub use scenario::{Army, Scenario, Setup};
