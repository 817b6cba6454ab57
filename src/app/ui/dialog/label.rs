//! The dialog that asks for the text of a label.

use super::{Dialog, DialogChange, DialogHandler};
use crate::app::model::Command;
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, Field, FieldId, Form};
use crate::formats::script::{Label, Place, add_label, remove_command};
use crate::geom::CellPos;
use crate::life::Credits;

const LONGEST_LABEL: usize = 60;

struct LabelDialog {
    field: FieldId,
    at: CellPos,
    zoom: i64,
    /// The words of the label that is being changed. There are none if it is new.
    old_places: Vec<Place>,
    old_text: String,
}

/// Changes the `old` label, or if there is none makes one at `cell`. `zoom` is written into its command.
pub fn label(old: Option<&Label>, cell: CellPos, zoom: i64) -> Dialog {
    let buttons: &[Button] = if old.is_some() {
        &[Button::Ok, Button::Remove, Button::Cancel]
    } else {
        &[Button::Ok, Button::Cancel]
    };
    let mut form = Form::new("Label", buttons);
    let old_text = old.map_or(String::new(), |label| label.text.replace('\n', "\\n"));
    let field = form.add_field(Field::new("Text", &old_text));
    form[field].most_characters = LONGEST_LABEL;
    let at = old.map_or(cell, |label| label.at);
    let old_places = old.map_or(Vec::new(), |label| label.places.clone());
    Dialog::new(form, LabelDialog { field, at, zoom, old_places, old_text })
}

impl DialogHandler for LabelDialog {
    fn on_button(&mut self, form: &mut Form, button: Button, context: &mut UiContext) -> DialogChange {
        let text = form[self.field].text();
        // Writing the same label again would lose whatever else its command says.
        if button == Button::Ok && text == self.old_text {
            return DialogChange::Close;
        }
        let mut credits = Credits::clone(&context.model.origin().credits);
        // The dialog may have outlived the world that it was opened on.
        if context.model.script().labels.iter().any(|label| label.places == self.old_places) {
            remove_command(&mut credits.comments, &self.old_places);
        }
        if button == Button::Ok && !text.is_empty() {
            add_label(&mut credits.comments, self.at, self.zoom, &text);
        }
        context.command(Command::SetCredits(credits));
        DialogChange::Close
    }
}
