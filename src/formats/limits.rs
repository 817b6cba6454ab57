//! How much a file may hold.
//!
//! Most limits grow with the size of the file, so that whatever was saved can be opened again, while a few
//! bytes cannot ask for gigabytes. Sizes are `u64`, because some do not fit in a 32-bit `usize`.

use super::error::ReadError;

pub const MIB: u64 = 1 << 20;
pub const GIB: u64 = 1 << 30;
pub const MILLION: u64 = 1_000_000;

/// A file up to this size may hold anything. A larger one must start as a pattern file does.
pub const ORDINARY_FILE_BYTES: u64 = 256 * MIB;
/// This is enough for a full board of the largest size in the longest format, Life 1.06.
pub const MAX_FILE_BYTES: u64 = 16 * GIB;
/// The limit on one rule file.
pub const MAX_RULE_BYTES: u64 = 32 * MIB;
/// This is more than the largest picture that `render` writes, 7680x4320.
pub const MAX_PICTURE_PIXELS: u64 = 40 * MILLION;
/// A file with a longer line of comment is refused.
pub const MAX_COMMENT_LINE_BYTES: u64 = 32 * MIB;
/// Comments are dropped, with a warning, once those that were kept reach either of these limits.
pub const MAX_KEPT_COMMENT_BYTES: u64 = 16 * MIB;
pub const MAX_KEPT_COMMENTS: usize = 100_000;

const BYTES_PER_STRIP: u64 = 32;

/// The limits that depend on the size of the file.
#[derive(Clone, Copy)]
pub struct Limits {
    pub unpacked_bytes: u64,
    pub lines: u64,
    cells: u64,
    strips: u64,
}

impl Limits {
    /// `stored_bytes` is the size of the file as it is stored, which may be gzipped.
    pub fn for_file(stored_bytes: u64) -> Self {
        Self {
            // A random board, the only kind that is truly large, packs to about a fifth.
            unpacked_bytes: (16 * stored_bytes).clamp(ORDINARY_FILE_BYTES, MAX_FILE_BYTES),
            lines: 40 * MILLION + stored_bytes / 2,
            // The most that a saved board says in 7 bytes is `32768o$`.
            cells: 250 * MILLION + 5000 * stored_bytes,
            // The largest board is 2^24 strips. A further strip needs a change of state, which takes a byte.
            strips: (1 << 24) + stored_bytes,
        }
    }

    #[inline]
    pub fn allow(&self, cells: u64, strips: u64) -> bool {
        cells <= self.cells && strips <= self.strips
    }

    /// The error for a pattern of this many cells that the limits do not allow.
    #[cold]
    pub fn exceeded(&self, line: usize, cells: u64) -> ReadError {
        let limit = if cells > self.cells {
            format!("{} million cells", self.cells / MILLION)
        } else {
            format!("{} MiB of memory", self.strips * BYTES_PER_STRIP / MIB)
        };
        ReadError::at(line, format!("the pattern is over the limit of {limit} for a file of this size"))
    }
}

pub fn check_file_size(bytes: u64) -> Result<(), ReadError> {
    if bytes > MAX_FILE_BYTES {
        return Err(ReadError::new(format!("the file is over the limit of {} GiB", MAX_FILE_BYTES / GIB)));
    }
    Ok(())
}
