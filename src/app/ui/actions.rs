//! Does the actions of the table: its own, and by passing them on, those of the model and the view.

use std::time::Duration;

use super::context::{Intent, UiContext};
use super::menu::OpenMenu;
use super::message::{Message, MessageKind};
use super::mode::Mode;
use super::tour::Tour;
use super::{Ui, dialog, words};
use crate::app::action::{Action, DragTool, UiAction, WorldAction, item_for_action};
use crate::app::event::{Effect, Outbox};
use crate::app::job::FileSource;
use crate::app::model::Command;
use crate::app::view_command::ViewCommand;

const LONGEST_RECORDING: Duration = Duration::from_secs(60);

impl Ui {
    /// Ends any drag, closes any menu, and then does an action or says why it cannot be done.
    pub fn choose(&mut self, action: Action, context: &mut UiContext) {
        self.mouse.release(context);
        self.mode.close_menu();
        match item_for_action(action).and_then(|item| item.why_unavailable(&context.summary)) {
            Some(reason) => self.show_message(reason),
            None => self.run(action, context),
        }
    }

    pub(super) fn run(&mut self, action: Action, context: &mut UiContext) {
        match action {
            Action::World(action) => context.command(Command::Act(action)),
            Action::View(action) => context.view_command(ViewCommand::Act(action)),
            Action::Ui(action) => self.run_own(action, context),
        }
    }

    fn run_own(&mut self, action: UiAction, context: &mut UiContext) {
        match action {
            UiAction::Library => self.open_dialog(dialog::library(self.browsing.library_index, context)),
            UiAction::Open if self.platform.is_web() => context.outbox.push(Effect::ChooseFiles),
            UiAction::Open => self.open_dialog(dialog::open(&self.browsing.folder, context)),
            UiAction::Recent => self.open_dialog(dialog::recent(context)),
            UiAction::Save => self.open_dialog(dialog::save(&self.browsing.folder, context)),
            UiAction::AskGeneration => self.open_dialog(dialog::go_to(context)),
            UiAction::AskPosition => self.open_dialog(dialog::position(context)),
            UiAction::AskStepSize => self.open_dialog(dialog::step_size(context)),
            UiAction::AskScrapName => match dialog::scrap_name(context) {
                Some(dialog) => self.open_dialog(dialog),
                None => self.show_message("There are no cells to keep"),
            },
            UiAction::TryNearby => self.try_nearby(context),
            UiAction::NextDrawingTool => self.toggle_drag_tool(self.drag_tool.next_drawing_tool()),
            UiAction::AskRule => self.open_dialog(dialog::rule(context)),
            UiAction::AskEdges => self.open_dialog(dialog::edges(context)),
            UiAction::AskPen => self.open_dialog(dialog::pen(context)),
            UiAction::About => self.open_dialog(dialog::about(context)),
            UiAction::Help => self.open_dialog(dialog::introduction(context)),
            UiAction::Keys => self.open_dialog(dialog::keys(self.platform)),
            UiAction::CopyCensusCode => {
                if let Some(code) = context.census_code.clone() {
                    context.command(Command::CopyCode(code));
                }
            }
            UiAction::CopyLink => self.copy_link(context),
            UiAction::Tour(kind) if context.summary.tour == Some(kind) => self.end_tour(context),
            UiAction::Tour(_) | UiAction::MakeChallenge | UiAction::Search
                if context.summary.is_in_lesson() =>
            {
                // These start from the user's own world, so they wait until that is back.
                self.end_lesson(context);
                context.intents.push(Intent::Then(Action::Ui(action)));
            }
            UiAction::Tour(kind) => {
                self.close_gallery(context);
                self.tour = Some(Tour::begin(kind, context));
            }
            UiAction::ChallengeAfterTour => {
                if let Some(course) = self.tour.as_ref().and_then(Tour::course_to_follow) {
                    context.command(Command::BeginChallenge(course));
                }
            }
            UiAction::Challenges => {
                self.open_dialog(dialog::challenges(self.browsing.own_course.as_ref(), context.model))
            }
            UiAction::MakeChallenge => {
                let draft = self.browsing.draft.as_ref().map(|last| last.draft.clone()).unwrap_or_default();
                self.open_dialog(dialog::make_challenge(&draft, context.model));
            }
            UiAction::SaveChallenge => {
                self.open_dialog(dialog::save_challenge(&self.browsing.folder, context))
            }
            UiAction::Hint => self.show_next_hint(context),
            UiAction::EndLesson => self.end_lesson(context),
            UiAction::Search => self.toggle_search(context),
            UiAction::StopOrResumeSearch => self.stop_or_resume_search(context),
            UiAction::ShowFind => self.show_find(context),
            UiAction::CloseGallery => self.close_gallery(context),
            UiAction::TurnPage { forward } => self.turn_page(forward, context),
            UiAction::MenuBar => self.open_menus_for_keyboard(),
            UiAction::ToggleDragTool(tool) => self.toggle_drag_tool(tool),
            UiAction::Deselect => {
                self.message = None;
                context.command(Command::CancelEditing);
            }
            UiAction::Power => self.mode.toggle_power(),
            UiAction::FullScreen => context.outbox.push(Effect::FullScreen(!self.is_full_screen)),
            UiAction::Screenshot => context.outbox.push(Effect::Screenshot),
            UiAction::Record if self.is_recording() => self.stop_recording(context.outbox),
            UiAction::Record => self.start_recording(context),
            UiAction::Demo => {
                self.message = None;
                context.intents.push(Intent::StartDemo);
            }
            UiAction::Dismiss => self.dismiss(context),
            UiAction::Quit => self.quit(context),
        }
    }

