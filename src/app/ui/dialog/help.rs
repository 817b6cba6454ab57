//! The list of keys.

use super::{Dialog, Handler, Response};
use crate::app::action::{MENUS, MOUSE_HELP};
use crate::app::ui::Context;
use crate::app::ui::form::{Button, Form, List, ListId, Row, Signal};

struct Help(ListId);

pub fn help() -> Dialog {
    let keys = MENUS.iter().flat_map(|menu| {
        let rows =
            menu.items().filter_map(|item| item.help_row()).map(|(keys, label)| Row::item(keys, label));
        [Row::heading(menu.title)].into_iter().chain(rows)
    });
    let mouse = MOUSE_HELP.iter().map(|&(gesture, effect)| Row::item(gesture, effect));
    let mut form = Form::new("life13h keys", &[Button::More, Button::Close]);
    let list = form.add_list(List::new(17).with_details_at(15));
    form[list].set_rows(keys.chain([Row::heading("Mouse")]).chain(mouse), None);
    Dialog::new(form, Help(list))
}

impl Handler for Help {
    fn react(&mut self, form: &mut Form, signal: Signal, _: &mut Context) -> Option<Response> {
        if signal == Signal::Pressed(Button::More) {
            form[self.0].turn_page();
        }
        None
    }
}
