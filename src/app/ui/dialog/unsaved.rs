//! Asks before quitting when the drawing could not be autosaved.

use super::{Dialog, DialogChange, DialogHandler};
use crate::app::action::{Action, UiAction};
use crate::app::event::Effect;
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, Form, Text};
use crate::scene::text::capitalised;

struct UnsavedDrawingDialog;

/// Save is offered only if the drawing is on the screen, since it would otherwise save some other world.
pub fn unsaved_drawing(cause: &str, is_on_screen: bool) -> Dialog {
    let title = "Quit and lose the drawing?";
    let mut form;
    let advice;
    if is_on_screen {
        form = Form::new(title, &[Button::Save, Button::Quit, Button::Cancel]);
        advice = "Save puts it in a folder of your choice.";
    } else {
        form = Form::new(title, &[Button::Quit, Button::Cancel]);
        form.focus_on(Button::Cancel);
        advice = "To keep it, cancel, go back to it with Ctrl+Z, and save it.";
    }
    form.is_alarm = true;
    form.add_text(Text::fixed(capitalised(cause)));
    form.add_text(Text::fixed(advice));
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
