//! What the editor draws among the cells: the pointer's mark, the selection, and a floating pattern.

use rustc_hash::FxHashSet;

use super::canvas::GRID_ZOOM;
use super::palette::{GRID_TENTH, PAPER, against_the_ground};
use super::{StateColours, Viewport, Zoom};
use crate::geom::{CellPos, CellRect, VgaRect};
use crate::life::{PatternCells, World};
use crate::vga::{Framebuffer, colour};

pub fn pointer(screen: &mut Framebuffer, viewport: &Viewport, cell: CellPos) {
    let pixels = viewport.pixels_of(CellRect::at(cell));
    if viewport.zoom() >= Zoom::of_pixels(4) {
        let past_grid = i32::from(viewport.zoom() >= GRID_ZOOM);
        let frame = VgaRect { width: pixels.width + past_grid, height: pixels.height + past_grid, ..pixels };
        let frame = frame.grown(1 - past_grid);
        screen.outline(frame.grown(1), colour::BLACK);
        return screen.outline(frame, colour::YELLOW);
    }
    // A frame would hide the neighbours of so small a cell, so it gets a sight with an open middle.
    // Each arm clears a little black for itself, or a dense soup would swallow it.
    let arms = [-7, pixels.width + 2].map(|gap| {
        [
            VgaRect { x: pixels.x + gap, width: 5, ..pixels },
            VgaRect { y: pixels.y + gap, height: 5, ..pixels },
        ]
    });
    for arm in arms.into_iter().flatten() {
        screen.fill(arm.grown(1), colour::BLACK);
        screen.fill(arm, colour::YELLOW);
    }
}

pub fn selection(screen: &mut Framebuffer, viewport: &Viewport, cells: CellRect) {
    let pixels = viewport.pixels_of(cells);
    screen.recolour(pixels, colour::BLACK, colour::BLUE);
    screen.recolour(pixels, PAPER, GRID_TENTH);
    screen.outline(pixels.grown(1), against_the_ground(screen, colour::LIGHT_CYAN));
}

/// Shows `cells` moved by `offset`, in a frame. Its live cells are yellow, unless they could be of several kinds,
/// and red where they would land on cells of the world.
pub fn floating(
    screen: &mut Framebuffer,
    viewport: &Viewport,
    inks: &StateColours,
    world: &World,
    cells: &PatternCells,
    offset: CellPos,
) {
    let Some(bounds) = cells.bounds() else { return };
    screen.outline(viewport.pixels_of(bounds.moved(offset)).grown(2), colour::CYAN);
    let visible = viewport.visible().moved(offset.times(-1));
    if viewport.zoom() >= Zoom::ONE {
        let beneath = bounds.moved(offset).intersection(viewport.visible()).map(|area| world.cells_in(area));
        let taken: FxHashSet<_> = beneath.unwrap_or_default().iter().map(|(cell, _)| cell).collect();
        return cells.scan(visible, |strip, state| {
            let ink =
                if state == 1 && inks.rule.looks().is_none() { colour::YELLOW } else { inks.entry(state) };
            for at in strip.cells().map(|at| at + offset) {
                cell(screen, viewport, at, if taken.contains(&at) { colour::LIGHT_RED } else { ink });
            }
        });
    }
    let density = cells.density(visible, viewport.zoom().cells());
    let beneath = world.density(viewport.visible(), viewport.zoom().cells());
    let shares = density.rows().flatten().zip(beneath.rows().flatten());
    for (pixel, (_, taken)) in viewport.area.pixels().zip(shares).filter(|(_, (share, _))| *share > 0.0) {
        screen.put(
            pixel,
            against_the_ground(screen, if taken > 0.0 { colour::LIGHT_RED } else { colour::YELLOW }),
        );
    }
}

pub fn cell(screen: &mut Framebuffer, viewport: &Viewport, cell: CellPos, colour: u8) {
    screen.fill(inside(viewport, cell), against_the_ground(screen, colour));
}

/// The pixels of a cell, without the grid round it.
pub fn inside(viewport: &Viewport, cell: CellPos) -> VgaRect {
    let (pixels, grid) = (viewport.pixels_of(CellRect::at(cell)), i32::from(viewport.zoom() >= GRID_ZOOM));
    VgaRect::new(pixels.x + grid, pixels.y + grid, pixels.width - grid, pixels.height - grid)
}
