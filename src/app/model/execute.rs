//! Carries out each [`Command`] and each [`WorldAction`], by handing it to the part of the model that does it.

use super::census::LiveCensus;
use super::command::{Command, SlowEdit};
use super::editor::PointedCell;
use super::news::{Arrival, News};
use super::selection::Selection;
use super::timeline::Timeline;
use super::{Model, QUICK_WORK, navigation, worlds};
use crate::app::action::{PasteAs, PieceChange, WorldAction};
use crate::app::event::Outbox;
use crate::app::{Clip, Opening, ScriptedView};
use crate::formats::LoadedPattern;
use crate::life::{DEFAULT_SIZE, Pattern, Symmetry, Topology, WorldError};

const EMPTY_SELECTION: &str = "the selection is empty";

/// What there is to tell of a command. An error is a failure that deserves a dialog, and nothing has then changed.
pub(super) type CommandResult = Result<Option<News>, WorldError>;

impl Model {
    /// Does a command, or asks first if it would be slow. On an error no world has changed, though a challenge may have been left.
    pub fn execute(&mut self, command: Command, outbox: &mut Outbox) -> Result<(), WorldError> {
        if !matches!(command, Command::Drag(_)) {
            // A stroke is finished and saved before anything can replace it.
            self.editor.release();
            self.sync_autosave(outbox);
        }
        if let Some(question) = self.question_before(&command) {
            self.announce(question);
            return Ok(());
        }
        if command.begins_world() {
            self.leave_challenge();
        }
        let had_drawing = self.origin().is_drawn && self.challenge.is_none();
        let news = match self.challenge {
            Some(_) => self.run_in_challenge(command, outbox)?,
            None => self.run_command(command, outbox)?,
        };
        if let Some(mut news) = news {
            if let News::Arrived { replaces_drawing, .. } = &mut news {
                *replaces_drawing = had_drawing;
            }
            self.announce(news);
        }
        // A quick step or return must arrive before the next command acts on the world.
        if self.timeline.seek_progress().is_some()
            && self.world().generation_cost() < QUICK_WORK.nanoseconds()
        {
            self.step(QUICK_WORK);
        }
        self.sync_autosave(outbox);
        Ok(())
    }

    pub(super) fn run_command(&mut self, command: Command, outbox: &mut Outbox) -> CommandResult {
        let news = match command {
            Command::Act(action) => self.run_action(action, outbox)?,
            Command::Confirmed(edit) => self.run_slow_edit(edit, outbox)?,
            Command::Rewind(generations) => self.rewind(generations),
            Command::GoTo(generation) => self.go_to(generation),
            Command::CancelSeek => {
                self.timeline.cancel_seek();
                None
            }
            Command::ReturnTo(id) => Some(self.change_entry(|timeline| navigation::return_to(timeline, id))),
            Command::SetRate(rate) => {
                self.pace.set_rate(rate);
                None
            }
            Command::SetStepSize(generations) => {
                self.pace.set_step_size(generations);
                Some(News::Rate(self.pace.rate()))
            }
            Command::SetRunning(is_running) => {
                self.pace.set_running(is_running);
                None
            }
            Command::RunNextWorld => {
                self.runs_next_world = true;
                None
            }
            Command::Open(opening) => Some(self.open(*opening)?),
            Command::BeginChallenge(course) => Some(self.begin_challenge(course)?),
            Command::LeaveChallenge => {
                self.leave_challenge();
                None
            }
            Command::NewSoup { rule, density } => {
                let seed = self.next_seed();
                Some(worlds::soup_under(&mut self.timeline, rule, density, seed)?)
            }
            Command::SetRule(rule) => Some(worlds::set_rule(&mut self.timeline, rule)?),
            Command::SetTopology(topology) => Some(worlds::set_topology(&mut self.timeline, topology)?),
            Command::FitBoardToCells(edges) => Some(worlds::fit_board_to_cells(&mut self.timeline, edges)?),
            Command::SetCredits(credits) => {
                self.timeline.set_credits(credits);
                Some(News::CreditsChanged)
            }
            Command::PickUp(pattern) => Some(self.pick_up(LoadedPattern::new(*pattern))),
            Command::CopyCode(code) => {
                self.clipboard.copy(Clip::Apgcode(code), outbox);
                None
            }
            Command::Paste(opening, purpose) => Some(self.paste(*opening, purpose)?),
            Command::SetPen(state) => {
                self.editor.set_pen(self.world().rule(), state);
                Some(News::PenChosen)
            }
            Command::Press { pointed, with_shift } => match self.input_at(pointed.cell) {
                Some(input) if !with_shift => Some(self.switch_input(input)?),
                _ => Some(self.press(pointed, with_shift)),
            },
            Command::BeginShape(tool, at) => match self.editor.begin_shape(&mut self.timeline, tool, at) {
                Ok(()) => Some(News::Edited),
                Err(cause) => Some(News::Refused(cause)),
            },
            Command::PutDown(cells) => {
                self.editor.put_down_instead(&mut self.timeline, cells)?;
                Some(News::Edited)
            }
            Command::Drag(to) => self.drag(to),
            // The stroke has been ended already, as it is before every command.
            Command::Release => None,
            Command::CancelEditing => {
                self.editor.cancel();
                None
            }
            Command::RetryAutosave => self.autosave.retry(outbox),
            Command::NoteSaved => {
                if let Some(version) = self.timeline.entry().version {
                    self.autosave.forget_drawing(version.drawing);
                }
                None
            }
        };
        Ok(news)
    }

