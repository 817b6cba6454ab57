//! Paints a world, and everything that can lie over it, into the framebuffer.
//!
//! | Files | Job |
//! |---|---|
//! | `zoom`, `viewport`, `usual_views`, `framing`, `follower` | Which cells are on the screen |
//! | `projection`, `lattice_sheet`, `lattice_rows`, `pixel_mask` | Which pixels a hexagon or a triangle has |
//! | `palette`, `scheme`, `state_colours` | Which DAC entry each thing is painted with, and what colour that is |
//! | `samples`, `pixel_ages`, `canvas`, `grid_lines`, `why` | The cells |
//! | `marks`, `labels`, `lanes`, `arrow`, `census`, `overlay`, `magnify` | What lies over the cells, or changes their picture |
//! | `text`, `chrome` | The parts of dialogs |

mod arrow;
mod canvas;
pub mod census;
pub mod chrome;
mod follower;
mod framing;
mod grid_lines;
pub mod labels;
pub mod lanes;
mod lattice_rows;
mod lattice_sheet;
#[cfg(test)]
mod lattice_tests;
mod magnify;
pub mod marks;
pub mod overlay;
pub mod palette;
mod pixel_ages;
mod pixel_mask;
mod projection;
mod samples;
mod scheme;
mod state_colours;
#[cfg(test)]
mod tests;
pub mod text;
mod usual_views;
mod viewport;
pub mod why;
mod zoom;

pub use arrow::OffScreenArrow;
pub use canvas::Canvas;
pub use follower::Follower;
pub use framing::Framing;
pub use magnify::magnify;
pub use projection::Projection;
pub use scheme::Scheme;
pub use state_colours::StateColours;
pub use usual_views::{CLOSEST_USEFUL_ZOOM, DRAWING_ZOOM, ViewRoom};
pub use viewport::Viewport;
pub use zoom::{Zoom, ZoomSteps};
