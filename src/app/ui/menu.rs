//! The menu that hangs from the bar: where its rows are, the keys that move through it, and how it is painted.

use super::hot_letters::{self, HotLetter};
use super::menu_bar::{self, BAR_HEIGHT, BarTarget, bar_target_at, title_areas};
use crate::app::Platform;
use crate::app::action::{Action, MENUS, MenuItem, StateSummary, as_in_table};
use crate::app::input::Key;
use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome;
use crate::scene::text::{LINE_HEIGHT, width_of};
use crate::vga::{Framebuffer, VGA_SCREEN, colour};

const MENU_BORDER: i32 = 2;
const ROW_HEIGHT: i32 = LINE_HEIGHT + 1;
const GROUP_GAP: i32 = 3;
const CHECK_MARK_WIDTH: i32 = 9;
/// The width of a menu besides its check marks, its labels and its keys.
const SPARE_WIDTH: i32 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct OpenMenu {
    /// The menu's place in [`MENUS`].
    pub index: usize,
    pub lit_row: Option<usize>,
    /// The platform decides which items the menu has.
    pub platform: Platform,
    /// Just after F10, a letter chooses a menu. From then on it chooses a row.
    pub awaits_title_letter: bool,
}

/// An item of an open menu, in its place.
struct MenuRow {
    item: &'static MenuItem,
    area: VgaRect,
    has_line_above: bool,
}

/// Paints the bar, and under it any menu that is open.
pub fn paint_menu_bar(
    screen: &mut Framebuffer,
    summary: &StateSummary,
    open_menu: Option<OpenMenu>,
    pointer: Option<VgaPos>,
) {
    let shows_letters = open_menu.is_some_and(|menu| menu.awaits_title_letter);
    menu_bar::paint(screen, summary, open_menu.map(|menu| menu.index), shows_letters, pointer);
    if let Some(menu) = open_menu {
        menu.paint(screen, summary);
    }
}

impl OpenMenu {
    pub fn new(index: usize, lit_row: Option<usize>, platform: Platform) -> Self {
        Self { index, lit_row, platform, awaits_title_letter: false }
    }

    pub fn lit_action(self) -> Option<Action> {
        MENUS[self.index].items(self.platform).nth(self.lit_row?).map(|item| item.action)
    }

    /// The action of the row whose hot letter a key is.
    pub fn action_of_letter(self, key: Key) -> Option<Action> {
        let Key::Char(typed) = as_in_table(key) else { return None };
        if self.awaits_title_letter {
            return None;
        }
        let items = self.items();
        let row = hot_letters::position(&hot_letters::of_rows(&items), typed)?;
        Some(items[row].action)
    }

    fn items(self) -> Vec<&'static MenuItem> {
        MENUS[self.index].items(self.platform).collect()
    }

    /// The menu after a key that moves through the menus. None for any other key.
    pub fn after_key(self, key: Key) -> Option<Self> {
        let row_count = self.items().len();
        let menu_at = |index: usize| Self::new(index % MENUS.len(), Some(0), self.platform);
        let row_at = |row: usize| Self::new(self.index, Some(row % row_count), self.platform);
        match as_in_table(key) {
            Key::Char(typed) if self.awaits_title_letter => {
                hot_letters::position(&hot_letters::of_titles(), typed).map(menu_at)
            }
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
            return Self::new(index, None, self.platform);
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

    pub fn paint(self, screen: &mut Framebuffer, summary: &StateSummary) {
        chrome::raised_box(screen, self.area());
        let letters = hot_letters::of_rows(&self.items());
        for (index, row) in self.rows().iter().enumerate() {
            let letter = if self.awaits_title_letter { None } else { letters[index] };
            row.paint(screen, summary, self.lit_row == Some(index), letter);
        }
    }
}

impl MenuRow {
    fn paint(
        &self,
        screen: &mut Framebuffer,
        summary: &StateSummary,
        is_lit: bool,
        letter: Option<HotLetter>,
    ) {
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
        let label_corner = VgaPos::new(area.x + CHECK_MARK_WIDTH, y);
        screen.text(label_corner, item.label, ink);
        if let Some(letter) = letter {
            letter.underline(screen, label_corner, item.label, key_ink);
        }
        let key_name = item.key_name(summary.platform);
        screen.text(VgaPos::new(area.right() - 1 - width_of(&key_name), y), &key_name, key_ink);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_menu_fits_on_the_screen() {
        for (index, menu) in MENUS.iter().enumerate() {
            let area = OpenMenu::new(index, None, Platform::Desktop).area();
            assert_eq!(area.clipped(VGA_SCREEN), area, "{}", menu.title);
        }
    }
}
