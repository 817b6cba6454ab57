//! Conway's Game of Life on an emulated VGA monitor.
//!
//! This library is the engine and the file readers of the `life13h` program. It is small on
//! purpose, because all of it will keep working in later releases.
//!
#![doc = concat!("```\n", include_str!("../examples/acorn.rs"), "```")]
// Some of the core serves only `host` and `cli`.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod analysis;
mod api;
mod app;
// The tests of the browser's front end run natively, where its bindings are missing.
#[cfg(any(test, target_family = "wasm"))]
#[cfg_attr(test, allow(dead_code))]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod error;
mod export;
mod file_address;
mod film;
mod formats;
mod geom;
#[cfg(not(target_family = "wasm"))]
mod host;
mod judge;
mod launch;
mod life;
mod link_address;
mod monitor;
mod monitor_state;
#[cfg(test)]
mod replay;
mod report;
mod scene;
mod serialize;
mod services;
mod sorting;
#[cfg(test)]
mod testing;
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub mod unstable;
mod vga;

pub use api::{Pattern, World};
#[cfg(not(target_family = "wasm"))]
pub use cli::run_command_line;
pub use error::Error;
pub use life::{Edges, Rule};
