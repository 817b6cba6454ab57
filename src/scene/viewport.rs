//! Which cells are on the screen, and how large.

use crate::geom::{CellPos, CellRect, VgaPos, VgaRect};
use crate::life::{Topology, World};

/// From the whole of [`CellRect::ALLOWED`] on the screen to 32 pixels a cell.
const ZOOMS: std::ops::RangeInclusive<i32> = -44..=5;
/// A fitted pattern is never magnified further than this.
const CLOSEST_FIT: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub area: VgaRect,
    /// A cell is 2^zoom pixels wide.
    zoom: i32,
    /// Where the screen's corner is on an endless picture of the world at this zoom.
    scroll: [i64; 2],
}

impl Viewport {
    pub fn centred(area: VgaRect, cell: CellPos, zoom: i32) -> Self {
        Self { area, zoom, scroll: [0; 2] }.centred_on(CellRect::at(cell))
    }

    /// The closest view that holds all of `cells`.
    pub fn fitting(area: VgaRect, cells: CellRect, closest: i32) -> Self {
        let views = (*ZOOMS.start()..=closest)
            .rev()
            .map(|zoom| Self { area, zoom, scroll: [0; 2] }.centred_on(cells));
        let mut fitting = views.filter(|view| view.visible().encloses(cells));
        fitting.next().unwrap_or(Self::centred(area, CellPos::default(), *ZOOMS.start()))
    }

    /// The view that a soup, or an empty board, opens with: all of it, at one pixel a cell if it fits.
    pub fn of_soup(area: VgaRect, soup: CellRect) -> Self {
        Self::fitting(area, soup, *ZOOMS.end())
    }

    /// A view of everything alive, with room to grow.
    pub fn of_pattern(area: VgaRect, world: &World) -> Self {
        Self::with_room(area, world.bounds(), world.topology())
    }

    /// A view of `cells` and some room round them, but of no more than the whole board.
    pub fn with_room(area: VgaRect, cells: Option<CellRect>, topology: Topology) -> Self {
        let board = topology.board().map(|board| Self::of_soup(area, board));
        let Some(cells) = cells else { return board.unwrap_or(Self::centred(area, CellPos::default(), 0)) };
        let room = CellPos::new((cells.width() / 10).max(12), (cells.height() / 10).max(12));
        let view =
            Self::fitting(area, CellRect { min: cells.min - room, max: cells.max + room }, CLOSEST_FIT);
        let view = topology.board().map_or(view, |board| view.slid_onto(board));
        board.filter(|board| board.zoom >= view.zoom).unwrap_or(view)
    }

    /// Shows no more of what is off a large board than a strip beyond its edge.
    fn slid_onto(mut self, board: CellRect) -> Self {
        let (pixels, area) = (self.pixels_of(board).grown(8), self.area);
        let slide = |before: i32, after: i32| {
            if before > 0 { before.min(after.max(0)) } else { after.min(0).max(before) }
        };
        self.pan(
            slide(pixels.x - area.x, pixels.right() - area.right()),
            slide(pixels.y - area.y, pixels.bottom() - area.bottom()),
        );
        self
    }

    fn centred_on(self, cells: CellRect) -> Self {
        let middle = |min: i64, max: i64| (self.scale(min) + self.far_side(max) + 1).div_euclid(2);
        let centre = self.area.centre();
        let scroll = [
            middle(cells.min.x, cells.max.x) - i64::from(centre.x),
            middle(cells.min.y, cells.max.y) - i64::from(centre.y),
        ];
        Self { scroll, ..self }
    }

    /// The same cells in the same places, and more round them.
    pub fn widened_to(self, area: VgaRect) -> Self {
        Self { area, ..self }
    }

    pub fn zoom(&self) -> i32 {
        self.zoom
    }

    /// The first pixel of a cell, on the endless picture.
    fn scale(&self, cell: i64) -> i64 {
        if self.zoom >= 0 { cell.clamp(-1 << 56, 1 << 56) << self.zoom } else { cell >> -self.zoom }
    }

    fn far_side(&self, cell: i64) -> i64 {
        self.scale(cell) + (1 << self.zoom.max(0)) - 1
    }

    /// The cell at a pixel, or the first of them if there are many.
    pub fn cell_at(&self, pixel: VgaPos) -> CellPos {
        let unscale = |at: i64| if self.zoom >= 0 { at >> self.zoom } else { at << -self.zoom };
        CellPos::new(
            unscale(self.scroll[0] + i64::from(pixel.x)),
            unscale(self.scroll[1] + i64::from(pixel.y)),
        )
    }

    /// All the cells that the pixels show.
    pub fn cells_in(&self, pixels: VgaRect) -> CellRect {
        let rest = (1 << (-self.zoom).max(0)) - 1;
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

    /// Zooms in or out by one step, keeping what is at `pixel` there.
    pub fn zoom_about(&mut self, pixel: VgaPos, closer: bool) {
        let zoom = self.zoom + if closer { 1 } else { -1 };
        if ZOOMS.contains(&zoom) {
            for (scroll, at) in self.scroll.iter_mut().zip([pixel.x, pixel.y].map(i64::from)) {
                // The first doubling lands in the cell's second half, so that later ones stay near its middle.
                *scroll =
                    if closer { 2 * (*scroll + at) + i64::from(zoom == 1) } else { (*scroll + at) >> 1 } - at;
            }
            self.zoom = zoom;
        }
    }

    pub fn pan(&mut self, right: i32, down: i32) {
        self.scroll = [self.scroll[0] + i64::from(right), self.scroll[1] + i64::from(down)];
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::DEFAULT_SIZE;
    use crate::vga::SCREEN;

    #[test]
    fn the_default_board_is_exactly_the_screen() {
        let board = CellRect::centred(DEFAULT_SIZE);
        let view = Viewport::of_soup(SCREEN, board);
        assert_eq!((view.zoom(), view.visible(), view.pixels_of(board)), (0, board, SCREEN));
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer() {
        let pointer = VgaPos::new(301, 17);
        let mut view = Viewport::centred(SCREEN, CellPos::new(-CellPos::LIMIT, 77), 0);
        let cell = view.cell_at(pointer);
        for closer in [true; 9].into_iter().chain([false; 60]) {
            view.zoom_about(pointer, closer);
            assert!(view.pixels_of(CellRect::at(cell)).contains(pointer), "zoom {}", view.zoom());
        }
        assert!(Viewport::fitting(SCREEN, CellRect::ALLOWED, 0).visible().encloses(CellRect::ALLOWED));
    }
}
