//! The program behind the glass. It does no I/O and has no clock: it is given events and the time
//! that has passed, and returns effects for the host to carry out.
//!
//! This file only routes: events to the [`ui`], its intents to the [`model`] and the [`view`], and the
//! model's news back to the other two.

mod action;
mod event;
mod job;
mod model;
mod origin;
mod remember;
mod ui;
mod view;

use std::path::{Path, PathBuf};
use std::time::Duration;

#[cfg(test)]
pub use action::MENUS;
pub use action::help_rows;
use action::{Facts, UiAction};
use event::Outbox;
pub use event::{Button, Effect, Event, Frame, Gesture, Key, Pointer};
pub use job::*;
pub use model::{MAX_FPS, Rate, Start};
use model::{Model, News};
pub use origin::Origin;
pub use remember::Preferences;
use remember::Remember;
use ui::{Context, Intent, Ui};
pub use view::Appearance;
use view::View;

use crate::life::World;
use crate::scene::{Framing, Viewport};

/// How the app starts.
pub struct Settings {
    pub start: Start,
    pub viewport: Viewport,
    pub framing: Framing,
    pub appearance: Appearance,
    /// Where the file dialogs open.
    pub folder: PathBuf,
    pub warnings: Vec<String>,
}

pub struct App {
    model: Model,
    ui: Ui,
    view: View,
    remember: Remember,
    outbox: Outbox,
}

impl App {
    pub fn new(settings: Settings) -> Self {
        let model = Model::new(settings.start);
        let ui = Ui::new(&model, settings.folder, &settings.warnings);
        let view = View::new(&model, settings.viewport, settings.framing, settings.appearance);
        let remember = Remember::new(view.preferences(&ui));
        let mut app = Self { model, ui, view, remember, outbox: Outbox::default() };
        app.view.follow(&app.model, &app.facts());
        app
    }

    pub fn world(&self) -> &World {
        self.model.world()
    }

    pub fn origin(&self) -> &Origin {
        self.model.origin()
    }

    /// Where the last drawing of this run was autosaved.
    pub fn autosave(&self) -> Option<&Path> {
        self.model.autosave_path()
    }

    /// The saves that failed without the user having acknowledged it.
    pub fn lost_work(&mut self) -> Vec<String> {
        self.ui.lost_work()
    }

    pub fn frame(&self) -> Frame {
        self.view.frame(&self.model, &self.ui, &self.facts())
    }

    /// Lets `elapsed` pass, and then takes the events.
    pub fn update(&mut self, elapsed: Duration, events: impl IntoIterator<Item = Event>) -> Vec<Effect> {
        self.ui.pass(elapsed);
        self.view.pass(elapsed);
        self.model.pass(elapsed);
        self.remember.pass(elapsed);
        self.spread_news();
        for event in events {
            self.route(event);
            self.spread_news();
        }
        self.model.work(&mut self.outbox);
        self.spread_news();
        self.view.follow(&self.model, &self.facts());
        if let Some(changes) = self.remember.follow(self.view.preferences(&self.ui), self.outbox.holds_quit())
        {
            self.outbox.start(Job::Remember(changes));
        }
        self.outbox.take()
    }

    /// How soon [`Self::update`] is wanted even if no event comes.
    pub fn next_wake(&self) -> Option<Duration> {
        let wakes = [
            self.model.next_wake(),
            self.ui.next_wake(),
            self.view.next_wake(&self.model),
            self.remember.next_wake(),
        ];
        wakes.into_iter().flatten().min()
    }

    fn route(&mut self, event: Event) {
        match event {
            Event::Key { key, repeats } => self.consult_ui(|ui, context| ui.on_key(key, repeats, context)),
            Event::Mouse(gesture, pointer) => {
                self.consult_ui(|ui, context| ui.on_mouse(gesture, pointer, context))
            }
            Event::MouseGone => self.consult_ui(Ui::on_mouse_gone),
            Event::FullScreen(is_full_screen) => self.ui.set_full_screen(is_full_screen),
            Event::Resized(size) => self.view.note_window(size),
            Event::Close => self.consult_ui(|ui, context| ui.act(UiAction::Quit, context)),
            Event::Notice(text) => self.ui.say(text),
            Event::Failure(cause) => self.ui.alert(cause),
            Event::Reply(request, reply) => {
                if let Some(reply) = self.model.on_reply(request, *reply, &mut self.outbox) {
                    self.consult_ui(|ui, context| ui.on_reply(request, reply, context));
                }
            }
        }
    }

    /// Lets the interface see the rest, and carries out what it intends.
    fn consult_ui(&mut self, consult: impl FnOnce(&mut Ui, &mut Context)) {
        let mut context = Context {
            facts: self.facts(),
            model: &self.model,
            viewport: self.view.viewport(),
            census_panel: self.view.census_area(&self.model),
            census_code: self.view.census_code(),
            arrow: self.view.arrow_area(),
            outbox: &mut self.outbox,
            intents: Vec::new(),
        };
        consult(&mut self.ui, &mut context);
        for intent in context.intents {
            self.carry_out(intent);
            self.spread_news();
        }
    }

    fn carry_out(&mut self, intent: Intent) {
        let is_from_form = matches!(intent, Intent::Submit(_));
        match intent {
            Intent::World(command) | Intent::Submit(command) => {
                match self.model.obey(command, &mut self.outbox) {
                    Ok(()) if is_from_form => self.ui.close_forms(),
                    Ok(()) => {}
                    Err(error) => self.consult_ui(|ui, context| ui.tell(&News::Stopped(error), context)),
                }
            }
            Intent::View(command) => {
                if let Some(remark) = self.view.obey(command, &self.model, &self.ui, &self.facts()) {
                    self.ui.say(remark);
                }
            }
        }
    }

    fn spread_news(&mut self) {
        for news in self.model.take_news() {
            self.consult_ui(|ui, context| ui.tell(&news, context));
            self.view.hear(&news, &self.model, &self.facts());
        }
        self.ui.follow(&self.model);
        self.view.follow_power(&self.ui);
        self.model.hold(self.ui.mode().holds_the_world() || !self.view.is_warm());
    }

    fn facts(&self) -> Facts {
        let (timeline, editor, appearance) =
            (self.model.timeline(), self.model.editor(), self.view.appearance());
        Facts {
            has_selection: editor.selection().is_some(),
            is_placing: editor.floating().is_some(),
            has_census_code: self.view.census_code().is_some(),
            can_undo: timeline.can_undo(),
            can_redo: timeline.can_redo(),
            has_past: timeline.destination() > timeline.chapter().start.generation(),
            has_several_states: timeline.world().rule().states() > 2,
            is_drawn: self.model.origin().is_drawn,
            is_running: self.model.pace().is_running(),
            is_auto: self.model.is_auto(),
            is_following: self.view.is_following(),
            is_full_screen: self.ui.is_full_screen(),
            is_touring: self.ui.tour().is_some(),
            shows_census: self.model.census().is_some(),
            shows_status: appearance.shows_status,
            scheme: appearance.scheme,
            style: appearance.style,
        }
    }
}
