//! Opening a file that is only a name and bytes, and the limits on previews.

use anyhow::{Context, Result, ensure};

use crate::app::{Opening, Origin};
use crate::formats::{self, RuleSearch, printable};
use crate::life::{Pattern, PatternCells};

/// The bytes of the largest file that is read just because it is selected in a list.
pub const LARGEST_PREVIEW: u64 = 2 << 20;
/// A small file can unpack to a long list of cells, which would be slow to draw.
const MOST_STRIPS_PREVIEWED: usize = 1 << 18;
const TOO_LARGE: &str = "too large to preview";

pub(super) fn open_given(name: &str, bytes: Vec<u8>, rules: &RuleSearch) -> Result<Box<Opening>> {
    let name = printable(name);
    let loaded = formats::read_with_rule_search(bytes, rules).context(name.clone())?;
    let origin = Origin::named(name, loaded.pattern.credits.clone());
    Ok(Opening::new(loaded, origin))
}

/// Refuses to preview a file of `size` bytes if it is too large.
pub fn check_preview_size(size: u64) -> Result<()> {
    ensure!(size <= LARGEST_PREVIEW, TOO_LARGE);
    Ok(())
}

pub(super) fn refuse_if_too_long_to_preview(pattern: Pattern) -> Result<Pattern> {
    if let PatternCells::Listed(cells) = &pattern.cells {
        ensure!(cells.strips().len() <= MOST_STRIPS_PREVIEWED, TOO_LARGE);
    }
    Ok(pattern)
}
