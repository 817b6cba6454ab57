//! The engine for the rules of a [`Family`], on a board or the open plane.
//!
//! A cell is a byte, and space is cut into squares of 64x64, of which only those with something in them exist.
//! Copies of a quilt share the squares that neither has changed.
//!
//! A cell can change only if it sees one that changed in the last generation. So the quilt keeps a mask of those
//! *stirred* cells, and a generation costs as much as there is going on, however much lies still.

mod long_range;
mod range1;
mod tile;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use tile::{EMPTY, Row, SIDE, TileCells, TileMask, cells_of, corner_of, corners_in};

use crate::geom::{CellPos, CellRect};
use crate::life::engines::tiles::Tiles;
use crate::life::rules::{Family, Phase, Stepper};
use crate::life::{Strip, Topology, set_bits};

/// Roughly the nanoseconds that a busy square takes under a [`Range1Rule`](super::rule::Range1Rule) rule.
const SQUARE_COST: u64 = 3000;

#[derive(Clone)]
struct ByteTile {
    cells: Arc<TileCells>,
    population: u16,
}

#[derive(Clone)]
pub struct ByteTiles {
    family: &'static dyn Family,
    /// Open or dead-edged, or for a rule that sees far, wrapping.
    topology: Topology,
    squares: FxHashMap<CellPos, ByteTile>,
    stirred: FxHashMap<CellPos, TileMask>,
    population: u64,
    /// What the last generation took, unless the cells have been edited since.
    last_cost: Option<u64>,
}

impl ByteTiles {
    pub fn new(family: &'static dyn Family, topology: Topology) -> Self {
        let mut stirred = FxHashMap::default();
        if let Some(board) = topology.board().filter(|_| family.stepper().fills_empty_space()) {
            stirred.extend(corners_in(board).map(|corner| (corner, [u64::MAX; SIDE])));
        }
        Self { family, topology, squares: FxHashMap::default(), stirred, population: 0, last_cost: None }
    }

    fn square(&self, corner: CellPos) -> &TileCells {
        self.squares.get(&corner).map_or(&EMPTY, |held| &held.cells)
    }

    /// Gives new states to some cells of one square, each as its x, y and state, and notes which that changes.
    fn change(&mut self, corner: CellPos, changes: impl Iterator<Item = [u8; 3]>) {
        let held =
            self.squares.entry(corner).or_insert_with(|| ByteTile { cells: EMPTY.into(), population: 0 });
        let (cells, stirred) =
            (Arc::make_mut(&mut held.cells), self.stirred.entry(corner).or_insert([0; SIDE]));
        self.population -= u64::from(held.population);
        for [x, y, state] in changes {
            let old = std::mem::replace(&mut cells[usize::from(y)][usize::from(x)], state);
            stirred[usize::from(y)] |= u64::from(old != state) << x;
            held.population = held.population + u16::from(state != 0) - u16::from(old != 0);
        }
        self.population += u64::from(held.population);
        if held.population == 0 {
            self.squares.remove(&corner);
        }
    }

    /// Under a rule that alternates, a cell that stays as it is in one generation may not in the next.
    fn stir_everything(&mut self) {
        for (&corner, held) in &self.squares {
            let stirred = self.stirred.entry(corner).or_insert([0; SIDE]);
            stirred.iter_mut().zip(held.cells.iter()).for_each(|(bits, row)| *bits |= tile::occupied(row));
        }
    }

    /// Visits each row that `rect` touches, with the strip of its cells that are inside.
    fn scan_rows(&self, rect: CellRect, mut visit: impl FnMut(&Row, Strip)) {
        let mut scan_square = |corner: CellPos, held: &ByteTile| {
            let Some(inside) = cells_of(corner).intersection(rect) else { return };
            let bits = u64::MAX >> (SIDE as i64 - inside.width()) << (inside.min.x - corner.x);
            for y in (inside.min.y..=inside.max.y).map(|y| (y - corner.y) as usize) {
                visit(&held.cells[y], tile::strip(corner, y, bits));
            }
        };
        let places = (rect.width() / SIDE as i64 + 2).saturating_mul(rect.height() / SIDE as i64 + 2);
        if places < self.squares.len() as i64 {
            let held = corners_in(rect).filter_map(|corner| self.squares.get_key_value(&corner));
            held.for_each(|(&corner, held)| scan_square(corner, held));
        } else {
            self.squares.iter().for_each(|(&corner, held)| scan_square(corner, held));
        }
    }

