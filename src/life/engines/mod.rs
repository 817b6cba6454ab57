//! The ways to hold cells and to compute their next generations.

pub mod bit_tiles;
pub mod budget;
pub mod byte_tiles;
pub mod grid;
pub mod hashlife;
pub mod kernel;
pub mod open;
pub mod stepping;
pub mod tiles;
