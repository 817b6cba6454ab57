//! Where the user has been among the files and in the library, and Page Up and Page Down from there.

use super::context::UiContext;
use crate::app::Origin;
use crate::app::job::{FileSource, Job, Location, Opening, RequestId, StoredFile};
use crate::app::model::Command;
use crate::formats::{LIBRARY, Loaded};
use crate::life::Pattern;

/// Where a dialog stands, to come back to.
pub enum Bookmark {
    Folder(Location),
    /// An index into the library.
    LibraryPattern(usize),
}

pub struct Browsing {
    /// Where the file dialogs open.
    pub folder: Location,
    /// The last folder that a file was opened from or saved in.
    pub used_folder: Option<Location>,
    pub classic: usize,
    /// The file that is being read with no dialog, and how many files away it is.
    paging: Option<(RequestId, i64)>,
}

impl Browsing {
    pub fn new(folder: Location) -> Self {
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
        if let Some(file) = &origin.file {
            self.folder = file.folder.clone();
        }
    }

    pub fn note_use_of(&mut self, file: &StoredFile) {
        self.used_folder = Some(file.folder.clone());
    }

    /// Opens the next pattern of the open file's folder, or else of the library. Returns why not.
    pub fn turn_page(&mut self, forward: bool, context: &mut UiContext) -> Option<&'static str> {
        let (origin, step) = (context.model.origin(), if forward { 1 } else { -1 });
        if let Some(file) = origin.file.clone() {
            let steps = self.paging.map_or(0, |(_, steps)| steps) + step;
            self.paging = Some((context.outbox.start(Job::OpenNeighbour { file, steps }), steps));
            return None;
        }
        let shown = LIBRARY.iter().position(|classic| classic.pattern.credits == *origin.credits);
        let next = shown.map_or(Some(self.classic), |shown| shown.checked_add_signed(step as isize));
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

    pub fn open(&mut self, file: FileSource, context: &mut UiContext) {
        self.paging = Some((context.outbox.start(Job::Open(file)), 0));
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
