//! Stores one generation of cells, and notes which of them have changed.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::tile::{self, DEAD_CELLS, EMPTY_MASK, Overlap, SIDE, TileCells, TileMask, TileRow};
use crate::geom::{CellPos, CellRect};
use crate::life::Strip;
use crate::life::engines::tiles::{extend_bounds, is_lookup_quicker};
use crate::life::rules::CellWrite;

/// The bytes of one tile, with its mask of changed cells and its mask of those that may change next.
pub const TILE_MEMORY: u64 = (size_of::<TileCells>() + 2 * size_of::<TileMask>()) as u64;

#[derive(Clone)]
struct ByteTile {
    /// Copies of a map share these until one of them writes.
    cells: Arc<TileCells>,
    population: u16,
}

impl ByteTile {
    fn empty() -> Self {
        Self { cells: Arc::new(DEAD_CELLS), population: 0 }
    }
}

/// The tiles that hold something, by their corners.
#[derive(Clone, Default)]
pub struct TileMap {
    tiles: FxHashMap<CellPos, ByteTile>,
    /// Every cell that the last generation or a later edit has changed is in these masks. Others may be too.
    changed: FxHashMap<CellPos, TileMask>,
    population: u64,
}

impl TileMap {
    pub fn tile_count(&self) -> u64 {
        self.tiles.len() as u64
    }

    pub fn population(&self) -> u64 {
        self.population
    }

    /// The cells of a tile, if any of them is not dead.
    pub fn get(&self, corner: CellPos) -> Option<&TileCells> {
        self.tiles.get(&corner).map(|tile| &*tile.cells)
    }

    /// The cells of a tile, whether it is stored or not.
    pub fn cells(&self, corner: CellPos) -> &TileCells {
        self.get(corner).unwrap_or(&DEAD_CELLS)
    }

    pub fn changed(&self) -> &FxHashMap<CellPos, TileMask> {
        &self.changed
    }

    pub fn clear_changed(&mut self) {
        self.changed.clear();
    }

    /// A copy in which no cell counts as changed.
    pub fn clone_cells(&self) -> Self {
        Self { tiles: self.tiles.clone(), changed: FxHashMap::default(), population: self.population }
    }

    /// Makes every cell of the tiles that `rect` touches count as changed.
    pub fn mark_tiles_changed(&mut self, rect: CellRect) {
        for corner in tile::corners_in(rect) {
            self.changed.insert(corner, [u64::MAX; SIDE]);
        }
    }

    /// Makes every cell that is not dead count as changed.
    pub fn mark_occupied_changed(&mut self) {
        for (&corner, tile) in &self.tiles {
            let changed = self.changed.entry(corner).or_insert(EMPTY_MASK);
            for (bits, row) in changed.iter_mut().zip(tile.cells.iter()) {
                *bits |= tile::occupied(row);
            }
        }
    }

    /// Writes some cells of one tile, and notes those that this changes.
    pub fn write_cells(&mut self, corner: CellPos, writes: impl Iterator<Item = CellWrite>) {
        let tile = self.tiles.entry(corner).or_insert_with(ByteTile::empty);
        let cells = Arc::make_mut(&mut tile.cells);
        let changed = self.changed.entry(corner).or_insert(EMPTY_MASK);
        self.population -= u64::from(tile.population);
        for CellWrite { x, y, state } in writes {
            let old_state = std::mem::replace(&mut cells[usize::from(y)][usize::from(x)], state);
            changed[usize::from(y)] |= u64::from(old_state != state) << x;
            tile.population = tile.population + u16::from(state != 0) - u16::from(old_state != 0);
        }
        self.population += u64::from(tile.population);
        if tile.population == 0 {
            self.tiles.remove(&corner);
        }
    }

