//! The dialog that says what a pattern is, and in which its name, author and comments can be edited.

use std::sync::Arc;

use super::plain_identity::in_plain_words;
use super::reports::ReportDialog;
use super::{Dialog, DialogChange, DialogHandler};
use crate::analysis::{DEFAULT_CAP, Identity};
use crate::app::job::{Job, Outcome, Reply, RequestId};
use crate::app::model::{Command, Model};
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, CONTENT_WIDTH, Field, FieldId, Form, Text, TextArea, TextAreaId, TextId};
use crate::life::{Credits, PatternCells, World, WorldError};
use crate::scene::text::{capitalised, shortened};

const COMMENT_LINES: usize = 7;
const SCRIPT_LINES: usize = 2;

struct AboutDialog {
    verdict: TextId,
    inputs: CreditsInputs,
    /// What the inputs held at first, to tell whether they were edited.
    initial_credits: Credits,
    /// None once the pattern has been identified.
    identify_request: Option<RequestId>,
    identity: Option<Identity>,
}

struct CreditsInputs {
    name: FieldId,
    author: FieldId,
    comments: TextAreaId,
}

pub fn about(context: &mut UiContext) -> Dialog {
    let model = context.model;
    let piece = model.editor().cells_in_hand(model.timeline());
    let title = if piece.is_some() { "About the selection" } else { "About this pattern" };
    let mut form = Form::new(title, &[Button::Ok, Button::Cancel]);
    let verdict = form.add_text(Text::changing(7));
    let other_commands = &model.script().other_commands;
    let comment_lines =
        if other_commands.is_empty() { COMMENT_LINES } else { COMMENT_LINES - SCRIPT_LINES - 1 };
    let inputs = CreditsInputs::add_to(&mut form, &model.origin().credits, comment_lines);
    if !other_commands.is_empty() {
        let list = form.add_text(Text::changing(SCRIPT_LINES));
        form[list].words =
            format!("Script commands that are kept, but not carried out: {}", other_commands.join(", "));
    }

    let mut identify_request = None;
    match world_to_identify(model, piece) {
        Ok(world) => {
            identify_request = Some(context.outbox.start(Job::Identify(world)));
            form[verdict].words = describe_progress(0);
        }
        Err(error) => form[verdict].words = capitalised(error),
    }
    let initial_credits = inputs.read(&form);
    Dialog::new(form, AboutDialog { verdict, inputs, initial_credits, identify_request, identity: None })
}

/// A floating piece or a selection is taken alone, with no edge near it.
fn world_to_identify(model: &Model, piece: Option<PatternCells>) -> Result<Arc<World>, WorldError> {
    let Some(cells) = piece else { return Ok(model.timeline().world().clone()) };
    model.world().alone_on_plane(cells).map(Arc::new)
}

impl CreditsInputs {
    fn add_to(form: &mut Form, credits: &Credits, comment_lines: usize) -> Self {
        Self {
            name: form.add_field(Field::new("Name", credits.name.as_deref().unwrap_or(""))),
            author: form.add_field(Field::new("Author", credits.author.as_deref().unwrap_or(""))),
            comments: form.add_text_area(TextArea::new(&credits.comments, comment_lines)),
        }
    }

    fn read(&self, form: &Form) -> Credits {
        let unless_empty = |text: String| if text.is_empty() { None } else { Some(text) };
        Credits {
            name: unless_empty(form[self.name].text()),
            author: unless_empty(form[self.author].text()),
            comments: form[self.comments].lines(),
        }
    }
}

impl AboutDialog {
    fn on_identified(&mut self, form: &mut Form, outcome: Outcome<Identity>) {
        self.identify_request = None;
        let identity = match outcome {
            Ok(identity) => identity,
            Err(cause) => {
                form[self.verdict].words = capitalised(cause);
                return;
            }
        };
        form[self.verdict].words = describe_identity(&identity);
        form.show_button(Button::CopyCode, apgcode_of(&identity).is_some());
        form.show_button(Button::Details, !identity.further_details().is_empty());
        self.identity = Some(identity);
    }
}

fn apgcode_of(identity: &Identity) -> Option<&str> {
    identity.cycle()?.code.as_deref()
}

/// The dialog of a specialist's figures, with a map of the cells' periods if the pattern is an oscillator.
fn details(identity: &Identity) -> Dialog {
    let mut form = Form::new("Details", &[Button::Close]);
    let mut figures = Vec::new();
    let mut lines = Vec::new();
    for (label, value) in identity.further_details() {
        let items = if label.ends_with("rule") || label == "volatility" { &mut lines } else { &mut figures };
        items.push(format!("{label} {value}"));
    }
    lines.insert(0, figures.join(", "));
    form.add_text(Text::fixed(Vec::from_iter(lines.into_iter().map(capitalised)).join("\n")));
    if let Some(periods) = identity.cycle().and_then(|cycle| cycle.cell_periods.clone()) {
        form.add_period_map(periods);
    }
    Dialog::new(form, ReportDialog)
}

impl DialogHandler for AboutDialog {
    fn on_button(&mut self, form: &mut Form, button: Button, context: &mut UiContext) -> DialogChange {
        if button == Button::CopyCode {
            if let Some(apgcode) = self.identity.as_ref().and_then(apgcode_of) {
                context.command(Command::CopyCode(apgcode.into()));
            }
            return DialogChange::None;
        }
        if button == Button::Details
            && let Some(identity) = &self.identity
        {
            return DialogChange::open(details(identity));
        }
        let credits = self.inputs.read(form);
        if credits == self.initial_credits {
            return DialogChange::Close;
        }
        context.submit(Command::SetCredits(credits));
        DialogChange::None
    }

    fn awaits(&self, request: RequestId) -> bool {
        self.identify_request == Some(request)
    }

    fn on_reply(&mut self, form: &mut Form, reply: Reply, _: &mut UiContext) -> DialogChange {
        match reply {
            Reply::Progress(generations) => form[self.verdict].words = describe_progress(generations),
            Reply::Identity(outcome) => self.on_identified(form, outcome),
            _ => {}
        }
        DialogChange::None
    }
}

fn describe_progress(generations: u64) -> String {
    format!("Looking… generation {generations} of at most {DEFAULT_CAP}")
}

/// Plain words come first, and the jargon after a gap. There the short figures share one line,
/// and every other detail has a line of its own.
fn describe_identity(identity: &Identity) -> String {
    let mut figures = Vec::new();
    let mut other_details = Vec::new();
    for (label, value) in identity.details() {
        match label {
            "population" | "size" | "heat" => figures.push(format!("{label} {value}")),
            "apgcode" => other_details.push(shortened(&format!("Apgcode {value}"), CONTENT_WIDTH)),
            _ => other_details.push(capitalised(format!("{label} {value}"))),
        }
    }
    let mut plain_words = in_plain_words(identity);
    if let Some(name) = identity.cycle().and_then(|cycle| cycle.name()) {
        plain_words = format!("{}. {plain_words}", capitalised(name));
    }
    let mut lines = vec![plain_words, String::new()];
    lines.push(capitalised(identity.verdict()));
    lines.push(capitalised(figures.join(", ")));
    lines.extend(other_details);
    lines.join("\n")
}
