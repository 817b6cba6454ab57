//! Finds the place and the time in a soup's run that deserve a close-up.

use super::shots::SLOW_GENERATIONS_PER_SECOND;
use crate::analysis::{Census, Object, ObjectSeparator};
use crate::app::demo_script::script::{CloseUpTarget, Shot, ShotKind};
use crate::geom::CellRect;
use crate::life::{Edges, World};
use crate::scene::Viewport;
use crate::vga::VGA_SCREEN;

const ZOOM_SECONDS: u64 = 3;
const CLOSE_SECONDS: u64 = 5;
/// The world runs this far during the three shots of a close-up.
const CLOSE_UP_GENERATIONS: u64 = (2 * ZOOM_SECONDS + CLOSE_SECONDS) * SLOW_GENERATIONS_PER_SECOND;

pub fn shots() -> [Shot; 3] {
    [
        Shot::slow(ZOOM_SECONDS, ShotKind::ZoomIn),
        Shot::slow(CLOSE_SECONDS, ShotKind::Close),
        Shot::slow(ZOOM_SECONDS, ShotKind::ZoomOut),
    ]
}

/// `start` is the soup at generation 0. The close-up is to begin at the target's generation.
pub fn find_target(
    start: &World,
    lifespan: u64,
    viewport: Viewport,
    separator: &mut ObjectSeparator,
) -> Option<CloseUpTarget> {
    if start.topology().edges() == Edges::Open
        && let Some(target) = escaping_spaceship(start, lifespan, viewport, separator)
    {
        return Some(target);
    }
    last_activity(start, lifespan, viewport, separator)
}

/// The outermost spaceship that is in view, and unharmed, all through a close-up.
fn escaping_spaceship(
    start: &World,
    lifespan: u64,
    viewport: Viewport,
    separator: &mut ObjectSeparator,
) -> Option<CloseUpTarget> {
    /// An object counts only if it lasts this long, which is longer than the close-up.
    const LOOK_AHEAD: u64 = 80;
    /// A spaceship must stay this far inside the screen.
    const MARGIN_PIXELS: i32 = 20;

    // By this time the first spaceships have left the soup, and have not yet left the screen.
    let generation = (lifespan / 3).clamp(200, 400);
    let world = advanced(start, generation)?;
    let census = Census::take_within_window(&world, LOOK_AHEAD, separator).ok()?;
    let in_view = viewport.cells_in(VGA_SCREEN.grown(-MARGIN_PIXELS));

    let mut candidates = Vec::new();
    for object in census.objects().filter(|object| object.is_spaceship()) {
        let first_bounds = bounds_after(object, 0)?;
        let last_bounds = bounds_after(object, CLOSE_UP_GENERATIONS)?;
        if in_view.encloses(first_bounds) && in_view.encloses(last_bounds) {
            candidates.push((object, first_bounds));
        }
    }
    let (spaceship, bounds) =
        candidates.into_iter().max_by_key(|(_, bounds)| bounds.centre().distance_to(in_view.centre()))?;

    let pixels_per_period = spaceship.orbit.shift.times(viewport.zoom().pixels_per_cell());
    let period = spaceship.period() as f32;
    let pixels_per_generation = [pixels_per_period.x as f32 / period, pixels_per_period.y as f32 / period];
    Some(CloseUpTarget { pixel: centre_pixel(bounds, viewport), generation, pixels_per_generation })
}

/// A place that is still active when nearly all else has settled.
fn last_activity(
    start: &World,
    lifespan: u64,
    viewport: Viewport,
    separator: &mut ObjectSeparator,
) -> Option<CloseUpTarget> {
    /// A cell is active unless it belongs to an object that repeats within this many generations.
    const LOOK_AHEAD: u64 = 16;
    /// Active cells within this distance of the first are taken to be of the same reaction.
    const REACTION_RADIUS: i64 = 16;
    /// The close-up goes on for two seconds after the soup has settled.
    const SETTLED_GENERATIONS: u64 = 2 * SLOW_GENERATIONS_PER_SECOND;

    // Only a soup that lives longer than a close-up lasts is ever shown.
    let generation = lifespan + SETTLED_GENERATIONS - CLOSE_UP_GENERATIONS;
    // The camera has zoomed in a third of the way through, so it aims at where the activity is then.
    let world = advanced(start, generation + CLOSE_UP_GENERATIONS / 3)?;
    let census = Census::take_within_window(&world, LOOK_AHEAD, separator).ok()?;

    let mut active_cells = Vec::new();
    for (cell, _) in census.active_cells(&world).iter() {
        if viewport.visible().contains(cell) {
            active_cells.push(cell);
        }
    }
    let reaction_area = CellRect::at(*active_cells.first()?).grown(REACTION_RADIUS);
    active_cells.retain(|&cell| reaction_area.contains(cell));
    let pixel = centre_pixel(CellRect::around(active_cells)?, viewport);
    Some(CloseUpTarget { pixel, generation, pixels_per_generation: [0.0, 0.0] })
}

fn advanced(start: &World, generations: u64) -> Option<World> {
    let mut world = start.clone();
    world.advance(generations).ok()?;
    Some(world)
}

fn bounds_after(object: &Object, generations: u64) -> Option<CellRect> {
    CellRect::around(object.cells_after(generations as i64).map(|(cell, _)| cell))
}

fn centre_pixel(cells: CellRect, viewport: Viewport) -> [f32; 2] {
    let centre = viewport.pixels_of(cells).centre();
    [centre.x as f32, centre.y as f32]
}
