//! Learns in advance when the world will settle, so that the app can say so at the very generation.
//!
//! A background job runs a copy of the present entry's start some way ahead. If that finds no end, and the visible
//! world has come half as far, another job looks twice as far.

use super::news::News;
use super::timeline::Timeline;
use super::undo_entry::UndoEntryId;
use crate::analysis::{DEFAULT_CAP, Stable};
use crate::app::event::Outbox;
use crate::app::job::{Fate, Job, RequestId};
use crate::life::{Topology, World};

/// Looking ahead takes a few copies of the world, so one of more bytes than this is not looked into.
const LARGEST_WORLD: u64 = 40 << 20;
/// The most generations that are looked through on a bounded board.
const FURTHEST_ON_A_BOARD: u64 = 1 << 24;
/// The open plane gets fewer: a gun costs more with every generation, and HashLife can outrun any look ahead.
const FURTHEST_ON_THE_PLANE: u64 = 1 << 17;
/// The nanoseconds that the first look ahead on a board may take.
const FIRST_LOOK_COST: u64 = 50_000_000;
/// The generations that the first look ahead goes through even on a slow board.
const SHORTEST_FIRST_LOOK: u64 = 256;
/// The generations of the first look ahead where cells can spread without end.
const FIRST_LOOK_WITHOUT_EDGES: u64 = 1024;

/// What is known of the future of one undo entry.
#[derive(Default)]
pub struct SettlingWatch {
    entry: UndoEntryId,
    /// How many generations past the entry's start the last job was to look.
    cap: u64,
    request: Option<RequestId>,
    fate: Option<Fate>,
    is_announced: bool,
}

impl SettlingWatch {
    /// Keeps up with the timeline, and asks to look further ahead if the present is catching up.
    pub fn sync(&mut self, timeline: &Timeline, outbox: &mut Outbox) {
        let entry = timeline.entry();
        if self.entry != entry.id {
            *self = Self { entry: entry.id, ..Self::default() };
        }
        let age = timeline.world().generation() - entry.start.generation();
        let is_decided = matches!(self.fate, Some(Fate::Settles { .. } | Fate::Unknowable));
        if is_decided || self.request.is_some() || age <= self.cap / 2 {
            return;
        }

        let is_bounded = entry.start.topology().size().is_some();
        let furthest = if is_bounded { FURTHEST_ON_A_BOARD } else { FURTHEST_ON_THE_PLANE };
        if entry.start.memory() > LARGEST_WORLD || self.cap >= furthest {
            self.fate = Some(Fate::Unknowable);
            return;
        }
        let twice_as_far = age.max(self.cap).saturating_mul(2);
        self.cap = first_cap(&entry.start).max(twice_as_far).min(furthest);
        self.request = Some(outbox.start(Job::FindFate { start: entry.start.clone(), cap: self.cap }));
    }

    pub fn on_reply(&mut self, request: RequestId, fate: Fate) {
        if self.request == Some(request) {
            self.request = None;
            self.fate = Some(fate);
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
    pub fn take_announcement(&mut self, timeline: &Timeline) -> Option<News> {
        let Some(stable) = self.stable_by(timeline.world().generation()) else {
            self.is_announced = false;
            return None;
        };
        if self.is_announced {
            return None;
        }
        self.is_announced = true;
        // A pattern that was periodic to begin with has nothing to announce.
        if stable.generation <= timeline.entry().start.generation() {
            return None;
        }
        self.settled_news()
    }

    /// How the world ends, if that is known.
    pub fn settled_news(&self) -> Option<News> {
        let Some(Fate::Settles { stable, dies_out, commonest }) = self.fate.clone() else { return None };
        Some(News::Settled { stable, dies_out, commonest })
    }

    /// Whether the screensaver should move on: the soup has settled, or has had its chance to.
    pub fn is_soup_finished(&self, generation: u64) -> bool {
        if let Some(Fate::Settles { stable, .. }) = self.fate {
            return stable.generation <= generation;
        }
        let awaits_an_answer = self.request.is_some() && self.cap < DEFAULT_CAP;
        generation >= DEFAULT_CAP && !awaits_an_answer
    }
}

/// How far the first job looks. Where cells can spread, the cost of later generations cannot be foreseen.
fn first_cap(start: &World) -> u64 {
    match start.topology() {
        Topology::Open | Topology::Band { .. } => FIRST_LOOK_WITHOUT_EDGES,
        _ => (FIRST_LOOK_COST / start.generation_cost()).clamp(SHORTEST_FIRST_LOOK, DEFAULT_CAP),
    }
}
