//! Turns presses of keys into the app's events.
//!
//! The presses come from minifb's callback, or from the desktop itself, since polling would lose the short ones.
//! A press of a printable key arrives twice: first as a key code, and then as the character that it types.
//!
//! - Text is taken from the characters, so it follows any keyboard layout, and repeats as the platform repeats it.
//! - Arrows, function keys, shortcuts and the like are taken from the key codes. Their repeat is timed here, because
//!   each platform repeats them differently.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use minifb::Key as KeyCode;

use crate::app::{Event, Key};

const REPEAT_DELAY: Duration = Duration::from_millis(350);
const REPEAT_INTERVAL: Duration = Duration::from_millis(33);

/// What the platform reports about a key.
pub enum KeyInput {
    Down(KeyCode),
    Up(KeyCode),
    Typed(char),
}

/// The keys that change what the mouse does.
#[derive(Clone, Copy)]
pub struct Modifiers {
    pub shift: bool,
    pub ctrl: bool,
}

/// minifb calls back on the window's own thread, so the queue needs no lock.
type InputQueue = Rc<RefCell<Vec<KeyInput>>>;

/// Passes minifb's reports to a [`Keyboard`].
pub struct KeyCallback {
    inputs: InputQueue,
}

impl KeyCallback {
    fn send(&self, input: KeyInput) {
        self.inputs.borrow_mut().push(input);
    }
}

impl minifb::InputCallback for KeyCallback {
    fn add_char(&mut self, code_point: u32) {
        if let Some(character) = char::from_u32(code_point) {
            self.send(KeyInput::Typed(character));
        }
    }

    fn set_key_state(&mut self, code: KeyCode, is_down: bool) {
        self.send(if is_down { KeyInput::Down(code) } else { KeyInput::Up(code) });
    }
}

/// The held key whose repeat is being timed.
struct RepeatingKey {
    code: KeyCode,
    key: Key,
    repeats: u32,
    next_repeat_at: Instant,
}

pub struct Keyboard {
    inputs: InputQueue,
    held_keys: Vec<KeyCode>,
    /// Whether the last press was the platform's own repeat. The next character belongs to that press.
    was_platform_repeat: bool,
    repeating_key: Option<RepeatingKey>,
}

impl Keyboard {
    /// Returns a keyboard, and the callback that feeds it.
    pub fn new() -> (Self, KeyCallback) {
        let inputs = InputQueue::default();
        let callback = KeyCallback { inputs: inputs.clone() };
        let keyboard =
            Self { inputs, held_keys: Vec::new(), was_platform_repeat: false, repeating_key: None };
        (keyboard, callback)
    }

    /// Forgets the held keys, because a key that is released in another window is never reported to ours.
    pub fn on_focus_lost(&mut self) {
        self.held_keys.clear();
        self.repeating_key = None;
    }

    /// Returns the events for all that the callback has received, and for a repeat if one is due.
    pub fn take_events(&mut self, now: Instant) -> Vec<Event> {
        let mut events = Vec::new();
        for input in self.inputs.take() {
            events.extend(self.on_input(input, now));
        }
        if let Some(repeating) = &mut self.repeating_key
            && now >= repeating.next_repeat_at
        {
            repeating.repeats += 1;
            // Repeats that were missed in a stall are not made up for.
            repeating.next_repeat_at = (repeating.next_repeat_at + REPEAT_INTERVAL).max(now);
            events.push(Event::Key { key: repeating.key, repeats: repeating.repeats });
        }
        events
    }

    /// Takes in one report, and returns the event that it causes, if any.
    pub fn on_input(&mut self, input: KeyInput, now: Instant) -> Option<Event> {
        match input {
            KeyInput::Down(code) => self.on_key_down(code, now),
            KeyInput::Up(code) => {
                self.on_key_up(code);
                None
            }
            KeyInput::Typed(character) => self.on_character(character),
        }
    }

    fn on_key_down(&mut self, code: KeyCode, now: Instant) -> Option<Event> {
        self.was_platform_repeat = self.is_held(code);
        if self.was_platform_repeat {
            return None;
        }
        self.held_keys.push(code);
        if code == KeyCode::F4 && self.is_held(KeyCode::LeftAlt) {
            return Some(Event::Close);
        }
        let key = self.key_for_code(code)?;
        self.repeating_key = Some(RepeatingKey { code, key, repeats: 0, next_repeat_at: now + REPEAT_DELAY });
        Some(Event::Key { key, repeats: 0 })
    }

