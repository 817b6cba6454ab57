//! Turns the messages that Windows sends a window into events. It is plain code, so that it is tested everywhere.

use minifb::Key as Code;

use super::DesktopEvent;
use super::notches::Notches;
use crate::app::{Button, Gesture};
use crate::geom::WindowPos;
use crate::host::keyboard::{Modifiers, Raw};

pub const KEY_DOWN: u32 = 0x100;
const KEY_UP: u32 = 0x101;
const CHAR: u32 = 0x102;
/// The same, for F10 and for keys with Alt.
const SYSTEM_KEY_DOWN: u32 = 0x104;
const SYSTEM_KEY_UP: u32 = 0x105;
pub const SYSTEM_CHAR: u32 = 0x106;
pub const MOUSE_MOVE: u32 = 0x200;
const WHEEL: u32 = 0x20A;
pub const SIDEWAYS_WHEEL: u32 = 0x20E;
pub const MOUSE_LEAVE: u32 = 0x2A3;
/// The messages of each button's press and release.
const BUTTONS: [(Button, u32, u32); 3] =
    [(Button::Left, 0x201, 0x202), (Button::Right, 0x204, 0x205), (Button::Middle, 0x207, 0x208)];

// What a mouse message says is held.
const ANY_BUTTON: usize = 0x13;
const SHIFT: usize = 0x4;
const CTRL: usize = 0x8;
/// In a key's message: it is the right-hand one of a pair, or is not on the keypad.
const EXTENDED: isize = 1 << 24;
const NOTCH: f32 = 120.0;

#[derive(Clone, Copy)]
pub struct Message {
    pub id: u32,
    pub wparam: usize,
    pub lparam: isize,
}

impl Message {
    /// Of a mouse message.
    pub fn holds_a_button(self) -> bool {
        self.wparam & ANY_BUTTON != 0
    }
}

#[derive(Default)]
pub struct Translator {
    /// A wheel's message has the pointer's place on the screen, and not in the window.
    at: Option<WindowPos>,
    is_dragging: bool,
    notches: Notches,
}

impl Translator {
    pub fn translate(&mut self, message @ Message { id, wparam, lparam }: Message) -> Vec<DesktopEvent> {
        let key =
            |raw: fn(Code) -> Raw| Vec::from_iter(code_of(wparam, lparam).map(raw).map(DesktopEvent::Key));
        let turned = f32::from((wparam >> 16) as i16) / NOTCH;
        let gestures = match id {
            KEY_DOWN | SYSTEM_KEY_DOWN => return key(Raw::Down),
            KEY_UP | SYSTEM_KEY_UP => return key(Raw::Up),
            CHAR => {
                return Vec::from_iter(char::from_u32(wparam as u32).map(Raw::Typed).map(DesktopEvent::Key));
            }
            MOUSE_LEAVE => return Vec::from_iter((!self.is_dragging).then_some(DesktopEvent::MouseGone)),
            // Alt+Tab has taken the mouse away in the middle of a drag, and its release with it.
            MOUSE_MOVE if self.is_dragging && !message.holds_a_button() => {
                self.is_dragging = false;
                return vec![DesktopEvent::MouseGone];
            }
            WHEEL => self.notches.add(0.0, turned),
            SIDEWAYS_WHEEL => self.notches.add(turned, 0.0),
            _ => {
                let of_button = BUTTONS.iter().find_map(|&(button, down, up)| {
                    (id == down)
                        .then_some(Gesture::Press(button))
                        .or((id == up).then_some(Gesture::Release(button)))
                });
                let Some(gesture) = of_button.or((id == MOUSE_MOVE).then_some(Gesture::Move)) else {
                    return Vec::new();
                };
                let at = WindowPos { x: (lparam as i16).into(), y: ((lparam >> 16) as i16).into() };
                self.is_dragging = message.holds_a_button();
                // Windows also tells of a move when the window appears under a pointer that is still.
                let has_moved = self.at.replace(at).is_some_and(|before| before != at);
                Vec::from_iter((id != MOUSE_MOVE || has_moved).then_some(gesture))
            }
        };
        let modifiers = Modifiers { shift: wparam & SHIFT != 0, ctrl: wparam & CTRL != 0 };
        let at = self.at.unwrap_or_default();
        gestures.into_iter().map(|gesture| DesktopEvent::Mouse { gesture, at, modifiers }).collect()
    }
}

