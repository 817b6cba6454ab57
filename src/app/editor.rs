//! Drawing, selecting and placing.

use super::timeline::Timeline;
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, Topology, Turn, World, WorldError};

/// Zoomed far out, a drag could span billions of cells.
const LONGEST_LINE: i64 = 100_000;

#[derive(Default)]
pub enum Tool {
    #[default]
    Idle,
    Stroke {
        state: u8,
        last: CellPos,
    },
    Selecting {
        anchor: CellPos,
    },
    /// The cells are centred on the origin, and follow the pointer.
    Placing(CellSet),
}

#[derive(Default)]
pub struct Editor {
    pub tool: Tool,
    pub selection: Option<CellRect>,
    /// What was last picked up, and how it was turned, so that a second try starts out the same way.
    last_picked: (CellSet, CellSet),
}

impl Editor {
    pub fn is_drawing(&self) -> bool {
        matches!(self.tool, Tool::Stroke { .. })
    }

    /// Toggles a cell, which decides whether the rest of the stroke draws or erases.
    pub fn begin_stroke(&mut self, timeline: &mut Timeline, cell: CellPos) -> Result<(), WorldError> {
        if !timeline.world().topology().extent().contains(cell) {
            return Ok(());
        }
        let mut world = timeline.world().clone();
        let state = u8::from(world.state(cell) == 0);
        paint(&mut world, [(cell, 1)].into_iter().collect(), state)?;
        timeline.edit(world, true);
        self.tool = Tool::Stroke { state, last: cell };
        Ok(())
    }

    /// Follows the pointer to `cell`. A stroke marks only what is `visible`.
    pub fn drag_to(
        &mut self,
        timeline: &mut Timeline,
        cell: CellPos,
        visible: CellRect,
    ) -> Result<(), WorldError> {
        let extent = timeline.world().topology().extent();
        match &mut self.tool {
            Tool::Stroke { state, last } if *last != cell => {
                let from = std::mem::replace(last, cell);
                let span = CellRect::spanning(from, cell);
                if span.width().max(span.height()) <= LONGEST_LINE {
                    let line =
                        from.line_to(cell).filter(|&cell| extent.contains(cell) && visible.contains(cell));
                    paint(timeline.amend(), line.map(|cell| (cell, 1)).collect(), *state)?;
                }
            }
            Tool::Selecting { anchor } => {
                self.selection = CellRect::spanning(*anchor, visible.clamp(cell)).intersection(extent);
            }
            _ => {}
        }
        Ok(())
    }

    /// Ends a stroke or a selection.
    pub fn release(&mut self, timeline: &mut Timeline) {
        if self.is_drawing() {
            timeline.seal();
        }
        if !matches!(self.tool, Tool::Placing(_)) {
            self.tool = Tool::Idle;
        }
    }

    pub fn clear_selection(&mut self, timeline: &mut Timeline) {
        let Some(selection) = self.selection else { return };
        let mut world = timeline.world().clone();
        world.clear(selection);
        if world.population() != timeline.world().population() {
            timeline.edit(world, true);
        }
    }

    pub fn pick_up(&mut self, cells: &CellSet) {
        let cells = cells.centred();
        if self.last_picked.0 != cells {
            self.last_picked = (cells.clone(), cells);
        }
        (self.tool, self.selection) = (Tool::Placing(self.last_picked.1.clone()), None);
    }

    /// False if nothing is being placed.
    pub fn turn(&mut self, turn: Turn, memory_mib: u64) -> Result<bool, WorldError> {
        let Tool::Placing(cells) = &mut self.tool else { return Ok(false) };
        if cells.memory_when_turned(turn) > cells.memory().max(memory_mib << 20) {
            return Err(WorldError::OutOfMemory(memory_mib));
        }
        *cells = cells.turned(turn);
        self.last_picked.1 = cells.clone();
        Ok(true)
    }

    /// Puts the floating cells down. If they do not fit they stay afloat.
    pub fn place(&mut self, timeline: &mut Timeline, at: CellPos) -> Result<(), WorldError> {
        let Tool::Placing(cells) = &self.tool else { return Ok(()) };
        let (mut world, mut cells) = (timeline.world().clone(), cells.moved(at));
        if let (topology @ Topology::Wrap(size), Some(bounds)) = (world.topology(), cells.bounds())
            && bounds.width() <= size.width.into()
            && bounds.height() <= size.height.into()
        {
            cells = cells.mapped(|cell| topology.resolve(cell).unwrap_or(cell));
        }
        world.stamp(&cells)?;
        timeline.edit(world, true);
        self.tool = Tool::Idle;
        Ok(())
    }
}

fn paint(world: &mut World, cells: CellSet, state: u8) -> Result<(), WorldError> {
    if state == 0 {
        world.erase(cells.strips().iter().map(|&(strip, _)| strip));
        return Ok(());
    }
    world.stamp(&cells)
}
