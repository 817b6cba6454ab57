//! Paints a world, and everything that can lie over it, into the framebuffer.

mod afterglow;
mod arrow;
mod canvas;
pub mod chrome;
mod follow;
mod graph;
pub mod identify;
mod inks;
pub mod lens;
pub mod marks;
pub mod overlay;
pub mod palette;
pub mod text;
mod viewport;
pub mod why;
mod zoom;

pub use arrow::Arrow;
pub use canvas::Canvas;
pub use follow::Follower;
pub use inks::Inks;
pub use palette::Scheme;
pub use viewport::{DRAWING_ZOOM, Framing, Viewport};
pub use zoom::{Steps, Zoom};
