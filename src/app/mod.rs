//! The program behind the glass. The app does no I/O and has no clock: it is given events and the time that has
//! passed, and returns effects for the front end to carry out.
//!
//! This file is what a front end sees of the app. [`routing`] passes messages between its three parts: the [`model`],
//! the [`ui`] and the [`view`].

mod action;
mod demo;
mod demo_script;
mod event;
mod hints;
mod input;
mod job;
mod location;
mod model;
mod origin;
#[cfg(any(test, target_family = "wasm"))]
pub mod outline;
mod platform;
mod preference_tracker;
mod preferences;
mod rate;
mod records;
mod routing;
mod scripted_view;
mod ui;
mod view;
mod view_command;

use std::time::Duration;

#[cfg(test)]
pub use action::MENUS;
pub use action::help_rows;
#[cfg(any(test, target_family = "wasm"))]
pub use action::is_action_key;
use demo::Demo;
pub use demo_script::DemoScript;
pub use event::{Effect, Event, Frame, Outbox};
pub use hints::{Hint, HintCounts};
pub use input::{Gesture, Key, MouseButton, Pointer};
pub use job::*;
pub use model::ModelStart;
use model::{Command, Model};
pub use origin::Origin;
pub use platform::Platform;
use preference_tracker::PreferenceTracker;
pub use preferences::Preferences;
pub use rate::{MAX_FPS, Rate};
pub use records::{ChallengeRecord, ChallengeRecords, RecordChange};
pub use scripted_view::ScriptedView;
use ui::{Intent, Ui};
pub use view::Appearance;
use view::View;

use crate::formats::challenge::Course;
use crate::life::World;
use crate::scene::{Framing, Viewport};

/// How the app starts.
pub struct AppSettings {
    pub start: ModelStart,
    pub viewport: Viewport,
    pub framing: Framing,
    pub appearance: Appearance,
    pub platform: Platform,
    /// The address of the page that links are to lead to.
    pub site: Option<String>,
    pub hint_counts: HintCounts,
    /// Where the file dialogs open.
    pub folder: Location,
    pub warnings: Vec<String>,
    /// Whether to play the intro, in which the program is started from a DOS prompt.
    pub intro: bool,
    /// The seed of a demo to start with.
    pub demo: Option<u64>,
    /// A challenge to start with. The first world then waits until it is left.
    pub course: Option<Course>,
}

pub struct App {
    model: Model,
    ui: Ui,
    view: View,
    /// While there is a demo, it has the screen and the world waits.
    demo: Option<Demo>,
    preference_tracker: PreferenceTracker,
    outbox: Outbox,
}

impl App {
    pub fn new(settings: AppSettings) -> Self {
        let model = Model::new(settings.start);
        let mut ui = Ui::new(&model, settings.platform, settings.site, settings.folder, settings.hint_counts);
        let mut view = View::new(&model, settings.viewport, settings.framing, settings.appearance);
        if settings.intro {
            view.start_intro();
        }
        let demo = settings.demo.map(Demo::new);
        if demo.is_none() {
            ui.welcome(&model, view.is_following(), &settings.warnings);
        }
        let preference_tracker = PreferenceTracker::new(view.preferences(&ui));

        let mut app = Self { model, ui, view, demo, preference_tracker, outbox: Outbox::default() };
        if let Some(course) = settings.course {
            app.carry_out(Intent::Command(Command::BeginChallenge(course)));
        }
        app.deliver_news();
        app.view.sync(&app.model, &app.summary());
        app.call_ui(Ui::suggest_finer_mode);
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
    pub fn lost_work(&self) -> Vec<String> {
        let mut causes = self.ui.unread_save_failures();
        if let Some(cause) = self.model.autosave_failure()
            && !causes.iter().any(|known| known == cause)
        {
            causes.push(cause.into());
        }
        causes
    }

    /// Makes the user's own world the present one again, so that a tour's page or a challenge is not saved in its place.
    pub fn end_lesson(&mut self) {
        self.call_ui(Ui::end_lesson);
    }

    /// Takes any open challenge back to before it ran, so that the present world is the user's answer.
    pub fn return_to_attempt(&mut self) {
        if self.model.challenge().is_some() {
            self.carry_out(Intent::Command(Command::GoTo(0)));
        }
    }

    pub fn frame(&self) -> Frame {
        self.view.frame(&self.model, &self.ui, self.demo.as_ref(), &self.summary())
    }

    /// Lets `elapsed` pass, takes the events, and then does the work that is due.
    pub fn update(&mut self, elapsed: Duration, events: impl IntoIterator<Item = Event>) -> Vec<Effect> {
        self.tick(elapsed);
        for event in events {
            self.on_event(event);
        }
        self.work();
        self.outbox.take()
    }

    /// How soon [`Self::update`] is wanted even if no event comes.
    pub fn next_wake(&self) -> Option<Duration> {
        let demo_wake = match &self.demo {
            Some(demo) if !self.view.is_playing_intro() => demo.next_wake(),
            _ => None,
        };
        let wakes = [
            self.model.next_wake(),
            self.ui.next_wake(),
            self.view.next_wake(&self.model),
            self.preference_tracker.next_wake(),
            demo_wake,
        ];
        wakes.into_iter().flatten().min()
    }

    fn tick(&mut self, elapsed: Duration) {
        // The intro hides the first message and the demo, so their time has not begun.
        if !self.view.is_playing_intro() {
            self.ui.tick(elapsed);
            if let Some(demo) = &mut self.demo {
                demo.tick(elapsed);
            }
        }
        self.view.tick(elapsed);
        self.model.tick(elapsed);
        self.preference_tracker.tick(elapsed);
        self.deliver_news();
    }

    /// Steps the world, brings the view up to date with it, and starts and cancels jobs.
    fn work(&mut self) {
        self.ui.stop_recording_if_full(&mut self.outbox);
        self.ui.continue_search(&mut self.outbox);
        if let Some(demo) = &mut self.demo {
            demo.work(self.view.resolution(), &mut self.outbox);
        }
        self.model.work(&mut self.outbox);
        self.deliver_news();
        self.view.sync(&self.model, &self.summary());
        self.call_ui(Ui::sync_aim);
        let preferences = self.view.preferences(&self.ui);
        let may_end_now = self.outbox.contains_quit() || self.ui.platform().is_web();
        self.preference_tracker.sync(preferences, may_end_now, &mut self.outbox);
        self.outbox.cancel_long_jobs_unless(|request| self.ui.awaits(request));
    }
}

/// What only the front end of a web page asks.
#[cfg(any(test, target_family = "wasm"))]
impl App {
    /// Whether a piece floats under the pointer.
    pub fn is_placing(&self) -> bool {
        self.model.editor().floating().is_some()
    }

    /// Whether the world is on its way to a generation.
    pub fn is_seeking(&self) -> bool {
        self.model.timeline().seek_progress().is_some()
    }

    /// Whether a click would go to the cells, and so might change one.
    pub fn would_draw_at(&self, pointer: Pointer) -> bool {
        self.demo.is_none()
            && matches!(self.ui.mode(), ui::Mode::Board)
            && self.ui.is_over_cells(pointer, &self.summary())
    }
}

#[cfg(test)]
impl App {
    pub fn finds(&self) -> &[Find] {
        self.ui.gallery().map_or(&[], |gallery| gallery.finds())
    }

    pub fn viewport(&self) -> Viewport {
        self.view.viewport()
    }
}
