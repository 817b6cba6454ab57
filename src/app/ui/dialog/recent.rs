//! The drawings that were autosaved, and the files that were opened or saved.

use super::files::{description, found};
use super::{Dialog, Handler, Response};
use crate::app::job::{Job, RecentFile, Reply, RequestId};
use crate::app::ui::Context;
use crate::app::ui::form::{Button, Form, List, ListId, Row, Signal, Text, TextId};
use crate::formats::printable;
use crate::scene::text::shortened_at_start;

struct Recent {
    list: ListId,
    about: TextId,
    files: Vec<RecentFile>,
    /// The listing or opening that is under way.
    working: RequestId,
    previewing: Option<RequestId>,
}

pub fn recent(context: &mut Context) -> Dialog {
    let mut form = Form::new("Recent", &[Button::Open, Button::Cancel]);
    let recent = Recent {
        list: form.add_list(List::new(12).with_details_at(104).with_preview()),
        about: form.add_text(Text::changing(4)),
        files: Vec::new(),
        working: context.outbox.start(Job::ListRecent),
        previewing: None,
    };
    Dialog::new(form, recent)
}

impl Handler for Recent {
    fn react(&mut self, form: &mut Form, signal: Signal, context: &mut Context) -> Option<Response> {
        let path = self.files[form[self.list].selected()?].path.clone();
        if let Signal::Pressed(_) = signal {
            self.working = context.outbox.start(Job::Open(path));
        } else {
            form.preview = None;
            form[self.about].words = shortened_at_start(&printable(&path.to_string_lossy()), Text::WIDTH);
            self.previewing = Some(context.outbox.start(Job::Preview(path)));
        }
        None
    }

    fn awaits(&self, request: RequestId) -> bool {
        request == self.working || Some(request) == self.previewing
    }

    fn on_reply(&mut self, form: &mut Form, reply: Reply, context: &mut Context) -> Option<Response> {
        match reply {
            Reply::Recent(files) => {
                let rows = files.iter().map(|file| Row::item(&file.name, &file.date));
                form[self.list].set_rows(rows, (!files.is_empty()).then_some(0));
                form[self.about].words =
                    "Nothing yet. What you draw, open or save will be listed here.".into();
                self.files = files;
                self.react(form, Signal::Selected, context)
            }
            Reply::Previewed(pattern) => {
                form[self.about].words += &description(&pattern);
                form.show_preview(pattern.as_ref().ok());
                None
            }
            Reply::Found(outcome) => found(outcome),
            _ => None,
        }
    }
}
