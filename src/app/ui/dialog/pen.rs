//! The dialog that asks for the state to draw with.

use super::{Dialog, Handler, Response};
use crate::app::model::Command;
use crate::app::ui::UiContext;
use crate::app::ui::form::{Button, Field, FieldId, Form, List, ListId, Row, Signal, Text, TextId};
use crate::scene::StateColours;

const MOST_ROWS: u16 = 12;

struct PenChoice {
    typed: FieldId,
    list: ListId,
    about: TextId,
}

pub fn pen(context: &mut UiContext) -> Dialog {
    let rule = context.model.world().rule();
    let mut form = Form::new("Draw with", &[Button::Ok, Button::Cancel]);
    let list = List::new(rule.states().min(MOST_ROWS).into()).with_details_at(42).taken_at_once();
    let choice = PenChoice {
        typed: form.add_field(Field::new("State", &context.model.pen().to_string())),
        list: form.add_list(list),
        about: form.add_text(Text::changing(1)),
    };
    let state_colours = StateColours::new(rule, context.summary.scheme);
    let row = |state: u8| {
        Row::item(state.to_string(), rule.state_name(state).unwrap_or_default())
            .with_swatch(state_colours.entry(state))
    };
    form[choice.list].set_rows((0..=rule.highest_state()).map(row), None);
    Dialog::new(form, choice).primed(context)
}

impl Handler for PenChoice {
    fn react(&mut self, form: &mut Form, signal: Signal, context: &mut UiContext) -> Option<Response> {
        let rule = context.model.world().rule();
        if signal == Signal::Typed {
            let typed = form[self.typed].typed().to_lowercase();
            let is_named = |&state: &u8| {
                !typed.is_empty()
                    && rule.state_name(state).is_some_and(|name| name.to_lowercase().contains(&typed))
            };
            let mut states = 0..=rule.highest_state();
            let state = match typed.parse::<u8>() {
                Ok(number) => states.contains(&number).then_some(number),
                Err(_) => states.find(is_named),
            };
            form[self.list].select(state.map(usize::from));
        }
        let Some(state) = form[self.list].selected() else {
            form[self.about].words = format!("Type a name, or a number from 0 to {}.", rule.highest_state());
            return None;
        };
        form[self.about].words = "Click a state, or type its number or its name.".into();
        if signal == Signal::Selected {
            form[self.typed].offer(&state.to_string());
        }
        matches!(signal, Signal::Pressed(_)).then_some(Response::Submit(Command::SetPen(state as u8)))
    }
}
