//! `settings.toml` on disk. [`crate::services::settings`] knows what is in it.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{paths, toml_file};
use crate::app::Preferences;
use crate::services::settings;

pub struct SettingsFile {
    /// None if the user has no home folder.
    path: Option<PathBuf>,
}

impl SettingsFile {
    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        Self { path: folder.map(|folder| folder.join("settings.toml")) }
    }

    /// All that can be understood, and warnings about the rest.
    pub fn load(&self) -> (Preferences, Vec<String>) {
        let Some(path) = &self.path else { return (Preferences::default(), Vec::new()) };
        let stored = match toml_file::read(path) {
            Ok(document) => settings::read(&document),
            Err(error) => {
                return (Preferences::default(), vec![format!("the settings are ignored: {error:#}")]);
            }
        };
        let mut warnings = Vec::new();
        for key in stored.ignored_keys {
            warnings.push(format!("{}: the value of {key} is ignored", paths::shown(path)));
        }
        (stored.preferences, warnings)
    }

    pub fn remember(&self, changes: &Preferences) -> Result<()> {
        let path = self.path.as_ref().context("there is no home folder")?;
        toml_file::change(path, |document| settings::write(changes, document))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::scene::Scheme;

    fn with_text(text: &str) -> (tempfile::TempDir, SettingsFile) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("settings.toml"), text).unwrap();
        let file = SettingsFile::in_folder(Some(folder.path().into()));
        (folder, file)
    }

    fn amber() -> Preferences {
        Preferences { scheme: Some(Scheme::Amber), ..Preferences::default() }
    }

    #[test]
    fn what_is_not_understood_is_kept() {
        let text = "# Mine\nscheme = \"green\" # restful\nlook = 3\nlater = [1]\n\n[section]\nscheme = 1\n";
        let (folder, file) = with_text(&format!("\u{FEFF}{text}"));
        let (preferences, warnings) = file.load();
        assert_eq!((preferences.scheme, preferences.look, warnings.len()), (Some(Scheme::Green), None, 1));
        file.remember(&amber()).unwrap();
        assert_eq!(
            fs::read_to_string(folder.path().join("settings.toml")).unwrap(),
            text.replace("green", "amber")
        );
    }

    #[test]
    fn what_cannot_be_read_is_not_put_aside_as_damaged() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        fs::create_dir(&path).unwrap();
        assert!(SettingsFile::in_folder(Some(folder.path().into())).remember(&amber()).is_err());
        assert!(path.is_dir());
    }

    #[test]
    fn a_damaged_file_costs_a_warning_and_is_put_aside() {
        let (folder, file) = with_text("case = true\nscheme = = \0");
        let (preferences, warnings) = file.load();
        assert!(preferences == Preferences::default() && warnings[0].contains("line 2"), "{warnings:?}");
        file.remember(&amber()).unwrap();
        assert_eq!(file.load(), (amber(), Vec::new()));
        assert!(folder.path().join("settings.toml.damaged").exists());
    }
}
