//! Offers a file in place of a link that would be too long.

use super::{Dialog, DialogChange, DialogHandler};
use crate::app::action::{Action, UiAction};
use crate::app::job::LONGEST_LINK;
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, Form, Text};

struct LinkTooLongDialog;

pub fn link_too_long() -> Dialog {
    let mut form = Form::new("Too large for a link", &[Button::Save, Button::Cancel]);
    form.add_text(Text::fixed(format!(
        "A link to this world would be over {LONGEST_LINK} characters long. Save it as a file, and send that."
    )));
    Dialog::new(form, LinkTooLongDialog)
}

impl DialogHandler for LinkTooLongDialog {
    fn on_button(&mut self, _: &mut Form, _: Button, _: &mut UiContext) -> DialogChange {
        DialogChange::CloseAndRun(Action::Ui(UiAction::Save))
    }
}
