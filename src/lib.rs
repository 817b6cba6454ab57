//! Conway's Game of Life on an emulated VGA monitor.

mod error;
pub mod geom;
pub mod life;

pub use error::Error;
