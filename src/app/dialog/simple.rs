//! Dialogs that only show something or ask yes or no.

use super::{Dialog, Face, Purpose, Request, Signal};
use crate::app::KEY_TABLE;
use crate::scene::form::{Form, List, Row};

/// Makes its request, if it has one, when a button other than the last is pressed.
struct Question(Option<Request>);

impl Purpose for Question {
    fn react(&mut self, _: &mut Face, signal: Signal) -> Option<Request> {
        self.0.take_if(|_| matches!(signal, Signal::Pressed(_)))
    }

    fn is_question(&self) -> bool {
        true
    }
}

pub fn alert(text: String) -> Dialog {
    Dialog::new(
        Form { title: "Sorry".into(), is_alarm: true, text, buttons: vec!["OK"], ..Form::default() },
        Question(None),
    )
}

pub fn note(text: String) -> Dialog {
    Dialog::new(Form { title: "Note".into(), text, buttons: vec!["OK"], ..Form::default() }, Question(None))
}

/// Enter alone takes the safe answer.
pub fn confirm(text: String, yes: &'static str, request: Request) -> Dialog {
    let buttons = vec![yes, "Cancel"];
    let form =
        Form { title: "Are you sure?".into(), is_alarm: true, text, buttons, focus: 1, ..Form::default() };
    Dialog::new(form, Question(Some(request)))
}

struct Help;

impl Purpose for Help {
    fn react(&mut self, face: &mut Face, signal: Signal) -> Option<Request> {
        let list = face.form.list.as_mut().filter(|_| matches!(signal, Signal::Pressed(_)))?;
        let at_end = list.first + list.height >= list.rows.len();
        list.step(if at_end { isize::MIN } else { list.height as isize });
        face.form.buttons[0] = if list.first + list.height >= list.rows.len() { "Top" } else { "More" };
        None
    }
}

pub fn help() -> Dialog {
    let rows = KEY_TABLE.iter().flat_map(|section| {
        let bindings = section.bindings.iter().map(|binding| Row::item(binding.label, binding.help));
        [Row::heading(section.title)].into_iter().chain(bindings)
    });
    let list =
        List { rows: rows.collect(), height: 17, detail_column: 12, is_for_reading: true, ..List::default() };
    let form = Form {
        title: "life13h keys".into(),
        list: Some(list),
        buttons: vec!["More", "Close"],
        ..Form::default()
    };
    Dialog::new(form, Help)
}
