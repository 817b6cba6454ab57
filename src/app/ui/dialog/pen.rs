//! The dialog that asks for the state to draw with. Each row of its list is the state of that number.

use super::{Dialog, DialogChange, DialogHandler};
use crate::app::model::Command;
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, Field, FieldId, Form, List, ListId, ListRow, Text, TextId};
use crate::life::Rule;
use crate::scene::StateColours;

const MOST_ROWS_IN_VIEW: u16 = 12;

struct PenDialog {
    field: FieldId,
    list: ListId,
    hint: TextId,
}

pub fn pen(context: &mut UiContext) -> Dialog {
    let rule = context.model.world().rule();
    let mut form = Form::new("Draw with", &[Button::Ok, Button::Cancel]);
    let rows_in_view = rule.states().min(MOST_ROWS_IN_VIEW).into();
    let mut handler = PenDialog {
        field: form.add_field(Field::new("State", &context.model.pen().to_string())),
        list: form.add_list(List::new(rows_in_view).with_details_at(42).accepting_first_click()),
        hint: form.add_text(Text::changing(1)),
    };
    let colours = StateColours::new(rule, context.summary.scheme);
    let mut rows = Vec::new();
    for state in 0..=rule.highest_state() {
        let name = rule.state_name(state).unwrap_or_default();
        rows.push(ListRow::item(state.to_string(), name).with_swatch(colours.entry(state)));
    }
    form[handler.list].set_rows(rows, None);
    handler.on_typed(&mut form, context);
    Dialog::new(form, handler)
}

impl PenDialog {
    fn update_hint(&self, form: &mut Form, rule: Rule) {
        form[self.hint].words = match form[self.list].selected() {
            Some(_) => "Pick a state, or type its number or its name.".into(),
            None => format!("Type a name, or a number from 0 to {}.", rule.highest_state()),
        };
    }
}

impl DialogHandler for PenDialog {
    fn on_typed(&mut self, form: &mut Form, context: &mut UiContext) {
        let rule = context.model.world().rule();
        let state = state_meant_by(&form[self.field].text(), rule);
        form[self.list].select(state.map(usize::from));
        self.update_hint(form, rule);
    }

    fn on_selected(&mut self, form: &mut Form, context: &mut UiContext) {
        if let Some(row) = form[self.list].selected() {
            form[self.field].suggest(&row.to_string());
        }
        self.update_hint(form, context.model.world().rule());
    }

    fn on_button(&mut self, form: &mut Form, _: Button, context: &mut UiContext) -> DialogChange {
        if let Some(row) = form[self.list].selected() {
            context.submit(Command::SetPen(row as u8));
        }
        DialogChange::None
    }
}

/// The state with this number, or else the first whose name has this text in it.
fn state_meant_by(text: &str, rule: Rule) -> Option<u8> {
    if text.is_empty() {
        return None;
    }
    let mut states = 0..=rule.highest_state();
    if let Ok(number) = text.parse::<u8>() {
        return states.find(|&state| state == number);
    }
    let text = text.to_lowercase();
    states.find(|&state| rule.state_name(state).is_some_and(|name| name.to_lowercase().contains(&text)))
}
