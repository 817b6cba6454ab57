//! Takes the replies to the jobs that the interface started.
//!
//! A reply goes to the dialog that asked for it, and is dropped if that has closed. Only the end of a save is always
//! told, since the user must know whether the work is safe.

use super::context::UiContext;
use super::{Ui, dialog};
use crate::app::job::{Found, FoundRule, Outcome, Reply, RequestId, Saved, StoredFile};
use crate::app::model::Command;

impl Ui {
    /// Whether an open dialog waits for the reply to a request.
    pub fn awaits(&self, request: RequestId) -> bool {
        self.mode.dialogs().iter().any(|dialog| dialog.awaits(request))
    }

    pub fn on_reply(&mut self, request: RequestId, reply: Reply, context: &mut UiContext) {
        let is_awaited = self.awaits(request);
        match reply {
            Reply::Saved(Ok(Saved::Pattern { file, warning })) => {
                if let Some(dialog) = self.mode.dialog_awaiting(request) {
                    dialog.on_pattern_saved(context);
                }
                self.on_saved(request, &file, warning);
            }
            Reply::Saved(Ok(Saved::Picture(file))) => self.on_saved(request, &file, None),
            Reply::Saved(Ok(Saved::AlreadyExists(location))) if !is_awaited => {
                let cause = format!("cannot write {}: it already exists", location.full_name);
                self.mode.open_dialog(dialog::save_failure(cause));
            }
            Reply::Saved(Err(cause)) => self.mode.open_dialog(dialog::save_failure(cause)),
            Reply::Finds(outcome) => self.on_finds(request, outcome, context),
            Reply::Birthplace(birthplace) => self.on_birthplace(request, birthplace, context),
            Reply::Lanes(lanes) => {
                if let Some(aim) = &mut self.aim {
                    aim.on_lanes(request, lanes);
                }
            }
            Reply::Prediction(prediction) => {
                if let Some(aim) = &mut self.aim {
                    aim.on_prediction(request, prediction);
                }
            }
            Reply::AddedToScrapbook(Ok(file)) => {
                self.show_message(format!("Kept as {}\nThe pattern library lists it", file.name))
            }
            Reply::AddedToScrapbook(Err(cause)) => self.mode.open_dialog(dialog::save_failure(cause)),
            Reply::LinkCopied(outcome) => self.on_link_copied(outcome),
            Reply::Remembered(Err(cause)) => self.on_preferences_failure(cause),
            Reply::Found(outcome) if !is_awaited => self.on_found_without_dialog(request, outcome, context),
            reply => self.pass_to_dialog(request, reply, context),
        }
    }

    /// `outcome` says in words where the recording was saved.
    pub fn on_recorded(&mut self, outcome: Outcome<String>) {
        match outcome {
            Ok(text) => self.show_message(text),
            Err(cause) => {
                self.recording_time_left = None;
                self.mode.open_dialog(dialog::save_failure(cause));
            }
        }
    }

    fn pass_to_dialog(&mut self, request: RequestId, reply: Reply, context: &mut UiContext) {
        let Some(dialog) = self.mode.dialog_awaiting(request) else { return };
        if let Reply::Found(Ok(Found::File(opening))) = &reply
            && let Some(file) = &opening.origin.file
        {
            self.browsing.note_use_of(file);
        }
        let change = dialog.on_reply(reply, context);
        self.apply(change, context);
    }

    fn on_saved(&mut self, request: RequestId, file: &StoredFile, warning: Option<String>) {
        self.mode.close_dialogs_where(&|dialog| dialog.awaits(request));
        self.browsing.note_use_of(file);
        let name = &file.location.full_name;
        match warning {
            Some(warning) => self.mode.open_dialog(dialog::note(format!("Saved {name}, but {warning}."))),
            None => self.show_message(format!("Saved {name}")),
        }
    }

    fn on_preferences_failure(&mut self, cause: String) {
        if !self.has_reported_preferences_failure {
            self.has_reported_preferences_failure = true;
            self.show_message(cause);
        }
    }

    /// Opens a file that was dropped on the window, or reached by Page Up or Page Down.
    fn on_found_without_dialog(
        &mut self,
        request: RequestId,
        outcome: Outcome<Found>,
        context: &mut UiContext,
    ) {
        let is_neighbour = self.browsing.is_opening_neighbour();
        if !self.browsing.finish_opening(request) {
            return;
        }
        match outcome {
            Ok(Found::File(opening)) => context.command(Command::Open(opening)),
            Ok(Found::Folder(listing)) => self.mode.open_dialog(dialog::open(&listing.folder, context)),
            Ok(Found::Rule(FoundRule(rule))) => context.command(Command::SetRule(rule)),
            // In a page this is the one way to open a file, so the cause must stay until it is read.
            Err(cause) if self.platform.is_web() && !is_neighbour => self.show_alert(cause),
            Err(cause) => self.show_message(cause),
        }
    }
}
