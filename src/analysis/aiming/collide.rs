//! Lists the different ways in which two objects can collide.
//!
//! A collision is known by its *moment of contact*: the last generation that is still just the two objects. That is the
//! same however early the two set out, so only turns and flips of it have to be told apart.
//!
//! ```text
//! for each orientation of one object, each pair of phases, and each offset at which they are close:
//!     keep it if they disturb each other in the next generation,
//!     and did not on their way there,
//!     and it is no turn or flip of one that is kept already
//! ```

use std::time::Duration;

use rustc_hash::FxHashSet;

use super::REACH;
use crate::analysis::census::{Census, CensusEntry};
use crate::analysis::motion::PeriodicMotion;
use crate::analysis::objects::{Object, ObjectSeparator};
use crate::analysis::runner::{AnalysisError, Runner};
use crate::analysis::settle::{DEFAULT_CAP, settle_with_runner};
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, Lattice, Topology, World};
use crate::sorting;

/// The most that the cells in all phases of one object, times those of the other, may come to.
const MOST_CELL_PAIRS: u64 = 1_000_000;
/// The estimated stepping after which one collision counts as unsettled.
const SETTLING_WORK: Duration = Duration::from_millis(300);

pub struct Collision {
    /// The two objects, shortly before they meet.
    pub start: CellSet,
    /// The first stable generation and its census. None if none was found within the limits on generations and work.
    pub end: Option<(u64, Census)>,
}

impl Collision {
    /// Whether the objects of `group` are left, lying as they do there. A traffic light is such a group of four blinkers.
    pub fn leaves_group(&self, group: &Census) -> bool {
        let Some((_, census)) = &self.end else { return false };
        let wanted: CellSet = group.objects().flat_map(|object| object.cells_after(0)).collect();
        let period = group.objects().map(Object::period).max().unwrap_or(1);
        let is_in_group = |entry: &&CensusEntry| group.entries.iter().any(|member| member.code == entry.code);
        for elapsed in 0..period as i64 {
            let members = census.entries.iter().filter(is_in_group).flat_map(|entry| &entry.objects);
            let left: CellSet = members.flat_map(|object| object.cells_after(elapsed)).collect();
            if wanted.orientations().into_iter().any(|cells| occurs_in(&cells, &left)) {
                return true;
            }
        }
        false
    }
}

fn occurs_in(part: &CellSet, whole: &CellSet) -> bool {
    let Some((first_cell, _)) = part.iter().next() else { return false };
    whole.iter().any(|(cell, _)| part.moved(cell - first_cell).without(whole).is_empty())
}

/// The collisions that settle soonest come first.
pub fn collisions(
    first: &World,
    second: &World,
    keep_going: &mut dyn FnMut(u64) -> bool,
) -> Result<Vec<Collision>, AnalysisError> {
    let [fixed, other] = objects_to_collide(first, second).map_err(AnalysisError::Unsuitable)?;
    let runner = &mut Runner::new(keep_going);
    let mut blank = first.live().to_world()?.alone_on_plane(Default::default())?;
    blank.set_generation(0);

    let mut starts = Vec::new();
    let mut moments = FxHashSet::default();
    let first_phase: CellSet = other.cells_after(0).collect();
    for cells in first_phase.orientations() {
        let Some(turned) = PeriodicMotion::whole_object(&blank.alone_on_plane(cells.into())?) else {
            continue;
        };
        for pair in Pair::all_within_reach(&fixed, &turned) {
            runner.report_progress(&blank)?;
            let moment = pair.cells_after(0).centred();
            if moments.contains(&moment) || !pair.is_disturbed_after(0, &blank)? {
                continue;
            }
            if let Some(start) = pair.undisturbed_start(&blank)? {
                moments.extend(moment.orientations().map(|cells| cells.centred()));
                starts.push(start.centred());
            }
        }
    }

    let mut separator = ObjectSeparator::default();
    let mut collisions = Vec::new();
    for start in starts {
        let mut world = blank.alone_on_plane(start.clone().into())?;
        let end = match settle_with_runner(
            &mut world,
            DEFAULT_CAP,
            &mut separator,
            &mut runner.with_own_work_limit(SETTLING_WORK),
        ) {
            Ok(Some(stable)) => {
                Some((stable.generation, Census::take(&world, Some(stable), &mut separator)?))
            }
            Err(AnalysisError::Cancelled) => return Err(AnalysisError::Cancelled),
            Ok(None) | Err(_) => None,
        };
        collisions.push(Collision { start, end });
    }
    sorting::sort_by_key(&mut collisions, |collision| {
        collision.end.as_ref().map_or(u64::MAX, |&(generation, _)| generation)
    });
    Ok(collisions)
}

