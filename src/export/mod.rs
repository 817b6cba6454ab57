//! Writes pictures as PNG, GIF and SVG files.

mod cell_outlines;
mod gif_changes;
mod gif_palette;
mod gif_writer;
mod image;
mod png_writer;
mod svg_writer;

#[cfg(test)]
pub use gif_writer::decode_gif;
pub use gif_writer::{GifWriter, MAX_GIF_FPS};
pub use image::{Image, Rgb8};
pub use png_writer::write_png;
pub use svg_writer::{CellDrawing, write_svg};
