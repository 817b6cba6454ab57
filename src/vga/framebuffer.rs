//! Video memory, and the few ways of drawing in it. All drawing clips to the screen.

use super::Dac;
use super::font::{Font, GLYPH, MOST_ROWS, NARROW};
use crate::geom::{VgaPos, VgaRect};

pub const WIDTH: usize = 320;
pub const HEIGHT: usize = 200;
pub const SCREEN: VgaRect = VgaRect::new(0, 0, WIDTH as i32, HEIGHT as i32);

/// Everything that the monitor is sent.
#[derive(Clone, PartialEq, Eq)]
pub struct Framebuffer {
    /// The pixel (x, y) is the byte `y * 320 + x`.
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
        SCREEN.contains(pixel).then(|| self.bytes[pixel.y as usize * WIDTH + pixel.x as usize])
    }

    pub fn put(&mut self, pixel: VgaPos, colour: u8) {
        if SCREEN.contains(pixel) {
            self.bytes[pixel.y as usize * WIDTH + pixel.x as usize] = colour;
        }
    }

    pub fn fill(&mut self, rect: VgaRect, colour: u8) {
        let rect = rect.clipped(SCREEN);
        for y in rect.y..rect.bottom() {
            self.bytes[y as usize * WIDTH..][rect.x as usize..rect.right() as usize].fill(colour);
        }
    }

    /// Changes the pixels of one colour within `rect` to another.
    pub fn recolour(&mut self, rect: VgaRect, old: u8, new: u8) {
        for pixel in rect.clipped(SCREEN).pixels() {
            if self.get(pixel) == Some(old) {
                self.put(pixel, new);
            }
        }
    }

    /// Draws the outermost pixels of `rect`.
    pub fn outline(&mut self, rect: VgaRect, colour: u8) {
        self.bevel(rect, colour, colour);
    }

    /// An outline in one colour above and to the left, and in another below and to the right.
    pub fn bevel(&mut self, rect: VgaRect, upper: u8, lower: u8) {
        self.fill(VgaRect { height: 1, ..rect }, upper);
        self.fill(VgaRect { width: 1, ..rect }, upper);
        self.fill(VgaRect { y: rect.bottom() - 1, height: 1, ..rect }, lower);
        self.fill(VgaRect { x: rect.right() - 1, width: 1, ..rect }, lower);
    }

    /// Draws one line of text over what is there, and returns where the next character would go.
    pub fn text(&mut self, at: VgaPos, text: &str, colour: u8) -> VgaPos {
        self.text_in(&NARROW, at, text, colour)
    }

    pub fn text_in(&mut self, font: &Font, mut at: VgaPos, text: &str, colour: u8) -> VgaPos {
        for glyph in text.chars().map(|character| font.glyph(character)) {
            for ink in
                VgaRect::new(0, 0, GLYPH, MOST_ROWS).pixels().filter(|ink| glyph.is_inked(ink.x, ink.y))
            {
                self.put(VgaPos::new(at.x + ink.x, at.y + ink.y), colour);
            }
            at.x += glyph.advance;
        }
        at
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_is_linear_and_drawing_clips() {
        let mut screen = Framebuffer::default();
        screen.fill(VgaRect::new(318, 198, 50, 50), 7);
        screen.fill(VgaRect::new(-9, 5, 4, 4), 7);
        screen.text(VgaPos::new(320, 0), "hidden", 7);
        let lit: Vec<_> = (0..64000).filter(|&offset| screen.bytes[offset] == 7).collect();
        assert_eq!(lit, [63678, 63679, 63998, 63999]);
    }
}
