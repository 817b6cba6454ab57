//! When nothing new can happen any more.

use super::{Separator, escape, recurrence};
use crate::life::{Topology, World, WorldError};

/// How many generations to wait unless told otherwise.
pub const DEFAULT_CAP: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stable {
    /// The first generation of the final state.
    pub generation: u64,
    /// The period of the whole board, or on the open plane of what stays behind.
    pub period: u64,
}

/// Why a search for the final state ended without an answer.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Interrupted {
    #[error("interrupted")]
    Cancelled,
    #[error(transparent)]
    World(#[from] WorldError),
}

/// Advances worlds on behalf of a caller who is told each generation reached, and may call a halt.
pub struct Runner<'a>(&'a mut dyn FnMut(u64) -> bool);

impl Runner<'_> {
    pub fn advance(&mut self, world: &mut World, mut generations: u64) -> Result<(), Interrupted> {
        while generations > 0 {
            let part =
                if generations == 1 { 1 } else { generations.min(world.generations_within(20_000_000)) };
            world.advance(part)?;
            generations -= part;
            if !(self.0)(world.generation()) {
                return Err(Interrupted::Cancelled);
            }
        }
        Ok(())
    }
}

/// Advances the world to its first stable generation, or by `cap` generations if it has none that soon.
pub fn settle(
    world: &mut World,
    cap: u64,
    separator: &mut Separator,
    keep_going: &mut dyn FnMut(u64) -> bool,
) -> Result<Option<Stable>, Interrupted> {
    let runner = &mut Runner(keep_going);
    match world.topology() {
        Topology::Open => escape::settle(world, cap, separator, runner),
        _ => recurrence::settle(world, cap, runner),
    }
}