    fn on_key_up(&mut self, code: KeyCode) {
        self.held_keys.retain(|&held| held != code);
        self.was_platform_repeat = false;
        if self.repeating_key.as_ref().is_some_and(|repeating| repeating.code == code) {
            self.repeating_key = None;
        }
    }

    fn on_character(&mut self, character: char) -> Option<Event> {
        let is_repeat = std::mem::take(&mut self.was_platform_repeat);
        let key = self.key_for_character(character)?;
        Some(Event::Key { key, repeats: is_repeat.into() })
    }

    /// Returns `None` for a key that means nothing, or that is left to the character that it types.
    fn key_for_code(&self, code: KeyCode) -> Option<Key> {
        if let Some(number) = function_key_number(code) {
            return Some(Key::Function(number));
        }
        if let Some(letter) = letter_of(code)
            && self.is_shortcut_key_held()
        {
            return Some(shortcut_for_letter(letter, self.is_shift_held()));
        }
        let key = match code {
            KeyCode::Space if self.is_shortcut_key_held() => Key::Ctrl(' '),
            KeyCode::Insert if self.is_shift_held() => Key::Ctrl('v'),
            // Alt+Tab belongs to the desktop.
            KeyCode::Tab if !self.is_held(KeyCode::LeftAlt) => Key::Tab,
            KeyCode::Enter | KeyCode::NumPadEnter => Key::Enter,
            KeyCode::Escape => Key::Escape,
            KeyCode::Backspace => Key::Backspace,
            KeyCode::Delete => Key::Delete,
            KeyCode::Home => Key::Home,
            KeyCode::End => Key::End,
            KeyCode::PageUp => Key::PageUp,
            KeyCode::PageDown => Key::PageDown,
            KeyCode::Left => Key::Left,
            KeyCode::Right => Key::Right,
            KeyCode::Up => Key::Up,
            KeyCode::Down => Key::Down,
            _ => return None,
        };
        Some(key)
    }

    fn key_for_character(&self, character: char) -> Option<Key> {
        if self.is_desktop_shortcut_key_held() {
            return None;
        }
        if !self.is_shortcut_key_held() {
            return if is_text(character) { Some(Key::Char(character)) } else { None };
        }
        // The key code has already given this shortcut.
        if self.repeating_key.is_some() {
            return None;
        }
        // A layout without Latin letters gives no key code, so its shortcuts are known only by their characters.
        match character {
            // Ctrl+A to Ctrl+Z type the control codes 1 to 26.
            '\u{1}'..='\u{1A}' => Some(Key::Ctrl(char::from(b'a' + (character as u8 - 1)))),
            letter if letter.is_alphabetic() => Some(Key::Ctrl(letter)),
            _ => None,
        }
    }

    fn is_held(&self, code: KeyCode) -> bool {
        self.held_keys.contains(&code)
    }

    fn is_shift_held(&self) -> bool {
        self.is_held(KeyCode::LeftShift) || self.is_held(KeyCode::RightShift)
    }

    fn is_ctrl_held(&self) -> bool {
        self.is_held(KeyCode::LeftCtrl) || self.is_held(KeyCode::RightCtrl)
    }

    /// Super is the Windows key, or Cmd on macOS.
    fn is_super_held(&self) -> bool {
        self.is_held(KeyCode::LeftSuper) || self.is_held(KeyCode::RightSuper)
    }

    /// Whether a letter is one of our shortcuts, as it is with Ctrl, and on macOS with Cmd too.
    fn is_shortcut_key_held(&self) -> bool {
        // Windows reports AltGr, which types signs, as Ctrl with Alt.
        if self.is_held(KeyCode::LeftAlt) || self.is_held(KeyCode::RightAlt) {
            return false;
        }
        self.is_ctrl_held() || (cfg!(target_os = "macos") && self.is_super_held())
    }

    /// Whether a letter is one of the desktop's shortcuts, as in Alt+R.
    fn is_desktop_shortcut_key_held(&self) -> bool {
        // On macOS, Alt types signs, and Cmd is ours.
        if cfg!(target_os = "macos") {
            return false;
        }
        self.is_super_held() || (self.is_held(KeyCode::LeftAlt) && !self.is_ctrl_held())
    }
}

