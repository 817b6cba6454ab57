//! Help: what Life is, and then the keys.

use super::{Dialog, Handler, Response};
use crate::app::action::{Action, MENUS, MOUSE_HELP, MenuItem, UiAction};
use crate::app::ui::UiContext;
use crate::app::ui::form::{Button, Form, List, ListId, Row, Signal, Text};
use crate::life::Rule;

struct Rules;

pub fn rules(context: &UiContext) -> Dialog {
    let mut form = Form::new("Conway's Game of Life", &[Button::Keys, Button::Tour, Button::Close]);
    let rule = context.model.world().rule();
    form.add_text(Text::fixed(match rule == Rule::LIFE {
        true => "Each dot is a cell, alive or dead. At every tick, each cell counts the live ones among its eight \
                 neighbours, and obeys four rules. Nothing else happens."
            .into(),
        false => String::from("In Life, each cell counts its live neighbours, and obeys these four rules. This world runs \
                          another rule: View, Why cells change explains it."),
    }));
    form.add_lesson();
    Dialog::new(form, Rules)
}

impl Handler for Rules {
    fn react(&mut self, _: &mut Form, signal: Signal, _: &mut UiContext) -> Option<Response> {
        let next = if signal == Signal::Pressed(Button::Tour) { UiAction::Tour } else { UiAction::Keys };
        MenuItem::for_action(Action::Ui(next)).map(Response::Choose)
    }
}

struct Keys {
    list: ListId,
    /// What each row does.
    items: Vec<Option<&'static MenuItem>>,
}

pub fn keys() -> Dialog {
    let mut rows = Vec::new();
    for menu in MENUS {
        rows.push((Row::heading(menu.title), None));
        let listed = menu.items().filter_map(|item| Some((item, item.help_row()?)));
        rows.extend(listed.map(|(item, (keys, label))| (Row::item(keys, label), Some(item))));
    }
    rows.push((Row::heading("Mouse"), None));
    rows.extend(MOUSE_HELP.iter().map(|&(gesture, effect)| (Row::item(gesture, effect), None)));
    let (rows, items): (Vec<_>, _) = rows.into_iter().unzip();

    let mut form = Form::new("Keys: click one to use it", &[Button::Use, Button::More, Button::Close]);
    let list = form.add_list(List::new(17).with_details_at(100).taken_at_once());
    form[list].set_rows(rows, None);
    Dialog::new(form, Keys { list, items })
}

impl Handler for Keys {
    fn react(&mut self, form: &mut Form, signal: Signal, _: &mut UiContext) -> Option<Response> {
        match (signal, form[self.list].selected()) {
            (Signal::Pressed(Button::Use), Some(row)) => return self.items[row].map(Response::Choose),
            (Signal::Pressed(_), _) => form[self.list].turn_page(),
            _ => {}
        }
        None
    }
}
