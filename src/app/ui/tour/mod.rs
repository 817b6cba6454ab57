//! The tour: live pages that teach Life to someone who has never seen it.
//!
//! Each page is opened as a world like any other, so the user's own world stays in the timeline for the tour's end.

mod pages;

use pages::PAGES;

use super::browsing::command_to_open;
use super::context::{UiContext, ViewCommand};
use super::words;
use crate::app::Platform;
use crate::app::model::{Command, Rate, UndoEntryId};
#[cfg(any(test, target_family = "wasm"))]
use crate::app::outline::{Panel, PanelPart};
use crate::geom::{VgaPos, VgaRect};
use crate::scene::text::{LINE_HEIGHT, wrapped};
use crate::scene::{Scheme, Zoom, chrome};
use crate::vga::font::WIDE;
use crate::vga::{Framebuffer, colour};

const TEXT_LINES: usize = 3;
const PANEL_HEIGHT: i32 = TEXT_LINES as i32 * LINE_HEIGHT + 18;
const MARGIN: i32 = 5;
const BUTTON_WIDTH: i32 = 44;
const BUTTON_HEIGHT: i32 = 12;
const BUTTON_PITCH: i32 = BUTTON_WIDTH + 2;

pub fn panel_area(screen: VgaRect) -> VgaRect {
    VgaRect { y: screen.bottom() - PANEL_HEIGHT, height: PANEL_HEIGHT, ..screen }
}

fn text_width(panel: VgaRect) -> i32 {
    panel.width - 2 * MARGIN + 1
}

/// The buttons, from left to right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TourButton {
    Back,
    Next,
    End,
}

impl TourButton {
    fn label(self) -> &'static str {
        match self {
            Self::Back => "Previous",
            Self::Next => "Next",
            Self::End => "End",
        }
    }

    fn area(self, panel: VgaRect) -> VgaRect {
        let first_x = panel.right() - 3 * BUTTON_PITCH - 3;
        VgaRect::new(first_x + self as i32 * BUTTON_PITCH, panel.y + 3, BUTTON_WIDTH, BUTTON_HEIGHT)
    }
}

/// What the tour puts back when it ends. The view keeps the camera.
struct BeforeTour {
    entry: UndoEntryId,
    was_drawn: bool,
    rate: Rate,
    was_running: bool,
    showed_why: bool,
}

pub struct Tour {
    platform: Platform,
    page_index: usize,
    /// Whether the next world to arrive is a page. Any other world means that the user has left the tour.
    expects_arrival: bool,
    before: BeforeTour,
}

impl Tour {
    pub(super) fn begin(context: &mut UiContext) -> Self {
        let before = BeforeTour {
            entry: context.model.timeline().entry().id,
            was_drawn: context.summary.is_drawn,
            rate: context.model.pace().rate(),
            was_running: context.summary.is_running,
            showed_why: context.summary.scheme == Scheme::Why,
        };
        context.view_command(ViewCommand::SaveCamera);
        let mut tour =
            Self { platform: context.summary.platform, page_index: 0, expects_arrival: false, before };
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
        if self.is_on_last_page() && context.summary.is_drawn {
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

    fn is_on_last_page(&self) -> bool {
        self.page_index + 1 == PAGES.len()
    }

    fn show_page(&mut self, context: &mut UiContext) {
        let page = &PAGES[self.page_index];
        self.expects_arrival = true;
        context.view_command(ViewCommand::ShowWhy(page.shows_why));
        context.command(command_to_open(page.to_pattern()));
        context.command(Command::SetRate(Rate { fps: page.fps, speed: 1 }));
        context.command(Command::SetRunning(!page.patterns.is_empty()));
        context.view_command(ViewCommand::CentreAt(
            Zoom::of_pixels(page.pixels_per_cell).for_resolution(context.summary.resolution),
        ));
    }

    pub(super) fn buttons(&self) -> &'static [TourButton] {
        if self.page_index == 0 {
            &[TourButton::Next, TourButton::End]
        } else if self.is_on_last_page() {
            &[TourButton::Back, TourButton::End]
        } else {
            &[TourButton::Back, TourButton::Next, TourButton::End]
        }
    }

    pub(super) fn button_at(&self, screen: VgaRect, pixel: VgaPos) -> Option<TourButton> {
        self.buttons().iter().copied().find(|button| button.area(panel_area(screen)).grown(1).contains(pixel))
    }

    #[cfg(any(test, target_family = "wasm"))]
    pub(super) fn outline(&self) -> Panel {
        let page = &PAGES[self.page_index];
        Panel {
            title: format!("{}, {} of {}", page.title, self.page_index + 1, PAGES.len()),
            is_modal: false,
            parts: vec![PanelPart::Text { text: page.text_on(self.platform) }],
            buttons: self.buttons().iter().map(|button| button.label()).collect(),
        }
    }

    pub fn paint(&self, screen: &mut Framebuffer) {
        let page = &PAGES[self.page_index];
        let panel = panel_area(screen.area());
        chrome::raised_box(screen, panel);
        let title_end =
            screen.text_in(&WIDE, VgaPos::new(MARGIN, panel.y + MARGIN), page.title, colour::BLUE);
        let page_number = format!("{} of {}", self.page_index + 1, PAGES.len());
        screen.text(VgaPos::new(title_end.x + 6, title_end.y), &page_number, colour::DARK_GREY);

        let mut y = panel.y + 16;
        for line in wrapped(&page.text_on(self.platform), text_width(panel), TEXT_LINES) {
            screen.text(VgaPos::new(MARGIN, y), &line, colour::BLACK);
            y += LINE_HEIGHT;
        }
        for &button in self.buttons() {
            chrome::button(screen, button.area(panel), button.label(), button == TourButton::Next);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_page_has_its_patterns_and_room_for_its_text() {
        for page in PAGES {
            assert_eq!(page.to_pattern().cells.is_empty(), page.patterns.is_empty(), "{}", page.title);
            for platform in [Platform::Desktop, Platform::TouchScreen] {
                let lines =
                    wrapped(&page.text_on(platform), text_width(crate::vga::VGA_SCREEN), TEXT_LINES + 1);
                assert!(lines.len() <= TEXT_LINES, "{}", page.title);
            }
        }
    }
}
