//! Turns presses of keys into events, from minifb's callbacks or from the desktop itself. Polling would lose short presses.
//!
//! Printable keys come as characters, which follows any layout. The rest come as keys, and their
//! repeat is timed here because each platform does it differently.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use minifb::Key as Code;

use crate::app::{Event, Key};

const REPEAT_DELAY: Duration = Duration::from_millis(350);
const REPEAT_INTERVAL: Duration = Duration::from_millis(33);

pub enum Raw {
    Down(Code),
    Up(Code),
    Typed(char),
}

pub struct Callback(Sender<Raw>);

impl minifb::InputCallback for Callback {
    fn add_char(&mut self, code_point: u32) {
        let _ = self.0.send(Raw::Typed(char::from_u32(code_point).unwrap_or('\0')));
    }

    fn set_key_state(&mut self, code: Code, is_down: bool) {
        let _ = self.0.send(if is_down { Raw::Down(code) } else { Raw::Up(code) });
    }
}

/// The keys that change what the mouse does.
#[derive(Clone, Copy)]
pub struct Modifiers {
    pub shift: bool,
    pub ctrl: bool,
}

/// What Ctrl means with a small letter.
pub fn shortcut(letter: char, with_shift: bool) -> Key {
    match letter {
        'z' if with_shift => Key::Ctrl('y'),
        'v' if with_shift => Key::CtrlShift('v'),
        _ => Key::Ctrl(letter),
    }
}

struct Repeat {
    code: Code,
    key: Key,
    count: u32,
    due: Instant,
}

pub struct Keyboard {
    raw: Receiver<Raw>,
    held: Vec<Code>,
    /// Whether the press that the next character belongs to was the platform's own repeat.
    is_echo: bool,
    repeat: Option<Repeat>,
}

impl Keyboard {
    pub fn new() -> (Self, Callback) {
        let (sender, raw) = mpsc::channel();
        (Self { raw, held: Vec::new(), is_echo: false, repeat: None }, Callback(sender))
    }

    /// Keys that are let go in another window never come up in ours.
    pub fn lose_focus(&mut self) {
        self.held.clear();
        self.repeat = None;
    }

    fn holds(&self, codes: &[Code]) -> bool {
        self.held.iter().any(|code| codes.contains(code))
    }

    fn shift(&self) -> bool {
        self.holds(&[Code::LeftShift, Code::RightShift])
    }

    /// Ctrl, or Cmd on macOS. With Alt it is Windows' way of saying AltGr.
    fn command(&self) -> bool {
        let cmd = cfg!(target_os = "macos") && self.holds(&[Code::LeftSuper, Code::RightSuper]);
        (cmd || self.holds(&[Code::LeftCtrl, Code::RightCtrl]))
            && !self.holds(&[Code::LeftAlt, Code::RightAlt])
    }

    pub fn events(&mut self, now: Instant) -> Vec<Event> {
        let mut events = Vec::new();
        while let Ok(raw) = self.raw.try_recv() {
            events.extend(self.hear(raw, now));
        }
        if let Some(repeat) = self.repeat.as_mut().filter(|repeat| now >= repeat.due) {
            (repeat.count, repeat.due) = (repeat.count + 1, (repeat.due + REPEAT_INTERVAL).max(now));
            events.push(Event::Key { key: repeat.key, repeats: repeat.count });
        }
        events
    }

    pub fn hear(&mut self, raw: Raw, now: Instant) -> Option<Event> {
        match raw {
            Raw::Down(code) => self.press(code, now),
            Raw::Up(code) => {
                self.held.retain(|&held| held != code);
                self.repeat.take_if(|repeat| repeat.code == code);
                self.is_echo = false;
                None
            }
            Raw::Typed(character) => self.typed(character),
        }
    }

    /// Whether a letter is meant for the desktop, as in Alt+R. On macOS, Alt only types other signs.
    fn is_for_the_desktop(&self) -> bool {
        let is_alt = self.holds(&[Code::LeftAlt]) && !self.holds(&[Code::LeftCtrl, Code::RightCtrl]);
        !cfg!(target_os = "macos") && (is_alt || self.holds(&[Code::LeftSuper, Code::RightSuper]))
    }

