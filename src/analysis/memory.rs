//! Checks that there is memory for a piece of analysis before it starts, because an allocation that fails halfway
//! ends the program.

/// Work that needs less than this is never refused.
const ALWAYS_ALLOWED_MIB: u64 = 16;
/// The most that one piece of work may take under WebAssembly.
const WASM_LIMIT_MIB: u64 = 256;

/// The memory that analysis may use.
#[derive(Clone, Copy, Debug, Default)]
pub struct AnalysisMemoryLimit {
    /// With no limit, analysis may have whatever the system will give.
    pub limit_mib: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotEnoughMemory {
    #[error("the analysis needs about {needed_mib} MiB, over the memory limit of {limit_mib} MiB")]
    OverLimit { needed_mib: u64, limit_mib: u64 },
    #[error("the analysis needs about {needed_mib} MiB more memory, which the system will not give")]
    NotAvailable { needed_mib: u64 },
}

impl AnalysisMemoryLimit {
    /// Checks that `bytes` more can be had.
    pub fn check(self, bytes: u64) -> Result<(), NotEnoughMemory> {
        let needed_mib = bytes.div_ceil(1 << 20);
        if needed_mib < ALWAYS_ALLOWED_MIB {
            return Ok(());
        }
        if let Some(limit_mib) = self.limit_mib
            && needed_mib > limit_mib
        {
            return Err(NotEnoughMemory::OverLimit { needed_mib, limit_mib });
        }
        if !is_available(bytes) {
            return Err(NotEnoughMemory::NotAvailable { needed_mib });
        }
        Ok(())
    }
}

fn is_available(bytes: u64) -> bool {
    // WebAssembly never gives memory back, so a trial allocation would use up what it asks about.
    if cfg!(target_family = "wasm") {
        return bytes <= WASM_LIMIT_MIB << 20;
    }
    let Ok(bytes) = usize::try_from(bytes) else { return false };
    // The memory is never touched, so the trial costs next to nothing.
    let mut trial = Vec::<u8>::new();
    let is_granted = trial.try_reserve_exact(bytes).is_ok();
    // The compiler may otherwise assume that an unused allocation succeeds.
    std::hint::black_box(trial);
    is_granted
}
