//! How keys are spelt, for the user and for the table of actions.

use crate::app::input::Key;

/// The letters of the Russian layout, and those of the Latin layout on the same keys.
const RUSSIAN_LETTERS: &str = "йцукенгшщзхъфывапролдячсмитьбю";
const LATIN_LETTERS: &str = "qwertyuiop[]asdfghjklzxcvbnm,.";

/// The name that menus and the help show.
pub fn key_name(key: Key) -> String {
    match key {
        Key::Char(' ') => "Space".into(),
        Key::Char(character) => character.to_ascii_uppercase().into(),
        Key::Ctrl(' ') => "Ctrl+Space".into(),
        Key::Ctrl(letter) => format!("Ctrl+{}", letter.to_ascii_uppercase()),
        Key::CtrlShift(letter) => format!("Ctrl+Shift+{}", letter.to_ascii_uppercase()),
        Key::Function(number) => format!("F{number}"),
        Key::Escape => "Esc".into(),
        Key::PageUp => "Page Up".into(),
        Key::PageDown => "Page Down".into(),
        other => format!("{other:?}"),
    }
}

/// The key as the table of actions has it, where every letter is Latin and in lower case.
pub fn as_in_table(key: Key) -> Key {
    match key {
        Key::Char(character) => Key::Char(lower_case_latin(character)),
        Key::Ctrl(letter) => Key::Ctrl(lower_case_latin(letter)),
        other => other,
    }
}

fn lower_case_latin(character: char) -> char {
    let lower_case = character.to_lowercase().next().unwrap_or(character);
    for (russian, latin) in RUSSIAN_LETTERS.chars().zip(LATIN_LETTERS.chars()) {
        if russian == lower_case {
            return latin;
        }
    }
    lower_case
}
