//! Goes through a view of hexagons or triangles a row of pixels at a time, which is how they are painted.
//!
//! A *group* here is the cells that are shown as one: a single cell, or as many as a pixel has when the view is
//! zoomed out.

use super::viewport::Viewport;
use super::zoom::Zoom;
use crate::geom::{CellPos, CellRect, VgaPos, VgaRect};

impl Viewport {
    pub(super) fn groups_of(&self, cells: CellRect) -> CellRect {
        let side = self.zoom().cells_per_pixel();
        let group_of = |cell: CellPos| CellPos::new(cell.x.div_euclid(side), cell.y.div_euclid(side));
        CellRect { min: group_of(cells.min), max: group_of(cells.max) }
    }

    /// The group of each pixel, from the given one rightwards without end.
    pub(super) fn groups_from(&self, pixel: VgaPos) -> impl Iterator<Item = CellPos> + use<> {
        let (x, y) = self.on_sheet(pixel);
        self.sheet().cells_from(x, y)
    }

    /// A view of the visible cells in plain rows and columns, with one pixel for each group.
    pub(super) fn flattened(&self) -> Self {
        let groups = self.groups_of(self.visible());
        let area = VgaRect::new(0, 0, groups.width() as i32, groups.height() as i32);
        Self::centred(area, self.visible(), self.zoom().min(Zoom::ONE))
    }

    /// Takes a value for each pixel of the [flattened](Self::flattened) view, and gives one for each pixel of this.
    pub(super) fn unflatten<T: Copy>(&self, values: &[T]) -> Vec<T> {
        let groups = self.groups_of(self.visible());
        let mut by_pixel = Vec::with_capacity(self.area.pixel_count());
        for y in self.area.y..self.area.bottom() {
            let row = self.groups_from(VgaPos::new(self.area.x, y)).take(self.area.width as usize);
            by_pixel.extend(row.map(|group| {
                let offset = group - groups.min;
                values[(offset.y * groups.width() + offset.x) as usize]
            }));
        }
        by_pixel
    }

    /// Visits the pixels of the grid lines within `pixels`, if there is a grid. A line takes the first pixels of
    /// each row of cells from above, and of each cell in that row from the left.
    pub(super) fn visit_lattice_lines(&self, pixels: VgaRect, mut visit: impl FnMut(VgaPos)) {
        if !self.zoom().has_grid_lines() {
            return;
        }
        for y in pixels.y..pixels.bottom() {
            let mut left = self.cell_at(VgaPos::new(pixels.x - 1, y));
            let cells = self.groups_from(VgaPos::new(pixels.x, y));
            let cells_above = self.groups_from(VgaPos::new(pixels.x, y - 1));
            for (x, (cell, above)) in (pixels.x..pixels.right()).zip(cells.zip(cells_above)) {
                if above.y != cell.y || (left.y == cell.y && left.x != cell.x) {
                    visit(VgaPos::new(x, y));
                }
                left = cell;
            }
        }
    }
}
