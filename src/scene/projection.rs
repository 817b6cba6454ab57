//! What shape the cells are given on the screen.

use serde::{Deserialize, Serialize};

use crate::geom::CellPos;
use crate::life::{Lattice, World};

/// The default shows every cell as a square of pixels, whatever the rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Projection {
    pub(super) lattice: Lattice,
    /// Whether a pixel is 1.2 times as tall as it is wide. Hexagons and triangles allow for that, and squares do not.
    pub(super) has_tall_pixels: bool,
    /// Whether cell (0, 0) is a triangle that points up.
    pub(super) origin_points_up: bool,
}

impl Projection {
    /// Shows a world's cells on their own lattice.
    pub fn of(world: &World, has_tall_pixels: bool) -> Self {
        let lattice = world.lattice();
        if lattice == Lattice::Square {
            return Self::default();
        }
        Self { lattice, has_tall_pixels, origin_points_up: world.points_up(CellPos::default()) }
    }

    pub fn is_square(self) -> bool {
        self.lattice == Lattice::Square
    }
}
