//! Everything that touches the outside world: the window, the clipboard, files and threads.

mod analyst;
mod app_thread;
mod atomic;
mod autosave;
mod clipboard;
mod desktop;
mod ending;
pub mod files;
pub mod folders;
pub mod interrupt;
mod keyboard;
mod lanes;
mod pictures;
mod presenter;
mod recent;
mod recorder;
mod rules;
mod services;
mod settings;
mod toml_file;
mod window;
mod zip_path;

pub use atomic::AtomicFile;
pub use autosave::Autosaves;
pub use recent::RecentFiles;
pub use rules::RuleFolders;
pub use settings::SettingsFile;
pub use window::{WindowOptions, run_window};
#[cfg(test)]
pub use {clipboard::Clipboard, services::Services};
