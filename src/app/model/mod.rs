//! The world through time, and all that changes it. The model knows no dialog and no pixel: it is given [`Command`]s,
//! and answers with [`News`].
//!
//! | File | Job |
//! |---|---|
//! | `command`, `news`, `execute` | What comes in, what goes out, and the way from one to the other |
//! | `timeline`, `undo_entry`, `checkpoints`, `navigation` | Undo, stepping back and going to a generation |
//! | `worlds`, `opening` | New soups, files, and changes of rule or board |
//! | `editing`, `editor`, `shapes`, `selection`, `piece`, `slow_edits` | Drawing, selecting and placing |
//! | `pace`, `screensaver`, `fade_out` | When the world steps, and when the screensaver moves on |
//! | `autosave`, `clipboard`, `settling`, `census` | Each starts one kind of job, and takes its replies |
//! | `challenge`, `challenge_edits`, `circuit`, `script` | Playing a challenge, a machine's inputs and outputs, and a file's script |
//! | `population_history` | The samples for the graph |

mod autosave;
mod census;
mod challenge;
mod challenge_edits;
mod checkpoints;
mod circuit;
mod clipboard;
mod command;
mod editing;
mod editor;
mod execute;
mod fade_out;
mod navigation;
mod news;
mod opening;
mod pace;
mod piece;
mod population_history;
mod screensaver;
mod script;
mod selection;
mod settling;
mod shapes;
mod slow_edits;
mod timeline;
mod undo_entry;
mod worlds;

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::app::rate::Rate;
use autosave::Autosave;
pub use census::LiveCensus;
pub use challenge::OpenChallenge;
pub use circuit::LiveCircuit;
use clipboard::ClipboardRequests;
pub use command::{Command, SlowEdit};
pub use editor::{Editor, PointedCell};
use fade_out::FadeOut;
pub use news::{Arrival, News};
pub use pace::Pace;
pub use piece::AimedPiece;
use script::ParsedScript;
use settling::SettlingWatch;
pub use timeline::Timeline;
pub use undo_entry::UndoEntryId;

use super::event::Outbox;
use super::job::{Location, Opening, Outcome, Reply, RequestId};
use super::{ChallengeRecords, Origin, ScriptedView};
use crate::life::{Budget, Soup, World, WorldError};

/// The stepping that one update may do, after which input gets a turn.
const UPDATE_WORK: Budget = Budget::of(Duration::from_millis(12));
/// The stepping that is done at once after a command.
const QUICK_WORK: Budget = Budget::of(Duration::from_micros(200));

/// How the model starts.
pub struct ModelStart {
    pub world: World,
    pub origin: Origin,
    /// The recipe for new soups, apart from their seeds.
    pub soup: Soup,
    /// A random number, from which those seeds are drawn.
    pub entropy: u64,
    pub rate: Rate,
    /// What the first world's script asks of the rate.
    pub scripted: ScriptedView,
    pub paused: bool,
    /// Whether a new soup starts whenever one settles.
    pub auto: bool,
    /// A generation to go to at once.
    pub generation: Option<u64>,
    pub records: ChallengeRecords,
}

pub struct Model {
    timeline: Timeline,
    editor: Editor,
    pace: Pace,
    seeds: Xoshiro256PlusPlus,
    is_auto: bool,
    fade_out: FadeOut,
    /// See [`Command::RunNextWorld`].
    runs_next_world: bool,
    /// Whether the user has agreed to drag a very large selection in this world.
    allows_slow_drags: bool,
    /// Whether the world waits, because the user is in a dialog or cannot see it.
    is_held: bool,
    settling: SettlingWatch,
    /// None while the census is not shown.
    census: Option<LiveCensus>,
    autosave: Autosave,
    clipboard: ClipboardRequests,
    script: ParsedScript,
    circuit: Option<LiveCircuit>,
    challenge: Option<OpenChallenge>,
    records: ChallengeRecords,
    last_record_failure: Option<String>,
    /// What has yet to be taken by [`Self::take_news`].
    news: Vec<News>,
}

