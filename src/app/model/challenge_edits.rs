//! Editing the board of a challenge.
//!
//! The usual editor does the work. Afterwards the board is checked as an answer would be, and an edit that is not
//! allowed is taken back. A click has a few meanings of its own here, so that no tool has to be chosen.

use super::Model;
use super::command::Command;
use super::execute::CommandResult;
use super::news::News;
use super::timeline::TimelineMark;
use crate::app::action::WorldAction;
use crate::app::event::Outbox;
use crate::formats::challenge::Row;
use crate::geom::{CellPos, CellRect};
use crate::judge::Additions;
use crate::life::{CellSet, Credits, PasteMode, Pattern, WorldError};

/// What a press on the board of a challenge means.
enum PressMeaning {
    /// It draws, moves a selection or switches an input, as it would outside a challenge.
    Usual,
    GoBackToAttempt,
    PutPieceDown,
    /// These are the cells of the piece under the pointer.
    LiftPiece(CellSet),
    TakePiece,
    /// The one cell that is allowed moves to the pointer, which saves erasing it first.
    MoveOnlyCell,
}

impl Model {
    /// Does a command while a challenge is open.
    pub(super) fn run_in_challenge(&mut self, command: Command, outbox: &mut Outbox) -> CommandResult {
        let before = self.timeline.mark();
        let was_placing = self.editor.floating().is_some();
        // The other modes would take given cells away.
        self.editor.paste_mode = PasteMode::Over;
        let news = match command {
            Command::Press { pointed, with_shift } if was_placing || !with_shift => {
                self.press_in_challenge(pointed.cell, command, outbox)?
            }
            Command::Act(WorldAction::Faster | WorldAction::Slower) => {
                if let Some(open) = &mut self.challenge {
                    open.has_chosen_rate = true;
                }
                self.run_command(command, outbox)?
            }
            // A piece in hand looks much like one that has been put down, but would take no part in the run.
            Command::Act(WorldAction::RunOrPause) if was_placing && !self.pace.is_running() => {
                Some(News::Refused("put the piece down first, by choosing its place on the board".into()))
            }
            Command::SetCredits(_) => {
                Some(News::Refused("a challenge keeps its own name and comments".into()))
            }
            _ => self.run_command(command, outbox)?,
        };
        let Err(reason) = self.keep_edit_if_allowed(before) else { return Ok(news) };
        self.editor.cancel();
        if was_placing {
            self.editor.take_last_piece_again();
        }
        Ok(Some(News::Refused(reason)))
    }

    /// Takes back any edit since `before` that breaks a rule of the challenge, and says which.
    fn keep_edit_if_allowed(&mut self, before: TimelineMark) -> Result<(), String> {
        let Some(open) = &mut self.challenge else { return Ok(()) };
        if !self.timeline.is_edited_since(&before) {
            return Ok(());
        }
        let start = &self.timeline.entry().start;
        let outcome = match start.generation() {
            0 => Additions::find(open.challenge(), &Pattern::of(start, Credits::default()))
                .map_err(|objection| objection.advice),
            _ => Err("the board can be changed only before it runs".into()),
        };
        if outcome.is_err() {
            self.timeline.take_back_edit(before);
        }
        open.additions = outcome?;
        open.is_attempt_stored = false;
        Ok(())
    }

    fn meaning_of_press(&self, cell: CellPos) -> PressMeaning {
        let Some(open) = self.challenge.as_ref().filter(|_| self.input_at(cell).is_none()) else {
            return PressMeaning::Usual;
        };
        let additions = &open.additions;
        let allowed_cells = open.challenge().allowance.cells;
        let is_under_pointer = |cells: &CellSet| cells.bounds().is_some_and(|bounds| bounds.contains(cell));
        let is_free = self.world().topology().extent().contains(cell) && self.world().state(cell) == 0;
        if self.timeline.entry().has_run() {
            PressMeaning::GoBackToAttempt
        } else if self.editor.floating().is_some() {
            PressMeaning::PutPieceDown
        } else if let Some(piece) = additions.pieces.iter().find(|piece| is_under_pointer(&piece.cells)) {
            PressMeaning::LiftPiece(piece.cells.clone())
        } else if allowed_cells == Some(0) {
            PressMeaning::TakePiece
        } else if allowed_cells == Some(1) && additions.cells.population() == 1 && is_free {
            PressMeaning::MoveOnlyCell
        } else {
            PressMeaning::Usual
        }
    }

