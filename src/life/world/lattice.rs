//! The lattice that a world's cells lie on.

use super::World;
use crate::geom::{CellPos, CellRect};
use crate::life::cells::lattice::Lattice;

impl World {
    pub fn lattice(&self) -> Lattice {
        self.rule.lattice()
    }

    /// Whether a cell is a triangle that points up. The first cell of a board points down, and so does the origin of
    /// the open plane.
    pub fn points_up(&self, cell: CellPos) -> bool {
        let first_cell = self.topology.size().map_or(CellPos::default(), |size| CellRect::centred(size).min);
        let offset = cell - first_cell;
        self.rule.is_triangular() && (offset.x + offset.y) % 2 != 0
    }

    /// The cell at or beside `cell` that [`Lattice::turned`] may take for its origin.
    pub fn pivot_near(&self, cell: CellPos) -> CellPos {
        if self.rule.is_triangular() && !self.points_up(cell) { cell + CellPos::new(1, 0) } else { cell }
    }
}
