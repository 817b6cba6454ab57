//! The bar at the top of the screen: the titles of the menus, and the buttons that run the world.

use super::hot_letters;
use crate::app::action::{Action, MENUS, StateSummary, WorldAction, item_for_action};
use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome;
use crate::scene::text::{LINE_HEIGHT, width_of};
use crate::vga::{Framebuffer, colour};

pub const BAR_HEIGHT: i32 = LINE_HEIGHT + 3;
const TITLE_PADDING: i32 = 5;
const BUTTON_PADDING: i32 = 4;
/// The width of a button that has a picture for its label.
const NARROWEST_BUTTON: i32 = 12;

/// The buttons at the right end of the bar, each with its label while the world is paused.
const BUTTONS: [(WorldAction, &str); 7] = [
    (WorldAction::BackToStart, "⏮"),
    (WorldAction::StepBack, "⧏"),
    (WorldAction::RunOrPause, "▶"),
    (WorldAction::Step, "⧐"),
    (WorldAction::Slower, "-"),
    (WorldAction::Faster, "+"),
    (WorldAction::NewSoup, "New soup"),
];
const PAUSE_LABEL: &str = "⏸";

/// Something on the bar that can be clicked.
pub enum BarTarget {
    /// The title of the menu with this index.
    Title(usize),
    Button(Action),
}

pub fn bar_area(screen: VgaRect) -> VgaRect {
    VgaRect { height: BAR_HEIGHT, ..screen }
}

pub fn title_areas() -> Vec<VgaRect> {
    let mut areas = Vec::new();
    let mut x = 1;
    for menu in MENUS {
        let width = width_of(menu.title) + TITLE_PADDING;
        areas.push(VgaRect::new(x, 0, width, BAR_HEIGHT - 1));
        x += width;
    }
    areas
}

fn button_areas(screen: VgaRect) -> Vec<VgaRect> {
    let widths = BUTTONS.map(|(_, label)| (width_of(label) + BUTTON_PADDING).max(NARROWEST_BUTTON));
    let mut areas = Vec::new();
    let mut x = screen.right() - widths.iter().sum::<i32>();
    for width in widths {
        areas.push(VgaRect::new(x, 0, width, BAR_HEIGHT));
        x += width;
    }
    areas
}

pub fn bar_target_at(screen: VgaRect, pixel: VgaPos) -> Option<BarTarget> {
    if let Some(index) = button_areas(screen).iter().position(|area| area.contains(pixel)) {
        let (action, _) = BUTTONS[index];
        return Some(BarTarget::Button(Action::World(action)));
    }
    title_areas().iter().position(|area| area.contains(pixel)).map(BarTarget::Title)
}

pub fn paint(
    screen: &mut Framebuffer,
    summary: &StateSummary,
    open_title: Option<usize>,
    shows_letters: bool,
    pointer: Option<VgaPos>,
) {
    let bar = bar_area(screen.area());
    screen.fill(bar, colour::GREY);
    screen.fill(VgaRect { y: BAR_HEIGHT - 1, height: 1, ..bar }, colour::DARK_GREY);
    paint_titles(screen, open_title, shows_letters, pointer);
    paint_buttons(screen, summary, pointer);
}

fn paint_titles(
    screen: &mut Framebuffer,
    open_title: Option<usize>,
    shows_letters: bool,
    pointer: Option<VgaPos>,
) {
    let letters = hot_letters::of_titles();
    for (index, area) in title_areas().into_iter().enumerate() {
        let is_lit = match open_title {
            Some(open_index) => open_index == index,
            None => pointer.is_some_and(|pixel| area.contains(pixel)),
        };
        let ink = if is_lit { colour::WHITE } else { colour::BLACK };
        let corner = VgaPos::new(area.x + 3, 1);
        screen.fill(area, if is_lit { colour::BLUE } else { colour::GREY });
        screen.text(corner, MENUS[index].title, ink);
        if shows_letters && let Some(letter) = letters[index] {
            letter.underline(screen, corner, MENUS[index].title, ink);
        }
    }
}

fn paint_buttons(screen: &mut Framebuffer, summary: &StateSummary, pointer: Option<VgaPos>) {
    for ((action, label), area) in BUTTONS.into_iter().zip(button_areas(screen.area())) {
        let label = if action == WorldAction::RunOrPause && summary.is_running { PAUSE_LABEL } else { label };
        let is_pointed_at = pointer.is_some_and(|pixel| area.contains(pixel));
        chrome::button(screen, area, label, is_pointed_at);
        if is_pointed_at && area.width == NARROWEST_BUTTON {
            paint_tip(screen, area, action, summary);
        }
    }
}

/// Says in words, below a button, what its picture means.
fn paint_tip(screen: &mut Framebuffer, button: VgaRect, action: WorldAction, summary: &StateSummary) {
    let Some(item) = item_for_action(Action::World(action)) else { return };
    let text = format!("{} ({})", item.label, item.key_name(summary.platform));
    let width = width_of(&text) + 5;
    let x = (button.centre().x - width / 2).min(screen.area().right() - width);
    let area = VgaRect::new(x, button.bottom() + 1, width, LINE_HEIGHT + 3);
    screen.fill(area, colour::BLACK);
    screen.outline(area, colour::GREY);
    screen.text(VgaPos::new(x + 3, area.y + 2), &text, colour::WHITE);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vga::VGA_SCREEN;

    #[test]
    fn the_titles_end_before_the_buttons_begin() {
        assert!(title_areas().last().unwrap().right() <= button_areas(VGA_SCREEN)[0].x);
    }
}
