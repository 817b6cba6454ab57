//! The copy and the paste that the front end has yet to answer.

use super::news::News;
use crate::app::action::PasteAs;
use crate::app::event::Outbox;
use crate::app::job::{Clip, Job, Outcome, RequestId};
use crate::formats::{self, LoadedPattern};
use crate::life::{Pattern, PatternCells, World};

#[derive(Default)]
pub struct ClipboardRequests {
    copy: Option<(RequestId, Clip)>,
    paste: Option<(RequestId, PasteAs)>,
}

impl ClipboardRequests {
    pub fn copy(&mut self, clip: Clip, outbox: &mut Outbox) {
        let request = outbox.start(Job::Copy(clip.clone()));
        self.copy = Some((request, clip));
    }

    /// Copies some of a world's cells, with what they need to go on as they would have there.
    pub fn copy_cells(&mut self, cells: PatternCells, world: &World, outbox: &mut Outbox) {
        let mut pattern = Pattern { cells, rule: Some(world.rule()), ..Pattern::default() };
        // Under a rule that flashes, the same cells go on differently from an odd generation than from an even one.
        if World::check_rule(world.topology(), world.rule()).is_ok_and(|rule| rule.alternates()) {
            pattern.generation = world.generation() % 2;
        }
        self.copy(Clip::Cells(pattern.into()), outbox);
    }

    /// Asks the front end for the clipboard. But a copy that has yet to reach the clipboard is what the user means,
    /// and is returned at once.
    pub fn paste(&mut self, purpose: PasteAs, outbox: &mut Outbox) -> Option<LoadedPattern> {
        if let Some(copy) = self.pending_copy() {
            self.paste = None;
            return Some(copy);
        }
        self.paste = Some((outbox.start(Job::Paste), purpose));
        None
    }

    fn pending_copy(&self) -> Option<LoadedPattern> {
        let (_, clip) = self.copy.as_ref()?;
        match clip {
            Clip::Cells(pattern) => Some(LoadedPattern::new(Pattern::clone(pattern))),
            Clip::Apgcode(code) => formats::read(code.as_bytes().into(), None).ok(),
        }
    }

    /// The user has gone on to something else, and a paste that came now would be a surprise.
    pub fn forget_paste(&mut self) {
        self.paste = None;
    }

    /// What a paste that has come was asked for as. None if it is not wanted any more.
    pub fn on_pasted(&mut self, request: RequestId) -> Option<PasteAs> {
        let (_, purpose) = self.paste.take_if(|(pending, _)| *pending == request)?;
        Some(purpose)
    }

    pub fn on_copied(&mut self, request: RequestId, outcome: Outcome<()>) -> Option<News> {
        let (_, clip) = self.copy.take_if(|(pending, _)| *pending == request)?;
        match outcome {
            Ok(()) => Some(News::Copied(clip)),
            Err(cause) => Some(News::Refused(cause)),
        }
    }
}
