//! The two bitmap fonts, which are read from text files that are built into the program.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// An 8x8 font such as a DOS program had, for titles and for the case.
pub static WIDE: LazyLock<Font> = LazyLock::new(|| Font::parse(include_str!("../../assets/font-8x8.txt")));
/// The font for everything else. Its glyphs are nine rows high, and each is only as wide as it needs to be.
pub static NARROW: LazyLock<Font> =
    LazyLock::new(|| Font::parse(include_str!("../../assets/font-narrow.txt")));

/// The width and the height of a glyph of the wide font.
pub const WIDE_GLYPH_SIDE: i32 = 8;
/// Every glyph of either font fits in this many columns and rows.
pub(super) const GLYPH_COLUMNS: i32 = 8;
pub(super) const GLYPH_ROWS: i32 = 9;

/// This stands in for a character that a font lacks.
const HOLLOW_BOX: Glyph = Glyph { rows: [0, 0xF0, 0x90, 0x90, 0x90, 0x90, 0xF0, 0, 0], advance: 5 };

pub struct Font {
    glyphs: FxHashMap<char, Glyph>,
}

/// The picture of one character.
#[derive(Clone, Copy)]
pub struct Glyph {
    /// The rows run from the top, and each has its leftmost pixel in the highest bit.
    rows: [u8; GLYPH_ROWS as usize],
    /// The pixels from its left edge to that of the next glyph.
    pub advance: i32,
}

impl Font {
    fn parse(source: &str) -> Self {
        let lines = source.lines().filter(|line| !line.starts_with('#'));
        let glyphs = lines.map(|line| parse_line(line).expect("the built-in fonts are well formed"));
        Self { glyphs: glyphs.collect() }
    }

    pub fn glyph(&self, character: char) -> Glyph {
        self.glyphs.get(&character).copied().unwrap_or(HOLLOW_BOX)
    }

    pub fn width_of(&self, text: &str) -> i32 {
        text.chars().map(|character| self.glyph(character).advance).sum()
    }
}

/// A line has a code point in hex, then in the narrow font the width of the ink, and then the rows in hex.
fn parse_line(line: &str) -> Option<(char, Glyph)> {
    let mut fields = line.split(' ');
    let code_point = u32::from_str_radix(fields.next()?, 16).ok()?;
    let hex_rows = fields.next_back()?;
    let advance = match fields.next() {
        Some(ink_width) => ink_width.parse::<i32>().ok()? + 1,
        None => WIDE_GLYPH_SIDE,
    };

    let mut rows = [0; GLYPH_ROWS as usize];
    for (row, start) in rows.iter_mut().zip((0..hex_rows.len()).step_by(2)) {
        *row = u8::from_str_radix(hex_rows.get(start..start + 2)?, 16).ok()?;
    }
    Some((char::from_u32(code_point)?, Glyph { rows, advance }))
}

impl Glyph {
    /// A position outside the glyph has no ink.
    pub fn is_inked(self, x: i32, y: i32) -> bool {
        let is_inside = (0..GLYPH_COLUMNS).contains(&x) && (0..GLYPH_ROWS).contains(&y);
        is_inside && self.rows[y as usize] & (0x80 >> x) != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_that_the_program_prints_has_a_glyph() {
        for character in (' '..='~').chain("←↑→↓…·éßж".chars()) {
            assert!(WIDE.glyphs.contains_key(&character), "{character}");
            assert!(NARROW.glyphs.contains_key(&character), "{character}");
        }
        assert!(NARROW.glyphs.contains_key(&'✓'));
    }

    #[test]
    fn glyphs_are_the_right_way_round() {
        let ell = WIDE.glyph('L');
        assert!(ell.is_inked(1, 0));
        assert!(ell.is_inked(5, 6));
        assert!(!ell.is_inked(6, 0));
    }

    #[test]
    fn the_narrow_font_takes_under_five_pixels_a_letter() {
        let word = "Pentadecathlon";
        assert!(NARROW.width_of(word) < 5 * word.len() as i32);
    }
}
