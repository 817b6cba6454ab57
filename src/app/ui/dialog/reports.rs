//! Dialogs that only tell something, or ask yes or no.

use super::{Dialog, DialogChange, DialogHandler, UnreadReport};
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, Form, Text};
use crate::scene::text::capitalised;

pub(super) struct ReportDialog;

impl DialogHandler for ReportDialog {
    fn on_button(&mut self, _: &mut Form, _: Button, _: &mut UiContext) -> DialogChange {
        DialogChange::Close
    }
}

fn report_dialog(title: &str, is_alarm: bool, report: UnreadReport) -> Dialog {
    let mut form = Form::new(title, &[Button::Ok]);
    form.is_alarm = is_alarm;
    form.add_text(Text::fixed(capitalised(&report.text)));
    Dialog { report: Some(report), ..Dialog::new(form, ReportDialog) }
}

pub fn note(text: String) -> Dialog {
    report_dialog("Note", false, UnreadReport { text, is_save_failure: false })
}

pub fn alert(cause: impl ToString) -> Dialog {
    report_dialog("Sorry", true, UnreadReport { text: cause.to_string(), is_save_failure: false })
}

pub fn save_failure(cause: String) -> Dialog {
    report_dialog("Sorry", true, UnreadReport { text: cause, is_save_failure: true })
}

struct ConfirmationDialog;

impl DialogHandler for ConfirmationDialog {
    fn on_button(&mut self, _: &mut Form, button: Button, _: &mut UiContext) -> DialogChange {
        DialogChange::CloseAndPress(button)
    }
}

/// A question that another dialog asks. If the user agrees, `yes` is pressed in that dialog.
pub fn confirmation(text: String, yes: Button) -> Dialog {
    Dialog::new(confirmation_form(text, yes), ConfirmationDialog)
}

/// Cancel has the focus, so that Enter alone gives the safe answer.
pub fn confirmation_form(text: String, yes: Button) -> Form {
    let mut form = Form::new("Are you sure?", &[yes, Button::Cancel]);
    form.is_alarm = true;
    form.focus_on(Button::Cancel);
    form.add_text(Text::fixed(text));
    form
}
