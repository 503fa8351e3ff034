//! Charts as plain data, and their drawing as SVG and PNG. The only user of plotters.

mod spec;

pub use spec::*;
