//! Finds a clip that ends exactly as it begins, so that a GIF of it has no seam.
//!
//! It is the *picture* that has to repeat, and not the whole world. Three kinds of pattern allow that:
//!
//! - An **oscillator** repeats where it is.
//! - A **spaceship** repeats if the view flies along with it.
//! - A **gun** never repeats, since its stream grows for ever. But what is in view does, once the stream has reached
//!   the edge of the picture. The same goes for a trail of markings behind a spaceship.
//!
//! So a loop is found in three steps:
//!
//! 1. `identify` gives the period, and how far the pattern moves in it.
//! 2. The loop has to be whole periods and whole frames, so its length is the least common multiple of the period
//!    and the generations to a frame.
//! 3. The world is run a loop at a time, until the cells in view are the same after a loop as before it.

use anyhow::{Result, bail, ensure};

use super::extent::Extent;
use crate::analysis::{Classification, ObjectSeparator, identify};
use crate::geom::{CellPos, CellRect};
use crate::life::{PatternCells, Topology, World, greatest_common_divisor};
use crate::scene::{Viewport, Zoom};

/// The generations that a stream or a trail may take to reach the edge of the picture.
const LONGEST_LEAD_IN: u64 = 100_000;
const MOST_PERIODS_IN_A_LOOP: u64 = 100_000;

#[derive(Clone, Copy)]
pub struct SeamlessLoop {
    start_generation: u64,
    start_viewport: Viewport,
    /// The length of one turn.
    generations: u64,
    /// How far the view moves in one turn.
    shift: CellPos,
}

impl SeamlessLoop {
    /// Looks for a period within `search_generations`, and advances the world until all that is in view has it.
    /// `speed` is the generations to a frame, and `view_of` chooses a view of the cells that repeat.
    pub fn find(
        world: &mut World,
        search_generations: u64,
        speed: u64,
        view_of: impl Fn(CellRect) -> Viewport,
    ) -> Result<Self> {
        let subject = PeriodicSubject::find(world, search_generations)?;
        Self::of(world, &subject, speed, view_of(subject.cells))
    }

    /// Advances the world until all that is in view has the subject's period.
    pub(super) fn of(
        world: &mut World,
        subject: &PeriodicSubject,
        speed: u64,
        viewport: Viewport,
    ) -> Result<Self> {
        let seamless_loop = Self::new(world, subject, speed, viewport)?;
        seamless_loop.run_until_view_repeats(world)?;
        Ok(seamless_loop)
    }

    fn new(world: &World, subject: &PeriodicSubject, speed: u64, viewport: Viewport) -> Result<Self> {
        let period = subject.period;
        // This is the fewest periods that are also a whole number of frames.
        let periods = speed / greatest_common_divisor(speed, period);
        ensure!(
            periods <= MOST_PERIODS_IN_A_LOOP,
            "its period of {period} and the speed have no short common multiple"
        );
        if subject.shift != CellPos::default() {
            ensure!(world.topology() == Topology::Open, "a spaceship loops only on the open plane");
            ensure!(viewport.zoom() >= Zoom::ONE, "a spaceship loops only at one pixel or more to a cell");
        }
        Ok(Self {
            start_generation: world.generation(),
            start_viewport: viewport,
            generations: period * periods,
            shift: subject.shift.times(periods as i64),
        })
    }

    /// Leaves the world at the start of the first turn that ends as it begins.
    fn run_until_view_repeats(&self, world: &mut World) -> Result<()> {
        let shift = world.rule().align(self.shift);
        let mut cells_before = self.cells_in_view(world);
        while self.generations_since_start(world) <= LONGEST_LEAD_IN {
            let mut later_world = world.clone();
            later_world.advance(self.generations)?;
            let cells_after = self.cells_in_view(&later_world);
            if cells_after == cells_before.moved_by(shift) {
                return Ok(());
            }
            cells_before = cells_after;
            *world = later_world;
        }
        bail!("what is in view does not come to repeat")
    }

    /// The frames in one turn, with `speed` generations to a frame.
    pub fn frame_count(&self, speed: u64) -> u64 {
        self.generations / speed
    }

