//! The dialog that makes a challenge of the present board. The challenge then opens, to be tried and sent.

use super::{Dialog, DialogChange, DialogHandler};
use crate::app::model::{Command, Model};
use crate::app::ui::browsing::{Bookmark, LastDraft};
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, Field, FieldId, Form, List, ListId, ListRow, Text, TextId};
use crate::formats::challenge::{Course, Draft, DraftGoal};
use crate::geom::{CellPos, CellRect};
use crate::life::Pattern;
use crate::scene::text::capitalised;

/// Without a selection, cells may be added as far as this from those that are given.
const USUAL_MARGIN: i64 = 5;

const GOALS: [(DraftGoal, &str); 7] = [
    (DraftGoal::Dies, "Goal: it dies out within so many generations"),
    (DraftGoal::Leaves, "Goal: it leaves exactly these objects"),
    (DraftGoal::Lasts, "Goal: it lasts at least so many generations"),
    (DraftGoal::StillLife, "Goal: it is a still life"),
    (DraftGoal::Oscillator, "Goal: it is an oscillator, of this period or any"),
    (DraftGoal::Spaceship, "Goal: it is a spaceship, of this period or any"),
    (DraftGoal::Gun, "Goal: it is a gun, of this period or any"),
];

struct MakeChallengeDialog {
    title: FieldId,
    text: FieldId,
    hint: FieldId,
    allowance: FieldId,
    goals: ListId,
    detail: FieldId,
    advice: TextId,
    /// The text of the file that was made, once there is one.
    source: String,
}

pub fn make_challenge(draft: &Draft, model: &Model) -> Dialog {
    let mut form = Form::new("Make a challenge", &[Button::TryIt, Button::Cancel]);
    let handler = MakeChallengeDialog {
        title: form.add_field(Field::new("Title", &draft.title)),
        text: form.add_field(Field::new("Task", &draft.text)),
        hint: form.add_field(Field::new("Hint", &draft.hint)),
        allowance: form.add_field(Field::new("May add", &draft.allowance)),
        goals: form.add_list(List::new(5).never_accepting()),
        detail: form.add_field(Field::new("How many, or which", &draft.detail)),
        advice: form.add_text(Text::changing(4)),
        source: String::new(),
    };
    let rows = GOALS.iter().map(|&(_, words)| ListRow::item(words, "")).collect();
    form[handler.goals].set_rows(rows, GOALS.iter().position(|&(goal, _)| goal == draft.goal));
    let area = match model.editor().selection() {
        Some(_) => "in the selection",
        None => "near them; to choose where, select an area first",
    };
    form[handler.advice].words = format!(
        "The cells on the board are given. Players may add cells, or pieces such as 2 gliders, {area}. An empty task is written for you."
    );
    Dialog::new(form, handler)
}

impl MakeChallengeDialog {
    fn draft(&self, form: &Form) -> Draft {
        Draft {
            title: form[self.title].text(),
            text: form[self.text].text(),
            hint: form[self.hint].text(),
            allowance: form[self.allowance].text(),
            goal: GOALS[form[self.goals].selected().unwrap_or(0)].0,
            detail: form[self.detail].text(),
        }
    }
}

impl DialogHandler for MakeChallengeDialog {
    fn on_selected(&mut self, form: &mut Form, _: &mut UiContext) {
        let goal = self.draft(form).goal;
        form[self.detail].suggest(goal.usual_detail());
    }

    fn on_button(&mut self, form: &mut Form, _: Button, context: &mut UiContext) -> DialogChange {
        let model = context.model;
        let near_cells =
            model.world().bounds().unwrap_or(CellRect::at(CellPos::default())).grown(USUAL_MARGIN);
        let area = model.editor().selection().unwrap_or(near_cells);
        match self.draft(form).to_challenge(&given_pattern(model), area) {
            Ok(challenge) => {
                self.source = challenge.source.clone();
                context.submit(Command::BeginChallenge(Course::of_one(challenge)));
            }
            Err(cause) => form[self.advice].words = capitalised(cause),
        }
        DialogChange::None
    }

    fn bookmark(&self, form: &Form) -> Option<Bookmark> {
        Some(Bookmark::Draft(LastDraft { draft: self.draft(form), source: self.source.clone() }))
    }
}

fn given_pattern(model: &Model) -> Pattern {
    let mut pattern = model.whole_pattern();
    pattern.generation = 0;
    pattern.credits.name = None;
    pattern
}
