//! Finds when and where in a soup an object appears.

use serde::{Deserialize, Serialize};

use crate::analysis::census::Census;
use crate::analysis::objects::{Object, ObjectSeparator};
use crate::analysis::settle::{DEFAULT_CAP, settle};
use crate::geom::CellRect;
use crate::life::World;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Birthplace {
    /// From this generation on, the object is there, and no other cell touches it.
    pub generation: u64,
    pub area: CellRect,
}

impl Birthplace {
    /// None if the soup leaves no object with this code, or `keep_going` called the work off.
    pub fn of(code: &str, soup: &World, keep_going: &mut dyn FnMut(u64) -> bool) -> Option<Self> {
        let mut separator = ObjectSeparator::default();
        let mut settled = soup.clone();
        let stable = settle(&mut settled, DEFAULT_CAP, &mut separator, keep_going).ok()??;
        let census = Census::take(&settled, Some(stable), &mut separator).ok()?;
        let object = &census.entries.iter().find(|entry| &*entry.code == code)?.objects[0];
        let elapsed_at = |generation: u64| generation as i64 - stable.generation as i64;

        let mut world = soup.clone();
        let mut generation = world.generation();
        while world.generation() < stable.generation {
            if !stands_apart(object, &world, elapsed_at(world.generation()), &census) {
                generation = world.generation() + 1;
            }
            if !keep_going(world.generation()) {
                return None;
            }
            world.advance(1).ok()?;
        }
        let area = CellRect::around(object.cells_after(elapsed_at(generation)).map(|(cell, _)| cell))?;
        Some(Self { generation, area })
    }
}

/// Whether a world has an object's cells, and next to them none but those of the objects in a census.
fn stands_apart(object: &Object, world: &World, elapsed: i64, census: &Census) -> bool {
    if !object.cells_after(elapsed).all(|(cell, state)| world.state(cell) == state) {
        return false;
    }
    let Some(area) = CellRect::around(object.cells_after(elapsed).map(|(cell, _)| cell)) else {
        return false;
    };
    let is_in_object =
        |cell| census.objects().any(|object| object.cells_after(elapsed).any(|own| own == cell));
    world.cells_in(area.grown(1)).iter().all(is_in_object)
}
