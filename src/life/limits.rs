//! The limits that hold for every world.

/// The longest side of a bounded board or a soup.
pub const MAX_SIDE: u32 = 32768;

/// This is low enough that sums of generations cannot overflow.
pub const LAST_GENERATION: u64 = 1_000_000_000_000_000_000;
