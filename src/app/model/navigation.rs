//! Moves along the timeline, and what there is to tell of each.

use super::news::{Arrival, News};
use super::timeline::Timeline;
use super::undo_entry::UndoEntryId;

/// Steps back, but no further than the last edit.
pub fn step_back(timeline: &mut Timeline, generations: u64) {
    let last_edit = timeline.entry().start.generation();
    timeline.seek(timeline.destination().saturating_sub(generations).max(last_edit));
}

pub fn go_to(timeline: &mut Timeline, generation: u64) -> Option<News> {
    let passes_an_edit = generation < timeline.entry().start.generation();
    timeline.seek(generation);
    passes_an_edit.then_some(News::LaterEditsUndone)
}

pub fn undo(timeline: &mut Timeline) -> News {
    let entry_before = timeline.entry().id;
    let news = change_entry(timeline, Timeline::undo);
    if timeline.entry().id == entry_before { News::RunUndone } else { news }
}

pub fn redo(timeline: &mut Timeline) -> News {
    change_entry(timeline, Timeline::redo)
}

pub fn return_to(timeline: &mut Timeline, id: UndoEntryId) -> News {
    change_entry(timeline, |timeline| timeline.return_to(id))
}

/// Makes a move, and tells the greatest difference that it made: another world, another rule or board, or other cells.
fn change_entry(timeline: &mut Timeline, make_move: impl FnOnce(&mut Timeline)) -> News {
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
