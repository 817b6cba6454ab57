//! What the mouse does among the cells: drawing, selecting, moving a selection, and placing a piece.
//!
//! A *piece* is a pattern that was pasted or taken from the library. It floats under the pointer until a click
//! places it.

mod drawing;
mod placing;

use std::sync::Arc;

use super::piece::changed_piece;
use super::selection::{Selection, UndoStep};
use super::shapes;
use super::timeline::Timeline;
use super::undo_entry::EditKind;
use crate::app::action::{PieceChange, ShapeTool};
use crate::geom::{CellPos, CellRect};
use crate::life::{PasteMode, PatternCells, Rule, World, WorldError};

/// What the pointer is doing.
#[derive(Default)]
enum Tool {
    #[default]
    Idle,
    /// The pointer leaves a line of cells in this state, which is 0 if it erases.
    Stroke { state: u8, last_cell: CellPos },
    /// A line or a rectangle stretches from the anchor to the pointer. Each move draws it afresh on `beneath`.
    Shape { tool: ShapeTool, state: u8, anchor: CellPos, beneath: Arc<World> },
    /// The selection stretches from the anchor to the pointer.
    Selecting { anchor: CellPos },
    /// The selection follows the pointer, which holds it by this cell.
    Moving { held_cell: CellPos, stage: MoveStage },
    /// A piece follows the pointer. Its cells are kept near the origin.
    Placing(Arc<PatternCells>),
}

/// How far a drag of the selection has got. The whole drag is one step of undo.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MoveStage {
    /// The button is down, and the pointer has not left its cell. Letting go now is a click, which deselects.
    Pressed,
    /// The pointer has moved but no cell has, as at the edge of the board. There is no edit yet.
    Blocked,
    /// Cells have moved, and further moves add to that edit.
    Moved,
    /// A piece has just been placed. Moves add to that edit, and letting go leaves nothing selected.
    Placed,
}

/// Where the pointer is among the cells.
#[derive(Clone, Copy)]
pub struct PointedCell {
    pub cell: CellPos,
    /// The cells on the screen. A drag reaches no others.
    pub visible: CellRect,
}

/// The state to draw with, and the rule that it was chosen under.
#[derive(Clone, Copy)]
struct Pen {
    state: u8,
    rule: Rule,
}

#[derive(Default)]
pub struct Editor {
    tool: Tool,
    selection: Option<Selection>,
    pen: Option<Pen>,
    pub paste_mode: PasteMode,
    /// The piece that was last picked up, as it came.
    last_piece: Arc<PatternCells>,
    /// The same piece as it was last turned or stepped, so that a second try with it starts out the same way.
    last_piece_changed: Arc<PatternCells>,
}

impl Editor {
    /// Whether a drag is changing cells.
    pub fn is_drawing(&self) -> bool {
        matches!(self.tool, Tool::Stroke { .. } | Tool::Shape { .. } | Tool::Moving { .. })
    }

    /// Whether there is a selection, a drag or a floating piece.
    pub fn is_in_use(&self) -> bool {
        self.selection.is_some() || !matches!(self.tool, Tool::Idle)
    }

    pub fn selection(&self) -> Option<CellRect> {
        self.selection.as_ref().map(Selection::area)
    }

    pub(super) fn selection_mut(&mut self) -> Option<&mut Selection> {
        self.selection.as_mut()
    }

    pub fn selected_cells(&self, timeline: &Timeline) -> Option<PatternCells> {
        self.selection.as_ref().map(|selection| selection.cells(timeline))
    }

    /// The floating piece, or else the selected cells.
    pub fn cells_in_hand(&self, timeline: &Timeline) -> Option<PatternCells> {
        self.floating().cloned().or_else(|| self.selected_cells(timeline))
    }

    pub fn select(&mut self, area: Option<CellRect>) {
        self.selection = area.map(Selection::new);
    }

    /// The state to draw with: the chosen one as long as it means the same under this rule, and otherwise 1.
    pub fn pen(&self, rule: Rule) -> u8 {
        match self.pen {
            Some(pen) if pen.rule.shares_state_with(rule, pen.state) => pen.state,
            _ => 1,
        }
    }

    pub fn set_pen(&mut self, rule: Rule, state: u8) {
        self.pen = Some(Pen { state, rule });
    }

    /// The piece that follows the pointer, if there is one.
    pub fn floating(&self) -> Option<&PatternCells> {
        match &self.tool {
            Tool::Placing(piece) => Some(piece),
            _ => None,
        }
    }

    pub fn drop_piece(&mut self) {
        if self.floating().is_some() {
            self.tool = Tool::Idle;
        }
    }

