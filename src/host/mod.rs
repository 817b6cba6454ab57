//! Everything that touches the outside world: the window, the clipboard, files and threads.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod app_thread;
mod atomic;
mod autosaves;
mod clipboard;
mod desktop;
mod ending;
pub mod files;
pub mod folders;
mod front_end;
pub mod interrupt;
mod keyboard;
pub mod listing;
pub mod paths;
mod pictures;
mod presenter;
mod recent;
mod recorder;
mod records;
mod rule_folders;
mod settings;
mod startup;
mod toml_file;
mod window;
mod window_requests;
mod workers;
mod zip_path;

pub use atomic::AtomicFile;
pub use autosaves::Autosaves;
pub use recent::RecentFiles;
pub use records::RecordsFile;
pub use rule_folders::RuleFolders;
pub use settings::SettingsFile;
pub use startup::run_window;
pub use window::WindowOptions;
#[cfg(test)]
pub use {clipboard::Clipboard, front_end::DesktopFrontEnd};
