//! The tours: live pages that teach Life to someone who has never seen it, and then how it computes.
//!
//! Each page is opened as a world like any other, so the user's own world stays in the timeline for the tour's end.

mod life_pages;
mod logic_pages;
mod page;

use page::{PageBoard, TourPage};

use super::browsing::command_to_open;
use super::context::UiContext;
use super::lesson::{Aside, Lesson, LessonButton};
use super::words;
use crate::app::Platform;
use crate::app::action::{Action, StateSummary, TourKind, UiAction, WorldAction};
use crate::app::model::{Command, Model, UndoEntryId};
use crate::app::rate::Rate;
use crate::app::view_command::ViewCommand;
use crate::formats::challenge::Course;
use crate::geom::CellPos;
use crate::scene::{Scheme, Zoom};

/// What the tour puts back when it ends. The view keeps the camera.
struct BeforeTour {
    entry: UndoEntryId,
    was_drawn: bool,
    rate: Rate,
    was_running: bool,
    showed_why: bool,
}

pub struct Tour {
    pub kind: TourKind,
    platform: Platform,
    page_index: usize,
    /// Whether the next world to arrive is a page. Any other world means that the user has left the tour.
    expects_arrival: bool,
    before: BeforeTour,
}

impl Tour {
    pub(super) fn begin(kind: TourKind, context: &mut UiContext) -> Self {
        let before = BeforeTour {
            entry: context.model.timeline().entry().id,
            was_drawn: context.summary.is_drawn,
            rate: context.model.pace().rate(),
            was_running: context.summary.is_running,
            showed_why: context.summary.scheme == Scheme::Why,
        };
        context.view_command(ViewCommand::SaveCamera);
        let mut tour =
            Self { kind, platform: context.summary.platform, page_index: 0, expects_arrival: false, before };
        tour.show_page(context);
        tour
    }

    pub(super) fn turn_page(&mut self, forward: bool, context: &mut UiContext) -> Result<(), &'static str> {
        if forward && self.is_on_last_page() {
            return Err("This is the end of the tour");
        }
        self.page_index = if forward { self.page_index + 1 } else { self.page_index.saturating_sub(1) };
        self.show_page(context);
        Ok(())
    }

    /// Brings back the world that the tour replaced, unless the user has taken up the last page's invitation to draw.
    /// Returns any advice that is due.
    pub(super) fn end(self, context: &mut UiContext) -> Option<String> {
        self.restore_settings(context);
        if self.is_on_last_page() && self.kind == TourKind::Life && context.summary.is_drawn {
            if self.before.was_running {
                context.command(Command::RunNextWorld);
            }
            let undo_key = words::undo_key(self.platform);
            return self
                .before
                .was_drawn
                .then(|| format!("{undo_key} goes back through the pages to your drawing"));
        }
        context.command(Command::ReturnTo(self.before.entry));
        context.command(Command::SetRunning(self.before.was_running));
        context.view_command(ViewCommand::RestoreCamera);
        None
    }

    /// Ends the tour because the user has put another world on the screen, which stays.
    pub(super) fn leave_for_other_world(self, context: &mut UiContext) {
        self.restore_settings(context);
        if !self.before.was_running {
            return;
        }
        // The last page is paused for drawing on, but that must not leave a soup or a pattern paused.
        let is_to_watch = !context.model.timeline().is_blank() && !context.summary.is_drawn;
        context.command(if is_to_watch { Command::SetRunning(true) } else { Command::RunNextWorld });
    }

    fn restore_settings(&self, context: &mut UiContext) {
        context.command(Command::SetRate(self.before.rate));
        context.view_command(ViewCommand::ShowWhy(self.before.showed_why));
    }

    /// Returns whether a world that has just arrived is the tour's own.
    pub(super) fn take_expected_arrival(&mut self) -> bool {
        std::mem::take(&mut self.expects_arrival)
    }

    fn pages(&self) -> &'static [TourPage] {
        match self.kind {
            TourKind::Life => life_pages::PAGES,
            TourKind::Logic => logic_pages::PAGES,
        }
    }

    fn page(&self) -> &'static TourPage {
        &self.pages()[self.page_index]
    }

    fn is_on_last_page(&self) -> bool {
        self.page_index + 1 == self.pages().len()
    }

    /// The built-in course, at the challenge that takes up what the tour has shown.
    pub(super) fn course_to_follow(&self) -> Option<Course> {
        match self.kind {
            TourKind::Life => Some(Course::built_in()),
            TourKind::Logic => Course::built_in_at("gate-not"),
        }
    }

    pub(super) fn cells_to_draw(&self) -> &'static [CellPos] {
        match self.page().board {
            PageBoard::Empty { cells_to_draw, .. } => cells_to_draw,
            _ => &[],
        }
    }

    fn show_page(&mut self, context: &mut UiContext) {
        let page = self.page();
        self.expects_arrival = true;
        context.view_command(ViewCommand::ShowWhy(page.shows_why));
        context.command(command_to_open(page.to_pattern()));
        context.command(Command::SetRate(Rate { fps: page.fps, speed: 1 }));
        context.command(Command::SetRunning(!matches!(page.board, PageBoard::Empty { .. })));
        if let PageBoard::Patterns { pixels_per_cell, .. } | PageBoard::Empty { pixels_per_cell, .. } =
            page.board
        {
            let zoom = Zoom::of_pixels(pixels_per_cell).for_resolution(context.summary.resolution);
            context.view_command(ViewCommand::CentreAt(zoom));
        }
    }

    pub(super) fn lesson(&self, model: &Model, summary: &StateSummary) -> Lesson {
        let page = self.page();
        let aside = match (&page.board, model.circuit()) {
            (PageBoard::Gate(_), Some(live)) => Aside::truth_table(live, None),
            (PageBoard::Adder(_), Some(live)) => Some(Aside::sum(live)),
            _ => None,
        };
        Lesson {
            title: page.title.into(),
            note: format!("{} of {}", self.page_index + 1, self.pages().len()),
            text: page.text_on(self.platform),
            has_passed: None,
            aside,
            board_buttons: vec![
                LessonButton::run_or_pause(summary),
                LessonButton::new("Step", Action::World(WorldAction::Step)),
            ],
            course_buttons: self.course_buttons(),
        }
    }

    fn course_buttons(&self) -> Vec<LessonButton> {
        let mut buttons = Vec::new();
        if self.page_index > 0 {
            buttons.push(LessonButton::new("Previous", Action::Ui(UiAction::TurnPage { forward: false })));
        }
        let onward = match (self.is_on_last_page(), self.kind) {
            (false, _) => LessonButton::new("Next", Action::Ui(UiAction::TurnPage { forward: true })),
            (true, TourKind::Life) => {
                LessonButton::new("First challenge", Action::Ui(UiAction::ChallengeAfterTour))
            }
            (true, TourKind::Logic) => {
                LessonButton::new("Build a gate", Action::Ui(UiAction::ChallengeAfterTour))
            }
        };
        buttons.push(onward.lit_if(true));
        buttons.push(LessonButton::new("End", Action::Ui(UiAction::EndLesson)));
        buttons
    }
}
