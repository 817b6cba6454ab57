//! A picture that is to be written.

use std::borrow::Cow;

use crate::geom::Size;
use crate::monitor_state::VideoMode;
use crate::vga::Framebuffer;

/// Red, green and blue, each 0 to 255.
pub type Rgb8 = [u8; 3];

/// A pixel of mode 13h is 5 wide to 6 tall.
const VGA_PIXEL_SHAPE: Size = Size::new(5, 6);

#[derive(Clone, Copy)]
pub enum Image<'a> {
    /// The framebuffer itself, in indexed colour.
    Indexed(&'a Framebuffer),
    /// So much of the top-left corner of the framebuffer.
    Cropped(&'a Framebuffer, Size),
    /// Rows of `0x00RRGGBB` pixels, as a monitor draws them.
    Rgb(Size, &'a [u32]),
}

impl Image<'_> {
    pub(super) fn size(self) -> Size {
        match self {
            Self::Indexed(screen) => screen.resolution().size(),
            Self::Cropped(_, size) | Self::Rgb(size, _) => size,
        }
    }

    /// The width and the height of a pixel, unless it is square. Both formats can tell a viewer this.
    pub(super) fn pixel_shape(self) -> Option<Size> {
        let is_vga = matches!(self, Self::Indexed(screen) if screen.resolution().mode() == VideoMode::Vga);
        is_vga.then_some(VGA_PIXEL_SHAPE)
    }

    /// The colour of each pixel, in reading order.
    pub(super) fn colours(self) -> Vec<Rgb8> {
        match self {
            Self::Indexed(screen) | Self::Cropped(screen, _) => {
                let palette = screen.dac.to_rgb8();
                entries_within(screen, self.size()).iter().map(|&byte| palette[usize::from(byte)]).collect()
            }
            Self::Rgb(_, pixels) => pixels.iter().map(|&pixel| unpack(pixel)).collect(),
        }
    }
}

/// The DAC entries of so much of the top-left corner of a framebuffer, in reading order.
pub(super) fn entries_within(screen: &Framebuffer, size: Size) -> Cow<'_, [u8]> {
    let whole_size = screen.resolution().size();
    if size == whole_size {
        return Cow::Borrowed(&screen.bytes);
    }
    let mut entries = Vec::with_capacity(size.area() as usize);
    for row in screen.bytes.chunks(whole_size.width as usize).take(size.height as usize) {
        entries.extend_from_slice(&row[..size.width as usize]);
    }
    Cow::Owned(entries)
}

fn unpack(pixel: u32) -> Rgb8 {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}
