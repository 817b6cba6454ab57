//! The dialogs that ask for one value: a generation to go to, a position, or a step size.

use super::{Dialog, DialogChange, DialogHandler};
use crate::app::model::Command;
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, Field, FieldId, Form, Text, TextId};
use crate::app::ui::screen_layout::free_room;
use crate::app::view_command::ViewCommand;
use crate::geom::CellPos;
use crate::life::{World, parse_generations};

/// Acts on what was typed, or says what is wrong with it.
type OnAnswer = fn(&str, &mut UiContext) -> Result<DialogChange, String>;

struct QuestionDialog {
    field: FieldId,
    note: TextId,
    hint: &'static str,
    on_answer: OnAnswer,
}

fn question(title: &str, field: Field, hint: &'static str, on_answer: OnAnswer) -> Dialog {
    let mut form = Form::new(title, &[Button::Ok, Button::Cancel]);
    let field = form.add_field(field);
    let note = form.add_text(Text::changing(1));
    form[note].words = hint.into();
    Dialog::new(form, QuestionDialog { field, note, hint, on_answer })
}

impl DialogHandler for QuestionDialog {
    fn on_typed(&mut self, form: &mut Form, _: &mut UiContext) {
        form[self.note].words = self.hint.into();
    }

    fn on_button(&mut self, form: &mut Form, _: Button, context: &mut UiContext) -> DialogChange {
        (self.on_answer)(&form[self.field].text(), context).unwrap_or_else(|complaint| {
            form[self.note].words = complaint;
            DialogChange::None
        })
    }
}

pub fn go_to(context: &UiContext) -> Dialog {
    let field = Field::new("Generation", &context.model.world().generation().to_string());
    question("Go to", field, "Such as 5000, 1e9 or 2^40. +100 and -100 count from here.", |text, context| {
        let earliest = context.model.timeline().earliest();
        match parse_target(text, context.model.world().generation(), earliest) {
            Some(target) if (earliest..=World::LAST_GENERATION).contains(&target) => {
                context.submit(Command::GoTo(target))
            }
            _ => return Err(format!("That is not a whole number from {earliest} to 10^18.")),
        }
        Ok(DialogChange::None)
    })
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

pub fn position(context: &UiContext) -> Dialog {
    let middle = context.viewport.cell_at(free_room(&context.summary).area.centre());
    let field = Field::new("Position", &format!("{},{}", middle.x, middle.y));
    question("Go to", field, "X and Y, such as 10,-20. Y grows downward.", |text, context| {
        let cell =
            CellPos::parse(text.trim_matches(['(', ')'])).ok_or("That is not X,Y with each within 10^15.")?;
        if !context.model.world().topology().extent().contains(cell) {
            return Err("That is not on the board.".into());
        }
        context.view_command(ViewCommand::CentreOn(cell));
        Ok(DialogChange::Close)
    })
}

pub fn step_size(context: &UiContext) -> Dialog {
    let field = Field::new("Generations", &context.model.pace().step_size().to_string());
    question("Step size", field, "For each step and each frame, such as 30 or 35328*8.", |text, context| {
        let Ok(generations @ 1..) = parse_generations(text) else {
            return Err("That is not a whole number from 1 to 10^18.".into());
        };
        context.submit(Command::SetStepSize(generations));
        Ok(DialogChange::None)
    })
}
