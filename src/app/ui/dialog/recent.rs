//! The drawings that were autosaved, and the files that were opened or saved.

use super::file_preview::FilePreview;
use super::files::found;
use super::{Dialog, Handler, Response};
use crate::app::job::{Job, RecentFile, Reply, RequestId};
use crate::app::ui::UiContext;
use crate::app::ui::form::{Button, Form, List, ListId, Row, Signal, Text};
use crate::scene::text::shortened_at_start;

struct Recent {
    list: ListId,
    preview: FilePreview,
    files: Vec<RecentFile>,
    /// The listing or opening that is under way.
    working: RequestId,
}

pub fn recent(context: &mut UiContext) -> Dialog {
    let mut form = Form::new("Recent", &[Button::Open, Button::Cancel]);
    let recent = Recent {
        list: form.add_list(List::new(12).with_details_at(104).with_preview()),
        preview: FilePreview::add_to(&mut form),
        files: Vec::new(),
        working: context.outbox.start(Job::ListRecent),
    };
    Dialog::new(form, recent)
}

impl Handler for Recent {
    fn react(&mut self, form: &mut Form, signal: Signal, context: &mut UiContext) -> Option<Response> {
        let file = self.files[form[self.list].selected()?].location.clone();
        if let Signal::Pressed(_) = signal {
            self.working = context.outbox.start(Job::Open(file.into()));
        } else {
            let words = shortened_at_start(&file.full_name, Text::WIDTH);
            self.preview.show(form, words, Some(file), context);
        }
        None
    }

    fn awaits(&self, request: RequestId) -> bool {
        request == self.working || self.preview.awaits(request)
    }

    fn on_reply(&mut self, form: &mut Form, reply: Reply, context: &mut UiContext) -> Option<Response> {
        match reply {
            Reply::Recent(files) => {
                let rows = files.iter().map(|file| Row::item(&file.title, &file.date));
                form[self.list].set_rows(rows, (!files.is_empty()).then_some(0));
                let words = "Nothing yet. What you draw, open or save will be listed here.";
                self.preview.show(form, words.into(), None, context);
                self.files = files;
                self.react(form, Signal::Selected, context)
            }
            Reply::Previewed(pattern) => {
                self.preview.on_reply(form, &pattern);
                None
            }
            Reply::Found(outcome) => found(outcome),
            _ => None,
        }
    }
}
