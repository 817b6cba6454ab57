//! The panel of the live census.

use crate::app::model::{LiveCensus, Model};
use crate::geom::{CellRect, VgaPos};
use crate::life::World;
use crate::scene::{Viewport, identify};
use crate::vga::{Framebuffer, SCREEN};

#[derive(Default)]
pub struct CensusPanel {
    first_row: usize,
    /// Counts clicks on the panel, so that each shows another example.
    examples_shown: usize,
}

impl CensusPanel {
    pub fn scroll(&mut self, census: &LiveCensus, rows: isize) {
        let last = census.latest().map_or(0, |census| census.entries.len().saturating_sub(identify::ROWS));
        self.first_row = self.first_row.saturating_add_signed(rows).min(last);
    }

    /// A view of an example of the row at `pixel`.
    pub fn example_at(&mut self, census: &LiveCensus, pixel: VgaPos, world: &World) -> Option<Viewport> {
        let census = census.latest().ok()?;
        let objects = &census.entries.get(self.first_row + identify::row_at(pixel)?)?.objects;
        self.examples_shown += 1;
        let mut cells =
            identify::cells_now(census, &objects[self.examples_shown % objects.len()], world).peekable();
        // An object that straddles a wrapping edge is shown from one side.
        let near = CellRect::at(*cells.peek()?).grown(60);
        let bounds = CellRect::around(cells.filter(|&cell| near.contains(cell)))?;
        Some(Viewport::fitting(identify::BESIDE_PANEL, bounds.grown(4), 3).widened_to(SCREEN))
    }

    pub fn paint(
        &self,
        screen: &mut Framebuffer,
        viewport: &Viewport,
        model: &Model,
        pointer: Option<VgaPos>,
    ) {
        let Some(live) = model.census() else { return };
        let (world, current) = (model.world(), live.current(model.timeline()));
        if let Some(census) = current {
            identify::objects(screen, viewport, census, world);
        }
        identify::panel(screen, live.latest(), self.first_row, model.timeline().trend());
        let (Some(census), Some(pixel)) = (current, pointer) else { return };
        let entry = match identify::PANEL.contains(pixel) {
            true => identify::row_at(pixel).and_then(|row| census.entries.get(self.first_row + row)),
            false => identify::entry_at(viewport, census, world, pixel),
        };
        if let Some(entry) = entry {
            identify::label(screen, entry, pixel);
        }
    }
}
