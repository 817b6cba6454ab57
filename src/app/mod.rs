//! The program behind the glass. It does no I/O and has no clock: it is given events and the time
//! that has passed, and returns effects for the host to carry out.
//!
//! This file only routes: events to the [`ui`], its intents to the [`model`] and the [`view`], and the
//! model's news back to the other two.

mod action;
mod demo;
mod event;
mod job;
mod location;
mod model;
mod origin;
mod preferences;
mod ui;
mod view;

use std::time::Duration;

#[cfg(test)]
pub use action::MENUS;
pub use action::help_rows;
use action::{Action, MenuItem, StateSummary, UiAction};
pub use demo::Act;
use demo::Demo;
pub use event::{Button, Effect, Event, Frame, Gesture, Key, Outbox, Pointer};
pub use job::*;
pub use model::{MAX_FPS, Rate, Start};
use model::{Model, News};
pub use origin::Origin;
pub use preferences::Preferences;
use preferences::Remember;
use ui::{Intent, Mode, Ui, UiContext};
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
    pub folder: Location,
    pub warnings: Vec<String>,
    /// Whether to play the opening.
    pub intro: bool,
    /// The seed of a demo to start with.
    pub demo: Option<u64>,
}

pub struct App {
    model: Model,
    ui: Ui,
    view: View,
    /// While there is one, it has the screen, and the world waits.
    demo: Option<Demo>,
    remember: Remember,
    outbox: Outbox,
}

impl App {
    pub fn new(settings: Settings) -> Self {
        let model = Model::new(settings.start);
        let ui = Ui::new(&model, settings.folder, &settings.warnings);
        let view = View::new(&model, settings.viewport, settings.framing, settings.appearance);
        let remember = Remember::new(view.preferences(&ui));
        let mut app =
            Self { model, ui, view, demo: settings.demo.map(Demo::new), remember, outbox: Outbox::default() };
        app.view.set_opening(settings.intro);
        if app.demo.is_some() {
            app.ui.forget_message();
        }
        app.spread_news();
        app.view.sync(&app.model, &app.summary());
        app
    }

    pub fn world(&self) -> &World {
        self.model.world()
    }

    pub fn origin(&self) -> &Origin {
        self.model.origin()
    }

    /// Where the last drawing of this run was autosaved.
    pub fn autosave(&self) -> Option<&Location> {
        self.model.latest_autosave()
    }

    /// Why work is lost if the program ends now: saves whose failure the user has not acknowledged, and a drawing
    /// that could not be autosaved.
    pub fn lost_work(&mut self) -> Vec<String> {
        let mut causes = self.ui.lost_work();
        if let Some(cause) = self.model.autosave_failure()
            && !causes.iter().any(|known| known == cause)
        {
            causes.push(cause.into());
        }
        causes
    }

    pub fn frame(&self) -> Frame {
        self.view.frame(&self.model, &self.ui, self.demo.as_ref(), &self.summary())
    }

    /// Lets `elapsed` pass, and then takes the events.
    pub fn update(&mut self, elapsed: Duration, events: impl IntoIterator<Item = Event>) -> Vec<Effect> {
        if !self.view.is_opening() {
            self.ui.tick(elapsed);
            self.demo.iter_mut().for_each(|demo| demo.tick(elapsed));
        }
        self.view.tick(elapsed);
        self.model.tick(elapsed);
        self.remember.tick(elapsed);
        self.spread_news();
        for event in events {
            self.route(event);
            self.spread_news();
        }
        if self.ui.is_recording_full() {
            self.consult_ui(|ui, context| ui.act(UiAction::Record, context));
        }
        self.demo.iter_mut().for_each(|demo| demo.work(&mut self.outbox));
        self.model.work(&mut self.outbox);
        self.spread_news();
        self.view.sync(&self.model, &self.summary());
        if let Some(changes) = self.remember.sync(self.view.preferences(&self.ui), self.outbox.holds_quit()) {
            self.outbox.start(Job::Remember(changes));
        }
        self.outbox.cancel_long_jobs_unless(|request| self.ui.awaits(request));
        self.outbox.take()
    }

    /// How soon [`Self::update`] is wanted even if no event comes.
    pub fn next_wake(&self) -> Option<Duration> {
        let wakes = [
            self.model.next_wake(),
            self.ui.next_wake(),
            self.view.next_wake(&self.model),
            self.demo.as_ref().and_then(Demo::next_wake).filter(|_| !self.view.is_opening()),
            self.remember.next_wake(),
        ];
        wakes.into_iter().flatten().min()
    }

