//! Where the user is among the files and in the library, and the opening of patterns without a dialog.

use super::context::UiContext;
use crate::app::Origin;
use crate::app::job::{FileSource, Job, Location, Opening, RequestId, StoredFile};
use crate::app::model::Command;
use crate::formats::challenge::{Course, Draft};
use crate::formats::{LIBRARY, LoadedPattern};
use crate::life::Pattern;

/// Where a dialog stands, so that it can open there again.
pub enum Bookmark {
    Folder(Location),
    LibraryIndex(usize),
    Draft(LastDraft),
}

/// What was last typed to make a challenge.
pub struct LastDraft {
    pub draft: Draft,
    /// The text of the challenge that came of it. It is empty if none did.
    pub source: String,
}

/// A file that is being read without a dialog.
struct PendingOpen {
    request: RequestId,
    /// How many files away from the open one it is. Presses of Page Down add up while a slow file is read.
    steps: i64,
}

pub struct Browsing {
    /// Where the file dialogs open.
    pub folder: Location,
    /// The last folder that a file was opened from or saved in.
    pub last_used_folder: Option<Location>,
    /// The pattern that the library opens at.
    pub library_index: usize,
    /// The last challenges that came from a file or a link.
    pub own_course: Option<Course>,
    pub draft: Option<LastDraft>,
    pending_open: Option<PendingOpen>,
}

impl Browsing {
    pub fn new(folder: Location) -> Self {
        Self {
            folder,
            last_used_folder: None,
            library_index: 0,
            own_course: None,
            draft: None,
            pending_open: None,
        }
    }

    pub fn keep(&mut self, bookmark: Bookmark) {
        match bookmark {
            Bookmark::Folder(folder) => self.folder = folder,
            Bookmark::LibraryIndex(index) => self.library_index = index,
            Bookmark::Draft(draft) => self.draft = Some(draft),
        }
    }

    /// Makes the file dialogs open beside the file that a world came from, if there is one.
    pub fn go_to_folder_of(&mut self, origin: &Origin) {
        if let Some(file) = &origin.file {
            self.folder = file.folder.clone();
        }
    }

    pub fn note_use_of(&mut self, file: &StoredFile) {
        self.last_used_folder = Some(file.folder.clone());
    }

    pub fn open(&mut self, file: FileSource, context: &mut UiContext) {
        self.pending_open = Some(PendingOpen { request: context.outbox.start(Job::Open(file)), steps: 0 });
    }

    /// Opens the next or the previous pattern in the open file's folder, or else in the library.
    pub fn open_neighbour(&mut self, forward: bool, context: &mut UiContext) -> Result<(), &'static str> {
        let Some(file) = context.model.origin().file.clone() else {
            return self.open_neighbour_in_library(forward, context);
        };
        let earlier_steps = self.pending_open.as_ref().map_or(0, |pending| pending.steps);
        let steps = if forward { earlier_steps + 1 } else { earlier_steps - 1 };
        let request = context.outbox.start(Job::OpenNeighbour { file, steps });
        self.pending_open = Some(PendingOpen { request, steps });
        Ok(())
    }

    fn open_neighbour_in_library(
        &mut self,
        forward: bool,
        context: &mut UiContext,
    ) -> Result<(), &'static str> {
        let credits = &*context.model.origin().credits;
        let shown = LIBRARY.iter().position(|entry| entry.pattern.credits == *credits);
        self.library_index = match shown {
            None => self.library_index,
            Some(index) if forward && index + 1 == LIBRARY.len() => {
                return Err("This is the last in the library");
            }
            Some(index) if forward => index + 1,
            Some(0) => return Err("This is the first in the library"),
            Some(index) => index - 1,
        };
        context.command(command_to_open(LIBRARY[self.library_index].pattern.clone()));
        Ok(())
    }

    pub fn is_opening_neighbour(&self) -> bool {
        self.pending_open.as_ref().is_some_and(|pending| pending.steps != 0)
    }

    /// Makes sure that a file which is still being read never opens.
    pub fn cancel_opening(&mut self) {
        self.pending_open = None;
    }

    /// Returns whether a request is the one that was waited for, and if so stops waiting.
    pub fn finish_opening(&mut self, request: RequestId) -> bool {
        self.pending_open.take_if(|pending| pending.request == request).is_some()
    }
}

/// The command that opens a pattern which comes from no file.
pub fn command_to_open(pattern: Pattern) -> Command {
    let origin = Origin { credits: pattern.credits.clone().into(), ..Origin::default() };
    Command::Open(Opening::new(LoadedPattern::new(pattern), origin))
}
