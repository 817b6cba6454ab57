//! Reads the mouse on X11.
//!
//! minifb only lets the buttons be polled, which loses short clicks such as a touchpad's tap. The XInput 2 extension
//! reports every press to our own connection instead.

use anyhow::Result;
use x11rb::protocol::Event as X11Event;
use x11rb::protocol::xinput::{self, ButtonPressEvent, ConnectionExt as _, Fp1616, LeaveEvent, XIEventMask};
use x11rb::protocol::xproto::{ModMask, Window as WindowId};
use x11rb::rust_connection::RustConnection;

use crate::app::{Gesture, MouseButton};
use crate::geom::WindowPos;
use crate::host::desktop::interface::DesktopEvent;
use crate::host::keyboard::Modifiers;

// X11 numbers the buttons, and reports each notch of a wheel as a click of a further button.
const LEFT_BUTTON: u32 = 1;
const MIDDLE_BUTTON: u32 = 2;
const RIGHT_BUTTON: u32 = 3;
const WHEEL_UP: u32 = 4;
const WHEEL_DOWN: u32 = 5;
const WHEEL_LEFT: u32 = 6;
const WHEEL_RIGHT: u32 = 7;

/// A connection must say which version of XInput it speaks before it may use any.
pub fn enable_xinput(connection: &RustConnection) -> Result<()> {
    connection.xinput_xi_query_version(2, 0)?.reply()?;
    Ok(())
}

pub fn select_events(connection: &RustConnection, window: WindowId) -> Result<()> {
    let kinds =
        XIEventMask::BUTTON_PRESS | XIEventMask::BUTTON_RELEASE | XIEventMask::MOTION | XIEventMask::LEAVE;
    let mask = xinput::EventMask { deviceid: xinput::Device::ALL_MASTER.into(), mask: vec![kinds] };
    connection.xinput_xi_select_events(window, &[mask])?.check()?;
    Ok(())
}

/// Returns `None` for an event that is not the mouse's, or that means nothing to the app.
pub fn translate(event: &X11Event) -> Option<DesktopEvent> {
    match event {
        X11Event::XinputMotion(motion) => Some(mouse_event(Gesture::Move, motion)),
        X11Event::XinputButtonPress(press) => {
            let gesture = gesture_for_press(press.detail)?;
            Some(mouse_event(gesture, press))
        }
        X11Event::XinputButtonRelease(release) => {
            let button = button_for_number(release.detail)?;
            Some(mouse_event(Gesture::Release(button), release))
        }
        X11Event::XinputLeave(leave) if has_really_left(leave) => Some(DesktopEvent::MouseGone),
        _ => None,
    }
}

fn gesture_for_press(button_number: u32) -> Option<Gesture> {
    match button_number {
        WHEEL_UP => Some(Gesture::Wheel { up: true }),
        WHEEL_DOWN => Some(Gesture::Wheel { up: false }),
        WHEEL_LEFT => Some(Gesture::Sideways { right: false }),
        WHEEL_RIGHT => Some(Gesture::Sideways { right: true }),
        _ => button_for_number(button_number).map(Gesture::Press),
    }
}

fn button_for_number(button_number: u32) -> Option<MouseButton> {
    match button_number {
        LEFT_BUTTON => Some(MouseButton::Left),
        MIDDLE_BUTTON => Some(MouseButton::Middle),
        RIGHT_BUTTON => Some(MouseButton::Right),
        _ => None,
    }
}

/// A drag goes on outside the window, and a window manager's grab is reported as leaving though the mouse stays.
fn has_really_left(leave: &LeaveEvent) -> bool {
    let is_dragging = leave.buttons.iter().any(|&button_bits| button_bits != 0);
    !is_dragging && leave.mode != xinput::NotifyMode::GRAB
}

/// Motions and releases have the same type as presses.
fn mouse_event(gesture: Gesture, event: &ButtonPressEvent) -> DesktopEvent {
    let is_held = |modifier: ModMask| event.mods.effective & u32::from(modifier) != 0;
    DesktopEvent::Mouse {
        gesture,
        at: WindowPos { x: whole_pixels(event.event_x), y: whole_pixels(event.event_y) },
        modifiers: Modifiers { shift: is_held(ModMask::SHIFT), ctrl: is_held(ModMask::CONTROL) },
    }
}

/// XInput's coordinates have 16 bits of fraction.
fn whole_pixels(coordinate: Fp1616) -> i32 {
    coordinate >> 16
}