impl Model {
    pub fn new(start: ModelStart) -> Self {
        let mut timeline = Timeline::new(start.world, start.origin, start.soup);
        if let Some(generation) = start.generation {
            timeline.seek(generation);
        }
        let mut model = Self {
            timeline,
            editor: Editor::default(),
            pace: Pace::new(start.rate, !start.paused),
            seeds: Xoshiro256PlusPlus::seed_from_u64(start.entropy),
            is_auto: start.auto,
            fade_out: FadeOut::default(),
            runs_next_world: false,
            allows_slow_drags: false,
            is_held: false,
            settling: SettlingWatch::default(),
            census: None,
            autosave: Autosave::default(),
            clipboard: ClipboardRequests::default(),
            script: ParsedScript::default(),
            circuit: None,
            challenge: None,
            records: start.records,
            last_record_failure: None,
            news: Vec::new(),
        };
        model.pace.set_rate_for_this_world(start.scripted.rate_over(start.rate));
        model.sync_script();
        model
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn world(&self) -> &World {
        self.timeline.world()
    }

    pub fn origin(&self) -> &Origin {
        &self.timeline.entry().origin
    }

    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// The state to draw with.
    pub fn pen(&self) -> u8 {
        self.editor.pen(self.world().rule())
    }

    pub fn pace(&self) -> &Pace {
        &self.pace
    }

    pub fn is_auto(&self) -> bool {
        self.is_auto
    }

    /// Whether one frame's generations have taken so long that the world seems stuck.
    pub fn seems_stuck(&self) -> bool {
        self.pace.seems_stuck()
    }

    /// Where the last autosave went, unless a later one failed.
    pub fn latest_autosave(&self) -> Option<&Location> {
        self.autosave.latest()
    }

    /// Why some of the user's work could not be autosaved.
    pub fn autosave_failure(&self) -> Option<&str> {
        self.autosave.failure()
    }

    /// Whether quitting now may lose work.
    pub fn is_autosave_in_doubt(&self) -> bool {
        self.autosave.is_in_doubt()
    }

    pub fn census(&self) -> Option<&LiveCensus> {
        self.census.as_ref()
    }

    /// The brightness of the cells, which falls from 1 to 0 before the screensaver's next soup.
    pub fn brightness(&self) -> f32 {
        self.fade_out.brightness()
    }

    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    pub fn next_seed(&mut self) -> u64 {
        self.seeds.next_u64() % Soup::SEED_LIMIT
    }

    /// Makes the world wait, or lets it go on. Waiting also ends any stroke, and drops a paste that has yet to come.
    pub fn set_held(&mut self, is_held: bool) {
        if is_held && !self.is_held {
            self.editor.release();
            self.clipboard.forget_paste();
        }
        self.is_held = is_held;
    }

    /// Lets time pass.
    pub fn tick(&mut self, elapsed: Duration) {
        if self.is_advancing() {
            self.pace.tick(elapsed);
        }
        self.timeline.tick(elapsed);
        self.autosave.tick(elapsed);
        if let Some(census) = &mut self.census {
            census.tick(elapsed);
        }
        self.tick_screensaver(elapsed);
    }

    /// Steps the world as far as is due, within a budget, and starts the jobs that its new state calls for.
    pub fn work(&mut self, outbox: &mut Outbox) {
        self.step(UPDATE_WORK);
        self.sync_autosave(outbox);
        self.settling.sync(&self.timeline, outbox);
        let announcement = self.settling.take_announcement(&self.timeline);
        // A verdict or a truth table says more than that the board has settled.
        if self.challenge.is_none() && self.circuit.is_none() {
            self.news.extend(announcement);
        }
        self.sync_script();
        self.sync_verdict(outbox);
        if let Some(circuit) = &mut self.circuit {
            circuit.sync(&self.timeline);
        }
        if let Some(census) = &mut self.census {
            let stable = self.settling.stable_by(self.timeline.world().generation());
            census.sync(&self.timeline, stable, outbox);
        }
    }

    /// How soon there will be work even if no command comes.
    pub fn next_wake(&self) -> Option<Duration> {
        if self.timeline.seek_progress().is_some() {
            return Some(Duration::ZERO);
        }
        let next_frame = self.is_advancing().then(|| self.pace.time_until_due());
        let next_census = self.census.as_ref().and_then(LiveCensus::next_wake);
        [next_frame, next_census, self.autosave.next_wake()].into_iter().flatten().min()
    }

    /// Takes a reply to one of the model's jobs. Any other reply is given back.
    pub fn on_reply(&mut self, request: RequestId, reply: Reply, outbox: &mut Outbox) -> Option<Reply> {
        match reply {
            Reply::Copied(outcome) => self.news.extend(self.clipboard.on_copied(request, outcome)),
            Reply::Pasted(outcome) => self.on_pasted(request, outcome, outbox),
            Reply::Autosaved(outcome) => self.news.extend(self.autosave.on_reply(request, outcome)),
            Reply::RecordKept(outcome) => self.on_record_kept(outcome),
            Reply::Verdict(verdict) => self.on_verdict(request, verdict),
            Reply::Fate(fate) => self.settling.on_reply(request, fate),
            Reply::Census(outcome) => self.census.as_mut()?.on_reply(request, outcome),
            other => return Some(other),
        }
        None
    }

    fn on_pasted(&mut self, request: RequestId, outcome: Outcome<Box<Opening>>, outbox: &mut Outbox) {
        let Some(purpose) = self.clipboard.on_pasted(request) else { return };
        match outcome {
            Ok(opening) => {
                if let Err(error) = self.execute(Command::Paste(opening, purpose), outbox) {
                    self.news.push(News::Stopped(error));
                }
            }
            Err(cause) => self.news.push(News::Refused(cause)),
        }
    }

    /// Whether the world is running, and nothing makes it wait.
    fn is_advancing(&self) -> bool {
        let is_waiting = self.is_held || self.editor.is_drawing() || self.timeline.seek_progress().is_some();
        self.pace.is_running() && !is_waiting
    }

    /// Computes the generations that are due, or else works on a seek.
    fn step(&mut self, budget: Budget) {
        let is_frame_due = self.is_advancing() && self.pace.generations_due() > 0;
        let outcome = if is_frame_due && !self.loop_if_due() {
            self.advance(budget)
        } else {
            self.timeline.continue_seek(budget)
        };
        match outcome {
            Ok(()) => {}
            Err(WorldError::OutOfMemory(_)) if self.is_screensaver() => self.replace_soup(),
            Err(error) => self.stop(error),
        }
    }

    fn advance(&mut self, budget: Budget) -> Result<(), WorldError> {
        let generations = self.pace.generations_due().min(self.generations_to_next_command());
        let done = self.timeline.advance(generations, budget)?;
        self.pace.note_done(done);
        if done > 0 {
            self.stop_if_due();
        }
        Ok(())
    }

    fn stop(&mut self, error: WorldError) {
        self.pace.pause();
        self.news.push(News::Stopped(error));
    }

    fn sync_autosave(&mut self, outbox: &mut Outbox) {
        if self.challenge.is_some() {
            self.store_attempt(outbox);
        } else {
            self.autosave.sync(&self.timeline, self.editor.is_drawing(), outbox);
        }
    }

    /// Passes on news, after dropping whatever belonged to the world as it was.
    fn announce(&mut self, news: News) {
        if let News::Arrived { .. } | News::Setting { .. } = news {
            self.editor.select(None);
            self.clipboard.forget_paste();
            self.pace.restart_frame();
        }
        self.sync_script();
        if let News::Setting { .. } = news {
            self.find_circuit();
        }
        if let News::Arrived { arrival, .. } = &news {
            // A pattern that is opened has seen to its own rate.
            if !matches!(arrival, Arrival::Pattern { .. }) {
                self.pace.restore_rate();
            }
            self.editor.drop_piece();
            self.fade_out.reset();
            self.allows_slow_drags = false;
            let is_soup_or_pattern = matches!(arrival, Arrival::Soup | Arrival::Pattern { .. });
            if self.runs_next_world && is_soup_or_pattern && !self.origin().is_drawn {
                self.runs_next_world = false;
                self.pace.run();
            }
        }
        self.news.push(news);
    }
}
