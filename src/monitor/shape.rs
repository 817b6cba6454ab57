//! Small tools for shading: distances to shapes, blends, noise and the output encoding.

use crate::vga::font::{GLYPH, WIDE};

/// Linear red, green and blue.
pub type Light = [f32; 3];

/// A point on the case, in units that are pixels when the case is 1280 wide.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn from(self, x: f32, y: f32) -> Self {
        Self { x: self.x - x, y: self.y - y }
    }

    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The distance outside a rounded box centred on the origin; negative inside it.
    pub fn outside_box(self, half_width: f32, half_height: f32, radius: f32) -> f32 {
        let (x, y) = (self.x.abs() - half_width + radius, self.y.abs() - half_height + radius);
        Self { x: x.max(0.0), y: y.max(0.0) }.length() + x.max(y).min(0.0) - radius
    }

    /// How much of a pixel of size `pixel` is covered by text that starts at the origin.
    pub fn ink(self, text: &str, dot: f32, pixel: f32) -> f32 {
        if self.outside_text(text, dot) > pixel {
            return 0.0;
        }
        let inked = |sample: &i32| {
            let offset = |step: i32| (step as f32 - 1.5) / 4.0 * pixel;
            let [x, y] =
                [self.x + offset(sample % 4), self.y + offset(sample / 4)].map(|v| (v / dot).floor() as i32);
            let character =
                usize::try_from(x.div_euclid(GLYPH)).ok().and_then(|index| text.chars().nth(index));
            character.is_some_and(|character| WIDE.glyph(character).is_inked(x % GLYPH, y))
        };
        (0..16).filter(inked).count() as f32 / 16.0
    }

    fn outside_text(self, text: &str, dot: f32) -> f32 {
        let half = GLYPH as f32 * dot / 2.0;
        let half_width = half * text.len() as f32;
        self.from(half_width, half).outside_box(half_width, half, 0.0)
    }
}

/// Rises smoothly from 0 at `from` to 1 at `to`, whichever is the greater.
pub fn ease(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

pub fn blend(from: Light, to: Light, amount: f32) -> Light {
    std::array::from_fn(|i| from[i] + (to[i] - from[i]) * amount)
}

pub fn add(base: Light, extra: Light, amount: f32) -> Light {
    std::array::from_fn(|i| base[i] + extra[i] * amount)
}

/// A fixed random value from −1 to 1 for each pixel.
pub fn grain(x: u32, y: u32) -> f32 {
    let mixed = (x | y << 16).wrapping_mul(0x2545_F491);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x9E37_79B9);
    (mixed ^ mixed >> 13).wrapping_mul(0x2545_F491) as i32 as f32 / i32::MAX as f32
}

/// Adding 2^23 leaves a small number, rounded, in the low bits of the float. Unlike `as`, it vectorises.
pub const ROUNDER: f32 = 8_388_608.0;

/// Light as a `0x00RRGGBB` pixel.
#[inline(always)]
pub fn encode([red, green, blue]: Light) -> u32 {
    #[inline(always)]
    fn byte(light: f32) -> u32 {
        let light = if light < 1.0 { light } else { 1.0 };
        (light.sqrt() * 255.0 + ROUNDER).to_bits() & 255
    }
    byte(red) << 16 | byte(green) << 8 | byte(blue)
}
