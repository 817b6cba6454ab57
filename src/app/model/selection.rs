//! The selection, and what can be done to the cells in it.
//!
//! Each change lifts the selected cells off the world, changes them, and lays them down again. What lay beneath is
//! remembered, so cells that a selection passes over on its way are still there when it has moved on.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::piece::{AimedPiece, stepped_alone};
use super::timeline::Timeline;
use super::undo_entry::{EditKind, UndoEntryId};
use crate::geom::{CellPos, CellRect};
use crate::life::{Lattice, PasteMode, Pattern, PatternCells, Soup, Turn, World, WorldError};

const FILL_DENSITY: f64 = 0.5;

/// Whether a change can be undone by itself.
#[derive(Clone, Copy)]
pub enum UndoStep {
    New(EditKind),
    /// The change adds to the last edit, as each move of one drag does.
    Same,
}

/// The world in two layers: the selected cells, and everything else.
#[derive(Clone)]
struct Layers {
    selected: PatternCells,
    beneath: Arc<World>,
    mode: PasteMode,
    /// The cell that hexagons or triangles were last turned about. It is kept so that turning back restores them.
    pivot: Option<CellPos>,
}

pub struct Selection {
    area: CellRect,
    /// The layers that were last laid down, and the timeline's revision then. Any later change outdates them.
    last_layers: Option<(Layers, u64)>,
    /// The area in each undo entry that the selection has touched, so that it follows undo and redo.
    area_by_entry: FxHashMap<UndoEntryId, CellRect>,
}

impl Selection {
    pub fn new(area: CellRect) -> Self {
        Self { area, last_layers: None, area_by_entry: FxHashMap::default() }
    }

    /// Selects the cells that the timeline's last edit put on `beneath`.
    pub fn of_placed(
        placed: PatternCells,
        mode: PasteMode,
        beneath: Arc<World>,
        timeline: &Timeline,
    ) -> Option<Self> {
        let mut selection = Self::new(placed.bounds()?);
        selection.last_layers =
            Some((Layers { selected: placed, beneath, mode, pivot: None }, timeline.revision()));
        Some(selection)
    }

    pub fn area(&self) -> CellRect {
        self.area
    }

    /// The selected cells, without any that they have been moved over.
    pub fn cells(&self, timeline: &Timeline) -> PatternCells {
        match self.current_layers(timeline) {
            Some(layers) => layers.selected.clone(),
            None => timeline.world().pattern_cells_in(self.area),
        }
    }

    /// None unless the last edit moved, turned or stepped the selected cells.
    pub fn as_aimed_piece(&self, timeline: &Timeline) -> Option<AimedPiece> {
        let Layers { selected, beneath, mode, .. } = self.current_layers(timeline)?;
        if selected.is_empty() { None } else { Some(AimedPiece::of(beneath.clone(), selected, *mode)) }
    }

    /// Returns to where the selection was in the present entry, after an undo or a redo.
    pub fn sync(&mut self, timeline: &Timeline) {
        if let Some(&area) = self.area_by_entry.get(&timeline.entry().id) {
            self.area = area;
        }
    }

    /// Moves by `offset`, or as much of it as the board and the lattice allow, and returns how far that was.
    pub fn shift(
        &mut self,
        timeline: &mut Timeline,
        offset: CellPos,
        undo_step: UndoStep,
    ) -> Result<CellPos, WorldError> {
        let mut layers = self.lift(timeline);
        let extent = timeline.world().topology().extent();
        // Only cells have to stay on the board. An empty selection is kept on it by its own area.
        let bounds = layers.selected.bounds().or(self.area.intersection(extent)).unwrap_or(extent);
        let allowed_offsets = CellRect::spanning(extent.min - bounds.min, extent.max - bounds.max);
        let offset = timeline.world().rule().align(allowed_offsets.clamp(offset));
        if offset.get() != CellPos::default() {
            layers.selected = layers.selected.moved_by(offset);
            layers.pivot = layers.pivot.map(|pivot| pivot + offset.get());
            self.lay_down(timeline, layers, self.area.moved(offset.get()), undo_step)?;
        }
        Ok(offset.get())
    }

    /// Turns or flips the selection about its middle.
    pub fn turn(&mut self, timeline: &mut Timeline, turn: Turn) -> Result<(), WorldError> {
        if timeline.world().lattice() != Lattice::Square {
            return self.turn_on_lattice(timeline, turn);
        }
        let mut layers = self.lift(timeline);
        layers.selected =
            layers.selected.turned_with_area(self.area, turn, timeline.world().memory_limit())?;
        self.lay_down(
            timeline,
            layers,
            turn.applied_about_middle(self.area),
            UndoStep::New(EditKind::Drawing),
        )
    }

