//! What the model can be told to do, and which of its parts does it.

use std::sync::Arc;

use super::{Arrival, LiveCensus, Model, News, Pace, PointedCell, QUICK_WORK, Rate, navigation, worlds};
use crate::app::action::{Change, PasteAs, WorldAction};
use crate::app::event::Outbox;
use crate::app::{Clip, Opening, Origin};
use crate::formats::Loaded;
use crate::life::{Credits, Pattern, Rule, Topology, WorldError};

pub enum Command {
    Act(WorldAction),
    /// Steps back by so many generations.
    Rewind(u64),
    GoTo(u64),
    CancelSeek,
    Open(Box<Opening>),
    SetRate(Rate),
    SetRunning(bool),
    /// Lets the next soup or pattern run, unless the user has run or paused meanwhile.
    RunNextWorld,
    PickUp(Box<Pattern>),
    CopyCode(Arc<str>),
    SetCredits(Credits),
    Paste(Box<Loaded>, PasteAs),
    SetPen(u8),
    SetRule(Rule),
    NewSoup {
        rule: Rule,
        density: Option<f64>,
    },
    SetTopology(Topology),
    Press {
        aim: PointedCell,
        with_shift: bool,
    },
    Drag(PointedCell),
    Release,
    /// Drops the floating piece, or else the selection.
    CancelEditing,
    /// Tries once more to store what could not be autosaved. [`News::AutosaveRetried`] tells how that went.
    RetryAutosave,
    /// The user has saved the present drawing to a file.
    NoteSaved,
}

const EMPTY_SELECTION: &str = "the selection is empty";

type Done = Result<Option<News>, WorldError>;

impl Model {
    /// On an error nothing has changed.
    pub fn execute(&mut self, command: Command, outbox: &mut Outbox) -> Result<(), WorldError> {
        if !matches!(command, Command::Drag(_)) {
            // A stroke is finished and saved before anything can replace it.
            self.editor.release();
            self.save_drawing(outbox);
        }
        let had_drawing = self.origin().is_drawn;
        if let Some(mut news) = self.carry_out(command, outbox)? {
            if let News::Arrived { replaces_drawing, .. } = &mut news {
                *replaces_drawing = had_drawing;
            }
            self.tell(news);
        }
        // A quick step or return must land before the next command acts on the world.
        if self.timeline.seek_progress().is_some()
            && self.world().generation_cost() < QUICK_WORK.nanoseconds()
        {
            self.step(QUICK_WORK);
        }
        self.save_drawing(outbox);
        Ok(())
    }

    fn carry_out(&mut self, command: Command, outbox: &mut Outbox) -> Done {
        let Self { timeline, editor, pace, .. } = self;
        let refusal = |error: WorldError| News::Refused(error.to_string());
        Ok(match command {
            Command::Act(action) => self.act(action, outbox)?,
            Command::Rewind(generations) => {
                pace.pause();
                navigation::step_back(timeline, generations);
                None
            }
            Command::GoTo(generation) => {
                pace.pause();
                navigation::go_to(timeline, generation)
            }
            Command::RetryAutosave => {
                self.autosave.retry(outbox);
                None
            }
            Command::NoteSaved => {
                if let Some(version) = timeline.entry().version {
                    self.autosave.forget_drawing(version.drawing);
                }
                None
            }
            Command::CancelSeek => {
                timeline.cancel_seek();
                None
            }
            Command::Open(opening) => {
                let news = worlds::open(timeline, *opening)?;
                // An autosave is a drawing to go on with, and is on disk already.
                if timeline.entry().origin.is_drawn {
                    pace.pause();
                    self.autosave.assume_saved(timeline.entry().id);
                }
                Some(news)
            }
            Command::SetRate(rate) => {
                *pace = Pace::new(rate, pace.is_running());
                None
            }
            Command::RunNextWorld => {
                self.runs_next_world = true;
                None
            }
            Command::SetRunning(is_running) => {
                *pace = Pace::new(pace.rate(), is_running);
                None
            }
            Command::PickUp(pattern) => {
                Some(self.pick_up(Loaded { pattern: *pattern, warnings: Vec::new() }))
            }
            Command::Paste(loaded, PasteAs::Piece) => Some(self.pick_up(*loaded)),
            Command::Paste(loaded, PasteAs::World) => {
                let (credits, file_name) = (loaded.pattern.credits.clone().into(), Some("Clipboard".into()));
                Some(worlds::open(
                    timeline,
                    Opening { loaded: *loaded, origin: Origin { credits, file_name, ..Origin::default() } },
                )?)
            }
            Command::CopyCode(code) => {
                self.clipboard.copy(Clip::Apgcode(code), outbox);
                None
            }
            Command::SetCredits(credits) => {
                timeline.set_credits(credits);
                Some(News::CreditsChanged)
            }
            Command::SetPen(state) => {
                editor.set_pen(timeline.world().rule(), state);
                Some(News::PenChosen)
            }
            Command::SetRule(rule) => Some(worlds::set_rule(timeline, rule)?),
            Command::NewSoup { rule, density } => {
                let seed = self.next_seed();
                Some(worlds::soup_under(&mut self.timeline, rule, density, seed)?)
            }
            Command::SetTopology(topology) => Some(worlds::set_topology(timeline, topology)?),
            Command::Press { aim, with_shift } => {
                let origin = &timeline.entry().origin;
                let was_untouched = origin.is_borrowed() && !origin.is_drawn && editor.floating().is_none();
                Some(match editor.press(timeline, aim, with_shift) {
                    Ok(()) if was_untouched && timeline.entry().origin.is_drawn => News::FirstEdit,
                    Ok(()) => News::Edited,
                    Err(error) => refusal(error),
                })
            }
            Command::Drag(aim) => {
                let revision = timeline.revision();
                let result = editor.drag(timeline, aim);
                if timeline.revision() != revision {
                    self.autosave.note_stroke();
                }
                result.err().map(refusal)
            }
            Command::Release => None,
            Command::CancelEditing => {
                editor.cancel();
                None
            }
        })
    }

