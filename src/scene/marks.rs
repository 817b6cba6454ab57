//! What the editor paints among the cells: the pointer's mark, the selection, and a floating pattern.

use rustc_hash::FxHashSet;

use super::palette::{FAINT, PAPER, TENTH_GRID_LINE, readable_on_background};
use super::pixel_mask::PixelMask;
use super::state_colours::StateColours;
use super::viewport::Viewport;
use super::zoom::{Zoom, ZoomSteps};
use crate::geom::{CellPos, CellRect, VgaRect};
use crate::life::{CellSet, PatternCells, Rule, World};
use crate::vga::{Framebuffer, colour};

/// A frame would hide the neighbours of a smaller cell, so that gets crosshairs with an open middle.
const POINTER_FRAME_ZOOM: Zoom = Zoom::of_pixels(4);
const CLOSEST_PICTURE_ZOOM: Zoom = Zoom::of_pixels(8);
const CROSSHAIR_LENGTH: i32 = 5;
const CROSSHAIR_GAP: i32 = 2;

const FLOATING_CELL: u8 = colour::YELLOW;
/// A floating cell that would land on a cell of the world has this colour.
const OVERLAPPING_CELL: u8 = colour::LIGHT_RED;

/// Marks the cell that the mouse pointer is on. The mark is edged with black, or a dense soup would swallow it.
pub fn paint_pointer(screen: &mut Framebuffer, viewport: &Viewport, cell: CellPos) {
    if viewport.zoom() >= POINTER_FRAME_ZOOM && !viewport.projection().is_square() {
        let interior = PixelMask::of_interior(viewport, cell);
        interior.grown().paint_rim(screen, colour::BLACK);
        interior.paint_rim(screen, colour::YELLOW);
        return;
    }
    if viewport.zoom() >= POINTER_FRAME_ZOOM {
        let frame = viewport.interior_of(cell).grown(1);
        screen.outline(frame.grown(1), colour::BLACK);
        screen.outline(frame, colour::YELLOW);
        return;
    }

    let pixels = viewport.interior_of(cell);
    let before = -CROSSHAIR_GAP - CROSSHAIR_LENGTH;
    let after = pixels.width + CROSSHAIR_GAP;
    for offset in [before, after] {
        let level_arm = VgaRect { x: pixels.x + offset, width: CROSSHAIR_LENGTH, ..pixels };
        let upright_arm = VgaRect { y: pixels.y + offset, height: CROSSHAIR_LENGTH, ..pixels };
        for arm in [level_arm, upright_arm] {
            screen.fill(arm.grown(1), colour::BLACK);
            screen.fill(arm, colour::YELLOW);
        }
    }
}

/// Frames the selected cells, and tints the empty ones among them.
pub fn paint_selection(screen: &mut Framebuffer, viewport: &Viewport, cells: CellRect, rule: Rule) {
    // A rule with colours of its own may have a blue, as History has for where cells have been.
    let tint = if rule.state_styles().is_some() { FAINT } else { colour::BLUE };
    let tinted = |entry| match entry {
        colour::BLACK => tint,
        // On paper, the tenth grid line is a pale blue.
        PAPER if tint == colour::BLUE => TENTH_GRID_LINE,
        PAPER => FAINT,
        other => other,
    };
    if viewport.projection().is_square() {
        screen.recolour(viewport.pixels_of(cells), tinted);
    } else {
        for pixel in PixelMask::of_cells(viewport, cells).pixels() {
            screen.recolour(VgaRect::new(pixel.x, pixel.y, 1, 1), tinted);
        }
    }
    paint_frame(screen, viewport, cells, colour::LIGHT_CYAN);
}

/// Paints a line round some cells.
pub fn paint_frame(screen: &mut Framebuffer, viewport: &Viewport, cells: CellRect, entry: u8) {
    let entry = readable_on_background(screen, entry);
    if viewport.projection().is_square() {
        screen.outline(viewport.pixels_of(cells).grown(1), entry);
    } else {
        PixelMask::of_cells(viewport, cells).paint_rim(screen, entry);
    }
}

