//! Lays out and paints the table of a census, which hangs below the menu bar at the right of the screen.
//!
//! ```text
//! Census           ↑ ↓ ×     title bar
//! ::  12 block               rows
//! ---  7 blinker
//! 31 active                  remarks
//! still life  oscillator     key
//! spaceship
//! Peak 319                   graph
//! ```
//!
//! The table has no background of its own. The cells beneath it are dimmed, and can still be seen.

use super::graph;
use super::objects::colour_of;
use crate::analysis::{Census, CensusEntry, Object, ObjectKind};
use crate::geom::{CellRect, VgaPos, VgaRect};
use crate::scene::marks::paint_cell;
use crate::scene::palette::{GRID_LINE, OFF_BOARD, PAPER, TENTH_GRID_LINE};
use crate::scene::text::{LINE_HEIGHT, capitalised, shortened, width_of, wrapped};
use crate::scene::viewport::Viewport;
use crate::scene::zoom::{Zoom, ZoomSteps};
use crate::vga::{Framebuffer, colour};

const TOP: i32 = 13;
const WIDTH: i32 = 110;
const RIGHT_MARGIN: i32 = 2;
const PADDING: i32 = 4;
const TEXT_WIDTH: i32 = WIDTH - 2 * PADDING;

const TITLE_BAR_HEIGHT: i32 = 11;
const BUTTON_WIDTH: i32 = 12;
const FIRST_ROW_Y: i32 = TOP + TITLE_BAR_HEIGHT + 2;
const ROW_HEIGHT: i32 = 11;
const THUMBNAIL_SIDE: i32 = 10;
const MOST_LINES_OF_A_REASON: usize = 6;
const GRAPH_HEIGHT: i32 = 18;
/// The key, the caption of the graph, the graph, and the gaps round them.
const FOOTER_HEIGHT: i32 = 3 * LINE_HEIGHT + GRAPH_HEIGHT + 9;
/// The room that the rows leave for a remark, and for the status line below the table.
const SPARE_HEIGHT: i32 = 30;

const KEY: [&[(ObjectKind, &str)]; 2] = [
    &[(ObjectKind::StillLife, "still life"), (ObjectKind::Oscillator, "oscillator")],
    &[(ObjectKind::Spaceship, "spaceship")],
];

/// The left edge of the table on a screen.
pub fn table_left(screen: VgaRect) -> i32 {
    screen.right() - RIGHT_MARGIN - WIDTH
}

#[derive(Clone, Copy)]
pub struct CensusTable<'a> {
    /// The census, or the reason that there is none.
    pub census: Result<&'a Census, &'a str>,
    /// The entry that the table has been scrolled to.
    pub first_row: usize,
    /// The whole screen, in interface pixels as everything here is.
    pub screen: VgaRect,
}

impl<'a> CensusTable<'a> {
    pub fn area(&self) -> VgaRect {
        let rows_height = self.shown_entries().len() as i32 * ROW_HEIGHT;
        let remarks_height = self.remarks().len() as i32 * LINE_HEIGHT;
        let bottom = FIRST_ROW_Y + rows_height + remarks_height + FOOTER_HEIGHT;
        VgaRect::new(table_left(self.screen), TOP, WIDTH, bottom - TOP)
    }

    /// The furthest that the table can be scrolled.
    pub fn furthest_scroll(&self) -> usize {
        self.all_entries().len().saturating_sub(self.most_rows())
    }

    pub fn close_box(&self) -> VgaRect {
        self.button_from_right(1)
    }

    /// How many rows down the arrow at a pixel scrolls.
    pub fn scroll_at(&self, pixel: VgaPos) -> Option<isize> {
        let page = self.most_rows() as isize - 1;
        let [up, down] = self.arrows()?;
        if up.contains(pixel) { Some(-page) } else { down.contains(pixel).then_some(page) }
    }

