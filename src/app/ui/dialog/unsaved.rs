//! Asks before quitting when the drawing could not be autosaved.

use super::{Dialog, DialogChange, DialogHandler};
use crate::app::action::{Action, UiAction};
use crate::app::event::Effect;
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, Form, Text};
use crate::scene::text::sentence;

struct UnsavedDrawingDialog;

pub fn unsaved_drawing(cause: &str) -> Dialog {
    let mut form = Form::new("Quit and lose the drawing?", &[Button::Save, Button::Quit, Button::Cancel]);
    form.is_alarm = true;
    form.add_text(Text::fixed(sentence(cause)));
    form.add_text(Text::fixed("Save puts it in a folder of your choice."));
    Dialog::new(form, UnsavedDrawingDialog)
}

impl DialogHandler for UnsavedDrawingDialog {
    fn on_button(&mut self, _: &mut Form, button: Button, context: &mut UiContext) -> DialogChange {
        if button == Button::Save {
            return DialogChange::CloseAndRun(Action::Ui(UiAction::Save));
        }
        context.outbox.push(Effect::Quit);
        DialogChange::Close
    }
}
