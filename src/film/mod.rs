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

pub use looping::Loop;
pub use picture_format::Kind;
pub use renderer::{Camera, Setup, Track};

/// The length of a GIF that does not loop, unless another is asked for.
pub const DEFAULT_FRAMES: u64 = 100;
