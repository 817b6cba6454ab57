//! Knows certain guns by their cells, where a census sees only activity.

use rustc_hash::FxHashSet;

use super::Census;
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, Turn, World};

/// Looking costs the cells near any activity times the phases of the guns, so it is left to quiet worlds.
const MOST_CELLS: u64 = 1500;
/// A glider that has only just left still counts as part of the gun.
const MUZZLE: i64 = 8;

/// One phase in one orientation, measured from its first cell.
struct Shape {
    cells: Vec<CellPos>,
    /// The room that the gun takes, in which there is nothing else.
    room: CellRect,
}

pub struct KnownGun {
    name: &'static str,
    shapes: Vec<Shape>,
}

impl KnownGun {
    /// From the gun alone, as it is before it has fired.
    pub fn new(name: &'static str, mut world: World, period: u64) -> Option<Self> {
        let (room, mut shapes, mut seen) = (world.bounds()?, Vec::new(), FxHashSet::default());
        for _ in 0..2 * period {
            let (mut cells, mut room) = (world.cells_in(room), room);
            for turn in
                [[Turn::Clockwise; 4], [Turn::FlipX, Turn::Clockwise, Turn::Clockwise, Turn::Clockwise]]
                    .concat()
            {
                (cells, room) = (cells.turned(turn), turn.applied_to_rect(room));
                let (first, _) = cells.iter().next()?;
                let cells: Vec<_> = cells.iter().map(|(cell, _)| cell - first).collect();
                if seen.insert(cells.clone()) {
                    shapes.push(Shape { cells, room: room.moved(first.times(-1)) });
                }
            }
            world.advance(1).ok()?;
        }
        Some(Self { name, shapes })
    }
}

impl Census {
    /// The cells of the world that it was taken of that are in no object.
    pub fn active_cells(&self, world: &World) -> CellSet {
        let objects = self.entries.iter().flat_map(|entry| &entry.objects);
        let placed = objects.flat_map(|object| object.cells_after(0));
        let taken: FxHashSet<_> = placed.filter_map(|(cell, _)| world.topology().resolve(cell)).collect();
        world.cells().iter().filter(|(cell, _)| !taken.contains(cell)).collect()
    }

    /// Lists the guns among its active cells, in place of those cells and of the objects that they are built from.
    pub fn find_guns(&mut self, world: &World, known: &[KnownGun]) {
        if self.active == 0 || self.active > MOST_CELLS {
            return;
        }
        let active = self.active_cells(world);
        let near = active.bounds().map(|bounds| world.cells_in(bounds.grown(40))).unwrap_or_default();
        if near.population() > MOST_CELLS {
            return;
        }
        let live: FxHashSet<_> = near.iter().map(|(cell, _)| cell).collect();
        let mut rooms = Vec::new();
        for (first, _) in near.iter() {
            let is_here = |shape: &&Shape| {
                shape.cells.iter().all(|&cell| live.contains(&(cell + first)))
                    && world.cells_in(shape.room.moved(first)).population() == shape.cells.len() as u64
            };
            for (gun, shape) in known.iter().filter_map(|gun| Some((gun, gun.shapes.iter().find(is_here)?))) {
                self.guns.push(gun.name.into());
                rooms.push(shape.room.moved(first));
            }
        }
        let is_near = |cell, margin| rooms.iter().any(|room| room.grown(margin).contains(cell));
        self.active = self
            .active
            .saturating_sub(active.iter().filter(|&(cell, _)| is_near(cell, MUZZLE)).count() as u64);
        self.entries.retain_mut(|entry| {
            entry.objects.retain(|object| !object.cells_after(0).all(|(cell, _)| is_near(cell, 0)));
            !entry.objects.is_empty()
        });
        self.guns.sort_unstable();
    }
}
