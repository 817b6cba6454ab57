//! Turns the messages that Windows sends to a window into events.
//!
//! This file calls nothing of Windows, and spells out the constants that it needs, so it is tested on every platform.

use minifb::Key as KeyCode;

use super::interface::DesktopEvent;
use super::notches::NotchCounter;
use crate::app::{Gesture, MouseButton};
use crate::geom::WindowPos;
use crate::host::keyboard::{KeyInput, Modifiers};

const WM_KEYDOWN: u32 = 0x100;
const WM_KEYUP: u32 = 0x101;
const WM_CHAR: u32 = 0x102;
// These three are sent instead for F10, and for any key with Alt.
const WM_SYSKEYDOWN: u32 = 0x104;
const WM_SYSKEYUP: u32 = 0x105;
const WM_SYSCHAR: u32 = 0x106;

const WM_MOUSEMOVE: u32 = 0x200;
const WM_LBUTTONDOWN: u32 = 0x201;
const WM_LBUTTONUP: u32 = 0x202;
const WM_RBUTTONDOWN: u32 = 0x204;
const WM_RBUTTONUP: u32 = 0x205;
const WM_MBUTTONDOWN: u32 = 0x207;
const WM_MBUTTONUP: u32 = 0x208;
const WM_MOUSEWHEEL: u32 = 0x20A;
const WM_MOUSEHWHEEL: u32 = 0x20E;
const WM_MOUSELEAVE: u32 = 0x2A3;

// These bits of a mouse message's `wparam` say what is held.
const MK_LBUTTON: usize = 0x1;
const MK_RBUTTON: usize = 0x2;
const MK_SHIFT: usize = 0x4;
const MK_CONTROL: usize = 0x8;
const MK_MBUTTON: usize = 0x10;

/// This bit of a key message's `lparam` marks the right-hand Ctrl or Alt.
const EXTENDED_KEY: isize = 1 << 24;
/// A wheel message counts this much for one notch.
const WHEEL_DELTA: f32 = 120.0;

/// A message's two parameters mean different things for each `id`.
#[derive(Clone, Copy)]
pub struct WindowMessage {
    pub id: u32,
    pub wparam: usize,
    pub lparam: isize,
}

impl WindowMessage {
    /// Whether the message comes from the keyboard or the mouse.
    pub fn is_input(self) -> bool {
        (WM_KEYDOWN..=WM_SYSCHAR).contains(&self.id) || self.is_mouse_action() || self.id == WM_MOUSELEAVE
    }

    /// Whether the message reports a move, a button or a wheel. Such a message says which buttons are held.
    pub fn is_mouse_action(self) -> bool {
        (WM_MOUSEMOVE..=WM_MOUSEHWHEEL).contains(&self.id)
    }

    pub fn is_button_held(self) -> bool {
        self.wparam & (MK_LBUTTON | MK_RBUTTON | MK_MBUTTON) != 0
    }

    fn mouse_modifiers(self) -> Modifiers {
        Modifiers { shift: self.wparam & MK_SHIFT != 0, ctrl: self.wparam & MK_CONTROL != 0 }
    }

    /// The coordinates are signed, since a drag can leave the window.
    fn mouse_position(self) -> WindowPos {
        let x = self.lparam as i16;
        let y = (self.lparam >> 16) as i16;
        WindowPos { x: x.into(), y: y.into() }
    }

    fn wheel_notches(self) -> f32 {
        let delta = (self.wparam >> 16) as i16;
        f32::from(delta) / WHEEL_DELTA
    }

    fn button_gesture(self) -> Option<Gesture> {
        match self.id {
            WM_LBUTTONDOWN => Some(Gesture::Press(MouseButton::Left)),
            WM_LBUTTONUP => Some(Gesture::Release(MouseButton::Left)),
            WM_RBUTTONDOWN => Some(Gesture::Press(MouseButton::Right)),
            WM_RBUTTONUP => Some(Gesture::Release(MouseButton::Right)),
            WM_MBUTTONDOWN => Some(Gesture::Press(MouseButton::Middle)),
            WM_MBUTTONUP => Some(Gesture::Release(MouseButton::Middle)),
            _ => None,
        }
    }

    fn key_input(self) -> Option<KeyInput> {
        match self.id {
            WM_KEYDOWN | WM_SYSKEYDOWN => self.key_code().map(KeyInput::Down),
            WM_KEYUP | WM_SYSKEYUP => self.key_code().map(KeyInput::Up),
            WM_CHAR => char::from_u32(self.wparam as u32).map(KeyInput::Typed),
            _ => None,
        }
    }

