//! Pictures and clips of a world, made without a window but by the same steps as in one:
//!
//! ```text
//! World -> Canvas -> Framebuffer -> Monitor -> PNG or GIF
//! ```
//!
//! A plain picture leaves out the monitor, and an SVG is drawn straight from the cells.

mod extent;
mod looping;
mod picture_format;
mod plain;
mod renderer;
mod svg;
#[cfg(test)]
mod tests;

pub use looping::SeamlessLoop;
pub use picture_format::PictureFormat;
pub use plain::PlainSettings;
pub use renderer::{RenderSettings, Renderer, ViewMotion, warm_up_frames};
pub use svg::write_cells_as_svg;

/// The length of a GIF that does not loop, unless another is asked for.
pub const DEFAULT_GIF_FRAMES: u64 = 100;
