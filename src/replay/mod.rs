//! Tests that drive the whole app with events, and no display. Its effects are carried out by the
//! real services, in a temporary folder and with a clipboard in memory.

mod analysis;
mod dialogs;
mod random;
mod watching;
mod workbench;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::app::{App, Button, Effect, Event, Gesture, Key, Origin, Pointer, Settings};
use crate::formats;
use crate::geom::{CellRect, VgaPos};
use crate::host::{Autosaves, Clipboard, Services};
use crate::life::{CellSet, DEFAULT_MEMORY_MIB, DEFAULT_SIZE, Edges, Rule, Soup, World, after};
use crate::panel::{Control, Style};
use crate::scene::{Scheme, Viewport};
use crate::vga::SCREEN;

const SOUP: Soup = Soup { size: DEFAULT_SIZE, edges: Edges::Dead, rule: Rule::LIFE, cells: 4000, seed: 1 };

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
    services: Services,
    clipboard: Arc<Mutex<String>>,
    home: tempfile::TempDir,
    has_quit: bool,
}

impl Rig {
    fn new(soup: Soup, adjust: impl FnOnce(&mut Settings)) -> Self {
        let home = tempfile::tempdir().unwrap();
        std::fs::create_dir(home.path().join("work")).unwrap();
        let mut settings = Settings {
            world: soup.to_world(DEFAULT_MEMORY_MIB).unwrap(),
            origin: Origin { seed: (soup.cells > 0).then_some(soup.seed), ..Origin::default() },
            viewport: Viewport::of_soup(SCREEN, CellRect::centred(soup.size)),
            soup: Soup { cells: Soup::default_cells(soup.size).max(soup.cells), ..soup },
            entropy: 1,
            fps: 10,
            speed: 1,
            paused: soup.cells == 0,
            auto: false,
            scheme: Scheme::White,
            style: Style::default(),
            folder: home.path().join("work"),
            warnings: Vec::new(),
        };
        adjust(&mut settings);
        let clipboard = Arc::<Mutex<String>>::default();
        let services =
            Services::new(Autosaves::in_folder(Some(home.path().join("state"))), Box::new(clipboard.clone()));
        Self { app: App::new(settings), services, clipboard, home, has_quit: false }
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

    /// What `--resume` would open.
    fn resumed(&self) -> Option<CellSet> {
        let newest = Autosaves::in_folder(Some(self.home.path().join("state"))).newest().ok()?;
        Some(crate::host::files::load(&newest, None).unwrap().pattern.cells)
    }

    /// One update, and then the replies to its effects.
    fn update(&mut self, elapsed: Duration, event: Option<Event>) {
        let mut effects = VecDeque::from(self.app.update(elapsed, event));
        while let Some(effect) = effects.pop_front() {
            self.has_quit |= matches!(effect, Effect::Quit);
            // Random input must not wander out of the temporary folders.
            if matches!(&effect, Effect::Open(path) if path.ends_with("..")) {
                continue;
            }
            if let Some(reply) = self.services.perform(effect, &|| true) {
                effects.extend(self.app.update(Duration::ZERO, [reply.into()]));
            }
        }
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

    /// Types text, in which `\n` is Enter.
    fn type_text(&mut self, text: &str) {
        text.chars().for_each(|character| {
            self.keys(&[if character == '\n' { Key::Enter } else { Key::Char(character) }])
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
    fn find(&mut self, text: &str) -> Option<VgaPos> {
        let mut sample = crate::vga::Framebuffer::default();
        let width = sample.text(VgaPos::default(), text, 1).x;
        let area = crate::geom::VgaRect::new(0, 0, width, 7);
        let first_ink = area.pixels().find(|&pixel| sample.get(pixel) == Some(1))?;
        let screen = self.app.frame().screen;
        SCREEN.pixels().find(|corner| {
            let at = |pixel: VgaPos| screen.get(VgaPos::new(corner.x + pixel.x, corner.y + pixel.y));
            area.pixels().all(|pixel| (at(pixel) == at(first_ink)) == (sample.get(pixel) == Some(1)))
        })
    }

    fn shows(&mut self, text: &str) -> bool {
        self.find(text).is_some()
    }

    fn click_on(&mut self, text: &str) {
        let at = self.find(text).unwrap_or_else(|| panic!("{text:?} is not on the screen"));
        self.click(at.x + 4, at.y + 4);
    }
}

fn shape(rle: &str) -> CellSet {
    formats::read(rle.into(), None).unwrap().pattern.cells.centred()
}
