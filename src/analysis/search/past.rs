//! Some past generations of a soup, from which its exact lifespan is found without running all of it again.

use crate::analysis::objects::Object;
use crate::analysis::settle::is_made_of;
use crate::life::{CellSetBuilder, DEFAULT_MEMORY_MIB, Pattern, Rule, Strip, World};

#[derive(Default)]
pub struct PastGenerations {
    /// The cells of all the generations, one after another.
    strips: Vec<Strip>,
    /// Each generation, with the place of its first strip.
    starts: Vec<(u64, usize)>,
}

impl PastGenerations {
    pub fn clear(&mut self) {
        self.strips.clear();
        self.starts.clear();
    }

    /// `add_strips` adds the cells of the generation to a list.
    pub fn add(&mut self, generation: u64, add_strips: impl FnOnce(&mut Vec<Strip>)) {
        self.starts.push((generation, self.strips.len()));
        add_strips(&mut self.strips);
    }

    /// The first generation from which the soup is only `objects`, which were found at `found_at`.
    ///
    /// A soup may be those objects, and then something else for a while, if a ship among them disturbs another object
    /// and both recover. No ship does that after `last_removal`.
    pub fn first_generation_of(
        &self,
        objects: &[Object],
        found_at: u64,
        last_removal: u64,
        rule: Rule,
    ) -> Option<u64> {
        let is_only_objects =
            |world: &World| is_made_of(world, objects, world.generation() as i64 - found_at as i64);
        // This goes back to the last generation in the past that is not yet the final objects.
        let mut strips = &self.strips[..];
        let mut world = None;
        for &(generation, start) in self.starts.iter().rev() {
            let (earlier_strips, own_strips) = strips.split_at(start);
            strips = earlier_strips;
            let pattern = pattern_of(own_strips.iter().copied(), generation, rule);
            let past_world = pattern.to_world(DEFAULT_MEMORY_MIB).ok()?;
            let is_final = is_only_objects(&past_world);
            world = Some(past_world);
            if !is_final {
                break;
            }
        }

        let mut world = world?;
        world.keep_to_tiles().ok()?;
        let mut first_stable = world.generation();
        loop {
            if !is_only_objects(&world) {
                first_stable = world.generation() + 1;
            } else if world.generation() >= last_removal {
                return Some(first_stable);
            }
            if world.generation() > found_at {
                return None;
            }
            world.advance(1).ok()?;
        }
    }
}

pub fn pattern_of(strips: impl IntoIterator<Item = Strip>, generation: u64, rule: Rule) -> Pattern {
    let mut cells = CellSetBuilder::default();
    for strip in strips {
        cells.add_strip(strip, 1);
    }
    Pattern { cells: cells.finish().into(), rule: Some(rule), generation, ..Pattern::default() }
}
