//! A small picture of a pattern, which holds it still for a moment, runs it for a while, and starts again.

use std::time::Duration;

use crate::geom::{CellRect, VgaRect};
use crate::life::{Budget, Pattern, StepRequest, World};
use crate::monitor_state::VideoMode;
use crate::scene::{Canvas, DRAWING_ZOOM, Projection, Scheme, Viewport, ZoomSteps, palette};
use crate::vga::{Framebuffer, Resolution};

const FRAME_TIME: Duration = Duration::from_millis(80);
const WORK_PER_FRAME: Duration = Duration::from_millis(5);
const STILL_FRAMES: u64 = 10;
const RUNNING_FRAMES: u64 = 150;
const MEMORY_MIB: u64 = 16;
const MOST_BOARD_CELLS: u64 = 1 << 22;
/// The cells of empty space that are shown round the pattern.
const MARGIN: i64 = 2;

pub struct PatternPreview {
    start: World,
    start_bounds: CellRect,
    world: World,
    /// Everywhere that the pattern has been since it last started. The view widens to hold this.
    visited: CellRect,
    /// Whether the view moves on with the pattern instead.
    follows: bool,
    viewport: Viewport,
    canvas: Canvas,
    /// Counts all frames, which tells the canvas that the world may have changed.
    revision: u64,
    frames_since_start: u64,
    time_in_frame: Duration,
}

impl PatternPreview {
    /// None if the pattern is empty, or too large to animate beside everything else.
    pub fn new(pattern: &Pattern, area: VgaRect) -> Option<Self> {
        if pattern.topology.size().is_some_and(|size| size.area() > MOST_BOARD_CELLS) {
            return None;
        }
        let start = pattern.to_world(MEMORY_MIB).ok()?;
        let start_bounds = start.bounds()?;
        let viewport = viewport_of(area, start_bounds);
        let mut canvas = Canvas::new(viewport, Scheme::White);
        canvas.sync(&start, 0, viewport);
        Some(Self {
            world: start.clone(),
            start,
            start_bounds,
            visited: start_bounds,
            follows: false,
            viewport,
            canvas,
            revision: 0,
            frames_since_start: 0,
            time_in_frame: Duration::ZERO,
        })
    }

    pub fn following(self) -> Self {
        Self { follows: true, ..self }
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.time_in_frame += elapsed;
        if self.time_in_frame < FRAME_TIME {
            return;
        }
        self.time_in_frame = Duration::ZERO;
        self.revision += 1;
        self.frames_since_start += 1;
        if self.frames_since_start > STILL_FRAMES + RUNNING_FRAMES || self.world.is_empty() {
            self.restart();
        } else if self.frames_since_start > STILL_FRAMES {
            self.step();
        }
        self.canvas.sync(&self.world, self.revision, self.viewport);
    }

    fn step(&mut self) {
        if self.world.advance_within(StepRequest::over(1), &mut Budget::of(WORK_PER_FRAME)).is_err() {
            self.restart();
            return;
        }
        if let Some(bounds) = self.world.bounds() {
            self.visited = if self.follows { bounds } else { self.visited.union(bounds) };
        }
        if !self.viewport.visible().encloses(self.visited) {
            self.viewport = viewport_of(self.viewport.area, self.visited);
        }
    }

    fn restart(&mut self) {
        self.world = self.start.clone();
        self.frames_since_start = 0;
        self.visited = self.start_bounds;
        self.viewport = viewport_of(self.viewport.area, self.visited);
    }

    pub fn move_to(&mut self, area: VgaRect) {
        if area == self.viewport.area {
            return;
        }
        self.viewport = viewport_of(area, self.visited);
        self.canvas.sync(&self.world, self.revision, self.viewport);
    }

    pub fn next_wake(&self) -> Duration {
        FRAME_TIME.saturating_sub(self.time_in_frame)
    }

    pub fn paint(&self, screen: &mut Framebuffer) {
        // The pattern's rule may have other colours than the world behind the dialog, so it gets a palette of its own.
        let mut picture = Framebuffer::new(Resolution::new(VideoMode::Window, screen.area().size()));
        let projection = Projection::of(&self.world, screen.resolution().mode() == VideoMode::Vga);
        if projection.is_square() {
            self.canvas.paint(&mut picture, &self.world);
        } else {
            self.lattice_canvas(projection).paint(&mut picture, &self.world);
        }
        self.canvas.load_palette(&mut picture);
        palette::paint_inset(screen, &picture, self.viewport.area);
    }

    /// The shape of hexagons and triangles depends on the video mode, which is not known until they are painted.
    fn lattice_canvas(&self, projection: Projection) -> Canvas {
        let cells = self.visited.grown(MARGIN);
        let viewport =
            Viewport::fitting_with(projection, self.viewport.area, cells, DRAWING_ZOOM, ZoomSteps::Notches);
        let mut canvas = Canvas::new(viewport, Scheme::White);
        canvas.sync(&self.world, self.revision, viewport);
        canvas
    }
}

fn viewport_of(area: VgaRect, cells: CellRect) -> Viewport {
    Viewport::fitting(area, cells.grown(MARGIN), DRAWING_ZOOM, ZoomSteps::Notches)
}
