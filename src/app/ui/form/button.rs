//! The buttons of a form.

use crate::geom::{VgaPos, VgaRect};
use crate::scene::text::width_of;
use crate::vga::{Framebuffer, colour};

pub const HEIGHT: i32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Ok,
    /// Also stands for Esc, in any form.
    Cancel,
    Close,
    Open,
    Place,
    Save,
    Replace,
    CutOff,
    More,
}

impl Button {
    fn label(self) -> &'static str {
        match self {
            Self::Ok => "OK",
            Self::Cancel => "Cancel",
            Self::Close => "Close",
            Self::Open => "Open",
            Self::Place => "Place",
            Self::Save => "Save",
            Self::Replace => "Replace",
            Self::CutOff => "Cut off",
            Self::More => "More",
        }
    }

    pub(super) fn width(self) -> i32 {
        width_of(self.label()).max(40) + 12
    }

    pub(super) fn paint(self, screen: &mut Framebuffer, area: VgaRect, is_active: bool) {
        let (face, ink) =
            if is_active { (colour::GREEN, colour::WHITE) } else { (colour::GREY, colour::BLACK) };
        screen.fill(VgaRect { x: area.x + 1, y: area.y + 1, ..area }, colour::BLACK);
        screen.fill(area, face);
        screen.bevel(area, colour::WHITE, colour::DARK_GREY);
        screen.text(VgaPos::new(area.centre().x - width_of(self.label()) / 2, area.y + 2), self.label(), ink);
    }
}
