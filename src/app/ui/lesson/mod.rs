//! The panel below the board, in which a tour or a challenge has its words and its buttons.
//!
//! ```text
//! +-------------------------------------------+
//! | Title                                note |
//! | Some lines of text              | aside | |
//! | [board buttons]          [course buttons] |
//! +-------------------------------------------+
//! ```
//!
//! A [`Lesson`] is made afresh whenever it is needed, by `ui/tour` or by `challenge`.

mod aside;
mod challenge;

pub use aside::Aside;
pub use challenge::lines_for_challenge;

use super::Ui;
use crate::app::action::{Action, StateSummary, WorldAction};
use crate::app::model::Model;
use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome;
use crate::scene::text::{LINE_HEIGHT, shortened, width_of, wrapped};
use crate::vga::font::WIDE;
use crate::vga::{Framebuffer, VGA_SCREEN, colour};

pub const USUAL_LINES: usize = 3;
const MARGIN: i32 = 5;
const TITLE_HEIGHT: i32 = 13;
const BUTTON_HEIGHT: i32 = 12;
const BUTTON_GAP: i32 = 2;
const BUTTON_PADDING: i32 = 9;
const NARROWEST_BUTTON: i32 = 32;

#[derive(Default)]
pub struct Lesson {
    pub title: String,
    pub note: String,
    pub text: String,
    /// Set while the text is a verdict, to whether that is a pass.
    pub has_passed: Option<bool>,
    pub aside: Option<Aside>,
    /// The buttons that act on the board.
    pub board_buttons: Vec<LessonButton>,
    /// The buttons that lead elsewhere.
    pub course_buttons: Vec<LessonButton>,
}

pub struct LessonButton {
    pub label: String,
    pub action: Action,
    /// Whether it is the one that the user most likely wants next.
    pub is_lit: bool,
}

impl LessonButton {
    pub fn new(label: impl Into<String>, action: Action) -> Self {
        Self { label: label.into(), action, is_lit: false }
    }

    pub fn lit_if(self, is_lit: bool) -> Self {
        Self { is_lit, ..self }
    }

    pub fn run_or_pause(summary: &StateSummary) -> Self {
        Self::new(if summary.is_running { "Pause" } else { "Run" }, Action::World(WorldAction::RunOrPause))
    }

    fn width(&self) -> i32 {
        (width_of(&self.label) + BUTTON_PADDING).max(NARROWEST_BUTTON)
    }
}

/// None unless a tour or a challenge is open.
pub fn panel_area(summary: &StateSummary) -> Option<VgaRect> {
    let screen = summary.resolution.interface_area();
    let height = TITLE_HEIGHT + summary.lesson_lines? as i32 * LINE_HEIGHT + BUTTON_HEIGHT + 4;
    Some(VgaRect { y: screen.bottom() - height, height, ..screen })
}

fn text_width(panel_width: i32, has_aside: bool) -> i32 {
    panel_width - 2 * MARGIN - if has_aside { aside::WIDTH + MARGIN } else { 0 }
}

/// The lines that a text takes in mode 13h, which is the narrowest.
fn lines_needed(text: &str, has_aside: bool, most_lines: usize) -> usize {
    wrapped(text, text_width(VGA_SCREEN.width, has_aside), most_lines).len()
}

impl Ui {
    pub fn lesson(&self, model: &Model, summary: &StateSummary) -> Option<Lesson> {
        match model.challenge() {
            Some(open) => Some(self.challenge_lesson(open, model, summary)),
            None => Some(self.tour.as_ref()?.lesson(model, summary)),
        }
    }

    pub fn lesson_lines(&self, model: &Model) -> Option<usize> {
        if model.challenge().is_some() {
            return Some(self.challenge_lines.max(USUAL_LINES));
        }
        self.tour.as_ref().map(|_| USUAL_LINES)
    }
}

impl Lesson {
    pub fn buttons(&self) -> impl Iterator<Item = &LessonButton> {
        self.board_buttons.iter().chain(&self.course_buttons)
    }

    fn button_areas(&self, panel: VgaRect) -> Vec<VgaRect> {
        let course_width: i32 = self.course_buttons.iter().map(|button| button.width() + BUTTON_GAP).sum();
        let y = panel.bottom() - BUTTON_HEIGHT - 2;
        let mut areas = Vec::new();
        for (buttons, mut x) in
            [(&self.board_buttons, MARGIN - 1), (&self.course_buttons, panel.right() - course_width - 2)]
        {
            for button in buttons {
                areas.push(VgaRect::new(x, y, button.width(), BUTTON_HEIGHT));
                x += button.width() + BUTTON_GAP;
            }
        }
        areas
    }

    pub fn action_at(&self, summary: &StateSummary, pixel: VgaPos) -> Option<Action> {
        let areas = self.button_areas(panel_area(summary)?);
        self.buttons()
            .zip(areas)
            .find(|(_, area)| area.grown(1).contains(pixel))
            .map(|(button, _)| button.action)
    }

    pub fn paint(&self, screen: &mut Framebuffer, summary: &StateSummary) {
        let (Some(panel), Some(lines)) = (panel_area(summary), summary.lesson_lines) else { return };
        chrome::raised_box(screen, panel);
        self.paint_title_and_note(screen, panel);

        let width = text_width(panel.width, self.aside.is_some());
        let text_area = VgaRect::new(MARGIN, panel.y + TITLE_HEIGHT, width, lines as i32 * LINE_HEIGHT);
        let mut ink = colour::BLACK;
        if let Some(has_passed) = self.has_passed {
            let backing = VgaRect::new(text_area.x - 2, text_area.y - 1, width + 4, text_area.height + 1);
            screen.fill(backing, if has_passed { colour::GREEN } else { colour::RED });
            ink = colour::WHITE;
        }
        for (row, line) in wrapped(&self.text, width, lines).iter().enumerate() {
            screen.text(VgaPos::new(MARGIN, text_area.y + row as i32 * LINE_HEIGHT), line, ink);
        }
        if let Some(aside) = &self.aside {
            aside.paint(screen, VgaPos::new(text_area.right() + MARGIN, text_area.y));
        }
        for (button, area) in self.buttons().zip(self.button_areas(panel)) {
            chrome::button(screen, area, &button.label, button.is_lit);
        }
    }

    fn paint_title_and_note(&self, screen: &mut Framebuffer, panel: VgaRect) {
        let note_x = panel.right() - MARGIN - width_of(&self.note);
        screen.text(VgaPos::new(note_x, panel.y + 3), &self.note, colour::BLUE);
        let title_room = note_x - 2 * MARGIN;
        if WIDE.width_of(&self.title) <= title_room {
            screen.text_in(&WIDE, VgaPos::new(MARGIN, panel.y + 4), &self.title, colour::BLUE);
        } else {
            screen.text(VgaPos::new(MARGIN, panel.y + 3), &shortened(&self.title, title_room), colour::BLUE);
        }
    }
}
