//! Paints a world, and everything that can lie over it, into the framebuffer.

mod afterglow;
mod canvas;
pub mod chrome;
pub mod identify;
pub mod marks;
pub mod overlay;
pub mod palette;
pub mod text;
mod viewport;

pub use canvas::Canvas;
pub use palette::Scheme;
pub use viewport::Viewport;
