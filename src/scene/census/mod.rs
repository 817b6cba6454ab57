//! The census on the screen: coloured objects, their names, the panel, and the population graph.

mod graph;

use super::text::{LINE, sentence, shortened, width_of, wrapped};
use super::{Steps, Viewport, Zoom, marks};
use crate::analysis::{Census, Entry, Kind, Object};
use crate::geom::{CellPos, CellRect, VgaPos, VgaRect};
use crate::life::World;
use crate::vga::{Framebuffer, SCREEN, colour};

/// The panel hangs below the menu bar, at the right.
pub const PANEL_X: i32 = 208;
const PANEL_Y: i32 = 13;
const PANEL_WIDTH: i32 = SCREEN.width - 2 - PANEL_X;
const TEXT_X: i32 = PANEL_X + 4;
const TEXT_WIDTH: i32 = PANEL_WIDTH - 8;
pub const MOST_ROWS: usize = 8;
const ROW_HEIGHT: i32 = 11;
const LIST_Y: i32 = PANEL_Y + 12;
const GRAPH_HEIGHT: i32 = 22;
const KEY: [(Kind, &str); 3] =
    [(Kind::StillLife, "still"), (Kind::Oscillator, "oscillator"), (Kind::Spaceship, "ship")];

fn colour_of(kind: Kind) -> u8 {
    match kind {
        Kind::StillLife => colour::LIGHT_CYAN,
        Kind::Oscillator => colour::YELLOW,
        Kind::Spaceship => colour::LIGHT_MAGENTA,
    }
}

/// Where an object's cells are now. A census may be a few generations old, so this is a projection.
pub fn cells_now(census: &Census, object: &Object, world: &World) -> impl Iterator<Item = CellPos> {
    let elapsed = (world.generation() as i64 - census.generation as i64).clamp(-1 << 40, 1 << 40);
    object.cells_after(elapsed).filter_map(|(cell, _)| world.topology().resolve(cell))
}

pub fn objects(screen: &mut Framebuffer, viewport: &Viewport, census: &Census, world: &World) {
    let visible = viewport.visible();
    for object in census.entries.iter().flat_map(|entry| &entry.objects) {
        for cell in cells_now(census, object, world)
            .filter(|&cell| visible.contains(cell) && world.rule().is_live(world.state(cell)))
        {
            marks::cell(screen, viewport, cell, colour_of(object.kind()));
        }
    }
}

/// The kind of object that is nearest to a pixel, if any is close.
pub fn entry_at<'a>(
    viewport: &Viewport,
    census: &'a Census,
    world: &World,
    pixel: VgaPos,
) -> Option<&'a Entry> {
    let (near, pointed) =
        (viewport.cells_in(VgaRect::new(pixel.x, pixel.y, 1, 1).grown(2)).grown(2), viewport.cell_at(pixel));
    let distance = |entry: &Entry| {
        let cells = entry.objects.iter().flat_map(|object| cells_now(census, object, world));
        cells
            .filter(|&cell| near.contains(cell))
            .map(|cell| (cell.x - pointed.x).abs() + (cell.y - pointed.y).abs())
            .min()
    };
    census
        .entries
        .iter()
        .filter_map(|entry| Some((distance(entry)?, entry)))
        .min_by_key(|near| near.0)
        .map(|near| near.1)
}

pub fn label(screen: &mut Framebuffer, entry: &Entry, pointer: VgaPos, is_on_panel: bool) {
    let object = &entry.objects[0];
    let kind = match object.kind() {
        Kind::StillLife => "still life".into(),
        Kind::Oscillator => format!("period {}", object.period()),
        Kind::Spaceship => "spaceship".into(),
    };
    let name = shortened(entry.name.unwrap_or(&entry.code), PANEL_X - 10);
    let (width, height) = (width_of(&name).max(width_of(&kind)) + 5, 2 * LINE + 4);
    let (x, y) = match pointer.y {
        y if is_on_panel => (PANEL_X - width - 2, y - height / 2),
        y if y > height + 20 => (pointer.x - width / 2, y - height - 8),
        y => (pointer.x - width / 2, y + 10),
    };
    let tag = VgaRect::new(x.clamp(0, SCREEN.width - width), y, width, height);
    screen.fill(tag, colour::BLACK);
    screen.outline(tag, colour_of(object.kind()));
    screen.text(VgaPos::new(tag.x + 3, tag.y + 2), &name, colour::WHITE);
    screen.text(VgaPos::new(tag.x + 3, tag.y + 2 + LINE), &kind, colour::GREY);
}