/// Returns what a lower-case letter means with Ctrl, or with Ctrl and Shift.
pub fn shortcut_for_letter(letter: char, has_shift: bool) -> Key {
    match letter {
        // Both of the usual shortcuts for Redo work.
        'z' if has_shift => Key::Ctrl('y'),
        'v' if has_shift => Key::CtrlShift('v'),
        _ => Key::Ctrl(letter),
    }
}

fn function_key_number(code: KeyCode) -> Option<u8> {
    if !(KeyCode::F1..=KeyCode::F12).contains(&code) {
        return None;
    }
    Some(1 + (code as u8 - KeyCode::F1 as u8))
}

fn letter_of(code: KeyCode) -> Option<char> {
    if !(KeyCode::A..=KeyCode::Z).contains(&code) {
        return None;
    }
    Some(char::from(b'a' + (code as u8 - KeyCode::A as u8)))
}

fn is_text(character: char) -> bool {
    // macOS types its arrow and function keys as these private-use characters.
    let is_macos_function_key = ('\u{F700}'..='\u{F8FF}').contains(&character);
    !character.is_control() && !is_macos_function_key
}

#[cfg(test)]
mod tests {
    use super::KeyInput::{Down, Typed, Up};
    use super::*;

    /// Returns each key that is due, with its number of repeats.
    fn keys_at(keyboard: &mut Keyboard, now: Instant) -> Vec<(Key, u32)> {
        let mut keys = Vec::new();
        for event in keyboard.take_events(now) {
            if let Event::Key { key, repeats } = event {
                keys.push((key, repeats));
            }
        }
        keys
    }

    fn keys_for(inputs: impl IntoIterator<Item = KeyInput>) -> Vec<(Key, u32)> {
        let (mut keyboard, callback) = Keyboard::new();
        for input in inputs {
            callback.send(input);
        }
        keys_at(&mut keyboard, Instant::now())
    }

    #[test]
    fn each_press_is_one_event() {
        assert_eq!(keys_for([Down(KeyCode::Enter), Typed('\r'), Up(KeyCode::Enter)]), [(Key::Enter, 0)]);
        assert_eq!(keys_for([Down(KeyCode::F12), Typed('\u{F70F}')]), [(Key::Function(12), 0)]);
        assert_eq!(
            keys_for([Down(KeyCode::LeftCtrl), Down(KeyCode::V), Typed('\x16')]),
            [(Key::Ctrl('v'), 0)]
        );
    }

    #[test]
    fn a_shortcut_needs_no_key_code() {
        assert_eq!(keys_for([Down(KeyCode::LeftCtrl), Typed('\x16')]), [(Key::Ctrl('v'), 0)]);
    }

    #[test]
    fn a_character_that_the_platform_repeats_is_marked() {
        let keys = keys_for([Down(KeyCode::R), Typed('r'), Down(KeyCode::R), Typed('r')]);
        assert_eq!(keys, [(Key::Char('r'), 0), (Key::Char('r'), 1)]);
    }

    #[test]
    fn alt_with_a_letter_is_left_to_the_desktop_except_on_macos() {
        let keys = keys_for([Down(KeyCode::LeftAlt), Down(KeyCode::R), Typed('r')]);
        assert_eq!(keys.is_empty(), !cfg!(target_os = "macos"));
        assert_eq!(keys_for([Down(KeyCode::LeftAlt), Down(KeyCode::Tab), Typed('\t')]), []);
    }

    #[test]
    fn a_held_key_repeats_until_focus_is_lost() {
        let (mut keyboard, callback) = Keyboard::new();
        let start = Instant::now();
        callback.send(Down(KeyCode::Backspace));
        let mut keys = Vec::new();
        for milliseconds in (0..500).step_by(10) {
            keys.extend(keys_at(&mut keyboard, start + Duration::from_millis(milliseconds)));
        }
        assert_eq!(keys, [0, 1, 2, 3, 4, 5].map(|repeats| (Key::Backspace, repeats)));

        keyboard.on_focus_lost();
        assert_eq!(keys_at(&mut keyboard, start + Duration::from_secs(9)), []);
    }
}
