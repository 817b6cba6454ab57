//! Finds the objects of a census among the cells on the screen, and colours them by their kind.

use crate::analysis::{Census, CensusEntry, Object, ObjectKind};
use crate::geom::{CellPos, VgaPos, VgaRect};
use crate::life::World;
use crate::scene::marks::paint_cell;
use crate::scene::palette::{BLUE_MARK, ORANGE_MARK, YELLOW_MARK};
use crate::scene::viewport::Viewport;
use crate::vga::Framebuffer;

/// An object counts as pointed at if it is within this many pixels, and then this many cells, of the pointer.
const POINTER_REACH_PIXELS: i32 = 2;
const POINTER_REACH_CELLS: i64 = 2;
/// An object is moved on by no more generations than this, so that its position cannot overflow.
const LONGEST_PROJECTION: i64 = 1 << 40;

pub(super) fn colour_of(kind: ObjectKind) -> u8 {
    match kind {
        ObjectKind::StillLife => BLUE_MARK,
        ObjectKind::Oscillator => YELLOW_MARK,
        ObjectKind::Spaceship => ORANGE_MARK,
    }
}

/// Where an object's cells should be in the world as it is. The census may be some generations old, so the object is
/// moved on as if nothing had disturbed it.
pub fn projected_cells(census: &Census, object: &Object, world: &World) -> impl Iterator<Item = CellPos> {
    let elapsed = world.generation() as i64 - census.generation as i64;
    let cells = object.cells_after(elapsed.clamp(-LONGEST_PROJECTION, LONGEST_PROJECTION));
    cells.filter_map(|(cell, _)| world.topology().resolve(cell))
}

/// Paints each object in the colour of its kind.
pub fn paint_objects(screen: &mut Framebuffer, viewport: &Viewport, census: &Census, world: &World) {
    let visible = viewport.visible();
    for object in census.entries.iter().flat_map(|entry| &entry.objects) {
        for cell in projected_cells(census, object, world) {
            // The object may have been destroyed since the census.
            if visible.contains(cell) && world.rule().is_live(world.state(cell)) {
                paint_cell(screen, viewport, cell, colour_of(object.kind()));
            }
        }
    }
}

/// The census entry of the object that is nearest to a pixel, if any is close.
pub fn entry_at<'a>(
    viewport: &Viewport,
    census: &'a Census,
    world: &World,
    pixel: VgaPos,
) -> Option<&'a CensusEntry> {
    let pointed_cell = viewport.cell_at(pixel);
    let near_pixels = VgaRect::new(pixel.x, pixel.y, 1, 1).grown(POINTER_REACH_PIXELS);
    let near_cells = viewport.cells_in(near_pixels).grown(POINTER_REACH_CELLS);

    let mut nearest_entry = None;
    let mut least_distance = i64::MAX;
    for entry in &census.entries {
        for cell in entry.objects.iter().flat_map(|object| projected_cells(census, object, world)) {
            if !near_cells.contains(cell) {
                continue;
            }
            let distance = (cell.x - pointed_cell.x).abs() + (cell.y - pointed_cell.y).abs();
            if distance < least_distance {
                least_distance = distance;
                nearest_entry = Some(entry);
            }
        }
    }
    nearest_entry
}
