//! Where the cells are in all the frames of a clip, so that it can be cropped to them.

use std::collections::BTreeMap;

use crate::geom::{CellPos, CellRect, VgaRect};
use crate::life::World;
use crate::scene::{Projection, Viewport};

/// A pattern with more cells than this is not measured row by row, because that would be slow.
const MOST_CELLS_FOR_ROWS: u128 = 1_000_000;

#[derive(Default)]
pub(super) struct Extent {
    /// Rectangles that together hold every cell, each under the number of its top row.
    pieces: BTreeMap<i64, CellRect>,
    /// The shape of the cells.
    pub projection: Projection,
}

impl Extent {
    /// Takes in the cells of a frame, as if they were moved by `offset`.
    pub fn add(&mut self, world: &World, offset: CellPos) {
        let Some(bounds) = world.bounds() else { return };
        self.projection = Projection::of(world, false);
        // A rectangle of hexagons is drawn slanted, and its sharp corners would leave wide margins.
        if !world.rule().is_hexagonal() || world.occupied_count() > MOST_CELLS_FOR_ROWS {
            self.add_piece(bounds.moved(offset));
            return;
        }
        world.scan(bounds, |strip, _| {
            if let Some(piece) = strip.bounds() {
                self.add_piece(piece.moved(offset));
            }
        });
    }

    fn add_piece(&mut self, piece: CellRect) {
        let kept = self.pieces.entry(piece.min.y).or_insert(piece);
        *kept = kept.union(piece);
    }

    /// None if no frame has a cell.
    pub fn bounds(&self) -> Option<CellRect> {
        self.pieces.values().copied().reduce(CellRect::union)
    }

    /// The pixels that show the cells, of which there must be some.
    pub fn pixels_in(&self, viewport: &Viewport) -> VgaRect {
        let (mut left, mut top, mut right, mut bottom) = (i32::MAX, i32::MAX, i32::MIN, i32::MIN);
        for &piece in self.pieces.values() {
            let pixels = viewport.pixels_of(piece);
            left = left.min(pixels.x);
            top = top.min(pixels.y);
            right = right.max(pixels.right());
            bottom = bottom.max(pixels.bottom());
        }
        VgaRect::new(left, top, right - left, bottom - top)
    }
}
