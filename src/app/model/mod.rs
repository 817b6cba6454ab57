//! The world through time. It knows no dialog and no pixel: it obeys [`Command`]s, and tells [`News`].

mod autosave;
mod census;
mod checkpoints;
mod clipboard;
mod command;
mod editor;
mod navigation;
mod news;
mod pace;
mod population_history;
mod selection;
mod settling;
mod timeline;
mod undo_entry;
mod worlds;

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use autosave::Autosave;
pub use census::LiveCensus;
use clipboard::Clipboard;
pub use command::Command;
pub use editor::{Editor, PointedCell};
pub use news::{Arrival, News};
pub use pace::{MAX_FPS, Pace, Rate};
use settling::SettlingWatch;
pub use timeline::Timeline;
pub use undo_entry::UndoEntryId;

use super::Origin;
use super::event::Outbox;
use super::job::{Location, Reply, RequestId};
use crate::life::{Budget, Soup, World, WorldError};

/// The stepping in one update, after which input gets a turn.
const UPDATE_WORK: Budget = Budget::of(Duration::from_millis(12));
const QUICK_WORK: Budget = Budget::of(Duration::from_micros(200));

/// How the model starts.
pub struct Start {
    pub world: World,
    pub origin: Origin,
    /// The recipe for new soups, but for their seeds.
    pub soup: Soup,
    /// Decides those seeds.
    pub entropy: u64,
    pub rate: Rate,
    pub paused: bool,
    pub auto: bool,
}

pub struct Model {
    timeline: Timeline,
    editor: Editor,
    pace: Pace,
    seeds: Xoshiro256PlusPlus,
    is_auto: bool,
    runs_next_world: bool,
    /// Whether the world waits, because the user is elsewhere or cannot see it.
    is_held: bool,
    watcher: SettlingWatch,
    census: Option<LiveCensus>,
    autosave: Autosave,
    clipboard: Clipboard,
    news: Vec<News>,
}

