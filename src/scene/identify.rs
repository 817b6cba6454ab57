//! The census on the screen: coloured objects, their names, the panel, and the population graph.

use super::text::{LINE, columns_in, sentence, shortened, width_of, wrapped};
use super::{Viewport, marks};
use crate::analysis::{Census, Entry, Kind, Object};
use crate::geom::{CellPos, CellRect, VgaPos, VgaRect};
use crate::life::World;
use crate::vga::{Framebuffer, SCREEN, colour};

pub const PANEL: VgaRect = VgaRect::new(190, 2, 128, 175);
pub const ROWS: usize = 8;
const ROW_HEIGHT: i32 = 13;
const LIST: VgaRect = VgaRect::new(PANEL.x + 2, PANEL.y + 13, PANEL.width - 4, ROWS as i32 * ROW_HEIGHT);
const GRAPH: VgaRect = VgaRect::new(PANEL.x + 4, PANEL.bottom() - 33, PANEL.width - 8, 30);
/// The part of the screen that the panel leaves free.
pub const BESIDE_PANEL: VgaRect = VgaRect::new(0, 0, PANEL.x, SCREEN.height);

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
        for cell in
            cells_now(census, object, world).filter(|&cell| visible.contains(cell) && world.state(cell) > 0)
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

/// The row of the panel at a pixel, counted from the first one shown.
pub fn row_at(pixel: VgaPos) -> Option<usize> {
    LIST.contains(pixel).then(|| ((pixel.y - LIST.y) / ROW_HEIGHT) as usize)
}

pub fn label(screen: &mut Framebuffer, entry: &Entry, pointer: VgaPos) {
    let object = &entry.objects[0];
    let kind = match object.kind() {
        Kind::StillLife => "still life".into(),
        Kind::Oscillator => format!("period {}", object.period()),
        Kind::Spaceship => "spaceship".into(),
    };
    let name = shortened(entry.name.unwrap_or(&entry.code), 30);
    let (width, height) = (width_of(&name).max(width_of(&kind)) + 6, 2 * LINE + 5);
    let (x, y) = match pointer.y {
        y if PANEL.contains(pointer) => (PANEL.x - width - 2, y - height / 2),
        y if y > height + 8 => (pointer.x - width / 2, y - height - 8),
        y => (pointer.x - width / 2, y + 10),
    };
    let tag = VgaRect::new(x.clamp(0, SCREEN.width - width), y, width, height);
    screen.fill(tag, colour::BLACK);
    screen.outline(tag, colour_of(object.kind()));
    screen.text(VgaPos::new(tag.x + 3, tag.y + 3), &name, colour::WHITE);
    screen.text(VgaPos::new(tag.x + 3, tag.y + 3 + LINE), &kind, colour::GREY);
}

/// The census from row `first` on, or the reason that there is none, above a graph of `trend`.
pub fn panel(screen: &mut Framebuffer, census: Result<&Census, &str>, first: usize, trend: &[(u64, u64)]) {
    screen.fill(PANEL, colour::BLACK);
    screen.outline(PANEL, colour::GREY);
    screen.fill(VgaRect { height: 11, ..PANEL }, colour::GREY);
    screen.text(VgaPos::new(PANEL.x + 4, PANEL.y + 2), "Census", colour::BLACK);
    match census {
        Ok(census) => {
            for (row, entry) in (0..).zip(census.entries.iter().skip(first).take(ROWS)) {
                let count_columns = census.entries[0].objects.len().to_string().len();
                census_row(screen, entry, count_columns, LIST.y + row * ROW_HEIGHT);
            }
            let more = [(first > 0, '↑'), (first + ROWS < census.entries.len(), '↓')];
            let arrows: String =
                more.into_iter().map(|(shown, arrow)| if shown { arrow } else { ' ' }).collect();
            screen.text(VgaPos::new(PANEL.right() - 19, PANEL.y + 2), &arrows, colour::BLUE);
            let active = shortened(&format!("{} active", census.active), 15);
            screen.text(VgaPos::new(GRAPH.x, LIST.bottom() + 1), &active, colour::WHITE);
        }
        Err(reason) => {
            for (row, line) in (0..).zip(wrapped(&sentence(reason), 15, 11)) {
                screen.text(VgaPos::new(GRAPH.x, LIST.y + 2 + row * LINE), &line, colour::GREY);
            }
        }
    }
    graph(screen, trend);
}

fn census_row(screen: &mut Framebuffer, entry: &Entry, count_columns: usize, y: i32) {
    let object = &entry.objects[0];
    let cells = || object.cells_after(0).map(|(cell, _)| cell);
    if let Some(bounds) = CellRect::around(cells()) {
        let viewport = Viewport::fitting(VgaRect::new(LIST.x + 1, y, 12, 12), bounds, 1);
        cells().for_each(|cell| marks::cell(screen, &viewport, cell, colour_of(object.kind())));
    }
    let after = screen.text(
        VgaPos::new(LIST.x + 15, y + 2),
        &format!("{:count_columns$}", entry.objects.len()),
        colour::WHITE,
    );
    let name = shortened(entry.name.unwrap_or(&entry.code), columns_in(LIST.right() - after.x - 4));
    screen.text(VgaPos::new(after.x + 4, y + 2), &name, colour_of(object.kind()));
}

/// Population against generation, from zero to its peak.
fn graph(screen: &mut Framebuffer, trend: &[(u64, u64)]) {
    let (Some(first), Some(last)) = (trend.first(), trend.last()) else { return };
    let peak = trend.iter().map(|&(_, population)| population).max().unwrap_or(0);
    // A generation between two samples may have had more.
    let is_sampled = last.0 - first.0 >= trend.len() as u64;
    screen.text(
        VgaPos::new(GRAPH.x, GRAPH.y - LINE - 2),
        &shortened(&format!("Peak {peak}{}", if is_sampled { "+" } else { "" }), 15),
        colour::LIGHT_GREEN,
    );
    screen.outline(GRAPH.grown(1), colour::DARK_GREY);
    let mut drawn = 0;
    for x in 0..GRAPH.width {
        let generation =
            first.0 + ((last.0 - first.0) as f64 * f64::from(x) / f64::from(GRAPH.width - 1)).round() as u64;
        let reached = trend.partition_point(|&(at, _)| at <= generation).max(1);
        let highest = trend[drawn..reached].iter().map(|sample| sample.1 as f64).reduce(f64::max);
        let population = highest.unwrap_or_else(|| between_samples(&trend[reached - 1..], generation));
        drawn = reached;
        let height = (population / peak.max(1) as f64 * f64::from(GRAPH.height)).ceil() as i32;
        let column = VgaRect::new(GRAPH.x + x, GRAPH.bottom() - height, 1, height);
        screen.fill(column, colour::GREEN);
        screen.fill(VgaRect { height: height.min(1), ..column }, colour::LIGHT_GREEN);
    }
}

/// The population on the straight line from the first of these samples to the next.
fn between_samples(samples: &[(u64, u64)], generation: u64) -> f64 {
    let (before, after) = (samples[0], *samples.get(1).unwrap_or(&samples[0]));
    let share = generation.saturating_sub(before.0) as f64 / (after.0 - before.0).max(1) as f64;
    before.1 as f64 + share * (after.1 as f64 - before.1 as f64)
}
