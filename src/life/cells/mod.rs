//! Cells apart from any world: sets of them, the shapes of boards, and the ways to move them.

pub mod density;
pub mod set;
pub mod topology;
pub mod turn;
pub mod velocity;
