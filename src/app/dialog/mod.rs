//! Dialogs. Each is a [`Form`], whose keyboard and mouse handling they all share, and a [`Purpose`]
//! that reacts to what the user does with it.

mod controls;
mod files;
mod library;
mod preview;
mod settings;
mod simple;

use std::path::PathBuf;
use std::time::Duration;

pub use files::files;
pub use library::library;
use preview::Preview;
pub use settings::{edges, go_to, rule};
pub use simple::{alert, confirm, help, note};

use super::{Effect, FolderEntry, Gesture, Key};
use crate::geom::VgaPos;
use crate::life::{Pattern, Rule, Topology};
use crate::scene::form::{Form, Part};
use crate::vga::Framebuffer;

/// What a dialog asks of the app. It stays open until the app has done it.
pub enum Request {
    Host(Effect),
    Open(&'static Pattern),
    Place(&'static Pattern),
    Save { path: PathBuf, overwrite: bool },
    SetRule(Rule),
    SetTopology { topology: Topology, may_lose_cells: bool },
    GoTo(u64),
}

/// What happens to a dialog.
enum Signal {
    Typed,
    Selected,
    Pressed(usize),
    Listed(PathBuf, Vec<FolderEntry>),
    Previewed(PathBuf, Result<Pattern, String>),
}

/// The visible part of a dialog.
#[derive(Default)]
struct Face {
    form: Form,
    preview: Option<Preview>,
}

trait Purpose: Send {
    fn react(&mut self, face: &mut Face, signal: Signal) -> Option<Request>;

    /// Whether any button closes the dialog, and not just the last.
    fn is_question(&self) -> bool {
        false
    }
}

pub struct Dialog {
    face: Face,
    purpose: Box<dyn Purpose>,
}

impl Dialog {
    fn new(form: Form, purpose: impl Purpose + 'static) -> Self {
        Self { face: Face { form, preview: None }, purpose: Box::new(purpose) }
    }

    fn send(&mut self, signal: Signal) -> Option<Request> {
        self.purpose.react(&mut self.face, signal)
    }

    /// The dialog after it has reacted to its first state.
    fn primed(mut self, signal: Signal) -> Self {
        self.send(signal);
        self
    }
}

/// The open dialogs. The last is on top, and gets the input.
#[derive(Default)]
pub struct Dialogs(Vec<Dialog>);

impl Dialogs {
    pub fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn takes_text(&self) -> bool {
        self.0.last().is_some_and(|top| top.face.form.field.is_some())
    }

    /// A failure that keeps happening is shown once.
    pub fn open(&mut self, dialog: Dialog) {
        let words = |dialog: &Dialog| (dialog.face.form.title.clone(), dialog.face.form.text.clone());
        if self.0.last().map(words) != Some(words(&dialog)) {
            self.0.push(dialog);
        }
    }

    pub fn close_all(&mut self) {
        self.0.clear();
    }

    pub fn on_key(&mut self, key: Key, is_repeat: bool) -> Option<Request> {
        let signal = controls::on_key(&mut self.0.last_mut()?.face.form, key, is_repeat)?;
        self.send_to_top(signal)
    }

    pub fn on_mouse(&mut self, gesture: Gesture, pixel: VgaPos) -> Option<Request> {
        let signal = controls::on_mouse(&mut self.0.last_mut()?.face.form, gesture, pixel)?;
        self.send_to_top(signal)
    }

    pub fn has_scroll_bar_at(&self, pixel: VgaPos) -> bool {
        self.0.last().is_some_and(|top| top.face.form.part_at(pixel) == Some(Part::ScrollBar))
    }

    pub fn drag_thumb_to(&mut self, y: i32) {
        if let Some(top) = self.0.last_mut() {
            top.face.form.drag_thumb_to(y);
        }
    }

    fn send_to_top(&mut self, signal: Signal) -> Option<Request> {
        let top = self.0.last_mut()?;
        match signal {
            Signal::Pressed(button) if button + 1 == top.face.form.buttons.len() => self.0.pop().and(None),
            Signal::Pressed(_) if top.purpose.is_question() => self.0.pop()?.send(signal),
            _ => top.send(signal),
        }
    }

    /// The file dialog is always at the bottom, even if an alert has opened over it meanwhile.
    pub fn on_listing(&mut self, folder: PathBuf, entries: Vec<FolderEntry>) -> Option<Request> {
        self.0.first_mut()?.send(Signal::Listed(folder, entries))
    }

    pub fn on_preview(&mut self, path: PathBuf, pattern: Result<Pattern, String>) {
        if let Some(dialog) = self.0.first_mut() {
            dialog.send(Signal::Previewed(path, pattern));
        }
    }

    pub fn pass(&mut self, elapsed: Duration) {
        if let Some(preview) = self.0.last_mut().and_then(|top| top.face.preview.as_mut()) {
            preview.pass(elapsed);
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.0.last()?.face.preview.as_ref().map(Preview::next_wake)
    }

    /// Only the top one: all are equally wide, so any below would show as scraps.
    pub fn paint(&mut self, screen: &mut Framebuffer) {
        if let Some(Face { form, preview }) = self.0.last_mut().map(|dialog| &mut dialog.face) {
            form.paint(screen);
            if let Some(preview) = preview {
                preview.paint(screen);
            }
        }
    }
}
