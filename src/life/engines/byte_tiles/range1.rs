//! One generation of a rule in which a cell sees only its 3x3 neighbourhood.
//!
//! The *candidates* are the cells that changed last time, with their neighbours. No other cell can change.
//!
//! ```text
//! grow each mask of changed cells by one cell, into the next tiles where need be
//! for each tile with candidates:
//!     for each row with candidates:
//!         copy that row and the two beside it, with one more cell at each end
//!         let the rule list the candidates that change, with their new states
//! write the listed cells
//! ```

use rustc_hash::FxHashMap;

use super::map::TileMap;
use super::tile::{self, EMPTY_MASK, Overlap, SIDE, TileCells, TileMask};
use crate::geom::{CellPos, CellRect};
use crate::life::rules::{CellWrite, Phase, Range1Rule};

/// Roughly the nanoseconds that a tile with candidates takes, besides the candidates themselves.
const TILE_OVERHEAD: u64 = 400;
/// Roughly the nanoseconds that one candidate takes.
const CANDIDATE_COST: u64 = 6;
/// Roughly the nanoseconds that a tile takes in all, in a typical busy pattern.
pub const BUSY_TILE_COST: u64 = 3000;

/// A tile's side with one more cell at each end.
const PADDED_SIDE: usize = SIDE + 2;

/// The cells of one tile that may change.
#[derive(Clone)]
struct Candidates {
    corner: CellPos,
    mask: TileMask,
}

/// What remains to be computed of a generation.
#[derive(Clone)]
pub struct Range1Work {
    rule: &'static dyn Range1Rule,
    tiles: Vec<Candidates>,
}

/// The cells that change in some tiles.
#[derive(Default)]
pub struct Range1Part {
    /// The writes of one tile are together.
    writes: Vec<CellWrite>,
    /// Each tile's corner, and how many of the writes are its own.
    write_counts: Vec<(CellPos, usize)>,
    pub cost: u64,
}

impl Range1Work {
    /// If there is a board, no cell outside it is a candidate.
    pub fn plan(rule: &'static dyn Range1Rule, map: &TileMap, board: Option<CellRect>) -> Self {
        let mut tiles = find_candidates(map);
        if let Some(board) = board {
            tiles.retain_mut(|candidates| candidates.clip(board));
        }
        Self { rule, tiles }
    }

    pub fn is_done(&self) -> bool {
        self.tiles.is_empty()
    }

    /// Computes tiles until they have cost `allowance` nanoseconds or none is left.
    pub fn compute_part(&mut self, map: &TileMap, phase: Phase, allowance: u64) -> Range1Part {
        let mut part = Range1Part::default();
        while part.cost < allowance
            && let Some(candidates) = self.tiles.last()
        {
            self.compute_tile(map, candidates, phase, &mut part);
            self.tiles.pop();
        }
        part
    }

    fn compute_tile(&self, map: &TileMap, candidates: &Candidates, phase: Phase, part: &mut Range1Part) {
        let nine_tiles: [&TileCells; 9] = std::array::from_fn(|index| {
            let right = index as i64 % 3 - 1;
            let down = index as i64 / 3 - 1;
            map.cells(tile::neighbour(candidates.corner, right, down))
        });
        let earlier_writes = part.writes.len();
        // Padded row y + 1 is the tile's row y. A row is copied only when a candidate needs it.
        let mut padded = [[0; PADDED_SIDE]; PADDED_SIDE];
        let mut first_uncopied = 0;
        for (y, &bits) in candidates.mask.iter().enumerate() {
            if bits == 0 {
                continue;
            }
            for padded_y in first_uncopied.max(y)..y + 3 {
                copy_padded_row(&nine_tiles, padded_y, &mut padded);
            }
            first_uncopied = y + 3;
            let three_rows = [&padded[y], &padded[y + 1], &padded[y + 2]];
            self.rule.step_row(three_rows, y as u8, bits, phase, &mut part.writes);
            part.cost += CANDIDATE_COST * u64::from(bits.count_ones());
        }
        part.cost += TILE_OVERHEAD;
        let write_count = part.writes.len() - earlier_writes;
        if write_count > 0 {
            part.write_counts.push((candidates.corner, write_count));
        }
    }
}

