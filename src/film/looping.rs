//! Finds a view in which a pattern ends a GIF exactly as it began it.

use std::io::Write;

use anyhow::{Result, bail, ensure};

use super::{Camera, Setup, Track};
use crate::analysis::{Nature, Separator, identify};
use crate::geom::{CellPos, CellRect};
use crate::life::{PatternCells, Topology, World, common_divisor};
use crate::scene::{Viewport, Zoom};

/// How long a gun's stream, or a ship's trail of markings, may take to reach the edge of the picture.
const LONGEST_LEAD_IN: u64 = 100_000;

#[derive(Clone, Copy)]
pub struct Loop {
    /// The view at this generation.
    first: (Viewport, u64),
    /// The shortest that is whole periods and whole frames, and how far the view moves in it.
    generations: u64,
    shift: CellPos,
}

impl Loop {
    /// Looks for a period within `cap` generations, and advances the world until all that is in view has it.
    /// `view_of` frames the cells that repeat.
    pub fn find(
        world: &mut World,
        cap: u64,
        speed: u64,
        view_of: impl Fn(CellRect) -> Viewport,
    ) -> Result<Self> {
        let identity = identify(world, cap, &mut Separator::default(), &mut |_| true)?;
        let (period, shift, subject) = match (&identity.nature, identity.bounds) {
            (Nature::Repeats(cycle), _) => {
                let half_way = CellPos::new(-cycle.shift.x / 2, -cycle.shift.y / 2);
                (cycle.period, cycle.shift, cycle.envelope.moved(half_way))
            }
            (Nature::Emits(source), Some(bounds)) if source.shift == CellPos::default() => {
                (source.period, source.shift, bounds)
            }
            (Nature::Emits(_), _) => {
                bail!("it is a puffer, and only an oscillator, a spaceship or a gun can loop")
            }
            (Nature::Settles { stable, .. }, _) if stable.generation == world.generation() => {
                bail!("its spaceships fly away from the rest of it, so it never repeats")
            }
            (Nature::Settles { stable, .. }, _) => {
                bail!("it does not repeat until generation {}", stable.generation)
            }
            (Nature::Dies { .. }, _) => bail!("it dies out"),
            _ => bail!("it was not found to repeat"),
        };
        let (viewport, periods) = (view_of(subject), speed / common_divisor(speed, period));
        ensure!(
            periods <= LONGEST_LEAD_IN,
            "its period of {period} and the speed have no short common multiple"
        );
        if shift != CellPos::default() {
            ensure!(world.topology() == Topology::Open, "a spaceship loops only on the open plane");
            ensure!(viewport.zoom() >= Zoom::ONE, "a spaceship loops only at one pixel or more to a cell");
        }
        let found = Self {
            first: (viewport, world.generation()),
            generations: period * periods,
            shift: shift.times(periods as i64),
        };
        let mut seen = found.cells_in_view(world);
        while world.generation() - found.first.1 <= LONGEST_LEAD_IN {
            let mut later = world.clone();
            later.advance(found.generations)?;
            if std::mem::replace(&mut seen, found.cells_in_view(&later)) == seen {
                return Ok(found);
            }
            *world = later;
        }
        bail!("what is in view does not come to repeat")
    }

    /// Writes one turn of the loop, from the world as [`Self::find`] left it.
    pub fn write(
        self,
        world: &mut World,
        setup: Setup,
        out: impl Write,
        progress: &mut dyn FnMut(u64),
    ) -> Result<()> {
        let (mut camera, frames) =
            (Camera::new(setup, self.first.0, Track::Looping(self)), self.frames(setup.speed));
        camera.warm_up(world, setup.warm_up().next_multiple_of(frames))?;
        camera.write_gif(world, frames, out, progress)
    }

    pub fn frames(&self, speed: u64) -> u64 {
        self.generations / speed
    }

    /// The view flies with a spaceship.
    pub(super) fn viewport_for(&self, world: &World) -> Viewport {
        let (mut viewport, start) = self.first;
        let pixels = i128::from(world.generation() - start) * i128::from(viewport.zoom().pixels());
        let along = |shift: i64| (pixels * i128::from(shift)).div_euclid(self.generations.into()) as i64;
        viewport.pan(along(self.shift.x), along(self.shift.y));
        viewport
    }

    /// The generation within the loop and the population in view, since the true ones never come round again.
    pub(super) fn readout(&self, world: &World) -> (u64, u128) {
        let cells = self.cells_in_view(world);
        let live = if world.rule().base_rule().is_some() { cells.odd_cells() } else { cells };
        ((world.generation() - self.first.1) % self.generations, live.population())
    }

    fn cells_in_view(&self, world: &World) -> PatternCells {
        let visible = self.viewport_for(world).visible();
        world.pattern_cells_in(visible).moved(visible.min.times(-1))
    }
}
