//! Windows and macOS, with only what minifb offers.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use minifb::{MouseButton, MouseMode, Window};

use super::{DesktopEvent, Modifiers};
use crate::app::{Button, Gesture};
use crate::geom::{Size, WindowPos};

const BUTTONS: [(MouseButton, Button); 3] = [
    (MouseButton::Left, Button::Left),
    (MouseButton::Middle, Button::Middle),
    (MouseButton::Right, Button::Right),
];
/// What minifb reports for one notch of the wheel.
const NOTCH: f32 = if cfg!(windows) { 12.0 } else { 2.0 };
const REPAINT_INTERVAL: Duration = Duration::from_millis(300);

pub struct Desktop {
    at: Option<WindowPos>,
    down: [bool; 3],
    /// Parts of a notch, across and up.
    wheel: [f32; 2],
    repainted: Instant,
}

impl Desktop {
    /// Often enough to catch a touchpad's tap.
    pub const POLL_INTERVAL: Duration = Duration::from_millis(2);

    pub fn connect() -> Result<Self> {
        Ok(Self { at: None, down: [false; 3], wheel: [0.0; 2], repainted: Instant::now() })
    }

    pub fn screen_size(&self) -> Option<Size> {
        None
    }

    pub fn adopt(&mut self, _window: &Window) -> Result<()> {
        Ok(())
    }

    /// minifb presents only whole pictures.
    pub fn patch(&mut self, _size: Size, _pixels: &[u32], _is_lost: bool) -> bool {
        false
    }

    pub fn is_shown(&self) -> bool {
        true
    }

    pub fn set_full_screen(&mut self, _fills: bool) -> Result<()> {
        bail!("use the window's own maximise button")
    }

    pub fn poll(&mut self, window: &Window, modifiers: Modifiers) -> Vec<DesktopEvent> {
        let mut events = Vec::new();
        if self.repainted.elapsed() > REPAINT_INTERVAL {
            self.repainted = Instant::now();
            events.push(DesktopEvent::Exposed);
        }
        let now = window
            .get_unscaled_mouse_pos(MouseMode::Discard)
            .map(|(x, y)| WindowPos { x: x as i32, y: y as i32 });
        let before = std::mem::replace(&mut self.at, now);
        // A button that is let go outside the window can stick, so leaving ends whatever it was doing.
        let Some(at) = now else {
            events.extend(before.map(|_| DesktopEvent::MouseGone));
            return events;
        };
        let mut gestures = Vec::from_iter((before != now).then_some(Gesture::Move));
        for (down, (code, button)) in self.down.iter_mut().zip(BUTTONS) {
            if std::mem::replace(down, window.get_mouse_down(code)) != *down {
                gestures.push(if *down { Gesture::Press(button) } else { Gesture::Release(button) });
            }
        }
        let (left, up) = window.get_scroll_wheel().unwrap_or_default();
        gestures.extend(notches(&mut self.wheel[0], -left).map(|right| Gesture::Sideways { right }));
        gestures.extend(notches(&mut self.wheel[1], up).map(|up| Gesture::Wheel { up }));
        events.extend(gestures.into_iter().map(|gesture| DesktopEvent::Mouse { gesture, at, modifiers }));
        events
    }
}

/// The whole notches that some more scrolling makes up, each true if it is forward.
fn notches(part: &mut f32, more: f32) -> impl Iterator<Item = bool> + use<> {
    let total = *part + more / NOTCH;
    *part = total.fract();
    std::iter::repeat_n(total > 0.0, total.abs().min(8.0) as usize)
}
