//! Cells apart from any world or rule: sets of them, the shapes of boards, and the ways to move them.

pub mod bits;
pub mod density;
pub mod lattice;
pub mod set;
pub mod strip;
pub mod topology;
pub mod turn;
pub mod velocity;
