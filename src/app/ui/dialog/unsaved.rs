//! Asks before quitting when the drawing could not be autosaved.

use super::{Dialog, Handler, Response};
use crate::app::action::{Action, MenuItem, UiAction};
use crate::app::event::Effect;
use crate::app::ui::UiContext;
use crate::app::ui::form::{Button, Form, Signal, Text};
use crate::scene::text::sentence;

struct UnsavedDrawing;

pub fn unsaved_drawing(cause: &str) -> Dialog {
    let mut form = Form::new("Quit and lose the drawing?", &[Button::Save, Button::Quit, Button::Cancel]);
    form.is_alarm = true;
    form.add_text(Text::fixed(sentence(cause)));
    form.add_text(Text::fixed("Save puts it in a folder of your choice."));
    Dialog::new(form, UnsavedDrawing)
}

impl Handler for UnsavedDrawing {
    fn react(&mut self, _: &mut Form, signal: Signal, context: &mut UiContext) -> Option<Response> {
        match signal {
            Signal::Pressed(Button::Save) => {
                MenuItem::for_action(Action::Ui(UiAction::Save)).map(Response::Choose)
            }
            Signal::Pressed(Button::Quit) => {
                context.outbox.push(Effect::Quit);
                Some(Response::Close)
            }
            _ => None,
        }
    }
}
