//! What a world is made from: the cells of a file, a named object or a random soup.

pub mod aligned_offset;
pub mod hash_soup;
pub mod names;
pub mod pattern;
pub mod pattern_cells;
mod random;
pub mod soup;
mod symmetric_soup;
pub mod symmetry;
mod uniform_soup;
