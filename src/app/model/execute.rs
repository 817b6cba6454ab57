//! Carries out each [`Command`] and each [`WorldAction`], by handing it to the part of the model that does it.

use super::census::LiveCensus;
use super::command::{Command, SlowEdit};
use super::news::News;
use super::selection::Selection;
use super::{Model, QUICK_WORK, navigation, worlds};
use crate::app::action::WorldAction;
use crate::app::event::Outbox;
use crate::app::{Clip, Opening};
use crate::formats::LoadedPattern;
use crate::life::{Symmetry, WorldError};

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
            Command::ReturnTo(id) => Some(self.go_to_entry(|timeline| navigation::return_to(timeline, id))),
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
            SlowEdit::FitBoardToCells(edges) => self.run_command(Command::FitBoardToCells(edges), outbox),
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
            WorldAction::Undo => Some(self.go_to_entry(navigation::undo)),
            WorldAction::Redo => Some(self.go_to_entry(navigation::redo)),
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
                Some(copy) => Some(self.paste(*Opening::of_text(copy, Opening::CLIPBOARD), purpose)?),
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

    fn reseed_with(&mut self, symmetry: Symmetry) -> Result<News, WorldError> {
        let seed = self.next_seed();
        worlds::soup_with_symmetry(&mut self.timeline, symmetry, seed)
    }

    fn reseed(&mut self, density: Option<f64>) -> Result<News, WorldError> {
        let seed = self.next_seed();
        worlds::reseed(&mut self.timeline, density, seed)
    }
}
