//! Shapes as signed distances.
//!
//! The case is not a stored picture. Each of its shapes is a function from a point to the distance from the shape's
//! edge, which is positive outside and negative inside. That gives smooth edges at any size, and shapes combine
//! simply:
//!
//! ```text
//! a.min(b)        both a and b
//! a.max(b)        only where a and b overlap
//! a.max(-b)       a with b cut out of it
//! a.abs() - w     the outline of a, 2w wide
//! ```

use super::light::smoothstep;
use crate::vga::font::{WIDE, WIDE_GLYPH_SIDE};

/// Text has no distance function, so its edges are smoothed by this many samples along each side of a pixel.
const TEXT_SAMPLES: i32 = 4;

/// A position, with y growing downward.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    /// The same point, measured from (x, y). Shapes are centred on the origin, so this is how one is placed.
    pub fn relative_to(self, x: f32, y: f32) -> Self {
        Self { x: self.x - x, y: self.y - y }
    }

    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The signed distance to a box with rounded corners that is centred on the origin.
    #[inline(always)]
    pub fn distance_to_box(self, half_width: f32, half_height: f32, radius: f32) -> f32 {
        // The box is all that lies within `radius` of a smaller box with sharp corners.
        let beyond_x = self.x.abs() - half_width + radius;
        let beyond_y = self.y.abs() - half_height + radius;
        if beyond_x > 0.0 && beyond_y > 0.0 {
            return Self { x: beyond_x, y: beyond_y }.length() - radius;
        }
        // This runs for every pixel, and `f32::max` is a call to a library in WebAssembly.
        let beyond_nearest_side = if beyond_x > beyond_y { beyond_x } else { beyond_y };
        beyond_nearest_side - radius
    }
}

/// How much of a pixel a shape covers, from 0 to 1, given the signed distance from the pixel's middle to the shape.
pub fn coverage(distance: f32, pixel_size: f32) -> f32 {
    smoothstep(0.7 * pixel_size, -0.7 * pixel_size, distance)
}

/// How much of the pixel at `point` is covered by ASCII text whose top-left corner is the origin. `dot_size` is the
/// size of one pixel of the font.
pub fn text_coverage(point: Point, text: &str, dot_size: f32, pixel_size: f32) -> f32 {
    let half_height = WIDE_GLYPH_SIDE as f32 * dot_size / 2.0;
    let half_width = half_height * text.len() as f32;
    let distance = point.relative_to(half_width, half_height).distance_to_box(half_width, half_height, 0.0);
    if distance > pixel_size {
        return 0.0;
    }

    let dot_at = |pixel_middle: f32, sample: i32| {
        let offset = (sample as f32 + 0.5) / TEXT_SAMPLES as f32 - 0.5;
        ((pixel_middle + offset * pixel_size) / dot_size).floor() as i32
    };
    let mut inked_samples = 0;
    for row in 0..TEXT_SAMPLES {
        for column in 0..TEXT_SAMPLES {
            if is_text_inked(text, dot_at(point.x, column), dot_at(point.y, row)) {
                inked_samples += 1;
            }
        }
    }
    inked_samples as f32 / (TEXT_SAMPLES * TEXT_SAMPLES) as f32
}

fn is_text_inked(text: &str, x: i32, y: i32) -> bool {
    if x < 0 {
        return false;
    }
    let Some(character) = text.chars().nth((x / WIDE_GLYPH_SIDE) as usize) else { return false };
    WIDE.glyph(character).is_inked(x % WIDE_GLYPH_SIDE, y)
}
