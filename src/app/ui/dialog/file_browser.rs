//! What Open and Save share: a field for a name, the list of one folder, and a preview of the selected file.

use std::path::is_separator;

use super::file_preview::FilePreview;
use crate::app::job::{
    FileAddress, FolderEntry, FolderListing, Found, Job, LONGEST_LINK, Location, Reply, RequestId, Saved,
};
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Button, CONTENT_WIDTH, Field, FieldId, Form, List, ListId, ListRow};
use crate::file_address;
use crate::scene::text::shortened_at_start;

pub const ROWS_IN_VIEW: usize = 12;
/// The width of the title that is left for the folder's name.
const FOLDER_NAME_WIDTH: i32 = CONTENT_WIDTH - 40;
const OPEN_HINT: &str = "Type part of a name, or type or paste a whole path.";
const SAVE_HINT: &str = ".rle keeps everything, and so does .mc, which suits huge patterns. .cells and .lif keep only the cells.\n\
     Pictures of the monitor: .png or .gif\n\
     Pictures of the cells alone: .plain.png, .plain.gif or .svg";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BrowserPurpose {
    Open,
    Save,
}

/// The file that the user has selected or typed.
pub struct ChosenFile {
    pub address: FileAddress,
    /// The name without any folder.
    pub name: String,
}

pub struct FileBrowser {
    purpose: BrowserPurpose,
    name_field: FieldId,
    list: ListId,
    preview: FilePreview,
    /// Whether the list has the files that are unlikely to be patterns.
    shows_all_files: bool,
    pub folder: Location,
    entries: Vec<FolderEntry>,
    /// The index in `entries` of each row.
    row_entries: Vec<usize>,
    /// The latest request to list, open or save.
    request: RequestId,
}

impl FileBrowser {
    /// Adds the browser's parts to a form, and asks for the first listing.
    pub fn add_to(
        form: &mut Form,
        purpose: BrowserPurpose,
        folder: &Location,
        rows_in_view: usize,
        context: &mut UiContext,
    ) -> Self {
        let first_listing = match purpose {
            BrowserPurpose::Open => Job::List(FileAddress::Chosen(folder.clone())),
            BrowserPurpose::Save => Job::ListForSaving(folder.clone()),
        };
        let browser = Self {
            purpose,
            name_field: form.add_field(Field::new("Name", "")),
            list: form.add_list(List::long(rows_in_view).with_preview()),
            preview: FilePreview::add_to(form),
            shows_all_files: false,
            folder: folder.clone(),
            entries: Vec::new(),
            row_entries: Vec::new(),
            request: context.outbox.start(first_listing),
        };
        form.add_button(Button::AllFiles);
        browser.update_title(form);
        browser
    }

    /// Makes the field long enough for any link.
    pub fn allow_links(&self, form: &mut Form) {
        form[self.name_field].most_characters = LONGEST_LINK;
    }

    pub fn typed_text(&self, form: &Form) -> String {
        form[self.name_field].text()
    }

    pub fn suggest_name(&self, form: &mut Form, name: &str) {
        form[self.name_field].suggest(name);
    }

    /// Starts a job in place of any that the browser was waiting for.
    pub fn start(&mut self, job: Job, context: &mut UiContext) {
        self.request = context.outbox.start(job);
    }

    pub fn awaits(&self, request: RequestId) -> bool {
        self.request == request || self.preview.awaits(request)
    }

    pub fn on_typed(&mut self, form: &mut Form, context: &mut UiContext) {
        self.fill_list(form);
        self.update_preview(form, context);
    }

    pub fn on_selected(&mut self, form: &mut Form, context: &mut UiContext) {
        if self.purpose == BrowserPurpose::Save
            && let Some(entry) = self.selected_entry(form)
            && !entry.is_folder
        {
            self.suggest_name(form, &entry.location.name);
        }
        self.update_preview(form, context);
    }

    /// Deals with a button that changes the list or enters a folder. Otherwise returns the file that the button is for.
    pub fn on_button(
        &mut self,
        form: &mut Form,
        button: Button,
        context: &mut UiContext,
    ) -> Option<ChosenFile> {
        if let Button::AllFiles | Button::Patterns = button {
            self.shows_all_files = button == Button::AllFiles;
            form.replace_button(
                button,
                if self.shows_all_files { Button::Patterns } else { Button::AllFiles },
            );
            self.on_typed(form, context);
            return None;
        }
        if let Some(entry) = self.selected_entry(form) {
            let address = FileAddress::Chosen(entry.location.clone());
            if !entry.is_folder {
                return Some(ChosenFile { address, name: entry.location.name.clone() });
            }
            self.start(Job::List(address), context);
            return None;
        }

        let path = plain_path(&form[self.name_field].text());
        if path.is_empty() {
            return None;
        }
        let address = FileAddress::Typed { folder: self.folder.clone(), text: path.clone() };
        if !is_spelt_as_folder(&path) {
            return Some(ChosenFile { address, name: last_component(&path).into() });
        }
        self.start(Job::List(address), context);
        None
    }

