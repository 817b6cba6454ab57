//! The selection, and what can be done to the cells in it. Each such thing is one edit.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::timeline::Timeline;
use super::undo_entry::{Edit, UndoEntryId};
use crate::geom::{CellPos, CellRect, Size};
use crate::life::{Edges, Pattern, PatternCells, Soup, Turn, World, WorldError};

const FILL_DENSITY: f64 = 0.5;

/// Cells that lie on a world, and are not yet part of it. Whatever they pass over is still there afterwards.
#[derive(Clone)]
struct Lifted {
    cells: PatternCells,
    beneath: Arc<World>,
}

pub struct Selection {
    area: CellRect,
    /// With the timeline's revision for which that is true.
    lifted: Option<(Lifted, u64)>,
    /// Where it was in the chapters that it has edited, so that it follows undo and redo.
    areas: FxHashMap<UndoEntryId, CellRect>,
}

impl Selection {
    pub fn new(area: CellRect) -> Self {
        Self { area, lifted: None, areas: FxHashMap::default() }
    }

    /// Of cells that the timeline's last edit put on `beneath`.
    pub fn of_placed(cells: PatternCells, beneath: Arc<World>, timeline: &Timeline) -> Option<Self> {
        let area = cells.bounds()?;
        Some(Self { lifted: Some((Lifted { cells, beneath }, timeline.revision())), ..Self::new(area) })
    }

    pub fn area(&self) -> CellRect {
        self.area
    }

    pub fn sync(&mut self, timeline: &Timeline) {
        self.area = self.areas.get(&timeline.entry().id).copied().unwrap_or(self.area);
    }

    fn lift(&self, timeline: &Timeline) -> Lifted {
        if let Some((lifted, _)) =
            self.lifted.as_ref().filter(|(_, revision)| *revision == timeline.revision())
        {
            return lifted.clone();
        }
        let mut beneath = World::clone(timeline.world());
        beneath.clear(self.area);
        Lifted { cells: timeline.world().pattern_cells_in(self.area), beneath: beneath.into() }
    }

    /// With no `edit`, it goes on with the last one.
    fn lay(
        &mut self,
        timeline: &mut Timeline,
        lifted: Lifted,
        area: CellRect,
        edit: Option<Edit>,
    ) -> Result<(), WorldError> {
        let mut world = World::clone(&lifted.beneath);
        world.stamp(&lifted.cells)?;
        self.areas.insert(timeline.entry().id, self.area);
        match edit {
            _ if lifted.cells.is_empty() && world.population() == timeline.world().population() => {}
            Some(edit) => timeline.edit(world, edit),
            None => timeline.amend(|old| *old = world),
        }
        self.areas.insert(timeline.entry().id, area);
        (self.area, self.lifted) = (area, Some((lifted, timeline.revision())));
        Ok(())
    }

    /// It stops at the edge of the board. Returns how far it went. `goes_on` adds that to the last edit.
    pub fn shift(
        &mut self,
        timeline: &mut Timeline,
        by: CellPos,
        goes_on: bool,
    ) -> Result<CellPos, WorldError> {
        let (lifted, extent) = (self.lift(timeline), timeline.world().topology().extent());
        let bounds = lifted.cells.bounds().or(self.area.intersection(extent)).unwrap_or(extent);
        let by = CellRect::spanning(extent.min - bounds.min, extent.max - bounds.max).clamp(by);
        let by = timeline.world().rule().lattice_aligned_offset(by);
        if by != CellPos::default() {
            let lifted = Lifted { cells: lifted.cells.moved(by), ..lifted };
            self.lay(timeline, lifted, self.area.moved(by), (!goes_on).then_some(Edit::Drawing))?;
        }
        Ok(by)
    }

    /// About its middle. Rounding is towards zero, so that turning back, or four times, returns to the same cells.
    pub fn turn(&mut self, timeline: &mut Timeline, turn: Turn) -> Result<(), WorldError> {
        let (lifted, old, turned) = (self.lift(timeline), self.area, turn.applied_to_rect(self.area));
        let corner =
            old.min + CellPos::new((old.width() - turned.width()) / 2, (old.height() - turned.height()) / 2);
        let cells = lifted.cells.turned(turn, timeline.world().memory_limit())?.moved(corner - turned.min);
        self.lay(timeline, Lifted { cells, ..lifted }, turned.moved(corner - turned.min), Some(Edit::Drawing))
    }

    /// It grows to keep hold of what its cells become.
    pub fn step(&mut self, timeline: &mut Timeline) -> Result<(), WorldError> {
        let lifted = self.lift(timeline);
        let cells = stepped_alone(&lifted.cells, timeline.world(), timeline.world().topology().extent())?;
        let area = cells.bounds().map_or(self.area, |bounds| bounds.union(self.area));
        self.lay(timeline, Lifted { cells, ..lifted }, area, Some(Edit::Drawing))
    }

    pub fn clear(&mut self, timeline: &mut Timeline) -> Result<(), WorldError> {
        let lifted = Lifted { cells: PatternCells::default(), ..self.lift(timeline) };
        self.lay(timeline, lifted, self.area, Some(Edit::Clearing))
    }

    pub fn clear_outside(&mut self, timeline: &mut Timeline) -> Result<(), WorldError> {
        let old = timeline.world();
        let kept = Pattern { cells: old.pattern_cells_in(self.area), ..Pattern::blank_like(old) };
        if kept.cells.population() < old.exact_population() {
            timeline.edit(kept.to_world(old.memory_limit())?, Edit::Clearing);
        }
        Ok(())
    }

    pub fn fill(&mut self, timeline: &mut Timeline, seed: u64) -> Result<(), WorldError> {
        let world = timeline.world();
        let area = self.area.intersection(world.topology().extent()).ok_or(WorldError::OverTheEdge)?;
        let side = |cells: i64| cells.try_into().unwrap_or(u32::MAX);
        let size = Size::new(side(area.width()), side(area.height()));
        let (rule, cells) = (world.rule(), Soup::cells_at(size, FILL_DENSITY));
        let soup = Soup::plain(size, Edges::Dead, rule, cells, seed);
        let cells = PatternCells::from(soup.to_cells()?).moved(area.min - CellRect::centred(size).min);
        self.lay(timeline, Lifted { cells, ..self.lift(timeline) }, area, Some(Edit::Clearing))
    }

    /// False if it is empty.
    pub fn shrink(&mut self, timeline: &Timeline) -> bool {
        self.cells(timeline).bounds().map(|bounds| self.area = bounds).is_some()
    }

    /// Without any that it has been moved over.
    pub fn cells(&self, timeline: &Timeline) -> PatternCells {
        match self.lifted.as_ref().filter(|(_, revision)| *revision == timeline.revision()) {
            Some((lifted, _)) => lifted.cells.clone(),
            None => timeline.world().pattern_cells_in(self.area),
        }
    }
}

/// What some cells become in a generation under a world's rule, with nothing else near, as far as `extent` goes.
pub fn stepped_alone(
    cells: &PatternCells,
    world: &World,
    extent: CellRect,
) -> Result<PatternCells, WorldError> {
    let pattern =
        Pattern { cells: cells.clone(), topology: Default::default(), ..Pattern::blank_like(world) };
    let mut alone = pattern.to_world(world.memory_limit())?;
    alone.advance(1)?;
    Ok(alone.pattern_cells_in(extent))
}
