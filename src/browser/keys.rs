//! Turns a browser's keys into the app's.

use serde::Deserialize;

use crate::app::{Key, Platform, is_action_key};

#[derive(Deserialize)]
pub struct KeyPress {
    /// `KeyboardEvent.key`, after `Ctrl+` or `Ctrl+Shift+` if those are held. A letter that follows them is lower case.
    pub name: String,
    /// This is 0 for a fresh press, and counts up while the key is held.
    pub repeats: u32,
}

pub fn key_named(name: &str) -> Option<Key> {
    if let Some(rest) = name.strip_prefix("Ctrl+Shift+") {
        // Both of the usual shortcuts for Redo work. Other letters keep their Shift, and so are left to the browser.
        return rest
            .parse()
            .ok()
            .map(|letter| if letter == 'z' { Key::Ctrl('y') } else { Key::CtrlShift(letter) });
    }
    if let Some(rest) = name.strip_prefix("Ctrl+") {
        return rest.parse().ok().map(Key::Ctrl);
    }
    if let Ok(character) = name.parse() {
        return Some(Key::Char(character));
    }
    let key = match name {
        "Enter" => Key::Enter,
        "Escape" => Key::Escape,
        "Tab" => Key::Tab,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        _ => Key::Function(name.strip_prefix('F')?.parse().ok()?),
    };
    Some(key)
}

/// The names of the function keys and the Ctrl keys that do something here. The browser keeps the others, such as F5.
pub fn shortcut_names() -> Vec<String> {
    let mut names: Vec<String> = (1..=12).map(|number| format!("F{number}")).collect();
    for character in ('a'..='z').chain([' ']) {
        names.push(format!("Ctrl+{character}"));
        names.push(format!("Ctrl+Shift+{character}"));
    }
    names.retain(|name| key_named(name).is_some_and(|key| is_action_key(key, Platform::Browser)));
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_keys() {
        assert_eq!(key_named("F"), Some(Key::Char('F')));
        assert_eq!(key_named("F11"), Some(Key::Function(11)));
        assert_eq!(key_named("Ctrl+ "), Some(Key::Ctrl(' ')));
        assert_eq!(key_named("Ctrl+Shift+v"), Some(Key::CtrlShift('v')));
        for unknown in ["Dead", "Fn", "Ctrl+Enter", ""] {
            assert_eq!(key_named(unknown), None);
        }
    }

    #[test]
    fn the_browser_keeps_its_keys_for_reloading_and_for_tabs() {
        let names = shortcut_names();
        for ours in ["F1", "Ctrl+s", "Ctrl+Shift+v", "Ctrl+Shift+z"] {
            assert!(names.contains(&ours.into()), "{ours}");
        }
        for theirs in ["F5", "Ctrl+r", "Ctrl+n", "Ctrl+t", "Ctrl+w", "Ctrl+q"] {
            assert!(!names.contains(&theirs.into()), "{theirs}");
        }
    }
}
