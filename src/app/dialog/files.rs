//! The file browser, for opening and for saving.

use std::path::{Path, PathBuf};

use super::{Dialog, Face, Preview, Purpose, Request, Signal};
use crate::app::{Effect, FolderEntry};
use crate::formats::{Format, printable};
use crate::life::Pattern;
use crate::scene::form::{Field, Form, List, Row};

/// The characters of the folder's path that fit in the title.
const PATH_COLUMNS: usize = 28;

struct Browser {
    is_saving: bool,
    folder: PathBuf,
    entries: Vec<FolderEntry>,
    /// The index in `entries` of each row.
    shown: Vec<usize>,
}

/// Opens a file, or if `saving` holds a caption to make a name from, saves one.
pub fn files(folder: PathBuf, saving: Option<String>) -> Dialog {
    let name = saving.as_ref().map_or(String::new(), |caption| {
        let stem = caption.strip_suffix(".rle").unwrap_or(caption).to_lowercase();
        let words: Vec<_> =
            stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        format!("{}.rle", if words.is_empty() { "pattern".into() } else { words.join("-") })
    });
    let verb = if saving.is_some() { "Save" } else { "Open" };
    let form = Form {
        title: verb.into(),
        field: Some(Field::offering("Name", &name)),
        list: Some(List { height: 11, ..List::default() }),
        has_preview: true,
        text_lines: 4,
        buttons: vec![verb, "Cancel"],
        ..Form::default()
    };
    Dialog::new(form, Browser { is_saving: saving.is_some(), folder, entries: Vec::new(), shown: Vec::new() })
}

impl Browser {
    fn chosen(&self, form: &Form) -> Option<&FolderEntry> {
        Some(&self.entries[self.shown[form.selected()?]])
    }

    /// When opening, what is typed narrows the list, and the likeliest file is selected.
    fn fill_list(&mut self, form: &mut Form) {
        let wanted = if self.is_saving { String::new() } else { form.typed().to_lowercase() };
        let name = |index: usize| self.entries[index].name.to_string_lossy();
        let shown: Vec<_> =
            (0..self.entries.len()).filter(|&index| name(index).to_lowercase().contains(&wanted)).collect();
        let rows = shown.iter().map(|&index| {
            Row::item(printable(&name(index)) + if self.entries[index].is_folder { "/" } else { "" }, "")
        });
        let exact = shown.iter().position(|&index| name(index).to_lowercase() == wanted);
        let likeliest = exact.or(shown.iter().position(|&index| name(index) != ".."));
        form.set_rows(rows.collect(), likeliest.filter(|_| !self.is_saving));
        self.shown = shown;
    }

    fn describe_choice(&self, face: &mut Face) -> Option<Request> {
        face.preview = None;
        let Some(entry) = self.chosen(&face.form) else {
            face.form.text = match self.is_saving {
                true => "A .rle file keeps everything. .cells and .lif keep only the cells.".into(),
                false => "Type part of a name, or a whole path.".into(),
            };
            return None;
        };
        face.form.text = printable(&entry.name.to_string_lossy());
        (!entry.is_folder).then(|| Request::Host(Effect::Preview(self.folder.join(&entry.name))))
    }

    fn accept(&self, form: &Form) -> Option<Request> {
        let typed = form.typed();
        let (mut path, is_folder) = match self.chosen(form) {
            Some(entry) => (self.folder.join(&entry.name), entry.is_folder),
            None if typed.is_empty() => return None,
            // The host expands a leading tilde, so that must stay at the front.
            None => (
                if Path::new(&typed).starts_with("~") {
                    typed.clone().into()
                } else {
                    self.folder.join(&typed)
                },
                typed.ends_with(std::path::is_separator) || typed == ".." || typed == "~",
            ),
        };
        if is_folder || !self.is_saving {
            return Some(Request::Host(Effect::Open(path)));
        }
        if Format::of_path(&path).is_none() {
            path.as_mut_os_string().push(".rle");
        }
        Some(Request::Save { path, overwrite: false })
    }

    fn enter(&mut self, form: &mut Form, folder: PathBuf, entries: Vec<FolderEntry>) {
        let path: Vec<char> = printable(&folder.to_string_lossy()).chars().collect();
        let cut = path.len().saturating_sub(PATH_COLUMNS);
        let tail: String = path[cut..].iter().collect();
        form.title = format!("{} in {}{tail}", form.buttons[0], if cut > 0 { "…" } else { "" });
        let typed = form.typed();
        if self.folder != folder
            && (!self.is_saving || typed.ends_with(std::path::is_separator) || typed == "..")
        {
            form.offer("");
        }
        (self.folder, self.entries) = (folder, entries);
    }
}

fn description(pattern: &Pattern) -> String {
    let size = pattern.cells.bounds().map(|bounds| format!(", {}x{}", bounds.width(), bounds.height()));
    let credits = &pattern.credits;
    let author = credits.author.iter().map(|author| format!("By {author}."));
    let words: Vec<String> = author.chain(credits.comments.iter().take(4).cloned()).collect();
    let (cells, rule) = (pattern.cells.population(), pattern.rule.unwrap_or_default());
    format!("{cells} cells{}, {rule}\n{}", size.unwrap_or_default(), words.join(" "))
}

impl Purpose for Browser {
    fn react(&mut self, face: &mut Face, signal: Signal) -> Option<Request> {
        match signal {
            Signal::Pressed(_) => return self.accept(&face.form),
            Signal::Previewed(path, pattern) => {
                let entry = self.chosen(&face.form).filter(|entry| self.folder.join(&entry.name) == path)?;
                let about = pattern.as_ref().map_or_else(String::clone, description);
                face.form.text = format!("{}\n{about}", printable(&entry.name.to_string_lossy()));
                face.preview =
                    pattern.ok().and_then(|pattern| Preview::new(&pattern, face.form.placement().preview));
                return None;
            }
            Signal::Listed(folder, entries) => {
                self.enter(&mut face.form, folder, entries);
                self.fill_list(&mut face.form);
            }
            Signal::Typed => self.fill_list(&mut face.form),
            Signal::Selected => {
                if let Some(entry) =
                    self.chosen(&face.form).filter(|entry| self.is_saving && !entry.is_folder)
                {
                    face.form.offer(&printable(&entry.name.to_string_lossy()));
                }
            }
        }
        self.describe_choice(face)
    }
}