impl Range1Part {
    pub fn write_to(&self, map: &mut TileMap) {
        let mut start = 0;
        for &(corner, count) in &self.write_counts {
            map.write_cells(corner, self.writes[start..][..count].iter().copied());
            start += count;
        }
    }
}

impl Candidates {
    /// Drops the cells outside `board`. Returns false if the whole tile is outside.
    fn clip(&mut self, board: CellRect) -> bool {
        let rect = tile::rect_of(self.corner);
        if board.encloses(rect) {
            return true;
        }
        if board.intersection(rect).is_none() {
            return false;
        }
        let overlap = Overlap::of(self.corner, board);
        for (y, bits) in self.mask.iter_mut().enumerate() {
            *bits &= if overlap.rows.contains(&y) { overlap.column_bits() } else { 0 };
        }
        true
    }
}

/// Grows the masks of changed cells by one cell in every direction.
fn find_candidates(map: &TileMap) -> Vec<Candidates> {
    let expected_tiles = 2 * map.changed().len();
    let mut tiles: Vec<Candidates> = Vec::with_capacity(expected_tiles);
    let mut indices = FxHashMap::with_capacity_and_hasher(expected_tiles, Default::default());
    for (&corner, changed) in map.changed() {
        let tall = grow_vertically(changed);
        let columns = tile::columns_in_use(changed);
        for right in -1..=1 {
            if grow_sideways(columns, right) == 0 {
                continue;
            }
            // This adds `rows`, grown sideways, to a neighbouring tile's mask from `first_row` on.
            let mut add = |down: i64, first_row: usize, rows: &[u64]| {
                let corner = tile::neighbour(corner, right, down);
                let index = *indices.entry(corner).or_insert_with(|| {
                    tiles.push(Candidates { corner, mask: EMPTY_MASK });
                    tiles.len() - 1
                });
                for (bits, &row) in tiles[index].mask[first_row..].iter_mut().zip(rows) {
                    *bits |= grow_sideways(row, right);
                }
            };
            add(0, 0, &tall[1..=SIDE]);
            if grow_sideways(tall[0], right) != 0 {
                add(-1, SIDE - 1, &tall[..1]);
            }
            if grow_sideways(tall[SIDE + 1], right) != 0 {
                add(1, 0, &tall[SIDE + 1..]);
            }
        }
    }
    tiles
}

/// The cells of a mask with those above and below them. The result starts one row above the tile.
fn grow_vertically(mask: &TileMask) -> [u64; PADDED_SIDE] {
    let mut tall = [0; PADDED_SIDE];
    for offset in 0..3 {
        for (tall_bits, bits) in tall[offset..].iter_mut().zip(mask) {
            *tall_bits |= bits;
        }
    }
    tall
}

/// The cells of a row with those beside them, as far as they lie in the tile that is -1, 0 or 1 tiles to the right.
#[inline(always)]
fn grow_sideways(bits: u64, right: i64) -> u64 {
    match right {
        0 => bits << 1 | bits | bits >> 1,
        1 => bits >> (SIDE - 1),
        _ => bits << (SIDE - 1),
    }
}

/// Copies one row of the middle of nine tiles, with one more cell at each end. Padded row 0 is above the tile.
fn copy_padded_row(
    nine_tiles: &[&TileCells; 9],
    padded_y: usize,
    padded: &mut [[u8; PADDED_SIDE]; PADDED_SIDE],
) {
    // The first padded row comes from the top three tiles, the last from the bottom three, and the rest from the
    // middle three.
    let west_tile = padded_y.div_ceil(SIDE) * 3;
    let y = (padded_y + SIDE - 1) % SIDE;
    let row = &mut padded[padded_y];
    row[0] = nine_tiles[west_tile][y][SIDE - 1];
    row[1..=SIDE].copy_from_slice(&nine_tiles[west_tile + 1][y]);
    row[SIDE + 1] = nine_tiles[west_tile + 2][y][0];
}
