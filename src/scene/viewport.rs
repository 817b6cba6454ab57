//! Which cells are on the screen, and how large.

use serde::{Deserialize, Serialize};

use super::zoom::{Steps, Zoom};
use crate::geom::{CellPos, CellRect, VgaPos, VgaRect};
use crate::life::{Topology, World};

/// Close enough to draw at. A pattern opens no closer.
pub const DRAWING_ZOOM: Zoom = Zoom::of_pixels(8);
const CLOSEST_FIT: Zoom = Zoom::of_pixels(16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Viewport {
    pub area: VgaRect,
    zoom: Zoom,
    /// Where the screen's corner is on an endless picture of the world at this zoom.
    scroll: [i64; 2],
}

/// What the user has asked of the first view.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Framing {
    pub zoom: Option<Zoom>,
    pub centre: Option<CellPos>,
    pub follow: bool,
}

impl Framing {
    /// `usual`, which is a view of `subject`, as far as nothing else was asked for.
    pub fn applied_to(self, usual: Viewport, subject: Option<CellRect>) -> Viewport {
        let middle = self
            .centre
            .map(CellRect::at)
            .or(self.zoom.and(subject.or(Some(CellRect::at(CellPos::default())))));
        middle.map_or(usual, |middle| Viewport::centred(usual.area, middle, self.zoom.unwrap_or(usual.zoom)))
    }
}

impl Viewport {
    pub fn centred(area: VgaRect, cells: CellRect, zoom: Zoom) -> Self {
        let view = Self { area, zoom, scroll: [0; 2] };
        let middle = |min: i64, max: i64| (view.scale(min) + view.far_side(max) + 1).div_euclid(2);
        let centre = area.centre();
        let scroll = [
            middle(cells.min.x, cells.max.x) - i64::from(centre.x),
            middle(cells.min.y, cells.max.y) - i64::from(centre.y),
        ];
        Self { scroll, ..view }
    }

    /// The closest view that holds all of `cells`.
    pub fn fitting(area: VgaRect, cells: CellRect, closest: Zoom, steps: Steps) -> Self {
        let zooms = Zoom::ladder(steps).filter(|&zoom| zoom <= closest);
        let fitting = zooms.map(|zoom| Self::centred(area, cells, zoom)).find(|view| view.shows_whole(cells));
        fitting.unwrap_or(Self::centred(area, cells, Zoom::FURTHEST))
    }

    /// The view that a soup opens with: all of it, at one pixel a cell if it fits.
    pub fn of_soup(area: VgaRect, soup: CellRect) -> Self {
        Self::fitting(area, soup, Zoom::CLOSEST, Steps::Doublings)
    }

    /// The view that a pattern opens with: everything alive, with room to grow.
    pub fn of_pattern(area: VgaRect, world: &World) -> Self {
        Self::with_room(area, world.bounds(), world.topology())
    }

    /// A view of `cells` and some room round them, but of no more than the whole board.
    pub fn with_room(area: VgaRect, cells: Option<CellRect>, topology: Topology) -> Self {
        let blank = || Self::centred(area, CellRect::at(CellPos::default()), DRAWING_ZOOM);
        let roomy = |cells| Self::fitting(area, with_margin(cells, 10, 12), DRAWING_ZOOM, Steps::Doublings);
        cells.map_or_else(blank, roomy).kept_to(topology, Steps::Doublings)
    }

    /// A view that is filled by what lives.
    pub fn filled(area: VgaRect, world: &World) -> Self {
        let Some(cells) = world.bounds() else { return Self::of_pattern(area, world) };
        Self::fitting(area, with_margin(cells, 40, 2), CLOSEST_FIT, Steps::Fine)
            .kept_to(world.topology(), Steps::Fine)
    }

    /// Shows the whole of a board if that is no further off, or else no more than a strip beyond its edge.
    fn kept_to(mut self, topology: Topology, steps: Steps) -> Self {
        let Some(board) = topology.board() else { return self };
        let whole = Self::fitting(self.area, board, Zoom::CLOSEST, steps);
        let (pixels, area) = (self.pixels_of(board).grown(8), self.area);
        let slide = |before: i32, after: i32| {
            if before > 0 { before.min(after.max(0)) } else { after.min(0).max(before) }
        };
        self.pan(
            slide(pixels.x - area.x, pixels.right() - area.right()).into(),
            slide(pixels.y - area.y, pixels.bottom() - area.bottom()).into(),
        );
        if whole.zoom >= self.zoom { whole } else { self }
    }

    /// The same cells in the same places, with more or fewer round them.
    pub fn within(self, area: VgaRect) -> Self {
        Self { area, ..self }
    }

    pub fn zoom(&self) -> Zoom {
        self.zoom
    }

    pub fn shows_whole(&self, cells: CellRect) -> bool {
        let pixels = self.pixels_of(cells);
        pixels.clipped(self.area) == pixels
    }

