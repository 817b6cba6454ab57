//! Objects, and how a world is separated into them.

pub(super) mod apgcode;
mod clusters;
mod labels;
pub(super) mod object;
pub(super) mod separator;
