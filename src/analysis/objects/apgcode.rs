//! The apgcode: the Life community's standard identifier for an object, such as `xq4_153`.

use std::collections::BTreeMap;

use super::object::Cells;
use crate::geom::{CellPos, CellRect};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The code of the phase and orientation that spell shortest, and then first in the alphabet.
pub fn of(phases: &[Cells], moves: bool, hexagonal: bool) -> String {
    let prefix = match phases {
        _ if moves => format!("xq{}", phases.len()),
        [only] => format!("xs{}", only.len()),
        _ => format!("xp{}", phases.len()),
    };
    let turn = |cell: CellPos| {
        if hexagonal { CellPos::new(cell.x - cell.y, cell.x) } else { CellPos::new(-cell.y, cell.x) }
    };
    let mut spellings = Vec::new();
    for phase in phases {
        let mut cells: Vec<CellPos> = phase.iter().map(|&(cell, _)| cell).collect();
        for _ in 0..if hexagonal { 6 } else { 4 } {
            cells.iter_mut().for_each(|cell| *cell = turn(*cell));
            spellings.push(spell(cells.iter().copied()));
            spellings.push(spell(cells.iter().map(|cell| CellPos::new(cell.y, cell.x))));
        }
    }
    let best = spellings.into_iter().min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    format!("{prefix}_{}", best.unwrap_or_default())
}

/// The extended Wechsler format: bands of five rows, a base-32 digit for each column of a band,
/// `z` between bands, and `w`, `x` and `y` for runs of empty columns.
fn spell(cells: impl Iterator<Item = CellPos> + Clone) -> String {
    let corner = CellRect::around(cells.clone()).map_or(CellPos::default(), |bounds| bounds.min);
    let mut columns = BTreeMap::<(i64, i64), usize>::new();
    for cell in cells.map(|cell| cell - corner) {
        *columns.entry((cell.y / 5, cell.x)).or_default() |= 1 << (cell.y % 5);
    }
    let mut text = String::new();
    let (mut band_now, mut x_now) = (0, 0);
    for ((band, x), bits) in columns {
        while band_now < band {
            text.push('z');
            (band_now, x_now) = (band_now + 1, 0);
        }
        while x_now < x {
            let gap = (x - x_now).min(39);
            match gap {
                1..=3 => text.push(['0', 'w', 'x'][gap as usize - 1]),
                _ => text.extend(['y', DIGITS[gap as usize - 4].into()]),
            }
            x_now += gap;
        }
        text.push(DIGITS[bits].into());
        x_now += 1;
    }
    text
}
