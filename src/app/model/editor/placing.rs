//! Picking a piece up, and putting it down.

use std::sync::Arc;

use super::{Editor, MoveStage, Tool};
use crate::analysis::Placement;
use crate::app::model::piece::{AimedPiece, held_at, stepped_back, why_nothing_to_place};
use crate::app::model::selection::Selection;
use crate::app::model::timeline::Timeline;
use crate::app::model::undo_entry::EditKind;
use crate::geom::CellPos;
use crate::life::{CellSet, PasteMode, Pattern, PatternCells, Rule, World, WorldError};

impl Editor {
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
    pub fn lift_piece(&mut self, cells: PatternCells, rule: Rule) {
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

    /// Puts the piece down. Unless it `stays_in_hand`, it can still be dragged until the button is let go.
    pub(super) fn place(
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
}
