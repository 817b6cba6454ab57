//! The gallery's panel, below the board.
//!
//! ```text
//! +--------------------------------------------------+
//! | 12000 soups, 61 finds     [Show me] [Stop] [Close] |
//! | [<] picture  picture  picture  picture       [>] |
//! |     name     name     name     name              |
//! +--------------------------------------------------+
//! ```

use super::{Gallery, Tile};
use crate::app::action::{Action, StateSummary, UiAction};
use crate::app::job::FindKind;
use crate::app::ui::form::PatternPreview;
use crate::geom::{VgaPos, VgaRect};
use crate::scene::chrome;
use crate::scene::text::{LINE_HEIGHT, shortened, wrapped};
use crate::vga::{Framebuffer, Resolution, colour};

const MARGIN: i32 = 3;
const BUTTON_WIDTH: i32 = 44;
const BUTTON_HEIGHT: i32 = 12;
const ARROW_WIDTH: i32 = 11;
const TILE_WIDTH: i32 = 58;
const PICTURE_HEIGHT: i32 = 36;
const NAME_LINES: usize = 2;
const HEADER_HEIGHT: i32 = BUTTON_HEIGHT + 2 * MARGIN;
/// Below its picture a tile has its count, and then its name.
const TILE_HEIGHT: i32 = PICTURE_HEIGHT + 2 + (1 + NAME_LINES as i32) * LINE_HEIGHT;

#[derive(Clone, Copy)]
pub enum GalleryInput {
    Act(Action),
    /// Scrolls by so many tiles.
    Scroll(isize),
    /// Opens the soup of the find at this place.
    Choose(usize),
}

pub fn gallery_area(resolution: Resolution) -> VgaRect {
    let screen = resolution.interface_area();
    let height = HEADER_HEIGHT + TILE_HEIGHT + 1;
    VgaRect { y: screen.bottom() - height, height, ..screen }
}

fn tiles_that_fit(panel: VgaRect) -> usize {
    ((panel.width - 2 * (MARGIN + ARROW_WIDTH)) / TILE_WIDTH) as usize
}

fn tile_area(panel: VgaRect, place: usize) -> VgaRect {
    let left = (panel.width - tiles_that_fit(panel) as i32 * TILE_WIDTH) / 2;
    VgaRect::new(left + place as i32 * TILE_WIDTH, panel.y + HEADER_HEIGHT, TILE_WIDTH, TILE_HEIGHT)
}

fn picture_area(panel: VgaRect, place: usize) -> VgaRect {
    let tile = tile_area(panel, place);
    VgaRect::new(tile.x + 2, tile.y, tile.width - 4, PICTURE_HEIGHT)
}

struct PanelButton {
    label: &'static str,
    area: VgaRect,
    input: GalleryInput,
}

impl Gallery {
    pub fn title(&self) -> String {
        match self.finds().len() {
            1 => format!("1 find in {} soups", self.search.soups),
            finds => format!("{finds} finds in {} soups", self.search.soups),
        }
    }

    pub fn labelled_actions(&self) -> Vec<(&'static str, Action)> {
        let mut actions = Vec::new();
        if self.chosen_code.is_some() {
            actions.push(("Show me", Action::Ui(UiAction::ShowFind)));
        }
        actions.push((
            if self.is_searching() { "Stop" } else { "Go on" },
            Action::Ui(UiAction::StopOrResumeSearch),
        ));
        actions.push(("Close", Action::Ui(UiAction::CloseGallery)));
        actions
    }

    fn buttons(&self, panel: VgaRect) -> Vec<PanelButton> {
        let mut buttons = Vec::new();
        let mut x = panel.right() - 1;
        for (label, action) in self.labelled_actions().into_iter().rev() {
            x -= BUTTON_WIDTH + 2;
            let area = VgaRect::new(x, panel.y + MARGIN, BUTTON_WIDTH, BUTTON_HEIGHT);
            buttons.push(PanelButton { label, area, input: GalleryInput::Act(action) });
        }

        let page = tiles_that_fit(panel) as isize;
        let arrow_at = |x| VgaRect::new(x, panel.y + HEADER_HEIGHT, ARROW_WIDTH, PICTURE_HEIGHT);
        if self.first_in_view > 0 {
            buttons.push(PanelButton {
                label: "<",
                area: arrow_at(MARGIN),
                input: GalleryInput::Scroll(-page),
            });
        }
        if self.first_in_view + self.tiles.len() < self.finds().len() {
            let area = arrow_at(panel.right() - MARGIN - ARROW_WIDTH);
            buttons.push(PanelButton { label: ">", area, input: GalleryInput::Scroll(page) });
        }
        buttons
    }

