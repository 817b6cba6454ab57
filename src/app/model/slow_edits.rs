//! Estimates how long an edit will take, so that the user can be asked before the window stands still for it.
//!
//! The figures are rough. They need only tell a moment from several seconds.

use std::time::Duration;

use super::Model;
use super::command::{Command, SlowEdit};
use super::news::News;
use crate::app::action::{PieceChange, WorldAction};
use crate::geom::CellRect;
use crate::life::{MAX_SIDE, World};

const LONGEST_UNASKED: Duration = Duration::from_secs(1);
/// The nanoseconds to draw one cell of a random fill and put it in the world.
const FILL_COST_PER_CELL: f64 = 25.0;
/// The nanoseconds to list one byte of a world's cells and put it in another world.
const COPY_COST_PER_BYTE: f64 = 20.0;

impl Model {
    /// The question to ask in place of doing a command, if the command would be slow.
    pub(super) fn question_before(&self, command: &Command) -> Option<News> {
        let edit = match *command {
            Command::Act(action) => SlowEdit::Act(action),
            Command::SetRule(rule) => SlowEdit::SetRule(rule),
            Command::SetTopology(topology) => SlowEdit::SetTopology(topology),
            Command::FitBoardToCells(edges) => SlowEdit::FitBoardToCells(edges),
            Command::Press { pointed, with_shift } if self.editor.would_grab(pointed.cell, with_shift) => {
                SlowEdit::DragSelection
            }
            _ => return None,
        };
        let estimate = Duration::from_nanos(self.nanoseconds_for(edit) as u64);
        if estimate <= LONGEST_UNASKED {
            return None;
        }
        Some(News::SlowEdit { edit, estimate })
    }

    fn nanoseconds_for(&self, edit: SlowEdit) -> f64 {
        use WorldAction::{ClearOutside, ClearSelection, Copy, Cut, FillAtRandom, Piece, ShrinkSelection};
        let world = self.world();
        if let SlowEdit::SetRule(_)
        | SlowEdit::SetTopology(_)
        | SlowEdit::FitBoardToCells(_)
        | SlowEdit::Act(WorldAction::CopyAll) = edit
        {
            return world.memory() as f64 * COPY_COST_PER_BYTE;
        }
        let Some(selection) = self.editor.selection() else { return 0.0 };
        match edit {
            SlowEdit::Act(FillAtRandom) => fill_cost(selection, world),
            SlowEdit::Act(Piece(PieceChange::Step)) => {
                // The selection's share of the world is stepped, besides being copied.
                let share = copy_cost(selection, world) / copy_cost(CellRect::ALLOWED, world);
                copy_cost(selection, world) + share * world.generation_cost() as f64
            }
            SlowEdit::Act(Copy | Cut | ClearSelection | ClearOutside | ShrinkSelection | Piece(_)) => {
                copy_cost(selection, world)
            }
            SlowEdit::DragSelection if !self.allows_slow_drags => copy_cost(selection, world),
            _ => 0.0,
        }
    }
}

fn fill_cost(selection: CellRect, world: &World) -> f64 {
    let Some(area) = selection.intersection(world.topology().extent()) else { return 0.0 };
    // A larger area is refused at once.
    if area.width().max(area.height()) > MAX_SIDE.into() {
        return 0.0;
    }
    cell_count(area) * FILL_COST_PER_CELL
}

/// The selection holds at most a bit for each of its cells, or a byte under a rule of many states, and never more
/// than the whole world. A tree takes next to nothing, since its parts are shared and not copied.
fn copy_cost(selection: CellRect, world: &World) -> f64 {
    let cells_per_byte = if world.rule().states() == 2 { 8.0 } else { 1.0 };
    let bytes = (cell_count(selection) / cells_per_byte).min(world.memory() as f64);
    bytes * COPY_COST_PER_BYTE
}

fn cell_count(area: CellRect) -> f64 {
    area.width() as f64 * area.height() as f64
}
