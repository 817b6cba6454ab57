//! Video memory, and the few ways of drawing in it. All drawing is clipped to the screen.

use super::dac::Dac;
use super::font::{Font, GLYPH_COLUMNS, GLYPH_ROWS, NARROW};
use crate::geom::{VgaPos, VgaRect};

pub const WIDTH: usize = 320;
pub const HEIGHT: usize = 200;
pub const VGA_SCREEN: VgaRect = VgaRect::new(0, 0, WIDTH as i32, HEIGHT as i32);

/// Where a pixel of the screen is in video memory, or in any other list that has a value for each pixel.
pub fn offset_of(pixel: VgaPos) -> usize {
    pixel.y as usize * WIDTH + pixel.x as usize
}

/// Everything that the monitor is sent.
#[derive(Clone, PartialEq, Eq)]
pub struct Framebuffer {
    /// The DAC entry of each pixel, in reading order.
    pub bytes: Box<[u8; WIDTH * HEIGHT]>,
    pub dac: Dac,
}

impl Default for Framebuffer {
    fn default() -> Self {
        Self { bytes: Box::new([0; WIDTH * HEIGHT]), dac: Dac::default() }
    }
}

impl Framebuffer {
    pub fn get(&self, pixel: VgaPos) -> Option<u8> {
        VGA_SCREEN.contains(pixel).then(|| self.bytes[offset_of(pixel)])
    }

    pub fn put(&mut self, pixel: VgaPos, colour: u8) {
        if VGA_SCREEN.contains(pixel) {
            self.bytes[offset_of(pixel)] = colour;
        }
    }

    pub fn fill(&mut self, rect: VgaRect, colour: u8) {
        let rect = rect.clipped(VGA_SCREEN);
        for y in rect.y..rect.bottom() {
            let start = offset_of(VgaPos::new(rect.x, y));
            self.bytes[start..][..rect.width as usize].fill(colour);
        }
    }

    /// Changes the pixels of one colour within `rect` to another.
    pub fn recolour(&mut self, rect: VgaRect, old: u8, new: u8) {
        for pixel in rect.clipped(VGA_SCREEN).pixels() {
            if self.get(pixel) == Some(old) {
                self.put(pixel, new);
            }
        }
    }

    /// Draws the outermost pixels of `rect`.
    pub fn outline(&mut self, rect: VgaRect, colour: u8) {
        self.bevel(rect, colour, colour);
    }

    /// Draws an outline in two colours, which makes `rect` look raised or sunken.
    pub fn bevel(&mut self, rect: VgaRect, top_and_left: u8, bottom_and_right: u8) {
        self.fill(VgaRect { height: 1, ..rect }, top_and_left);
        self.fill(VgaRect { width: 1, ..rect }, top_and_left);
        self.fill(VgaRect { y: rect.bottom() - 1, height: 1, ..rect }, bottom_and_right);
        self.fill(VgaRect { x: rect.right() - 1, width: 1, ..rect }, bottom_and_right);
    }

    /// Draws one line in the narrow font over what is there, and returns where the next character would go.
    pub fn text(&mut self, top_left: VgaPos, text: &str, colour: u8) -> VgaPos {
        self.text_in(&NARROW, top_left, text, colour)
    }

    /// Does the same in any font.
    pub fn text_in(&mut self, font: &Font, top_left: VgaPos, text: &str, colour: u8) -> VgaPos {
        let mut corner = top_left;
        for character in text.chars() {
            let glyph = font.glyph(character);
            for y in 0..GLYPH_ROWS {
                for x in 0..GLYPH_COLUMNS {
                    if glyph.is_inked(x, y) {
                        self.put(VgaPos::new(corner.x + x, corner.y + y), colour);
                    }
                }
            }
            corner.x += glyph.advance;
        }
        corner
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vga::colour::GREY;

    #[test]
    fn memory_is_linear_and_drawing_clips() {
        let mut screen = Framebuffer::default();
        screen.fill(VgaRect::new(318, 198, 50, 50), GREY);
        screen.fill(VgaRect::new(-9, 5, 4, 4), GREY);
        screen.fill(VgaRect::new(400, 190, 4, 40), GREY);
        screen.text(VgaPos::new(320, 0), "hidden", GREY);
        let lit: Vec<usize> = (0..64_000).filter(|&offset| screen.bytes[offset] == GREY).collect();
        assert_eq!(lit, [63_678, 63_679, 63_998, 63_999]);
    }
}
