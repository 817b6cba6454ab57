//! Where each part of a form goes. The form is in the middle of the screen, and as tall as its parts make it.

use super::{CONTENT_WIDTH, FRAME_WIDTH, Form, Part, button, field, period_map, rule_diagrams, tick_boxes};
use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome::{PADDING, TITLE_HEIGHT};
use crate::scene::text::LINE_HEIGHT;
use crate::vga::VGA_SCREEN;

const TOP_MARGIN: i32 = 4;
const BOTTOM_MARGIN: i32 = 6;
const PART_GAP: i32 = 3;
const BUTTON_GAP: i32 = 10;
const PREVIEW_WIDTH: i32 = 100;
const PREVIEW_GAP: i32 = 4;
const MOST_EXTRA_ROWS: i32 = 20;

pub struct FormLayout {
    pub frame: VgaRect,
    pub parts: Vec<(Part, VgaRect)>,
    pub preview: Option<VgaRect>,
    pub buttons: Vec<VgaRect>,
}

impl FormLayout {
    pub fn of(form: &Form) -> Self {
        let frame = frame_of(form);
        let mut parts = Vec::new();
        let mut preview = None;
        let mut y = frame.y + TITLE_HEIGHT + TOP_MARGIN;
        for &part in &form.parts {
            let mut area = VgaRect::new(frame.x + PADDING, y, CONTENT_WIDTH, height_of(form, part));
            if let Part::List(id) = part
                && form[id].has_preview
            {
                preview = Some(VgaRect { x: area.right() - PREVIEW_WIDTH, width: PREVIEW_WIDTH, ..area });
                area.width -= PREVIEW_WIDTH + PREVIEW_GAP;
            }
            parts.push((part, area));
            y = area.bottom() + PART_GAP;
        }
        let buttons = button_areas(form.buttons.len() as i32, frame.centre().x, y);
        Self { frame, parts, preview, buttons }
    }

    pub fn part_at(&self, pixel: VgaPos) -> Option<(Part, VgaRect)> {
        self.parts.iter().copied().find(|(_, area)| area.contains(pixel))
    }
}

impl Form {
    /// Puts the form in the middle of a screen, and gives a long list whatever rows that has beyond mode 13h's.
    pub fn fit_to(&mut self, screen: VgaRect) {
        if self.screen.replace(screen) == Some(screen) {
            return;
        }
        let extra_rows = ((screen.height - VGA_SCREEN.height) / LINE_HEIGHT).min(MOST_EXTRA_ROWS);
        for list in &mut self.lists {
            list.use_extra_rows(extra_rows as usize);
        }
        if let (Some(area), Some(preview)) = (FormLayout::of(self).preview, &mut self.preview) {
            preview.move_to(area);
        }
    }
}

fn frame_of(form: &Form) -> VgaRect {
    let parts_height: i32 = form.parts.iter().map(|&part| height_of(form, part) + PART_GAP).sum();
    let height = TITLE_HEIGHT + TOP_MARGIN + parts_height + button::HEIGHT + BOTTOM_MARGIN;
    // The frame sits a pixel up and to the left, to allow for its shadow.
    let screen = form.screen.unwrap_or(VGA_SCREEN);
    let x = (screen.width - FRAME_WIDTH) / 2 - 1;
    let y = (screen.height - height) / 2 - 1;
    VgaRect::new(x, y, FRAME_WIDTH, height)
}

fn height_of(form: &Form, part: Part) -> i32 {
    match part {
        Part::Field(_) => field::HEIGHT,
        Part::List(id) => form[id].pixel_height(),
        Part::Text(id) => form[id].pixel_height(),
        Part::TextArea(id) => form[id].pixel_height(),
        Part::TickBoxes(_) => tick_boxes::HEIGHT,
        Part::PeriodMap => period_map::HEIGHT,
        Part::RuleDiagrams => rule_diagrams::HEIGHT,
    }
}

fn button_areas(count: i32, middle_x: i32, y: i32) -> Vec<VgaRect> {
    let pitch = button::WIDTH + BUTTON_GAP;
    let left = middle_x - (count * pitch - BUTTON_GAP) / 2;
    (0..count).map(|index| VgaRect::new(left + index * pitch, y, button::WIDTH, button::HEIGHT)).collect()
}