    pub fn input_at(&self, summary: &StateSummary, pixel: VgaPos) -> Option<GalleryInput> {
        let panel = gallery_area(summary.resolution);
        if let Some(button) = self.buttons(panel).iter().find(|button| button.area.grown(1).contains(pixel)) {
            return Some(button.input);
        }
        let place = (0..self.tiles.len()).find(|&place| tile_area(panel, place).contains(pixel))?;
        Some(GalleryInput::Choose(self.first_in_view + place))
    }

    pub(super) fn scroll_into_view(&mut self, index: usize) {
        let earliest = (index + 1).saturating_sub(self.tiles.len());
        self.first_in_view = self.first_in_view.max(earliest).min(index);
    }

    /// Gives each find in view a tile. One that had a tile keeps it, so that its picture does not start again.
    pub fn sync_tiles(&mut self, resolution: Resolution) {
        let panel = gallery_area(resolution);
        let room = tiles_that_fit(panel);
        self.first_in_view = self.first_in_view.min(self.finds().len().saturating_sub(room));

        let mut old_tiles = std::mem::take(&mut self.tiles);
        for (place, find) in self.search.finds.iter().skip(self.first_in_view).take(room).enumerate() {
            let area = picture_area(panel, place);
            let mut tile = match old_tiles.iter().position(|tile| tile.code == find.code) {
                Some(index) => old_tiles.swap_remove(index),
                None => {
                    let pattern = self.search.series.pattern_of(find.cells.clone());
                    let mut preview = PatternPreview::new(&pattern, area);
                    if find.kind == FindKind::Spaceship {
                        preview = preview.map(PatternPreview::following);
                    }
                    Tile { code: find.code.clone(), preview }
                }
            };
            if let Some(preview) = &mut tile.preview {
                preview.move_to(area);
            }
            self.tiles.push(tile);
        }
    }

    pub fn paint(&self, screen: &mut Framebuffer, summary: &StateSummary) {
        let panel = gallery_area(summary.resolution);
        chrome::raised_box(screen, panel);
        screen.text(VgaPos::new(MARGIN + 2, panel.y + MARGIN + 2), &self.title(), colour::BLUE);
        for PanelButton { label, area, input } in self.buttons(panel) {
            let is_lit = matches!(input, GalleryInput::Act(Action::Ui(UiAction::ShowFind)));
            chrome::button(screen, area, label, is_lit);
        }
        for place in 0..self.tiles.len() {
            self.paint_tile(screen, panel, place);
        }
    }

    fn paint_tile(&self, screen: &mut Framebuffer, panel: VgaRect, place: usize) {
        let Some(find) = self.finds().get(self.first_in_view + place) else { return };
        let area = tile_area(panel, place);
        let picture = picture_area(panel, place);
        let is_chosen = self.chosen_code.as_ref() == Some(&find.code);
        if is_chosen {
            screen.fill(area, colour::BLUE);
        }
        chrome::sunken_box(screen, picture, colour::BLACK);
        if let Some(preview) = &self.tiles[place].preview {
            preview.paint(screen);
        }

        let mut top_middle = VgaPos::new(area.centre().x, picture.bottom() + 2);
        let count = shortened(&format!("{} found", find.count), area.width);
        chrome::centred_text(
            screen,
            top_middle,
            &count,
            if is_chosen { colour::YELLOW } else { colour::BLUE },
        );
        for line in wrapped(&find.name, area.width - 2, NAME_LINES) {
            top_middle.y += LINE_HEIGHT;
            chrome::centred_text(
                screen,
                top_middle,
                &line,
                if is_chosen { colour::WHITE } else { colour::BLACK },
            );
        }
    }
}