    fn press_in_challenge(&mut self, cell: CellPos, press: Command, outbox: &mut Outbox) -> CommandResult {
        let Some(Additions { cells: added, row, .. }) =
            self.challenge.as_ref().map(|open| open.additions.clone())
        else {
            return Ok(None);
        };
        match self.meaning_of_press(cell) {
            PressMeaning::Usual => return self.run_command(press, outbox),
            PressMeaning::TakePiece => return Ok(Some(self.take_piece())),
            PressMeaning::GoBackToAttempt => self.go_back_to_attempt(),
            PressMeaning::PutPieceDown => {
                let landing_cell = self.landing_cell(cell);
                if let Err(error) = self.editor.put_down(&mut self.timeline, landing_cell) {
                    return Ok(Some(News::Refused(error.to_string())));
                }
            }
            PressMeaning::LiftPiece(piece) => {
                let rest = added.iter().filter(|&cell| piece.iter().all(|own| own != cell)).collect();
                self.restart_attempt(&rest, row)?;
                self.editor.lift_piece(piece.into(), self.timeline.world().rule());
            }
            PressMeaning::MoveOnlyCell => {
                self.restart_attempt(&[(cell, self.pen())].into_iter().collect(), row)?
            }
        }
        Ok(Some(News::Edited))
    }

    /// Where the middle of the floating piece goes when the pointer is on a cell. It slides into a challenge's area.
    pub fn landing_cell(&self, pointed_cell: CellPos) -> CellPos {
        let area = self.challenge.as_ref().and_then(|open| open.challenge().allowance.area);
        let piece = self.editor.floating().and_then(|piece| piece.bounds());
        let (Some(area), Some(piece)) = (area, piece) else { return pointed_cell };
        if piece.width() > area.width() || piece.height() > area.height() {
            return pointed_cell;
        }
        CellRect::spanning(area.min - piece.min, area.max - piece.max).clamp(pointed_cell)
    }

    /// The place in the allowance of the kind of piece that is taken next. None if all are on the board.
    pub fn next_kind_of_piece(&self) -> Option<usize> {
        let open = self.challenge.as_ref()?;
        let allowance = &open.challenge().allowance;
        let first = if self.editor.floating().is_some() { open.kind_in_hand + 1 } else { 0 };
        let count = allowance.pieces.len();
        (first..first + count)
            .map(|kind| kind % count)
            .find(|&kind| open.additions.pieces_left(allowance, kind) > 0)
    }

    pub(super) fn take_piece(&mut self) -> News {
        let kind = self.next_kind_of_piece();
        let (Some(kind), Some(open)) = (kind, &mut self.challenge) else {
            return News::Refused(
                "there is no piece left to place\nChoose one on the board to move it".into(),
            );
        };
        open.kind_in_hand = kind;
        let challenge = open.challenge().clone();
        let cells = challenge.allowance.pieces[kind].phases[0].clone().into();
        let piece = Pattern { cells, rule: Some(challenge.rule()), ..Pattern::default() };
        self.go_back_to_attempt();
        match self.editor.pick_up(&piece, challenge.rule()) {
            Ok(()) => News::Edited,
            Err(cause) => News::Refused(cause),
        }
    }

    pub(super) fn clear_attempt(&mut self) -> Result<(), WorldError> {
        let Some(open) = &self.challenge else { return Ok(()) };
        self.pace.pause();
        self.editor.cancel();
        self.restart_attempt(&CellSet::default(), open.additions.row)
    }

    fn go_back_to_attempt(&mut self) {
        self.pace.pause();
        self.timeline.seek(0);
    }

    /// Starts the board again with other added cells or other inputs, as one step of undo.
    pub(super) fn restart_attempt(&mut self, added: &CellSet, row: Row) -> Result<(), WorldError> {
        if let Some(open) = &self.challenge {
            self.timeline.restart(open.challenge().board(added, row).to_world(self.world().memory_limit())?);
        }
        Ok(())
    }
}
