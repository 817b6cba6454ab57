//! Recognises certain guns by their cells, where a census sees only activity.

use rustc_hash::FxHashSet;

use super::census::Census;
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, Turn, World};

/// Looking costs the cells near any activity times the phases of the guns, so it is left to quiet worlds.
const MOST_CELLS: u64 = 1500;
/// A gun's cells lie within this distance of its active cells.
const SEARCH_MARGIN: i64 = 40;
/// A glider that is this near to its gun still counts as part of it.
const GLIDER_MARGIN: i64 = 8;

/// Applied one after another, these give all eight orientations.
const TURNS: [Turn; 8] = [
    Turn::Clockwise,
    Turn::Clockwise,
    Turn::Clockwise,
    Turn::Clockwise,
    Turn::FlipX,
    Turn::Clockwise,
    Turn::Clockwise,
    Turn::Clockwise,
];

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
            for turn in TURNS {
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
        Some(Self { name: name.into(), phases })
    }
}

impl Census {
    /// Lists the guns among the active cells, in place of those cells and of the objects that the guns are built from.
    pub fn find_guns(&mut self, world: &World, known_guns: &[KnownGun]) {
        if self.active == 0 || self.active > MOST_CELLS {
            return;
        }
        let active_cells = self.active_cells(world);
        let Some(active_bounds) = active_cells.bounds() else { return };
        let nearby_cells = world.cells_in(active_bounds.grown(SEARCH_MARGIN));
        if nearby_cells.population() > MOST_CELLS {
            return;
        }

        let live_cells: FxHashSet<CellPos> = nearby_cells.iter().map(|(cell, _)| cell).collect();
        let mut gun_areas = Vec::new();
        for (cell, _) in nearby_cells.iter() {
            for gun in known_guns {
                if let Some(phase) = gun.phases.iter().find(|phase| phase.is_at(cell, &live_cells, world)) {
                    self.guns.push(gun.name.clone());
                    gun_areas.push(phase.area.moved(cell));
                }
            }
        }
        self.guns.sort_unstable();
        self.remove_gun_parts(&gun_areas, &active_cells);
    }

    fn remove_gun_parts(&mut self, gun_areas: &[CellRect], active_cells: &CellSet) {
        let is_near_gun = |cell, margin| gun_areas.iter().any(|area| area.grown(margin).contains(cell));
        let gun_cells = active_cells.iter().filter(|&(cell, _)| is_near_gun(cell, GLIDER_MARGIN));
        self.active = self.active.saturating_sub(gun_cells.count() as u64);
        for entry in &mut self.entries {
            entry.objects.retain(|object| !object.cells_after(0).all(|(cell, _)| is_near_gun(cell, 0)));
        }
        self.entries.retain(|entry| !entry.objects.is_empty());
    }
}