    /// The view flies with a spaceship by pixels and not by whole cells, which makes the flight smooth.
    pub(super) fn viewport_for(&self, world: &World) -> Viewport {
        let mut viewport = self.start_viewport;
        let elapsed = i128::from(self.generations_since_start(world));
        viewport.pan_with_flight(self.shift, self.generations, elapsed);
        viewport
    }

    /// How far apart to put the dots that show a flight. They have to be where they were after each turn.
    pub(super) fn dot_spacing(&self) -> Option<CellPos> {
        const ACROSS_THE_FLIGHT: i64 = 12;
        // Dots that are fewer pixels apart than this would hide the background, and could not be seen to move.
        const LEAST_PIXELS_APART: i64 = 4;

        let cells_apart = |shift: i64| if shift == 0 { ACROSS_THE_FLIGHT } else { shift.abs() };
        let spacing = CellPos::new(cells_apart(self.shift.x), cells_apart(self.shift.y));
        let pixels_apart = spacing.x.min(spacing.y) * self.start_viewport.zoom().pixels_per_cell();
        let is_flying = self.shift != CellPos::default();
        (is_flying && pixels_apart >= LEAST_PIXELS_APART).then_some(spacing)
    }

    /// The generation, counted from the start of the present turn.
    pub(super) fn generation_within(&self, world: &World) -> u64 {
        self.generations_since_start(world) % self.generations
    }

    pub(super) fn population_in_view(&self, world: &World) -> u128 {
        world.live().cells_in(self.viewport_for(world).visible()).population()
    }

    fn generations_since_start(&self, world: &World) -> u64 {
        world.generation() - self.start_generation
    }

    /// Markings are among the cells, because they can be seen.
    fn cells_in_view(&self, world: &World) -> PatternCells {
        world.pattern_cells_in(self.viewport_for(world).visible())
    }
}

/// The part of a world that repeats.
pub(super) struct PeriodicSubject {
    period: u64,
    /// How far it moves in a period.
    shift: CellPos,
    /// What the first view should hold.
    cells: CellRect,
}

impl PeriodicSubject {
    /// Where the cells are during the next period, for a view that flies along with them.
    pub fn extent_of_one_period(&self, world: &World) -> Result<Extent> {
        let period = self.period as i64;
        let mut world = world.clone();
        let mut extent = Extent::default();
        for elapsed in 0..period {
            // The view flies by parts of a cell, so there must be room for the whole cells on both sides of it.
            for rounding in [0, period - 1] {
                let flown =
                    |cells_per_period: i64| (cells_per_period * elapsed + rounding).div_euclid(period);
                extent.add(&world, -CellPos::new(flown(self.shift.x), flown(self.shift.y)));
            }
            world.advance(1)?;
        }
        Ok(extent)
    }

    pub fn find(world: &World, search_generations: u64) -> Result<Self> {
        let identity = identify(world, search_generations, &mut ObjectSeparator::default(), &mut |_| true)?;
        match (&identity.classification, identity.bounds) {
            (Classification::Repeats(cycle), _) => {
                // The envelope covers a whole period's flight, so it is moved back to where the ship starts.
                let half_way_back = CellPos::new(-cycle.shift.x / 2, -cycle.shift.y / 2);
                Ok(Self {
                    period: cycle.period,
                    shift: cycle.shift,
                    cells: cycle.envelope.moved(half_way_back),
                })
            }
            (Classification::Emits(source), Some(bounds)) if source.shift == CellPos::default() => {
                Ok(Self { period: source.period, shift: source.shift, cells: bounds })
            }
            (Classification::Emits(_), _) => {
                bail!("it is a puffer, and only an oscillator, a spaceship or a gun can loop")
            }
            (Classification::Settles { stable, .. }, _) if stable.generation == world.generation() => {
                bail!("its spaceships fly away from the rest of it, so it never repeats")
            }
            (Classification::Settles { stable, .. }, _) => {
                bail!("it does not repeat until generation {}", stable.generation)
            }
            (Classification::Dies { .. }, _) => bail!("it dies out"),
            _ => bail!("it was not found to repeat"),
        }
    }
}
