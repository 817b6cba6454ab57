//! Conway's Game of Life on an emulated VGA monitor.

mod error;
pub mod export;
pub mod geom;
pub mod life;
pub mod monitor;
pub mod panel;
pub mod vga;

pub use error::Error;
