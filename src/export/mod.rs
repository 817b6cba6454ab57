//! Writes pictures as PNG and GIF files.

mod gif_palette;
mod gif_writer;
mod image;
mod png_writer;

#[cfg(test)]
pub use gif_writer::decode_gif;
pub use gif_writer::{GifWriter, MAX_GIF_FPS};
pub use image::Image;
pub use png_writer::write_png;
