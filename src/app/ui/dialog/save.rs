//! The dialog that saves the world, as a pattern or as a picture.
//!
//! Someone who draws a pattern and runs it usually wants to keep the drawing, and not what became of it. So once a
//! drawing has run, Save start and Save now take the place of the Save button.

use super::download_name::DownloadName;
use super::file_browser::{BrowserPurpose, ChosenFile, FileBrowser, ROWS_IN_VIEW};
use super::reports::{alert, confirmation};
use super::{Dialog, DialogChange, DialogHandler};
use crate::app::Origin;
use crate::app::job::{Job, Location, Reply, RequestId, SaveRequest, Saved};
use crate::app::model::{Command, Timeline};
use crate::app::ui::browsing::Bookmark;
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, Form, Text};
use crate::app::ui::words::cells_in_words;
use crate::film;
use crate::formats::{Format, has_challenge_extension};

/// The list gives up this many rows to the text that explains the two buttons.
const EXPLANATION_ROWS: usize = 3;

struct SaveDialog {
    destination: Destination,
    answers: SaveAnswers,
}

/// The part of the dialog that says where the file is to go.
enum Destination {
    Folder(Box<FileBrowser>),
    Download(DownloadName),
}

/// What the user has chosen or agreed to since last pressing one of the dialog's own buttons.
#[derive(Default)]
struct SaveAnswers {
    file: Option<ChosenFile>,
    saves_start: bool,
    allows_empty: bool,
    allows_overwrite: bool,
}

pub fn save(folder: &Location, context: &mut UiContext) -> Dialog {
    match context.model.challenge() {
        Some(open) => {
            save_as("Save your answer", &name_from(&open.challenge().title, "rle"), folder, context)
        }
        None => save_as("Save", &suggested_name(context.model.origin()), folder, context),
    }
}

pub fn save_challenge(folder: &Location, context: &mut UiContext) -> Dialog {
    let title = context.model.challenge().map_or("", |open| &open.challenge().title);
    save_as("Save the challenge", &name_from(title, "toml"), folder, context)
}

fn save_as(title: &str, name: &str, folder: &Location, context: &mut UiContext) -> Dialog {
    let model = context.model;
    let offers_start =
        model.origin().is_drawn && model.timeline().entry().has_run() && model.challenge().is_none();
    let buttons: &[Button] = if offers_start {
        &[Button::SaveStart, Button::SaveNow, Button::Cancel]
    } else {
        &[Button::Save, Button::Cancel]
    };
    let rows_in_view = if offers_start { ROWS_IN_VIEW - EXPLANATION_ROWS } else { ROWS_IN_VIEW };

    let mut form = Form::new(title, buttons);
    let destination = if context.summary.platform.is_web() {
        Destination::Download(DownloadName::add_to(&mut form, folder, name))
    } else {
        let browser = FileBrowser::add_to(&mut form, BrowserPurpose::Save, folder, rows_in_view, context);
        browser.suggest_name(&mut form, name);
        Destination::Folder(Box::new(browser))
    };
    if offers_start {
        let explanation = form.add_text(Text::changing(2));
        form[explanation].words = describe_start_and_now(model.timeline());
    }
    Dialog::new(form, SaveDialog { destination, answers: SaveAnswers::default() })
}

fn describe_start_and_now(timeline: &Timeline) -> String {
    let start_cells = cells_in_words(timeline.entry().start.live().population());
    let present_cells = cells_in_words(timeline.population());
    let generation = timeline.world().generation();
    format!(
        "Start: your drawing before it ran, {start_cells}.\nNow: generation {generation}, {present_cells}."
    )
}

/// The name of the file that the world came from, in a format that keeps everything, or else one made of its caption.
fn suggested_name(origin: &Origin) -> String {
    if let Some(file) = &origin.file {
        let name = &file.location.name;
        if Format::of_file_name(name).is_some_and(Format::is_lossless) {
            return name.clone();
        }
        let unpacked_name = name.strip_suffix(".gz").unwrap_or(name);
        let stem = unpacked_name.rsplit_once('.').map_or(unpacked_name, |(stem, _)| stem);
        return format!("{stem}.rle");
    }
    name_from(&origin.caption(), "rle")
}

fn name_from(caption: &str, extension: &str) -> String {
    let caption = caption.to_lowercase();
    let words: Vec<_> =
        caption.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = if words.is_empty() { "pattern".into() } else { words.join("-") };
    format!("{stem}.{extension}")
}

