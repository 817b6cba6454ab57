//! The dialog that lists what the floating piece can do from the places round it.

use super::{Dialog, DialogChange, DialogHandler};
use crate::analysis::{NearbyOutcome, NearbyOutcomes, Placement, Prediction};
use crate::app::job::{Job, Reply, RequestId};
use crate::app::model::Command;
use crate::app::ui::context::{Intent, UiContext};
use crate::app::ui::form::{Button, Form, List, ListId, ListRow, Text, TextId};
use crate::life::{CellSet, Pattern};
use crate::scene::text::capitalised;

/// The preview shows the world this far round the piece.
const PREVIEW_REACH: i64 = 60;

struct NearbyDialog {
    list: ListId,
    note: TextId,
    request: RequestId,
    outcomes: Vec<NearbyOutcome>,
}

pub fn nearby(placement: Placement, context: &mut UiContext) -> Dialog {
    let mut form = Form::new("Try nearby", &[Button::Place, Button::Cancel]);
    let handler = NearbyDialog {
        list: form.add_list(List::long(7).with_pictures().with_preview().accepting_first_click()),
        note: form.add_text(Text::changing(2)),
        request: context.outbox.start(Job::TryNearby(placement)),
        outcomes: Vec::new(),
    };
    form[handler.note].words = "Trying the places, phases and turns round the piece…".into();
    Dialog::new(form, handler)
}

impl NearbyDialog {
    fn selected_outcome(&self, form: &Form) -> Option<&NearbyOutcome> {
        self.outcomes.get(form[self.list].selected()?)
    }

    fn on_found(&mut self, form: &mut Form, found: NearbyOutcomes, context: &mut UiContext) {
        let mut note = match found.outcomes.len() {
            0 => "No place near here has an outcome that settles soon.".into(),
            1 => "One outcome. Choose it to place the piece.".into(),
            count => format!("{count} different outcomes. Choose one to place the piece."),
        };
        if found.has_given_up {
            note += "\nThe search gave up before it had tried every place.";
        }
        form[self.note].words = note;
        self.outcomes = found.outcomes;
        let selected = if self.outcomes.is_empty() { None } else { Some(0) };
        form[self.list].set_rows(self.outcomes.iter().map(row_for).collect(), selected);
        self.on_selected(form, context);
    }
}

fn row_for(NearbyOutcome { remains, generation, picture, .. }: &NearbyOutcome) -> ListRow {
    let detail = if remains.piece_survives {
        "The piece survives".into()
    } else {
        format!("At generation {generation}")
    };
    ListRow::item(capitalised(remains), detail).with_picture(picture.clone())
}

impl DialogHandler for NearbyDialog {
    fn on_selected(&mut self, form: &mut Form, context: &mut UiContext) {
        let Some(NearbyOutcome { piece, .. }) = self.selected_outcome(form) else { return };
        let Some(bounds) = piece.bounds() else { return };
        let world = context.model.world();
        let cells: CellSet = world.cells_in(bounds.grown(PREVIEW_REACH)).overlaid(piece);
        form.show_preview(Some(&Pattern {
            cells: cells.into(),
            rule: Some(world.rule()),
            ..Pattern::default()
        }));
    }

    fn on_button(&mut self, form: &mut Form, _: Button, context: &mut UiContext) -> DialogChange {
        if let Some(NearbyOutcome { piece, remains, generation, .. }) = self.selected_outcome(form).cloned() {
            context.submit(Command::PutDown(piece));
            let prediction = Prediction::Settles { generation, remains };
            context.intents.push(Intent::Say(format!("Placed\n{}", capitalised(prediction))));
        }
        DialogChange::None
    }

    fn awaits(&self, request: RequestId) -> bool {
        request == self.request
    }

    fn on_reply(&mut self, form: &mut Form, reply: Reply, context: &mut UiContext) -> DialogChange {
        match reply {
            Reply::NearbyOutcomes(Ok(found)) => self.on_found(form, found, context),
            Reply::NearbyOutcomes(Err(cause)) => form[self.note].words = format!("{}.", capitalised(cause)),
            _ => {}
        }
        DialogChange::None
    }
}
