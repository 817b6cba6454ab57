//! What the keys of `settings.toml` mean.
//!
//! The file is edited in place. So a user's comments are kept, and so are keys that only a later release knows.

use toml_edit::{DocumentMut, Item, Value};

use crate::app::{Hint, HintCounts, Preferences};
use crate::launch::values;
use crate::monitor_state::MonitorLook;
use crate::scene::Scheme;

/// What a settings file says.
pub struct StoredSettings {
    pub preferences: Preferences,
    /// The keys that are ours, but whose values are not understood.
    pub ignored_keys: Vec<String>,
}

pub fn read(document: &DocumentMut) -> StoredSettings {
    let mut preferences = Preferences::default();
    let mut ignored_keys = Vec::new();
    for (key, item) in document.iter() {
        let is_understood = match key {
            "scheme" => set(&mut preferences.scheme, choice(item, &Scheme::ALL, Scheme::name)),
            "mode" => set(&mut preferences.mode, item.as_str().and_then(|name| name.parse().ok())),
            "look" => set(&mut preferences.look, choice(item, &MonitorLook::ALL, MonitorLook::name)),
            "case" => set(&mut preferences.case, item.as_bool()),
            "brightness" => set(&mut preferences.brightness, brightness(item)),
            "status_line" => set(&mut preferences.status_line, item.as_bool()),
            "window" => {
                set(&mut preferences.window, item.as_str().and_then(|text| values::window_size(text).ok()))
            }
            "folder" => set(&mut preferences.folder, item.as_str().map(String::from)),
            "site" => set(&mut preferences.site, site(item)),
            _ => set_hint_count(&mut preferences.hints, key, item),
        };
        if !is_understood {
            ignored_keys.push(key.into());
        }
    }
    StoredSettings { preferences, ignored_keys }
}

/// Writes the preferences that are set in `changes`, and leaves the rest of the document alone.
pub fn write(changes: &Preferences, document: &mut DocumentMut) {
    let values: [(&str, Option<Value>); 8] = [
        ("scheme", changes.scheme.map(|scheme| scheme.name().into())),
        ("mode", changes.mode.map(|mode| mode.name().into())),
        ("look", changes.look.map(|look| look.name().into())),
        ("case", changes.case.map(Value::from)),
        ("brightness", changes.brightness.map(|knob| to_four_decimals(knob).into())),
        ("status_line", changes.status_line.map(Value::from)),
        ("window", changes.window.map(|size| size.to_string().into())),
        ("folder", changes.folder.as_deref().map(Value::from)),
    ];
    for (key, value) in values {
        if let Some(value) = value {
            write_value(document, key, value);
        }
    }
    for hint in Hint::ALL {
        let count = changes.hints.get(hint);
        if count > 0 {
            write_value(document, hint.key(), i64::from(count).into());
        }
    }
}

fn write_value(document: &mut DocumentMut, key: &str, mut value: Value) {
    // The decor of a value holds any comment beside it.
    if let Some(old) = document.get(key).and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    }
    document[key] = Item::Value(value);
}

/// Returns false if the key is a hint's, but its value is not a count. Any other key may be a later release's.
fn set_hint_count(counts: &mut HintCounts, key: &str, item: &Item) -> bool {
    let Some(hint) = Hint::ALL.into_iter().find(|hint| hint.key() == key) else { return true };
    let Some(count @ 0..) = item.as_integer() else { return false };
    counts.set(hint, count.try_into().unwrap_or(u8::MAX));
    true
}

/// Returns whether there was a value to set.
fn set<T>(preference: &mut Option<T>, value: Option<T>) -> bool {
    *preference = value;
    preference.is_some()
}

fn choice<T: Copy>(item: &Item, choices: &[T], name_of: fn(T) -> &'static str) -> Option<T> {
    let text = item.as_str()?;
    choices.iter().copied().find(|&choice| name_of(choice).eq_ignore_ascii_case(text))
}

fn brightness(item: &Item) -> Option<f32> {
    let knob = match item.as_integer() {
        Some(whole) => whole as f64,
        None => item.as_float()?,
    };
    (0.0..=1.0).contains(&knob).then_some(knob as f32)
}

fn site(item: &Item) -> Option<String> {
    let address = item.as_str()?;
    let is_web_address = address.starts_with("https://") || address.starts_with("http://");
    (is_web_address && !address.contains(char::is_whitespace)).then(|| address.into())
}

fn to_four_decimals(number: f32) -> f64 {
    (f64::from(number) * 10_000.0).round() / 10_000.0
}
