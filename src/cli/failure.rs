//! Turns an error into a line on the terminal and an exit status.

use super::console;
use crate::analysis::{AnalysisError, CensusError, NotEnoughMemory};
use crate::launch::UsageError;
use crate::life::WorldError;

const RUN_TIME_FAILURE: u8 = 1;
pub const USAGE_FAILURE: u8 = 2;

/// Says what went wrong, and returns the exit status for it.
pub fn explain(error: anyhow::Error) -> u8 {
    // Whoever was reading has seen all that they wanted.
    if console::is_closed_pipe(&error) {
        return 0;
    }
    let hint = if is_over_memory_limit(&error) { " (--memory raises it)" } else { "" };
    console::complain(&format!("{error:#}{hint}"));
    if error.is::<UsageError>() { USAGE_FAILURE } else { RUN_TIME_FAILURE }
}

fn is_over_memory_limit(error: &anyhow::Error) -> bool {
    let while_stepping = matches!(error.downcast_ref(), Some(WorldError::OutOfMemory(_)));
    let while_settling = matches!(
        error.downcast_ref(),
        Some(
            AnalysisError::World(WorldError::OutOfMemory(_))
                | AnalysisError::Memory(NotEnoughMemory::OverLimit { .. })
        )
    );
    let while_counting = matches!(
        error.downcast_ref(),
        Some(
            CensusError::World(WorldError::OutOfMemory(_))
                | CensusError::Memory(NotEnoughMemory::OverLimit { .. })
        )
    );
    while_stepping || while_settling || while_counting
}