    fn act(&mut self, action: WorldAction, outbox: &mut Outbox) -> Done {
        use WorldAction::*;
        let Self { timeline, editor, pace, clipboard, .. } = self;
        self.runs_next_world &= !matches!(action, RunOrPause | Step);
        if matches!(action, Undo | Redo | EmptyBoard)
            || (matches!(action, Piece(_)) && editor.floating().is_none())
        {
            pace.pause();
        }
        match action {
            Reseed => return self.reseed(None),
            ReseedAt(tenths) => {
                let cells = timeline.entry().recipe.at_density(f64::from(tenths) / 10.0).cells;
                return self.reseed(Some(cells));
            }
            NextSymmetry => {
                let seed = self.next_seed();
                return worlds::soup_with_next_symmetry(&mut self.timeline, seed).map(Some);
            }
            ToggleAuto => return Ok(Some(self.toggle_auto())),
            EmptyBoard => return worlds::empty(timeline).map(Some),
            Step if editor.floating().is_some() => return self.act(Piece(Change::Step), outbox),
            RunOrPause | Step if pace.is_running() => {
                pace.pause();
                return Ok(Some(News::Paused));
            }
            RunOrPause | Step => {
                if action == Step {
                    timeline.seek(timeline.destination() + 1)
                } else {
                    pace.run()
                }
                return Ok(Some(News::Moved));
            }
            StepBack => return self.carry_out(Command::Rewind(1), outbox),
            BackToStart => {
                let start = timeline.entry().start.generation();
                return self.carry_out(Command::GoTo(start), outbox);
            }
            Faster => return Ok(Some(News::Rate(pace.faster()))),
            Slower => return Ok(Some(News::Rate(pace.slower()))),
            Undo | Redo => {
                let news =
                    if action == Undo { navigation::undo(timeline) } else { navigation::redo(timeline) };
                editor.selection_mut().into_iter().for_each(|selection| selection.sync(timeline));
                return Ok(Some(news));
            }
            SelectAll => editor.select(timeline.world().bounds()),
            Copy | Cut => {
                let Some(cells) = editor.selected_cells(timeline).filter(|cells| !cells.is_empty()) else {
                    return Ok(Some(News::Refused(EMPTY_SELECTION.into())));
                };
                let pattern = Pattern { cells, rule: Some(timeline.world().rule()), ..Pattern::default() };
                clipboard.copy(Clip::Cells(pattern.into()), outbox);
                if action == Cut {
                    return self.act(ClearSelection, outbox);
                }
            }
            ClearSelection | ClearOutside | FillAtRandom | ShrinkSelection => {
                return Ok(self.act_on_selection(action));
            }
            Paste(purpose) => {
                let Some(copy) = clipboard.paste(purpose, outbox) else { return Ok(None) };
                return self.carry_out(Command::Paste(copy.into(), purpose), outbox);
            }
            Piece(change) => {
                let outcome = editor.change(timeline, change);
                return Ok(outcome.err().map(|error| News::Refused(error.to_string())));
            }
            ToggleCensus => self.census = self.census.is_none().then(LiveCensus::new),
        }
        Ok(None)
    }

    fn act_on_selection(&mut self, action: WorldAction) -> Option<News> {
        let seed = if action == WorldAction::FillAtRandom { self.next_seed() } else { 0 };
        let (selection, timeline) = (self.editor.selection_mut()?, &mut self.timeline);
        let outcome = match action {
            WorldAction::ClearOutside => selection.clear_outside(timeline),
            WorldAction::FillAtRandom => selection.fill(timeline, seed),
            WorldAction::ShrinkSelection if selection.shrink(timeline) => Ok(()),
            WorldAction::ShrinkSelection => return Some(News::Refused(EMPTY_SELECTION.into())),
            _ => selection.clear(timeline),
        };
        outcome.err().map(|error| News::Refused(error.to_string()))
    }

    /// An empty board takes the pattern's rule, if it names one that can run there.
    fn pick_up(&mut self, Loaded { pattern, warnings }: Loaded) -> News {
        let is_free = self.timeline.is_blank() && !pattern.cells.is_empty();
        let rule = pattern.rule.filter(|&rule| is_free && rule != self.world().rule());
        let sets_rule = rule.is_some_and(|rule| worlds::borrow_rule(&mut self.timeline, rule).is_ok());
        self.editor.pick_up(&pattern, self.timeline.world(), sets_rule, warnings)
    }

    fn reseed(&mut self, cells: Option<u64>) -> Done {
        let (world, origin) = self.next_soup(cells)?;
        self.timeline.begin(world, origin);
        Ok(Some(Arrival::Soup.into()))
    }

    fn toggle_auto(&mut self) -> News {
        self.is_auto = !self.is_auto;
        let is_ending = self.may_replace_soup() && self.watcher.is_over(self.world().generation());
        self.watcher.summary().filter(|_| is_ending).unwrap_or(News::Auto(self.is_auto))
    }
}
