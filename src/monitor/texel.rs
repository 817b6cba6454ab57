//! The grid on which the phosphor's light is kept: a texel for each VGA pixel, and a margin round them.

use crate::geom::Size;

/// Linear red, green and blue. A fourth number pads them to the width of a vector.
pub type Texel = [f32; CHANNELS];
pub const CHANNELS: usize = 4;
pub const DARK: Texel = [0.0; CHANNELS];

/// The texels on each side of the picture, for its glow to spread into.
pub const MARGIN: usize = 20;

/// In every mode that has a tube, both numbers are multiples of four. The halo and the vectors rely on that.
#[derive(Clone, Copy)]
pub struct TexelGrid {
    pub columns: usize,
    pub rows: usize,
}

impl TexelGrid {
    pub fn around(picture: Size) -> Self {
        Self { columns: picture.width as usize + 2 * MARGIN, rows: picture.height as usize + 2 * MARGIN }
    }
}