    /// Reads the virtual key, which follows the keyboard layout. minifb reads the scan code, which does not.
    fn key_code(self) -> Option<KeyCode> {
        use KeyCode::*;
        const NAVIGATION_KEYS: [KeyCode; 8] = [PageUp, PageDown, End, Home, Left, Up, Right, Down];
        const LETTERS: [KeyCode; 26] =
            [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z];
        const FUNCTION_KEYS: [KeyCode; 12] = [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12];

        let virtual_key = self.wparam;
        let is_right_hand = self.lparam & EXTENDED_KEY != 0;
        let code = match virtual_key {
            0x08 => Backspace,
            0x09 => Tab,
            0x0D => Enter,
            0x10 => LeftShift,
            0x11 if is_right_hand => RightCtrl,
            0x11 => LeftCtrl,
            0x12 if is_right_hand => RightAlt,
            0x12 => LeftAlt,
            0x1B => Escape,
            0x20 => Space,
            0x21..=0x28 => NAVIGATION_KEYS[virtual_key - 0x21],
            0x2D => Insert,
            0x2E => Delete,
            0x41..=0x5A => LETTERS[virtual_key - 0x41],
            0x70..=0x7B => FUNCTION_KEYS[virtual_key - 0x70],
            // Digits, the keypad and punctuation are known by their characters. Their presses serve only to tell a
            // repeat from a fresh press.
            0x30..=0x39 | 0x60..=0x6F | 0xBA..=0xE2 => Unknown,
            _ => return None,
        };
        Some(code)
    }
}

/// Translates messages, and remembers what a single message does not say about the mouse.
#[derive(Default)]
pub struct MessageTranslator {
    /// A wheel message needs this, since its own position is on the screen and not in the window.
    mouse_position: Option<WindowPos>,
    /// Windows also reports a move when the window appears under a mouse that is still. So the first move is
    /// reported only if a button follows it.
    holds_first_move: bool,
    is_dragging: bool,
    notch_counter: NotchCounter,
}

impl MessageTranslator {
    pub fn translate(&mut self, message: WindowMessage) -> Vec<DesktopEvent> {
        if let Some(input) = message.key_input() {
            return vec![DesktopEvent::Key(input)];
        }
        // A drag goes on outside the window.
        if message.id == WM_MOUSELEAVE && !self.is_dragging {
            return vec![DesktopEvent::MouseGone];
        }
        // Alt+Tab can take the mouse away in the middle of a drag, and then the release never comes.
        if message.id == WM_MOUSEMOVE && self.is_dragging && !message.is_button_held() {
            self.is_dragging = false;
            return vec![DesktopEvent::MouseGone];
        }

        let gestures = self.gestures_for(message);
        let at = self.mouse_position.unwrap_or_default();
        let modifiers = message.mouse_modifiers();
        gestures.into_iter().map(|gesture| DesktopEvent::Mouse { gesture, at, modifiers }).collect()
    }

    fn gestures_for(&mut self, message: WindowMessage) -> Vec<Gesture> {
        match message.id {
            WM_MOUSEWHEEL => self.notch_counter.add(0.0, message.wheel_notches()),
            WM_MOUSEHWHEEL => self.notch_counter.add(message.wheel_notches(), 0.0),
            WM_MOUSEMOVE => {
                let earlier_position = self.mouse_position;
                self.remember_mouse(message);
                if earlier_position == self.mouse_position {
                    return Vec::new();
                }
                self.holds_first_move = earlier_position.is_none();
                if self.holds_first_move { Vec::new() } else { vec![Gesture::Move] }
            }
            _ => {
                let Some(gesture) = message.button_gesture() else { return Vec::new() };
                self.remember_mouse(message);
                if std::mem::take(&mut self.holds_first_move) {
                    vec![Gesture::Move, gesture]
                } else {
                    vec![gesture]
                }
            }
        }
    }

