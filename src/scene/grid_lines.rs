//! Paints what shows the shape of the space: the lines between cells, hexagonal cells, and the edge of a board.

use super::palette::{BOARD_EDGE, GRID_LINE, OFF_BOARD, TENTH_GRID_LINE};
use super::viewport::Viewport;
use super::zoom::Zoom;
use crate::geom::{CellPos, CellRect, VgaRect};
use crate::vga::Framebuffer;

/// A smaller cell has no pixels to spare for the shape of a hexagon.
const HEXAGON_ZOOM: Zoom = Zoom::of_pixels(4);

/// Paints a line over the top and the left of each cell, if the cells are large enough.
pub fn paint_grid(screen: &mut Framebuffer, viewport: &Viewport, marks_tenth_lines: bool) {
    if !viewport.zoom().has_grid_lines() {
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

/// A hexagonal rule ignores the neighbours to the north-east and the south-west. Cutting those two corners off each
/// cell makes it a slanted hexagon, which touches just the six that count.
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
    let board_pixels = viewport.pixels_of(board);
    let board_fills_view = board_pixels.clipped(viewport.area) == viewport.area;
    if board_fills_view {
        return;
    }
    let board_and_edge = board_pixels.grown(1);
    for pixel in viewport.area.pixels() {
        if !board_and_edge.contains(pixel) {
            screen.put(pixel, OFF_BOARD);
        } else if !board_pixels.contains(pixel) {
            screen.put(pixel, BOARD_EDGE);
        }
    }
}
