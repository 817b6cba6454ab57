//! Pictures as PNG and GIF files.

mod gif_writer;
mod png_writer;

#[cfg(test)]
pub use gif_writer::play;
pub use gif_writer::{Animation, FASTEST_GIF};
pub use png_writer::write_png;

use crate::geom::Size;
use crate::vga::{Framebuffer, HEIGHT, WIDTH};

/// One picture to be written.
#[derive(Clone, Copy)]
pub enum Image<'a> {
    /// The framebuffer itself, in indexed colour.
    Raw(&'a Framebuffer),
    /// Rows of `0x00RRGGBB` pixels.
    Direct(Size, &'a [u32]),
}

impl Image<'_> {
    fn size(self) -> Size {
        match self {
            Self::Raw(_) => Size::new(WIDTH as u32, HEIGHT as u32),
            Self::Direct(size, _) => size,
        }
    }

    fn colours(self) -> Vec<[u8; 3]> {
        match self {
            Self::Raw(screen) => {
                let palette = screen.dac.to_rgb8();
                screen.bytes.iter().map(|&byte| palette[usize::from(byte)]).collect()
            }
            Self::Direct(_, pixels) => {
                pixels.iter().map(|pixel| [16, 8, 0].map(|shift| (pixel >> shift) as u8)).collect()
            }
        }
    }
}
