//! The `why` scheme, which shows what each cell is about to do, by shape as well as by colour.
//!
//! ```text
//! #####    #####    #   #
//! #   #    #####     # #
//! #   #    #####      #
//! #   #    #####     # #
//! #####    #####    #   #
//! is born  survives  dies
//! ```
//!
//! A large cell also holds its count of neighbours. Under a rule whose cells only change state, a dot in the cell has
//! the colour of the next state.

use super::chrome;
use super::palette::{BLUE_MARK, ORANGE_MARK, PAPER};
use super::pixel_mask::PixelMask;
use super::state_colours::StateColours;
use super::text::{LINE_HEIGHT, shortened, width_of};
use super::viewport::Viewport;
use super::zoom::Zoom;
use crate::geom::{CellPos, CellRect, VgaPos, VgaRect};
use crate::life::{CellChange, CellTransitions, World};
use crate::vga::{Framebuffer, colour};

/// From this zoom on, a cell has room for its count of neighbours.
const COUNT_ZOOM: Zoom = Zoom::of_pixels(8);
pub const CAPTION_HEIGHT: i32 = LINE_HEIGHT + 2;

/// The numerals 0 to 8. Each octal digit is a row of three pixels, from the top.
const NUMERALS: [u16; 9] = [0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757];
const NUMERAL_WIDTH: i32 = 3;
const NUMERAL_HEIGHT: i32 = 5;

/// Paints the marks over cells that have already been painted.
pub(super) fn paint(
    screen: &mut Framebuffer,
    viewport: &Viewport,
    world: &World,
    state_colours: &StateColours,
    background: u8,
) {
    if viewport.zoom() < Zoom::ONE {
        return;
    }
    let Some(cells) = viewport.visible().intersection(world.topology().extent()) else { return };
    let shows_counts = viewport.zoom() >= COUNT_ZOOM;
    let transitions = CellTransitions::of(world, cells);
    for cell in cells.cells() {
        let transition = transitions.at(cell);
        let count = if shows_counts { transition.neighbour_count() } else { None };
        match transition.change() {
            CellChange::Fades | CellChange::Keeps => {}
            CellChange::StaysEmpty => {
                if let Some(count @ 1..) = count {
                    paint_count_in_empty_cell(screen, viewport.interior_of(cell), count, background);
                }
            }
            CellChange::Becomes(next_state) => {
                paint_dot(screen, viewport.interior_of(cell), state_colours.entry(next_state));
            }
            change @ (CellChange::IsBorn | CellChange::Survives | CellChange::Dies) => {
                if viewport.projection().is_square() {
                    paint_mark(screen, viewport.interior_of(cell), change, count, background);
                } else {
                    paint_mark_on_lattice(screen, viewport, cell, change, count, background);
                }
            }
        }
    }
}

/// The cell may hold a marking, which stays in sight, and needs a lighter numeral.
fn paint_count_in_empty_cell(screen: &mut Framebuffer, area: VgaRect, count: u32, background: u8) {
    let is_bare = screen.get(area.centre()) == Some(background);
    paint_numeral(screen, area, count, if is_bare { colour::MIDDLE_GREY } else { colour::GREY });
}

/// Paints the middle of a cell, if that leaves some of the cell to be seen.
fn paint_dot(screen: &mut Framebuffer, area: VgaRect, entry: u8) {
    if area.width >= 3 {
        let border = (area.width + 1) / 4;
        screen.fill(area.grown(-border), entry);
    }
}

/// Paints the mark of one cell, with its count of neighbours if that is given.
pub fn paint_mark(
    screen: &mut Framebuffer,
    area: VgaRect,
    change: CellChange,
    count: Option<u32>,
    background: u8,
) {
    paint_shape(screen, area, change, count.is_some(), background);
    let Some(count) = count else { return };
    let numeral_colour = match change {
        CellChange::IsBorn => ink_on(background),
        CellChange::Dies | CellChange::Survives => background,
        _ => colour::MIDDLE_GREY,
    };
    paint_numeral(screen, area, count, numeral_colour);
}

/// A hexagon or a triangle is hollow if it is born, and solid if it survives. One that dies has the usual mark inside it.
fn paint_mark_on_lattice(
    screen: &mut Framebuffer,
    viewport: &Viewport,
    cell: CellPos,
    change: CellChange,
    count: Option<u32>,
    background: u8,
) {
    let square = viewport.interior_of(cell);
    let interior = PixelMask::of_interior(viewport, cell);
    let thickness = 1 + square.width / 15;
    for pixel in interior.pixels() {
        let entry = match change {
            CellChange::IsBorn if interior.has_near_edge(pixel, thickness) => BLUE_MARK,
            CellChange::Survives => ink_on(background),
            CellChange::Dies if square.contains(pixel) => {
                let is_marked = is_in_shape(
                    change,
                    count.is_some(),
                    square.width,
                    pixel.x - square.x,
                    pixel.y - square.y,
                );
                if is_marked { ORANGE_MARK } else { background }
            }
            _ => background,
        };
        screen.put(pixel, entry);
    }
    if let Some(count) = count {
        let numeral_colour = if change == CellChange::IsBorn { ink_on(background) } else { background };
        paint_numeral(screen, square, count, numeral_colour);
    }
}

