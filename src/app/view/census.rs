//! The panel of the live census: its scrolling, and the examples that a click on a row shows.

use std::sync::Arc;

use crate::analysis::CensusEntry;
use crate::app::model::{LiveCensus, Model};
use crate::geom::{CellRect, VgaPos};
use crate::life::World;
use crate::scene::census::{self, CensusTable};
use crate::scene::{DRAWING_ZOOM, ViewRoom, Viewport, ZoomSteps};
use crate::vga::{Framebuffer, Resolution};

/// An example's cells are shown as far as this from its first. That shows one side of an object on a wrapping edge.
const EXAMPLE_REACH: i64 = 60;
const EXAMPLE_MARGIN: i64 = 4;

#[derive(Default)]
pub struct CensusPanel {
    resolution: Resolution,
    top_row: usize,
    /// The clicks are counted so that each shows another example.
    clicks: usize,
    /// The apgcode of the row that was last clicked.
    pub clicked_code: Option<Arc<str>>,
}

impl CensusPanel {
    pub fn table<'a>(&self, live_census: &'a LiveCensus) -> CensusTable<'a> {
        CensusTable {
            census: live_census.latest(),
            first_row: self.top_row,
            screen: self.resolution.interface_area(),
        }
    }

    /// Keeps the panel within a census that has become shorter, and resets it when the census is closed.
    pub fn sync(&mut self, live_census: Option<&LiveCensus>, resolution: Resolution) {
        self.resolution = resolution;
        match live_census {
            Some(live_census) => self.top_row = self.top_row.min(self.table(live_census).furthest_scroll()),
            None => *self = Self { resolution, ..Self::default() },
        }
    }

    pub fn scroll(&mut self, live_census: &LiveCensus, rows: isize) {
        self.top_row =
            self.top_row.saturating_add_signed(rows).min(self.table(live_census).furthest_scroll());
    }

    /// Returns a view of the next example of a row's object.
    pub fn on_click(
        &mut self,
        live_census: &LiveCensus,
        entry: &CensusEntry,
        world: &World,
        room: ViewRoom,
    ) -> Option<Viewport> {
        self.clicks += 1;
        self.clicked_code = Some(entry.code.clone());

        let example = &entry.objects[self.clicks % entry.objects.len()];
        let mut cells = census::projected_cells(live_census.latest().ok()?, example, world).peekable();
        let reach = CellRect::at(*cells.peek()?).grown(EXAMPLE_REACH);
        let bounds = CellRect::around(cells.filter(|&cell| reach.contains(cell)))?;
        let viewport = room.fitting(bounds.grown(EXAMPLE_MARGIN), DRAWING_ZOOM, ZoomSteps::Notches);
        Some(viewport.with_area(room.resolution.area()))
    }

    /// Paints the objects in their colours, the table, and the name of whatever is under the pointer.
    pub fn paint(
        &self,
        screen: &mut Framebuffer,
        viewport: &Viewport,
        model: &Model,
        pointer: Option<VgaPos>,
    ) {
        let Some(live_census) = model.census() else { return };
        let current_census = live_census.current(model.timeline());
        if let Some(census) = current_census {
            census::paint_objects(screen, viewport, census, model.world());
        }
        let table = self.table(live_census);
        screen.paint_interface(|screen| table.paint(screen, model.timeline().population_history()));

        let Some(census) = current_census else { return };
        let Some(pixel) = pointer else { return };
        let interface_pixel = self.resolution.to_interface(pixel);
        let is_on_table = table.area().contains(interface_pixel);
        let entry = if is_on_table {
            table.entry_at(interface_pixel)
        } else {
            census::entry_at(viewport, census, model.world(), pixel)
        };
        if let Some(entry) = entry {
            screen.paint_interface(|screen| census::paint_label(screen, entry, interface_pixel, is_on_table));
        }
    }
}
