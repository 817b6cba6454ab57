//! Finds the allowed pieces among the cells that were added.
//!
//! The first cell in reading order is either the first cell of some piece, or a loose one. Each way is tried in turn
//! on the cells that remain, so pieces are found even where they touch.

use rustc_hash::FxHashMap;

use crate::formats::challenge::{Allowance, AllowedPiece};
use crate::geom::CellPos;
use crate::life::{CellSet, Lattice};

/// A solid mass of cells could be cut into pieces in countless ways. After this many tries it counts as not allowed.
const MOST_TRIES: u64 = 1_000_000;

#[derive(Clone)]
pub struct PlacedPiece {
    /// Its place in the allowance's list of pieces.
    pub kind: usize,
    pub cells: CellSet,
}

/// A piece in one phase and one orientation. Its cells are in reading order, and count from the first of them.
struct Variant {
    kind: usize,
    cells: Vec<(CellPos, u8)>,
}

struct PieceFinder<'a> {
    variants: &'a [Variant],
    /// The added cells, in reading order.
    order: &'a [CellPos],
    /// The added cells that are in no piece yet, with their states.
    free: FxHashMap<CellPos, u8>,
    left_of_kind: Vec<u64>,
    found: Vec<PlacedPiece>,
    tries: u64,
}

/// None if the cells are not made of the allowed pieces and the allowed number of loose cells.
pub fn find(allowance: &Allowance, added: &CellSet, lattice: Lattice) -> Option<Vec<PlacedPiece>> {
    let mut variants = Vec::new();
    for (kind, piece) in allowance.pieces.iter().enumerate() {
        add_variants(kind, piece, lattice, &mut variants);
    }
    let mut order: Vec<CellPos> = added.iter().map(|(cell, _)| cell).collect();
    order.sort_unstable();
    let mut finder = PieceFinder {
        variants: &variants,
        order: &order,
        free: added.iter().collect(),
        left_of_kind: allowance.pieces.iter().map(|piece| piece.count).collect(),
        found: Vec::new(),
        tries: 0,
    };
    if finder.cover(0, allowance.cells.unwrap_or(u64::MAX)) { Some(finder.found) } else { None }
}

fn add_variants(kind: usize, piece: &AllowedPiece, lattice: Lattice, variants: &mut Vec<Variant>) {
    for turned in piece.phases.iter().flat_map(|phase| lattice.orientations(phase)) {
        let Some((first, _)) = turned.iter().min() else { return };
        let mut cells: Vec<_> = turned.iter().map(|(cell, state)| (cell - first, state)).collect();
        cells.sort_unstable();
        if !variants.iter().any(|variant| variant.kind == kind && variant.cells == cells) {
            variants.push(Variant { kind, cells });
        }
    }
}

impl PieceFinder<'_> {
    /// Whether the free cells from place `start` in the order on can all be accounted for.
    fn cover(&mut self, start: usize, mut loose_cells_left: u64) -> bool {
        for index in start..self.order.len() {
            let first = self.order[index];
            if !self.free.contains_key(&first) {
                continue;
            }
            for variant in self.variants {
                self.tries += 1;
                if !self.fits(variant, first) {
                    continue;
                }
                self.place(variant, first);
                if self.cover(index + 1, loose_cells_left) {
                    return true;
                }
                self.take_back();
            }
            if loose_cells_left == 0 || self.tries > MOST_TRIES {
                return false;
            }
            loose_cells_left -= 1;
        }
        true
    }

    fn fits(&self, variant: &Variant, first: CellPos) -> bool {
        self.left_of_kind[variant.kind] > 0
            && variant.cells.iter().all(|(offset, state)| self.free.get(&(first + *offset)) == Some(state))
    }

    fn place(&mut self, variant: &Variant, first: CellPos) {
        let cells: CellSet = variant.cells.iter().map(|&(offset, state)| (first + offset, state)).collect();
        for (cell, _) in cells.iter() {
            self.free.remove(&cell);
        }
        self.left_of_kind[variant.kind] -= 1;
        self.found.push(PlacedPiece { kind: variant.kind, cells });
    }

    fn take_back(&mut self) {
        if let Some(piece) = self.found.pop() {
            self.free.extend(piece.cells.iter());
            self.left_of_kind[piece.kind] += 1;
        }
    }
}