    fn remember_mouse(&mut self, message: WindowMessage) {
        self.mouse_position = Some(message.mouse_position());
        self.is_dragging = message.is_button_held();
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::app::{Event, Key};
    use crate::host::keyboard::Keyboard;

    const VK_CONTROL: usize = 0x11;
    const VK_ALT: usize = 0x12;
    const VK_F4: usize = 0x73;
    const NO_BUTTON: usize = 0;
    const LEAVE: WindowMessage = message(WM_MOUSELEAVE, 0, 0);

    const fn message(id: u32, wparam: usize, lparam: isize) -> WindowMessage {
        WindowMessage { id, wparam, lparam }
    }

    fn mouse(id: u32, held_buttons: usize, x: i16, y: i16) -> WindowMessage {
        message(id, held_buttons, (y as isize) << 16 | x as u16 as isize)
    }

    fn wheel(delta: i16) -> WindowMessage {
        message(WM_MOUSEWHEEL, usize::from(delta as u16) << 16, 0)
    }

    /// Describes in words what the app would receive, since events cannot be compared.
    fn describe(messages: &[WindowMessage]) -> Vec<String> {
        let mut translator = MessageTranslator::default();
        let (mut keyboard, _) = Keyboard::new();
        let mut descriptions = Vec::new();
        for &message in messages {
            assert!(message.is_input());
            for event in translator.translate(message) {
                descriptions.extend(describe_event(event, &mut keyboard));
            }
        }
        descriptions
    }

    fn describe_event(event: DesktopEvent, keyboard: &mut Keyboard) -> Option<String> {
        let description = match event {
            DesktopEvent::Key(input) => match keyboard.on_input(input, Instant::now())? {
                Event::Key { key: Key::Char(character), repeats: 0 } => character.to_string(),
                Event::Key { key: Key::Char(character), .. } => format!("{character} again"),
                Event::Key { key, .. } => format!("{key:?}"),
                Event::Close => "close".into(),
                _ => panic!("a keyboard gives no other event"),
            },
            DesktopEvent::Mouse { gesture, at, .. } => format!("{gesture:?} {},{}", at.x, at.y),
            DesktopEvent::MouseGone => "gone".into(),
            _ => panic!("a message gives no other event"),
        };
        Some(description)
    }

    #[test]
    fn shortcuts_follow_the_layout() {
        // A French A is where the American Q is, whose scan code is 0x10.
        let messages = [
            message(WM_KEYDOWN, VK_CONTROL, 0x001D_0001),
            message(WM_KEYDOWN, 'A' as usize, 0x0010_0001),
            message(WM_CHAR, 1, 0x0010_0001),
        ];
        assert_eq!(describe(&messages), ["Ctrl('a')"]);
    }

    #[test]
    fn altgr_types_a_sign() {
        // AltGr comes as Ctrl and the right-hand Alt.
        let messages = [
            message(WM_KEYDOWN, VK_CONTROL, 0x001D_0001),
            message(WM_KEYDOWN, VK_ALT, 0x2138_0001),
            message(WM_KEYDOWN, 'Q' as usize, 0x2010_0001),
            message(WM_CHAR, '@' as usize, 0x2010_0001),
        ];
        assert_eq!(describe(&messages), ["@"]);
    }

    #[test]
    fn alt_closes_with_f4_and_does_nothing_with_a_letter() {
        let alt = message(WM_SYSKEYDOWN, VK_ALT, 0x2038_0001);
        assert_eq!(describe(&[alt, message(WM_SYSKEYDOWN, VK_F4, 0x203E_0001)]), ["close"]);
        let down = message(WM_SYSKEYDOWN, 'R' as usize, 0x2013_0001);
        let typed = message(WM_SYSCHAR, 'r' as usize, 0x2013_0001);
        assert!(describe(&[alt, down, typed]).is_empty());
    }

    #[test]
    fn a_repeat_is_told_from_a_fresh_press() {
        let down = message(WM_KEYDOWN, '1' as usize, 0x0002_0001);
        let typed = message(WM_CHAR, '1' as usize, 0x0002_0001);
        let up = message(WM_KEYUP, '1' as usize, 0);
        assert_eq!(describe(&[down, typed, down, typed, up, down, typed]), ["1", "1 again", "1"]);
    }

    #[test]
    fn no_click_is_lost() {
        let messages = [mouse(WM_LBUTTONDOWN, MK_LBUTTON, 5, 7), mouse(WM_LBUTTONUP, NO_BUTTON, 5, 7), LEAVE];
        assert_eq!(describe(&messages), ["Press(Left) 5,7", "Release(Left) 5,7", "gone"]);
    }

    #[test]
    fn a_drag_goes_on_outside_the_window() {
        let messages =
            [mouse(WM_LBUTTONDOWN, MK_LBUTTON, 5, 7), mouse(WM_MOUSEMOVE, MK_LBUTTON, -2, 7), LEAVE];
        assert_eq!(describe(&messages), ["Press(Left) 5,7", "Move -2,7"]);
    }

    #[test]
    fn a_drag_whose_release_was_lost_ends() {
        let messages = [
            mouse(WM_LBUTTONDOWN, MK_LBUTTON, 5, 7),
            mouse(WM_MOUSEMOVE, NO_BUTTON, 8, 0),
            mouse(WM_MOUSEMOVE, NO_BUTTON, 9, 0),
        ];
        assert_eq!(describe(&messages), ["Press(Left) 5,7", "gone", "Move 9,0"]);
    }

    #[test]
    fn a_still_mouse_does_not_move() {
        let messages = [5, 5, 6].map(|x| mouse(WM_MOUSEMOVE, NO_BUTTON, x, 0));
        assert_eq!(describe(&messages), ["Move 6,0"]);
    }

    #[test]
    fn a_click_after_a_single_move_keeps_that_move() {
        let messages = [
            mouse(WM_MOUSEMOVE, NO_BUTTON, 5, 7),
            mouse(WM_LBUTTONDOWN, MK_LBUTTON, 5, 7),
            mouse(WM_LBUTTONUP, NO_BUTTON, 5, 7),
        ];
        assert_eq!(describe(&messages), ["Move 5,7", "Press(Left) 5,7", "Release(Left) 5,7"]);
    }

    #[test]
    fn no_notch_is_lost() {
        let up = "Wheel { up: true } 0,0";
        let down = "Wheel { up: false } 0,0";
        assert_eq!(describe(&[240, 60, 60, -120].map(wheel)), [up, up, up, down]);
    }
}
