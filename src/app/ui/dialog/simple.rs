//! Dialogs that only tell something, or ask yes or no.

use super::{Dialog, Handler, Response, Tidings};
use crate::app::ui::UiContext;
use crate::app::ui::form::{Button, Form, Signal, Text};
use crate::scene::text::sentence;

struct Question;

impl Handler for Question {
    fn react(&mut self, _: &mut Form, signal: Signal, _: &mut UiContext) -> Option<Response> {
        match signal {
            Signal::Pressed(Button::Ok) => Some(Response::Close),
            Signal::Pressed(answer) => Some(Response::Answer(answer)),
            _ => None,
        }
    }
}

fn telling(title: &str, is_alarm: bool, tidings: Tidings) -> Dialog {
    let mut form = Form::new(title, &[Button::Ok]);
    form.is_alarm = is_alarm;
    form.add_text(Text::fixed(sentence(&tidings.text)));
    Dialog { tidings: Some(tidings), ..Dialog::new(form, Question) }
}

pub fn note(text: String) -> Dialog {
    telling("Note", false, Tidings { text, is_lost_work: false })
}

pub fn alert(cause: impl ToString) -> Dialog {
    telling("Sorry", true, Tidings { text: cause.to_string(), is_lost_work: false })
}

/// An alert that is repeated in the terminal if the program ends before it is acknowledged.
pub fn lost_work(text: String) -> Dialog {
    telling("Sorry", true, Tidings { text, is_lost_work: true })
}

/// `yes` is pressed in the dialog that asked. Enter alone takes the safe answer.
pub fn confirm(text: String, yes: Button) -> Dialog {
    let mut form = Form::new("Are you sure?", &[yes, Button::Cancel]);
    form.is_alarm = true;
    form.focus_on(Button::Cancel);
    form.add_text(Text::fixed(text));
    Dialog::new(form, Question)
}
