//! Running, pausing and moving along the timeline, and what there is to tell of each.

use super::Model;
use super::news::{Arrival, News};
use super::timeline::Timeline;
use super::undo_entry::UndoEntryId;
use crate::app::action::PieceChange;

impl Model {
    pub(super) fn run_or_pause(&mut self) -> News {
        self.runs_next_world = false;
        if self.pace.is_running() {
            self.pace.pause();
            return News::Paused;
        }
        self.pace.run();
        News::Moved
    }

    /// Steps the floating piece if there is one. Otherwise pauses a running world, or steps a paused one.
    pub(super) fn step_once(&mut self) -> Option<News> {
        self.runs_next_world = false;
        if self.editor.floating().is_some() {
            return self.change_piece_or_selection(PieceChange::Step);
        }
        if self.pace.is_running() {
            self.pace.pause();
            return Some(News::Paused);
        }
        self.timeline.seek(self.timeline.destination().saturating_add(self.pace.step_size()));
        Some(News::Moved)
    }

    /// Steps the floating piece back if there is one, and otherwise the world, but no further than the last edit.
    pub(super) fn rewind(&mut self, generations: u64) -> Option<News> {
        if self.editor.floating().is_some() {
            let has_past = self.editor.step_piece_back(self.timeline.world());
            return (!has_past)
                .then(|| News::Refused("only a spaceship or an oscillator can be stepped back".into()));
        }
        self.pace.pause();
        let last_edit = self.timeline.entry().start.generation();
        self.timeline.seek(self.timeline.destination().saturating_sub(generations).max(last_edit));
        None
    }

    pub(super) fn go_to(&mut self, generation: u64) -> Option<News> {
        self.pace.pause();
        let passes_an_edit = generation < self.timeline.entry().start.generation();
        self.timeline.seek(generation);
        passes_an_edit.then_some(News::LaterEditsUndone)
    }

    /// Pauses, and moves to another undo entry. The selection goes to where it was there.
    pub(super) fn go_to_entry(&mut self, make_move: impl FnOnce(&mut Timeline) -> News) -> News {
        self.pace.pause();
        let news = make_move(&mut self.timeline);
        if let Some(selection) = self.editor.selection_mut() {
            selection.sync(&self.timeline);
        }
        news
    }
}

pub fn undo(timeline: &mut Timeline) -> News {
    let entry_before = timeline.entry().id;
    let news = move_and_tell(timeline, Timeline::undo);
    if timeline.entry().id == entry_before { News::RunUndone } else { news }
}

pub fn redo(timeline: &mut Timeline) -> News {
    move_and_tell(timeline, Timeline::redo)
}

pub fn return_to(timeline: &mut Timeline, id: UndoEntryId) -> News {
    move_and_tell(timeline, |timeline| timeline.return_to(id))
}

/// Makes a move, and tells the greatest difference that it made: another world, another rule or board, or other cells.
fn move_and_tell(timeline: &mut Timeline, make_move: impl FnOnce(&mut Timeline)) -> News {
    let world_before = timeline.entry().first_of_world;
    let rule_before = timeline.world().rule();
    let topology_before = timeline.world().topology();
    make_move(timeline);

    if timeline.entry().first_of_world != world_before {
        return Arrival::Return.into();
    }
    let topology = timeline.world().topology();
    if timeline.world().rule() != rule_before || topology != topology_before {
        return News::Setting { is_resized: topology.size() != topology_before.size(), loses_cells: false };
    }
    News::Edited
}
