//! Tells the user the model's news: most of it in a message, and what needs an answer in a dialog.

use super::context::{Intent, UiContext};
use super::message::{Message, MessageKind};
use super::{Ui, dialog, words};
use crate::app::Hint;
use crate::app::action::DragTool;
use crate::app::model::{Arrival, News};
use crate::life::WorldError;
use crate::monitor_state::VideoMode;
use crate::vga::VGA_SCREEN;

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
                self.show_as_spelt(words::rule_and_board(model, self.platform, *loses_cells))
            }
            News::PenChosen => self.show_message(words::pen(model)),
            News::PasteModeChosen => {
                let text = words::paste_mode(context.summary.paste_mode).into();
                self.message = Some(Message::new(text, MessageKind::Placing));
            }
            News::Edited | News::Moved => self.message = None,
            News::FirstEdit => {
                let text = format!("You changed a cell: {} undoes it", words::undo_key(self.platform));
                self.show_hint(Hint::FirstEdit, &text);
            }
            News::SlowEdit { edit, estimate } => self.open_dialog(dialog::slow_edit(*edit, *estimate)),
            News::StoppedByScript => self.show_message(format!(
                "Stopped at generation {}, as the file asks",
                model.world().generation()
            )),
            News::MachineMended => self.show_message(format!(
                "The machine is whole again\n{} brings your changes back",
                words::undo_key(self.platform)
            )),
            News::ChallengeBegun => self.on_challenge_begun(context),
            News::ChallengeLeft => self.message = None,
            News::Judged => self.hint_index = None,
            // A challenge has its own buttons for going on, and the hint would cover its board.
            News::Paused if context.summary.is_in_challenge => self.message = None,
            News::Paused => self.show_hint(Hint::Paused, words::paused(self.platform)),
            News::Rate(rate) => self.show_as_spelt(rate.to_string()),
            News::Auto(is_on) => self.show_message(words::auto(model, *is_on)),
            News::Settled { stable, dies_out, commonest } => {
                let text = words::settled(model, *stable, *dies_out, commonest);
                let kind = if model.is_screensaver() { MessageKind::Quiet } else { MessageKind::Ordinary };
                self.message = Some(Message::new(text, kind));
            }
            News::RunUndone => {
                self.show_message(format!("Back at the start\n{} returns", words::redo_key(self.platform)))
            }
            News::LaterEditsUndone => self.show_message(format!(
                "Later edits are undone\n{} brings them back",
                words::redo_key(self.platform)
            )),
            News::Copied(clip) => self.show_as_spelt(words::copied(clip)),
            News::CreditsChanged => {
                self.show_message("Saving the pattern keeps its name and comments, and any labels")
            }
            News::PickedUp { made_for, sets_rule, warnings } => {
                let mut lines = words::notes_on_piece(model, *made_for, *sets_rule, warnings);
                if self.hint_counts.take_showing(Hint::Placing) {
                    lines.insert(0, words::how_to_place(self.platform).into());
                }
                self.message = None;
                if !lines.is_empty() {
                    self.message = Some(Message::new(lines.join("\n"), MessageKind::Placing));
                }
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

    /// Adds to the message about a pattern that has just been framed, if mode 13h blurs its cells together.
    pub fn suggest_finer_mode(&mut self, context: &mut UiContext) {
        let Some(message) = &mut self.message else { return };
        let is_soup = context.model.origin().seed.is_some();
        let is_blurred = context.viewport.zoom().cells_per_pixel() > 1;
        if context.summary.style.mode != VideoMode::Vga || is_soup || !is_blurred {
            return;
        }
        let Some(bounds) = context.model.world().bounds() else { return };
        let is_large = bounds.width() > VGA_SCREEN.width as _ || bounds.height() > VGA_SCREEN.height as _;
        if is_large && self.hint_counts.take_showing(Hint::FinerMode) {
            message.add_one_time_advice(words::finer_mode(self.platform));
        }
    }

    /// Shows a hint, unless it has been seen often enough. Either way, the message before it is out of date.
    fn show_hint(&mut self, hint: Hint, text: &str) {
        self.message = None;
        if self.hint_counts.take_showing(hint) {
            self.show_message(text);
        }
    }

    /// Shows a message without giving it a capital, because it may start with a name or a code.
    pub fn show_as_spelt(&mut self, text: String) {
        self.message = Some(Message::new(text, MessageKind::Ordinary));
    }

    fn on_arrival(&mut self, arrival: &Arrival, replaces_drawing: bool, context: &mut UiContext) {
        let model = context.model;
        self.drag_tool = DragTool::Draw;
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
        let mut advice = words::how_to_start(model, self.platform, arrival);
        if advice.is_some() && !self.hint_counts.take_showing(Hint::Starting) {
            advice = None;
        }
        let text = words::arrival(model, self.platform, arrival, advice, replaces_drawing);
        let has_description =
            matches!(arrival, Arrival::Pattern { .. }) && words::description(model).is_some();
        self.message = Some(Message::new(text, kind).longer_if(has_description));
    }
}
