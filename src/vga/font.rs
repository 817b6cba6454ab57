//! The two fonts.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// 8x8, as a DOS program had it: for titles, and for the case.
pub static WIDE: LazyLock<Font> = LazyLock::new(|| Font::read(include_str!("../../assets/font-8x8.txt")));
/// Nine rows high, and each glyph only as wide as it needs: for everything else.
pub static NARROW: LazyLock<Font> =
    LazyLock::new(|| Font::read(include_str!("../../assets/font-narrow.txt")));

/// The width and height of a wide glyph.
pub const GLYPH: i32 = 8;
pub(super) const MOST_ROWS: i32 = 9;

pub struct Font(FxHashMap<char, Glyph>);

/// The picture of one character.
#[derive(Clone, Copy)]
pub struct Glyph {
    /// From the top, with the leftmost pixel in the highest bit.
    rows: [u8; MOST_ROWS as usize],
    /// From its left edge to that of the next.
    pub advance: i32,
}

impl Font {
    fn read(source: &str) -> Self {
        let entry = |line: &str| {
            let (code, advance, hex) = match line.split(' ').collect::<Vec<_>>()[..] {
                [code, hex] => (code, GLYPH, hex),
                [code, width, hex] => (code, width.parse::<i32>().ok()? + 1, hex),
                _ => return None,
            };
            let row =
                |row: usize| hex.get(2 * row..2 * row + 2).and_then(|byte| u8::from_str_radix(byte, 16).ok());
            let rows = std::array::from_fn(|index| row(index).unwrap_or(0));
            Some((char::from_u32(u32::from_str_radix(code, 16).ok()?)?, Glyph { rows, advance }))
        };
        Self(source.lines().filter_map(entry).collect())
    }

    /// A character that the font lacks is a hollow box.
    pub fn glyph(&self, character: char) -> Glyph {
        let missing = Glyph { rows: [0, 0xF0, 0x90, 0x90, 0x90, 0x90, 0xF0, 0, 0], advance: 5 };
        self.0.get(&character).copied().unwrap_or(missing)
    }

    pub fn width_of(&self, text: &str) -> i32 {
        text.chars().map(|character| self.glyph(character).advance).sum()
    }
}

impl Glyph {
    pub fn is_inked(self, x: i32, y: i32) -> bool {
        (0..GLYPH).contains(&x) && (0..MOST_ROWS).contains(&y) && self.rows[y as usize] << x >= 0x80
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_that_the_program_prints_has_a_glyph() {
        for character in (' '..='~').chain("←↑→↓…·éßж".chars()) {
            assert!(WIDE.0.contains_key(&character) && NARROW.0.contains_key(&character), "{character}");
        }
        let ell = WIDE.glyph('L');
        assert!(ell.is_inked(1, 0) && ell.is_inked(5, 6) && !ell.is_inked(6, 0));
        assert!(NARROW.0.contains_key(&'✓') && NARROW.width_of("Pentadecathlon") < 14 * 5);
    }
}
