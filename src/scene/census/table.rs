//! Lays out and paints the table of a census, which hangs below the menu bar at the right of the screen.
//!
//! ```text
//! Census               ↑↓    title bar
//! ::  12 block               rows
//! ---  7 blinker
//! 31 active                  remarks
//! still oscillator ship      legend
//! Peak 319                   graph
//! ```

use super::graph;
use super::objects::colour_of;
use crate::analysis::{Census, CensusEntry, Object, ObjectKind};
use crate::geom::{CellRect, VgaPos, VgaRect};
use crate::scene::marks::paint_cell;
use crate::scene::text::{LINE_HEIGHT, capitalised, shortened, width_of, wrapped};
use crate::scene::viewport::Viewport;
use crate::scene::zoom::{Zoom, ZoomSteps};
use crate::vga::{Framebuffer, VGA_SCREEN, colour};

/// The left edge of the table.
pub const TABLE_X: i32 = 208;
const TOP: i32 = 13;
const WIDTH: i32 = VGA_SCREEN.width - 2 - TABLE_X;
const PADDING: i32 = 4;
const TEXT_X: i32 = TABLE_X + PADDING;
const TEXT_WIDTH: i32 = WIDTH - 2 * PADDING;

const TITLE_BAR_HEIGHT: i32 = 10;
const FIRST_ROW_Y: i32 = TOP + TITLE_BAR_HEIGHT + 2;
pub const MOST_ROWS: usize = 8;
const ROW_HEIGHT: i32 = 11;
const THUMBNAIL_SIDE: i32 = 10;
const MOST_LINES_OF_A_REASON: usize = 6;
const GRAPH_HEIGHT: i32 = 22;
/// The legend, the caption of the graph, the graph, and the gaps round them.
const FOOTER_HEIGHT: i32 = 2 * LINE_HEIGHT + GRAPH_HEIGHT + 9;

const LEGEND: [(ObjectKind, &str); 3] = [
    (ObjectKind::StillLife, "still"),
    (ObjectKind::Oscillator, "oscillator"),
    (ObjectKind::Spaceship, "ship"),
];

pub struct CensusTable<'a> {
    /// The census, or the reason that there is none.
    pub census: Result<&'a Census, &'a str>,
    /// The entry that the table has been scrolled to.
    pub first_row: usize,
}

impl<'a> CensusTable<'a> {
    pub fn area(&self) -> VgaRect {
        let rows_height = self.shown_entries().len() as i32 * ROW_HEIGHT;
        let remarks_height = self.remarks().len() as i32 * LINE_HEIGHT;
        let bottom = FIRST_ROW_Y + rows_height + remarks_height + FOOTER_HEIGHT;
        VgaRect::new(TABLE_X, TOP, WIDTH, bottom - TOP)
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
        screen.fill(area, colour::BLACK);
        screen.outline(area, colour::GREY);
        self.paint_title_bar(screen, area);

        let mut y = FIRST_ROW_Y;
        for entry in self.shown_entries() {
            // The commonest object comes first, so its count is the widest.
            let count_width = width_of(&self.all_entries()[0].objects.len().to_string());
            paint_row(screen, entry, count_width, y);
            y += ROW_HEIGHT;
        }
        for remark in self.remarks() {
            screen.text(VgaPos::new(TEXT_X, y), &remark, colour::WHITE);
            y += LINE_HEIGHT;
        }
        paint_legend(screen, y);

        let graph_y = area.bottom() - PADDING - GRAPH_HEIGHT;
        graph::paint(screen, VgaRect::new(TEXT_X, graph_y, TEXT_WIDTH, GRAPH_HEIGHT), trend);
    }

    fn paint_title_bar(&self, screen: &mut Framebuffer, area: VgaRect) {
        let text_y = area.y + 1;
        screen.fill(VgaRect { height: TITLE_BAR_HEIGHT, ..area }, colour::GREY);
        screen.text(VgaPos::new(TEXT_X, text_y), "Census", colour::BLACK);
        if self.first_row > 0 {
            screen.text(VgaPos::new(area.right() - 17, text_y), "↑", colour::BLUE);
        }
        if self.first_row + MOST_ROWS < self.all_entries().len() {
            screen.text(VgaPos::new(area.right() - 9, text_y), "↓", colour::BLUE);
        }
    }

    fn all_entries(&self) -> &'a [CensusEntry] {
        match self.census {
            Ok(census) => &census.entries,
            Err(_) => &[],
        }
    }

    fn shown_entries(&self) -> &'a [CensusEntry] {
        let from_first = self.all_entries().get(self.first_row..).unwrap_or_default();
        &from_first[..from_first.len().min(MOST_ROWS)]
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

fn paint_row(screen: &mut Framebuffer, entry: &CensusEntry, count_width: i32, y: i32) {
    let object = &entry.objects[0];
    paint_thumbnail(screen, object, VgaRect::new(TEXT_X - 1, y, THUMBNAIL_SIDE, THUMBNAIL_SIDE));

    let count = entry.objects.len().to_string();
    let count_right = TEXT_X + THUMBNAIL_SIDE + 1 + count_width;
    screen.text(VgaPos::new(count_right - width_of(&count), y + 1), &count, colour::WHITE);

    let name_x = count_right + 3;
    let name = shortened(entry.name_or_code(), TEXT_X + TEXT_WIDTH + 2 - name_x);
    screen.text(VgaPos::new(name_x, y + 1), &name, colour_of(object.kind()));
}

fn paint_thumbnail(screen: &mut Framebuffer, object: &Object, area: VgaRect) {
    let cells = || object.cells_after(0).map(|(cell, _)| cell);
    let Some(bounds) = CellRect::around(cells()) else { return };
    let viewport = Viewport::fitting(area, bounds, Zoom::of_pixels(2), ZoomSteps::Fine);
    for cell in cells() {
        paint_cell(screen, &viewport, cell, colour_of(object.kind()));
    }
}

fn paint_legend(screen: &mut Framebuffer, y: i32) {
    screen.fill(VgaRect::new(TEXT_X, y, TEXT_WIDTH, 1), colour::DARK_GREY);
    let mut x = TEXT_X;
    for (kind, word) in LEGEND {
        let end = screen.text(VgaPos::new(x, y + 2), word, colour_of(kind));
        x = end.x + 7;
    }
}
