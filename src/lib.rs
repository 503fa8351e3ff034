//! Surrounded by Idiots: a Monte Carlo simulator of command friction for a horse-and-musket wargame.
//!
//! The command line is the interface: see the README.

mod battle;
mod campaign;
mod cli;
mod dice;
mod disk;
mod doctrine;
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
mod study;
mod trials;
mod web;

pub use cli::main;
