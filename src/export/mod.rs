//! Writes pictures as PNG and GIF files.

mod gif_palette;
mod gif_writer;
mod image;
mod png_writer;

#[cfg(test)]
pub use gif_writer::play;
pub use gif_writer::{Animation, FASTEST_GIF};
pub use image::Image;
pub use png_writer::write_png;
