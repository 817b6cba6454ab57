//! The picture and the words that Open, Save and Recent show of the selected file.

use crate::app::job::{Job, Location, Outcome, RequestId};
use crate::app::ui::UiContext;
use crate::app::ui::form::{Form, Text, TextId};
use crate::life::Pattern;
use crate::scene::text::sentence;

pub struct FilePreview {
    about: TextId,
    reading: Option<RequestId>,
}

impl FilePreview {
    pub fn add_to(form: &mut Form) -> Self {
        Self { about: form.add_text(Text::changing(4)), reading: None }
    }

    /// Shows `words` at once, and asks for the `file`, if there is one.
    pub fn show(&mut self, form: &mut Form, words: String, file: Option<Location>, context: &mut UiContext) {
        (form[self.about].words, form.preview) = (words, None);
        self.reading = file.map(|file| context.outbox.start(Job::Preview(file)));
    }

    pub fn awaits(&self, request: RequestId) -> bool {
        self.reading == Some(request)
    }

    pub fn on_reply(&self, form: &mut Form, pattern: &Outcome<Pattern>) {
        form[self.about].words += &description(pattern);
        form.show_preview(pattern.as_ref().ok());
    }
}

/// The lines that follow a file's name.
fn description(preview: &Outcome<Pattern>) -> String {
    let pattern = match preview {
        Ok(pattern) => pattern,
        Err(cause) => return format!("\n{}", sentence(cause)),
    };
    let size = pattern.cells.bounds().map(|bounds| format!(", {}x{}", bounds.width(), bounds.height()));
    let credits = &pattern.credits;
    let author = credits.author.iter().map(|author| format!("By {author}."));
    let words: Vec<String> = author.chain(credits.comments.iter().take(4).cloned()).collect();
    let (cells, rule) = (pattern.live_population(), pattern.rule.unwrap_or_default());
    format!(
        "\n{cells} cell{}{}, {rule}\n{}",
        if cells == 1 { "" } else { "s" },
        size.unwrap_or_default(),
        words.join(" ")
    )
}
