//! Finds objects under any rule, by running each cluster alone on the world's own engine.
//!
//! A cluster that comes back as it was, in place or shifted, is one object. A bi-block therefore counts as one, which
//! would not do for a census. Settling only needs to know that everything repeats, and where it is going.
//!
//! The trace is two windows long, and the objects are taken from its middle:
//!
//! ```text
//! |---- first window ----|---- second window ----|
//!                        ^ the objects are found here
//! ```
//!
//! The first window ties a dying spark to the object that threw it out. The second covers a whole period of each
//! object, and so shows that no two of them touch.

use std::sync::Arc;

use super::edges::can_shift_for_ever;
use super::object::{CellList, Object, Orbit};
use super::trace::Trace;
use crate::analysis::memory::AnalysisMemoryLimit;
use crate::analysis::population::cell_count;
use crate::analysis::runner::{AnalysisError, Runner};
use crate::geom::CellPos;
use crate::life::{CellSet, LiveSnapshot, Pattern, World};

/// The window is cut so that the population times the window stays below this.
const MOST_CELL_GENERATIONS: u64 = 1 << 24;
/// The window is never cut to less than this.
const SHORTEST_WINDOW: u64 = 8;

pub enum IsolationOutcome {
    /// `world` is a later generation, and is nothing but these objects, whose periods are within `window`.
    Objects { world: Box<World>, objects: Vec<Object>, window: u64 },
    /// Some cluster did not repeat within the window.
    Activity {
        /// Whether any dead cell has come to life. If none has, as in WireWorld, no spaceship can have been missed.
        has_new_cells: bool,
    },
}

/// Looks for objects whose periods are within `window`. The world must have no markings, and no end in some direction.
pub fn find_objects(
    start: &World,
    window: u64,
    memory_limit: AnalysisMemoryLimit,
    runner: &mut Runner,
) -> Result<IsolationOutcome, AnalysisError> {
    let affordable_window = MOST_CELL_GENERATIONS / cell_count(start).max(1);
    let window = window.min(affordable_window.max(SHORTEST_WINDOW));
    memory_limit.check(3 * start.memory())?;

    let mut trace = Trace::default();
    trace.add_generation(start);
    let middle = extend_trace(&mut trace, start, window, runner)?;
    let end = extend_trace(&mut trace, &middle, window, runner)?;

    let mut objects = Vec::new();
    for cluster in trace.into_clusters(&middle, &end, memory_limit)? {
        // A cluster may have died out during the first window.
        if cluster.cells.is_empty() {
            continue;
        }
        let Some(orbit) = orbit_alone(&cluster.cells, &middle, window, memory_limit, runner)? else {
            let has_new_cells = end.cells().iter().any(|(cell, _)| start.state(cell) == 0);
            return Ok(IsolationOutcome::Activity { has_new_cells });
        };
        objects.push(Object { orbit: Arc::new(orbit), offset: CellPos::default() });
    }
    Ok(IsolationOutcome::Objects { world: Box::new(middle), objects, window })
}

/// Traces the generations that follow `start`, and returns the last of them.
fn extend_trace(
    trace: &mut Trace,
    start: &World,
    generations: u64,
    runner: &mut Runner,
) -> Result<World, AnalysisError> {
    let mut world = start.clone();
    for _ in 0..generations {
        runner.advance(&mut world, 1)?;
        trace.add_generation(&world);
    }
    Ok(world)
}

/// The orbit of some of a world's cells, if on their own they repeat within `window` generations.
fn orbit_alone(
    cells: &CellList,
    whole_world: &World,
    window: u64,
    memory_limit: AnalysisMemoryLimit,
    runner: &mut Runner,
) -> Result<Option<Orbit>, AnalysisError> {
    let cells: CellSet = cells.iter().copied().collect();
    let pattern = Pattern { cells: cells.into(), ..Pattern::blank_like(whole_world) };
    let mut start = pattern.to_world(whole_world.memory_limit())?;
    start.keep_to_tiles()?;
    let snapshot = LiveSnapshot::of(&start);

    let mut world = start.clone();
    let mut cells_in_all_phases = 0;
    for period in 1..=window {
        runner.advance(&mut world, 1)?;
        cells_in_all_phases += cell_count(&world);
        // A glider that spirals along a tube counts as repeating only once it has been all the way round.
        if let Some(shift) = snapshot.shift_to(&world)
            && can_shift_for_ever(world.topology(), shift)
        {
            memory_limit.check(cells_in_all_phases * size_of::<(CellPos, u8)>() as u64)?;
            let phases = list_phases(start, period, runner)?;
            return Ok(Orbit::new(phases, shift));
        }
    }
    Ok(None)
}

fn list_phases(mut world: World, period: u64, runner: &mut Runner) -> Result<Vec<CellList>, AnalysisError> {
    let mut phases = Vec::new();
    for _ in 0..period {
        let mut phase: CellList = world.cells().iter().collect();
        phase.sort_unstable();
        phases.push(phase);
        runner.advance(&mut world, 1)?;
    }
    Ok(phases)
}
