//! Finds the lanes of a world's spaceships.

use serde::{Deserialize, Serialize};

use crate::analysis::census::Census;
use crate::analysis::motion::PeriodicMotion;
use crate::analysis::objects::{Object, ObjectSeparator};
use crate::analysis::population::cell_count;
use crate::geom::CellPos;
use crate::life::{World, greatest_common_divisor};

/// A census with this window finds spaceships up to period 16.
const WINDOW: u64 = 24;
const MOST_CELLS: u64 = 3000;
/// The first glider of a small gun is clear of it by then.
const FIRST_SHOT_GENERATIONS: u64 = 100;

/// The strip of the plane that a spaceship will sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lane {
    /// The outermost cells of the ship on its two sides. The edges of the lane start there.
    pub edges: [CellPos; 2],
    /// The shortest step between two cells of an edge.
    pub step: CellPos,
}

impl Lane {
    fn of(ship: &Object) -> Option<Self> {
        let shift = ship.orbit.shift;
        let divisor = greatest_common_divisor(shift.x.unsigned_abs(), shift.y.unsigned_abs()) as i64;
        let step = CellPos::new(shift.x.checked_div(divisor)?, shift.y / divisor);
        let cells = || ship.orbit.phases.iter().flatten().map(|&(cell, _)| cell);
        let across_lane = |cell: &CellPos| cell.x * step.y - cell.y * step.x;
        let edges = [cells().min_by_key(across_lane)?, cells().max_by_key(across_lane)?];
        Some(Self { edges: edges.map(|cell| cell + ship.offset), step })
    }

    pub fn moved(self, offset: CellPos) -> Self {
        Self { edges: self.edges.map(|cell| cell + offset), ..self }
    }
}

/// A crowded world gets no lanes. Under a rule that has no census, only a world that is one spaceship does.
pub fn lanes_in(world: &World) -> Vec<Lane> {
    if cell_count(world) > MOST_CELLS {
        return Vec::new();
    }
    let census = Census::take_within_window(world, WINDOW, &mut ObjectSeparator::default());
    if let Ok(census) = &census
        && census.objects().any(Object::is_spaceship)
    {
        return census.objects().filter_map(Lane::of).collect();
    }
    if let Some(object) = PeriodicMotion::whole_object(world) {
        return Vec::from_iter(Lane::of(&object));
    }
    match census {
        Ok(census) if census.active > 0 => lanes_of_ships_to_come(world).unwrap_or_default(),
        _ => Vec::new(),
    }
}

/// A gun that has not yet fired has a lane too.
fn lanes_of_ships_to_come(world: &World) -> Option<Vec<Lane>> {
    let mut later = world.clone();
    later.advance(FIRST_SHOT_GENERATIONS).ok()?;
    if cell_count(&later) > MOST_CELLS {
        return None;
    }
    let census = Census::take_within_window(&later, WINDOW, &mut ObjectSeparator::default()).ok()?;
    Some(census.objects().filter_map(Lane::of).collect())
}