    /// The first pixel of a cell, on the endless picture.
    fn scale(&self, cell: i64) -> i64 {
        match self.zoom.cells() {
            1 => cell.clamp(-1 << 56, 1 << 56) * self.zoom.pixels(),
            cells => cell.div_euclid(cells),
        }
    }

    fn far_side(&self, cell: i64) -> i64 {
        self.scale(cell) + self.zoom.pixels() - 1
    }

    /// The cell at a pixel, or the first of them if there are many.
    pub fn cell_at(&self, pixel: VgaPos) -> CellPos {
        let unscale = |at: i64| at.div_euclid(self.zoom.pixels()) * self.zoom.cells();
        CellPos::new(
            unscale(self.scroll[0] + i64::from(pixel.x)),
            unscale(self.scroll[1] + i64::from(pixel.y)),
        )
    }

    /// All the cells that the pixels show.
    pub fn cells_in(&self, pixels: VgaRect) -> CellRect {
        let rest = self.zoom.cells() - 1;
        let last = self.cell_at(VgaPos::new(pixels.right() - 1, pixels.bottom() - 1));
        CellRect { min: self.cell_at(VgaPos::new(pixels.x, pixels.y)), max: last + CellPos::new(rest, rest) }
    }

    pub fn visible(&self) -> CellRect {
        self.cells_in(self.area)
    }

    /// The pixels that show some cells, cut off a good way beyond the screen.
    pub fn pixels_of(&self, cells: CellRect) -> VgaRect {
        let on_screen = |at: i64, axis: usize| (at - self.scroll[axis]).clamp(-9999, 9999) as i32;
        let (x, y) = (on_screen(self.scale(cells.min.x), 0), on_screen(self.scale(cells.min.y), 1));
        VgaRect::new(
            x,
            y,
            on_screen(self.far_side(cells.max.x), 0) + 1 - x,
            on_screen(self.far_side(cells.max.y), 1) + 1 - y,
        )
    }

    /// Changes the zoom, keeping what is in the middle of `pixel` there.
    pub fn zoom_about(&mut self, pixel: VgaPos, zoom: Zoom) {
        let (more, less) = (zoom.pixels() * self.zoom.cells(), zoom.cells() * self.zoom.pixels());
        for (scroll, at) in self.scroll.iter_mut().zip([pixel.x, pixel.y].map(i64::from)) {
            let middle = 2 * i128::from(*scroll + at) + 1;
            *scroll = (middle * i128::from(more)).div_euclid(2 * i128::from(less)) as i64 - at;
        }
        self.zoom = zoom;
    }

    pub fn pan(&mut self, right: i64, down: i64) {
        self.scroll = [self.scroll[0] + right, self.scroll[1] + down];
    }

    /// How far this is panned from another view at the same zoom.
    pub fn offset_from(&self, other: &Self) -> [i64; 2] {
        [self.scroll[0] - other.scroll[0], self.scroll[1] - other.scroll[1]]
    }

    /// Pans as little as it must for the middle of the screen to be within `extent`.
    pub fn keep_within(&mut self, extent: CellRect) {
        let centre = self.area.centre();
        let limits = [(centre.x, extent.min.x, extent.max.x), (centre.y, extent.min.y, extent.max.y)];
        for (axis, (centre, min, max)) in limits.into_iter().enumerate() {
            let centre = i64::from(centre);
            self.scroll[axis] =
                (self.scroll[axis] + centre).clamp(self.scale(min), self.far_side(max)) - centre;
        }
    }
}

/// Grown on each side by one `part` of its size, and by at least `least` cells.
pub(super) fn with_margin(cells: CellRect, part: i64, least: i64) -> CellRect {
    let margin = CellPos::new((cells.width() / part).max(least), (cells.height() / part).max(least));
    CellRect { min: cells.min - margin, max: cells.max + margin }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::DEFAULT_SIZE;
    use crate::vga::SCREEN;

    #[test]
    fn the_default_board_is_exactly_the_screen() {
        let board = CellRect::centred(DEFAULT_SIZE);
        let view = Viewport::of_soup(SCREEN, board);
        assert_eq!((view.zoom(), view.visible(), view.pixels_of(board)), (Zoom::ONE, board, SCREEN));
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer() {
        let pointer = VgaPos::new(301, 17);
        let mut view = Viewport::centred(SCREEN, CellRect::at(CellPos::new(-CellPos::LIMIT, 77)), Zoom::ONE);
        let cell = view.cell_at(pointer);
        for closer in [true; 12].into_iter().chain([false; 120]) {
            view.zoom_about(pointer, view.zoom().stepped(closer));
            // Pixels of many cells do not nest from one zoom to the next.
            let slip = if view.zoom() < Zoom::ONE { 2 } else { 0 };
            assert!(view.pixels_of(CellRect::at(cell)).grown(slip).contains(pointer), "zoom {}", view.zoom());
        }
        assert!(Viewport::of_soup(SCREEN, CellRect::ALLOWED).shows_whole(CellRect::ALLOWED));
    }
}
