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

/// For the user's own rule files.
pub fn rules() -> Option<PathBuf> {
    Some(choose_native_strategy().ok()?.data_dir().join("life13h").join("rules"))
}

/// For the pieces that the user keeps in the library.
pub fn scrapbook() -> Option<PathBuf> {
    Some(choose_native_strategy().ok()?.data_dir().join("life13h").join("scrapbook"))
}

/// Where Golly keeps the user's rule files, and then where its own are installed.
pub fn golly_rules() -> Vec<PathBuf> {
    let Ok(base) = choose_native_strategy() else { return Vec::new() };
    if cfg!(any(windows, target_os = "macos")) {
        return vec![base.data_dir().join("Golly").join("Rules")];
    }
    let installed = ["/usr/local/share/golly/Rules", "/usr/share/golly/Rules"].map(PathBuf::from);
    [base.home_dir().join(".golly/Rules")].into_iter().chain(installed).collect()
}