    /// Turned hexagons or triangles no longer fill rows and columns, so the area becomes the one that just holds them.
    fn turn_on_lattice(&mut self, timeline: &mut Timeline, turn: Turn) -> Result<(), WorldError> {
        let mut layers = self.lift(timeline);
        let world = timeline.world();
        let pivot = layers.pivot.unwrap_or(world.pivot_near(self.area.centre()));
        layers.pivot = Some(pivot);
        layers.selected = layers.selected.turned_on(world.lattice(), pivot, turn)?;
        let area = layers.selected.bounds().unwrap_or(self.area);
        self.lay_down(timeline, layers, area, UndoStep::New(EditKind::Drawing))
    }

    /// Advances the selected cells alone by one generation. The area grows to keep hold of what they become.
    pub fn step(&mut self, timeline: &mut Timeline) -> Result<(), WorldError> {
        let mut layers = self.lift(timeline);
        let world = timeline.world();
        layers.selected = stepped_alone(&layers.selected, world, world.topology().extent())?;
        let area = layers.selected.bounds().map_or(self.area, |bounds| bounds.union(self.area));
        self.lay_down(timeline, layers, area, UndoStep::New(EditKind::Drawing))
    }

    pub fn clear(&mut self, timeline: &mut Timeline) -> Result<(), WorldError> {
        let mut layers = self.lift(timeline);
        layers.selected = PatternCells::default();
        self.lay_down(timeline, layers, self.area, UndoStep::New(EditKind::Clearing))
    }

    pub fn clear_outside(&mut self, timeline: &mut Timeline) -> Result<(), WorldError> {
        let world = timeline.world();
        let kept = Pattern { cells: world.pattern_cells_in(self.area), ..Pattern::blank_like(world) };
        if kept.cells.population() < world.occupied_count() {
            timeline.edit(kept.to_world(world.memory_limit())?, EditKind::Clearing);
        }
        Ok(())
    }

    /// Replaces the selected cells with a soup.
    pub fn fill(&mut self, timeline: &mut Timeline, seed: u64) -> Result<(), WorldError> {
        let world = timeline.world();
        let area = self.area.intersection(world.topology().extent()).ok_or(WorldError::OverTheEdge)?;
        let soup = Soup::fill(area, world.rule(), FILL_DENSITY, seed)?;
        let mut layers = self.lift(timeline);
        layers.selected = soup.into();
        self.lay_down(timeline, layers, area, UndoStep::New(EditKind::Clearing))
    }

    /// Shrinks the area to fit its cells. Returns false, and changes nothing, if it holds none.
    pub fn shrink(&mut self, timeline: &Timeline) -> bool {
        let Some(bounds) = self.cells(timeline).bounds() else { return false };
        self.area = bounds;
        true
    }

    fn current_layers(&self, timeline: &Timeline) -> Option<&Layers> {
        let (layers, revision) = self.last_layers.as_ref()?;
        (*revision == timeline.revision()).then_some(layers)
    }

    fn lift(&self, timeline: &Timeline) -> Layers {
        if let Some(layers) = self.current_layers(timeline) {
            return layers.clone();
        }
        let mut beneath = World::clone(timeline.world());
        beneath.clear(self.area);
        Layers {
            selected: timeline.world().pattern_cells_in(self.area),
            beneath: beneath.into(),
            mode: PasteMode::Over,
            pivot: None,
        }
    }

    /// Makes the layers the world, and `area` the selection's place in it.
    fn lay_down(
        &mut self,
        timeline: &mut Timeline,
        layers: Layers,
        area: CellRect,
        undo_step: UndoStep,
    ) -> Result<(), WorldError> {
        let world = layers.beneath.with_pasted(&layers.selected, layers.mode)?;
        self.area_by_entry.insert(timeline.entry().id, self.area);
        // Moving or clearing an empty selection changes no cell, and should leave nothing to undo.
        let is_unchanged =
            layers.selected.is_empty() && world.occupied_count() == timeline.world().occupied_count();
        if !is_unchanged {
            match undo_step {
                UndoStep::New(kind) => timeline.edit(world, kind),
                UndoStep::Same => timeline.amend(|old| *old = world),
            }
        }
        self.area_by_entry.insert(timeline.entry().id, area);
        self.area = area;
        self.last_layers = Some((layers, timeline.revision()));
        Ok(())
    }
}
