//! Turns X11's mouse events into the app's.

use x11rb::protocol::Event as X11Event;
use x11rb::protocol::xproto::{Button, KeyButMask, LeaveNotifyEvent, NotifyMode};

use crate::app::{Gesture, MouseButton};
use crate::geom::WindowPos;
use crate::host::desktop::interface::DesktopEvent;
use crate::host::keyboard::Modifiers;

// X11 numbers the buttons, and reports each notch of a wheel as a click of a further button.
const LEFT_BUTTON: Button = 1;
const MIDDLE_BUTTON: Button = 2;
const RIGHT_BUTTON: Button = 3;
const WHEEL_UP: Button = 4;
const WHEEL_DOWN: Button = 5;
const WHEEL_LEFT: Button = 6;
const WHEEL_RIGHT: Button = 7;

/// Returns `None` for an event that is not the mouse's, or that means nothing to the app.
pub fn translate(event: &X11Event) -> Option<DesktopEvent> {
    match event {
        X11Event::MotionNotify(motion) => {
            Some(mouse_event(Gesture::Move, motion.event_x, motion.event_y, motion.state))
        }
        X11Event::ButtonPress(press) => {
            let gesture = gesture_for_press(press.detail)?;
            Some(mouse_event(gesture, press.event_x, press.event_y, press.state))
        }
        X11Event::ButtonRelease(release) => {
            let button = button_for_number(release.detail)?;
            Some(mouse_event(Gesture::Release(button), release.event_x, release.event_y, release.state))
        }
        X11Event::LeaveNotify(leave) if has_really_left(leave) => Some(DesktopEvent::MouseGone),
        _ => None,
    }
}

fn gesture_for_press(button_number: Button) -> Option<Gesture> {
    match button_number {
        WHEEL_UP => Some(Gesture::Wheel { up: true }),
        WHEEL_DOWN => Some(Gesture::Wheel { up: false }),
        WHEEL_LEFT => Some(Gesture::Sideways { right: false }),
        WHEEL_RIGHT => Some(Gesture::Sideways { right: true }),
        _ => button_for_number(button_number).map(Gesture::Press),
    }
}

fn button_for_number(button_number: Button) -> Option<MouseButton> {
    match button_number {
        LEFT_BUTTON => Some(MouseButton::Left),
        MIDDLE_BUTTON => Some(MouseButton::Middle),
        RIGHT_BUTTON => Some(MouseButton::Right),
        _ => None,
    }
}

/// A drag goes on outside the window, and a window manager's grab is reported as leaving though the mouse stays.
fn has_really_left(leave: &LeaveNotifyEvent) -> bool {
    let is_dragging = leave.state.intersects(KeyButMask::BUTTON1 | KeyButMask::BUTTON2 | KeyButMask::BUTTON3);
    !is_dragging && leave.mode != NotifyMode::GRAB
}

fn mouse_event(gesture: Gesture, x: i16, y: i16, held: KeyButMask) -> DesktopEvent {
    DesktopEvent::Mouse {
        gesture,
        at: WindowPos { x: x.into(), y: y.into() },
        modifiers: Modifiers {
            shift: held.contains(KeyButMask::SHIFT),
            ctrl: held.contains(KeyButMask::CONTROL),
        },
    }
}
