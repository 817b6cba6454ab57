//! What each key does.

use rand::Rng;

use super::editor::Tool;
use super::identify::Identify;
use super::keys::{Action, action_for};
use super::{App, Effect, Key, Origin, dialog};
use crate::geom::CellRect;
use crate::life::{Pattern, Soup, World};
use crate::panel::Look;
use crate::scene::Viewport;
use crate::scene::identify::BESIDE_PANEL;
use crate::vga::SCREEN;

/// The pixels that an arrow key pans.
const PAN_STEP: i32 = 16;
/// A held Backspace doubles its stride each time it has repeated this often, after a gentle start.
const REPEATS_PER_DOUBLING: u32 = 15;

impl App {
    pub(super) fn on_key(&mut self, key: Key, repeats: u32) {
        let action = action_for(key).filter(|action| repeats == 0 || action.repeats());
        let is_typed = matches!(key, Key::Char(_)) && self.dialogs.takes_text();
        match action {
            Some(action @ (Action::FullScreen | Action::Screenshot | Action::Quit)) if !is_typed => {
                self.act(action)
            }
            Some(Action::Dismiss) if !self.hardware.is_on() && !self.dialogs.is_open() => {
                self.act(Action::Quit)
            }
            _ if !self.hardware.is_on() => self.hardware.press_power(),
            _ if self.dialogs.is_open() => {
                let request = self.dialogs.on_key(key, repeats > 0);
                self.carry_out(request);
            }
            Some(Action::StepBack) => {
                let doublings = (repeats / REPEATS_PER_DOUBLING).saturating_sub(3).min(30);
                self.step_back(if repeats == 0 { 1 } else { self.pace.speed() << doublings });
            }
            Some(action) => self.act(action),
            None => {}
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        self.end_drag();
        match action {
            Action::Reseed => self.reseed(self.timeline.recipe().cells),
            Action::ReseedAt(tenths) => {
                self.reseed(Soup::cells_at(self.timeline.recipe().size, f64::from(tenths) / 10.0))
            }
            Action::RunOrPause => {
                self.is_running = !self.is_running;
                self.pace.restart();
            }
            Action::Step if self.is_running => self.pause(),
            Action::Step => self.timeline.seek(self.destination() + 1),
            Action::StepBack => self.step_back(1),
            Action::BackToStart => self.go_to(self.timeline.start().generation()),
            Action::Faster | Action::Slower => {
                if action == Action::Faster {
                    self.pace.faster()
                } else {
                    self.pace.slower()
                }
                self.say(self.pace.to_string());
            }
            Action::SelectAll => self.editor.selection = self.world().bounds(),
            Action::Copy | Action::Cut | Action::ClearSelection => self.use_selection(action),
            Action::Paste => self.effects.push(Effect::Paste),
            Action::EmptyBoard => self.empty_board(),
            Action::Turn(turn) => match self.editor.turn(turn, self.world().memory_limit()) {
                Ok(true) => {}
                Ok(false) => self.say("Paste or pick up a pattern first"),
                Err(error) => self.alert(error),
            },
            Action::Undo | Action::Redo => self.undo_or_redo(action == Action::Undo),
            Action::Zoom { closer } => self.zoom(closer),
            Action::Pan(right, down) => self.pan(right * PAN_STEP, down * PAN_STEP),
            Action::Fit => {
                let free = if self.identify.is_some() { BESIDE_PANEL } else { SCREEN };
                self.canvas.viewport = Viewport::of_pattern(free, self.world()).widened_to(SCREEN);
            }
            Action::AskGeneration => {
                self.dialogs.open(dialog::go_to(self.timeline.earliest(), self.world().generation()))
            }
            Action::Library => self.dialogs.open(dialog::library()),
            Action::Open | Action::Save => {
                let saving = (action == Action::Save).then(|| self.caption());
                self.dialogs.open(dialog::files(self.folder.clone(), saving));
                self.effects.push(Effect::Open(self.folder.clone()));
            }
            Action::AskRule => self.dialogs.open(dialog::rule(self.world().rule())),
            Action::AskEdges => {
                self.dialogs.open(dialog::edges(self.world().topology(), self.timeline.recipe().size))
            }
            Action::Help => self.dialogs.open(dialog::help()),
            Action::NextScheme => {
                self.canvas.scheme = self.canvas.scheme.next();
                self.say(format!("Colours: {}", self.canvas.scheme.name()));
            }
            Action::NextLook => self.next_look(),
            Action::ToggleStatus => self.shows_status = !self.shows_status,
            Action::ToggleIdentify => self.identify = self.identify.is_none().then(Identify::new),
            Action::ToggleAuto => self.toggle_auto(),
            Action::FullScreen => self.effects.push(Effect::ToggleFullScreen),
            Action::Screenshot => self.effects.push(Effect::Screenshot),
            Action::Dismiss => self.dismiss(),
            Action::Quit => self.effects.push(Effect::Quit),
        }
        // An old message would lie over a new dialog.
        self.message.take_if(|_| self.dialogs.is_open());
    }

    /// The generation that the world is at, or is on its way to.
    fn destination(&self) -> u64 {
        self.timeline.seeking().map_or(self.world().generation(), |[.., target]| target)
    }

    fn step_back(&mut self, generations: u64) {
        self.end_drag();
        let (from, start) = (self.destination(), self.timeline.start().generation());
        if from == start {
            self.say(if self.origin().is_drawn {
                "This is the last edit: Ctrl+Z undoes it"
            } else {
                "This is the start"
            });
        }
        self.go_to(from.saturating_sub(generations).max(start));
    }

    pub(super) fn go_to(&mut self, generation: u64) {
        self.pause();
        if generation < self.timeline.start().generation() {
            self.say("Later edits are undone\nCtrl+Y brings them back");
        }
        self.timeline.seek(generation);
    }

    fn undo_or_redo(&mut self, is_undo: bool) {
        self.pause();
        let (chapter, drawing) = (self.timeline.chapter(), self.timeline.drawing());
        let (rule, topology) = (self.world().rule(), self.world().topology());
        if !(if is_undo { self.timeline.undo() } else { self.timeline.redo() }) {
            return self.say(if is_undo { "Nothing to undo" } else { "Nothing to redo" });
        }
        let is_other_drawing = self.timeline.drawing() != drawing;
        if is_other_drawing || self.world().topology().size() != topology.size() {
            self.look_at_new_world();
        }
        if is_other_drawing {
            self.introduce(&[]);
        } else if (self.world().rule(), self.world().topology()) != (rule, topology) {
            self.say_what_runs();
        } else if is_undo && self.timeline.chapter() == chapter {
            self.say("Back at the start\nCtrl+Y returns");
        } else {
            self.message = None;
        }
    }

    fn next_soup(&mut self, cells: u64) -> Option<(World, Origin)> {
        let seed = self.seeds.next_u64() % Soup::SEED_LIMIT;
        let world = Soup { seed, cells, ..self.timeline.recipe() }
            .to_world(self.world().memory_limit())
            .map_err(|error| self.alert(error))
            .ok()?;
        Some((world, Origin { seed: Some(seed), ..Origin::default() }))
    }

    fn reseed(&mut self, cells: u64) {
        if let Some((world, origin)) = self.next_soup(cells) {
            self.timeline.begin(world, origin);
            self.look_at_new_world();
            self.say(format!("{}, {cells} cells", self.caption()));
        }
    }

    /// The screensaver's reseeding, which leaves no trail of soups to undo.
    pub(super) fn replace_soup(&mut self) {
        self.watcher.linger(None);
        if let Some((world, origin)) = self.next_soup(self.timeline.recipe().cells) {
            self.timeline.supersede(world, origin);
            self.look_at_new_world();
            self.say(self.caption());
        }
    }

    pub(super) fn look_at_new_world(&mut self) {
        let soup_area =
            self.world().topology().board().unwrap_or(CellRect::centred(self.timeline.recipe().size));
        self.canvas.restart(match self.origin().seed {
            Some(_) => Viewport::of_soup(SCREEN, soup_area),
            None => Viewport::of_pattern(SCREEN, self.world()),
        });
        self.editor.selection = None;
        self.pace.restart();
    }

    fn empty_board(&mut self) {
        let blank = Pattern {
            rule: Some(self.world().rule()),
            topology: self.world().topology(),
            ..Pattern::default()
        };
        match blank.to_world(self.world().memory_limit()) {
            Ok(world) => {
                self.timeline.begin(world, Origin::default());
                self.canvas.restart(self.canvas.viewport);
                self.editor.selection = None;
                self.pause();
                self.say("Empty board\nClick to draw  Wheel zooms");
            }
            Err(error) => self.alert(error),
        }
    }

    fn use_selection(&mut self, action: Action) {
        let Some(selection) = self.editor.selection else {
            return self.say("Select first: Shift+drag or Ctrl+A");
        };
        if action != Action::ClearSelection {
            let cells = self.world().cells_in(selection);
            if cells.is_empty() {
                return self.say("The selection is empty");
            }
            self.effects.push(Effect::Copy(Pattern {
                cells,
                rule: Some(self.world().rule()),
                ..Pattern::default()
            }));
        }
        if action != Action::Copy {
            self.editor.clear_selection(&mut self.timeline);
        }
    }

    pub(super) fn zoom(&mut self, closer: bool) {
        let board = self.world().topology().board().map(|board| self.canvas.viewport.pixels_of(board));
        if !closer
            && self.canvas.viewport.zoom() <= 0
            && board.is_some_and(|board| board.width.max(board.height) < 100)
        {
            return;
        }
        self.canvas.viewport.zoom_about(self.mouse.on_screen().unwrap_or(SCREEN.centre()), closer);
        self.pan(0, 0);
    }

    pub(super) fn pan(&mut self, right: i32, down: i32) {
        self.canvas.viewport.pan(right, down);
        let extent = self.world().topology().extent();
        // Only a view that has lost the world altogether is brought back, so zooming stays true to the pointer.
        if self.canvas.viewport.cells_in(SCREEN.grown(-8)).intersection(extent).is_none() {
            self.canvas.viewport.keep_within(extent);
        }
    }

    fn next_look(&mut self) {
        self.style.bezel ^= self.style.look == Look::Sharp;
        self.style.look = if self.style.look == Look::Crt { Look::Sharp } else { Look::Crt };
        let look = if self.style.look == Look::Crt { "Tube" } else { "Sharp pixels" };
        self.say(format!("{look}{}", if self.style.bezel { "" } else { ", no case" }));
    }

    fn toggle_auto(&mut self) {
        self.is_auto = !self.is_auto;
        let summary = self.watcher.summary().filter(|_| self.watcher.is_over(self.world().generation()));
        self.say(match (self.is_auto, self.origin().is_plain_soup()) {
            (false, _) => "Auto is off".into(),
            (true, true) => summary.unwrap_or("Auto is on\nA new soup follows each that settles".into()),
            (true, false) => "Auto is on\nIt replaces only soups: press R".into(),
        });
    }

    /// Closes whatever is on top.
    fn dismiss(&mut self) {
        if self.timeline.seeking().is_some() {
            self.timeline.cancel_seek();
        } else if matches!(self.editor.tool, Tool::Placing(_)) {
            self.editor.tool = Tool::Idle;
        } else if self.editor.selection.take().is_none() && self.identify.take().is_none() {
            self.effects.push(Effect::Quit);
        }
    }
}
