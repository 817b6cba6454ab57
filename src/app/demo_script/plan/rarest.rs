//! Picks the rarest object of a settled soup, if any is rare, and describes it for a caption.

use std::cmp::Reverse;

use crate::analysis::{Census, CensusEntry, Object, ObjectKind};
use crate::life::NAMED_OBJECTS;
use crate::scene::Viewport;
use crate::vga::VGA_SCREEN;

/// An object must be this far inside the screen, to leave room for its outline.
const MARGIN_PIXELS: i32 = 6;
/// The list of names starts with so many still lifes, from the block to the mango, that turn up in most large soups.
const EVERYDAY_STILL_LIFES: usize = 12;
/// The blinker, the toad, the beacon and the glider have no more cells than this, and nor have their like in other rules.
const MOST_EVERYDAY_CELLS: usize = 8;
/// A rare object is at most one in so many of its own soup's.
const RARE_ONE_IN: u64 = 20;

/// A rare object in view, of the entry that has the fewest objects in this soup.
pub fn find_in_view(census: &Census, viewport: Viewport) -> Option<(&CensusEntry, &Object)> {
    let in_view = viewport.cells_in(VGA_SCREEN.grown(-MARGIN_PIXELS));
    let is_in_view = |object: &&Object| object.cells_after(0).all(|(cell, _)| in_view.contains(cell));
    let object_count: u64 = census.entries.iter().map(CensusEntry::count).sum();
    let mut candidates = Vec::new();
    for entry in &census.entries {
        if let Some(object) = entry.objects.iter().find(is_in_view)
            && entry.count() * RARE_ONE_IN <= object_count
            && !is_everyday(entry, object)
        {
            candidates.push((entry, object));
        }
    }
    candidates.into_iter().max_by_key(|(entry, object)| (Reverse(entry.count()), rarity(entry, object)))
}

/// Guesses how rare an object is in soups at large, to decide between equal counts. The list of names starts with the
/// commonest still lifes. Any other object is taken to be as rare as it is large.
fn rarity(entry: &CensusEntry, object: &Object) -> usize {
    still_life_rank(entry, object).unwrap_or(object.cells_after(0).len())
}

fn is_everyday(entry: &CensusEntry, object: &Object) -> bool {
    match still_life_rank(entry, object) {
        Some(rank) => rank < EVERYDAY_STILL_LIFES,
        None => object.cells_after(0).len() <= MOST_EVERYDAY_CELLS,
    }
}

fn still_life_rank(entry: &CensusEntry, object: &Object) -> Option<usize> {
    if object.kind() != ObjectKind::StillLife {
        return None;
    }
    NAMED_OBJECTS.iter().position(|named| named.code == &*entry.code)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::ObjectSeparator;
    use crate::formats;
    use crate::scene::Zoom;

    /// The name of the rarest object among thirty blocks and some other cells.
    fn rarest_among_blocks(other_rle: &str) -> Option<String> {
        let block_row = "2o4b".repeat(30);
        let text = format!("x = 0, y = 0\n{block_row}${block_row}9${other_rle}!");
        let world = formats::read(text.into(), None).unwrap().pattern.to_world(64).unwrap();
        let census = Census::take(&world, None, &mut ObjectSeparator::default()).unwrap();
        let viewport = Viewport::centred(VGA_SCREEN, world.bounds().unwrap(), Zoom::of_pixels(1));
        find_in_view(&census, viewport).map(|(entry, object)| describe(entry, object))
    }

    #[test]
    fn a_lone_boat_or_blinker_is_not_rare_but_a_snake_is() {
        assert_eq!(rarest_among_blocks("2o$obo$bo"), None);
        assert_eq!(rarest_among_blocks("3o"), None);
        assert_eq!(rarest_among_blocks("2obo$ob2o").as_deref(), Some("snake"));
    }
}
