//! The menu bar and the menu that hangs from it: where their parts are, and how they are painted.

use crate::app::Platform;
use crate::app::action::{Action, MENUS, MenuItem, StateSummary, WorldAction};
use crate::app::input::Key;
use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome;
use crate::scene::text::{LINE_HEIGHT, width_of};
use crate::vga::{Framebuffer, VGA_SCREEN, colour};

const BAR_HEIGHT: i32 = LINE_HEIGHT + 3;
const TITLE_PADDING: i32 = 6;
const MENU_BORDER: i32 = 2;
const ROW_HEIGHT: i32 = LINE_HEIGHT + 1;
const GROUP_GAP: i32 = 3;
const CHECK_MARK_WIDTH: i32 = 9;
/// The width of a menu besides its check marks, its labels and its keys.
const SPARE_WIDTH: i32 = 16;

/// A button at the right end of the bar.
struct BarButton {
    action: WorldAction,
    label_while_paused: &'static str,
    label_while_running: &'static str,
    width: i32,
}

const BAR_BUTTONS: &[BarButton] = &[
    BarButton {
        action: WorldAction::RunOrPause,
        label_while_paused: "Run",
        label_while_running: "Pause",
        width: 33,
    },
    BarButton {
        action: WorldAction::Step,
        label_while_paused: "Step",
        label_while_running: "Step",
        width: 27,
    },
    BarButton {
        action: WorldAction::NewSoup,
        label_while_paused: "New soup",
        label_while_running: "New soup",
        width: 47,
    },
];

/// Something on the bar that can be clicked.
pub enum BarTarget {
    /// The title of the menu with this index.
    Title(usize),
    Button(Action),
}

pub fn bar_area(screen: VgaRect) -> VgaRect {
    VgaRect { height: BAR_HEIGHT, ..screen }
}

fn title_areas() -> Vec<VgaRect> {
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
    let total_width: i32 = BAR_BUTTONS.iter().map(|button| button.width).sum();
    let mut areas = Vec::new();
    let mut x = screen.right() - total_width;
    for button in BAR_BUTTONS {
        areas.push(VgaRect::new(x, 0, button.width, BAR_HEIGHT));
        x += button.width;
    }
    areas
}

pub fn bar_target_at(screen: VgaRect, pixel: VgaPos) -> Option<BarTarget> {
    if let Some(index) = button_areas(screen).iter().position(|area| area.contains(pixel)) {
        return Some(BarTarget::Button(Action::World(BAR_BUTTONS[index].action)));
    }
    title_areas().iter().position(|area| area.contains(pixel)).map(BarTarget::Title)
}

