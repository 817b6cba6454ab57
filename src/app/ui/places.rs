//! Where the user has been among the files and in the library, and Page Up and Page Down from there.

use std::path::{Path, PathBuf};

use super::intent::Context;
use crate::app::Origin;
use crate::app::job::{Job, Opening, RequestId};
use crate::app::model::Command;
use crate::formats::{LIBRARY, Loaded, is_zip_name};
use crate::life::Pattern;

/// Where a dialog stands, to come back to.
pub enum Bookmark {
    Folder(PathBuf),
    /// An index into the library.
    LibraryPattern(usize),
}

pub struct Places {
    /// Where the file dialogs open.
    pub folder: PathBuf,
    /// The last folder that a file was opened from or saved in.
    pub used_folder: Option<PathBuf>,
    pub classic: usize,
    /// The file that is being read with no dialog, and how many files away it is.
    paging: Option<(RequestId, isize)>,
}

impl Places {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, used_folder: None, classic: 0, paging: None }
    }

    pub fn keep(&mut self, bookmark: Bookmark) {
        match bookmark {
            Bookmark::Folder(folder) => self.folder = folder,
            Bookmark::LibraryPattern(classic) => self.classic = classic,
        }
    }

    /// The file dialogs open beside the file that is on the screen, however it came there.
    pub fn go_beside(&mut self, origin: &Origin) {
        if let Some(folder) = origin.path.as_deref().and_then(Path::parent) {
            self.folder = folder.into();
        }
    }

    /// Nothing is saved into a zip.
    pub fn folder_to_save_in(&self) -> &Path {
        self.folder
            .ancestors()
            .filter(|folder| is_zip_name(folder))
            .last()
            .and_then(Path::parent)
            .unwrap_or(&self.folder)
    }

    pub fn note_use_of(&mut self, file: &Path) {
        self.used_folder = file.parent().map(Into::into);
    }

    /// Opens the next pattern of the open file's folder, or else of the library. Returns why not.
    pub fn turn_page(&mut self, forward: bool, context: &mut Context) -> Option<&'static str> {
        let (origin, step) = (context.model.origin(), if forward { 1 } else { -1 });
        if let Some(path) = origin.path.clone() {
            let steps = self.paging.map_or(0, |(_, steps)| steps) + step;
            self.paging = Some((context.outbox.start(Job::OpenNeighbour { path, steps }), steps));
            return None;
        }
        let shown = LIBRARY.iter().position(|classic| classic.pattern.credits == *origin.credits);
        let next = shown.map_or(Some(self.classic), |shown| shown.checked_add_signed(step));
        let Some(next) = next.filter(|&next| next < LIBRARY.len()) else {
            return Some(if forward {
                "This is the last in the library"
            } else {
                "This is the first in the library"
            });
        };
        self.classic = next;
        context.command(opening(&LIBRARY[next].pattern));
        None
    }

    pub fn open(&mut self, path: PathBuf, context: &mut Context) {
        self.paging = Some((context.outbox.start(Job::Open(path)), 0));
    }

    pub fn stop_paging(&mut self) {
        self.paging = None;
    }

    pub fn was_paging(&mut self, request: RequestId) -> bool {
        self.paging.take_if(|(paging, _)| *paging == request).is_some()
    }
}

pub fn opening(pattern: &Pattern) -> Command {
    let origin = Origin { credits: pattern.credits.clone().into(), ..Origin::default() };
    Command::Open(Opening::new(Loaded { pattern: pattern.clone(), warnings: Vec::new() }, origin))
}
