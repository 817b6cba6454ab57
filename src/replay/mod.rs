//! Tests that drive the whole app with events, and no display. Its effects are carried out by the
//! real services, in a temporary folder and with a clipboard in memory.

mod analysis;
mod building;
mod camera;
mod dialogs;
mod first_minute;
mod huge;
mod jobs_as_bytes;
mod losses;
mod model_faults;

mod ordering;
mod random;
mod show;
mod states;
mod watching;
mod workbench;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::app::Reply;
use crate::app::{App, Button, Effect, Event, Gesture, Job, Key, Pointer, RequestId, Settings};
use crate::formats;
use crate::geom::{CellRect, VgaPos};
use crate::host::{Autosaves, Clipboard, DesktopFrontEnd, paths};
use crate::life::{CellSet, DEFAULT_MEMORY_MIB, DEFAULT_SIZE, Edges, Rule, Soup, World, after};
use crate::panel::Control;
use crate::services;
use crate::testing::settings_for;
use crate::vga::SCREEN;
use crate::vga::font::{Font, NARROW, WIDE};

const SOUP: Soup = Soup::plain(DEFAULT_SIZE, Edges::Dead, Rule::LIFE, 4000, 1);

impl Clipboard for Arc<Mutex<String>> {
    fn write(&self, text: String) -> anyhow::Result<()> {
        *self.lock().unwrap() = text;
        Ok(())
    }

    fn read(&self) -> anyhow::Result<String> {
        Ok(self.lock().unwrap().clone())
    }
}

struct Rig {
    app: App,
    front_end: DesktopFrontEnd,
    clipboard: Arc<Mutex<String>>,
    home: tempfile::TempDir,
    has_quit: bool,
    is_recording: bool,
    /// The jobs that the host is slow at, and those of them that are waiting.
    is_slow: fn(&Job) -> bool,
    waiting: Vec<(RequestId, Job)>,
    cancelled: Vec<RequestId>,
    /// Whether each job and each reply is turned into bytes and back on its way.
    sends_bytes: bool,
}

impl Rig {
    fn new(soup: Soup, adjust: impl FnOnce(&mut Settings)) -> Self {
        let home = tempfile::tempdir().unwrap();
        std::fs::create_dir(home.path().join("work")).unwrap();
        let mut settings = settings_for(soup, paths::location_of(&home.path().join("work")));
        adjust(&mut settings);
        let clipboard = Arc::<Mutex<String>>::default();
        let (state, configuration) = (home.path().join("state"), home.path().join("config"));
        let rules = crate::host::RuleFolders::only(vec![home.path().join("rules")]);
        let front_end =
            DesktopFrontEnd::new(Some(state), Some(configuration), rules, Box::new(clipboard.clone()));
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

    fn soup() -> Self {
        Self::new(SOUP, |_| ())
    }

    fn empty() -> Self {
        Self::new(Soup { cells: 0, ..SOUP }, |_| ())
    }

    fn world(&self) -> &World {
        self.app.world()
    }

    fn generation(&self) -> u64 {
        self.world().generation()
    }

    fn file(&self, name: &str) -> PathBuf {
        self.home.path().join("work").join(name)
    }

    fn drop_file(&mut self, name: &str) {
        self.send(Event::Dropped(paths::location_of(&self.file(name)).into()));
    }

    /// What `--resume` would open.
    fn resumed(&self) -> Option<CellSet> {
        self.autosaves().into_iter().next()
    }

    /// The cells of every autosave, the newest first.
    fn autosaves(&self) -> Vec<CellSet> {
        let autosaves = Autosaves::in_folder(Some(self.home.path().join("state")));
        let mut all_cells = Vec::new();
        for autosave in autosaves.newest_first() {
            let path = autosaves.path_of(&autosave).unwrap();
            let pattern = crate::host::files::load(&path, &Default::default()).unwrap().pattern;
            all_cells.push(pattern.cells.listed().unwrap().into_owned());
        }
        all_cells
    }

    /// One update, and then the replies to all but the slow jobs.
    fn update(&mut self, elapsed: Duration, event: Option<Event>) {
        for effect in self.app.update(elapsed, event) {
            match effect {
                Effect::Quit => self.has_quit = true,
                Effect::FullScreen(fills) => self.send(Event::FullScreen(fills)),
                Effect::Screenshot => {}
                Effect::Cancel(request) => self.cancelled.push(request),
                Effect::StartRecording(_) => self.is_recording = true,
                Effect::StopRecording => self.is_recording = false,
                Effect::Start(request, job) if (self.is_slow)(&job) => self.waiting.push((request, job)),
                Effect::Start(request, job) => self.perform(request, job),
            }
        }
    }

    fn perform(&mut self, request: RequestId, mut job: Job) {
        // Random input must not wander out of the temporary folders.
        if matches!(&job, Job::List(address) if paths::resolve(address).ends_with("..")) {
            return;
        }
        if self.sends_bytes {
            job = Job::from_bytes(&job.to_bytes().unwrap()).unwrap();
        }
        let Some(mut reply) = services::perform(job, &self.front_end, &mut |_| true) else { return };
        if self.sends_bytes {
            reply = Reply::from_bytes(&reply.to_bytes().unwrap()).unwrap();
        }
        self.send(Event::Reply(request, Box::new(reply)));
    }

    /// Lets one of the waiting jobs end.
    fn finish(&mut self, index: usize) {
        let (request, job) = self.waiting.remove(index);
        self.perform(request, job);
    }

    fn send(&mut self, event: Event) {
        self.update(Duration::ZERO, Some(event));
    }

    /// Lets time pass, waking the app exactly when it asks to be.
    fn wait(&mut self, seconds: f64) {
        let mut left = Duration::from_secs_f64(seconds);
        while !left.is_zero() {
            let nap = self.app.next_wake().unwrap_or(left).min(left);
            self.update(nap, None);
            left -= nap;
        }
    }

    fn keys(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.send(Event::Key { key, repeats: 0 }));
    }