    /// Writes the cells of one tile that lie in `rect`. `new_row(y)` gives all 64 states of the tile's row y, of
    /// which those outside `rect` are ignored.
    ///
    /// The loops handle whole rows and have no branches, so that they compile to vector code. For the same reason
    /// what counts as changed is every column with a change, from the first row with one to the last. That replaces
    /// the tile's mask in those rows, so a generation may write each tile only once.
    #[inline(always)]
    pub fn write_rect<'a>(&mut self, corner: CellPos, rect: CellRect, new_row: impl Fn(usize) -> &'a [u8]) {
        let Overlap { columns, rows } = Overlap::of(corner, rect);
        let mut inside = [0; SIDE];
        inside[columns].fill(u8::MAX);

        let old_cells = self.cells(corner);
        let row_changes = |&y: &usize| {
            let difference = difference(&old_cells[y], new_row(y), &inside);
            difference.iter().fold(0, |any, bits| any | bits) != 0
        };
        let Some(top) = rows.clone().find(row_changes) else { return };
        let bottom = rows.rev().find(row_changes).unwrap_or(top);

        let tile = self.tiles.entry(corner).or_insert_with(ByteTile::empty);
        let mut column_differences = [0; SIDE];
        // Each column counts its own gain in population, which is at most 64 either way and so fits a byte.
        let mut column_gains = [0i8; SIDE];
        for (row, y) in Arc::make_mut(&mut tile.cells)[top..=bottom].iter_mut().zip(top..) {
            let difference = difference(row, new_row(y), &inside);
            for x in 0..SIDE {
                let was_occupied = row[x] != 0;
                // The new state is the exclusive or of these two, which is zero only where they are equal.
                let is_occupied = row[x] != difference[x];
                column_gains[x] =
                    column_gains[x].wrapping_add(i8::from(is_occupied) - i8::from(was_occupied));
                row[x] ^= difference[x];
                column_differences[x] |= difference[x];
            }
        }

        let gain: i16 = column_gains.into_iter().map(i16::from).sum();
        tile.population = tile.population.wrapping_add_signed(gain);
        self.population = self.population.wrapping_add_signed(gain.into());
        if tile.population == 0 {
            self.tiles.remove(&corner);
        }
        let changed = self.changed.entry(corner).or_insert(EMPTY_MASK);
        changed[top..=bottom].fill(tile::occupied(&column_differences));
    }

    pub fn bounds(&self) -> Option<CellRect> {
        let mut bounds: Option<CellRect> = None;
        for (&corner, tile) in &self.tiles {
            if bounds.is_some_and(|bounds| bounds.encloses(tile::rect_of(corner))) {
                continue;
            }
            let occupied = tile.cells.each_ref().map(tile::occupied);
            if let Some(rect) = tile::mask_bounds(corner, &occupied) {
                extend_bounds(&mut bounds, rect);
            }
        }
        bounds
    }

    /// Visits each stored row that `rect` touches, with the strip of its cells that are inside `rect`.
    pub fn scan_rows(&self, rect: CellRect, mut visit: impl FnMut(&TileRow, Strip)) {
        let mut scan_tile = |corner: CellPos, cells: &TileCells| {
            let overlap = Overlap::of(corner, rect);
            let bits = overlap.column_bits();
            for y in overlap.rows {
                visit(&cells[y], tile::strip(corner, y, bits));
            }
        };
        if is_lookup_quicker(rect, SIDE as i64, self.tiles.len()) {
            for corner in tile::corners_in(rect) {
                if let Some(cells) = self.get(corner) {
                    scan_tile(corner, cells);
                }
            }
        } else {
            for (&corner, tile) in &self.tiles {
                if tile::rect_of(corner).intersection(rect).is_some() {
                    scan_tile(corner, &tile.cells);
                }
            }
        }
    }
}

/// The exclusive or of two rows where `inside` is all ones, and zero elsewhere.
#[inline(always)]
fn difference(old: &TileRow, new: &[u8], inside: &TileRow) -> TileRow {
    let mut difference = *old;
    for x in 0..SIDE {
        difference[x] = (difference[x] ^ new[x]) & inside[x];
    }
    difference
}
