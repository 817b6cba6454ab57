//! What the model can be told to do, and which of its parts does it.

use super::{Aim, Arrival, LiveCensus, Model, News, Pace, QUICK_WORK, Rate, travel, worlds};
use crate::app::Opening;
use crate::app::action::WorldAction;
use crate::app::event::Outbox;
use crate::life::{Pattern, Rule, Soup, Topology, WorldError};

pub enum Command {
    Act(WorldAction),
    /// Steps back by so many generations.
    Rewind(u64),
    GoTo(u64),
    CancelJourney,
    Open(Box<Opening>),
    SetRate(Rate),
    SetRunning(bool),
    /// Lets the next soup or pattern run, unless the user has run or paused meanwhile.
    RunNextWorld,
    PickUp(&'static Pattern),
    SetPen(u8),
    SetRule(Rule),
    NewSoup {
        rule: Rule,
        density: Option<f64>,
    },
    SetTopology(Topology),
    Press {
        aim: Aim,
        selects: bool,
    },
    Drag(Aim),
    Release,
    /// Drops the floating piece, or else the selection.
    CancelEditing,
}

type Done = Result<Option<News>, WorldError>;

impl Model {
    /// On an error nothing has changed.
    pub fn obey(&mut self, command: Command, outbox: &mut Outbox) -> Result<(), WorldError> {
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
        if self.timeline.journey().is_some() && self.world().generation_cost() < QUICK_WORK.nanoseconds() {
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
                travel::step_back(timeline, generations);
                None
            }
            Command::GoTo(generation) => {
                pace.pause();
                travel::go_to(timeline, generation)
            }
            Command::CancelJourney => {
                timeline.cancel_seek();
                None
            }
            Command::Open(opening) => {
                let news = worlds::open(timeline, *opening)?;
                // An autosave is a drawing to go on with, and is on disk already.
                if timeline.chapter().origin.is_drawn {
                    pace.pause();
                    self.autosave.assume_saved(timeline.chapter().id);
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
            Command::PickUp(pattern) => Some(editor.pick_up(pattern, timeline.world(), Vec::new())),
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
            Command::Press { aim, selects } => {
                let origin = &timeline.chapter().origin;
                let was_untouched = origin.is_borrowed() && !origin.is_drawn && editor.floating().is_none();
                Some(match editor.press(timeline, aim, selects) {
                    Ok(()) if was_untouched && timeline.chapter().origin.is_drawn => News::FirstEdit,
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
        if matches!(action, Undo | Redo | EmptyBoard) {
            pace.pause();
        }
        match action {
            Reseed => return self.reseed(None),
            ReseedAt(tenths) => {
                let cells = Soup::cells_at(timeline.chapter().recipe.size, f64::from(tenths) / 10.0);
                return self.reseed(Some(cells));
            }
            ToggleAuto => return Ok(Some(self.toggle_auto())),
            EmptyBoard => return worlds::empty(timeline).map(Some),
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
                let start = timeline.chapter().start.generation();
                return self.carry_out(Command::GoTo(start), outbox);
            }
            Faster => return Ok(Some(News::Rate(pace.faster()))),
            Slower => return Ok(Some(News::Rate(pace.slower()))),
            Undo => return Ok(Some(travel::undo(timeline))),
            Redo => return Ok(Some(travel::redo(timeline))),
            SelectAll => editor.select(timeline.world().bounds()),
            Copy | Cut => {
                let Some(pattern) = editor.selected_pattern(timeline.world()) else {
                    return Ok(Some(News::Refused("the selection is empty".into())));
                };
                clipboard.copy(pattern, outbox);
                if action == Cut {
                    editor.clear_selection(timeline);
                }
            }
            ClearSelection => editor.clear_selection(timeline),
            Paste => {
                let copy = clipboard.paste(outbox);
                return Ok(copy.map(|pattern| editor.pick_up(&pattern, timeline.world(), Vec::new())));
            }
            Turn(turn) => editor.turn(turn, timeline.world().memory_limit())?,
            ToggleCensus => self.census = self.census.is_none().then(LiveCensus::new),
        }
        Ok(None)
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
