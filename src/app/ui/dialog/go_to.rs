//! The dialog that asks for a generation to go to.

use super::{Dialog, DialogChange, DialogHandler};
use crate::app::model::Command;
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, Field, FieldId, Form, Text, TextId};
use crate::life::{World, parse_generations};

const HINT: &str = "Such as 5000, 1e9 or 2^40. +100 and -100 count from here.";

struct GoToDialog {
    field: FieldId,
    hint: TextId,
}

pub fn go_to(context: &UiContext) -> Dialog {
    let mut form = Form::new("Go to", &[Button::Ok, Button::Cancel]);
    let field = form.add_field(Field::new("Generation", &context.model.world().generation().to_string()));
    let hint = form.add_text(Text::changing(1));
    form[hint].words = HINT.into();
    Dialog::new(form, GoToDialog { field, hint })
}

impl DialogHandler for GoToDialog {
    fn on_typed(&mut self, form: &mut Form, _: &mut UiContext) {
        form[self.hint].words = HINT.into();
    }

    fn on_button(&mut self, form: &mut Form, _: Button, context: &mut UiContext) -> DialogChange {
        let earliest = context.model.timeline().earliest();
        let present = context.model.world().generation();
        match parse_target(&form[self.field].text(), present, earliest) {
            Some(target) if (earliest..=World::LAST_GENERATION).contains(&target) => {
                context.submit(Command::GoTo(target));
            }
            _ => form[self.hint].words = format!("That is not a whole number from {earliest} to 10^18."),
        }
        DialogChange::None
    }
}

/// Counting back stops at the earliest generation.
fn parse_target(text: &str, present: u64, earliest: u64) -> Option<u64> {
    if let Some(count) = text.strip_prefix('+') {
        return present.checked_add(parse_generations(count).ok()?);
    }
    if let Some(count) = text.strip_prefix('-') {
        return Some(present.saturating_sub(parse_generations(count).ok()?).max(earliest));
    }
    parse_generations(text).ok()
}