    pub fn on_dropped(&mut self, file: FileSource, context: &mut UiContext) {
        self.close_dialogs_except_unread();
        self.mode.close_menu();
        self.message = None;
        self.browsing.open(file, context);
    }

    pub(super) fn open_menu(&mut self, index: usize, lit_row: Option<usize>) {
        self.mode = Mode::Menu(OpenMenu::new(index, lit_row, self.platform));
        self.clicked_menu = Some(index);
    }

    fn open_menus_for_keyboard(&mut self) {
        self.mode =
            Mode::Menu(OpenMenu { awaits_title_letter: true, ..OpenMenu::new(0, Some(0), self.platform) });
        self.clicked_menu = Some(0);
    }

    fn toggle_drag_tool(&mut self, tool: DragTool) {
        self.drag_tool = if self.drag_tool == tool { DragTool::Draw } else { tool };
        self.show_message(words::drag_tool(self.drag_tool));
    }

    pub(super) fn end_tour(&mut self, context: &mut UiContext) {
        if let Some(tour) = self.tour.take()
            && let Some(advice) = tour.end(context)
        {
            self.show_message(advice);
        }
    }

    /// Moves through the tour, the course or the gallery, or else through the open file's folder or the library.
    pub(super) fn turn_page(&mut self, forward: bool, context: &mut UiContext) {
        let outcome = if let Some(tour) = &mut self.tour {
            tour.turn_page(forward, context)
        } else if context.summary.is_in_challenge {
            Self::turn_to_challenge(forward, context)
        } else if let Some(gallery) = &mut self.gallery {
            gallery.turn_page(forward, context)
        } else {
            self.browsing.open_neighbour(forward, context)
        };
        if let Err(reason) = outcome {
            self.show_message(reason);
        }
    }

    fn start_recording(&mut self, context: &mut UiContext) {
        self.recording_time_left = Some(LONGEST_RECORDING);
        self.message = None;
        context.outbox.push(Effect::StartRecording(context.window_size));
    }

    fn stop_recording(&mut self, outbox: &mut Outbox) {
        self.recording_time_left = None;
        outbox.push(Effect::StopRecording);
    }

    pub fn stop_recording_if_full(&mut self, outbox: &mut Outbox) {
        if self.recording_time_left == Some(Duration::ZERO) {
            self.stop_recording(outbox);
        }
    }

    /// Closes one thing, as Esc does. With nothing left to close the desktop asks, and at the next press it quits.
    fn dismiss(&mut self, context: &mut UiContext) {
        let model = context.model;
        if model.timeline().seek_progress().is_some() {
            context.command(Command::CancelSeek);
            return;
        }
        let closed_message = self.message.take().map(|message| message.kind);
        if context.summary.is_searching && !model.editor().is_in_use() {
            self.stop_or_resume_search(context);
            return;
        }
        if model.seems_stuck() {
            context.command(Command::Act(WorldAction::RunOrPause));
            return;
        }
        // A tool goes together with its message, but a floating piece goes first.
        if self.drag_tool != DragTool::Draw && !context.summary.is_placing {
            self.drag_tool = DragTool::Draw;
            return;
        }
        // A floating piece goes together with its message, and the quit prompt leads on to quitting.
        if let Some(MessageKind::Ordinary | MessageKind::Quiet) = closed_message {
            return;
        }
        if model.editor().is_in_use() {
            context.command(Command::CancelEditing);
        } else if model.census().is_some() {
            context.command(Command::Act(WorldAction::ToggleCensus));
        } else if context.summary.is_in_lesson() {
            self.end_lesson(context);
        } else if context.summary.shows_gallery {
            self.close_gallery(context);
        } else if self.is_full_screen {
            context.outbox.push(Effect::FullScreen(false));
        } else if closed_message == Some(MessageKind::QuitPrompt) {
            self.quit(context);
        } else if !self.platform.is_web() {
            self.message = Some(Message::new(words::quit_prompt(model), MessageKind::QuitPrompt));
        }
    }
}