    fn run_slow_edit(&mut self, edit: SlowEdit, outbox: &mut Outbox) -> CommandResult {
        match edit {
            SlowEdit::Act(action) => self.run_action(action, outbox),
            SlowEdit::SetRule(rule) => self.run_command(Command::SetRule(rule), outbox),
            SlowEdit::SetTopology(topology) => self.run_command(Command::SetTopology(topology), outbox),
            SlowEdit::DragSelection => {
                self.allows_slow_drags = true;
                Ok(None)
            }
        }
    }

    fn run_action(&mut self, action: WorldAction, outbox: &mut Outbox) -> CommandResult {
        let news = match action {
            WorldAction::NewSoup => Some(self.reseed(None)?),
            WorldAction::NewSoupAt(tenths) => Some(self.reseed(Some(f64::from(tenths) / 10.0))?),
            WorldAction::NewSoupWith(symmetry) => Some(self.reseed_with(symmetry)?),
            WorldAction::NextSymmetry => {
                Some(self.reseed_with(self.timeline.entry().recipe.symmetry.next())?)
            }
            WorldAction::ToggleAuto => Some(self.toggle_auto()),
            WorldAction::EmptyBoard => {
                self.pace.pause();
                Some(worlds::empty_board(&mut self.timeline)?)
            }
            WorldAction::RunOrPause => Some(self.run_or_pause()),
            WorldAction::Step => self.step_once(),
            WorldAction::StepBack => self.rewind(self.pace.step_size()),
            WorldAction::BackToStart => self.go_to(self.timeline.entry().start.generation()),
            WorldAction::Faster => Some(News::Rate(self.pace.faster())),
            WorldAction::Slower => Some(News::Rate(self.pace.slower())),
            WorldAction::Undo => Some(self.change_entry(navigation::undo)),
            WorldAction::Redo => Some(self.change_entry(navigation::redo)),
            WorldAction::SelectAll => {
                self.editor.select(self.world().bounds());
                None
            }
            WorldAction::Copy => self.copy(outbox),
            WorldAction::CopyAll => self.copy_all(outbox),
            WorldAction::NextPasteMode => {
                self.editor.paste_mode = self.editor.paste_mode.next();
                Some(News::PasteModeChosen)
            }
            WorldAction::Cut => match self.copy(outbox) {
                Some(refusal) => Some(refusal),
                None => self.edit_selection(Selection::clear),
            },
            WorldAction::Paste(purpose) => match self.clipboard.paste(purpose, outbox) {
                Some(copy) => Some(self.paste(*Opening::from_clipboard(copy), purpose)?),
                None => None,
            },
            WorldAction::ClearSelection => self.edit_selection(Selection::clear),
            WorldAction::ClearOutside => self.edit_selection(Selection::clear_outside),
            WorldAction::FillAtRandom => {
                let seed = self.next_seed();
                self.edit_selection(|selection, timeline| selection.fill(timeline, seed))
            }
            WorldAction::ShrinkSelection => self.shrink_selection(),
            WorldAction::Piece(change) => self.change_piece_or_selection(change),
            WorldAction::TakePiece => Some(self.take_piece()),
            WorldAction::ClearAttempt => {
                self.clear_attempt()?;
                Some(News::Edited)
            }
            WorldAction::ToggleCensus => {
                self.census = if self.census.is_some() { None } else { Some(LiveCensus::new()) };
                None
            }
        };
        Ok(news)
    }

    fn run_or_pause(&mut self) -> News {
        self.runs_next_world = false;
        if self.pace.is_running() {
            self.pace.pause();
            return News::Paused;
        }
        self.pace.run();
        News::Moved
    }

    /// Steps the floating piece if there is one. Otherwise pauses a running world, or steps a paused one.
    fn step_once(&mut self) -> Option<News> {
        self.runs_next_world = false;
        if self.editor.floating().is_some() {
            return self.change_piece_or_selection(PieceChange::Step);
        }
        if self.pace.is_running() {
            self.pace.pause();
            return Some(News::Paused);
        }
        self.timeline.seek(self.timeline.destination().saturating_add(self.pace.step_size()));
        Some(News::Moved)
    }

    /// Steps the floating piece back if there is one, and otherwise the world.
    fn rewind(&mut self, generations: u64) -> Option<News> {
        if self.editor.floating().is_some() {
            let has_past = self.editor.step_piece_back(self.timeline.world());
            return (!has_past)
                .then(|| News::Refused("only a spaceship or an oscillator can be stepped back".into()));
        }
        self.pace.pause();
        navigation::step_back(&mut self.timeline, generations);
        None
    }

