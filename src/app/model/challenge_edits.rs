//! Editing the board of a challenge.
//!
//! The usual editor does the work. Afterwards the board is checked as an answer would be, and an edit that is not
//! allowed is taken back. A click has a few meanings of its own here, so that no tool has to be chosen.

use super::Model;
use super::command::Command;
use super::execute::CommandResult;
use super::news::News;
use crate::app::action::WorldAction;
use crate::app::event::Outbox;
use crate::geom::{CellPos, CellRect};
use crate::judge::Additions;
use crate::life::{Credits, Pattern, WorldError};

impl Model {
    /// Does a command while a challenge is open.
    pub(super) fn run_in_challenge(&mut self, command: Command, outbox: &mut Outbox) -> CommandResult {
        let before = self.timeline.mark();
        let was_placing = self.editor.floating().is_some();
        let news = match command {
            Command::Press { pointed, with_shift } if was_placing || !with_shift => {
                match self.press_in_challenge(pointed.cell)? {
                    Some(news) => Some(news),
                    None => self.run_command(command, outbox)?,
                }
            }
            Command::Act(WorldAction::Faster | WorldAction::Slower) => {
                if let Some(open) = &mut self.challenge {
                    open.has_chosen_rate = true;
                }
                self.run_command(command, outbox)?
            }
            Command::SetCredits(_) => {
                Some(News::Refused("a challenge keeps its own name and comments".into()))
            }
            _ => self.run_command(command, outbox)?,
        };

        let Some(open) = &mut self.challenge else { return Ok(news) };
        if !self.timeline.is_edited_since(&before) {
            return Ok(news);
        }
        let start = &self.timeline.entry().start;
        let reason = match Additions::find(open.challenge(), &Pattern::of(start, Credits::default())) {
            Ok(additions) => {
                open.additions = additions;
                open.is_attempt_stored = false;
                return Ok(news);
            }
            Err(_) if start.generation() > 0 => "the board can be changed only before it runs".into(),
            Err(reason) => reason,
        };
        self.timeline.take_back_edit(before);
        self.editor.cancel();
        if was_placing {
            self.editor.take_last_piece_again();
        }
        Ok(Some(News::Refused(reason)))
    }

    /// None if the press is to draw, as it would outside a challenge.
    fn press_in_challenge(&mut self, cell: CellPos) -> CommandResult {
        let Some(open) = &self.challenge else { return Ok(None) };
        if self.input_at(cell).is_some() {
            return Ok(None);
        }
        if self.timeline.entry().has_run() {
            self.go_back_to_attempt();
            return Ok(Some(News::Moved));
        }
        self.pace.pause();
        if self.editor.floating().is_some() {
            let landing_cell = self.landing_cell(cell);
            return Ok(Some(match self.editor.put_down(&mut self.timeline, landing_cell) {
                Ok(()) => News::Edited,
                Err(error) => News::Refused(error.to_string()),
            }));
        }

        let additions = &open.additions;
        let allowance = &open.challenge().allowance;
        let is_under_pointer = |bounds: CellRect| bounds.contains(cell);
        if let Some(piece) =
            additions.pieces.iter().find(|piece| piece.cells.bounds().is_some_and(is_under_pointer))
        {
            self.editor.hold(piece.cells.clone().into(), self.timeline.world().rule());
            return self.replace_additions(&additions.without(piece)).map(Some);
        }
        if allowance.cells == Some(0) {
            return Ok(Some(self.take_piece()));
        }
        // The one cell that is allowed moves to where the user clicks, which saves erasing it first.
        let has_its_one_cell = allowance.cells == Some(1) && additions.cells.population() == 1;
        if has_its_one_cell
            && self.world().state(cell) == 0
            && self.world().topology().extent().contains(cell)
        {
            let cells = [(cell, self.pen())].into_iter().collect();
            return self.replace_additions(&Additions { cells, ..additions.clone() }).map(Some);
        }
        Ok(None)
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

    pub(super) fn clear_attempt(&mut self) -> CommandResult {
        let Some(open) = &self.challenge else { return Ok(None) };
        self.pace.pause();
        self.editor.cancel();
        self.replace_additions(&Additions { row: open.additions.row, ..Additions::default() }).map(Some)
    }

    fn go_back_to_attempt(&mut self) {
        self.pace.pause();
        self.timeline.seek(0);
    }

    /// Starts the board again with other additions, as one step of undo.
    pub(super) fn replace_additions(&mut self, additions: &Additions) -> Result<News, WorldError> {
        if let Some(open) = &self.challenge {
            self.timeline.restart(additions.board(open.challenge()).to_world(self.world().memory_limit())?);
        }
        Ok(News::Edited)
    }
}
