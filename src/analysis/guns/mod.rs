//! Finds the guns in a world, where a census sees only activity.
//!
//! The best-known guns are recognised by their cells, in [`known`]. For any other, the cells are split into groups
//! that lie well apart, and each group that has activity in it is identified alone.

mod known;

use std::time::Duration;

pub use known::KnownGun;

use super::census::Census;
use super::identify::{Classification, identify_within};
use super::objects::{ObjectSeparator, boxes_round_groups};
use super::population::cell_count;
use super::runner::Runner;
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, World};
use crate::sorting;

/// A world with more active cells, or with more groups of them, is most likely a soup, and is not searched.
const MOST_ACTIVE_CELLS: u64 = 2500;
const MOST_GROUPS: usize = 12;
const MOST_CELLS: u64 = 20_000;
/// The parts of one gun are at most this far apart. The wider gaps are for guns that gliders travel through.
const GAPS: [i64; 3] = [8, 32, 256];
/// A group is identified only if it is larger at three times this age than at this age.
const TRIAL_GENERATIONS: u64 = 1500;
const LONGEST_SEARCH: u64 = 16_384;
/// The estimated stepping for one group, and for all of them together.
const WORK_PER_GROUP: Duration = Duration::from_millis(150);
const WORK_LIMIT: Duration = Duration::from_millis(300);
/// A glider that is this near to its gun still counts as part of it.
const GLIDER_MARGIN: i64 = 8;

pub struct Gun {
    name: String,
    pub period: u64,
    pub area: CellRect,
}

impl Gun {
    /// Whether a cell is part of the gun, or of a glider that has not yet left it.
    pub fn is_near(&self, cell: CellPos) -> bool {
        self.area.grown(GLIDER_MARGIN).contains(cell)
    }
}

impl Census {
    /// The guns among the active cells. `world` is the one that the census was taken of, and has no markings.
    pub(super) fn guns_in(
        &self,
        world: &World,
        known_guns: &[KnownGun],
        separator: &mut ObjectSeparator,
    ) -> Vec<Gun> {
        if self.active == 0 || self.active > MOST_ACTIVE_CELLS || cell_count(world) > MOST_CELLS {
            return Vec::new();
        }
        let active_cells = self.active_cells(world);
        let mut guns = known::find_known_guns(world, &active_cells, known_guns);
        let mut parts: Vec<CellRect> = active_cells.iter().map(|(cell, _)| CellRect::at(cell)).collect();
        for object in self.objects().filter(|object| !object.is_spaceship()) {
            parts.push(object.envelope());
        }

        let mut keep_going = |_| true;
        let mut runner = Runner::new(&mut keep_going);
        let mut tried_areas = Vec::new();
        for gap in GAPS {
            parts = boxes_round_groups(parts, gap);
            let has_activity = |area: &CellRect| active_cells.iter().any(|(cell, _)| area.contains(cell));
            let areas: Vec<CellRect> = parts.iter().copied().filter(has_activity).collect();
            if areas.len() > MOST_GROUPS {
                continue;
            }
            for area in areas {
                let has_gun = guns.iter().any(|gun| gun.area.intersection(area).is_some());
                if has_gun || tried_areas.contains(&area) || runner.work_done() > WORK_LIMIT {
                    continue;
                }
                tried_areas.push(area);
                if let Some(period) = period_as_gun(world.cells_in(area), world, separator, &mut runner) {
                    guns.push(Gun { name: "gun".into(), period, area });
                }
            }
        }
        guns
    }

    /// Lists the guns, in place of their active cells and of the objects that they are built from.
    pub fn find_guns(&mut self, world: &World, known_guns: &[KnownGun], separator: &mut ObjectSeparator) {
        let guns = self.guns_in(world, known_guns, separator);
        if guns.is_empty() {
            return;
        }
        let active_cells = self.active_cells(world);
        let gun_cells = active_cells.iter().filter(|&(cell, _)| guns.iter().any(|gun| gun.is_near(cell)));
        self.active = self.active.saturating_sub(gun_cells.count() as u64);
        let is_in_gun = |cell| guns.iter().any(|gun| gun.area.contains(cell));
        for entry in &mut self.entries {
            entry.objects.retain(|object| !object.cells_after(0).all(|(cell, _)| is_in_gun(cell)));
        }
        self.entries.retain(|entry| !entry.objects.is_empty());
        self.sort_entries();
        self.guns = guns.iter().map(|gun| format!("p{} {}", gun.period, gun.name)).collect();
        sorting::sort_by_key(&mut self.guns, String::clone);
    }
}

/// None unless some cells of a world are a gun when they are left alone.
fn period_as_gun(
    cells: CellSet,
    world: &World,
    separator: &mut ObjectSeparator,
    runner: &mut Runner,
) -> Option<u64> {
    let mut alone = world.alone_on_plane(cells.into()).ok()?;
    alone.keep_to_tiles().ok()?;
    let work_limit = runner.work_done() + WORK_PER_GROUP;
    runner.set_work_limit(Some(work_limit));
    let mut trial = runner.advanced_copy(&alone, TRIAL_GENERATIONS).ok()?;
    let population = cell_count(&trial);
    runner.advance(&mut trial, 2 * TRIAL_GENERATIONS).ok()?;
    if cell_count(&trial) <= population {
        return None;
    }
    match identify_within(&alone, LONGEST_SEARCH, work_limit, separator, runner).ok()?.classification {
        Classification::Emits(emitter) if emitter.shift == CellPos::default() => Some(emitter.period),
        _ => None,
    }
}
