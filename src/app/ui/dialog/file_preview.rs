//! The picture and the words that Open, Save and Recent show of the selected file.

use crate::app::job::{Job, Location, Outcome, RequestId};
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Form, Text, TextId};
use crate::app::ui::words::cells_in_words;
use crate::life::Pattern;
use crate::scene::text::capitalised;

const TEXT_LINES: usize = 4;

pub struct FilePreview {
    text: TextId,
    request: Option<RequestId>,
}

impl FilePreview {
    pub fn add_to(form: &mut Form) -> Self {
        Self { text: form.add_text(Text::changing(TEXT_LINES)), request: None }
    }

    /// Shows some words and no picture.
    pub fn show_words(&mut self, form: &mut Form, words: &str) {
        form[self.text].words = words.into();
        form.show_preview(None);
        self.request = None;
    }

    /// Shows a heading at once, and the rest when the file has been read.
    pub fn show_file(&mut self, form: &mut Form, heading: &str, file: Location, context: &mut UiContext) {
        self.show_words(form, heading);
        self.request = Some(context.outbox.start(Job::Preview(file)));
    }

    pub fn awaits(&self, request: RequestId) -> bool {
        self.request == Some(request)
    }

    pub fn on_reply(&self, form: &mut Form, outcome: &Outcome<Pattern>) {
        let details = match outcome {
            Ok(pattern) => describe(pattern),
            Err(cause) => capitalised(cause),
        };
        form[self.text].words += &format!("\n{details}");
        form.show_preview(outcome.as_ref().ok());
    }
}

pub fn describe(pattern: &Pattern) -> String {
    let mut figures = vec![cells_in_words(pattern.live_population())];
    if let Some(bounds) = pattern.cells.bounds() {
        figures.push(format!("{}x{}", bounds.width(), bounds.height()));
    }
    figures.push(pattern.rule.unwrap_or_default().to_string());

    let mut credits = Vec::new();
    if let Some(author) = &pattern.credits.author {
        credits.push(format!("By {author}."));
    }
    credits.extend(pattern.credits.comments.iter().take(TEXT_LINES).cloned());
    format!("{}\n{}", figures.join(", "), credits.join(" "))
}
