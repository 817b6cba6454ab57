//! What Save has in a web page, in place of a folder: a field for a name, and a list of formats.

use super::file_browser::ChosenFile;
use crate::app::job::{FileAddress, Job, Location, RequestId};
use crate::app::ui::context::UiContext;
use crate::app::ui::form::{Field, FieldId, Form, List, ListId, ListRow};

const FORMATS: [(&str, &str); 9] = [
    (".rle", "Keeps everything; any Life program opens it"),
    (".mc", "Keeps everything, and suits huge patterns"),
    (".cells", "Only the cells, as a picture in text"),
    (".lif", "Only the cells, as a list"),
    (".png", "A picture of the monitor"),
    (".gif", "A moving picture of the monitor"),
    (".plain.png", "A picture of the cells alone"),
    (".plain.gif", "A moving picture of the cells alone"),
    (".svg", "The cells alone, for print"),
];

pub struct DownloadName {
    field: FieldId,
    list: ListId,
    folder: Location,
    request: Option<RequestId>,
}

impl DownloadName {
    pub fn add_to(form: &mut Form, folder: &Location, suggested_name: &str) -> Self {
        let field = form.add_field(Field::new("Name", suggested_name));
        let list = form.add_list(List::new(FORMATS.len()).with_details_at(60));
        let rows = FORMATS.iter().map(|&(extension, purpose)| ListRow::item(extension, purpose)).collect();
        form[list].set_rows(rows, format_row(suggested_name));
        Self { field, list, folder: folder.clone(), request: None }
    }

    pub fn on_typed(&self, form: &mut Form) {
        let row = format_row(&form[self.field].text());
        form[self.list].select(row);
    }

    /// Gives the name the extension of the selected format.
    pub fn on_selected(&self, form: &mut Form) {
        let Some(row) = form[self.list].selected() else { return };
        let name = form[self.field].text();
        let old_extension = format_row(&name).map_or("", |old_row| FORMATS[old_row].0);
        let stem = name.strip_suffix(old_extension).unwrap_or(&name);
        let (extension, _) = FORMATS[row];
        form[self.field].suggest(&format!("{stem}{extension}"));
    }

    /// None while no name is typed.
    pub fn chosen_file(&self, form: &Form) -> Option<ChosenFile> {
        let name = form[self.field].text();
        if name.is_empty() {
            return None;
        }
        Some(ChosenFile {
            address: FileAddress::Typed { folder: self.folder.clone(), text: name.clone() },
            name,
        })
    }

    pub fn start(&mut self, job: Job, context: &mut UiContext) {
        self.request = Some(context.outbox.start(job));
    }

    pub fn awaits(&self, request: RequestId) -> bool {
        self.request == Some(request)
    }
}

/// The search is from the end, so that `.plain.png` is not taken for `.png`.
fn format_row(name: &str) -> Option<usize> {
    FORMATS.iter().rposition(|(extension, _)| name.ends_with(extension))
}