fn ink_on(background: u8) -> u8 {
    if background == PAPER { colour::BLACK } else { colour::WHITE }
}

fn paint_shape(
    screen: &mut Framebuffer,
    area: VgaRect,
    change: CellChange,
    holds_numeral: bool,
    background: u8,
) {
    let shape_colour = match change {
        CellChange::IsBorn => BLUE_MARK,
        CellChange::Dies => ORANGE_MARK,
        CellChange::Survives => ink_on(background),
        _ => background,
    };
    for pixel in area.pixels() {
        let x = pixel.x - area.x;
        let y = pixel.y - area.y;
        let is_painted = is_in_shape(change, holds_numeral, area.width, x, y);
        screen.put(pixel, if is_painted { shape_colour } else { background });
    }
}

/// `x` and `y` are measured from the corner of a square of `side` pixels.
fn is_in_shape(change: CellChange, holds_numeral: bool, side: i32, x: i32, y: i32) -> bool {
    let from_side = x.min(side - 1 - x);
    let from_top_or_bottom = y.min(side - 1 - y);
    match change {
        // Four pixels can make neither a hollow square nor a cross, so a birth is one of them and a death is two.
        CellChange::IsBorn if side == 2 => x == 0 && y == 0,
        // The outline of the square gains a pixel of thickness for every 15 of its side.
        CellChange::IsBorn => from_side.min(from_top_or_bottom) <= side / 15,
        // A numeral could not be read over a cross, so the shape is then a square without its corners.
        CellChange::Dies if holds_numeral => from_side + from_top_or_bottom >= (side + 1) / 4,
        CellChange::Dies if side == 2 => x == y,
        CellChange::Dies => from_side.abs_diff(from_top_or_bottom) as i32 <= side / 15,
        _ => true,
    }
}

fn paint_numeral(screen: &mut Framebuffer, area: VgaRect, count: u32, entry: u8) {
    // The numeral is enlarged as far as leaves one of its own dots clear above and below it.
    let scale = (area.width / (NUMERAL_HEIGHT + 2)).max(1);
    let left = area.x + (area.width - NUMERAL_WIDTH * scale) / 2;
    let top = area.y + (area.height - NUMERAL_HEIGHT * scale) / 2;
    let top_left_bit = 1 << (NUMERAL_WIDTH * NUMERAL_HEIGHT - 1);
    for row in 0..NUMERAL_HEIGHT {
        for column in 0..NUMERAL_WIDTH {
            let bit = top_left_bit >> (row * NUMERAL_WIDTH + column);
            if NUMERALS[count as usize] & bit != 0 {
                screen.fill(VgaRect::new(left + column * scale, top + row * scale, scale, scale), entry);
            }
        }
    }
}

/// Paints one line that explains the cell under the pointer, or else explains the marks.
pub fn paint_caption(
    screen: &mut Framebuffer,
    area: VgaRect,
    viewport: &Viewport,
    world: &World,
    pointed_cell: Option<CellPos>,
) {
    let background = screen.border;
    let hint_colour = if background == PAPER { colour::BLUE } else { colour::YELLOW };
    screen.fill(area, background);
    screen.fill(VgaRect { height: 1, ..area }, colour::DARK_GREY);

    let top_middle = VgaPos::new(area.centre().x, area.y + 2);
    if viewport.zoom() < Zoom::ONE {
        chrome::centred_text(screen, top_middle, "Zoom in to see why cells change", hint_colour);
    } else if let Some(cell) = pointed_cell
        && world.topology().extent().contains(cell)
    {
        let reason = CellTransitions::of(world, CellRect::at(cell)).at(cell).to_string();
        chrome::centred_text(screen, top_middle, &shortened(&reason, area.width), hint_colour);
    } else if world.rule().has_births_and_deaths() {
        let holds_numeral = viewport.zoom() >= COUNT_ZOOM && CellTransitions::has_neighbour_counts(world);
        paint_legend(screen, top_middle, holds_numeral, background);
    } else {
        chrome::centred_text(
            screen,
            top_middle,
            "Close up, a dot shows what a cell will become",
            ink_on(background),
        );
    }
}

fn paint_legend(screen: &mut Framebuffer, top_middle: VgaPos, holds_numeral: bool, background: u8) {
    const LEGEND: [(CellChange, &str); 3] =
        [(CellChange::IsBorn, "is born"), (CellChange::Survives, "survives"), (CellChange::Dies, "dies")];
    const SHAPE_SIDE: i32 = 7;
    const SHAPE_TO_WORDS: i32 = 10;
    const GAP: i32 = 10;

    let width_with_gaps: i32 = LEGEND.iter().map(|(_, words)| SHAPE_TO_WORDS + width_of(words) + GAP).sum();
    let mut x = top_middle.x - (width_with_gaps - GAP) / 2;
    for (change, words) in LEGEND {
        paint_shape(
            screen,
            VgaRect::new(x, top_middle.y, SHAPE_SIDE, SHAPE_SIDE),
            change,
            holds_numeral,
            background,
        );
        let end = screen.text(VgaPos::new(x + SHAPE_TO_WORDS, top_middle.y), words, ink_on(background));
        x = end.x + GAP;
    }
}
