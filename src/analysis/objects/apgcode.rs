//! Writes apgcodes, the Life community's standard identifiers for objects.
//!
//! A code such as `xq4_153` has a prefix and a picture. The prefix is `xs` and the population for a still life, `xp`
//! and the period for an oscillator, and `xq` and the period for a spaceship.
//!
//! The picture is in extended Wechsler format. The cells are cut into bands of five rows, and each column of a band
//! is one digit in base 32, whose lowest bit is the top row:
//!
//! ```text
//! o o o    1
//! . . o    2
//! . o .    4
//! 1 5 3
//! ```
//!
//! `z` starts the next band. A run of empty columns is `0` for one, `w` for two, `x` for three, and `y` and a digit
//! for 4 to 39. Of all the phases and orientations, the one with the shortest picture is used, and of those the first
//! in the alphabet.
//!
//! Under a Generations rule the picture has several layers, joined by `_`: one for each of the
//! [bits of a state](BlockRule::apgcode_bits).

use std::collections::BTreeMap;

use super::object::{CellList, ObjectKind};
use crate::geom::{CellPos, CellRect};
use crate::life::BlockRule;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const BAND_HEIGHT: i64 = 5;
const LONGEST_GAP: i64 = 39;

/// `phases` holds the cells of each generation of one period.
pub fn encode(phases: &[CellList], kind: ObjectKind, rule: BlockRule) -> String {
    let is_hexagonal = rule.is_hexagonal();
    let prefix = match kind {
        ObjectKind::StillLife => format!("xs{}", phases[0].len()),
        ObjectKind::Oscillator => format!("xp{}", phases.len()),
        ObjectKind::Spaceship => format!("xq{}", phases.len()),
    };
    let rotations = if is_hexagonal { 6 } else { 4 };
    let mut pictures = Vec::new();
    for phase in phases {
        let mut cells: Vec<_> = phase.iter().map(|&(cell, state)| (cell, rule.apgcode_bits(state))).collect();
        for _ in 0..rotations {
            for (cell, _) in &mut cells {
                *cell = rotated(*cell, is_hexagonal);
            }
            let reflected_cells: Vec<_> =
                cells.iter().map(|&(cell, bits)| (CellPos::new(cell.y, cell.x), bits)).collect();
            pictures.push(picture(&cells));
            pictures.push(picture(&reflected_cells));
        }
    }
    let best_picture = pictures.into_iter().min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    format!("{prefix}_{}", best_picture.unwrap_or_default())
}

/// Turns a cell about the origin, by a sixth of a turn on a hexagonal lattice and a quarter on a square one.
fn rotated(cell: CellPos, is_hexagonal: bool) -> CellPos {
    if is_hexagonal { CellPos::new(cell.x - cell.y, cell.x) } else { CellPos::new(-cell.y, cell.x) }
}

/// Each cell comes with the bits of its state.
fn picture(cells: &[(CellPos, u16)]) -> String {
    let Some(bounds) = CellRect::around(cells.iter().map(|&(cell, _)| cell)) else { return String::new() };
    let highest_bits = cells.iter().map(|&(_, bits)| bits).max().unwrap_or(1);
    let mut layers = Vec::new();
    for bit in 0..=highest_bits.ilog2() {
        let places =
            cells.iter().filter(|(_, bits)| bits >> bit & 1 == 1).map(|&(cell, _)| cell - bounds.min);
        let text = layer(places);
        layers.push(if text.is_empty() { "0".into() } else { text });
    }
    layers.join("_")
}

/// The `places` count from the top-left corner of the whole picture.
fn layer(places: impl Iterator<Item = CellPos>) -> String {
    let mut text = String::new();
    let mut digits_by_band_and_x = BTreeMap::<(i64, i64), usize>::new();
    for place in places {
        let digit = digits_by_band_and_x.entry((place.y / BAND_HEIGHT, place.x)).or_default();
        *digit |= 1 << (place.y % BAND_HEIGHT);
    }

    let mut current_band = 0;
    let mut next_x = 0;
    for ((band, x), digit) in digits_by_band_and_x {
        while current_band < band {
            text.push('z');
            current_band += 1;
            next_x = 0;
        }
        push_empty_columns(&mut text, x - next_x);
        text.push(DIGITS[digit].into());
        next_x = x + 1;
    }
    text
}

fn push_empty_columns(text: &mut String, mut count: i64) {
    while count > 0 {
        let gap = count.min(LONGEST_GAP);
        match gap {
            1 => text.push('0'),
            2 => text.push('w'),
            3 => text.push('x'),
            _ => text.extend(['y', DIGITS[gap as usize - 4].into()]),
        }
        count -= gap;
    }
}
