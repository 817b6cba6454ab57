//! A set of pixels of any shape. Hexagons and triangles are filled and framed with these, where squares need only
//! rectangles.

use super::viewport::Viewport;
use crate::geom::{CellPos, CellRect, VgaPos, VgaRect};
use crate::vga::Framebuffer;

/// A mask has room to grow by this many pixels.
const MARGIN: i32 = 2;

pub struct PixelMask {
    area: VgaRect,
    /// Whether each pixel of the area is in the set, in reading order.
    is_set: Vec<bool>,
}

impl PixelMask {
    /// The pixels of some cells, as far as they are in view or nearly so.
    pub fn of_cells(viewport: &Viewport, cells: CellRect) -> Self {
        let area = viewport.pixels_of(cells).grown(MARGIN).clipped(viewport.area.grown(MARGIN));
        let squares = viewport.groups_of(cells);
        let mut is_set = Vec::with_capacity(area.pixel_count());
        for y in area.y..area.bottom() {
            let row = viewport.groups_from(VgaPos::new(area.x, y)).take(area.width as usize);
            is_set.extend(row.map(|square| squares.contains(square)));
        }
        Self { area, is_set }
    }

    /// The pixels of one cell, less any that belong to the grid lines.
    pub fn of_interior(viewport: &Viewport, cell: CellPos) -> Self {
        let mut mask = Self::of_cells(viewport, CellRect::at(cell));
        let area = mask.area;
        viewport.visit_lattice_lines(area, |pixel| mask.is_set[area.offset_of(pixel)] = false);
        mask
    }

    pub fn contains(&self, pixel: VgaPos) -> bool {
        self.area.contains(pixel) && self.is_set[self.area.offset_of(pixel)]
    }

    pub fn pixels(&self) -> impl Iterator<Item = VgaPos> {
        self.area.pixels().filter(|&pixel| self.contains(pixel))
    }

    /// Whether a pixel is outside the set, and next to one that is inside.
    pub fn has_on_rim(&self, pixel: VgaPos) -> bool {
        !self.contains(pixel) && pixels_around(pixel, 1).into_iter().any(|other| self.contains(other))
    }

    /// Whether a pixel of the set is within `depth` pixels of its outside.
    pub fn has_near_edge(&self, pixel: VgaPos, depth: i32) -> bool {
        pixels_around(pixel, depth).into_iter().any(|other| !self.contains(other))
    }

    /// The set with its rim.
    pub fn grown(&self) -> Self {
        let is_set = self.area.pixels().map(|pixel| self.contains(pixel) || self.has_on_rim(pixel)).collect();
        Self { area: self.area, is_set }
    }

    pub fn fill(&self, screen: &mut Framebuffer, entry: u8) {
        for pixel in self.pixels() {
            screen.put(pixel, entry);
        }
    }

    pub fn paint_rim(&self, screen: &mut Framebuffer, entry: u8) {
        for pixel in self.area.pixels() {
            if self.has_on_rim(pixel) {
                screen.put(pixel, entry);
            }
        }
    }
}

fn pixels_around(VgaPos { x, y }: VgaPos, distance: i32) -> [VgaPos; 4] {
    [
        VgaPos::new(x - distance, y),
        VgaPos::new(x + distance, y),
        VgaPos::new(x, y - distance),
        VgaPos::new(x, y + distance),
    ]
}
