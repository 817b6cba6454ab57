//! The program behind the glass. It does no I/O and has no clock: it is given events and the time
//! that has passed, and returns effects for the host to carry out.

mod actions;
mod checkpoints;
mod dialog;
mod editor;
mod event;
mod hardware;
mod identify;
mod keys;
mod message;
mod mouse;
mod pace;
mod paint;
mod requests;
mod timeline;
mod trend;
mod watcher;

use std::path::PathBuf;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use dialog::Dialogs;
use editor::Editor;
pub use event::*;
use hardware::Hardware;
use identify::Identify;
pub use keys::KEY_TABLE;
use message::Message;
use mouse::Mouse;
use pace::Pace;
pub use pace::{MAX_FPS, MAX_SPEED};
pub use timeline::Origin;
use timeline::Timeline;
use watcher::Watcher;

use crate::life::{Soup, World, WorldError};
use crate::panel::Style;
use crate::scene::{Canvas, Scheme, Viewport};

/// The estimated nanoseconds of stepping in one update, after which input gets a turn.
const WORK_BUDGET: u64 = 12_000_000;
const QUICK_WORK: u64 = 200_000;
/// The time between the frames of a fade.
const ANIMATION_TICK: Duration = Duration::from_millis(25);
/// How often a stroke that goes on and on is autosaved.
const STROKE_SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// How the app starts.
pub struct Settings {
    pub world: World,
    pub origin: Origin,
    pub viewport: Viewport,
    /// The recipe for new soups, but for their seeds.
    pub soup: Soup,
    /// Decides those seeds.
    pub entropy: u64,
    pub fps: u32,
    pub speed: u64,
    pub paused: bool,
    pub auto: bool,
    pub scheme: Scheme,
    pub style: Style,
    /// Where the file dialogs open.
    pub folder: PathBuf,
    pub warnings: Vec<String>,
}

pub struct App {
    timeline: Timeline,
    seeds: Xoshiro256PlusPlus,
    is_running: bool,
    is_auto: bool,
    pace: Pace,
    /// How long the present seek has taken.
    seek_time: Duration,
    editor: Editor,
    mouse: Mouse,
    dialogs: Dialogs,
    folder: PathBuf,
    watcher: Watcher,
    identify: Option<Identify>,

    /// The chapter that was last autosaved, and how long a stroke has gone on since.
    autosaved: Option<ChapterId>,
    unsaved_stroke: Option<Duration>,
    canvas: Canvas,
    hardware: Hardware,
    style: Style,
    message: Option<Message>,
    shows_status: bool,
    /// The population, and the revision at which it was counted.
    counted: Option<(u64, u64)>,
    effects: Vec<Effect>,
}

impl App {
    pub fn new(settings: Settings) -> Self {
        let timeline = Timeline::new(settings.world, settings.origin, settings.soup);
        let mut app = Self {
            autosaved: Some(timeline.chapter()),
            timeline,

            seeds: Xoshiro256PlusPlus::seed_from_u64(settings.entropy),
            is_running: !settings.paused,
            is_auto: settings.auto,
            pace: Pace::new(settings.fps, settings.speed),
            seek_time: Duration::ZERO,
            editor: Editor::default(),
            mouse: Mouse::default(),
            dialogs: Dialogs::default(),
            folder: settings.folder,
            watcher: Watcher::default(),
            identify: None,

            unsaved_stroke: None,
            canvas: Canvas::new(settings.viewport, settings.scheme),
            hardware: Hardware::default(),
            style: settings.style,
            message: None,
            shows_status: false,
            counted: None,
            effects: Vec::new(),
        };
        let hint = match (app.timeline.world().population(), app.is_running) {
            (0, _) => "Click to draw  Wheel zooms  F1 help",
            (_, true) => "R new soup  Space pause  F1 help",
            (_, false) => "Enter run  Space step  F1 help",
        };
        app.introduce(&[settings.warnings.first().map_or(hint, String::as_str)]);
        app
    }

    pub fn world(&self) -> &World {
        self.timeline.world()
    }

    pub fn origin(&self) -> &Origin {
        self.timeline.origin()
    }

    /// Lets `elapsed` pass, and then takes the events.
    pub fn update(&mut self, elapsed: Duration, events: impl IntoIterator<Item = Event>) -> Vec<Effect> {
        self.pass_time(elapsed);
        for event in events {
            match event {
                Event::Key { key, repeats } => self.on_key(key, repeats),
                Event::Mouse(gesture, pointer) => self.on_mouse(gesture, pointer),
                Event::MouseGone => self.on_mouse_gone(),
                Event::Close => self.act(keys::Action::Quit),
                Event::Reply(reply) => self.on_reply(*reply),
            }
            // A quick step or return must land before the next event acts on the world.
            if self.timeline.seeking().is_some() && self.world().generation_cost() < QUICK_WORK {
                self.work(QUICK_WORK);
            }
            self.autosave();
        }
        self.work(WORK_BUDGET);
        self.autosave();
        self.analyse();
        std::mem::take(&mut self.effects)
    }