/// A virtual key follows the keyboard's layout, where the scan code that minifb goes by does not.
fn code_of(virtual_key: usize, lparam: isize) -> Option<Code> {
    use Code::*;
    let side = |left, right| if lparam & EXTENDED == 0 { left } else { right };
    Some(match virtual_key {
        0x08 => Backspace,
        0x09 => Tab,
        0x0D => Enter,
        0x10 => LeftShift,
        0x11 => side(LeftCtrl, RightCtrl),
        0x12 => side(LeftAlt, RightAlt),
        0x1B => Escape,
        0x20..=0x28 => [Space, PageUp, PageDown, End, Home, Left, Up, Right, Down][virtual_key - 0x20],
        0x2D => Insert,
        0x2E => Delete,
        0x41..=0x5A => {
            [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z][virtual_key - 0x41]
        }
        0x70..=0x7B => [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12][virtual_key - 0x70],
        // Any other key types its character, and is followed only to tell a repeat from a fresh press.
        0x30..=0x39 | 0x60..=0x6F | 0xBA..=0xE2 => Unknown,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::app::{Event, Key};
    use crate::host::keyboard::Keyboard;

    /// In words, since events cannot be compared.
    fn heard(messages: &[(u32, usize, isize)]) -> String {
        let (mut translator, (mut keyboard, _), mut words) =
            (Translator::default(), Keyboard::new(), Vec::new());
        for event in messages
            .iter()
            .flat_map(|&(id, wparam, lparam)| translator.translate(Message { id, wparam, lparam }))
        {
            words.extend(match event {
                DesktopEvent::Key(raw) => keyboard.hear(raw, Instant::now()).map(|event| match event {
                    Event::Key { key: Key::Char(typed), repeats } => format!("{typed}{repeats}"),
                    Event::Key { key, .. } => format!("{key:?}"),
                    _ => "close".into(),
                }),
                DesktopEvent::Mouse { gesture, at, .. } => Some(format!("{gesture:?} {},{}", at.x, at.y)),
                _ => Some("gone".into()),
            });
        }
        words.join("; ")
    }

    #[test]
    fn shortcuts_follow_the_layout() {
        let ctrl = (KEY_DOWN, 0x11, 0x001D_0001);
        // A French A is where the American Q is, whose scan code is 0x10.
        assert_eq!(heard(&[ctrl, (KEY_DOWN, 0x41, 0x0010_0001), (CHAR, 1, 0x0010_0001)]), "Ctrl('a')");
        // AltGr comes as Ctrl and the right Alt.
        let at_sign =
            [ctrl, (KEY_DOWN, 0x12, 0x2138_0001), (KEY_DOWN, 0x51, 0x2010_0001), (CHAR, 0x40, 0x2010_0001)];
        assert_eq!(heard(&at_sign), "@0");
        let alt = (SYSTEM_KEY_DOWN, 0x12, 0x2038_0001);
        assert_eq!(heard(&[alt, (SYSTEM_KEY_DOWN, 0x73, 0x203E_0001)]), "close");
        assert_eq!(heard(&[alt, (SYSTEM_KEY_DOWN, 0x52, 0x2013_0001), (SYSTEM_CHAR, 0x72, 0x2013_0001)]), "");
        let (down, typed) = ((KEY_DOWN, 0x31, 0x0002_0001), (CHAR, 0x31, 0x0002_0001));
        assert_eq!(heard(&[down, typed, down, typed, (KEY_UP, 0x31, 0), down, typed]), "10; 11; 10");
    }

    #[test]
    fn no_click_or_notch_is_lost_and_a_drag_goes_on_outside() {
        let (down, up) = ((0x201, 1, 0x0007_0005), (0x202, 0, 0x0007_0005));
        assert_eq!(heard(&[down, up, (MOUSE_LEAVE, 0, 0)]), "Press(Left) 5,7; Release(Left) 5,7; gone");
        assert_eq!(
            heard(&[down, (MOUSE_MOVE, 1, 0x0007_FFFE), (MOUSE_LEAVE, 0, 0)]),
            "Press(Left) 5,7; Move -2,7"
        );
        assert_eq!(heard(&[down, (MOUSE_MOVE, 0, 8), (MOUSE_MOVE, 0, 9)]), "Press(Left) 5,7; gone; Move 9,0");
        assert_eq!(heard(&[(MOUSE_MOVE, 0, 5), (MOUSE_MOVE, 0, 5), (MOUSE_MOVE, 0, 6)]), "Move 6,0");
        let turns =
            [(WHEEL, 240 << 16, 0), (WHEEL, 60 << 16, 0), (WHEEL, 60 << 16, 0), (WHEEL, 0xFF88 << 16, 0)];
        assert_eq!(["up: true", "up: false"].map(|way| heard(&turns).matches(way).count()), [3, 1]);
    }
}
