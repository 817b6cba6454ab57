//! Helpers that the tests of analysis share.

use super::{Census, ObjectSeparator, Stable, settle};
use crate::formats::{self, LibraryPattern};
use crate::geom::Size;
use crate::life::{DEFAULT_MEMORY_MIB, Edges, Pattern, Rule, Soup, Topology, World};

pub fn read_world(rle: &str) -> World {
    formats::read(rle.into(), None).unwrap().pattern.to_world(DEFAULT_MEMORY_MIB).unwrap()
}

pub fn library_pattern(name: &str) -> &'static Pattern {
    &LibraryPattern::find(name).unwrap().pattern
}

pub fn library_world(name: &str) -> World {
    library_pattern(name).to_world(DEFAULT_MEMORY_MIB).unwrap()
}

pub fn library_world_on(name: &str, topology: Topology) -> World {
    Pattern { topology, ..library_pattern(name).clone() }.to_world(DEFAULT_MEMORY_MIB).unwrap()
}

/// A square soup of Life in which half of the cells are alive.
pub fn square_soup(side: u32, edges: Edges, seed: u64) -> Soup {
    let size = Size::new(side, side);
    Soup::plain(size, edges, Rule::LIFE, size.area() / 2, seed)
}

/// Settles a world for which the answer must not be undecided.
pub fn settled(world: &mut World, cap: u64) -> Option<Stable> {
    settle(world, cap, &mut ObjectSeparator::default(), &mut |_| true).unwrap()
}

/// A census in words, such as "2 block, 1 xs5_abc, 7 active".
pub fn census_text(world: &World, stable: Option<Stable>) -> String {
    let census = Census::take(world, stable, &mut ObjectSeparator::default()).unwrap();
    let mut items = Vec::new();
    for entry in &census.entries {
        items.push(format!("{} {}", entry.count(), entry.name_or_code()));
    }
    if census.active > 0 {
        items.push(format!("{} active", census.active));
    }
    items.join(", ")
}
