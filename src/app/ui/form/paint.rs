//! Paints a form.

use super::layout::FormLayout;
use super::preview::PatternPreview;
use super::{Form, Part, TextFocus};
use crate::geom::VgaRect;
use crate::life::Pattern;
use crate::scene::chrome;
use crate::vga::{Framebuffer, colour};

impl Form {
    /// Starts to play a pattern beside the list, or with `None` leaves that place black.
    pub fn show_preview(&mut self, pattern: Option<&Pattern>) {
        self.preview = match (pattern, FormLayout::of(self).preview) {
            (Some(pattern), Some(area)) => PatternPreview::new(pattern, area),
            _ => None,
        };
    }

    pub fn paint(&self, screen: &mut Framebuffer) {
        let layout = FormLayout::of(self);
        let title_colour = if self.is_alarm { colour::RED } else { colour::BLUE };
        chrome::dialog_frame(screen, layout.frame, &self.title, title_colour);
        for (part, area) in layout.parts {
            self.paint_part(screen, part, area);
        }
        if let Some(area) = layout.preview {
            chrome::sunken_box(screen, area, colour::BLACK);
        }
        if let Some(preview) = &self.preview {
            preview.paint(screen);
        }
        for (index, area) in layout.buttons.into_iter().enumerate() {
            self.buttons[index].paint(screen, area, index == self.focused_button);
        }
    }

    fn paint_part(&self, screen: &mut Framebuffer, part: Part, area: VgaRect) {
        match part {
            Part::Field(id) => self[id].paint(screen, area, self.text_focus == Some(TextFocus::Field(id))),
            Part::List(id) => self[id].paint(screen, area),
            Part::Text(id) => self[id].paint(screen, area),
            Part::TextArea(id) => {
                self[id].paint(screen, area, self.text_focus == Some(TextFocus::TextArea(id)))
            }
            Part::TickBoxes(id) => self[id].paint(screen, area),
            Part::PeriodMap => {
                if let Some(map) = &self.period_map {
                    map.paint(screen, area);
                }
            }
            Part::RuleDiagrams => {
                if let Some(diagrams) = &self.rule_diagrams {
                    diagrams.paint(screen, area);
                }
            }
        }
    }
}