    fn go_to(&mut self, generation: u64) -> Option<News> {
        self.pace.pause();
        navigation::go_to(&mut self.timeline, generation)
    }

    /// Pauses, and moves to another undo entry. The selection goes to where it was there.
    fn change_entry(&mut self, make_move: impl FnOnce(&mut Timeline) -> News) -> News {
        self.pace.pause();
        let news = make_move(&mut self.timeline);
        if let Some(selection) = self.editor.selection_mut() {
            selection.sync(&self.timeline);
        }
        news
    }

    fn reseed_with(&mut self, symmetry: Symmetry) -> Result<News, WorldError> {
        let seed = self.next_seed();
        worlds::soup_with_symmetry(&mut self.timeline, symmetry, seed)
    }

    fn reseed(&mut self, density: Option<f64>) -> Result<News, WorldError> {
        let seed = self.next_seed();
        worlds::reseed(&mut self.timeline, density, seed)
    }

    fn toggle_auto(&mut self) -> News {
        self.is_auto = !self.is_auto;
        // A soup that is finished already is about to fade, and its end explains that better.
        if self.is_soup_due_for_replacing()
            && let Some(settled) = self.settling.settled_news()
        {
            return settled;
        }
        News::Auto(self.is_auto)
    }

    fn open(&mut self, opening: Opening) -> Result<News, WorldError> {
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

    /// Returns a refusal if there is nothing to copy.
    fn copy(&mut self, outbox: &mut Outbox) -> Option<News> {
        let cells = self.editor.selected_cells(&self.timeline).unwrap_or_default();
        if cells.is_empty() {
            return Some(News::Refused(EMPTY_SELECTION.into()));
        }
        self.clipboard.copy_cells(cells, self.timeline.world(), outbox);
        None
    }

    fn copy_all(&mut self, outbox: &mut Outbox) -> Option<News> {
        if self.timeline.is_blank() {
            return Some(News::Refused("there is nothing to copy".into()));
        }
        self.clipboard.copy(Clip::Cells(self.whole_pattern().into()), outbox);
        None
    }

    /// The world with its credits, to be given to others. The usual board is left out, since nobody chose it.
    pub fn whole_pattern(&self) -> Pattern {
        let mut pattern = self.timeline.snapshot().to_pattern();
        if pattern.topology == Topology::Dead(DEFAULT_SIZE) && !self.world().rule().fills_empty_space() {
            pattern.topology = Topology::Open;
        }
        pattern
    }

    fn paste(&mut self, opening: Opening, purpose: PasteAs) -> Result<News, WorldError> {
        // A challenge, or a link to a soup or to a later generation, stands for more than the cells that are in it.
        let is_whole_world = opening.loaded.course.is_some()
            || opening.origin.seed.is_some()
            || opening.view.is_some_and(|view| view.generation.is_some());
        if purpose == PasteAs::World || is_whole_world {
            return self.open(opening);
        }
        Ok(self.pick_up(opening.loaded))
    }

    fn pick_up(&mut self, loaded: LoadedPattern) -> News {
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

    fn press(&mut self, at: PointedCell, with_shift: bool) -> News {
        let is_untouched = self.origin().is_borrowed() && !self.origin().is_drawn && self.challenge.is_none();
        let may_be_a_slip = is_untouched && self.editor.floating().is_none();
        if let Err(error) = self.editor.press(&mut self.timeline, at, with_shift) {
            return News::Refused(error.to_string());
        }
        if may_be_a_slip && self.origin().is_drawn { News::FirstEdit } else { News::Edited }
    }

    fn drag(&mut self, to: PointedCell) -> Option<News> {
        let revision_before = self.timeline.revision();
        let outcome = self.editor.drag(&mut self.timeline, to);
        if self.timeline.revision() != revision_before && self.challenge.is_none() {
            self.autosave.note_stroke();
        }
        refusal_for(outcome)
    }

    fn change_piece_or_selection(&mut self, change: PieceChange) -> Option<News> {
        // A running world would carry the cells out from under the selection.
        if self.editor.floating().is_none() {
            self.pace.pause();
        }
        refusal_for(self.editor.change(&mut self.timeline, change))
    }

    fn edit_selection(
        &mut self,
        edit: impl FnOnce(&mut Selection, &mut Timeline) -> Result<(), WorldError>,
    ) -> Option<News> {
        refusal_for(edit(self.editor.selection_mut()?, &mut self.timeline))
    }

    fn shrink_selection(&mut self) -> Option<News> {
        if self.editor.selection_mut()?.shrink(&self.timeline) {
            return None;
        }
        Some(News::Refused(EMPTY_SELECTION.into()))
    }
}

/// An edit that cannot be made is a small matter, so it gets a message and not a dialog.
fn refusal_for(outcome: Result<(), WorldError>) -> Option<News> {
    outcome.err().map(|error| News::Refused(error.to_string()))
}
