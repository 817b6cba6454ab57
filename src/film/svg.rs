//! The cells alone as an SVG, for print.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::{Result, bail, ensure};

use super::plain::{CLOSEST_USUAL_ZOOM, NO_CELLS, USUAL_SIDE};
use crate::export::{CellDrawing, Rgb8, write_svg};
use crate::geom::{CellPos, CellRect};
use crate::life::World;
use crate::scene::{Canvas, Scheme, Viewport, Zoom};
use crate::vga::{Framebuffer, VGA_SCREEN};

/// So many cells can make a file of over ten megabytes, which is as much as viewers take.
const MOST_CELLS: u128 = 1_000_000;
/// Viewers keep about seven digits of a position.
const LONGEST_SIDE: i64 = 1_000_000;

/// `zoom` gives only the size at which the picture opens.
pub fn write_cells_as_svg(
    world: &World,
    title: Option<&str>,
    scheme: Scheme,
    zoom: Option<Zoom>,
    out: impl Write,
) -> Result<()> {
    let Some(bounds) = world.bounds() else { bail!(NO_CELLS) };
    let count = world.occupied_count();
    ensure!(
        count <= MOST_CELLS,
        "an SVG holds at most {MOST_CELLS} cells, not {count}; a plain PNG holds any number"
    );
    let side = bounds.width().max(bounds.height());
    ensure!(
        side <= LONGEST_SIDE,
        "an SVG is at most {LONGEST_SIDE} cells across, not {side}; a plain PNG holds any pattern"
    );

    // Whether a triangle points up or down is counted from the first cell of a board.
    let origin = world.topology().size().map_or(CellPos::default(), |size| CellRect::centred(size).min);
    let colours = colours_of_states(world, scheme);
    let mut cells_by_colour: BTreeMap<Rgb8, Vec<CellPos>> = BTreeMap::new();
    world.scan(bounds, |strip, state| {
        cells_by_colour.entry(colours[usize::from(state)]).or_default().extend(strip.moved(-origin).cells());
    });
    for cells in cells_by_colour.values_mut() {
        cells.sort_unstable();
    }

    let pixels_per_cell = match zoom {
        Some(zoom) => zoom.pixels_per_cell() as f64 / zoom.cells_per_pixel() as f64,
        None => (f64::from(USUAL_SIDE) / (side + 2) as f64).min(CLOSEST_USUAL_ZOOM.pixels_per_cell() as f64),
    };
    let lattice = world.lattice();
    write_svg(
        out,
        &CellDrawing { title, lattice, background: colours[0], cells_by_colour, pixels_per_cell },
    )?;
    Ok(())
}

/// A canvas is asked, so that the colours are those of the other pictures.
fn colours_of_states(world: &World, scheme: Scheme) -> [Rgb8; 256] {
    let any_view = Viewport::centred(VGA_SCREEN, CellRect::at(CellPos::default()), CLOSEST_USUAL_ZOOM);
    let mut canvas = Canvas::new(any_view, scheme);
    canvas.sync(world, 0, any_view);
    let mut screen = Framebuffer::default();
    canvas.load_palette(&mut screen);
    scheme.tint(&mut screen.dac);

    let palette = screen.dac.to_rgb8();
    std::array::from_fn(|state| palette[usize::from(canvas.state_colours().entry(state as u8))])
}
