//! Tells the user the model's news: most of it in a message, and what needs an answer in a dialog.

use super::context::{Intent, UiContext};
use super::message::{Message, MessageKind};
use super::{Ui, dialog, words};
use crate::app::model::{Arrival, News};
use crate::life::WorldError;

impl Ui {
    pub fn on_news(&mut self, news: &News, context: &mut UiContext) {
        let model = context.model;
        if news.linked_view().is_some_and(|view| view.is_demo) {
            context.intents.push(Intent::StartDemo);
        }
        match news {
            News::Arrived { arrival, replaces_drawing } => {
                self.on_arrival(arrival, *replaces_drawing, context)
            }
            News::Setting { loses_cells, .. } => {
                self.show_as_spelt(words::rule_and_board(model, *loses_cells))
            }
            News::PenChosen => self.show_message(words::pen(model)),
            News::Edited | News::Moved => self.message = None,
            News::FirstEdit => {
                self.show_message(format!("You changed a cell: {} undoes it", words::undo_key(self.platform)))
            }
            News::SlowEdit { edit, estimate } => self.open_dialog(dialog::slow_edit(*edit, *estimate)),
            News::Paused => self.show_message(words::paused(self.platform)),
            News::Rate(rate) => self.show_as_spelt(rate.to_string()),
            News::Auto(is_on) => self.show_message(words::auto(model, *is_on)),
            News::Settled { stable, dies_out, commonest } => {
                let text = words::settled(model, *stable, *dies_out, commonest);
                let kind = if model.is_screensaver() { MessageKind::Quiet } else { MessageKind::Ordinary };
                self.message = Some(Message::new(text, kind));
            }
            News::RunUndone => self.show_message("Back at the start\nCtrl+Y returns"),
            News::LaterEditsUndone => self.show_message("Later edits are undone\nCtrl+Y brings them back"),
            News::Copied(clip) => self.show_as_spelt(words::copied(clip)),
            News::CreditsChanged => self.show_message("Saving the pattern keeps its name and comments"),
            News::PickedUp { made_for, sets_rule, warnings } => {
                let text = words::picked_up(model, self.platform, *made_for, *sets_rule, warnings);
                self.message = Some(Message::new(text, MessageKind::Placing));
            }
            News::Refused(cause) => self.show_message(cause),
            News::Stopped(error) => self.show_world_error(error),
            News::AutosaveFailed(cause) => self.mode.open_dialog(dialog::save_failure(cause.clone())),
            News::AutosaveRetried { failure } => self.on_autosave_retried(failure.as_deref(), context),
        }
    }

    pub fn show_world_error(&mut self, error: &WorldError) {
        match error {
            WorldError::OutOfMemory(_) if !self.platform.is_web() => {
                self.show_alert(format!("{error} (--memory raises it)"))
            }
            _ => self.show_alert(error),
        }
    }

    /// Shows a message without giving it a capital, because it may start with a name or a code.
    fn show_as_spelt(&mut self, text: String) {
        self.message = Some(Message::new(text, MessageKind::Ordinary));
    }

    fn on_arrival(&mut self, arrival: &Arrival, replaces_drawing: bool, context: &mut UiContext) {
        let model = context.model;
        self.browsing.cancel_opening();
        self.browsing.go_to_folder_of(model.origin());
        if self.tour.as_mut().is_some_and(|tour| tour.take_expected_arrival()) {
            self.message = None;
            return;
        }
        if let Some(tour) = self.tour.take() {
            tour.leave_for_other_world(context);
        }
        let is_quiet = matches!(arrival, Arrival::NextSoup) && model.is_screensaver();
        let kind = if is_quiet { MessageKind::Quiet } else { MessageKind::Ordinary };
        self.message =
            Some(Message::new(words::arrival(model, self.platform, arrival, replaces_drawing), kind));
    }
}
