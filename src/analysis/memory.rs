//! Asks whether there is memory for a piece of analysis before it starts, since an allocation that
//! fails halfway ends the program.

/// Work that needs less than this is never refused.
const TRIFLE_MIB: u64 = 16;

/// The memory that analysis may use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Room {
    /// With no limit, it may have whatever the system will give.
    pub limit_mib: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoRoom {
    #[error("the analysis needs about {needed_mib} MiB, over the memory limit of {limit_mib} MiB")]
    OverLimit { needed_mib: u64, limit_mib: u64 },
    #[error("the analysis needs about {needed_mib} MiB more memory, which the system will not give")]
    NotAvailable { needed_mib: u64 },
}

impl Room {
    /// Checks that `bytes` more can be had.
    pub fn check(self, bytes: u64) -> Result<(), NoRoom> {
        let needed_mib = bytes.div_ceil(1 << 20);
        match self.limit_mib {
            _ if needed_mib < TRIFLE_MIB => Ok(()),
            Some(limit_mib) if needed_mib > limit_mib => Err(NoRoom::OverLimit { needed_mib, limit_mib }),
            _ if !system_grants(bytes) => Err(NoRoom::NotAvailable { needed_mib }),
            _ => Ok(()),
        }
    }
}

/// The memory is never touched, so asking costs next to nothing.
fn system_grants(bytes: u64) -> bool {
    let mut trial = Vec::<u8>::new();
    let is_granted = usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    // The compiler may otherwise assume that an unused allocation succeeds.
    std::hint::black_box(trial);
    is_granted
}
