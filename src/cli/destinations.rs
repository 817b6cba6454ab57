//! Checks on where output goes, made before any work is done.

use std::path::Path;

use anyhow::Result;
use same_file::Handle;

use super::usage;
use crate::host::{AtomicFile, files};

pub fn is_stdout(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn check_writable(path: Option<&Path>) -> Result<()> {
    path.filter(|path| !is_stdout(path)).map_or(Ok(()), files::check_writable)
}

/// Whether two outputs would end up in one place, which need not exist yet.
pub fn is_same_place(a: &Path, b: &Path) -> bool {
    if is_stdout(a) || is_stdout(b) {
        return a == b;
    }
    let place = |path| {
        let target = std::path::absolute(AtomicFile::target_of(path).ok()?).ok()?;
        Some(target.parent()?.canonicalize().ok()?.join(target.file_name()?))
    };
    a == b || place(a).is_some_and(|first| Some(first) == place(b))
}

/// Refuses an `output`, named after `flag`, that would put something else in place of the pattern's file.
pub fn spare_the_input(input: Option<&Path>, flag: &str, output: &Path) -> Result<()> {
    // Only plain files are opened: a pipe would wait for its other end.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let source =
        input.and_then(|path| if path == Path::new("-") { Handle::stdin().ok() } else { open(path) });
    if !is_stdout(output) && source.is_some() && source == open(output) {
        return Err(usage(format!("{flag} {} would replace the pattern's own file", files::shown(output))));
    }
    Ok(())
}
