//! Takes in a pattern from a file, a link or the clipboard, either as the world or as a floating piece.

use super::news::{Arrival, News};
use super::{Model, worlds};
use crate::app::action::PasteAs;
use crate::app::{Opening, ScriptedView};
use crate::formats::LoadedPattern;
use crate::life::WorldError;

impl Model {
    pub(super) fn open(&mut self, opening: Opening) -> Result<News, WorldError> {
        let Opening { loaded, mut origin, view } = opening;
        if let Some(course) = loaded.course {
            return self.begin_challenge(course);
        }
        let world = loaded.pattern.to_world(self.world().memory_limit())?;
        origin.note_drawn_area(loaded.drawn_area);
        let scripted = ScriptedView::on_opening(&mut origin, loaded.script_origin, &world);
        self.leave_challenge();
        self.timeline.begin(world, origin);
        self.pace.restore_rate();
        if let Some(view) = view {
            self.runs_next_world = false;
            self.pace.set_rate(view.rate);
            self.pace.set_running(!view.is_paused);
            if let Some(generation) = view.generation {
                self.timeline.seek(generation);
            }
        } else {
            self.pace.set_rate_for_this_world(scripted.rate_over(self.pace.rate()));
            if let Some(is_running) = scripted.is_running {
                self.runs_next_world = false;
                self.pace.set_running(is_running);
            }
        }
        // An autosave is a drawing to go on with, and is stored already.
        if self.origin().is_drawn {
            self.pace.pause();
            self.autosave.assume_saved(self.timeline.entry().id);
        }
        // A link has taken its pattern's script into account already.
        let framing = view.map_or(scripted.framing, |view| view.framing);
        Ok(Arrival::Pattern { warnings: loaded.warnings, view, framing }.into())
    }

    pub(super) fn paste(&mut self, opening: Opening, purpose: PasteAs) -> Result<News, WorldError> {
        // A challenge, or a link to a soup or to a later generation, stands for more than the cells that are in it.
        let is_whole_world = opening.loaded.course.is_some()
            || opening.origin.seed.is_some()
            || opening.view.is_some_and(|view| view.generation.is_some());
        if purpose == PasteAs::World || is_whole_world {
            return self.open(opening);
        }
        Ok(self.pick_up(opening.loaded))
    }

    pub(super) fn pick_up(&mut self, loaded: LoadedPattern) -> News {
        let LoadedPattern { pattern, warnings, .. } = loaded;
        // An empty board takes the pattern's rule, if the pattern names one that can run there.
        let mut sets_rule = false;
        if let Some(rule) = pattern.rule
            && rule != self.world().rule()
            && self.timeline.is_blank()
            && self.challenge.is_none()
            && !pattern.cells.is_empty()
        {
            sets_rule = worlds::set_rule_for_this_world(&mut self.timeline, rule).is_ok();
        }
        match self.editor.pick_up(&pattern, self.world().rule()) {
            Ok(()) => News::PickedUp { made_for: pattern.rule.unwrap_or_default(), sets_rule, warnings },
            Err(cause) => News::Refused(cause),
        }
    }
}
