//! Recognises certain guns by their cells, even in the middle of a machine.

use rustc_hash::FxHashSet;

use super::Gun;
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, Turn, World};

/// Looking costs the cells near any activity times the phases of the guns, so it is left to quiet places.
const MOST_CELLS: u64 = 1500;
/// A gun's cells lie within this distance of its active cells.
const SEARCH_MARGIN: i64 = 40;

/// One phase of a gun in one orientation, measured from its first cell in reading order.
struct GunPhase {
    cells: Vec<CellPos>,
    /// The gun's box, which must hold no other cell.
    area: CellRect,
}

impl GunPhase {
    fn is_at(&self, first_cell: CellPos, live_cells: &FxHashSet<CellPos>, world: &World) -> bool {
        if !self.cells.iter().all(|&cell| live_cells.contains(&(cell + first_cell))) {
            return false;
        }
        world.cells_in(self.area.moved(first_cell)).population() == self.cells.len() as u64
    }
}

pub struct KnownGun {
    name: String,
    period: u64,
    phases: Vec<GunPhase>,
}

impl KnownGun {
    /// `world` holds the gun alone, as it is before it has fired.
    pub fn new(name: &str, mut world: World, period: u64) -> Option<Self> {
        let gun_area = world.bounds()?;
        let mut phases = Vec::new();
        let mut seen = FxHashSet::default();
        // The second period differs from the first, since a glider is then on its way out.
        for _ in 0..2 * period {
            let mut turned_cells = world.cells_in(gun_area);
            let mut turned_area = gun_area;
            for turn in Turn::ALL_ORIENTATIONS {
                turned_cells = turned_cells.turned(turn);
                turned_area = turn.applied_to_rect(turned_area);
                let (first_cell, _) = turned_cells.iter().next()?;
                let cells: Vec<CellPos> = turned_cells.iter().map(|(cell, _)| cell - first_cell).collect();
                if seen.insert(cells.clone()) {
                    phases.push(GunPhase { cells, area: turned_area.moved(first_cell.times(-1)) });
                }
            }
            world.advance(1).ok()?;
        }
        Some(Self { name: name.into(), period, phases })
    }
}

pub fn find_known_guns(world: &World, active_cells: &CellSet, known_guns: &[KnownGun]) -> Vec<Gun> {
    let mut guns = Vec::new();
    let Some(active_bounds) = active_cells.bounds() else { return guns };
    let nearby_cells = world.cells_in(active_bounds.grown(SEARCH_MARGIN));
    if nearby_cells.population() > MOST_CELLS {
        return guns;
    }
    let live_cells: FxHashSet<CellPos> = nearby_cells.iter().map(|(cell, _)| cell).collect();
    for (cell, _) in nearby_cells.iter() {
        for gun in known_guns {
            if let Some(phase) = gun.phases.iter().find(|phase| phase.is_at(cell, &live_cells, world)) {
                guns.push(Gun { name: gun.name.clone(), period: gun.period, area: phase.area.moved(cell) });
            }
        }
    }
    guns
}
