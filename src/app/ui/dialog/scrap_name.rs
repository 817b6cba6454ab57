//! The dialog that keeps a piece in the scrapbook, under a name.

use super::{Dialog, DialogChange, DialogHandler};
use crate::app::job::Job;
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, Field, FieldId, Form, Text};
use crate::life::Pattern;

struct ScrapNameDialog {
    name: FieldId,
    pattern: Pattern,
}

/// The piece is the one that floats, or else the selection, or else the whole world. None if that has no cells.
pub fn scrap_name(context: &UiContext) -> Option<Dialog> {
    let model = context.model;
    let (what, pattern) = match model.editor().cells_in_hand(model.timeline()) {
        Some(cells) => ("piece", Pattern { cells, rule: Some(model.world().rule()), ..Pattern::default() }),
        None => ("whole pattern", model.whole_pattern()),
    };
    if pattern.cells.is_empty() {
        return None;
    }
    let mut form = Form::new("Keep in the scrapbook", &[Button::Keep, Button::Cancel]);
    let name = form.add_field(Field::new("Name", pattern.credits.name.as_deref().unwrap_or("My piece")));
    form.add_text(Text::fixed(format!("The {what} will be at the top of the pattern library.")));
    Some(Dialog::new(form, ScrapNameDialog { name, pattern }))
}

impl DialogHandler for ScrapNameDialog {
    fn on_button(&mut self, form: &mut Form, _: Button, context: &mut UiContext) -> DialogChange {
        let name = form[self.name].text();
        if name.is_empty() {
            return DialogChange::None;
        }
        self.pattern.credits.name = Some(name);
        context.outbox.start(Job::AddToScrapbook(Box::new(std::mem::take(&mut self.pattern))));
        DialogChange::Close
    }
}
