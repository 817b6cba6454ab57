//! Moves along the timeline, and what there is to tell of each.

use super::news::{Arrival, News};
use super::timeline::Timeline;

/// Goes back no further than the last edit.
pub fn step_back(timeline: &mut Timeline, generations: u64) {
    timeline
        .seek(timeline.destination().saturating_sub(generations).max(timeline.entry().start.generation()));
}

pub fn go_to(timeline: &mut Timeline, generation: u64) -> Option<News> {
    let passes_an_edit = generation < timeline.entry().start.generation();
    timeline.seek(generation);
    passes_an_edit.then_some(News::LaterEditsUndone)
}

pub fn undo(timeline: &mut Timeline) -> News {
    let chapter = timeline.entry().id;
    let news = turn_page(timeline, Timeline::undo);
    if timeline.entry().id == chapter { News::RunUndone } else { news }
}

pub fn redo(timeline: &mut Timeline) -> News {
    turn_page(timeline, Timeline::redo)
}

fn turn_page(timeline: &mut Timeline, turn: fn(&mut Timeline)) -> News {
    let (opening, rule, topology) =
        (timeline.entry().opening, timeline.world().rule(), timeline.world().topology());
    turn(timeline);
    let world = timeline.world();
    if timeline.entry().opening != opening {
        Arrival::Return.into()
    } else if (world.rule(), world.topology()) != (rule, topology) {
        News::Setting { is_resized: world.topology().size() != topology.size(), loses_cells: false }
    } else {
        News::Edited
    }
}
