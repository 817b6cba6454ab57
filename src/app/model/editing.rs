//! The commands that change or copy cells. Each hands its work to the editor, and says what there is to tell of it.

use super::Model;
use super::editor::PointedCell;
use super::news::News;
use super::selection::Selection;
use super::timeline::Timeline;
use crate::app::Clip;
use crate::app::action::PieceChange;
use crate::app::event::Outbox;
use crate::life::{DEFAULT_SIZE, Pattern, Topology, WorldError};

const EMPTY_SELECTION: &str = "the selection is empty";

impl Model {
    /// Returns a refusal if there is nothing to copy.
    pub(super) fn copy(&mut self, outbox: &mut Outbox) -> Option<News> {
        let cells = self.editor.selected_cells(&self.timeline).unwrap_or_default();
        if cells.is_empty() {
            return Some(News::Refused(EMPTY_SELECTION.into()));
        }
        self.clipboard.copy_cells(cells, self.timeline.world(), outbox);
        None
    }

    pub(super) fn copy_all(&mut self, outbox: &mut Outbox) -> Option<News> {
        if self.timeline.is_blank() {
            return Some(News::Refused("there is nothing to copy".into()));
        }
        self.clipboard.copy(Clip::Cells(self.whole_pattern().into()), outbox);
        None
    }

    /// The world with its credits, to be given to others. The usual board is left out: nobody chose its
    /// edges, and they would turn every spaceship into a block.
    pub fn whole_pattern(&self) -> Pattern {
        let mut pattern = self.timeline.snapshot().to_pattern();
        if pattern.topology == Topology::Dead(DEFAULT_SIZE) && !self.world().rule().fills_empty_space() {
            pattern.topology = Topology::Open;
        }
        pattern
    }

    pub(super) fn press(&mut self, at: PointedCell, with_shift: bool) -> News {
        let is_untouched = self.origin().is_borrowed() && !self.origin().is_drawn && self.challenge.is_none();
        let may_be_a_slip = is_untouched && self.editor.floating().is_none();
        if let Err(error) = self.editor.press(&mut self.timeline, at, with_shift) {
            return News::Refused(error.to_string());
        }
        if may_be_a_slip && self.origin().is_drawn { News::FirstEdit } else { News::Edited }
    }

    pub(super) fn drag(&mut self, to: PointedCell) -> Option<News> {
        let revision_before = self.timeline.revision();
        let outcome = self.editor.drag(&mut self.timeline, to);
        if self.timeline.revision() != revision_before && self.challenge.is_none() {
            self.autosave.note_stroke();
        }
        refusal_for(outcome)
    }

    pub(super) fn change_piece_or_selection(&mut self, change: PieceChange) -> Option<News> {
        // A running world would carry the cells out from under the selection.
        if self.editor.floating().is_none() {
            self.pace.pause();
        }
        refusal_for(self.editor.change(&mut self.timeline, change))
    }

    pub(super) fn edit_selection(
        &mut self,
        edit: impl FnOnce(&mut Selection, &mut Timeline) -> Result<(), WorldError>,
    ) -> Option<News> {
        refusal_for(edit(self.editor.selection_mut()?, &mut self.timeline))
    }

    pub(super) fn shrink_selection(&mut self) -> Option<News> {
        if self.editor.selection_mut()?.shrink(&self.timeline) {
            return None;
        }
        Some(News::Refused(EMPTY_SELECTION.into()))
    }
}

/// An edit that cannot be made is a small matter, so it gets a message and not a dialog.
fn refusal_for(outcome: Result<(), WorldError>) -> Option<News> {
    outcome.err().map(|error| News::Refused(error.to_string()))
}
