//! One generation of a rule in which a cell sees beyond its 3x3 block.
//!
//! What may change is stepped in patches that are several times as wide as the range, so that their margins
//! are a bounded share of the work.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::dispatch;
use rustc_hash::FxHashMap;

use super::tile::{self, EMPTY, Row, SIDE, corner_of, corners_in};
use super::{ByteTile, ByteTiles};
use crate::geom::{CellPos, CellRect};
use crate::life::Topology;
use crate::life::engines::kernel::chosen_level;
use crate::life::engines::tiles::Tiles;
use crate::life::rules::{LongRangeRule, Patch, Phase};

/// The least side of the regions into which the work is cut. Long rows make good use of vectors, and small regions
/// take in less that lies still.
const LEAST_REGION: usize = 256;

impl ByteTiles {
    /// Returns roughly the nanoseconds that it took. None, and no change, if it may need over `room` more bytes.
    pub(super) fn step_far(&mut self, rule: &dyn LongRangeRule, phase: Phase, room: u64) -> Option<u64> {
        let (range, level) = (rule.range() as i64, chosen_level());
        let areas = self.unsettled_areas(range);
        if areas.iter().flat_map(|&rect| corners_in(rect)).count() as u64 * self.tile_memory() > room {
            return None;
        }
        let origin = self.topology.board().map_or(CellPos::default(), |board| board.min);
        let cells_in = |rect: CellRect| (rect.width() * rect.height()) as usize;
        // The areas one after another, with a row's worth of slack at each end.
        let mut next = vec![0; SIDE + areas.iter().map(|&rect| cells_in(rect)).sum::<usize>() + SIDE];
        let (mut cells, mut start, mut seen) = (Vec::new(), 0, 0);
        for &rect in &areas {
            self.gather(rect.grown(range), &mut cells);
            let (width, height) = (rect.width() as usize, rect.height() as usize);
            let patch = Patch { cells: &cells, width, height, corner: rect.min - origin, phase, level };
            rule.step(&patch, &mut next[SIDE + start..][..cells_in(rect)]);
            (start, seen) = (start + cells_in(rect), seen + cells.len() as u64);
        }
        self.stirred.clear();
        let mut next = &next[..];
        for rect in areas {
            for corner in corners_in(rect) {
                dispatch!(level, _simd => self.rewrite(corner, rect, next));
            }
            next = &next[cells_in(rect)..];
        }
        Some(seen * rule.cost() / 1000)
    }

    /// Rectangles that hold every cell that sees a stirred one. No two touch the same square.
    fn unsettled_areas(&self, range: i64) -> Vec<CellRect> {
        let stirred = self.stirred.iter().filter_map(|(&corner, mask)| tile::bounds(corner, mask));
        let rects: Vec<_> =
            stirred.flat_map(|rect| self.parts_of(rect.grown(range))).map(|(rect, _)| rect).collect();
        let Some(all) = rects.iter().copied().reduce(CellRect::union) else { return rects };
        // Regions start where the work does, so that a small pattern is in one.
        let first = corner_of(all.min);
        let side = (4 * range as usize).next_multiple_of(SIDE).max(LEAST_REGION) as i64;
        let place_of = |cell: CellPos| CellPos::new((cell.x - first.x) / side, (cell.y - first.y) / side);
        let mut areas = FxHashMap::<CellPos, CellRect>::default();
        for rect in rects {
            for place in CellRect::spanning(place_of(rect.min), place_of(rect.max)).cells() {
                let min = first + place.times(side);
                if let Some(part) =
                    rect.intersection(CellRect { min, max: min + CellPos::new(side - 1, side - 1) })
                {
                    areas.entry(place).and_modify(|area| *area = area.union(part)).or_insert(part);
                }
            }
        }
        areas.into_values().collect()
    }

    /// The parts of the board that are seen in `rect`, each with how far it is moved to lie there.
    fn parts_of(&self, rect: CellRect) -> impl Iterator<Item = (CellRect, CellPos)> {
        let board = self.topology.board().unwrap_or(CellRect::EVERYWHERE);
        let copy_at = |cell: CellPos| match self.topology {
            Topology::Wrap(_) => CellPos::new(
                (cell.x - board.min.x).div_euclid(board.width()),
                (cell.y - board.min.y).div_euclid(board.height()),
            ),
            _ => CellPos::default(),
        };
        CellRect::spanning(copy_at(rect.min), copy_at(rect.max)).cells().filter_map(move |copy| {
            let offset = CellPos::new(copy.x * board.width(), copy.y * board.height());
            Some((rect.moved(offset.times(-1)).intersection(board)?, offset))
        })
    }

