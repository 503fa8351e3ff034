//! Surrounded by Idiots: a Monte Carlo simulator of command friction for a horse-and-musket wargame.
//!
//! The library loads a scenario with [`Setup`], fights it with [`Run`], and gives the figures of `idiots run` as
//! [`Results`]. It prints nothing, writes no file and catches no signal. The other studies are on the command line.
//!
//! ```
//! use idiots::{Army, Metric, Run, Setup};
//!
//! let scenario = Setup::built_in("ridge").set("rules.tie=willful").load()?;
//! let results = Run::new(&scenario).battles(2_000).seed(7).fight()?;
//!
//! let score = results.metric(Army::First, Metric::SCORE).expect("every battle has a score");
//! let army = scenario.army_name(Army::First);
//! println!("{army} scores {:.3} ({:.3} to {:.3})", score.value(), score.low(), score.high());
//! assert!(score.high() - score.low() < 0.05);
//! # Ok::<(), idiots::Error>(())
//! ```

#![warn(missing_docs)]
// Only the single page's engine needs the keyword, to declare the functions that it shares with JavaScript.
#![cfg_attr(not(target_family = "wasm"), forbid(unsafe_code))]
// That engine leaves out the command line, and so much that only the command line calls.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod answer;
mod api;
mod battle;
// No part of the library's promise.
#[doc(hidden)]
pub mod bench_support;
mod campaign;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod commander;
mod dice;
mod disk;
mod doctrine;
mod engine;
mod formula;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod odds;
mod report;
mod roster;
mod rules;
mod scenario;
mod source;
mod starter;
mod stats;
#[cfg(not(target_family = "wasm"))]
mod store;
mod study;
mod trials;
mod web;

pub use api::{Army, Error, ErrorKind, Estimate, Metric, Results, Run, Scenario, Setup};
// For the program alone, and no part of the library's promise.
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub use cli::main;
// The same, for the tool that packs the single page.
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub use web::assets as page_assets;
