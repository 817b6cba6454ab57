//! What a world must tell its engine in order to have its cells advanced.

use crate::life::error::WorldError;
use crate::life::rules::Phase;

/// Which engine runs the open plane. The cells never depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    #[default]
    Auto,
    Tiles,
    HashLife,
}

/// The memory up to which the open plane may grow.
#[derive(Clone, Copy)]
pub struct GrowthLimit {
    pub mib: u64,
}

impl GrowthLimit {
    pub fn bytes(self) -> u64 {
        self.mib.saturating_mul(1 << 20)
    }

    /// The error that says that the limit was reached.
    pub fn error(self) -> WorldError {
        WorldError::OutOfMemory(self.mib)
    }
}

#[derive(Clone, Copy)]
pub struct StepSettings {
    pub engine: Engine,
    /// The phase of the generation that the step starts from.
    pub phase: Phase,
    pub memory_limit: GrowthLimit,
}
