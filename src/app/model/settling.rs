//! Learns in advance how the world will settle, says so when it does, and times the screensaver.

use std::time::Duration;

use super::news::News;
use super::timeline::Timeline;
use super::undo_entry::UndoEntryId;
use crate::analysis::{DEFAULT_CAP, Stable};
use crate::app::event::Outbox;
use crate::app::job::{Fate, Job, RequestId};
use crate::life::Topology;

const LINGER: Duration = Duration::from_secs(4);
const FADE: Duration = Duration::from_millis(1200);
/// Looking ahead takes a few copies of the world, so larger ones go unwatched.
const LARGEST_WATCHED: u64 = 40 << 20;
const FURTHEST_LOOK: u64 = 1 << 24;
/// A gun costs more with every generation, and HashLife can leave any look ahead far behind.
const FURTHEST_ON_THE_PLANE: u64 = 1 << 17;

/// What is known about one chapter.
#[derive(Default)]
pub struct SettlingWatch {
    chapter: UndoEntryId,
    /// How far ahead of the chapter's start was last asked about.
    cap: u64,
    asking: Option<RequestId>,
    fate: Option<Fate>,
    announced: bool,
    /// How long the screensaver has been showing the finished soup.
    lingered: Duration,
}

impl SettlingWatch {
    /// Keeps up with the timeline, and asks to look further ahead if the present is catching up.
    pub fn sync(&mut self, timeline: &Timeline, outbox: &mut Outbox) {
        if self.chapter != timeline.entry().id {
            *self = Self { chapter: timeline.entry().id, ..Self::default() };
        }
        let start = &timeline.entry().start;
        let age = timeline.world().generation() - start.generation();
        if self.asking.is_some() || age <= self.cap / 2 || !matches!(self.fate, None | Some(Fate::Undecided))
        {
            return;
        }
        let furthest = if start.topology().size().is_none() { FURTHEST_ON_THE_PLANE } else { FURTHEST_LOOK };
        if start.memory() > LARGEST_WATCHED || self.cap >= furthest {
            self.fate = Some(Fate::Unknowable);
            return;
        }
        let first_look = match start.topology() {
            Topology::Open | Topology::Band { .. } => 1024,
            _ => (50_000_000 / start.generation_cost()).clamp(256, DEFAULT_CAP),
        };
        self.cap = first_look.max(age.saturating_mul(2)).max(2 * self.cap).min(furthest);
        self.asking = Some(outbox.start(Job::FindFate { start: start.clone(), cap: self.cap }));
    }

    pub fn on_reply(&mut self, request: RequestId, fate: Fate) {
        if self.asking == Some(request) {
            (self.fate, self.asking) = (Some(fate), None);
        }
    }

    /// How the world settled, if it has by `generation`.
    pub fn stable_by(&self, generation: u64) -> Option<Stable> {
        match self.fate {
            Some(Fate::Settles { stable, .. }) if stable.generation <= generation => Some(stable),
            _ => None,
        }
    }

    /// The news of settling, once each time that the world gets there.
    pub fn announcement(&mut self, timeline: &Timeline) -> Option<News> {
        let stable = self.stable_by(timeline.world().generation());
        let is_news = !std::mem::replace(&mut self.announced, stable.is_some());
        // A pattern that was periodic to begin with has nothing to announce.
        stable
            .filter(|stable| is_news && stable.generation > timeline.entry().start.generation())
            .and_then(|_| self.summary())
    }

    pub fn summary(&self) -> Option<News> {
        let Fate::Settles { stable, dies_out, commonest } = self.fate.clone()? else { return None };
        Some(News::Settled { stable, dies_out, commonest })
    }

    /// Whether the screensaver should move on: the soup has settled, or has had its chance to.
    pub fn is_over(&self, generation: u64) -> bool {
        let gave_up = !matches!(self.fate, Some(Fate::Settles { .. })) && generation >= DEFAULT_CAP;
        self.stable_by(generation).is_some()
            || (gave_up && (self.cap >= DEFAULT_CAP || self.asking.is_none()))
    }

    /// Passes the screensaver's time, or resets it if `elapsed` is none. True when a new soup is due.
    pub fn linger(&mut self, elapsed: Option<Duration>) -> bool {
        self.lingered = elapsed.map_or(Duration::ZERO, |elapsed| self.lingered + elapsed.min(FADE));
        self.lingered >= LINGER + FADE
    }

    /// The brightness of the cells, which falls to 0 before the new soup.
    pub fn level(&self) -> f32 {
        (LINGER + FADE).saturating_sub(self.lingered).div_duration_f32(FADE).min(1.0)
    }
}
