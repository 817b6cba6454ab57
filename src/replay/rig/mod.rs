//! The app with a host for tests. The real services carry out its jobs, in a temporary folder and with a clipboard in
//! memory. Time passes only when a test says so, and a test can hold jobs back and finish them in any order.

mod input;
mod screen;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use screen::{cell_at, pixel_of};

use crate::app::{App, AppSettings, Effect, Event, Job, Key, Preferences, RequestId};
use crate::host::{Autosaves, Clipboard, DesktopFrontEnd, RuleFolders, SettingsFile, files, paths};
use crate::life::{CellSet, DEFAULT_SIZE, Edges, Pattern, Rule, Soup, World};
use crate::services;
use crate::testing::settings_for;

/// This soup fills the screen at one pixel to a cell. A rig runs it at ten generations a second.
pub const SOUP: Soup = Soup::plain(DEFAULT_SIZE, Edges::Dead, Rule::LIFE, 4000, 1);

impl Clipboard for Arc<Mutex<String>> {
    fn write(&self, text: String) -> anyhow::Result<()> {
        *self.lock().unwrap() = text;
        Ok(())
    }

    fn read(&self) -> anyhow::Result<String> {
        Ok(self.lock().unwrap().clone())
    }
}

pub struct Rig {
    pub app: App,
    front_end: DesktopFrontEnd,
    pub clipboard: Arc<Mutex<String>>,
    /// This holds the folders `work`, `state`, `config`, `scrapbook` and `rules`. Only `work` exists at first.
    pub home: tempfile::TempDir,
    pub has_quit: bool,
    pub is_recording: bool,
    /// The jobs that this picks are held in `waiting` until the test finishes them. Other jobs finish at once.
    pub is_slow: fn(&Job) -> bool,
    pub waiting: Vec<(RequestId, Job)>,
    pub cancelled: Vec<RequestId>,
    /// Whether each job and each reply is turned into bytes and back on its way.
    pub sends_bytes: bool,
}

/// Ways to start.
impl Rig {
    pub fn new(soup: Soup, adjust: impl FnOnce(&mut AppSettings)) -> Self {
        let home = tempfile::tempdir().unwrap();
        let work_folder = home.path().join("work");
        fs::create_dir(&work_folder).unwrap();
        let mut settings = settings_for(soup, paths::location_of(&work_folder));
        adjust(&mut settings);

        let clipboard = Arc::<Mutex<String>>::default();
        let front_end = DesktopFrontEnd::new(
            Some(home.path().join("state")),
            Some(home.path().join("config")),
            Some(home.path().join("scrapbook")),
            RuleFolders::only(vec![home.path().join("rules")]),
            Box::new(clipboard.clone()),
        );
        Self {
            app: App::new(settings),
            front_end,
            clipboard,
            home,
            has_quit: false,
            is_recording: false,
            is_slow: |_| false,
            waiting: Vec::new(),
            cancelled: Vec::new(),
            sends_bytes: false,
        }
    }

    pub fn with_soup(soup: Soup) -> Self {
        Self::new(soup, |_| ())
    }

    pub fn soup() -> Self {
        Self::with_soup(SOUP)
    }

    /// An empty board starts paused.
    pub fn empty() -> Self {
        Self::with_soup(Soup { cell_count: 0, ..SOUP })
    }

    /// Opens the text as a file, and dismisses the message about it.
    pub fn with_file(text: &str) -> Self {
        let mut rig = Self::empty();
        rig.write_file("a.rle", text);
        rig.press_keys(&[Key::Ctrl('o'), Key::Enter, Key::Escape]);
        rig
    }
}

/// The part of the host.
impl Rig {
    /// Updates the app once, and carries out its effects.
    pub fn update(&mut self, elapsed: Duration, event: Option<Event>) {
        for effect in self.app.update(elapsed, event) {
            match effect {
                Effect::Quit => self.has_quit = true,
                Effect::FullScreen(is_full_screen) => self.send(Event::FullScreen(is_full_screen)),
                Effect::Screenshot | Effect::ChooseFiles => {}
                Effect::Cancel(request) => self.cancelled.push(request),
                Effect::StartRecording(_) => self.is_recording = true,
                Effect::StopRecording => self.is_recording = false,
                // A search never ends, so each of its batches waits for the test to finish it.
                Effect::Start(request, job @ Job::Search(_)) => self.waiting.push((request, job)),
                Effect::Start(request, job) if (self.is_slow)(&job) => self.waiting.push((request, job)),
                Effect::Start(request, job) => self.perform(request, job),
            }
        }
    }

