//! About this pattern: what it is, and its name, author and comments, which can be edited.

use std::sync::Arc;

use super::{Dialog, Handler, Response};
use crate::analysis::{DEFAULT_CAP, Identity};
use crate::app::job::{Job, Reply, RequestId};
use crate::app::model::Command;
use crate::app::ui::UiContext;
use crate::app::ui::form::{Button, Field, FieldId, Form, Page, Signal, Text, TextId};
use crate::life::{Credits, Pattern, Topology};
use crate::scene::text::{sentence, shortened};

struct About {
    verdict: TextId,
    name: FieldId,
    author: FieldId,
    /// As the form first had them, to tell whether they were edited.
    credits: Credits,
    /// The search for what the pattern is, while that goes on.
    asking: Option<RequestId>,
    code: Option<String>,
}

pub fn about(context: &mut UiContext) -> Dialog {
    let (model, credits) = (context.model, &context.model.origin().credits);
    let selected =
        model.editor().floating().cloned().or_else(|| model.editor().selected_cells(model.timeline()));
    let title = if selected.is_some() { "About the selection" } else { "About this pattern" };
    let mut form = Form::new(title, &[Button::Ok, Button::Cancel]);
    let mut about = About {
        verdict: form.add_text(Text::changing(5)),
        name: form.add_field(Field::new("Name", credits.name.as_deref().unwrap_or(""))),
        author: form.add_field(Field::new("Author", credits.author.as_deref().unwrap_or(""))),
        credits: Credits::default(),
        asking: None,
        code: None,
    };
    form.add_page(Page::new(&credits.comments, 9));
    about.credits = about.typed(&form);

    // A selection is taken alone, with no edge near.
    let world = selected.map_or(Ok(model.timeline().world().clone()), |cells| {
        let alone = Pattern { cells, topology: Topology::Open, ..Pattern::blank_like(model.world()) };
        alone.to_world(model.world().memory_limit()).map(Arc::new)
    });
    match world {
        Ok(world) => {
            about.asking = Some(context.outbox.start(Job::Identify(world)));
            form[about.verdict].words = progress_in_words(0);
        }
        Err(error) => form[about.verdict].words = sentence(error),
    }
    Dialog::new(form, about)
}

impl About {
    fn typed(&self, form: &Form) -> Credits {
        let [name, author] =
            [self.name, self.author].map(|field| Some(form[field].typed()).filter(|text| !text.is_empty()));
        Credits { name, author, comments: form.page().map(Page::typed).unwrap_or_default() }
    }
}

impl Handler for About {
    fn react(&mut self, form: &mut Form, signal: Signal, context: &mut UiContext) -> Option<Response> {
        match signal {
            Signal::Pressed(Button::CopyCode) => {
                context.command(Command::CopyCode(self.code.as_deref()?.into()))
            }
            Signal::Pressed(_) if self.typed(form) == self.credits => return Some(Response::Close),
            Signal::Pressed(_) => return Some(Response::Submit(Command::SetCredits(self.typed(form)))),
            _ => {}
        }
        None
    }

    fn awaits(&self, request: RequestId) -> bool {
        self.asking == Some(request)
    }

    fn on_reply(&mut self, form: &mut Form, reply: Reply, _: &mut UiContext) -> Option<Response> {
        if let Reply::Progress(generations) = reply {
            form[self.verdict].words = progress_in_words(generations);
        }
        let Reply::Identity(outcome) = reply else { return None };
        self.asking = None;
        self.code = outcome.as_ref().ok().and_then(|identity| identity.cycle()?.code.clone());
        if self.code.is_some() {
            form.add_button(Button::CopyCode);
        }
        form[self.verdict].words = outcome.map_or_else(sentence, |identity| in_lines(&identity));
        None
    }
}

fn progress_in_words(generations: u64) -> String {
    format!("Looking… generation {generations} of at most {DEFAULT_CAP}\nEsc cancels")
}

fn in_lines(identity: &Identity) -> String {
    let name = identity.cycle().and_then(|cycle| cycle.name()).map(sentence);
    let (figures, long): (Vec<_>, Vec<_>) =
        identity.details().into_iter().partition(|(label, _)| ["population", "size", "heat"].contains(label));
    let figures: Vec<_> = figures.iter().map(|(label, value)| format!("{label} {value}")).collect();
    let long = long.iter().map(|(label, value)| match *label {
        "apgcode" => shortened(&format!("Apgcode {value}"), Text::WIDTH),
        _ => sentence(format!("{label} {value}")),
    });
    name.into_iter()
        .chain([identity.verdict(), figures.join(", ")].map(sentence))
        .chain(long)
        .collect::<Vec<_>>()
        .join("\n")
}
