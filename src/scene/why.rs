//! The `why` scheme: each cell's next move, told by shape as well as by colour.

use super::text::{LINE, shortened, width_of};
use super::{StateColours, Viewport, Zoom, chrome, marks};
use crate::geom::{CellPos, CellRect, VgaPos, VgaRect};
use crate::life::{CellTransitions, Change, World};
use crate::vga::{Framebuffer, colour};

/// From this zoom on, a cell has room for its count of neighbours.
const COUNT_ZOOM: Zoom = Zoom::of_pixels(8);
pub const CAPTION_HEIGHT: i32 = LINE + 2;
/// 0 to 8, each five rows of three pixels.
const DIGITS: [u16; 9] = [0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757];

pub fn paint(screen: &mut Framebuffer, viewport: &Viewport, world: &World, inks: &StateColours) {
    let visible = viewport.visible().intersection(world.topology().extent());
    let Some(cells) = visible.filter(|_| viewport.zoom() >= Zoom::ONE) else { return };
    let destinies = CellTransitions::of(world, cells);
    for cell in cells.cells() {
        let destiny = destinies.at(cell);
        let (change, count) =
            (destiny.change(), destiny.neighbours().filter(|_| viewport.zoom() >= COUNT_ZOOM));
        let area = || marks::inside(viewport, cell);
        match (change, count) {
            (Change::Fades | Change::Keeps, _) | (Change::StaysEmpty, None | Some(0)) => {}
            // It may hold a marking, which stays in sight.
            (Change::StaysEmpty, Some(count)) => {
                let is_bare = screen.get(area().centre()) == Some(colour::BLACK);
                digit(screen, area(), count, if is_bare { colour::MIDDLE_GREY } else { colour::GREY })
            }
            (Change::Becomes(next), _) => dot(screen, area(), inks.entry(next)),
            _ => mark(screen, area(), change, count),
        }
    }
}

/// In the middle of a cell, if that leaves some of the cell to be seen.
fn dot(screen: &mut Framebuffer, area: VgaRect, colour: u8) {
    if area.width >= 3 {
        screen.fill(area.grown(-(area.width + 1) / 4), colour);
    }
}

/// A hollow square for a birth, a solid one for survival, and for a death a cross, or a blot if it is to
/// hold a digit.
fn shape(screen: &mut Framebuffer, area: VgaRect, change: Change, holds_digit: bool) {
    let paint = match change {
        Change::IsBorn if holds_digit => colour::GREEN,
        Change::IsBorn => colour::LIGHT_GREEN,
        Change::Dies => colour::LIGHT_RED,
        Change::Survives => colour::WHITE,
        _ => colour::BLACK,
    };
    let last = area.width - 1;
    for pixel in area.pixels() {
        let (x, y) = (pixel.x - area.x, pixel.y - area.y);
        let [across, down] = [x.min(last - x), y.min(last - y)];
        let is_painted = match change {
            Change::IsBorn if area.width == 2 => x + y == 0,
            Change::IsBorn => across.min(down) <= area.width / 15,
            Change::Dies if holds_digit => across + down >= (area.width + 1) / 4,
            Change::Dies if area.width == 2 => x == y,
            Change::Dies => across == down,
            _ => true,
        };
        screen.put(pixel, if is_painted { paint } else { colour::BLACK });
    }
}

/// Draws one cell, with its count of neighbours if given.
pub fn mark(screen: &mut Framebuffer, area: VgaRect, change: Change, count: Option<u32>) {
    shape(screen, area, change, count.is_some());
    let Some(count) = count else { return };
    let ink = match change {
        Change::IsBorn => colour::WHITE,
        Change::Dies | Change::Survives => colour::BLACK,
        _ => colour::MIDDLE_GREY,
    };
    digit(screen, area, count, ink);
}

fn digit(screen: &mut Framebuffer, area: VgaRect, count: u32, ink: u8) {
    let scale = (area.width / 7).max(1);
    let corner = VgaPos::new(area.x + (area.width - 3 * scale) / 2, area.y + (area.height - 5 * scale) / 2);
    for bit in (0..15).filter(|bit| DIGITS[count as usize] >> (14 - bit) & 1 == 1) {
        screen.fill(VgaRect::new(corner.x + bit % 3 * scale, corner.y + bit / 3 * scale, scale, scale), ink);
    }
}

/// One line that explains the cell under the pointer, or else the marks.
pub fn caption(
    screen: &mut Framebuffer,
    strip: VgaRect,
    viewport: &Viewport,
    world: &World,
    cell: Option<CellPos>,
) {
    screen.fill(strip, colour::BLACK);
    screen.fill(VgaRect { height: 1, ..strip }, colour::DARK_GREY);
    let top = VgaPos::new(strip.centre().x, strip.y + 2);
    if viewport.zoom() < Zoom::ONE {
        return chrome::centred(screen, top, "Zoom in to see why cells change", colour::YELLOW);
    }
    if let Some(cell) = cell.filter(|&cell| world.topology().extent().contains(cell)) {
        let reason = CellTransitions::of(world, CellRect::at(cell)).at(cell).to_string();
        return chrome::centred(screen, top, &shortened(&reason, strip.width), colour::YELLOW);
    }
    if CellTransitions::go_by_state(world.rule()) {
        return chrome::centred(screen, top, "Close up, a dot shows what a cell will become", colour::WHITE);
    }
    let key = [(Change::IsBorn, "is born"), (Change::Survives, "survives"), (Change::Dies, "dies")];
    let holds_digit = viewport.zoom() >= COUNT_ZOOM && CellTransitions::count_neighbours(world);
    let mut x = top.x - key.iter().map(|(_, words)| width_of(words) + 20).sum::<i32>() / 2 + 5;
    for (change, words) in key {
        shape(screen, VgaRect::new(x, top.y, 7, 7), change, holds_digit);
        x = screen.text(VgaPos::new(x + 10, top.y), words, colour::WHITE).x + 10;
    }
}