    fn scan_where(&self, rect: CellRect, test: impl Fn(u8) -> bool, visit: &mut dyn FnMut(Strip)) {
        self.scan_rows(rect, |row, inside| {
            let bits = inside.bits & tile::bits_where(row, &test);
            if bits != 0 {
                visit(Strip { bits, ..inside });
            }
        });
    }
}

impl Tiles for ByteTiles {
    fn copy(&self) -> Box<dyn Tiles> {
        Box::new(self.clone())
    }

    fn tile_count(&self) -> u64 {
        self.squares.len() as u64
    }

    fn tile_memory(&self) -> u64 {
        (size_of::<TileCells>() + 2 * size_of::<TileMask>()) as u64
    }

    fn tile_cost(&self) -> u64 {
        match self.family.stepper() {
            Stepper::Range1(_) => SQUARE_COST,
            Stepper::LongRange(rule) => 4 * rule.cost(),
        }
    }

    fn generation_cost(&self) -> u64 {
        100 + self.last_cost.unwrap_or(self.stirred.len() as u64 * self.tile_cost())
    }

    fn reserve(&mut self, areas: &mut dyn Iterator<Item = CellRect>, memory_limit: u64) -> bool {
        let room = (memory_limit.saturating_sub(self.memory()) / self.tile_memory()) as usize;
        let mut missing = FxHashSet::default();
        areas.flat_map(corners_in).filter(|corner| !self.squares.contains_key(corner)).all(|corner| {
            missing.insert(corner);
            missing.len() <= room
        })
    }

    fn set(&mut self, strip: Strip, state: u8) {
        let first = corner_of(strip.start);
        for corner in [first, first + CellPos::new(SIDE as i64, 0)] {
            let part =
                self.topology.extent().intersection(cells_of(corner)).and_then(|cells| strip.clipped(cells));
            let Some(Strip { start, bits }) = part else { continue };
            let start = start - corner;
            self.change(
                corner,
                set_bits(bits).map(|bit| [(start.x + i64::from(bit)) as u8, start.y as u8, state]),
            );
        }
        self.last_cost = None;
    }

    fn take_stock(&mut self) {}

    fn advance(&mut self, generations: u64, phase: Phase, memory_limit: u64) -> u64 {
        for done in 0..generations {
            if self.family.alternates() {
                self.stir_everything();
            }
            let Some(room) = memory_limit.checked_sub(self.memory()) else { return done };
            let cost = match self.family.stepper() {
                _ if self.stirred.is_empty() => break,
                Stepper::Range1(rule) => Some(self.step_near(rule, phase.after(done))),
                Stepper::LongRange(rule) => self.step_far(rule, phase.after(done), room),
            };
            if cost.is_none() {
                return done;
            }
            self.last_cost = cost;
        }
        generations
    }

    fn population(&self) -> u64 {
        self.population
    }

    fn bounds(&self) -> Option<CellRect> {
        self.squares.iter().fold(None, |bounds: Option<CellRect>, (&corner, held)| {
            if bounds.is_some_and(|bounds| bounds.encloses(cells_of(corner))) {
                return bounds;
            }
            let own = tile::bounds(corner, &held.cells.each_ref().map(tile::occupied));
            bounds.into_iter().chain(own).reduce(CellRect::union)
        })
    }

    fn state(&self, cell: CellPos) -> u8 {
        let place = cell - corner_of(cell);
        self.square(corner_of(cell))[place.y as usize][place.x as usize]
    }

    fn scan(&self, rect: CellRect, visit: &mut dyn FnMut(Strip, u8)) {
        self.scan_rows(rect, |row, inside| {
            let mut left = inside.bits & tile::occupied(row);
            while left != 0 {
                let state = row[left.trailing_zeros() as usize];
                let bits = left & tile::bits_where(row, |other| other == state);
                visit(Strip { bits, ..inside }, state);
                left &= !bits;
            }
        });
    }

    fn scan_occupied(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        self.scan_where(rect, |state| state != 0, visit);
    }

    fn scan_odd(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        self.scan_where(rect, |state| state % 2 == 1, visit);
    }
}
