//! The switches, and what a designer writes beyond them.

mod house;
mod switches;