fn objects_to_collide(first: &World, second: &World) -> Result<[Object; 2], String> {
    if first.rule() != second.rule() {
        return Err(format!(
            "one is under {} and the other under {}; --rule puts both under one",
            first.rule(),
            second.rule()
        ));
    }
    Census::check(first.rule(), Topology::Open).map_err(|error| error.to_string())?;
    if first.lattice() != Lattice::Square {
        return Err("collisions are listed only for square cells".into());
    }
    let object_of = |world: &World, which: &str| {
        let alone = world.alone_on_plane(world.live().cells().centred_under(world.rule())).ok();
        let object = alone.as_ref().and_then(PeriodicMotion::whole_object);
        object.ok_or(format!("the {which} is not a small still life, oscillator or spaceship"))
    };
    let objects = [object_of(first, "first")?, object_of(second, "second")?];
    if !objects.iter().any(Object::is_spaceship) {
        return Err("neither is a spaceship, so they would never meet".into());
    }
    let [first_cells, second_cells] =
        objects.each_ref().map(|object| object.orbit.phases.iter().map(Vec::len).sum::<usize>() as u64);
    if first_cells * second_cells > MOST_CELL_PAIRS {
        return Err("the two have too many cells and phases to be tried in every way".into());
    }
    Ok(objects)
}

/// Two objects, each in some phase and at some place.
struct Pair([Object; 2]);

impl Pair {
    /// Every way for two objects to be within reach and not overlap, unless they fly side by side.
    fn all_within_reach(fixed: &Object, other: &Object) -> Vec<Self> {
        let mut pairs = Vec::new();
        if fixed.orbit.shift.times(other.period() as i64) == other.orbit.shift.times(fixed.period() as i64) {
            return pairs;
        }
        let phases_of =
            |object: &Object| Vec::from_iter((0..object.period() as i64).map(|phase| object.later(phase)));
        let other_phases = phases_of(other);
        for fixed in phases_of(fixed) {
            for other in &other_phases {
                let mut overlapping = FxHashSet::default();
                for (cell, _) in fixed.cells_after(0) {
                    overlapping.extend(other.cells_after(0).map(|(other_cell, _)| cell - other_cell));
                }
                let mut close: Vec<CellPos> = overlapping
                    .iter()
                    .flat_map(|&offset| CellRect::at(offset).grown(REACH).cells())
                    .collect();
                close.sort_unstable();
                close.dedup();
                for offset in close {
                    if !overlapping.contains(&offset) {
                        pairs.push(Self([fixed.clone(), other.moved(offset)]));
                    }
                }
            }
        }
        pairs
    }

    /// The cells of both, as if neither affected the other.
    fn cells_after(&self, elapsed: i64) -> CellSet {
        self.0.iter().flat_map(|object| object.cells_after(elapsed)).collect()
    }

    /// Whether the generation after this one is anything but the two objects.
    fn is_disturbed_after(&self, elapsed: i64, blank: &World) -> Result<bool, AnalysisError> {
        let mut world = blank.alone_on_plane(self.cells_after(elapsed).into())?;
        world.advance(1)?;
        let population: usize = self.0.iter().map(|object| object.cells_after(elapsed + 1).len()).sum();
        Ok(world.occupied_count() != population as u128 || world.cells() != self.cells_after(elapsed + 1))
    }

    /// Goes back in time until the two are well apart. None if they would have met on the way.
    fn undisturbed_start(&self, blank: &World) -> Result<Option<CellSet>, AnalysisError> {
        for elapsed in (i64::MIN..0).rev() {
            if self.is_disturbed_after(elapsed, blank)? {
                return Ok(None);
            }
            // An envelope holds its object for one period. Joined with the envelope of the period before, it holds the
            // object for at least a whole period up to this generation.
            let [first, second] = self.0.each_ref().map(|object| {
                let periods = elapsed.div_euclid(object.period() as i64);
                let envelope = object.orbit.envelope.moved(object.offset + object.orbit.shift.times(periods));
                envelope.union(envelope.moved(-object.orbit.shift))
            });
            if first.grown(REACH).intersection(second).is_none() {
                return Ok(Some(self.cells_after(elapsed)));
            }
        }
        unreachable!("objects with different velocities part in the end")
    }
}
