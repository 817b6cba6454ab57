//! Learns in advance how the world will settle, says so when it does, and times the screensaver.

use std::time::Duration;

use super::event::{ChapterId, Effect, Fate};
use super::timeline::Timeline;
use crate::analysis::{DEFAULT_CAP, Stable};
use crate::life::Topology;

const LINGER: Duration = Duration::from_secs(4);
const FADE: Duration = Duration::from_millis(1200);
/// Looking ahead takes a few copies of the world, so larger ones go unwatched.
const LARGEST_WATCHED: u64 = 40 << 20;
const FURTHEST_LOOK: u64 = 1 << 24;

/// What is known about one chapter.
#[derive(Default)]
pub struct Watcher {
    chapter: ChapterId,
    /// How far ahead of the chapter's start was last asked about.
    cap: u64,
    is_waiting: bool,
    fate: Option<Fate>,
    announced: bool,
    /// How long the screensaver has been showing the finished soup.
    lingered: Duration,
}

impl Watcher {
    /// Keeps up with the timeline, and asks to look further ahead if the present is catching up.
    pub fn follow(&mut self, timeline: &Timeline) -> Option<Effect> {
        if self.chapter != timeline.chapter() {
            *self = Self { chapter: timeline.chapter(), ..Self::default() };
        }
        let start = timeline.start();
        let age = timeline.world().generation() - start.generation();
        if self.is_waiting || age <= self.cap / 2 || !matches!(self.fate, None | Some(Fate::Undecided)) {
            return None;
        }
        if start.memory() > LARGEST_WATCHED || self.cap >= FURTHEST_LOOK {
            self.fate = Some(Fate::Unknowable);
            return None;
        }
        let first_look = match start.topology() {
            Topology::Open => 1024,
            _ => (50_000_000 / start.generation_cost()).clamp(256, DEFAULT_CAP),
        };
        self.cap = first_look.max(age.saturating_mul(2)).max(2 * self.cap).min(FURTHEST_LOOK);
        self.is_waiting = true;
        Some(Effect::FindFate { chapter: self.chapter, start: start.clone(), cap: self.cap })
    }

    pub fn learn(&mut self, chapter: ChapterId, fate: Fate) {
        if chapter == self.chapter {
            (self.fate, self.is_waiting) = (Some(fate), false);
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
    pub fn announcement(&mut self, timeline: &Timeline) -> Option<String> {
        let stable = self.stable_by(timeline.world().generation());
        let is_news = !std::mem::replace(&mut self.announced, stable.is_some());
        // A pattern that was periodic to begin with has nothing to announce.
        stable
            .filter(|stable| is_news && stable.generation > timeline.start().generation())
            .and_then(|_| self.summary())
    }

    pub fn summary(&self) -> Option<String> {
        let Some(Fate::Settles { stable: Stable { generation, period }, dies_out, commonest }) = &self.fate
        else {
            return None;
        };
        let objects: Vec<_> = commonest.iter().map(|(count, name)| format!("{name} {count}")).collect();
        Some(match (dies_out, period) {
            (true, _) => format!("Died out at generation {generation}"),
            (_, 1) => format!("Settled at generation {generation}\nNothing moves\n{}", objects.join(", ")),
            _ => format!(
                "Settled at generation {generation}\nIt repeats with period {period}\n{}",
                objects.join(", ")
            ),
        })
    }

    /// Whether the screensaver should move on: the soup has settled, or has had its chance to.
    pub fn is_over(&self, generation: u64) -> bool {
        let gave_up = !matches!(self.fate, Some(Fate::Settles { .. })) && generation >= DEFAULT_CAP;
        self.stable_by(generation).is_some() || (gave_up && (self.cap >= DEFAULT_CAP || !self.is_waiting))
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
