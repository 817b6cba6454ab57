//! How much a file may hold. The limits grow with its size, so that whatever was saved can be opened, while a
//! few bytes cannot ask for gigabytes.

use super::ReadError;

/// The size up to which a file may hold anything. A larger one must start as a pattern file does.
pub const ORDINARY_BYTES: u64 = 256 << 20;
/// Enough for a full board of the largest size in the longest format, Life 1.06.
pub const MAX_BYTES: u64 = 16 << 30;

#[derive(Clone, Copy)]
pub struct Limits {
    pub unpacked_bytes: u64,
    pub lines: u64,
    cells: u64,
    strips: u64,
}

impl Limits {
    /// For a file of this size as it is stored, which may be gzipped.
    pub fn for_file(bytes: u64) -> Self {
        Self {
            // A random board, the only kind that is truly large, packs to about a fifth.
            unpacked_bytes: (16 * bytes).clamp(ORDINARY_BYTES, MAX_BYTES),
            lines: 40_000_000 + bytes / 2,
            // The most that a saved board says in 7 bytes is `32768o$`.
            cells: 250_000_000 + 5000 * bytes,
            // The largest board is 2^24 strips. A further one needs a change of state, which takes a byte.
            strips: (1 << 24) + bytes,
        }
    }

    #[inline]
    pub fn check_cells(&self, line: usize, cells: u64, strips: u64) -> Result<(), ReadError> {
        if cells > self.cells {
            Err(exceeded(line, self.cells / 1_000_000, "million cells"))
        } else if strips > self.strips {
            Err(exceeded(line, self.strips >> 15, "MiB of memory"))
        } else {
            Ok(())
        }
    }
}

#[cold]
fn exceeded(line: usize, limit: u64, unit: &str) -> ReadError {
    ReadError::at(line, format!("the pattern is over the limit of {limit} {unit} for a file of this size"))
}

pub fn check_file_size(bytes: u64) -> Result<(), ReadError> {
    if bytes > MAX_BYTES {
        return Err(ReadError::whole(format!("the file is over the limit of {} GiB", MAX_BYTES >> 30)));
    }
    Ok(())
}
