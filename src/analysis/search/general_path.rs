//! Settles any soup on the usual engines, and soon gives up on one that grows for ever.

use std::time::Duration;

use crate::analysis::census::Census;
use crate::analysis::objects::ObjectSeparator;
use crate::analysis::runner::{AnalysisError, CensusError, Runner};
use crate::analysis::settle::{Stable, settle};
use crate::life::{Topology, World, WorldError};

/// A soup counts as unsettled once it outgrows so many times its first memory, plus the allowance. Under an exploding
/// rule it would otherwise take hours to reach the cap or the memory limit.
const MOST_GROWTH: u64 = 16;
const GROWTH_ALLOWANCE_MIB: u64 = 4;
/// If a soup on the open plane is still active after this many generations, HashLife jumps to the cap. If it is active
/// there too, the generations between need not be looked at.
const PATIENCE: u64 = 3000;
/// The work and the memory that HashLife may take to get to the cap.
const JUMP_WORK: Duration = Duration::from_millis(200);
pub const JUMP_MEMORY_MIB: u64 = 128;

pub enum GeneralOutcome {
    /// There is no census under a rule that cannot have one.
    Settled {
        lifespan: u64,
        census: Option<Census>,
    },
    NotStableAtCap,
    Outgrown,
}

pub struct GeneralPath<'a> {
    /// The last generation at which a soup counts as settled.
    pub cap: u64,
    pub memory_mib: u64,
    /// The bytes that the soup took at generation 0.
    pub first_memory: u64,
    pub separator: &'a mut ObjectSeparator,
    pub keep_going: &'a mut dyn FnMut(u64) -> bool,
}

impl GeneralPath<'_> {
    /// `start` is the soup at any generation up to the cap. `reached` is how far the fast path has followed it, or 0.
    pub fn run(&mut self, start: World, reached: u64) -> Result<GeneralOutcome, AnalysisError> {
        let growth_limit_mib = GROWTH_ALLOWANCE_MIB + ((MOST_GROWTH * self.first_memory) >> 20);
        let mut world = start.with_memory_limit(self.memory_mib.min(growth_limit_mib));
        let stable = match self.settle(&mut world, reached) {
            Ok(Some(stable)) => stable,
            Ok(None) | Err(AnalysisError::Undecided(_)) => return Ok(GeneralOutcome::NotStableAtCap),
            Err(AnalysisError::World(WorldError::OutOfMemory(_))) => return Ok(GeneralOutcome::Outgrown),
            Err(error) => return Err(error),
        };
        let census =
            match Census::take(&world.with_memory_limit(self.memory_mib), Some(stable), self.separator) {
                Ok(census) => Some(census),
                // Lifespans are worth finding even under a rule that has no census.
                Err(CensusError::Unsuitable(_)) => None,
                Err(error) => return Err(error.into()),
            };
        Ok(GeneralOutcome::Settled { lifespan: stable.generation, census })
    }

    fn settle(&mut self, world: &mut World, reached: u64) -> Result<Option<Stable>, AnalysisError> {
        let first_cap = reached + PATIENCE;
        // Looking ahead needs a census, which shows at once whether a world is stable.
        let can_look_ahead =
            world.topology() == Topology::Open && Census::check(world.rule(), Topology::Open).is_ok();
        if can_look_ahead && first_cap < self.cap {
            let start = world.clone();
            match self.settle_by(world, first_cap) {
                Ok(None) | Err(AnalysisError::Undecided(_)) => {}
                outcome => return outcome,
            }
            if self.is_active_at_cap(world)? {
                return Ok(None);
            }
            *world = start;
        }
        self.settle_by(world, self.cap)
    }

    fn settle_by(&mut self, world: &mut World, generation: u64) -> Result<Option<Stable>, AnalysisError> {
        settle(world, generation - world.generation(), self.separator, self.keep_going)
    }

    /// What grows in a regular way gets to the cap far sooner by HashLife. False if that does not work out.
    fn is_active_at_cap(&mut self, world: &World) -> Result<bool, AnalysisError> {
        let mut at_cap = world.independent_copy(JUMP_MEMORY_MIB);
        let mut runner = Runner::new(self.keep_going);
        runner.set_work_limit(Some(JUMP_WORK));
        let outcome = runner.advance(&mut at_cap, self.cap - world.generation());
        match outcome.and_then(|()| self.settle_by(&mut at_cap, self.cap)) {
            Ok(stable) => Ok(stable.is_none()),
            Err(AnalysisError::Cancelled) => Err(AnalysisError::Cancelled),
            Err(_) => Ok(false),
        }
    }
}
