//! Results to text, CSV and charts.

pub mod chart;
