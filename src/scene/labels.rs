//! Paints a script's labels and arrows, and the boxes that mark areas of the board. They move with the cells, but
//! their text keeps its size.

use super::palette::{PAPER, readable_on_background};
use super::text::{LINE_HEIGHT, width_of};
use super::viewport::Viewport;
use crate::formats::script::{Label, Script};
use crate::geom::{CellPos, CellRect, VgaPos, VgaRect};
use crate::vga::{Framebuffer, Resolution, colour};

const LABEL_INK: u8 = colour::YELLOW;
/// The interface pixels along each side of an arrow's head, and the angle between that side and the shaft.
const BARB_LENGTH: f32 = 5.0;
const BARB_ANGLE: f32 = 0.5;
/// A click this many interface pixels from either end of an arrow is on it.
const ARROW_REACH: i32 = 5;

/// Paints those that are meant for this generation.
pub fn paint_script(screen: &mut Framebuffer, viewport: &Viewport, script: &Script, generation: u64) {
    for arrow in script.arrows.iter().filter(|arrow| arrow.generations.contains(&generation)) {
        paint_arrow(screen, viewport, arrow.tail, arrow.point);
    }
    let resolution = screen.resolution();
    screen.paint_interface(|screen| {
        for (label, area) in visible_labels(viewport, resolution, script, generation) {
            for (row, line) in label.text.lines().enumerate() {
                let corner =
                    VgaPos::new(area.centre().x - width_of(line) / 2, area.y + row as i32 * LINE_HEIGHT);
                paint_edged_text(screen, corner, line, LABEL_INK);
            }
        }
    });
}

/// Each label with its area in interface pixels. From afar labels would pile up, so one that would lie over an
/// earlier one is left out.
fn visible_labels<'a>(
    viewport: &Viewport,
    resolution: Resolution,
    script: &'a Script,
    generation: u64,
) -> Vec<(&'a Label, VgaRect)> {
    let mut visible: Vec<(&Label, VgaRect)> = Vec::new();
    for label in script.labels.iter().filter(|label| label.generations.contains(&generation)) {
        let middle = middle_of(viewport, resolution, label.at);
        let width = label.text.lines().map(width_of).max().unwrap_or(0);
        let height = label.text.lines().count() as i32 * LINE_HEIGHT;
        let area = VgaRect::new(middle.x - width / 2, middle.y - height / 2, width, height);
        let overlaps = |other: VgaRect| area.clipped(other).pixel_count() > 0;
        if overlaps(resolution.interface_area()) && !visible.iter().any(|&(_, other)| overlaps(other)) {
            visible.push((label, area));
        }
    }
    visible
}

/// The label that is under an interface pixel.
pub fn label_at<'a>(
    viewport: &Viewport,
    resolution: Resolution,
    script: &'a Script,
    generation: u64,
    pixel: VgaPos,
) -> Option<&'a Label> {
    let labels = visible_labels(viewport, resolution, script, generation);
    labels.into_iter().find(|(_, area)| area.grown(1).contains(pixel)).map(|(label, _)| label)
}

/// Whether an interface pixel is on or near the cell at one end of an arrow.
pub fn is_near(viewport: &Viewport, resolution: Resolution, cell: CellPos, pixel: VgaPos) -> bool {
    let middle = middle_of(viewport, resolution, cell);
    let pixel_of_picture = resolution.to_picture(VgaRect::new(pixel.x, pixel.y, 1, 1)).centre();
    VgaRect::new(middle.x, middle.y, 1, 1).grown(ARROW_REACH).contains(pixel)
        || viewport.cell_at(pixel_of_picture) == cell
}

/// The middle of a cell, in interface pixels.
fn middle_of(viewport: &Viewport, resolution: Resolution, cell: CellPos) -> VgaPos {
    resolution.to_interface(viewport.pixels_of(CellRect::at(cell)).centre())
}

/// An edge in the colour of the background keeps the text readable over cells, and hides few of them.
fn paint_edged_text(screen: &mut Framebuffer, corner: VgaPos, text: &str, ink: u8) {
    for edge in VgaRect::new(corner.x, corner.y, 1, 1).grown(1).pixels() {
        screen.text(edge, text, PAPER);
    }
    screen.text(corner, text, readable_on_background(screen, ink));
}

pub fn paint_arrow(screen: &mut Framebuffer, viewport: &Viewport, tail: CellPos, point: CellPos) {
    let Some(ends) = viewport.ends_of_line(tail, point) else { return };
    let [tail, point] = ends.map(|pixel| screen.resolution().to_interface(pixel));
    let backwards = ((tail.y - point.y) as f32).atan2((tail.x - point.x) as f32);
    screen.paint_interface(|screen| {
        paint_line(screen, tail, point);
        for angle in [backwards - BARB_ANGLE, backwards + BARB_ANGLE] {
            let x = (BARB_LENGTH * angle.cos()).round() as i32;
            let y = (BARB_LENGTH * angle.sin()).round() as i32;
            paint_line(screen, point, VgaPos::new(point.x + x, point.y + y));
        }
    });
}

fn paint_line(screen: &mut Framebuffer, from: VgaPos, to: VgaPos) {
    let [from, to] = [from, to].map(|pixel| CellPos::new(pixel.x.into(), pixel.y.into()));
    let area = screen.area();
    let whole_screen =
        CellRect::spanning(CellPos::default(), CellPos::new(area.width.into(), area.height.into()));
    if CellRect::spanning(from, to).intersection(whole_screen).is_none() {
        return;
    }
    let ink = readable_on_background(screen, LABEL_INK);
    for pixel in from.line_to(to) {
        screen.put(VgaPos::new(pixel.x as i32, pixel.y as i32), ink);
    }
}

/// Frames an area, and writes a tag in its bottom-left corner, or above it if it is small. The menu bar would hide a tag
/// above an area that is at the top of the screen.
pub fn paint_tagged_area(screen: &mut Framebuffer, viewport: &Viewport, area: CellRect, tag: &str, ink: u8) {
    super::marks::paint_frame(screen, viewport, area, ink);
    let pixels = viewport.pixels_of(area);
    let top_left = screen.resolution().to_interface(VgaPos::new(pixels.x, pixels.y));
    let bottom_right = screen.resolution().to_interface(VgaPos::new(pixels.right(), pixels.bottom()));
    let has_room =
        bottom_right.x - top_left.x > 3 * width_of(tag) && bottom_right.y - top_left.y > 3 * LINE_HEIGHT;
    let corner = if has_room {
        VgaPos::new(top_left.x + 2, bottom_right.y - LINE_HEIGHT)
    } else {
        VgaPos::new(top_left.x, top_left.y - LINE_HEIGHT - 1)
    };
    screen.paint_interface(|screen| paint_edged_text(screen, corner, tag, ink));
}
