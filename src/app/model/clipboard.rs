//! Copies and pastes that are on their way.

use std::sync::Arc;

use super::news::News;
use crate::app::event::Outbox;
use crate::app::job::{Job, Outcome, RequestId};
use crate::life::Pattern;

#[derive(Default)]
pub struct Clipboard {
    copying: Option<(RequestId, Arc<Pattern>)>,
    pasting: Option<RequestId>,
}

impl Clipboard {
    pub fn copy(&mut self, pattern: Pattern, outbox: &mut Outbox) {
        let pattern = Arc::new(pattern);
        self.copying = Some((outbox.start(Job::Copy(pattern.clone())), pattern));
    }

    /// Asks the host, unless a copy has yet to reach it. Then that copy is what the user means.
    pub fn paste(&mut self, outbox: &mut Outbox) -> Option<Arc<Pattern>> {
        let copy = self.copying.as_ref().map(|(_, pattern)| pattern.clone());
        self.pasting = copy.is_none().then(|| outbox.start(Job::Paste));
        copy
    }

    /// The user has gone on to something else, and a paste that comes now would be a surprise.
    pub fn forget_paste(&mut self) {
        self.pasting = None;
    }

    pub fn wants_paste(&mut self, request: RequestId) -> bool {
        self.pasting.take_if(|pasting| *pasting == request).is_some()
    }

    pub fn learn_of_copy(&mut self, request: RequestId, outcome: Outcome<()>) -> Option<News> {
        let (_, pattern) = self.copying.take_if(|(copying, _)| *copying == request)?;
        Some(outcome.map_or_else(News::Refused, |()| News::Copied { cells: pattern.cells.population() }))
    }
}
