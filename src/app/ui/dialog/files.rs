//! The file browser, for opening and for saving.

use super::file_preview::FilePreview;
use super::simple::{alert, confirm};
use super::{Dialog, Handler, Response};
use crate::app::Origin;
use crate::app::job::{
    FileAddress, FileSource, FolderEntry, FolderListing, Found, Job, Location, Outcome, Reply, RequestId,
    SaveRequest, Saved,
};
use crate::app::model::Command;
use crate::app::ui::UiContext;
use crate::app::ui::browsing::Bookmark;
use crate::app::ui::form::{Button, Field, FieldId, Form, List, ListId, Row, Signal, Text};
use crate::file_address;
use crate::formats::Format;
use crate::scene::text::shortened_at_start;

struct Browser {
    name: FieldId,
    list: ListId,
    preview: FilePreview,
    is_saving: bool,
    /// Whether it lists files that are unlikely to be patterns.
    shows_all: bool,
    folder: Location,
    entries: Vec<FolderEntry>,
    /// The index in `entries` of each row.
    shown: Vec<usize>,
    /// The listing, opening or saving that is under way.
    working: Option<RequestId>,
}

pub fn open(folder: &Location, context: &mut UiContext) -> Dialog {
    browser(Button::Open, "", folder, context)
}

pub fn save(folder: &Location, context: &mut UiContext) -> Dialog {
    browser(Button::Save, &name_to_offer(context.model.origin()), folder, context)
}

/// That of the file that it came from, in a format that keeps everything, or else one made of its caption.
fn name_to_offer(origin: &Origin) -> String {
    if let Some(file) = &origin.file {
        let name = &file.location.name;
        if matches!(Format::of_file_name(name), Some(Format::Rle | Format::Macrocell)) {
            return name.clone();
        }
        let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
        return format!("{stem}.rle");
    }
    let caption = origin.caption().to_lowercase();
    let words: Vec<_> =
        caption.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!("{}.rle", if words.is_empty() { "pattern".into() } else { words.join("-") })
}

fn browser(verb: Button, name: &str, folder: &Location, context: &mut UiContext) -> Dialog {
    let mut form = Form::new("", &[verb, Button::Cancel, Button::AllFiles]);
    let first_listing = match verb {
        Button::Save => Job::ListForSaving(folder.clone()),
        _ => Job::List(FileAddress::Chosen(folder.clone())),
    };
    let browser = Browser {
        name: form.add_field(Field::new("Name", name)),
        list: form.add_list(List::new(12).with_preview()),
        preview: FilePreview::add_to(&mut form),
        is_saving: verb == Button::Save,
        shows_all: false,
        folder: folder.clone(),
        entries: Vec::new(),
        shown: Vec::new(),
        working: Some(context.outbox.start(first_listing)),
    };
    form.title = browser.title();
    Dialog::new(form, browser)
}

impl Browser {
    fn title(&self) -> String {
        let path = shortened_at_start(&self.folder.full_name, Text::WIDTH - 40);
        format!("{} in {path}", if self.is_saving { "Save" } else { "Open" })
    }

    fn chosen(&self, form: &Form) -> Option<&FolderEntry> {
        Some(&self.entries[self.shown[form[self.list].selected()?]])
    }

    /// What is typed narrows the list, and when opening, the likeliest file is selected. A path does neither.
    fn fill_list(&mut self, form: &mut Form) {
        let typed = form[self.name].typed();
        let is_path = typed.contains(std::path::is_separator);
        let wanted = if form[self.name].is_offer() || is_path { String::new() } else { typed.to_lowercase() };
        let name = |index: usize| self.entries[index].location.name.clone();
        let is_shown = |&index: &usize| {
            let (entry, name) = (&self.entries[index], name(index).to_lowercase());
            name == wanted
                || (name.contains(&wanted) && (self.shows_all || entry.is_folder || entry.is_likely_pattern))
        };
        let shown: Vec<_> = (0..self.entries.len()).filter(is_shown).collect();
        let rows = shown.iter().map(|&index| {
            let needs_slash =
                self.entries[index].is_folder && !name(index).ends_with(std::path::is_separator);
            Row::item(name(index) + if needs_slash { "/" } else { "" }, "")
        });
        let exact = shown.iter().position(|&index| name(index) == typed);
        let exact = exact.or(shown.iter().position(|&index| name(index).to_lowercase() == wanted));
        let likeliest = exact.or(shown.iter().position(|&index| name(index) != ".."));
        form[self.list].set_rows(rows, likeliest.filter(|_| !self.is_saving && !is_path));
        self.shown = shown;
    }

