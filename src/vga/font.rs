//! The 8x8 font.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// The width and height of every glyph.
pub const GLYPH: i32 = 8;

static GLYPHS: LazyLock<FxHashMap<char, u64>> = LazyLock::new(|| {
    let entry = |line: &str| {
        let (code, rows) = line.split_once(' ')?;
        Some((char::from_u32(u32::from_str_radix(code, 16).ok()?)?, u64::from_str_radix(rows, 16).ok()?))
    };
    include_str!("../../assets/font-8x8.txt").lines().filter_map(entry).collect()
});

/// The picture of one character.
#[derive(Clone, Copy)]
pub struct Glyph(u64);

impl Glyph {
    /// A character that the font lacks is a hollow box.
    pub fn of(character: char) -> Self {
        Self(GLYPHS.get(&character).copied().unwrap_or(0x007C_4444_4444_7C00))
    }

    pub fn is_inked(self, x: i32, y: i32) -> bool {
        (0..GLYPH).contains(&x) && (0..GLYPH).contains(&y) && self.0 << (y * GLYPH + x) >> 63 == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_that_the_program_prints_has_a_glyph() {
        for character in (' '..='~').chain("←↑→↓…·éßж".chars()) {
            assert!(GLYPHS.contains_key(&character), "{character}");
        }
        let ell = Glyph::of('L');
        assert!(ell.is_inked(1, 0) && ell.is_inked(5, 6) && !ell.is_inked(6, 0));
    }
}