    /// Drops the floating piece, or else the selection.
    pub fn cancel(&mut self) {
        if self.floating().is_none() {
            self.selection = None;
        }
        self.tool = Tool::Idle;
    }

    /// Whether a press here would take hold of the selection, to move it.
    pub(super) fn would_grab(&self, cell: CellPos, with_shift: bool) -> bool {
        self.floating().is_none() && !with_shift && self.selection().is_some_and(|area| area.contains(cell))
    }

    /// Places the floating piece, or begins a selection, a move or a stroke.
    pub fn press(
        &mut self,
        timeline: &mut Timeline,
        at: PointedCell,
        with_shift: bool,
    ) -> Result<(), WorldError> {
        if let Tool::Placing(piece) = &self.tool {
            return self.place(&piece.clone(), timeline, at.cell, with_shift);
        }
        if self.would_grab(at.cell, with_shift) {
            self.tool = Tool::Moving { held_cell: at.cell, stage: MoveStage::Pressed };
            return Ok(());
        }
        if with_shift {
            self.tool = Tool::Selecting { anchor: at.cell };
            return self.drag(timeline, at);
        }
        self.begin_stroke(timeline, at.cell)
    }

    pub fn drag(&mut self, timeline: &mut Timeline, to: PointedCell) -> Result<(), WorldError> {
        let visible_cell = to.visible.clamp(to.cell);
        match self.tool {
            Tool::Stroke { state, last_cell } => {
                self.tool = Tool::Stroke { state, last_cell: to.cell };
                drawing::draw_line(timeline, last_cell, to, state)
            }
            Tool::Shape { tool, state, anchor, ref beneath } => {
                let cells = match tool {
                    ShapeTool::Line => shapes::line(anchor, visible_cell, beneath),
                    ShapeTool::Rectangle => shapes::rectangle(anchor, visible_cell),
                    ShapeTool::Fill => return Ok(()),
                };
                drawing::redraw_shape(timeline, beneath, cells, state)
            }
            Tool::Selecting { anchor } => {
                let extent = timeline.world().topology().extent();
                self.select(CellRect::spanning(anchor, visible_cell).intersection(extent));
                Ok(())
            }
            Tool::Moving { held_cell, stage } => {
                self.drag_selection(timeline, held_cell, visible_cell, stage)
            }
            Tool::Idle | Tool::Placing(_) => Ok(()),
        }
    }

    fn drag_selection(
        &mut self,
        timeline: &mut Timeline,
        from: CellPos,
        to: CellPos,
        stage: MoveStage,
    ) -> Result<(), WorldError> {
        let Some(selection) = &mut self.selection else { return Ok(()) };
        if from == to {
            return Ok(());
        }
        let revision_before = timeline.revision();
        let has_edit = matches!(stage, MoveStage::Moved | MoveStage::Placed);
        let undo_step = if has_edit { UndoStep::Same } else { UndoStep::New(EditKind::Drawing) };
        let moved_by = selection.shift(timeline, to - from, undo_step)?;
        let stage = if has_edit {
            stage
        } else if timeline.revision() == revision_before {
            MoveStage::Blocked
        } else {
            MoveStage::Moved
        };
        self.tool = Tool::Moving { held_cell: from + moved_by, stage };
        Ok(())
    }

    /// Ends a stroke, a selection or a move.
    pub fn release(&mut self) {
        if let Tool::Moving { stage: MoveStage::Pressed | MoveStage::Placed, .. } = self.tool {
            self.selection = None;
        }
        if self.floating().is_none() {
            self.tool = Tool::Idle;
        }
    }

    /// Nudges, turns or steps the floating piece, or else the selected cells.
    pub fn change(&mut self, timeline: &mut Timeline, change: PieceChange) -> Result<(), WorldError> {
        if let Tool::Placing(piece) = &self.tool {
            let changed = Arc::new(changed_piece(piece, change, timeline.world())?);
            // A piece that has died would leave nothing in hand.
            if !changed.is_empty() {
                self.tool = Tool::Placing(changed.clone());
                self.last_piece_changed = changed;
            }
            return Ok(());
        }
        let Some(selection) = &mut self.selection else { return Ok(()) };
        match change {
            PieceChange::Nudge(steps) => {
                let offset = timeline.world().rule().aligned_steps(steps).get();
                selection.shift(timeline, offset, UndoStep::New(EditKind::Drawing))?;
                Ok(())
            }
            PieceChange::Turn(turn) => selection.turn(timeline, turn),
            PieceChange::Step => selection.step(timeline),
        }
    }
}
