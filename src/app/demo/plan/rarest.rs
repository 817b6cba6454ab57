//! Picks the rarest object of a settled soup, and describes it for a caption.

use std::cmp::Reverse;

use crate::analysis::{Census, CensusEntry, Object, ObjectKind};
use crate::life::NAMED_OBJECTS;
use crate::scene::Viewport;
use crate::vga::VGA_SCREEN;

/// An object must be this far inside the screen, to leave room for its outline.
const MARGIN_PIXELS: i32 = 6;

/// An object in view, of the entry that has the fewest objects in this soup.
pub fn find_in_view(census: &Census, viewport: Viewport) -> Option<(&CensusEntry, &Object)> {
    let in_view = viewport.cells_in(VGA_SCREEN.grown(-MARGIN_PIXELS));
    let is_in_view = |object: &&Object| object.cells_after(0).all(|(cell, _)| in_view.contains(cell));
    let mut candidates = Vec::new();
    for entry in &census.entries {
        if let Some(object) = entry.objects.iter().find(is_in_view) {
            candidates.push((entry, object));
        }
    }
    candidates.into_iter().max_by_key(|(entry, object)| (Reverse(entry.count()), rarity(entry, object)))
}

/// Guesses how rare an object is in soups at large, to decide between equal counts. The list of names starts with the
/// commonest still lifes. Any other object is taken to be as rare as it is large.
fn rarity(entry: &CensusEntry, object: &Object) -> usize {
    if object.kind() == ObjectKind::StillLife
        && let Some(rank) = NAMED_OBJECTS.iter().position(|named| named.code == &*entry.code)
    {
        return rank;
    }
    object.cells_after(0).len()
}

pub fn describe(entry: &CensusEntry, object: &Object) -> String {
    if let Some(name) = entry.name() {
        return name.to_string();
    }
    match object.kind() {
        ObjectKind::StillLife => format!("a still life of {} cells", object.cells_after(0).len()),
        ObjectKind::Oscillator => format!("an oscillator of period {}", object.period()),
        ObjectKind::Spaceship => format!("a spaceship of period {}", object.period()),
    }
}
