//! The panel of the live census.

use std::sync::Arc;

use crate::analysis::Entry;
use crate::app::model::{LiveCensus, Model};
use crate::geom::{CellRect, VgaPos, VgaRect};
use crate::life::World;
use crate::scene::census::{self, CensusTable};
use crate::scene::{DRAWING_ZOOM, Steps, Viewport};
use crate::vga::{Framebuffer, SCREEN};

#[derive(Default)]
pub struct CensusPanel {
    first_row: usize,
    /// Counts clicks on the panel, so that each shows another example.
    examples_shown: usize,
    /// The apgcode of the row that was last clicked.
    pub code: Option<Arc<str>>,
}

impl CensusPanel {
    pub fn of<'a>(&self, census: &'a LiveCensus) -> CensusTable<'a> {
        CensusTable { census: census.latest(), first: self.first_row }
    }

    pub fn scroll(&mut self, census: &LiveCensus, rows: isize) {
        let last = census.latest().map_or(0, |census| census.entries.len().saturating_sub(census::MOST_ROWS));
        self.first_row = self.first_row.saturating_add_signed(rows).min(last);
    }

    /// A view of an example of the row at `pixel`.
    pub fn example_at(
        &mut self,
        live: &LiveCensus,
        pixel: VgaPos,
        world: &World,
        free: VgaRect,
    ) -> Option<Viewport> {
        let Entry { objects, code, .. } = self.of(live).entry_at(pixel)?;
        (self.examples_shown, self.code) = (self.examples_shown + 1, Some(code.clone()));
        let example = &objects[self.examples_shown % objects.len()];
        let mut cells = census::cells_now(live.latest().ok()?, example, world).peekable();
        // An object that straddles a wrapping edge is shown from one side.
        let near = CellRect::at(*cells.peek()?).grown(60);
        let bounds = CellRect::around(cells.filter(|&cell| near.contains(cell)))?;
        Some(Viewport::fitting(free, bounds.grown(4), DRAWING_ZOOM, Steps::Notches).within(SCREEN))
    }

    pub fn paint(
        &self,
        screen: &mut Framebuffer,
        viewport: &Viewport,
        model: &Model,
        pointer: Option<VgaPos>,
    ) {
        let Some(live) = model.census() else { return };
        let (world, current, panel) = (model.world(), live.current(model.timeline()), self.of(live));
        if let Some(census) = current {
            census::objects(screen, viewport, census, world);
        }
        panel.paint(screen, model.timeline().population_history());
        let (Some(census), Some(pixel)) = (current, pointer) else { return };
        let is_on_panel = panel.area().contains(pixel);
        let entry = if is_on_panel {
            panel.entry_at(pixel)
        } else {
            census::entry_at(viewport, census, world, pixel)
        };
        if let Some(entry) = entry {
            census::label(screen, entry, pixel, is_on_panel);
        }
    }
}