    pub fn send(&mut self, event: Event) {
        self.update(Duration::ZERO, Some(event));
    }

    /// Lets time pass, and wakes the app exactly when it asks to be woken.
    pub fn wait(&mut self, seconds: f64) {
        let mut time_left = Duration::from_secs_f64(seconds);
        while !time_left.is_zero() {
            let elapsed = self.app.next_wake().unwrap_or(time_left).min(time_left);
            self.update(elapsed, None);
            time_left -= elapsed;
        }
    }

    /// Lets one of the waiting jobs end.
    pub fn finish_job(&mut self, index: usize) {
        let (request, job) = self.waiting.remove(index);
        self.perform(request, job);
    }

    fn perform(&mut self, request: RequestId, mut job: Job) {
        // Random input must not wander out of the temporary folders.
        if matches!(&job, Job::List(address) if paths::resolve(address).ends_with("..")) {
            return;
        }
        if self.sends_bytes {
            job = postcard::from_bytes(&postcard::to_allocvec(&job).unwrap()).unwrap();
        }
        let Some(mut reply) = services::perform(job, &self.front_end, &mut |_| true) else { return };
        if self.sends_bytes {
            reply = postcard::from_bytes(&postcard::to_allocvec(&reply).unwrap()).unwrap();
        }
        self.send(Event::Reply(request, Box::new(reply)));
    }

    pub fn clipboard_text(&self) -> String {
        self.clipboard.read().unwrap()
    }

    pub fn set_clipboard(&self, text: &str) {
        self.clipboard.write(text.into()).unwrap();
    }
}

/// The app's world.
impl Rig {
    pub fn world(&self) -> &World {
        self.app.world()
    }

    pub fn generation(&self) -> u64 {
        self.world().generation()
    }

    pub fn population(&self) -> u128 {
        self.world().live().population()
    }

    /// Leaves undone the jobs that look into the world's future, which take long for one that keeps growing.
    pub fn skip_looking_ahead(&mut self) {
        self.is_slow = |job| matches!(job, Job::FindFate { .. } | Job::Predict(_) | Job::FindLanes(_));
    }

    pub fn rule_name(&self) -> String {
        self.world().rule().to_string()
    }

    /// Whether the user has edited the world.
    pub fn is_drawn(&self) -> bool {
        self.app.origin().is_drawn
    }
}

/// The files.
impl Rig {
    /// The path of a file in the working folder.
    pub fn path_of(&self, name: &str) -> PathBuf {
        self.home.path().join("work").join(name)
    }

    pub fn write_file(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path_of(name), contents).unwrap();
    }

    pub fn read_file(&self, name: &str) -> String {
        fs::read_to_string(self.path_of(name)).unwrap()
    }

    /// The folder of the autosaves.
    pub fn state_folder(&self) -> PathBuf {
        self.home.path().join("state")
    }

    /// The cells that `--resume` would open.
    pub fn newest_autosave(&self) -> Option<CellSet> {
        self.autosaves().into_iter().next()
    }

    /// The cells of every autosave, the newest first.
    pub fn autosaves(&self) -> Vec<CellSet> {
        let autosaves = Autosaves::in_folder(Some(self.state_folder()));
        let mut all_cells = Vec::new();
        for autosave in autosaves.newest_first() {
            let pattern = load_pattern(&autosaves.path_of(&autosave).unwrap());
            all_cells.push(pattern.cells.listed().unwrap().into_owned());
        }
        all_cells
    }

    /// The file in which the present drawing is autosaved.
    pub fn autosave_path(&self) -> PathBuf {
        paths::path_of(self.app.autosave().unwrap())
    }

    pub fn stored_preferences(&self) -> Preferences {
        let settings_file = SettingsFile::in_folder(Some(self.home.path().join("config")));
        let (preferences, _) = settings_file.load();
        preferences
    }
}

pub fn load_pattern(path: &Path) -> Pattern {
    files::load(path, &Default::default()).unwrap().pattern
}
