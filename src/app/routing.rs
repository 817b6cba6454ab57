//! Passes messages between the parts of the app, none of which can change another.
//!
//! ```text
//! Event --> ui --Intent--+--Command------> model --News--> ui, view
//!                        '--ViewCommand--> view
//! ```

use super::App;
use super::action::{StateSummary, item_for_key};
use super::demo::Demo;
use super::event::Event;
use super::input::Gesture;
use super::job::{Reply, RequestId};
use super::model::{Arrival, News};
use super::ui::{Intent, Mode, Ui, UiContext};

impl App {
    pub(super) fn on_event(&mut self, event: Event) {
        if matches!(event, Event::Key { .. } | Event::Mouse(Gesture::Press(_), _)) {
            self.view.skip_intro();
        }
        if !self.offer_to_demo(&event) {
            self.dispatch(event);
        }
        self.deliver_news();
    }

    /// Ends the demo at a key, a click or a dropped file. Returns true if the event is to do nothing else.
    fn offer_to_demo(&mut self, event: &Event) -> bool {
        if let Event::Dropped(_) = event {
            self.demo = None;
            return false;
        }
        if self.demo.is_none() || !matches!(self.ui.mode(), Mode::Board) {
            return false;
        }
        match *event {
            Event::Key { key, .. } => {
                let item = item_for_key(key, &self.summary());
                if item.is_some_and(|item| item.action.is_about_window()) {
                    return false;
                }
                self.demo = None;
                true
            }
            Event::Mouse(_, pointer) if pointer.control.is_some() => false,
            Event::Mouse(Gesture::Press(_), _) => {
                self.demo = None;
                true
            }
            Event::Mouse(Gesture::Move, pointer) => {
                if let Some(demo) = &mut self.demo {
                    demo.on_pointer_at(pointer.vga);
                }
                false
            }
            // Scrolling would move the camera of the hidden world.
            Event::Mouse(Gesture::Wheel { .. } | Gesture::Sideways { .. }, _) => true,
            _ => false,
        }
    }

    fn dispatch(&mut self, event: Event) {
        match event {
            Event::Key { key, repeats } => self.call_ui(|ui, context| ui.on_key(key, repeats, context)),
            Event::Mouse(gesture, pointer) => {
                self.call_ui(|ui, context| ui.on_mouse(gesture, pointer, context))
            }
            Event::MouseGone => self.call_ui(Ui::on_mouse_gone),
            Event::FullScreen(is_full_screen) => self.ui.set_full_screen(is_full_screen),
            Event::Resized(size) => self.view.set_window_size(size),
            Event::Dropped(file) => self.call_ui(|ui, context| ui.on_dropped(file, context)),
            Event::Close => self.call_ui(Ui::quit_without_asking),
            Event::Notice(text) => self.ui.show_message(text),
            Event::Failure(cause) => self.ui.show_alert(cause),
            Event::Recorded(outcome) => self.ui.on_recorded(outcome),
            Event::Reply(request, reply) => self.on_reply(request, *reply),
        }
    }

    /// Offers a reply to the model, then to the demo, and then to the interface.
    fn on_reply(&mut self, request: RequestId, reply: Reply) {
        if self.preference_tracker.writes_only_hints(request) {
            return;
        }
        let Some(reply) = self.model.on_reply(request, reply, &mut self.outbox) else { return };
        match (reply, &mut self.demo) {
            (Reply::DemoScript(script), Some(demo)) => demo.on_reply(request, script),
            (reply, _) => self.call_ui(|ui, context| ui.on_reply(request, reply, context)),
        }
    }

    /// Calls the interface with a context, and then carries out the intents that it left there.
    pub(super) fn call_ui(&mut self, call: impl FnOnce(&mut Ui, &mut UiContext)) {
        let mut context = UiContext {
            summary: self.summary(),
            model: &self.model,
            viewport: self.view.viewport(),
            window_size: self.view.window_size(),
            census_area: self.view.census_area(&self.model),
            census_close_box: self.view.census_close_box(&self.model),
            census_code: self.view.census_code(),
            arrow_area: self.view.arrow_area(),
            outbox: &mut self.outbox,
            intents: Vec::new(),
        };
        call(&mut self.ui, &mut context);
        for intent in context.intents {
            self.carry_out(intent);
            self.deliver_news();
        }
    }

    pub(super) fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::Command(command) => {
                if let Err(error) = self.model.execute(command, &mut self.outbox) {
                    self.ui.show_world_error(&error);
                }
            }
            Intent::Submit(command) => match self.model.execute(command, &mut self.outbox) {
                Ok(()) => self.ui.close_dialogs_except_unread(),
                Err(error) => self.ui.show_world_error(&error),
            },
            Intent::ViewCommand(command) => {
                let summary = self.summary();
                if let Some(text) = self.view.execute(command, &self.model, &self.ui, &summary) {
                    self.ui.show_message(text);
                }
            }
            Intent::Then(action) => self.call_ui(|ui, context| ui.choose(action, context)),
            Intent::Say(text) => self.ui.show_as_spelt(text),
            Intent::StartSearch => {
                let seed = self.model.next_seed();
                self.call_ui(|ui, context| ui.start_search(seed, context));
            }
            Intent::StartDemo => self.demo = Some(Demo::new(self.model.next_seed())),
        }
    }

    /// Gives the model's news to the other parts, and lets each part catch up with the others' state.
    pub(super) fn deliver_news(&mut self) {
        for news in self.model.take_news() {
            self.call_ui(|ui, context| ui.on_news(&news, context));
            self.view.on_news(&news, &self.model, self.summary());
            if let News::Arrived { arrival: Arrival::Pattern { .. }, .. } = news {
                self.call_ui(Ui::suggest_finer_mode);
            }
            if news.linked_view().is_some() {
                self.preference_tracker.disregard_link(&self.view.preferences(&self.ui));
            }
        }
        self.ui.sync(&self.model, self.view.resolution());
        self.view.sync_power(&self.ui);
        // A dialog opens during the demo only for something that the user must see.
        if let Mode::Dialog { .. } = self.ui.mode() {
            self.demo = None;
        }
        let is_world_hidden = self.ui.mode().hides_world() || self.demo.is_some() || !self.view.is_ready();
        self.model.set_held(is_world_hidden);
    }

    pub(super) fn summary(&self) -> StateSummary {
        let timeline = self.model.timeline();
        let editor = self.model.editor();
        let appearance = self.view.appearance();
        StateSummary {
            platform: self.ui.platform(),
            has_site: self.ui.has_site(),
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
            tour: self.ui.tour_kind(),
            is_in_challenge: self.model.challenge().is_some(),
            lesson_lines: self.ui.lesson_lines(&self.model),
            shows_gallery: self.ui.gallery().is_some(),
            is_searching: self.ui.gallery().is_some_and(|gallery| gallery.is_searching()),
            has_chosen_find: self.ui.gallery().is_some_and(|gallery| gallery.chosen_index().is_some()),
            shows_census: self.model.census().is_some(),
            shows_status: appearance.shows_status,
            drag_tool: self.ui.drag_tool(),
            paste_mode: editor.paste_mode,
            symmetry: timeline.entry().recipe.symmetry,
            scheme: appearance.scheme,
            style: appearance.style,
            resolution: self.view.resolution(),
        }
    }
}
