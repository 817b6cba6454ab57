//! A small running picture of a pattern.

use std::time::Duration;

use crate::geom::{CellRect, VgaRect};
use crate::life::{Budget, Pattern, StepRequest, World};
use crate::scene::{Canvas, DRAWING_ZOOM, Scheme, Steps, Viewport, palette};
use crate::vga::Framebuffer;

const FRAME: Duration = Duration::from_millis(80);
/// The generations shown before it starts again.
const LENGTH: u64 = 150;
/// The frames for which the pattern itself is shown, before it runs.
const HOLD: u64 = 10;
const MEMORY_MIB: u64 = 16;
const LARGEST_BOARD: u64 = 1 << 22;

pub struct Preview {
    start: World,
    world: World,
    /// Everywhere that the pattern has been, which the view widens to hold.
    seen: CellRect,
    viewport: Viewport,
    canvas: Canvas,
    waited: Duration,
    frames: u64,
    /// The frames since it last started.
    age: u64,
}

impl Preview {
    /// None if the pattern is empty, or too large to animate beside everything else.
    pub fn new(pattern: &Pattern, area: VgaRect) -> Option<Self> {
        if pattern.topology.size().is_some_and(|size| size.area() > LARGEST_BOARD) {
            return None;
        }
        let start = pattern.to_world(MEMORY_MIB).ok()?;
        let seen = start.bounds()?;
        let viewport = Self::view(area, seen);
        let mut canvas = Canvas::new(viewport, Scheme::White);
        canvas.observe(&start, 0, viewport);
        Some(Self {
            world: start.clone(),
            start,
            seen,
            viewport,
            canvas,
            waited: Duration::ZERO,
            frames: 0,
            age: 0,
        })
    }

    fn view(area: VgaRect, cells: CellRect) -> Viewport {
        Viewport::fitting(area, cells.grown(2), DRAWING_ZOOM, Steps::Notches)
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.waited += elapsed;
        if self.waited < FRAME {
            return;
        }
        (self.waited, self.frames) = (Duration::ZERO, self.frames + 1);
        self.age += 1;
        let is_over = self.age > HOLD + LENGTH || self.world.population() == 0;
        let restarts = is_over
            || (self.age > HOLD
                && self.world.advance_within(StepRequest::over(1), &mut Budget::of(FRAME / 16)).is_err());
        if restarts {
            (self.world, self.age) = (self.start.clone(), 0);
        }
        let now = self.world.bounds().unwrap_or(self.seen);
        self.seen = if restarts { now } else { now.union(self.seen) };
        if restarts || !self.viewport.visible().encloses(self.seen) {
            self.viewport = Self::view(self.viewport.area, self.seen);
        }
        self.canvas.observe(&self.world, self.frames, self.viewport);
    }

    pub fn next_wake(&self) -> Duration {
        FRAME.saturating_sub(self.waited)
    }

    pub fn paint(&self, screen: &mut Framebuffer) {
        // Its rule may have other colours than the world behind the dialog.
        let mut picture = Framebuffer::default();
        self.canvas.paint(&mut picture, &self.world);
        self.canvas.load_palette(&mut picture);
        palette::inset(screen, &picture, self.viewport.area);
    }
}