impl DialogHandler for SaveDialog {
    fn on_typed(&mut self, form: &mut Form, context: &mut UiContext) {
        match &mut self.destination {
            Destination::Folder(browser) => browser.on_typed(form, context),
            Destination::Download(name) => name.on_typed(form),
        }
    }

    fn on_selected(&mut self, form: &mut Form, context: &mut UiContext) {
        match &mut self.destination {
            Destination::Folder(browser) => browser.on_selected(form, context),
            Destination::Download(name) => name.on_selected(form),
        }
    }

    fn on_button(&mut self, form: &mut Form, button: Button, context: &mut UiContext) -> DialogChange {
        match button {
            Button::SaveEmpty => self.answers.allows_empty = true,
            Button::Replace => self.answers.allows_overwrite = true,
            _ => {
                let chosen = match &mut self.destination {
                    Destination::Folder(browser) => browser.on_button(form, button, context),
                    Destination::Download(name) => name.chosen_file(form),
                };
                let Some(file) = chosen else {
                    return DialogChange::None;
                };
                // An answer to a challenge is the board before it has run.
                let saves_start = button == Button::SaveStart || context.summary.is_in_challenge;
                self.answers = SaveAnswers { file: Some(file), saves_start, ..SaveAnswers::default() };
            }
        }
        // An answer is about the file that was asked about, even if the field has changed since.
        let Some(file) = &self.answers.file else { return DialogChange::None };

        // A picture is of what is on the screen, whichever button was pressed.
        let is_picture = film::PictureFormat::of_file_name(&file.name).is_some();
        let timeline = context.model.timeline();
        let saves_start = self.answers.saves_start && !is_picture;
        let snapshot = if saves_start { timeline.entry().snapshot_of_start() } else { timeline.snapshot() };
        if snapshot.world.is_empty() && film::PictureFormat::is_name_of_plain_picture(&file.name) {
            return DialogChange::open(alert("The board is empty, so there are no cells to draw."));
        }
        let challenge = context.model.challenge().map(|open| open.challenge().clone());
        let saves_challenge = challenge.is_some() && has_challenge_extension(&file.name);
        let loses_answer = Format::of_file_name(&file.name).is_some_and(|format| !format.is_lossless());
        if challenge.is_some() && loses_answer {
            return DialogChange::open(alert(
                "An answer in that format could not be marked. End the name in .rle or .mc.",
            ));
        }
        if snapshot.world.is_empty() && !self.answers.allows_empty && !saves_challenge {
            let question = "The board is empty, so the file will have no cells in it.";
            return DialogChange::open(confirmation(question.into(), Button::SaveEmpty));
        }
        let request = Box::new(SaveRequest {
            address: file.address.clone(),
            snapshot,
            picture: context.picture_settings(),
            challenge,
            overwrite: self.answers.allows_overwrite,
        });
        match &mut self.destination {
            Destination::Folder(browser) => browser.start(Job::Save(request), context),
            Destination::Download(name) => name.start(Job::Save(request), context),
        }
        DialogChange::None
    }

    fn awaits(&self, request: RequestId) -> bool {
        match &self.destination {
            Destination::Folder(browser) => browser.awaits(request),
            Destination::Download(name) => name.awaits(request),
        }
    }

    fn on_reply(&mut self, form: &mut Form, reply: Reply, context: &mut UiContext) -> DialogChange {
        let Destination::Folder(browser) = &mut self.destination else { return DialogChange::None };
        match browser.on_reply(form, reply, context) {
            Some(Reply::Saved(Ok(Saved::AlreadyExists(file)))) => {
                DialogChange::open(confirmation(format!("{} already exists.", file.name), Button::Replace))
            }
            Some(Reply::Found(Err(cause))) => DialogChange::open(alert(cause)),
            _ => DialogChange::None,
        }
    }

    fn on_pattern_saved(&self, context: &mut UiContext) {
        // The world cannot change while the dialog is open. A later generation is not the drawing, though.
        if self.answers.saves_start || !context.model.timeline().entry().has_run() {
            context.command(Command::NoteSaved);
        }
    }

    fn bookmark(&self, _: &Form) -> Option<Bookmark> {
        let Destination::Folder(browser) = &self.destination else { return None };
        Some(Bookmark::Folder(browser.folder.clone()))
    }
}
