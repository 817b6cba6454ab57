//! Paints what shows the shape of the space: the lines between cells, hexagonal cells, and the edge of a board.

use super::palette::{BOARD_EDGE, GRID_LINE, OFF_BOARD, TENTH_GRID_LINE};
use super::pixel_mask::PixelMask;
use super::viewport::Viewport;
use super::zoom::Zoom;
use crate::geom::{CellPos, CellRect, VgaRect};
use crate::vga::Framebuffer;

/// A smaller cell has no pixels to spare for the shape of a hexagon.
const HEXAGON_ZOOM: Zoom = Zoom::of_pixels(4);

/// A script that asks for a grid gets one down to this zoom, as in LifeViewer.
const FURTHEST_WITH_ASKED_GRID: Zoom = Zoom::of_pixels(4);

/// `asked_for` is None unless a script has turned the grid on or off.
pub fn has_grid(viewport: &Viewport, asked_for: Option<bool>) -> bool {
    match asked_for {
        Some(true) if viewport.projection().is_square() => viewport.zoom() >= FURTHEST_WITH_ASKED_GRID,
        Some(false) => false,
        _ => viewport.zoom().has_grid_lines(),
    }
}

/// Paints a line over the top and the left of each cell.
pub fn paint_grid(screen: &mut Framebuffer, viewport: &Viewport, marks_tenth_lines: bool) {
    if !viewport.projection().is_square() {
        viewport.visit_lattice_lines(viewport.area, |pixel| screen.put(pixel, GRID_LINE));
        return;
    }
    paint_lines(screen, viewport, 1, GRID_LINE);
    if marks_tenth_lines {
        paint_lines(screen, viewport, 10, TENTH_GRID_LINE);
    }
}

/// `spacing` is the cells from one line to the next.
fn paint_lines(screen: &mut Framebuffer, viewport: &Viewport, spacing: i64, entry: u8) {
    let area = viewport.area;
    let visible = viewport.visible();
    for x in visible.min.x..=visible.max.x {
        if x % spacing == 0 {
            let pixels = viewport.pixels_of(CellRect::at(CellPos::new(x, visible.min.y)));
            screen.fill(VgaRect { x: pixels.x, width: 1, ..area }.clipped(area), entry);
        }
    }
    for y in visible.min.y..=visible.max.y {
        if y % spacing == 0 {
            let pixels = viewport.pixels_of(CellRect::at(CellPos::new(visible.min.x, y)));
            screen.fill(VgaRect { y: pixels.y, height: 1, ..area }.clipped(area), entry);
        }
    }
}

/// Paints a dot in the corner of each empty cell whose position is a multiple of `spacing`.
pub fn paint_dots(screen: &mut Framebuffer, viewport: &Viewport, spacing: CellPos, background: u8) {
    let side = screen.resolution().scale().min(viewport.zoom().pixels_per_cell() as i32);
    let visible = viewport.visible();
    for row in visible.min.y.div_euclid(spacing.y)..=visible.max.y.div_euclid(spacing.y) {
        for column in visible.min.x.div_euclid(spacing.x)..=visible.max.x.div_euclid(spacing.x) {
            let pixels = viewport.pixels_of(CellRect::at(CellPos::new(column * spacing.x, row * spacing.y)));
            let dot = VgaRect { width: side, height: side, ..pixels }.clipped(viewport.area);
            screen.recolour(dot, |entry| if entry == background { TENTH_GRID_LINE } else { entry });
        }
    }
}

/// This is for a hexagonal rule that is shown as squares, as by `render --raw`. The rule ignores the neighbours to the
/// north-east and the south-west. Cutting those two corners off each cell makes it a slanted hexagon, which touches
/// just the six that count.
pub fn cut_cells_to_hexagons(screen: &mut Framebuffer, viewport: &Viewport, background: u8) {
    if viewport.zoom() < HEXAGON_ZOOM {
        return;
    }
    let side = viewport.zoom().pixels_per_cell() as i32;
    let cut_from_diagonal = (side / 2).max(3);
    let first_cell = viewport.pixels_of(CellRect::at(viewport.visible().min));
    for pixel in viewport.area.pixels() {
        let x_in_cell = (pixel.x - first_cell.x) % side;
        let y_in_cell = (pixel.y - first_cell.y) % side;
        if (x_in_cell - y_in_cell).abs() >= cut_from_diagonal {
            screen.put(pixel, background);
        }
    }
}

/// Paints a line round the board, and shades all that is beyond it.
pub fn paint_board_edge(screen: &mut Framebuffer, viewport: &Viewport, board: CellRect) {
    if !viewport.projection().is_square() {
        paint_board_edge_on_lattice(screen, viewport, board);
        return;
    }
    let board_pixels = viewport.pixels_of(board);
    let board_fills_view = board_pixels.clipped(viewport.area) == viewport.area;
    if board_fills_view {
        return;
    }
    fill_outside(screen, viewport.area, board_pixels, BOARD_EDGE);
    fill_outside(screen, viewport.area, board_pixels.grown(1), OFF_BOARD);
}

fn paint_board_edge_on_lattice(screen: &mut Framebuffer, viewport: &Viewport, board: CellRect) {
    if board.encloses(viewport.visible()) {
        return;
    }
    let board_pixels = PixelMask::of_cells(viewport, board);
    for pixel in viewport.area.pixels() {
        if !board_pixels.contains(pixel) {
            screen.put(pixel, if board_pixels.has_on_rim(pixel) { BOARD_EDGE } else { OFF_BOARD });
        }
    }
}

/// Fills all of `area` that is not in `hole`.
fn fill_outside(screen: &mut Framebuffer, area: VgaRect, hole: VgaRect, entry: u8) {
    let hole = hole.clipped(area);
    screen.fill(VgaRect { height: hole.y - area.y, ..area }, entry);
    screen.fill(VgaRect { y: hole.bottom(), height: area.bottom() - hole.bottom(), ..area }, entry);
    screen.fill(VgaRect { x: area.x, width: hole.x - area.x, ..hole }, entry);
    screen.fill(VgaRect { x: hole.right(), width: area.right() - hole.right(), ..hole }, entry);
}
