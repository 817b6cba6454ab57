//! Where the program keeps things between runs.

use std::path::PathBuf;

use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;

/// For autosaves and the list of recent files.
pub fn state() -> Option<PathBuf> {
    let base = choose_native_strategy().ok()?;
    Some(base.state_dir().unwrap_or_else(|| base.data_dir()).join("life13h"))
}

pub fn configuration() -> Option<PathBuf> {
    let base = choose_native_strategy().ok()?;
    // On macOS the folder of that name is the system's own, for property lists.
    Some(if cfg!(target_os = "macos") { base.data_dir() } else { base.config_dir() }.join("life13h"))
}
