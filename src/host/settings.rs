//! `settings.toml`: the preferences that survive a restart.

use std::path::PathBuf;

use anyhow::{Context, Result};
use toml_edit::{Item, Value};

use super::{files, toml_file};
use crate::app::Preferences;
use crate::geom::Size;
use crate::monitor::{MAX_SIZE, MIN_SIZE};
use crate::panel::Look;
use crate::scene::Scheme;

pub struct SettingsFile(Option<PathBuf>);

impl SettingsFile {
    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        Self(folder.map(|folder| folder.join("settings.toml")))
    }

    /// All that can be understood, and warnings about the rest.
    pub fn load(&self) -> (Preferences, Vec<String>) {
        let (mut preferences, mut warnings) = (Preferences::default(), Vec::new());
        let Some(path) = &self.0 else { return (preferences, warnings) };
        match toml_file::read(path) {
            Err(error) => warnings.push(format!("the settings are ignored: {error:#}")),
            Ok(document) => {
                let refused =
                    document.iter().filter(|(key, item)| take(&mut preferences, key, item).is_none());
                warnings.extend(
                    refused.map(|(key, _)| format!("{}: the value of {key} is ignored", files::shown(path))),
                );
            }
        }
        (preferences, warnings)
    }

    pub fn remember(&self, changes: &Preferences) -> Result<()> {
        let values: [(&str, Option<Value>); 7] = [
            ("scheme", changes.scheme.map(|scheme| scheme.name().into())),
            ("look", changes.look.map(|look| look.name().into())),
            ("case", changes.case.map(Into::into)),
            (
                "brightness",
                changes.brightness.map(|knob| ((f64::from(knob) * 10_000.0).round() / 10_000.0).into()),
            ),
            ("status_line", changes.status_line.map(Into::into)),
            ("window", changes.window.map(|size| size.to_string().into())),
            ("folder", changes.folder.as_ref().and_then(|folder| folder.to_str()).map(Into::into)),
        ];
        toml_file::change(self.0.as_ref().context("there is no home folder")?, |document| {
            for (key, mut value) in values.into_iter().filter_map(|(key, value)| Some((key, value?))) {
                // A comment beside the old value stays.
                if let Some(old) = document.get(key).and_then(Item::as_value) {
                    *value.decor_mut() = old.decor().clone();
                }
                document[key] = Item::Value(value);
            }
        })
    }
}

/// None if the key is ours and its value is not. A key that is not ours may be a later release's.
fn take(preferences: &mut Preferences, key: &str, item: &Item) -> Option<()> {
    let is_named = |name: &str| item.as_str().is_some_and(|text| text.eq_ignore_ascii_case(name));
    match key {
        "scheme" => {
            preferences.scheme = Some(Scheme::ALL.into_iter().find(|scheme| is_named(scheme.name()))?)
        }
        "look" => preferences.look = Some(Look::ALL.into_iter().find(|look| is_named(look.name()))?),
        "case" => preferences.case = Some(item.as_bool()?),
        "brightness" => {
            let knob = item.as_float().or(item.as_integer().map(|whole| whole as f64));
            preferences.brightness = Some(knob.filter(|knob| (0.0..=1.0).contains(knob))? as f32);
        }
        "status_line" => preferences.status_line = Some(item.as_bool()?),
        "window" => {
            let size = Size::parse(item.as_str()?);
            preferences.window = Some(size.filter(|&size| size.holds(MIN_SIZE) && MAX_SIZE.holds(size))?);
        }
        "folder" => preferences.folder = Some(files::expand_home(item.as_str()?.into())),
        _ => {}
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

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
    fn a_damaged_file_costs_a_warning_and_is_put_aside() {
        let (folder, file) = with_text("case = true\nscheme = = \0");
        let (preferences, warnings) = file.load();
        assert!(preferences == Preferences::default() && warnings[0].contains("line 2"), "{warnings:?}");
        file.remember(&amber()).unwrap();
        assert_eq!(file.load(), (amber(), Vec::new()));
        assert!(folder.path().join("settings.toml.damaged").exists());
    }
}
