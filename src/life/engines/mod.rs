//! The ways to hold cells and to compute their next generations.
//!
//! There are four engines: [`grid`], [`bit_tiles`], [`byte_tiles`] and [`hashlife`]. [`space`] picks one by the board
//! and the rule. Without a board it picks [`open`], which moves the cells between tiles and HashLife as they run.
//!
//! A fifth, [`flat`], is behind no `World`. The soup search drives it directly.

pub mod bit_tiles;
pub mod budget;
pub mod byte_tiles;
pub mod cell_reader;
pub mod flat;
pub mod grid;
pub mod hashlife;
pub mod kernel;
pub mod open;
pub mod space;
pub mod stepping;
pub mod tiles;
