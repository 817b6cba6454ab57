//! Paints a world, and everything that can lie over it, into the framebuffer.

mod arrow;
mod canvas;
pub mod census;
pub mod chrome;
mod follower;
mod magnify;
pub mod marks;
pub mod overlay;
pub mod palette;
mod pixel_ages;
mod state_colours;
pub mod text;
mod viewport;
pub mod why;
mod zoom;

pub use arrow::Arrow;
pub use canvas::Canvas;
pub use follower::Follower;
pub use magnify::magnify;
pub use palette::Scheme;
pub use state_colours::StateColours;
pub use viewport::{DRAWING_ZOOM, Framing, Viewport};
pub use zoom::{Steps, Zoom};
