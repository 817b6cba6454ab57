//! Places an exact number of cells at random. The cells that a seed gives are promised never to change.
//!
//! 1. Cells are drawn independently, 64 at a time, at about the right density.
//! 2. Random cells are added or removed until the count is exact.
//!
//! Neither step favours any cell, so every arrangement is equally likely. A soup that is over half full is made as its
//! own negative, to keep the second step short.

use rand::Rng;

use super::random::{random_below, random_bits};
use crate::geom::{CellPos, CellRect, Size};
use crate::life::cells::bits::lowest_bits_mask;
use crate::life::cells::strip::Strip;

/// Strips that hold `count` cells of a board, in reading order. Some may be empty.
pub fn uniform_strips(size: Size, count: u64, mut rng: impl Rng) -> impl Iterator<Item = Strip> {
    let is_negative = count > size.area() / 2;
    let drawn_count = if is_negative { size.area() - count } else { count };
    let chance_in_256 = (drawn_count * 256 / size.area()) as u8;
    let mut bitmap = SoupBitmap::random(size, chance_in_256, &mut rng);
    bitmap.correct_count(drawn_count, &mut rng);
    if is_negative {
        bitmap.invert();
    }
    bitmap.into_strips()
}

/// A bit for each cell. Each row is a whole number of words, and the bits beyond the board are zero.
struct SoupBitmap {
    size: Size,
    words_per_row: usize,
    words: Vec<u64>,
}

impl SoupBitmap {
    fn random(size: Size, chance_in_256: u8, rng: &mut impl Rng) -> Self {
        let words_per_row = size.width.div_ceil(u64::BITS) as usize;
        let word_count = words_per_row * size.height as usize;
        let words = (0..word_count).map(|_| random_bits(rng, chance_in_256)).collect();
        let mut bitmap = Self { size, words_per_row, words };
        bitmap.clear_beyond_board();
        bitmap
    }

    fn clear_beyond_board(&mut self) {
        let last_word = self.words_per_row - 1;
        let on_board = lowest_bits_mask(i64::from(self.size.width) - last_word as i64 * Strip::WIDTH);
        for row in self.words.chunks_exact_mut(self.words_per_row) {
            row[last_word] &= on_board;
        }
    }

    fn correct_count(&mut self, wanted: u64, rng: &mut impl Rng) {
        let width = u64::from(self.size.width);
        let mut count: u64 = self.words.iter().map(|word| u64::from(word.count_ones())).sum();
        while count != wanted {
            let index = random_below(rng, self.size.area());
            let x = (index % width) as usize;
            let y = (index / width) as usize;
            let word = &mut self.words[y * self.words_per_row + x / 64];
            let bit = 1 << (x % 64);
            let is_alive = *word & bit != 0;
            if is_alive && count > wanted {
                *word &= !bit;
                count -= 1;
            } else if !is_alive && count < wanted {
                *word |= bit;
                count += 1;
            }
        }
    }

    fn invert(&mut self) {
        for word in &mut self.words {
            *word = !*word;
        }
        self.clear_beyond_board();
    }

    fn into_strips(self) -> impl Iterator<Item = Strip> {
        let board = CellRect::centred(self.size);
        let mut start = board.min;
        self.words.into_iter().map(move |bits| {
            let strip = Strip { start, bits };
            start.x += Strip::WIDTH;
            if start.x > board.max.x {
                start = CellPos::new(board.min.x, start.y + 1);
            }
            strip
        })
    }
}
