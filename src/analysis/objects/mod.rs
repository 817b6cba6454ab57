//! Separates a world into objects: still lifes, oscillators and spaceships that do not affect each other.
//!
//! Being close does not make cells one object, nor does being apart make them two. The blocks of a bi-block are one
//! cell apart and independent, while the sparks of a spaceship may touch nothing. So the world is run for some
//! generations, called the *window*, to see what depends on what. There are two stages:
//!
//! ```text
//! world --trace--> clusters --+-- labels, orbit_search --> objects as the Life community counts them
//!                             '-- isolation -------------> one object for each cluster
//! ```
//!
//! 1. [`trace`] notes every cell that is alive at some time in the window, and splits those into *clusters* that
//!    never come near each other. This runs on the fast engines, and works under every rule.
//! 2. Each cluster is then examined alone. [`separator`] splits it further, cell by cell, with [`labels`]. That needs
//!    a rule that is a table of 3x3 blocks. Under any other rule, [`isolation`] asks only whether the cluster repeats
//!    as a whole, which is enough for settling.
//!
//! Cells that end up in no object are *active*.

pub(super) mod apgcode;
mod disjoint_sets;
mod edges;
pub(super) mod isolation;
mod labels;
mod neighbours;
mod object;
mod orbit_search;
mod separator;
mod trace;

pub(super) use edges::can_shift_for_ever;
pub(super) use neighbours::{boxes_round_groups, group_within_reach};
pub use object::{Object, ObjectKind};
pub(super) use object::{Orbit, common_period};
pub use separator::ObjectSeparator;
pub(super) use separator::{LONGEST_WINDOW, OnActivity, Separation, SeparationError};
