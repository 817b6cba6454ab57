//! Checks on where output goes, made before any work is done.

use std::path::{Path, PathBuf};

use anyhow::Result;
use same_file::Handle;

use crate::host::{AtomicFile, files, paths};
use crate::launch::usage;

/// Whether an output's path stands for standard output.
pub fn is_stdout(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether an input's path stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn check_writable(path: Option<&Path>) -> Result<()> {
    match path {
        Some(path) if !is_stdout(path) => files::check_writable(path),
        _ => Ok(()),
    }
}

/// Whether two outputs would end up in one place, which need not exist yet.
pub fn is_same_place(first: &Path, second: &Path) -> bool {
    if first == second {
        return true;
    }
    if is_stdout(first) || is_stdout(second) {
        return false;
    }
    match (resolved_target(first), resolved_target(second)) {
        (Some(first), Some(second)) => first == second,
        _ => false,
    }
}

/// Where writing to a path would put the file, with every link followed.
fn resolved_target(path: &Path) -> Option<PathBuf> {
    let target = AtomicFile::target_of(path).ok()?;
    let folder = paths::folder_of(&target).canonicalize().ok()?;
    Some(folder.join(target.file_name()?))
}

/// Refuses an `output`, given after `flag`, that would put something else in place of the pattern's own file.
pub fn refuse_to_replace_input(input: Option<&Path>, flag: &str, output: &Path) -> Result<()> {
    let Some(input) = input else { return Ok(()) };
    if is_stdout(output) {
        return Ok(());
    }
    let input_handle = if is_stdin(input) { Handle::stdin().ok() } else { handle_of(input) };
    if input_handle.is_some() && input_handle == handle_of(output) {
        return Err(usage(format!("{flag} {} would replace the pattern's own file", paths::shown(output))));
    }
    Ok(())
}

/// None unless the path is that of an ordinary file, because opening a pipe would wait for its other end.
fn handle_of(path: &Path) -> Option<Handle> {
    if !path.is_file() {
        return None;
    }
    Handle::from_path(path).ok()
}
