//! What the mouse does among the cells: drawing, selecting, moving a selection, and placing a piece.
//!
//! A *piece* is a pattern that was pasted or taken from the library. It floats under the pointer until a click
//! places it.

use std::sync::Arc;

use super::piece::{AimedPiece, changed_piece, held_at, stepped_back, why_nothing_to_place};
use super::selection::{Selection, UndoStep};
use super::shapes;
use super::timeline::Timeline;

use super::undo_entry::EditKind;
use crate::analysis::Placement;
use crate::app::action::{PieceChange, ShapeTool};
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, PasteMode, Pattern, PatternCells, Rule, World, WorldError};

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

    /// Puts the piece down. Unless it `stays_in_hand`, it can still be dragged until the button is let go.
    fn place(
        &mut self,
        piece: &PatternCells,
        timeline: &mut Timeline,
        cell: CellPos,
        stays_in_hand: bool,
    ) -> Result<(), WorldError> {
        let beneath = timeline.world().clone();
        let placed = held_at(piece, cell, &beneath);
        timeline.edit(beneath.with_pasted(&placed, self.paste_mode)?, EditKind::Drawing);
        if !stays_in_hand {
            let landed = beneath.wrapped(&placed).into_owned();
            // A wrapped piece spans the board, all of which would be cleared if it went on replacing as it is dragged.
            let is_wrapped = landed.bounds() != placed.bounds();
            let mode = if is_wrapped && self.paste_mode == PasteMode::Replace {
                PasteMode::Over
            } else {
                self.paste_mode
            };
            self.selection = Selection::of_placed(landed, mode, beneath, timeline);
            self.tool = Tool::Moving { held_cell: cell, stage: MoveStage::Placed };
        }
        Ok(())
    }

    /// Places the floating piece, with no drag to follow.
    pub fn put_down(&mut self, timeline: &mut Timeline, cell: CellPos) -> Result<(), WorldError> {
        if let Tool::Placing(piece) = &self.tool {
            self.place(&piece.clone(), timeline, cell, false)?;
            self.release();
        }
        Ok(())
    }

    /// Adds some cells to the world in place of the floating piece.
    pub fn put_down_instead(&mut self, timeline: &mut Timeline, cells: CellSet) -> Result<(), WorldError> {
        timeline.edit(timeline.world().with_pasted(&cells.into(), PasteMode::Over)?, EditKind::Drawing);
        self.drop_piece();
        Ok(())
    }

    /// The floating piece as it would land with the pointer on `cell`, or else a selection that has just been moved.
    pub fn piece_being_aimed(&self, timeline: &Timeline, cell: CellPos) -> Option<AimedPiece> {
        let Some(piece) = self.floating() else { return self.selection.as_ref()?.as_aimed_piece(timeline) };
        let beneath = timeline.world().clone();
        if !Placement::is_small_enough(&beneath, piece.population()) {
            return Some(AimedPiece::TooLarge);
        }
        let cells = held_at(piece, cell, &beneath);
        Some(AimedPiece::of(beneath, &cells, self.paste_mode))
    }

    /// Begins a line or a rectangle, or fills an area. Like a stroke, each erases if it begins on the pen's state.
    pub fn begin_shape(
        &mut self,
        timeline: &mut Timeline,
        tool: ShapeTool,
        at: PointedCell,
    ) -> Result<(), String> {
        let beneath = timeline.world().clone();
        let mut region = None;
        if tool == ShapeTool::Fill
            && let Some(area) = at.visible.intersection(beneath.topology().extent())
        {
            region = Some(shapes::region(at.cell, area, &beneath)?);
        }
        self.begin_stroke(timeline, at.cell).map_err(|error| error.to_string())?;
        let Tool::Stroke { state, .. } = self.tool else { return Ok(()) };
        self.tool = Tool::Shape { tool, state, anchor: at.cell, beneath };
        let Some(region) = region else { return Ok(()) };
        timeline.amend(|world| paint(world, region.into_iter(), state)).map_err(|error| error.to_string())
    }

    /// A stroke draws with the pen, unless it begins on a cell that is in the pen's state. Then it erases.
    fn begin_stroke(&mut self, timeline: &mut Timeline, cell: CellPos) -> Result<(), WorldError> {
        self.selection = None;
        if !timeline.world().topology().extent().contains(cell) {
            return Ok(());
        }
        let mut world = World::clone(timeline.world());
        let pen = self.pen(world.rule());
        let state = if world.state(cell) == pen { 0 } else { pen };
        paint(&mut world, [cell].into_iter(), state)?;
        timeline.edit(world, EditKind::Drawing);
        self.tool = Tool::Stroke { state, last_cell: cell };
        Ok(())
    }

    pub fn drag(&mut self, timeline: &mut Timeline, to: PointedCell) -> Result<(), WorldError> {
        let visible_cell = to.visible.clamp(to.cell);
        match self.tool {
            Tool::Stroke { state, last_cell } => {
                self.tool = Tool::Stroke { state, last_cell: to.cell };
                draw_line(timeline, last_cell, to, state)
            }
            Tool::Shape { tool, state, anchor, ref beneath } => {
                let cells = match tool {
                    ShapeTool::Line => shapes::line(anchor, visible_cell, beneath),
                    ShapeTool::Rectangle => shapes::rectangle(anchor, visible_cell),
                    ShapeTool::Fill => return Ok(()),
                };
                let mut world = World::clone(beneath);
                let extent = world.topology().extent();
                paint(&mut world, cells.into_iter().filter(|&cell| extent.contains(cell)), state)?;
                timeline.amend(|old| *old = world);
                Ok(())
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

    /// Makes a pattern the floating piece, in the states that the world's rule has. The error says why it cannot be one.
    pub fn pick_up(&mut self, pattern: &Pattern, rule: Rule) -> Result<(), String> {
        let made_for = pattern.rule.unwrap_or_default();
        let piece = pattern.cells.converted(made_for, rule).centred_under(rule);
        if piece.is_empty() {
            return Err(why_nothing_to_place(pattern, rule));
        }
        if *self.last_piece != piece {
            self.last_piece = Arc::new(piece);
            self.last_piece_changed = self.last_piece.clone();
        }
        self.take_last_piece_again();
        Ok(())
    }

    /// Makes cells that were lifted off the board the floating piece, turned as they were.
    pub fn hold(&mut self, cells: PatternCells, rule: Rule) {
        self.last_piece = Arc::new(cells.centred_under(rule));
        self.last_piece_changed = self.last_piece.clone();
        self.take_last_piece_again();
    }

    pub fn take_last_piece_again(&mut self) {
        self.tool = Tool::Placing(self.last_piece_changed.clone());
        self.selection = None;
    }

    /// Takes the floating piece one generation back. Returns false if its past is not known.
    pub fn step_piece_back(&mut self, world: &World) -> bool {
        let Some(earlier) = self.floating().and_then(|piece| stepped_back(piece, world)) else {
            return false;
        };
        self.last_piece_changed = Arc::new(earlier);
        self.take_last_piece_again();
        true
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

/// Adds one straight part to a stroke.
fn draw_line(timeline: &mut Timeline, from: CellPos, to: PointedCell, state: u8) -> Result<(), WorldError> {
    if from == to.cell {
        return Ok(());
    }
    let extent = timeline.world().topology().extent();
    let whole_line = shapes::line(from, to.cell, timeline.world());
    let line = whole_line.into_iter().filter(|&cell| extent.contains(cell) && to.visible.contains(cell));
    timeline.amend(|world| paint(world, line, state))
}

fn paint(world: &mut World, cells: impl Iterator<Item = CellPos>, state: u8) -> Result<(), WorldError> {
    if state == 0 {
        // A set holds only cells that are not dead, so the ones to erase are listed as alive.
        let to_erase: CellSet = cells.map(|cell| (cell, 1)).collect();
        world.erase(to_erase.strips().iter().map(|&(strip, _)| strip));
        return Ok(());
    }
    let to_draw: CellSet = cells.map(|cell| (cell, state)).collect();
    world.stamp(&to_draw.into())
}
