//! The workbench: one page over two engines. `server` answers it from this program, and `worker` from WebAssembly.

mod ask;
#[cfg(not(target_family = "wasm"))]
pub mod assets;
mod catalog;
mod document;
mod gauges;
mod host;
mod play;
mod question;
mod reply;
#[cfg(not(target_family = "wasm"))]
mod server;
mod subject;
#[cfg(target_family = "wasm")]
mod worker;

#[cfg(not(target_family = "wasm"))]
pub use server::Workbench;

#[cfg(test)]
mod tests;
