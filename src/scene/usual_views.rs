//! The views that a world is given when the user has not chosen one.

use std::time::Duration;

use super::projection::Projection;
use super::viewport::{Margin, Viewport};
use super::zoom::{Zoom, ZoomSteps};
use crate::analysis::PeriodicMotion;
use crate::geom::{CellPos, CellRect, VgaRect};
use crate::life::{Budget, StepRequest, Topology, World};
use crate::monitor_state::{Aspect, MonitorStyle, VideoMode};
use crate::vga::Resolution;

// These zooms are for mode 13h. See `Zoom::for_resolution`.
/// This is close enough to draw at.
pub const DRAWING_ZOOM: Zoom = Zoom::of_pixels(8);
/// Neither the user nor a tiny board takes the view closer than this.
pub const CLOSEST_USEFUL_ZOOM: Zoom = Zoom::of_pixels(32);
/// A view that is filled by a pattern goes no closer than this.
const CLOSEST_FILLED_ZOOM: Zoom = Zoom::of_pixels(16);

const ROOMY_MARGIN: Margin = Margin { divisor: 10, least_cells: 12 };
const FILLED_MARGIN: Margin = Margin { divisor: 40, least_cells: 2 };
/// The pixels beyond a board's edge that a new view may show.
const BOARD_BORDER: i32 = 8;
/// A small pattern opens with room for what it does in so many generations, if that is quick to find out.
const GENERATIONS_AHEAD: u64 = 100;
const WORK_AHEAD: Budget = Budget::of(Duration::from_millis(5));

/// The part of the picture that a view is to fit into, and the shape that cells have there.
#[derive(Clone, Copy, PartialEq)]
pub struct ViewRoom {
    pub resolution: Resolution,
    pub area: VgaRect,
    pub projection: Projection,
}

impl Default for ViewRoom {
    fn default() -> Self {
        Self::whole(Resolution::default())
    }
}

impl ViewRoom {
    pub fn whole(resolution: Resolution) -> Self {
        Self { resolution, area: resolution.area(), projection: Projection::default() }
    }

    /// The same room, with a world's cells on their own lattice.
    pub fn for_world(self, world: &World, style: MonitorStyle) -> Self {
        let has_tall_pixels = style.mode == VideoMode::Vga && style.aspect == Aspect::FourByThree;
        Self { projection: Projection::of(world, has_tall_pixels), ..self }
    }

    pub fn centred(self, cells: CellRect, zoom: Zoom) -> Viewport {
        Viewport::centred_with(self.projection, self.area, cells, zoom)
    }

    /// The view that a soup opens with, which holds all of it. Hexagons and triangles take more room than squares, and
    /// if that would leave them less than a pixel each, the edges of the soup are cut off instead.
    pub fn view_of_soup(self, soup: CellRect) -> Viewport {
        let viewport = self.fitting(soup, CLOSEST_USEFUL_ZOOM, self.steps_for_boards());
        if viewport.zoom() < Zoom::ONE && Viewport::centred(self.area, soup, Zoom::ONE).shows_whole(soup) {
            return self.centred(soup, Zoom::ONE);
        }
        viewport
    }

    /// The view that a pattern opens with in the window.
    pub fn view_of_pattern(self, world: &World) -> Viewport {
        let Some(cells) = world.bounds() else { return self.view_of_cells(None, world.topology()) };
        if self.large_view(cells).is_none() {
            return self.view_of_cells(Some(cells), world.topology());
        }
        // A pattern that soon outgrows every view with a grid gets the furthest of those.
        let viewport = self
            .large_view(cells.union(bounds_soon(world, cells)))
            .unwrap_or(self.centred(cells, Zoom::FURTHEST_WITH_GRID));
        self.kept_on_board(viewport, world.topology(), self.steps_for_boards())
    }

    /// A large view of `cells` if they are few, and otherwise one with room round them.
    pub fn view_of_cells(self, cells: Option<CellRect>, topology: Topology) -> Viewport {
        let viewport = match cells {
            Some(cells) => self
                .large_view(cells)
                .unwrap_or_else(|| self.fitting(ROOMY_MARGIN.added_to(cells), DRAWING_ZOOM, ZoomSteps::Fine)),
            None => self.fitting(CellRect::at(CellPos::default()), DRAWING_ZOOM, ZoomSteps::Fine),
        };
        self.kept_on_board(viewport, topology, self.steps_for_boards())
    }