impl Model {
    pub fn new(start: Start) -> Self {
        Self {
            timeline: Timeline::new(start.world, start.origin, start.soup),
            editor: Editor::default(),
            pace: Pace::new(start.rate, !start.paused),
            seeds: Xoshiro256PlusPlus::seed_from_u64(start.entropy),
            is_auto: start.auto,
            runs_next_world: false,
            is_held: false,
            watcher: SettlingWatch::default(),
            census: None,
            autosave: Autosave::default(),
            clipboard: Clipboard::default(),
            news: Vec::new(),
        }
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

    /// Whether it is changing soups by itself, which a stray click must not put an end to.
    pub fn is_screensaver(&self) -> bool {
        self.may_replace_soup() && self.pace.is_running()
    }

    /// Whether it has been at one frame's generations for so long that the world seems stuck.
    pub fn is_in_long_jump(&self) -> bool {
        self.pace.is_far_behind()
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

    /// The brightness of the cells, which falls to 0 before the screensaver's next soup.
    pub fn brightness(&self) -> f32 {
        self.watcher.level()
    }

    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// A world that is held also lets go of any stroke, and of a paste that has yet to come.
    pub fn hold(&mut self, is_held: bool) {
        if is_held && !self.is_held {
            self.editor.release();
            self.clipboard.forget_paste();
        }
        self.is_held = is_held;
    }

    pub fn tick(&mut self, elapsed: Duration) {
        if self.time_flows() {
            self.pace.tick(elapsed);
        }
        self.timeline.tick(elapsed);
        self.autosave.tick(elapsed);
        self.census.iter_mut().for_each(|census| census.tick(elapsed));
        let is_over =
            self.may_replace_soup() && self.time_flows() && self.watcher.is_over(self.world().generation());
        if self.watcher.linger(is_over.then_some(elapsed)) {
            self.replace_soup();
        }
    }

    /// Steps the world as far as is due, within a budget, and asks for what that calls for.
    pub fn work(&mut self, outbox: &mut Outbox) {
        self.step(UPDATE_WORK);
        self.save_drawing(outbox);
        self.watcher.sync(&self.timeline, outbox);
        self.news.extend(self.watcher.announcement(&self.timeline));
        if let Some(census) = &mut self.census {
            census.sync(&self.timeline, self.watcher.stable_by(self.timeline.world().generation()), outbox);
        }
    }

    /// How soon there will be work even if no command comes.
    pub fn next_wake(&self) -> Option<Duration> {
        let wakes = [
            self.timeline.seek_progress().map(|_| Duration::ZERO),
            self.time_flows().then(|| self.pace.until_due()),
            self.autosave.next_wake(),
            self.census.as_ref().and_then(LiveCensus::next_wake),
        ];
        wakes.into_iter().flatten().min()
    }

    /// Gives back a reply that is not for the model.
    pub fn on_reply(&mut self, request: RequestId, reply: Reply, outbox: &mut Outbox) -> Option<Reply> {
        let news = match reply {
            Reply::Copied(outcome) => self.clipboard.learn_of_copy(request, outcome),
            Reply::Pasted(outcome) => match (self.clipboard.purpose_of(request)?, outcome) {
                (purpose, Ok(loaded)) => {
                    self.execute(Command::Paste(loaded.into(), purpose), outbox).err().map(News::Stopped)
                }
                (_, Err(cause)) => Some(News::Refused(cause)),
            },
            Reply::Autosaved(outcome) => self.autosave.on_reply(request, outcome),
            Reply::Fate(fate) => {
                self.watcher.on_reply(request, fate);
                None
            }
            Reply::Census(outcome) => {
                if let Some(census) = &mut self.census {
                    census.on_reply(request, outcome);
                }
                None
            }
            other => return Some(other),
        };
        self.news.extend(news);
        None
    }

    fn time_flows(&self) -> bool {
        let is_busy = self.is_held || self.editor.is_drawing() || self.timeline.seek_progress().is_some();
        self.pace.is_running() && !is_busy
    }

    fn step(&mut self, budget: Budget) {
        let result = if self.time_flows() && self.pace.owed() > 0 {
            self.timeline.advance(self.pace.owed(), budget).map(|done| self.pace.pay(done))
        } else {
            self.timeline.continue_seek(budget)
        };
        match result {
            Err(WorldError::OutOfMemory(_)) if self.is_screensaver() => self.replace_soup(),
            Err(error) => self.stop(error),
            Ok(()) => {}
        }
    }

    fn stop(&mut self, error: WorldError) {
        self.pace.pause();
        self.news.push(News::Stopped(error));
    }

    fn save_drawing(&mut self, outbox: &mut Outbox) {
        self.autosave.sync(&self.timeline, self.editor.is_drawing(), outbox);
    }

    /// The screensaver never takes away what the user drew, loaded, or is working on.
    fn may_replace_soup(&self) -> bool {
        self.is_auto && self.origin().is_plain_soup() && !self.editor.is_in_use()
    }

    fn next_soup(&mut self, cells: Option<u64>) -> Result<(World, Origin), WorldError> {
        let seed = self.next_seed();
        worlds::soup(&self.timeline, seed, cells)
    }

    pub fn next_seed(&mut self) -> u64 {
        self.seeds.next_u64() % Soup::SEED_LIMIT
    }

    /// The screensaver's reseeding, which leaves no trail of soups to undo.
    fn replace_soup(&mut self) {
        self.watcher.linger(None);
        match self.next_soup(None) {
            Ok((world, origin)) => {
                self.timeline.supersede(world, origin);
                self.tell(Arrival::NextSoup.into());
            }
            Err(error) => self.stop(error),
        }
    }

    fn tell(&mut self, news: News) {
        if matches!(news, News::Arrived { .. } | News::Setting { .. }) {
            self.editor.select(None);
            self.clipboard.forget_paste();
            self.pace.restart();
        }
        let is_to_watch =
            matches!(news, News::Arrived { arrival: Arrival::Soup | Arrival::Pattern { .. }, .. });
        if is_to_watch && !self.origin().is_drawn && std::mem::take(&mut self.runs_next_world) {
            self.pace.run();
        }
        self.news.push(news);
    }
}