    /// Types text, in which `\n` is Enter and `\t` is Tab.
    fn type_text(&mut self, text: &str) {
        text.chars().for_each(|character| {
            self.keys(&[match character {
                '\n' => Key::Enter,
                '\t' => Key::Tab,
                _ => Key::Char(character),
            }])
        });
    }

    fn mouse(&mut self, gesture: Gesture, x: i32, y: i32) {
        self.send(Event::Mouse(gesture, Pointer { vga: VgaPos::new(x, y), ..Pointer::default() }));
    }

    fn click(&mut self, x: i32, y: i32) {
        self.drag(false, &[(x, y)]);
    }

    fn drag(&mut self, shift: bool, path: &[(i32, i32)]) {
        let at = |&(x, y): &(i32, i32)| Pointer { vga: VgaPos::new(x, y), shift, ..Pointer::default() };
        self.send(Event::Mouse(Gesture::Press(Button::Left), at(&path[0])));
        path.iter().for_each(|point| self.send(Event::Mouse(Gesture::Move, at(point))));
        self.send(Event::Mouse(Gesture::Release(Button::Left), at(&path[path.len() - 1])));
    }

    fn press(&mut self, control: Control) {
        let pointer = Pointer { vga: VgaPos::new(300, 220), control: Some(control), ..Pointer::default() };
        self.send(Event::Mouse(Gesture::Press(Button::Left), pointer));
        self.send(Event::Mouse(Gesture::Release(Button::Left), pointer));
    }

    /// Where some text is on the screen, found by its pixels.
    fn find(&self, text: &str) -> Option<VgaPos> {
        [&*NARROW, &*WIDE].into_iter().find_map(|font| self.find_in(font, text))
    }

    fn find_in(&self, font: &Font, text: &str) -> Option<VgaPos> {
        let mut sample = crate::vga::Framebuffer::default();
        let width = sample.text_in(font, VgaPos::default(), text, 1).x;
        let area = crate::geom::VgaRect::new(0, 1, width - 1, 7);
        let first_ink = area.pixels().find(|&pixel| sample.get(pixel) == Some(1))?;
        let screen = self.app.frame().screen;
        SCREEN.pixels().find(|corner| {
            let at = |pixel: VgaPos| screen.get(VgaPos::new(corner.x + pixel.x, corner.y + pixel.y));
            area.pixels().all(|pixel| (at(pixel) == at(first_ink)) == (sample.get(pixel) == Some(1)))
        })
    }

    fn shows(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    fn click_on(&mut self, text: &str) {
        let at = self.find(text).unwrap_or_else(|| panic!("{text:?} is not on the screen"));
        self.mouse(Gesture::Move, at.x + 4, at.y + 4);
        self.click(at.x + 4, at.y + 4);
    }

    /// Reaches for the menu bar as a hand would, and clicks on each of these words in turn.
    fn reach_for(&mut self, path: &[&str]) {
        self.wait(0.5);
        self.mouse(Gesture::Move, 190, 3);
        self.mouse(Gesture::Move, 191, 3);
        path.iter().for_each(|words| self.click_on(words));
    }
}

fn shape(rle: &str) -> CellSet {
    formats::read(rle.into(), None).unwrap().pattern.cells.listed().unwrap().centred()
}
