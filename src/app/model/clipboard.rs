//! Copies and pastes that are on their way.

use super::news::News;
use crate::app::action::PasteAs;
use crate::app::event::Outbox;
use crate::app::job::{Clip, Job, Outcome, RequestId};
use crate::formats::{self, Loaded};

#[derive(Default)]
pub struct Clipboard {
    copying: Option<(RequestId, Clip)>,
    pasting: Option<(RequestId, PasteAs)>,
}

impl Clipboard {
    pub fn copy(&mut self, clip: Clip, outbox: &mut Outbox) {
        self.copying = Some((outbox.start(Job::Copy(clip.clone())), clip));
    }

    /// Asks the host, unless a copy has yet to reach it. Then that copy is what the user means.
    pub fn paste(&mut self, purpose: PasteAs, outbox: &mut Outbox) -> Option<Loaded> {
        let copy = self.copying.as_ref().and_then(|(_, clip)| match clip {
            Clip::Cells(pattern) => Some(Loaded { pattern: (**pattern).clone(), warnings: Vec::new() }),
            Clip::Apgcode(code) => formats::read(code.as_bytes().into(), None).ok(),
        });
        self.pasting = copy.is_none().then(|| (outbox.start(Job::Paste), purpose));
        copy
    }

    /// The user has gone on to something else, and a paste that comes now would be a surprise.
    pub fn forget_paste(&mut self) {
        self.pasting = None;
    }

    /// None if it is no longer wanted.
    pub fn purpose_of(&mut self, request: RequestId) -> Option<PasteAs> {
        self.pasting.take_if(|(pasting, _)| *pasting == request).map(|(_, purpose)| purpose)
    }

    pub fn learn_of_copy(&mut self, request: RequestId, outcome: Outcome<()>) -> Option<News> {
        let (_, clip) = self.copying.take_if(|(copying, _)| *copying == request)?;
        Some(outcome.map_or_else(News::Refused, |()| News::Copied(clip)))
    }
}