    /// The view of `render --raw`. Scripts count on where its cells are, so it never changes.
    pub fn raw_view_of_cells(self, cells: Option<CellRect>, topology: Topology) -> Viewport {
        let cells = cells.map_or(CellRect::at(CellPos::default()), |cells| ROOMY_MARGIN.added_to(cells));
        let viewport = self.fitting(cells, DRAWING_ZOOM, ZoomSteps::Doublings);
        self.kept_on_board(viewport, topology, self.steps_for_boards())
    }

    /// A view that the world's cells fill.
    pub fn filled_view(self, world: &World) -> Viewport {
        let Some(cells) = world.bounds() else { return self.view_of_pattern(world) };
        let viewport = self.fitting(FILLED_MARGIN.added_to(cells), CLOSEST_FILLED_ZOOM, ZoomSteps::Fine);
        self.kept_on_board(viewport, world.topology(), ZoomSteps::Fine)
    }

    /// None if the cells do not fit at a zoom that has the grid.
    fn large_view(self, cells: CellRect) -> Option<Viewport> {
        let viewport = self.fitting(FILLED_MARGIN.added_to(cells), CLOSEST_FILLED_ZOOM, ZoomSteps::Fine);
        (viewport.zoom() >= Zoom::FURTHEST_WITH_GRID).then_some(viewport)
    }

    /// `closest` is a zoom for mode 13h.
    pub fn fitting(self, cells: CellRect, closest: Zoom, steps: ZoomSteps) -> Viewport {
        Viewport::fitting_with(
            self.projection,
            self.area,
            cells,
            closest.for_resolution(self.resolution),
            steps,
        )
    }

    /// In mode 13h a soup of squares keeps the picture that it has always had.
    fn steps_for_boards(self) -> ZoomSteps {
        if self.resolution.mode() == VideoMode::Vga && self.projection.is_square() {
            ZoomSteps::Doublings
        } else {
            ZoomSteps::Fine
        }
    }

    /// Shows the whole board if that needs no smaller cells. Otherwise, slides to show as much of it as can be shown.
    fn kept_on_board(self, mut viewport: Viewport, topology: Topology, steps: ZoomSteps) -> Viewport {
        let Some(board) = topology.board() else { return viewport };
        let whole_board = self.fitting(board, CLOSEST_USEFUL_ZOOM, steps);
        if whole_board.zoom() >= viewport.zoom() {
            return whole_board;
        }
        let board_pixels = viewport.pixels_of(board).grown(BOARD_BORDER);
        let right = slide_onto_board(board_pixels.x - self.area.x, board_pixels.right() - self.area.right());
        let down = slide_onto_board(board_pixels.y - self.area.y, board_pixels.bottom() - self.area.bottom());
        viewport.pan(right.into(), down.into());
        viewport
    }
}

/// Where the cells of a small world will have been a little later. A spaceship is followed, so its flight does not count.
fn bounds_soon(world: &World, present_bounds: CellRect) -> CellRect {
    if let Some(motion) = PeriodicMotion::of(world) {
        return motion.envelope_at(world.generation());
    }
    let mut later = world.clone();
    let mut budget = WORK_AHEAD;
    let mut bounds = present_bounds;
    for _ in 0..GENERATIONS_AHEAD {
        if budget.is_spent() || later.advance_within(StepRequest::over(1), &mut budget).is_err() {
            break;
        }
        bounds = bounds.union(later.bounds().unwrap_or(bounds));
    }
    bounds
}

/// How far to pan along one axis, given the distances from the start of the view to the start of the board, and from
/// end to end. A gap on one side is closed only as far as the board has more to show on the other.
fn slide_onto_board(start_to_start: i32, end_to_end: i32) -> i32 {
    if start_to_start > 0 {
        let hidden_at_end = end_to_end.max(0);
        start_to_start.min(hidden_at_end)
    } else {
        let gap_at_end = (-end_to_end).max(0);
        let hidden_at_start = -start_to_start;
        -gap_at_end.min(hidden_at_start)
    }
}