    /// Fills `cells` with those that are seen in `rect`, in reading order.
    fn gather(&self, rect: CellRect, cells: &mut Vec<u8>) {
        let width = rect.width() as usize;
        cells.clear();
        cells.resize(width * rect.height() as usize, 0);
        for (part, offset) in self.parts_of(rect) {
            for (&corner, held) in corners_in(part).filter_map(|corner| self.squares.get_key_value(&corner)) {
                let (columns, rows) = shared(corner, part);
                let place =
                    corner + CellPos::new(columns.start as i64, rows.start as i64) + offset - rect.min;
                let pairs = cells[place.y as usize * width + place.x as usize..]
                    .chunks_mut(width)
                    .zip(&held.cells[rows]);
                // A copy of a fixed length is quicker.
                if columns.len() == SIDE {
                    pairs.for_each(|(to, row)| to[..SIDE].copy_from_slice(row));
                } else {
                    pairs.for_each(|(to, row)| to[..columns.len()].copy_from_slice(&row[columns.clone()]));
                }
            }
        }
    }

    /// Gives a square its part of `rect`, and stirs a rectangle round what that changes. The cells of `rect` are
    /// in `next` with a row's worth of slack at each end, so that only whole rows need be handled.
    #[inline(always)]
    fn rewrite(&mut self, corner: CellPos, rect: CellRect, next: &[u8]) {
        let ((columns, rows), mut inside) = (shared(corner, rect), [0; SIDE]);
        inside[columns].fill(u8::MAX);
        let (first, width) = (corner - rect.min, rect.width());
        let new_row =
            |y: usize| &next[(SIDE as i64 + (first.y + y as i64) * width + first.x) as usize..][..SIDE];
        let old = self.square(corner);
        let differs =
            |&y: &usize| flips(&old[y], new_row(y), &inside).iter().fold(0, |any, flip| any | flip) != 0;
        let Some(top) = rows.clone().find(differs) else { return };
        let bottom = rows.rev().find(differs).unwrap_or(top);

        let held =
            self.squares.entry(corner).or_insert_with(|| ByteTile { cells: EMPTY.into(), population: 0 });
        let (mut flipped, mut gains) = ([0; SIDE], [0i8; SIDE]);
        for (row, y) in Arc::make_mut(&mut held.cells)[top..=bottom].iter_mut().zip(top..) {
            let flips = flips(row, new_row(y), &inside);
            for x in 0..SIDE {
                let is_occupied = row[x] != flips[x];
                gains[x] = gains[x].wrapping_add(i8::from(is_occupied) - i8::from(row[x] != 0));
                row[x] ^= flips[x];
                flipped[x] |= flips[x];
            }
        }
        let gain: i16 = gains.into_iter().map(i16::from).sum();
        held.population = held.population.wrapping_add_signed(gain);
        self.population = self.population.wrapping_add_signed(gain.into());
        if held.population == 0 {
            self.squares.remove(&corner);
        }
        self.stirred.entry(corner).or_insert([0; SIDE])[top..=bottom].fill(tile::occupied(&flipped));
    }
}

/// The bits in which two rows differ, among those that are set in `inside`.
#[inline(always)]
fn flips(old: &Row, new: &[u8], inside: &Row) -> Row {
    let mut flips = *old;
    for x in 0..SIDE {
        flips[x] = (flips[x] ^ new[x]) & inside[x];
    }
    flips
}

/// The columns and the rows of a square that are in `rect`, which touches it.
fn shared(corner: CellPos, rect: CellRect) -> (Range<usize>, Range<usize>) {
    let (min, max) = (rect.min - corner, rect.max - corner);
    let span = |min: i64, max: i64| min.max(0) as usize..(max + 1).min(SIDE as i64) as usize;
    (span(min.x, max.x), span(min.y, max.y))
}
