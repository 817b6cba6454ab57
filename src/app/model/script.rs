//! The script of the present world: keeps it read, and carries out its STOP and LOOP.

use std::sync::Arc;

use super::Model;
use super::news::News;
use crate::formats::script::Script;
use crate::life::Credits;

/// A script, and the credits that it was read from.
#[derive(Default)]
pub struct ParsedScript {
    script: Script,
    credits: Arc<Credits>,
}

impl Model {
    pub fn script(&self) -> &Script {
        &self.script.script
    }

    /// A machine is known by its credits, so its circuit comes and goes with them too.
    pub(super) fn sync_script(&mut self) {
        let credits = match &self.challenge {
            Some(open) => &open.credits,
            None => &self.timeline.entry().origin.credits,
        };
        if Arc::ptr_eq(credits, &self.script.credits) {
            return;
        }
        self.script =
            ParsedScript { script: Script::in_comments(&credits.comments), credits: credits.clone() };
        self.find_circuit();
    }

    /// The generations of STOP and LOOP. They were meant for the pattern as it came, and a challenge must be free to run.
    fn stop_and_loop(&self) -> (Option<u64>, Option<u64>) {
        if self.origin().is_drawn || self.challenge.is_some() {
            return (None, None);
        }
        (self.script().stop_at, self.script().loop_at)
    }

    /// How far a running world may go before the script has something to do.
    pub(super) fn generations_to_next_command(&self) -> u64 {
        let now = self.world().generation();
        let (stop_at, loop_at) = self.stop_and_loop();
        let next = [stop_at, loop_at].into_iter().flatten().filter(|&generation| generation > now).min();
        next.map_or(u64::MAX, |generation| generation - now)
    }

    /// Call this when a frame is due. Returns whether the frame is to show the start again.
    pub(super) fn loop_if_due(&mut self) -> bool {
        let (_, loop_at) = self.stop_and_loop();
        let entry = self.timeline.entry();
        if loop_at != Some(self.world().generation()) || !entry.has_run() {
            return false;
        }
        self.timeline.seek(entry.start.generation());
        self.pace.restart_frame();
        true
    }

    /// Call this when a running world has advanced.
    pub(super) fn stop_if_due(&mut self) {
        let generation = Some(self.world().generation());
        let (stop_at, loop_at) = self.stop_and_loop();
        if stop_at == generation {
            self.pace.pause();
            self.news.push(News::StoppedByScript);
        } else if loop_at == generation {
            // The last generation of a loop has a frame of its own.
            self.pace.restart_frame();
        }
    }
}
