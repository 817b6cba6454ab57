//! What the interface does about challenges: beginning one, its hints, and moving through a course.

use super::context::UiContext;
use super::lesson::lines_for_challenge;
use super::{Ui, dialog};
use crate::app::action::DragTool;
use crate::app::model::Command;

impl Ui {
    pub(super) fn on_challenge_begun(&mut self, context: &mut UiContext) {
        let Some(open) = context.model.challenge() else { return };
        // A tour has to put the user's own world back first, or leaving the challenge would return to its page.
        // A challenge can come from any file or paste, so that is not known until now, and it has to begin again.
        if self.tour.is_some() {
            context.command(Command::LeaveChallenge);
            self.end_tour(context);
            context.command(Command::BeginChallenge(open.course.clone()));
            return;
        }
        let challenge = open.challenge();
        self.close_gallery(context);
        self.message = None;
        self.hint_index = None;
        self.drag_tool = DragTool::Draw;
        self.challenge_lines = lines_for_challenge(challenge);
        self.is_trying_draft =
            self.browsing.draft.as_ref().is_some_and(|made| made.source == challenge.source);
        self.browsing.cancel_opening();
        if challenge.built_in_name().is_none() {
            self.browsing.own_course = Some(open.course.clone());
        }
        if !open.course.faults.is_empty() {
            self.mode.open_dialog(dialog::note(open.course.faults.join("\n")));
        }
    }

    /// Shows the next hint, and after the last one the task again.
    pub(super) fn show_next_hint(&mut self, context: &mut UiContext) {
        let hint_count = context.model.challenge().map_or(0, |open| open.challenge().hints.len());
        if hint_count == 0 {
            self.show_message("This challenge has no hints");
        }
        // A hint speaks of the board as it is before it runs.
        if hint_count > 0 {
            context.command(Command::GoTo(0));
        }
        let next = self.hint_index.map_or(0, |index| index + 1);
        self.hint_index = (next < hint_count).then_some(next);
    }

    pub(super) fn turn_to_challenge(forward: bool, context: &mut UiContext) -> Result<(), &'static str> {
        let Some(open) = context.model.challenge() else { return Ok(()) };
        let index = open.course.index();
        let course = if forward {
            open.course.at(index + 1).ok_or("This is the last challenge")?
        } else {
            index
                .checked_sub(1)
                .and_then(|index| open.course.at(index))
                .ok_or("This is the first challenge")?
        };
        context.command(Command::BeginChallenge(course));
        Ok(())
    }

    /// Ends the tour, or leaves the challenge.
    pub fn end_lesson(&mut self, context: &mut UiContext) {
        context.command(Command::LeaveChallenge);
        self.end_tour(context);
    }
}
