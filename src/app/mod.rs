//! The program behind the glass. It does no I/O and has no clock: it is given events and the time
//! that has passed, and returns effects for the host to carry out.
//!
//! This file only routes: events to the [`ui`], its intents to the [`model`] and the [`view`], and the
//! model's news back to the other two.

mod action;
mod event;
mod job;
mod model;
mod ui;
mod view;

use std::path::PathBuf;
use std::time::Duration;

pub use action::help_rows;
use action::{Facts, UiAction};
use event::Outbox;
pub use event::{Button, Effect, Event, Frame, Gesture, Key, Pointer};
pub use job::*;
pub use model::{MAX_FPS, MAX_SPEED, Origin, Rate, Start};
use model::{Model, News};
use ui::{Context, Intent, Ui};
use view::View;

use crate::life::World;
use crate::panel::Style;
use crate::scene::{Scheme, Viewport};

/// How the app starts.
pub struct Settings {
    pub start: Start,
    pub viewport: Viewport,
    pub scheme: Scheme,
    pub style: Style,
    /// Where the file dialogs open.
    pub folder: PathBuf,
    pub warnings: Vec<String>,
}

pub struct App {
    model: Model,
    ui: Ui,
    view: View,
    outbox: Outbox,
}

impl App {
    pub fn new(settings: Settings) -> Self {
        let model = Model::new(settings.start);
        let ui = Ui::new(&model, settings.folder, &settings.warnings);
        let mut view = View::new(settings.viewport, settings.scheme, settings.style);
        view.follow(&model);
        Self { model, ui, view, outbox: Outbox::default() }
    }

    pub fn world(&self) -> &World {
        self.model.world()
    }

    pub fn origin(&self) -> &Origin {
        self.model.origin()
    }

    /// The saves that failed without the user having acknowledged it.
    pub fn lost_work(&mut self) -> Vec<String> {
        self.ui.lost_work()
    }

    pub fn frame(&self) -> Frame {
        self.view.frame(&self.model, &self.ui)
    }

    /// Lets `elapsed` pass, and then takes the events.
    pub fn update(&mut self, elapsed: Duration, events: impl IntoIterator<Item = Event>) -> Vec<Effect> {
        self.ui.pass(elapsed);
        self.view.pass(elapsed);
        self.model.pass(elapsed);
        self.spread_news();
        for event in events {
            self.route(event);
            self.spread_news();
        }
        self.model.work(&mut self.outbox);
        self.spread_news();
        self.view.follow(&self.model);
        self.outbox.take()
    }

    /// How soon [`Self::update`] is wanted even if no event comes.
    pub fn next_wake(&self) -> Option<Duration> {
        [self.model.next_wake(), self.ui.next_wake(), self.view.next_wake(&self.model)]
            .into_iter()
            .flatten()
            .min()
    }

    fn route(&mut self, event: Event) {
        let (facts, ui) = (self.facts(), &mut self.ui);
        let mut context = Context {
            model: &self.model,
            facts,
            viewport: self.view.viewport(),
            census_panel: self.view.census_panel(&self.model),
            outbox: &mut self.outbox,
            intents: Vec::new(),
        };
        match event {
            Event::Key { key, repeats } => ui.on_key(key, repeats, &mut context),
            Event::Mouse(gesture, pointer) => ui.on_mouse(gesture, pointer, &mut context),
            Event::MouseGone => ui.on_mouse_gone(&mut context),
            Event::FullScreen(is_full_screen) => ui.set_full_screen(is_full_screen),
            Event::Close => ui.act(UiAction::Quit, &mut context),
            Event::Notice(text) => ui.say(text),
            Event::Failure(cause) => ui.alert(cause),
            Event::Reply(request, reply) => match *reply {
                reply @ (Reply::Found(_) | Reply::Previewed(_) | Reply::Saved(_)) => {
                    ui.on_reply(request, reply, &mut context)
                }
                reply => return self.model.on_reply(request, reply),
            },
        }
        context.intents.into_iter().for_each(|intent| self.carry_out(intent));
    }

    fn carry_out(&mut self, intent: Intent) {
        let is_from_form = matches!(intent, Intent::Submit(_));
        match intent {
            Intent::World(command) | Intent::Submit(command) => {
                match self.model.obey(command, &mut self.outbox) {
                    Ok(()) if is_from_form => self.ui.close_forms(),
                    Ok(()) => {}
                    Err(error) => self.ui.tell(&News::Stopped(error), &self.model),
                }
            }
            Intent::View(command) => {
                if let Some(remark) = self.view.obey(command, &self.model, &self.ui) {
                    self.ui.say(remark);
                }
            }
        }
    }

    fn spread_news(&mut self) {
        for news in self.model.take_news() {
            self.view.hear(&news, &self.model);
            self.ui.tell(&news, &self.model);
        }
        self.ui.follow(&self.model);
        self.view.follow_power(&self.ui);
        self.model.hold(self.ui.mode().holds_the_world() || !self.view.is_warm());
    }

    fn facts(&self) -> Facts {
        let (timeline, editor) = (self.model.timeline(), self.model.editor());
        Facts {
            has_selection: editor.selection().is_some(),
            is_placing: editor.floating().is_some(),
            can_undo: timeline.can_undo(),
            can_redo: timeline.can_redo(),
        }
    }
}
