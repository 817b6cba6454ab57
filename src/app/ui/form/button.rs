//! The buttons of a form.

use crate::geom::VgaRect;
use crate::scene::chrome;
use crate::vga::{Framebuffer, colour};

pub const WIDTH: i32 = 60;
pub const HEIGHT: i32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Ok,
    /// Esc presses this in any form, even one that does not show it.
    Cancel,
    Close,
    Open,
    Place,
    Save,
    SaveStart,
    SaveNow,
    SaveEmpty,
    GoAhead,
    Replace,
    CutOff,
    NewSoup,
    More,
    Keys,
    CopyCode,
    Tour,
    Use,
    AllFiles,
    Patterns,
    Quit,
    Play,
    TryIt,
    Remove,
    Delete,
    Details,
    Keep,
    Fit,
}

impl Button {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Ok => "OK",
            Self::Cancel => "Cancel",
            Self::Close => "Close",
            Self::Open => "Open",
            Self::Place => "Place",
            Self::Save => "Save",
            Self::SaveStart => "Save start",
            Self::SaveNow => "Save now",
            Self::SaveEmpty => "Save empty",
            Self::GoAhead => "Go ahead",
            Self::Replace => "Replace",
            Self::CutOff => "Cut off",
            Self::NewSoup => "New soup",
            Self::More => "More",
            Self::CopyCode => "Copy code",
            Self::Keys => "The keys",
            Self::Tour => "The tour",
            Self::Use => "Use",
            Self::AllFiles => "All files",
            Self::Patterns => "Patterns",
            Self::Quit => "Quit",
            Self::Play => "Play",
            Self::TryIt => "Try it",
            Self::Remove => "Remove",
            Self::Delete => "Delete",
            Self::Details => "Details",
            Self::Keep => "Keep",
            Self::Fit => "Fit",
        }
    }

    /// Whether two quick clicks on the button are meant as two presses.
    pub fn is_repeatable(self) -> bool {
        matches!(self, Self::More | Self::AllFiles | Self::Patterns)
    }

    pub(super) fn paint(self, screen: &mut Framebuffer, area: VgaRect, has_focus: bool) {
        let shadow = VgaRect { x: area.x + 1, y: area.y + 1, ..area };
        screen.fill(shadow, colour::BLACK);
        chrome::button(screen, area, self.label(), has_focus);
    }
}
