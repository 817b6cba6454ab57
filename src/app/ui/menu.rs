//! The menu bar, and the menu that hangs from it.

use crate::app::action::{Action, MENUS, MenuItem, StateSummary, WorldAction};
use crate::app::event::Key;
use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome;
use crate::scene::text::{LINE, width_of};
use crate::vga::{Framebuffer, SCREEN, colour};

pub const BAR: VgaRect = VgaRect::new(0, 0, SCREEN.width, LINE + 3);
const ROW_HEIGHT: i32 = LINE + 1;
const GROUP_GAP: i32 = 3;
const TICK_WIDTH: i32 = 9;
/// What is one click away, at the bar's right end, with the width of each button.
const SHORTCUTS: [(WorldAction, i32); 3] =
    [(WorldAction::RunOrPause, 33), (WorldAction::Step, 27), (WorldAction::Reseed, 47)];

/// What is under the pointer on the bar.
pub enum OnBar {
    Title(usize),
    Shortcut(&'static MenuItem),
}

fn titles() -> impl Iterator<Item = VgaRect> {
    MENUS.iter().scan(1, |x, menu| {
        let width = width_of(menu.title) + 6;
        *x += width;
        Some(VgaRect { x: *x - width, width, height: BAR.height - 1, ..BAR })
    })
}

fn shortcuts() -> impl Iterator<Item = (WorldAction, VgaRect)> {
    let left = BAR.right() - SHORTCUTS.iter().map(|(_, width)| width).sum::<i32>();
    SHORTCUTS.into_iter().scan(left, |x, (action, width)| {
        *x += width;
        Some((action, VgaRect { x: *x - width, width, ..BAR }))
    })
}

pub fn on_bar(pixel: VgaPos) -> Option<OnBar> {
    let shortcut = shortcuts().find(|(_, area)| area.contains(pixel));
    let shortcut =
        shortcut.and_then(|(action, _)| MenuItem::for_action(Action::World(action))).map(OnBar::Shortcut);
    shortcut.or(titles().position(|title| title.contains(pixel)).map(OnBar::Title))
}

pub fn paint_bar(
    screen: &mut Framebuffer,
    summary: &StateSummary,
    open: Option<OpenMenu>,
    pointer: Option<VgaPos>,
) {
    let is_pointed_at = |area: VgaRect| pointer.is_some_and(|pixel| area.contains(pixel));
    screen.fill(BAR, colour::GREY);
    screen.fill(VgaRect { y: BAR.bottom() - 1, height: 1, ..BAR }, colour::DARK_GREY);
    for (index, (menu, area)) in MENUS.iter().zip(titles()).enumerate() {
        let is_lit = open.map_or(is_pointed_at(area), |open| open.menu == index);
        screen.fill(area, if is_lit { colour::BLUE } else { colour::GREY });
        screen.text(
            VgaPos::new(area.x + 4, 2),
            menu.title,
            if is_lit { colour::WHITE } else { colour::BLACK },
        );
    }
    for (action, area) in shortcuts() {
        let label = match action {
            WorldAction::RunOrPause if summary.is_running => "Pause",
            WorldAction::RunOrPause => "Run",
            WorldAction::Step => "Step",
            _ => "New soup",
        };
        chrome::button(screen, area, label, is_pointed_at(area));
    }
    if let Some(open) = open {
        open.paint(screen, summary);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct OpenMenu {
    pub menu: usize,
    /// The lit item.
    pub row: Option<usize>,
}

impl OpenMenu {
    pub fn item(self) -> Option<&'static MenuItem> {
        MENUS[self.menu].items().nth(self.row?)
    }

    /// The menu after an arrow key, or none for any other key.
    pub fn moved_by(self, key: Key) -> Option<Self> {
        let (menus, rows) = (MENUS.len(), MENUS[self.menu].items().count());
        let (menu, row) = match key {
            Key::Left => ((self.menu + menus - 1) % menus, 0),
            Key::Right | Key::Tab => ((self.menu + 1) % menus, 0),
            Key::Up => (self.menu, (self.row.unwrap_or(0) + rows - 1) % rows),
            Key::Down => (self.menu, self.row.map_or(0, |row| (row + 1) % rows)),
            Key::Home => (self.menu, 0),
            Key::End => (self.menu, rows - 1),
            _ => return None,
        };
        Some(Self { menu, row: Some(row) })
    }

    /// The menu once the pointer has come to a pixel.
    pub fn pointed_at(self, pixel: VgaPos) -> Self {
        match on_bar(pixel) {
            Some(OnBar::Title(menu)) => Self { menu, row: None },
            _ => Self { row: self.rows().position(|(_, area)| area.contains(pixel)), ..self },
        }
    }

    pub fn area(self) -> VgaRect {
        let menu = &MENUS[self.menu];
        let widths = menu.items().map(|item| width_of(item.label) + width_of(&item.key_name()));
        let width = TICK_WIDTH + widths.max().unwrap_or(0) + 16;
        let height =
            menu.items().count() as i32 * ROW_HEIGHT + (menu.groups.len() as i32 - 1) * GROUP_GAP + 4;
        let x = titles().nth(self.menu).map_or(0, |title| title.x).min(SCREEN.width - width - 2);
        VgaRect::new(x, BAR.bottom() - 1, width, height)
    }

    fn rows(self) -> impl Iterator<Item = (&'static MenuItem, VgaRect)> {
        let inside = self.area().grown(-2);
        let groups = MENUS[self.menu].groups.iter().zip(0..);
        let items = groups.flat_map(|(items, group)| items.iter().map(move |item| (item, group)));
        items.zip(0..).map(move |((item, group), row)| {
            (
                item,
                VgaRect { y: inside.y + row * ROW_HEIGHT + group * GROUP_GAP, height: ROW_HEIGHT, ..inside },
            )
        })
    }

    fn paint(self, screen: &mut Framebuffer, summary: &StateSummary) {
        chrome::plate(screen, self.area());
        let mut bottom = self.area().y + 2;
        for (row, (item, area)) in self.rows().enumerate() {
            if std::mem::replace(&mut bottom, area.bottom()) < area.y {
                screen.fill(VgaRect { y: area.y - 2, height: 1, ..area }, colour::DARK_GREY);
            }
            let (paper, ink, key_ink) = match (self.row == Some(row), item.obstacle(summary).is_none()) {
                (true, true) => (colour::BLUE, colour::WHITE, colour::YELLOW),
                (true, false) => (colour::DARK_GREY, colour::GREY, colour::GREY),
                (false, true) => (colour::GREY, colour::BLACK, colour::RED),
                (false, false) => (colour::GREY, colour::MIDDLE_GREY, colour::MIDDLE_GREY),
            };
            let (key, y) = (item.key_name(), area.y + 1);
            screen.fill(area, paper);
            screen.text(VgaPos::new(area.x + 2, y), if item.is_ticked(summary) { "✓" } else { "" }, ink);
            screen.text(VgaPos::new(area.x + TICK_WIDTH, y), item.label, ink);
            screen.text(VgaPos::new(area.right() - 1 - width_of(&key), y), &key, key_ink);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_and_every_menu_fit_on_the_screen() {
        assert!(titles().all(|title| shortcuts().all(|(_, button)| title.right() <= button.x)));
        assert!((0..MENUS.len()).all(|menu| OpenMenu { menu, row: None }.area().bottom() <= SCREEN.height));
    }
}