    fn describe_choice(&mut self, form: &mut Form, context: &mut UiContext) {
        let chosen = self.chosen(form);
        let file = chosen.filter(|entry| !entry.is_folder).map(|entry| entry.location.clone());
        let words = match chosen {
            Some(entry) => entry.location.name.clone(),
            None if self.is_saving => {
                ".rle keeps everything, and so does .mc, which suits huge patterns. .cells and .lif keep only the cells.".into()
            }
            None => "Type part of a name, or type or paste a whole path.".into(),
        };
        self.preview.show(form, words, file, context);
    }

    fn accept(&self, form: &Form, overwrite: bool, context: &UiContext) -> Option<Job> {
        let typed = bare_path(&form[self.name].typed());
        let (address, is_folder) = match self.chosen(form) {
            Some(entry) => (FileAddress::Chosen(entry.location.clone()), entry.is_folder),
            None if typed.is_empty() => return None,
            None => {
                let is_folder = names_a_folder(&typed);
                (FileAddress::Typed { folder: self.folder.clone(), text: typed }, is_folder)
            }
        };
        if is_folder {
            return Some(Job::List(address));
        }
        if !self.is_saving {
            return Some(Job::Open(FileSource::Stored(address)));
        }
        let snapshot = context.model.timeline().snapshot();
        Some(Job::Save(SaveRequest { address, snapshot, picture: context.picture_settings(), overwrite }))
    }

    fn enter(&mut self, form: &mut Form, listing: FolderListing) {
        let FolderListing { folder, entries } = listing;
        let is_first_listing = self.entries.is_empty();
        if !is_first_listing {
            // A name to save under goes along into the next folder, where it is no longer a filter.
            let leads_here = |name: &str| {
                names_a_folder(name) || name.rsplit(std::path::is_separator).next() == Some(&folder.name)
            };
            let name = Some(form[self.name].typed()).filter(|name| self.is_saving && !leads_here(name));
            form[self.name].offer(&name.unwrap_or_default());
        }
        (self.folder, self.entries) = (folder, entries);
        form.title = self.title();
        self.fill_list(form);
    }
}

impl Handler for Browser {
    fn react(&mut self, form: &mut Form, signal: Signal, context: &mut UiContext) -> Option<Response> {
        match signal {
            Signal::Pressed(button @ (Button::AllFiles | Button::Patterns)) => {
                self.shows_all = button == Button::AllFiles;
                form.replace_button(button, if self.shows_all { Button::Patterns } else { Button::AllFiles });
                self.fill_list(form);
            }
            Signal::Pressed(button) => {
                let job = self.accept(form, button == Button::Replace, context)?;
                self.working = Some(context.outbox.start(job));
                return None;
            }
            Signal::Typed => self.fill_list(form),
            Signal::Selected => {
                if let Some(entry) = self.chosen(form).filter(|entry| self.is_saving && !entry.is_folder) {
                    form[self.name].offer(&entry.location.name);
                }
            }
        }
        self.describe_choice(form, context);
        None
    }

    fn bookmark(&self, _: &Form) -> Option<Bookmark> {
        Some(Bookmark::Folder(self.folder.clone()))
    }

    fn awaits(&self, request: RequestId) -> bool {
        self.working == Some(request) || self.preview.awaits(request)
    }

    fn on_reply(&mut self, form: &mut Form, reply: Reply, context: &mut UiContext) -> Option<Response> {
        match reply {
            Reply::Previewed(pattern) => self.preview.on_reply(form, &pattern),
            Reply::Found(Ok(Found::Folder(listing))) | Reply::Saved(Ok(Saved::IsFolder(listing))) => {
                self.enter(form, listing);
                self.describe_choice(form, context);
            }
            Reply::Found(outcome) => return found(outcome),
            Reply::Saved(Ok(Saved::AlreadyExists(file))) => {
                return confirm(format!("{} already exists.", file.name), Button::Replace).into();
            }
            _ => {}
        }
        None
    }
}

fn names_a_folder(typed: &str) -> bool {
    typed.ends_with(std::path::is_separator) || typed == ".." || typed == "~"
}

/// Opens a file that was read, or says why it could not be.
pub(super) fn found(outcome: Outcome<Found>) -> Option<Response> {
    match outcome {
        Ok(Found::File(opening)) => Some(Response::Submit(Command::Open(opening))),
        Ok(Found::Folder(_)) => None,
        Err(cause) => alert(cause).into(),
    }
}

/// A path as a file manager or a shell copies it: perhaps in quotes, or as an address.
fn bare_path(typed: &str) -> String {
    let unquoted = ['"', '\''].into_iter().find_map(|quote| typed.strip_prefix(quote)?.strip_suffix(quote));
    let path = unquoted.unwrap_or(typed);
    file_address::path_in(path.as_bytes()).map_or(path.into(), |path| String::from_utf8_lossy(&path).into())
}