    /// Takes a preview or the listing of a folder. Any other reply is given back.
    pub fn on_reply(&mut self, form: &mut Form, reply: Reply, context: &mut UiContext) -> Option<Reply> {
        match reply {
            Reply::Previewed(outcome) => self.preview.on_reply(form, &outcome),
            Reply::Found(Ok(Found::Folder(listing))) | Reply::Saved(Ok(Saved::IsFolder(listing))) => {
                self.enter(form, listing);
                self.update_preview(form, context);
            }
            other => return Some(other),
        }
        None
    }

    fn enter(&mut self, form: &mut Form, listing: FolderListing) {
        let is_first_listing = self.entries.is_empty();
        if !is_first_listing {
            // A name to save under goes along into the next folder, where it is a suggestion and filters nothing.
            let typed = form[self.name_field].text();
            let led_here = is_spelt_as_folder(&typed) || last_component(&typed) == listing.folder.name;
            let keeps_name = self.purpose == BrowserPurpose::Save && !led_here;
            self.suggest_name(form, if keeps_name { &typed } else { "" });
        }
        self.folder = listing.folder;
        self.entries = listing.entries;
        self.update_title(form);
        self.fill_list(form);
    }

    fn update_title(&self, form: &mut Form) {
        let folder_name = shortened_at_start(&self.folder.full_name, FOLDER_NAME_WIDTH);
        form.title = match self.purpose {
            BrowserPurpose::Open => format!("Open in {folder_name}"),
            BrowserPurpose::Save => format!("Save in {folder_name}"),
        };
    }

    fn selected_entry(&self, form: &Form) -> Option<&FolderEntry> {
        let row = form[self.list].selected()?;
        Some(&self.entries[self.row_entries[row]])
    }

    /// What is typed narrows the list, and when opening also selects the likeliest file. A path does neither.
    fn fill_list(&mut self, form: &mut Form) {
        let typed = form[self.name_field].text();
        let is_path = typed.contains(is_separator);
        let is_filter = !is_path && !form[self.name_field].is_suggestion();
        let filter = if is_filter { typed.to_lowercase() } else { String::new() };

        let mut rows = Vec::new();
        self.row_entries.clear();
        for (index, entry) in self.entries.iter().enumerate() {
            let name = entry.location.name.to_lowercase();
            let is_listed = self.shows_all_files || entry.is_folder || entry.is_likely_pattern;
            if name == filter || (is_listed && name.contains(&filter)) {
                rows.push(row_for(entry));
                self.row_entries.push(index);
            }
        }
        let selects = self.purpose == BrowserPurpose::Open && !is_path;
        let selected = if selects { self.likeliest_row(&typed, &filter) } else { None };
        form[self.list].set_rows(rows, selected);
    }

    /// The row with exactly the typed name, or else with that name in another case, or else the first but "..".
    fn likeliest_row(&self, typed: &str, filter: &str) -> Option<usize> {
        let names = || self.row_entries.iter().map(|&index| self.entries[index].location.name.as_str());
        names()
            .position(|name| name == typed)
            .or_else(|| names().position(|name| name.to_lowercase() == filter))
            .or_else(|| names().position(|name| name != ".."))
    }

    fn update_preview(&mut self, form: &mut Form, context: &mut UiContext) {
        let Some(entry) = self.selected_entry(form) else {
            let hint = if self.purpose == BrowserPurpose::Save { SAVE_HINT } else { OPEN_HINT };
            self.preview.show_words(form, hint);
            return;
        };
        let name = entry.location.name.clone();
        if entry.is_folder {
            self.preview.show_words(form, &name);
        } else {
            let file = entry.location.clone();
            self.preview.show_file(form, &name, file, context);
        }
    }
}

fn row_for(entry: &FolderEntry) -> ListRow {
    let mut text = entry.location.name.clone();
    if entry.is_folder && !text.ends_with(is_separator) {
        text.push('/');
    }
    ListRow::item(text, "")
}

fn is_spelt_as_folder(path: &str) -> bool {
    path.ends_with(is_separator) || path == ".." || path == "~"
}

fn last_component(path: &str) -> &str {
    path.rsplit_once(is_separator).map_or(path, |(_, name)| name)
}

/// Undoes what a file manager or a shell does to a path when it copies it: quotes, or a `file:` address.
fn plain_path(typed: &str) -> String {
    let inside = |quote: char| typed.strip_prefix(quote)?.strip_suffix(quote);
    let path = inside('"').or(inside('\'')).unwrap_or(typed);
    match file_address::path_in(path.as_bytes()) {
        Some(bytes) => String::from_utf8_lossy(&bytes).into(),
        None => path.into(),
    }
}
