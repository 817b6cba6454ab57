//! Quits without losing a drawing silently.
//!
//! If the last autosave failed, quitting tries it once more, and asks the user if that fails too. When the window is
//! closing there is nobody to ask, so the front end reports the failure in the terminal.

use super::context::UiContext;
use super::{Ui, dialog};
use crate::app::event::Effect;
use crate::app::model::Command;

impl Ui {
    pub(super) fn quit(&mut self, context: &mut UiContext) {
        if context.model.is_autosave_in_doubt() {
            // The question that may follow is about the user's own drawing, and offers to save what is on the screen.
            context.command(Command::LeaveChallenge);
            context.command(Command::RetryAutosave);
        } else {
            self.quit_without_asking(context);
        }
    }

    /// Goes on with quitting once the second try at autosaving has ended.
    pub(super) fn on_autosave_retried(&mut self, failure: Option<&str>, context: &mut UiContext) {
        self.message = None;
        match failure {
            Some(cause) => {
                let question = dialog::unsaved_drawing(cause, context.summary.is_drawn);
                // Q works in a dialog, so the question may be open already.
                self.mode.close_dialogs_where(&|dialog| dialog.form.title == question.form.title);
                self.mode.open_dialog(question);
            }
            None => self.quit_without_asking(context),
        }
    }

    /// The front end still waits for the saves that are under way, and reports any that fail.
    pub fn quit_without_asking(&mut self, context: &mut UiContext) {
        // With its dialog closed, a save that finds the file in the way counts as a failure and asks no question.
        self.close_dialogs_except_unread();
        context.command(Command::SetRunning(false));
        if context.model.is_autosave_in_doubt() {
            context.command(Command::RetryAutosave);
        }
        context.outbox.push(Effect::Quit);
    }
}
