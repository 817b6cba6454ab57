//! The two dialogs of the help: what Life is, which leads on to the tour, and the keys.

use super::{Dialog, DialogChange, DialogHandler};
use crate::app::Platform;
use crate::app::action::{Action, MENUS, MOUSE_HELP, TOUCH_HELP, TourKind, UiAction};
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, Form, List, ListId, ListRow, Text};
use crate::life::Rule;

const UNDER_LIFE: &str = "Each dot is a cell, alive or dead. At every tick, each cell counts the live ones among its \
    eight neighbours, and obeys four rules. Nothing else happens.";
const UNDER_OTHER_RULE: &str = "In Life, each cell counts its live neighbours, and obeys these four rules. This world \
    runs another rule: Run, Rule says which.";

struct IntroductionDialog;

pub fn introduction(context: &UiContext) -> Dialog {
    let mut form = Form::new("Conway's Game of Life", &[Button::Tour, Button::Keys, Button::Close]);
    let is_life = context.model.world().rule() == Rule::LIFE;
    form.add_text(Text::fixed(if is_life { UNDER_LIFE } else { UNDER_OTHER_RULE }));
    form.add_rule_diagrams();
    Dialog::new(form, IntroductionDialog)
}

impl DialogHandler for IntroductionDialog {
    fn on_button(&mut self, _: &mut Form, button: Button, context: &mut UiContext) -> DialogChange {
        // The action would end a tour that has begun.
        if button == Button::Tour && context.summary.tour == Some(TourKind::Life) {
            return DialogChange::Close;
        }
        let action = if button == Button::Tour { UiAction::Tour(TourKind::Life) } else { UiAction::Keys };
        DialogChange::CloseAndRun(Action::Ui(action))
    }
}

struct KeysDialog {
    list: ListId,
    /// What each row does. Headings and the rows for the mouse do nothing.
    row_actions: Vec<Option<Action>>,
}

pub fn keys(platform: Platform) -> Dialog {
    let mut rows = Vec::new();
    let mut row_actions = Vec::new();
    let mut add_row = |row, action| {
        rows.push(row);
        row_actions.push(action);
    };
    if platform == Platform::TouchScreen {
        add_row(ListRow::heading("Fingers"), None);
        for &(gesture, effect) in TOUCH_HELP {
            add_row(ListRow::item(gesture, effect), None);
        }
    }
    for menu in MENUS {
        add_row(ListRow::heading(menu.title), None);
        for item in menu.items_and_keys(platform) {
            if let Some((keys, label)) = item.help_row(platform) {
                add_row(ListRow::item(keys, label), Some(item.action));
            }
        }
    }
    add_row(ListRow::heading("Mouse"), None);
    for &(gesture, effect) in MOUSE_HELP {
        add_row(ListRow::item(gesture, effect), None);
    }

    let title = if platform == Platform::TouchScreen {
        "Keys: tap one to use it"
    } else {
        "Keys: click one to use it"
    };
    let mut form = Form::new(title, &[Button::Use, Button::More, Button::Close]);
    let list = form.add_list(List::long(17).with_details_at(100).accepting_first_click());
    form[list].set_rows(rows, None);
    Dialog::new(form, KeysDialog { list, row_actions })
}

impl DialogHandler for KeysDialog {
    fn on_button(&mut self, form: &mut Form, button: Button, _: &mut UiContext) -> DialogChange {
        if button == Button::Use
            && let Some(row) = form[self.list].selected()
        {
            return self.row_actions[row].map_or(DialogChange::None, DialogChange::CloseAndRun);
        }
        form[self.list].turn_page();
        DialogChange::None
    }
}
