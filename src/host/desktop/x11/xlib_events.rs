//! Copies the events that only minifb's connection gets: the mouse's buttons, and messages from other programs.
//!
//! minifb discards the messages, and only lets the buttons be polled, which loses short clicks such as a touchpad's tap.
//! XDND lets a window name a proxy to get its messages instead, but GNOME and KDE on Wayland ignore that. So this hooks
//! the function with which Xlib decodes events. The mouse's moves come the same way, to stay in order with its clicks.

#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ffi::c_int;

use anyhow::{Result, bail, ensure};
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle, XlibDisplayHandle};
use x11_dl::xlib::{self, Display, XEvent, XWindowAttributes, Xlib, xEvent};
use x11rb::protocol::xproto::Window as WindowId;

/// An event of the core protocol, as it came from the server.
pub type EventBytes = [u8; 32];

type Decoder = unsafe extern "C" fn(*mut Display, *mut XEvent, *mut xEvent) -> c_int;

const COPIED_KINDS: [c_int; 5] =
    [xlib::ClientMessage, xlib::ButtonPress, xlib::ButtonRelease, xlib::MotionNotify, xlib::LeaveNotify];

// Xlib decodes on the window's own thread, while minifb is asked for events.
thread_local! {
    /// Xlib has a single decoder for every event of the core protocol.
    static XLIB_DECODER: Cell<Option<Decoder>> = const { Cell::new(None) };
    static EVENTS: RefCell<Vec<EventBytes>> = RefCell::default();
}

pub fn start_copying(window: &minifb::Window, id: WindowId) -> Result<()> {
    let Ok(RawDisplayHandle::Xlib(XlibDisplayHandle { display: Some(display), .. })) =
        window.display_handle().map(|handle| handle.as_raw())
    else {
        bail!("the window has no X11 display");
    };
    let display = display.as_ptr().cast();
    let library = Xlib::open()?;
    for kind in COPIED_KINDS {
        // SAFETY: the display is open for as long as the window is, and the hook has the required signature.
        let decoder = unsafe { (library.XESetWireToEvent)(display, kind, Some(copy_and_decode)) };
        XLIB_DECODER.set(decoder);
    }

    // minifb asks the server for the buttons, but not for the moves.
    // SAFETY: the attributes are numbers and pointers, which may all be zero.
    let mut attributes: XWindowAttributes = unsafe { std::mem::zeroed() };
    // SAFETY: the window belongs to the display, and the attributes outlive the call.
    let status = unsafe { (library.XGetWindowAttributes)(display, id.into(), &mut attributes) };
    ensure!(status != 0, "the window's attributes cannot be read");
    let mask = attributes.your_event_mask | xlib::PointerMotionMask | xlib::LeaveWindowMask;
    // SAFETY: the window belongs to the display.
    unsafe {
        (library.XSelectInput)(display, id.into(), mask);
        (library.XFlush)(display);
    }
    Ok(())
}

/// Returns the events that have come since the last call.
pub fn take_all() -> Vec<EventBytes> {
    EVENTS.take()
}

/// # Safety
/// Only Xlib may call this, with an event as it came from the server.
unsafe extern "C" fn copy_and_decode(
    display: *mut Display,
    decoded: *mut XEvent,
    wire: *mut xEvent,
) -> c_int {
    // SAFETY: every event of the core protocol is 32 bytes long.
    let bytes = unsafe { wire.cast::<EventBytes>().read() };
    EVENTS.with_borrow_mut(|events| events.push(bytes));
    let Some(decoder) = XLIB_DECODER.get() else { return 0 };
    // SAFETY: the arguments are passed on as they came.
    unsafe { decoder(display, decoded, wire) }
}