    fn press(&mut self, code: Code, now: Instant) -> Option<Event> {
        self.is_echo = self.held.contains(&code);
        if self.is_echo {
            return None;
        }
        self.held.push(code);
        let number = code as u8;
        let key = match code {
            Code::F4 if self.holds(&[Code::LeftAlt]) => return Some(Event::Close),
            Code::Tab if self.holds(&[Code::LeftAlt]) => return None,
            Code::Space if self.command() => Key::Ctrl(' '),
            Code::Insert if self.shift() => Key::Ctrl('v'),
            Code::Enter | Code::NumPadEnter => Key::Enter,
            Code::Escape => Key::Escape,
            Code::Tab => Key::Tab,
            Code::Backspace => Key::Backspace,
            Code::Delete => Key::Delete,
            Code::Home => Key::Home,
            Code::End => Key::End,
            Code::PageUp => Key::PageUp,
            Code::PageDown => Key::PageDown,
            Code::Left => Key::Left,
            Code::Right => Key::Right,
            Code::Up => Key::Up,
            Code::Down => Key::Down,
            _ if (Code::F1..=Code::F12).contains(&code) => Key::Function(number - Code::F1 as u8 + 1),
            _ if (Code::A..=Code::Z).contains(&code) && self.command() => {
                shortcut((number - Code::A as u8 + b'a').into(), self.shift())
            }
            _ => return None,
        };
        self.repeat = Some(Repeat { code, key, count: 0, due: now + REPEAT_DELAY });
        Some(Event::Key { key, repeats: 0 })
    }

    fn typed(&mut self, character: char) -> Option<Event> {
        let repeats = u32::from(std::mem::take(&mut self.is_echo));
        // macOS types its arrow and function keys as private characters.
        let is_text = !character.is_control() && !('\u{F700}'..='\u{F8FF}').contains(&character);
        let key = match character {
            _ if self.is_for_the_desktop() => return None,
            _ if !self.command() => is_text.then_some(Key::Char(character))?,
            // A layout without Latin letters gives no key code, so its shortcuts are found here.
            _ if self.repeat.is_some() => return None,
            '\u{1}'..='\u{1A}' => Key::Ctrl((character as u8 - 1 + b'a').into()),
            _ => character.is_alphabetic().then_some(Key::Ctrl(character))?,
        };
        Some(Event::Key { key, repeats })
    }
}

#[cfg(test)]
mod tests {
    use super::Raw::{Down, Typed, Up};
    use super::*;

    fn keys(keyboard: &mut Keyboard, at: Instant) -> Vec<(Key, u32)> {
        let key = |event| if let Event::Key { key, repeats } = event { Some((key, repeats)) } else { None };
        keyboard.events(at).into_iter().filter_map(key).collect()
    }

    fn translate(raw: impl IntoIterator<Item = Raw>) -> Vec<(Key, u32)> {
        let (mut keyboard, callback) = Keyboard::new();
        raw.into_iter().for_each(|raw| callback.0.send(raw).unwrap());
        keys(&mut keyboard, Instant::now())
    }

    #[test]
    fn each_press_is_one_event() {
        assert_eq!(translate([Down(Code::Enter), Typed('\r'), Up(Code::Enter)]), [(Key::Enter, 0)]);
        assert_eq!(translate([Down(Code::LeftCtrl), Down(Code::V), Typed('\x16')]), [(Key::Ctrl('v'), 0)]);
        assert_eq!(translate([Down(Code::LeftCtrl), Typed('\x16')]), [(Key::Ctrl('v'), 0)]);
        assert_eq!(
            translate([Down(Code::R), Typed('r'), Down(Code::R), Typed('r')]),
            [(Key::Char('r'), 0), (Key::Char('r'), 1)]
        );
        let with_alt = translate([Down(Code::LeftAlt), Down(Code::R), Typed('r')]);
        assert_eq!(with_alt.is_empty(), !cfg!(target_os = "macos"));
    }

    #[test]
    fn a_held_key_repeats_until_focus_is_lost() {
        let (mut keyboard, callback) = Keyboard::new();
        let start = Instant::now();
        callback.0.send(Down(Code::Backspace)).unwrap();
        let heard: Vec<_> =
            (0..50).flat_map(|tick| keys(&mut keyboard, start + tick * Duration::from_millis(10))).collect();
        assert_eq!(heard, (0..6).map(|repeats| (Key::Backspace, repeats)).collect::<Vec<_>>());
        keyboard.lose_focus();
        assert!(keys(&mut keyboard, start + Duration::from_secs(9)).is_empty());
    }
}