/// A census from row `first` on, or the reason that there is none.
pub struct CensusTable<'a> {
    pub census: Result<&'a Census, &'a str>,
    pub first: usize,
}

impl<'a> CensusTable<'a> {
    fn rows(&self) -> impl Iterator<Item = &'a Entry> + use<'a> {
        self.census.into_iter().flat_map(|census| &census.entries).skip(self.first).take(MOST_ROWS)
    }

    /// The lines below the rows.
    fn remarks(&self) -> Vec<String> {
        match self.census {
            Ok(census) => {
                let guns =
                    census.guns.chunk_by(|a, b| a == b).map(|guns| format!("{} {}", guns.len(), guns[0]));
                let active = (census.active > 0 || census.guns.is_empty())
                    .then(|| format!("{} active", census.active));
                guns.chain(active).map(|line| shortened(&line, TEXT_WIDTH)).collect()
            }
            Err(reason) => wrapped(&sentence(reason), TEXT_WIDTH, 6),
        }
    }

    pub fn area(&self) -> VgaRect {
        let rows = self.rows().count() as i32 * ROW_HEIGHT + (self.remarks().len() as i32 + 2) * LINE;
        VgaRect::new(PANEL_X, PANEL_Y, PANEL_WIDTH, LIST_Y - PANEL_Y + rows + GRAPH_HEIGHT + 9)
    }

    pub fn entry_at(&self, pixel: VgaPos) -> Option<&'a Entry> {
        let is_on_rows = self.area().contains(pixel) && pixel.y >= LIST_Y;
        self.rows().nth(is_on_rows.then_some(((pixel.y - LIST_Y) / ROW_HEIGHT) as usize)?)
    }

    /// With a graph of `trend` at its foot.
    pub fn paint(&self, screen: &mut Framebuffer, trend: &[(u64, u128)]) {
        let area = self.area();
        screen.fill(area, colour::BLACK);
        screen.outline(area, colour::GREY);
        screen.fill(VgaRect { height: 10, ..area }, colour::GREY);
        screen.text(VgaPos::new(TEXT_X, area.y + 1), "Census", colour::BLACK);
        let entries = self.census.map_or(&[][..], |census| &census.entries);
        for (is_more, arrow, inset) in
            [(self.first > 0, "↑", 17), (self.first + MOST_ROWS < entries.len(), "↓", 9)]
        {
            screen.text(
                VgaPos::new(area.right() - inset, area.y + 1),
                if is_more { arrow } else { "" },
                colour::BLUE,
            );
        }
        let mut y = LIST_Y;
        for entry in self.rows() {
            census_row(screen, entry, width_of(&entries[0].objects.len().to_string()), y);
            y += ROW_HEIGHT;
        }
        for remark in self.remarks() {
            screen.text(VgaPos::new(TEXT_X, y), &remark, colour::WHITE);
            y += LINE;
        }
        screen.fill(VgaRect::new(TEXT_X, y, TEXT_WIDTH, 1), colour::DARK_GREY);
        let mut at = VgaPos::new(TEXT_X, y + 2);
        for (kind, name) in KEY {
            at.x = screen.text(at, name, colour_of(kind)).x + 7;
        }
        graph::paint(
            screen,
            VgaRect::new(TEXT_X, area.bottom() - 4 - GRAPH_HEIGHT, TEXT_WIDTH, GRAPH_HEIGHT),
            trend,
        );
    }
}

fn census_row(screen: &mut Framebuffer, entry: &Entry, count_width: i32, y: i32) {
    let object = &entry.objects[0];
    let cells = || object.cells_after(0).map(|(cell, _)| cell);
    if let Some(bounds) = CellRect::around(cells()) {
        let viewport =
            Viewport::fitting(VgaRect::new(TEXT_X - 1, y, 10, 10), bounds, Zoom::of_pixels(2), Steps::Fine);
        cells().for_each(|cell| marks::cell(screen, &viewport, cell, colour_of(object.kind())));
    }
    let (count, name_x) = (entry.objects.len().to_string(), TEXT_X + 14 + count_width);
    screen.text(VgaPos::new(name_x - 3 - width_of(&count), y + 1), &count, colour::WHITE);
    let name = shortened(entry.name.unwrap_or(&entry.code), TEXT_X + TEXT_WIDTH + 2 - name_x);
    screen.text(VgaPos::new(name_x, y + 1), &name, colour_of(object.kind()));
}
