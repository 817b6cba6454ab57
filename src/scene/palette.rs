//! What each range of the DAC is used for, and the ways of writing colours into it.
//!
//! As in a DOS program, painting says only what a pixel *is*: a live cell of some age, a trail, a grid line. What
//! colour that has is a matter of the DAC. So cells fade in and out, the rainbow turns, and a monochrome tube tints the
//! whole screen, all by writing at most 256 colours and changing no pixel.
//!
//! ```text
//! 0       32         96      120       136     168        252
//! | named |   LIVE   | TRAIL | DENSITY | DYING |          | grid and board edge
//!         |  <-- a rule's own colours fill in from here --|
//! ```
//!
//! Entries 0 to 31 keep their power-on colours for dialogs, apart from [`PAPER`] and the four after it.

use std::ops::RangeInclusive;

use crate::geom::VgaRect;
use crate::vga::{Dac, Framebuffer, Rgb6, colour, colour_distance};

/// Empty cells in the paper scheme. At power-on this is a second black, and it stays so in every other scheme.
pub(super) const PAPER: u8 = 16;
/// These three mark kinds of cells. They differ in brightness and along the line from blue to yellow, so that they can
/// be told apart on a monochrome tube, and by someone who cannot tell red from green.
pub const BLUE_MARK: u8 = 17;
pub(super) const ORANGE_MARK: u8 = 18;
pub const YELLOW_MARK: u8 = 19;
/// A shade that is just apart from the background, whether that is black or paper.
pub(super) const FAINT: u8 = 20;
/// Live cells. The range holds one colour, or a ramp by age, or a wheel of hues.
pub const LIVE: RangeInclusive<u8> = 32..=95;
/// Cells that died lately, the freshest first.
pub(super) const TRAIL: RangeInclusive<u8> = 96..=119;
/// Pixels that show many cells, the emptiest first.
pub const DENSITY: RangeInclusive<u8> = 120..=135;
/// The dying states of a Generations rule.
pub(super) const DYING: RangeInclusive<u8> = 136..=167;
/// Every entry that a cell may have. A rule with many colours of its own takes them all, in place of the ramps above.
pub(super) const CELLS: RangeInclusive<u8> = 32..=251;
pub const GRID_LINE: u8 = 252;
pub(super) const TENTH_GRID_LINE: u8 = 253;
pub(super) const OFF_BOARD: u8 = 254;
pub(super) const BOARD_EDGE: u8 = 255;

pub(super) const WHITE: Rgb6 = [63; 3];

/// On paper, swaps a light named colour for the dark one of its hue. Any other entry is returned as it is.
pub(super) fn readable_on_background(screen: &Framebuffer, entry: u8) -> u8 {
    const LIGHT_BIT: u8 = 8;
    let is_paper = screen.dac.read(PAPER) != [0; 3];
    let is_light = (colour::LIGHT_GREEN..=colour::YELLOW).contains(&entry);
    if is_paper && is_light { entry - LIGHT_BIT } else { entry }
}

/// Fades the cells, and nothing else, into their background. A `brightness` of 1 leaves them as they are.
pub fn fade_cells(dac: &mut Dac, brightness: f32) {
    let background = dac.read(PAPER);
    for entry in CELLS {
        dac.write(entry, gradient_at(&[background, dac.read(entry)], brightness));
    }
}

/// Fades the whole screen to black.
pub fn fade_all(dac: &mut Dac, brightness: f32) {
    for entry in 0..=u8::MAX {
        dac.dim(entry, brightness);
    }
}

/// Copies `area` of a picture that has a palette of its own. Its colours go into entries that the screen is not
/// showing. When those run out, it makes do with the nearest colours that the screen has.
pub fn paint_inset(screen: &mut Framebuffer, picture: &Framebuffer, area: VgaRect) {
    let mut is_shown = [false; 256];
    for &entry in screen.bytes.iter() {
        is_shown[usize::from(entry)] = true;
    }
    let mut spare_entries = CELLS.filter(|&entry| !is_shown[usize::from(entry)]);

    let mut screen_entries = [None; 256];
    for pixel in area.pixels() {
        let Some(picture_entry) = picture.get(pixel) else { continue };
        let screen_entry = *screen_entries[usize::from(picture_entry)].get_or_insert_with(|| {
            let colour = picture.dac.read(picture_entry);
            let Some(spare_entry) = spare_entries.next() else { return nearest_entry(&screen.dac, colour) };
            screen.dac.write(spare_entry, colour);
            spare_entry
        });
        screen.put(pixel, screen_entry);
    }
}

fn nearest_entry(dac: &Dac, colour: Rgb6) -> u8 {
    (0..=u8::MAX).min_by_key(|&entry| colour_distance(dac.read(entry), colour)).expect("the DAC has entries")
}

/// How bright a colour looks, on the same scale as its channels.
pub(super) fn luma(colour: [u8; 3]) -> u8 {
    let [red, green, blue] = colour.map(u32::from);
    ((30 * red + 59 * green + 11 * blue) / 100) as u8
}

pub(super) fn dimmed(colour: Rgb6, brightness: f32) -> Rgb6 {
    colour.map(|channel| (f32::from(channel) * brightness) as u8)
}

/// The entry that is `fraction` of the way along a range.
pub(super) fn entry_along(range: RangeInclusive<u8>, fraction: f32) -> u8 {
    let steps = f32::from(range.end() - range.start());
    range.start() + (fraction.clamp(0.0, 1.0) * steps).round() as u8
}

pub(super) fn write_solid(dac: &mut Dac, range: RangeInclusive<u8>, colour: Rgb6) {
    for entry in range {
        dac.write(entry, colour);
    }
}

/// Fills a range with a gradient from the first of `stops` to the last.
pub(super) fn write_ramp(dac: &mut Dac, range: RangeInclusive<u8>, stops: &[Rgb6]) {
    let first = *range.start();
    let steps = f32::from(range.end() - first);
    for entry in range {
        dac.write(entry, gradient_at(stops, f32::from(entry - first) / steps));
    }
}

/// The colour that is `fraction` of the way along a gradient through two or more evenly spaced stops.
pub(super) fn gradient_at(stops: &[Rgb6], fraction: f32) -> Rgb6 {
    let position = fraction * (stops.len() - 1) as f32;
    let stop = (position as usize).min(stops.len() - 2);
    let share = position - stop as f32;
    let from = stops[stop].map(f32::from);
    let to = stops[stop + 1].map(f32::from);
    std::array::from_fn(|channel| (from[channel] + (to[channel] - from[channel]) * share).round() as u8)
}