    /// The entry whose row is at a pixel.
    pub fn entry_at(&self, pixel: VgaPos) -> Option<&'a CensusEntry> {
        if !self.area().contains(pixel) || pixel.y < FIRST_ROW_Y {
            return None;
        }
        let row = (pixel.y - FIRST_ROW_Y) / ROW_HEIGHT;
        self.shown_entries().get(row as usize)
    }

    /// `trend` has the generations and populations for the graph.
    pub fn paint(&self, screen: &mut Framebuffer, trend: &[(u64, u128)]) {
        let area = self.area();
        let background = screen.border;
        let ink = if background == PAPER { colour::BLACK } else { colour::WHITE };
        screen.recolour(area, |entry| {
            let is_empty = [background, GRID_LINE, TENTH_GRID_LINE, OFF_BOARD].contains(&entry);
            if is_empty { background } else { GRID_LINE }
        });
        screen.outline(area, colour::GREY);
        self.paint_title_bar(screen, area);

        let mut corner = VgaPos::new(area.x + PADDING, FIRST_ROW_Y);
        for entry in self.shown_entries() {
            // The commonest object comes first, so its count is the widest.
            let count_width = width_of(&self.all_entries()[0].objects.len().to_string());
            paint_row(screen, entry, count_width, corner, ink);
            corner.y += ROW_HEIGHT;
        }
        for remark in self.remarks() {
            screen.text(corner, &remark, ink);
            corner.y += LINE_HEIGHT;
        }
        paint_key(screen, corner);

        let graph_y = area.bottom() - PADDING - GRAPH_HEIGHT;
        graph::paint(screen, VgaRect::new(corner.x, graph_y, TEXT_WIDTH, GRAPH_HEIGHT), trend, ink);
    }

    fn paint_title_bar(&self, screen: &mut Framebuffer, area: VgaRect) {
        screen.fill(VgaRect { height: TITLE_BAR_HEIGHT, ..area }, colour::GREY);
        screen.text(VgaPos::new(area.x + PADDING, area.y + 1), "Census", colour::BLACK);
        paint_button(screen, self.close_box(), "×", true);
        if let Some([up, down]) = self.arrows() {
            paint_button(screen, up, "↑", self.first_row > 0);
            paint_button(screen, down, "↓", self.first_row < self.furthest_scroll());
        }
    }

    /// The buttons for up and down, which are there only if some rows are out of view.
    fn arrows(&self) -> Option<[VgaRect; 2]> {
        (self.furthest_scroll() > 0).then(|| [self.button_from_right(3), self.button_from_right(2)])
    }

    fn button_from_right(&self, place: i32) -> VgaRect {
        VgaRect::new(
            table_left(self.screen) + WIDTH - place * BUTTON_WIDTH,
            TOP,
            BUTTON_WIDTH,
            TITLE_BAR_HEIGHT,
        )
    }

    fn most_rows(&self) -> usize {
        ((self.screen.height - FIRST_ROW_Y - FOOTER_HEIGHT - SPARE_HEIGHT) / ROW_HEIGHT) as usize
    }

    fn all_entries(&self) -> &'a [CensusEntry] {
        match self.census {
            Ok(census) => &census.entries,
            Err(_) => &[],
        }
    }

    fn shown_entries(&self) -> &'a [CensusEntry] {
        let from_first = self.all_entries().get(self.first_row..).unwrap_or_default();
        &from_first[..from_first.len().min(self.most_rows())]
    }

    /// The lines below the rows.
    fn remarks(&self) -> Vec<String> {
        let census = match self.census {
            Ok(census) => census,
            Err(reason) => return wrapped(&capitalised(reason), TEXT_WIDTH, MOST_LINES_OF_A_REASON),
        };
        let mut remarks = Vec::new();
        for alike_guns in census.guns.chunk_by(|one, other| one == other) {
            remarks.push(format!("{} {}", alike_guns.len(), alike_guns[0]));
        }
        if census.active > 0 || census.guns.is_empty() {
            remarks.push(format!("{} active", census.active));
        }
        remarks.iter().map(|remark| shortened(remark, TEXT_WIDTH)).collect()
    }
}

fn paint_button(screen: &mut Framebuffer, area: VgaRect, label: &str, does_something: bool) {
    screen.bevel(area, colour::WHITE, colour::DARK_GREY);
    let corner = VgaPos::new(area.centre().x - width_of(label) / 2, area.y + 1);
    screen.text(corner, label, if does_something { colour::BLACK } else { colour::MIDDLE_GREY });
}

fn paint_row(screen: &mut Framebuffer, entry: &CensusEntry, count_width: i32, corner: VgaPos, ink: u8) {
    let object = &entry.objects[0];
    paint_thumbnail(screen, object, VgaRect::new(corner.x - 1, corner.y, THUMBNAIL_SIDE, THUMBNAIL_SIDE));

    let count = entry.objects.len().to_string();
    let count_right = corner.x + THUMBNAIL_SIDE + 1 + count_width;
    screen.text(VgaPos::new(count_right - width_of(&count), corner.y + 1), &count, ink);

    let name_x = count_right + 3;
    let name = shortened(entry.name_or_code(), corner.x + TEXT_WIDTH + 2 - name_x);
    screen.text(VgaPos::new(name_x, corner.y + 1), &name, colour_of(object.kind()));
}

fn paint_thumbnail(screen: &mut Framebuffer, object: &Object, area: VgaRect) {
    let cells = || object.cells_after(0).map(|(cell, _)| cell);
    let Some(bounds) = CellRect::around(cells()) else { return };
    let viewport = Viewport::fitting(area, bounds, Zoom::of_pixels(2), ZoomSteps::Fine);
    for cell in cells() {
        paint_cell(screen, &viewport, cell, colour_of(object.kind()));
    }
}

fn paint_key(screen: &mut Framebuffer, corner: VgaPos) {
    screen.fill(VgaRect::new(corner.x, corner.y, TEXT_WIDTH, 1), colour::DARK_GREY);
    let mut y = corner.y + 2;
    for line in KEY {
        let mut x = corner.x;
        for &(kind, words) in line {
            x = screen.text(VgaPos::new(x, y), words, colour_of(kind)).x + 9;
        }
        y += LINE_HEIGHT;
    }
}