    /// Whether the demo takes an event. Any key or click ends it, but for those that are about the window itself.
    /// So does a dropped file, which goes on to be opened.
    fn offer_to_demo(&mut self, event: &Event) -> bool {
        use UiAction::{FullScreen, Quit, Record, Screenshot};
        let is_ending = match *event {
            Event::Dropped(_) => {
                self.demo = None;
                return false;
            }
            _ if self.demo.is_none() || !matches!(self.ui.mode(), Mode::Board) => return false,
            Event::Key { key, .. } => {
                let action = MenuItem::for_key(key, &self.summary()).map(|item| item.action);
                !matches!(action, Some(Action::Ui(FullScreen | Screenshot | Record | Quit)))
            }
            Event::Mouse(Gesture::Press(_), Pointer { control: None, .. }) => true,
            Event::Mouse(Gesture::Wheel { .. } | Gesture::Sideways { .. }, Pointer { control: None, .. }) => {
                return true;
            }
            _ => false,
        };
        self.demo.take_if(|_| is_ending).is_some()
    }

    fn route(&mut self, event: Event) {
        if matches!(event, Event::Key { .. } | Event::Mouse(Gesture::Press(_), _)) {
            self.view.set_opening(false);
        }
        if self.offer_to_demo(&event) {
            return;
        }
        match event {
            Event::Dropped(file) => self.consult_ui(|ui, context| ui.open_dropped(file, context)),
            Event::Recorded(outcome) => self.ui.on_recorded(outcome),
            Event::Key { key, repeats } => self.consult_ui(|ui, context| ui.on_key(key, repeats, context)),
            Event::Mouse(gesture, pointer) => {
                self.consult_ui(|ui, context| ui.on_mouse(gesture, pointer, context))
            }
            Event::MouseGone => self.consult_ui(Ui::on_mouse_gone),
            Event::FullScreen(is_full_screen) => self.ui.set_full_screen(is_full_screen),
            Event::Resized(size) => self.view.note_window(size),
            Event::Close => self.consult_ui(Ui::quit_without_asking),
            Event::Notice(text) => self.ui.say(text),
            Event::Failure(cause) => self.ui.alert(cause),
            Event::Reply(request, reply) => {
                match (self.model.on_reply(request, *reply, &mut self.outbox), &mut self.demo) {
                    (Some(Reply::Act(act)), Some(demo)) => demo.on_reply(request, act),
                    (Some(reply), _) => self.consult_ui(|ui, context| ui.on_reply(request, reply, context)),
                    (None, _) => {}
                }
            }
        }
    }

    /// Lets the interface see the rest, and carries out what it intends.
    fn consult_ui(&mut self, consult: impl FnOnce(&mut Ui, &mut UiContext)) {
        let mut context = UiContext {
            summary: self.summary(),
            model: &self.model,
            viewport: self.view.viewport(),
            window: self.view.window(),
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
                match self.model.execute(command, &mut self.outbox) {
                    Ok(()) if is_from_form => self.ui.close_forms(),
                    Ok(()) => {}
                    Err(error) => self.consult_ui(|ui, context| ui.tell(&News::Stopped(error), context)),
                }
            }
            Intent::Demo => self.demo = Some(Demo::new(self.model.next_seed())),
            Intent::View(command) => {
                if let Some(remark) = self.view.execute(command, &self.model, &self.ui, &self.summary()) {
                    self.ui.say(remark);
                }
            }
        }
    }

    fn spread_news(&mut self) {
        for news in self.model.take_news() {
            self.consult_ui(|ui, context| ui.tell(&news, context));
            self.view.hear(&news, &self.model, &self.summary());
        }
        self.ui.sync(&self.model);
        self.view.follow_power(&self.ui);
        // A dialog opens by itself only for news that must be seen.
        self.demo.take_if(|_| matches!(self.ui.mode(), Mode::Dialog { .. }));
        self.model.hold(self.ui.mode().holds_the_world() || self.demo.is_some() || !self.view.is_warm());
    }

    fn summary(&self) -> StateSummary {
        let (timeline, editor, appearance) =
            (self.model.timeline(), self.model.editor(), self.view.appearance());
        StateSummary {
            has_selection: editor.selection().is_some(),
            is_placing: editor.floating().is_some(),
            has_census_code: self.view.census_code().is_some(),
            can_undo: timeline.can_undo(),
            can_redo: timeline.can_redo(),
            has_past: timeline.destination() > timeline.entry().start.generation(),
            has_several_states: timeline.world().rule().states() > 2,
            is_drawn: self.model.origin().is_drawn,
            is_running: self.model.pace().is_running(),
            is_auto: self.model.is_auto(),
            is_following: self.view.is_following(),
            is_full_screen: self.ui.is_full_screen(),
            is_recording: self.ui.is_recording(),
            is_touring: self.ui.tour().is_some(),
            shows_census: self.model.census().is_some(),
            shows_status: appearance.shows_status,
            scheme: appearance.scheme,
            style: appearance.style,
        }
    }
}