/// Shows a pattern that has not been put down yet, moved by `offset`, in a frame.
pub fn paint_floating(
    screen: &mut Framebuffer,
    viewport: &Viewport,
    state_colours: &StateColours,
    world: &World,
    cells: &PatternCells,
    offset: CellPos,
) {
    let Some(bounds) = cells.bounds() else { return };
    let landing_area = bounds.moved(offset);
    if viewport.projection().is_square() {
        screen.outline(viewport.pixels_of(landing_area).grown(2), colour::CYAN);
    } else {
        PixelMask::of_cells(viewport, landing_area).grown().paint_rim(screen, colour::CYAN);
    }

    let visible_in_pattern = viewport.visible().moved(offset.times(-1));
    if viewport.zoom() < Zoom::ONE {
        paint_floating_from_afar(screen, viewport, world, cells, visible_in_pattern);
        return;
    }

    let Some(visible_area) = landing_area.intersection(viewport.visible()) else { return };
    let occupied: FxHashSet<CellPos> = world.cells_in(visible_area).iter().map(|(cell, _)| cell).collect();
    let has_own_colours = world.rule().state_styles().is_some();
    cells.scan(visible_in_pattern, |strip, state| {
        let usual_entry =
            if state == 1 && !has_own_colours { FLOATING_CELL } else { state_colours.entry(state) };
        for cell_in_pattern in strip.cells() {
            let cell = cell_in_pattern + offset;
            let entry = if occupied.contains(&cell) { OVERLAPPING_CELL } else { usual_entry };
            paint_cell(screen, viewport, cell, entry);
        }
    });
}

/// Each pixel shows many cells, so it counts as an overlap if the pattern and the world both have any there.
fn paint_floating_from_afar(
    screen: &mut Framebuffer,
    viewport: &Viewport,
    world: &World,
    cells: &PatternCells,
    visible_in_pattern: CellRect,
) {
    let pattern_density = cells.density(visible_in_pattern, viewport.zoom().cells_per_pixel());
    let world_density = world.density(viewport.visible(), viewport.zoom().cells_per_pixel());
    let live_shares = pattern_density.rows().flatten().zip(world_density.rows().flatten());
    let mut has_cells: Vec<(bool, bool)> =
        live_shares.map(|(pattern, world)| (pattern > 0.0, world > 0.0)).collect();
    if !viewport.projection().is_square() {
        has_cells = viewport.unflatten(&has_cells);
    }
    for (pixel, (is_in_pattern, is_in_world)) in viewport.area.pixels().zip(has_cells) {
        if is_in_pattern {
            let entry = if is_in_world { OVERLAPPING_CELL } else { FLOATING_CELL };
            screen.put(pixel, readable_on_background(screen, entry));
        }
    }
}

/// Paints one cell over the picture, leaving the grid lines alone.
pub fn paint_cell(screen: &mut Framebuffer, viewport: &Viewport, cell: CellPos, entry: u8) {
    let entry = readable_on_background(screen, entry);
    if viewport.projection().is_square() {
        screen.fill(viewport.interior_of(cell), entry);
    } else {
        PixelMask::of_interior(viewport, cell).fill(screen, entry);
    }
}

/// The view in which some cells are as large as a small picture lets them be.
pub fn view_for_picture(area: VgaRect, cells: CellRect) -> Viewport {
    Viewport::fitting(area, cells, CLOSEST_PICTURE_ZOOM, ZoomSteps::Fine)
}

/// Paints cells in one colour, whatever their states and the scheme.
pub fn paint_in_picture(screen: &mut Framebuffer, viewport: &Viewport, cells: &CellSet, entry: u8) {
    for (cell, _) in cells.iter() {
        screen.fill(viewport.interior_of(cell).clipped(viewport.area), entry);
    }
}
