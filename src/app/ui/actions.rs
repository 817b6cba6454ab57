//! What the interface does when an item is chosen.

use std::time::Duration;

use super::menu::OpenMenu;
use super::message::{Message, MessageKind};
use super::tour::Tour;
use super::{Intent, Mode, Ui, UiContext, ViewCommand, dialog, words};
use crate::app::action::{Action, MenuItem, UiAction, WorldAction};
use crate::app::event::Effect;
use crate::app::model::Command;

const LONGEST_RECORDING: Duration = Duration::from_secs(60);

impl Ui {
    /// Does what an item of the table stands for, or says why not.
    pub(super) fn choose(&mut self, item: &MenuItem, context: &mut UiContext) {
        self.mouse.release(context);
        self.close_menu();
        if let Some(obstacle) = item.obstacle(&context.summary) {
            return self.say(obstacle);
        }
        match item.action {
            Action::World(action) => context.command(Command::Act(action)),
            Action::View(action) => context.show(ViewCommand::Act(action)),
            Action::Ui(action) => self.act(action, context),
        }
    }

    pub fn act(&mut self, action: UiAction, context: &mut UiContext) {
        let dialog = match action {
            UiAction::Library => dialog::library(self.places.classic, context),
            UiAction::Open => dialog::open(&self.places.folder, context),
            UiAction::Recent => dialog::recent(context),
            UiAction::Save => dialog::save(&self.places.folder, context),
            UiAction::AskGeneration => dialog::go_to(context),
            UiAction::AskRule => dialog::rule(context),
            UiAction::AskEdges => dialog::edges(context),
            UiAction::AskPen => dialog::pen(context),
            UiAction::About => dialog::about(context),
            UiAction::CopyCensusCode => {
                let Some(code) = context.census_code.clone() else { return };
                return context.command(Command::CopyCode(code));
            }
            UiAction::Help => dialog::rules(context),
            UiAction::Keys => dialog::keys(),
            UiAction::Tour if self.tour.is_some() => return self.end_tour(context),
            UiAction::Tour => return self.tour = Some(Tour::begin(context)),
            UiAction::TurnPage { forward } => return self.turn_page(forward, context),
            UiAction::MenuBar => return self.open_menu(OpenMenu { menu: 0, row: Some(0) }),
            UiAction::Power => return self.mode.press_power(),
            UiAction::FullScreen => return context.outbox.push(Effect::FullScreen(!self.is_full_screen)),
            UiAction::Screenshot => return context.outbox.push(Effect::Screenshot),
            UiAction::Record if self.recording.take().is_some() => {
                return context.outbox.push(Effect::StopRecording);
            }
            UiAction::Record => {
                (self.recording, self.message) = (Some(LONGEST_RECORDING), None);
                return context.outbox.push(Effect::StartRecording(context.window));
            }
            UiAction::Demo => {
                self.message = None;
                return context.intents.push(Intent::Demo);
            }
            UiAction::Dismiss => return self.dismiss(context),
            UiAction::Quit => return self.quit(context),
        };
        // An old message would lie over the new dialog, and a page that turned late would change the world under it.
        self.message = None;
        self.places.stop_paging();
        self.mode.open(dialog);
    }

    pub(super) fn open_menu(&mut self, menu: OpenMenu) {
        (self.mode, self.clicked_title) = (Mode::Menu(menu), Some(menu.menu));
    }

    pub(super) fn close_menu(&mut self) {
        if let Mode::Menu(_) = self.mode {
            self.mode = Mode::Board;
        }
    }

    pub(super) fn end_tour(&mut self, context: &mut UiContext) {
        if let Some(tour) = self.tour.take() {
            if tour.replaced_drawing {
                self.say("Ctrl+Z goes back through the pages to your drawing");
            }
            tour.end(false, context);
        }
    }

    fn turn_page(&mut self, forward: bool, context: &mut UiContext) {
        let obstacle = match &mut self.tour {
            Some(tour) => (!tour.turn(forward, context)).then_some("This is the end of the tour"),
            None => self.places.turn_page(forward, context),
        };
        obstacle.into_iter().for_each(|obstacle| self.say(obstacle));
    }

    /// Closes one thing. With nothing left it asks, and only then quits.
    fn dismiss(&mut self, context: &mut UiContext) {
        let model = context.model;
        if model.timeline().seek_progress().is_some() {
            return context.command(Command::CancelSeek);
        }
        match self.message.take().map(|message| message.role) {
            _ if model.is_in_long_jump() => context.command(Command::Act(WorldAction::RunOrPause)),
            Some(MessageKind::Remark | MessageKind::Aside) => {}
            _ if model.editor().is_in_use() => context.command(Command::CancelEditing),
            _ if model.census().is_some() => context.command(Command::Act(WorldAction::ToggleCensus)),
            _ if self.tour.is_some() => self.end_tour(context),
            _ if self.is_full_screen => self.act(UiAction::FullScreen, context),
            Some(MessageKind::QuitPrompt) => self.quit(context),
            _ => self.message = Some(Message::new(words::quit_prompt(model), MessageKind::QuitPrompt)),
        }
    }

    /// Quits, unless the drawing may not be stored. Then it is saved once more first, and [`Self::finish_quitting`]
    /// goes on.
    fn quit(&mut self, context: &mut UiContext) {
        if context.model.is_autosave_in_doubt() {
            context.command(Command::RetryAutosave);
            return;
        }
        self.quit_without_asking(context);
    }

    pub(super) fn finish_quitting(&mut self, autosave_failure: Option<&str>, context: &mut UiContext) {
        match autosave_failure {
            Some(cause) => self.mode.open(dialog::unsaved_drawing(cause)),
            None => self.quit_without_asking(context),
        }
    }

    /// The front end still waits for the saves that are under way, and reports any that fail.
    pub fn quit_without_asking(&mut self, context: &mut UiContext) {
        // No dialog is left to ask about a save that is under way.
        self.close_forms();
        context.command(Command::SetRunning(false));
        if context.model.is_autosave_in_doubt() {
            context.command(Command::RetryAutosave);
        }
        context.outbox.push(Effect::Quit);
    }
}
