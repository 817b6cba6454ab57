//! The live census.

use std::time::Duration;

use super::event::{ChapterId, Effect};
use super::timeline::Timeline;
use crate::analysis::{Census, Stable};
use crate::geom::{CellRect, VgaPos};
use crate::life::World;
use crate::scene::{Viewport, identify};
use crate::vga::Framebuffer;

const MOST_CELLS: u64 = 300_000;
/// After a census comes a rest twice as long, up to this, so that a busy world does not take a whole core.
const LONGEST_REST: Duration = Duration::from_secs(1);

pub struct Identify {
    census: Result<Census, String>,
    /// The timeline's revision when a census was last asked for.
    asked_at: Option<u64>,
    /// How long the census being taken has been waited for.
    waited: Option<Duration>,
    rest: Duration,
    chapter: ChapterId,
    first_row: usize,
    /// Counts clicks on the panel, so that each shows another example.
    examples_shown: usize,
}

impl Identify {
    pub fn new() -> Self {
        let census = Err("Counting…".into());
        Self {
            census,
            asked_at: None,
            waited: None,
            rest: Duration::ZERO,
            chapter: ChapterId::default(),
            first_row: 0,
            examples_shown: 0,
        }
    }

    pub fn pass(&mut self, elapsed: Duration) {
        self.waited = self.waited.map(|waited| waited + elapsed);
        self.rest = self.rest.saturating_sub(elapsed);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        Some(self.rest).filter(|rest| !rest.is_zero())
    }

    /// Asks for a census if the world has changed, one at a time.
    pub fn follow(&mut self, timeline: &Timeline, stable: Option<Stable>) -> Option<Effect> {
        let is_busy = self.waited.is_some() || !self.rest.is_zero();
        if is_busy || self.asked_at.replace(timeline.revision()) == Some(timeline.revision()) {
            return None;
        }
        if timeline.world().population() > MOST_CELLS {
            self.census = Err(format!("More than {MOST_CELLS} cells: use \"run --census\"."));
            return None;
        }
        self.waited = Some(Duration::ZERO);
        Some(Effect::TakeCensus {
            chapter: timeline.chapter(),
            world: Box::new(timeline.world().clone()),
            stable,
        })
    }

    pub fn learn(&mut self, chapter: ChapterId, census: Result<Census, String>) {
        (self.census, self.chapter) = (census.map_err(super::sentence), chapter);
        self.rest = (2 * self.waited.take().unwrap_or_default()).min(LONGEST_REST);
        self.scroll(0);
    }

    pub fn scroll(&mut self, rows: isize) {
        let last =
            self.census.as_ref().map_or(0, |census| census.entries.len().saturating_sub(identify::ROWS));
        self.first_row = self.first_row.saturating_add_signed(rows).min(last);
    }

    /// A view of an example of the row at `pixel`.
    pub fn example_at(&mut self, pixel: VgaPos, world: &World, viewport: &Viewport) -> Option<Viewport> {
        let census = self.census.as_ref().ok()?;
        let objects = &census.entries.get(self.first_row + identify::row_at(pixel)?)?.objects;
        self.examples_shown += 1;
        let mut cells =
            identify::cells_now(census, &objects[self.examples_shown % objects.len()], world).peekable();
        // An object that straddles a wrapping edge is shown from one side.
        let near = CellRect::at(*cells.peek()?).grown(60);
        let bounds = CellRect::around(cells.filter(|&cell| near.contains(cell)))?;
        Some(Viewport::fitting(identify::BESIDE_PANEL, bounds.grown(4), 3).widened_to(viewport.area))
    }

    pub fn paint(
        &self,
        screen: &mut Framebuffer,
        viewport: &Viewport,
        timeline: &Timeline,
        pointer: Option<VgaPos>,
    ) {
        let world = timeline.world();
        let current = self.census.as_ref().ok().filter(|_| self.chapter == timeline.chapter());
        if let Some(census) = current {
            identify::objects(screen, viewport, census, world);
        }
        identify::panel(
            screen,
            self.census.as_ref().map_err(String::as_str),
            self.first_row,
            timeline.trend(),
        );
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