    /// How soon [`Self::update`] is wanted even if no event comes.
    pub fn next_wake(&self) -> Option<Duration> {
        let is_animating = self.hardware.is_changing() || self.watcher.level() < 1.0;
        let wakes = [
            self.timeline.seeking().map(|_| Duration::ZERO),
            self.time_flows().then(|| self.pace.until_due()),
            is_animating.then_some(ANIMATION_TICK),
            self.message.as_ref().map(|message| message.until_fading().max(ANIMATION_TICK)),
            self.unsaved_stroke.map(|waited| STROKE_SAVE_INTERVAL.saturating_sub(waited)),
            self.dialogs.next_wake(),
            self.identify.as_ref().and_then(Identify::next_wake),
        ];
        wakes.into_iter().flatten().min()
    }

    /// The world waits while the user is busy with a stroke or a dialog, or cannot see it.
    fn time_flows(&self) -> bool {
        let is_busy = self.editor.is_drawing() || self.dialogs.is_open() || self.timeline.seeking().is_some();
        self.is_running && self.hardware.is_warm() && !is_busy
    }

    fn pass_time(&mut self, elapsed: Duration) {
        if self.time_flows() {
            self.pace.pass(elapsed);
        }
        self.seek_time = self.timeline.seeking().map_or(Duration::ZERO, |_| self.seek_time + elapsed);
        self.unsaved_stroke = self.unsaved_stroke.map(|waited| waited + elapsed);
        self.message = self.message.take().and_then(|message| message.after(elapsed));
        self.hardware.pass(elapsed);
        self.mouse.pass(elapsed);
        self.dialogs.pass(elapsed);
        self.identify.iter_mut().for_each(|identify| identify.pass(elapsed));
        let is_over =
            self.may_replace_soup() && self.time_flows() && self.watcher.is_over(self.world().generation());
        if self.watcher.linger(is_over.then_some(elapsed)) {
            self.replace_soup();
        }
    }

    /// The screensaver never takes away what the user drew, loaded, or is working on.
    fn may_replace_soup(&self) -> bool {
        let is_editing = self.editor.selection.is_some() || !matches!(self.editor.tool, editor::Tool::Idle);
        self.is_auto && self.origin().is_plain_soup() && !is_editing
    }

    fn work(&mut self, budget: u64) {
        let result = if self.time_flows() && self.pace.owed > 0 {
            self.timeline.advance(self.pace.owed, budget).map(|done| self.pace.owed -= done)
        } else {
            self.timeline.continue_seek(budget)
        };
        match result {
            Err(WorldError::OutOfMemory(_)) if self.may_replace_soup() && self.is_running => {
                self.replace_soup()
            }
            Err(error) => {
                self.pause();
                self.alert(error);
            }
            Ok(()) => {}
        }
    }

    fn autosave(&mut self) {
        let is_new = self.autosaved.replace(self.timeline.chapter()) != Some(self.timeline.chapter());
        let stroke_is_due = self
            .unsaved_stroke
            .is_some_and(|waited| waited >= STROKE_SAVE_INTERVAL || !self.editor.is_drawing());
        if stroke_is_due || is_new {
            self.unsaved_stroke = None;
            let board = self.origin().is_drawn.then(|| self.timeline.edited_board());
            // An emptied board is not saved, so that clearing it by mistake destroys nothing.
            if let Some(board) = board.filter(|board| board.world.population() > 0) {
                self.effects.push(Effect::Autosave(self.timeline.drawing(), board));
            }
        }
    }

    fn analyse(&mut self) {
        self.effects.extend(self.watcher.follow(&self.timeline));
        if let Some(news) = self.watcher.announcement(&self.timeline) {
            self.say(news);
        }
        let stable = self.watcher.stable_by(self.world().generation());
        self.effects
            .extend(self.identify.as_mut().and_then(|identify| identify.follow(&self.timeline, stable)));
    }

    fn pause(&mut self) {
        self.is_running = false;
        self.pace.restart();
    }

    fn say(&mut self, text: impl ToString) {
        self.message = Some(Message::new(sentence(text)));
    }

    /// Shows the world's name, as it is spelt, above some notes.
    fn introduce(&mut self, notes: &[&str]) {
        let lines: Vec<_> = std::iter::once(self.caption()).chain(notes.iter().map(sentence)).collect();
        self.message = Some(Message::new(lines.join("\n")));
    }

    /// Shows a failure, and waits for the user to have read it.
    fn alert(&mut self, cause: impl ToString) {
        self.end_drag();
        self.dialogs.open(dialog::alert(sentence(cause)));
    }
}

/// Error texts start in lower case, to follow a file's name.
fn sentence(text: impl ToString) -> String {
    let mut text = text.to_string();
    let starts_with_a_word =
        text.split(' ').next().is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()));
    if let Some(first) = text.get_mut(..1).filter(|_| starts_with_a_word) {
        first.make_ascii_uppercase();
    }
    text
}
