//! The dialog that lists the challenges, with a tick for each that is solved.

use super::{Dialog, DialogChange, DialogHandler};
use crate::app::model::{Command, Model};
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, Form, List, ListId, ListRow, Text, TextId};
use crate::formats::challenge::{Challenge, Course};

struct ChallengesDialog {
    list: ListId,
    description: TextId,
    /// The course at the challenge of each row that is not a heading.
    row_courses: Vec<Option<Course>>,
}

/// `own_course` is the last that came from a file or a link. It is listed above the built-in one.
pub fn challenges(own_course: Option<&Course>, model: &Model) -> Dialog {
    let is_solved = |challenge: &Challenge| model.record_of(challenge).is_some_and(|record| record.is_solved);
    let mut rows = Vec::new();
    let mut row_courses = Vec::new();
    let mut last_heading = None;
    let built_in = Course::built_in();
    for course in own_course.into_iter().chain([&built_in]) {
        for (index, challenge) in course.challenges().iter().enumerate() {
            let heading = challenge.chapter.as_deref().unwrap_or("Your challenges");
            if last_heading.replace(heading) != Some(heading) {
                rows.push(ListRow::heading(heading));
                row_courses.push(None);
            }
            let best = model.record_of(challenge).and_then(|record| record.best);
            let mut progress = if is_solved(challenge) { "✓".into() } else { String::new() };
            progress.extend(best.map(|best| format!(" {best}")));
            rows.push(ListRow::item(format!("  {}", challenge.title), progress));
            row_courses.push(course.at(index));
        }
    }

    let first_row_where = |is_wanted: &dyn Fn(&Challenge) -> bool| {
        row_courses
            .iter()
            .position(|course| course.as_ref().is_some_and(|course| is_wanted(course.present())))
    };
    let selected = match model.challenge() {
        Some(open) => first_row_where(&|challenge| challenge.source == open.challenge().source),
        None => first_row_where(&|challenge| !is_solved(challenge)),
    };
    let selected = selected.or(first_row_where(&|_| true));
    let solved_count = row_courses.iter().flatten().filter(|course| is_solved(course.present())).count();
    let title = format!("Challenges: {solved_count} of {} solved", row_courses.iter().flatten().count());

    let mut form = Form::new(&title, &[Button::Play, Button::Cancel]);
    let handler = ChallengesDialog {
        list: form.add_list(List::long(13).with_preview().with_details_at(135)),
        description: form.add_text(Text::changing(4)),
        row_courses,
    };
    form[handler.list].set_rows(rows, selected);
    handler.show_selected(&mut form);
    Dialog::new(form, handler)
}

impl ChallengesDialog {
    fn selected_course(&self, form: &Form) -> Option<&Course> {
        self.row_courses[form[self.list].selected()?].as_ref()
    }

    fn show_selected(&self, form: &mut Form) {
        let Some(course) = self.selected_course(form) else { return };
        let challenge = course.present();
        form.show_preview(Some(&challenge.pattern));
        form[self.description].words = challenge.text.clone();
    }
}

impl DialogHandler for ChallengesDialog {
    fn on_selected(&mut self, form: &mut Form, _: &mut UiContext) {
        self.show_selected(form);
    }

    fn on_button(&mut self, form: &mut Form, _: Button, context: &mut UiContext) -> DialogChange {
        if let Some(course) = self.selected_course(form) {
            context.submit(Command::BeginChallenge(course.clone()));
        }
        DialogChange::None
    }
}
