//! The grid on which the phosphor's light is kept: a texel for each VGA pixel, and a dark margin round them.

use crate::vga::{HEIGHT, WIDTH};

/// Linear red, green and blue. A fourth number pads them to the width of a vector.
pub type Texel = [f32; CHANNELS];
pub const CHANNELS: usize = 4;
pub const DARK: Texel = [0.0; CHANNELS];

/// The texels on each side of the picture, for its glow to spread into.
pub const MARGIN: usize = 20;
pub const COLUMNS: usize = WIDTH + 2 * MARGIN;
pub const ROWS: usize = HEIGHT + 2 * MARGIN;