pub fn paint_menu_bar(
    screen: &mut Framebuffer,
    summary: &StateSummary,
    open_menu: Option<OpenMenu>,
    pointer: Option<VgaPos>,
) {
    let is_pointed_at = |area: VgaRect| pointer.is_some_and(|pixel| area.contains(pixel));
    let bar = bar_area(screen.area());
    screen.fill(bar, colour::GREY);
    screen.fill(VgaRect { y: BAR_HEIGHT - 1, height: 1, ..bar }, colour::DARK_GREY);
    for (index, area) in title_areas().into_iter().enumerate() {
        let is_lit = match open_menu {
            Some(menu) => menu.index == index,
            None => is_pointed_at(area),
        };
        let ink = if is_lit { colour::WHITE } else { colour::BLACK };
        screen.fill(area, if is_lit { colour::BLUE } else { colour::GREY });
        screen.text(VgaPos::new(area.x + 4, 2), MENUS[index].title, ink);
    }
    for (button, area) in BAR_BUTTONS.iter().zip(button_areas(screen.area())) {
        let label = if summary.is_running { button.label_while_running } else { button.label_while_paused };
        chrome::button(screen, area, label, is_pointed_at(area));
    }
    if let Some(menu) = open_menu {
        menu.paint(screen, summary);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct OpenMenu {
    /// The menu's place in [`MENUS`].
    pub index: usize,
    pub lit_row: Option<usize>,
    /// The platform decides which items the menu has.
    pub platform: Platform,
}

/// An item of an open menu, in its place.
struct MenuRow {
    item: &'static MenuItem,
    area: VgaRect,
    has_line_above: bool,
}

impl OpenMenu {
    pub fn lit_action(self) -> Option<Action> {
        MENUS[self.index].items(self.platform).nth(self.lit_row?).map(|item| item.action)
    }

    /// The menu after a key that moves through the menus. None for any other key.
    pub fn after_key(self, key: Key) -> Option<Self> {
        let row_count = MENUS[self.index].items(self.platform).count();
        let menu_at = |index: usize| Self { index: index % MENUS.len(), lit_row: Some(0), ..self };
        let row_at = |row: usize| Self { lit_row: Some(row % row_count), ..self };
        match key {
            Key::Left => Some(menu_at(self.index + MENUS.len() - 1)),
            Key::Right | Key::Tab => Some(menu_at(self.index + 1)),
            Key::Up => Some(row_at(self.lit_row.unwrap_or(0) + row_count - 1)),
            Key::Down => Some(row_at(self.lit_row.map_or(0, |row| row + 1))),
            Key::Home => Some(row_at(0)),
            Key::End => Some(row_at(row_count - 1)),
            _ => None,
        }
    }

    pub fn with_pointer_at(self, screen: VgaRect, pixel: VgaPos) -> Self {
        if let Some(BarTarget::Title(index)) = bar_target_at(screen, pixel) {
            return Self { index, lit_row: None, ..self };
        }
        Self { lit_row: self.rows().iter().position(|row| row.area.contains(pixel)), ..self }
    }

    pub fn area(self) -> VgaRect {
        let menu = &MENUS[self.index];
        let text_widths = menu
            .items(self.platform)
            .map(|item| width_of(item.label) + width_of(&item.key_name(self.platform)));
        let width = CHECK_MARK_WIDTH + text_widths.max().unwrap_or(0) + SPARE_WIDTH;
        let rows_height = menu.items(self.platform).count() as i32 * ROW_HEIGHT;
        let gaps_height = (menu.groups(self.platform).len() as i32 - 1) * GROUP_GAP;
        let x = title_areas()[self.index].x.min(VGA_SCREEN.width - width - MENU_BORDER);
        VgaRect::new(x, BAR_HEIGHT - 1, width, rows_height + gaps_height + 2 * MENU_BORDER)
    }

    fn rows(self) -> Vec<MenuRow> {
        let inside = self.area().grown(-MENU_BORDER);
        let mut rows = Vec::new();
        let mut y = inside.y;
        for group in MENUS[self.index].groups(self.platform) {
            for (place, item) in group.into_iter().enumerate() {
                let has_line_above = place == 0 && !rows.is_empty();
                rows.push(MenuRow {
                    item,
                    area: VgaRect { y, height: ROW_HEIGHT, ..inside },
                    has_line_above,
                });
                y += ROW_HEIGHT;
            }
            y += GROUP_GAP;
        }
        rows
    }

    fn paint(self, screen: &mut Framebuffer, summary: &StateSummary) {
        chrome::raised_box(screen, self.area());
        for (index, row) in self.rows().iter().enumerate() {
            row.paint(screen, summary, self.lit_row == Some(index));
        }
    }
}

impl MenuRow {
    fn paint(&self, screen: &mut Framebuffer, summary: &StateSummary, is_lit: bool) {
        let Self { item, area, has_line_above } = *self;
        if has_line_above {
            screen.fill(VgaRect { y: area.y - 2, height: 1, ..area }, colour::DARK_GREY);
        }
        let is_available = item.why_unavailable(summary).is_none();
        let (paper, ink, key_ink) = match (is_lit, is_available) {
            (true, true) => (colour::BLUE, colour::WHITE, colour::YELLOW),
            (true, false) => (colour::DARK_GREY, colour::GREY, colour::GREY),
            (false, true) => (colour::GREY, colour::BLACK, colour::RED),
            (false, false) => (colour::GREY, colour::MIDDLE_GREY, colour::MIDDLE_GREY),
        };
        let y = area.y + 1;
        screen.fill(area, paper);
        if item.is_checked(summary) {
            screen.text(VgaPos::new(area.x + 2, y), "✓", ink);
        }
        screen.text(VgaPos::new(area.x + CHECK_MARK_WIDTH, y), item.label, ink);
        let key_name = item.key_name(summary.platform);
        screen.text(VgaPos::new(area.right() - 1 - width_of(&key_name), y), &key_name, key_ink);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_and_every_menu_fit_on_the_screen() {
        for (index, title_area) in title_areas().into_iter().enumerate() {
            assert!(title_area.right() <= button_areas(VGA_SCREEN)[0].x);
            assert!(
                OpenMenu { index, lit_row: None, platform: Platform::Desktop }.area().bottom()
                    <= VGA_SCREEN.height
            );
        }
    }
}
