//! Pictures and clips of a world, made without a window but by the same steps as in one:
//!
//! ```text
//! World -> Canvas -> Framebuffer -> Monitor -> PNG or GIF
//! ```

mod looping;
mod picture_format;
mod renderer;
#[cfg(test)]
mod tests;

pub use looping::SeamlessLoop;
pub use picture_format::PictureFormat;
pub use renderer::{RenderSettings, Renderer, ViewMotion};

/// The length of a GIF that does not loop, unless another is asked for.
pub const DEFAULT_GIF_FRAMES: u64 = 100;
