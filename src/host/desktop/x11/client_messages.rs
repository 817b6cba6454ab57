//! Copies the messages that other programs send to the window.
//!
//! The server delivers those only to the connection that made the window, which is minifb's, and minifb discards
//! them. XDND lets a window name a proxy to get them instead, but GNOME and KDE on Wayland ignore that. So this hooks
//! the function with which Xlib decodes them.

#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ffi::c_int;

use anyhow::{Result, bail};
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle, XlibDisplayHandle};
use x11_dl::xlib::{ClientMessage, Display, XEvent, Xlib, xEvent};
use x11rb::protocol::xproto::ClientMessageEvent;
use x11rb::x11_utils::TryParse;

type Decoder = unsafe extern "C" fn(*mut Display, *mut XEvent, *mut xEvent) -> c_int;

// Xlib decodes on the window's own thread, while minifb is asked for events.
thread_local! {
    static XLIB_DECODER: Cell<Option<Decoder>> = const { Cell::new(None) };
    static MESSAGES: RefCell<Vec<ClientMessageEvent>> = RefCell::default();
}

pub fn install_hook(window: &minifb::Window) -> Result<()> {
    let Ok(RawDisplayHandle::Xlib(XlibDisplayHandle { display: Some(display), .. })) =
        window.display_handle().map(|handle| handle.as_raw())
    else {
        bail!("the window has no X11 display");
    };
    let xlib = Xlib::open()?;
    // SAFETY: the display is open for as long as the window is, and the hook has the required signature.
    let decoder =
        unsafe { (xlib.XESetWireToEvent)(display.as_ptr().cast(), ClientMessage, Some(copy_and_decode)) };
    XLIB_DECODER.set(decoder);
    Ok(())
}

/// Returns the messages that have come since the last call.
pub fn take_all() -> Vec<ClientMessageEvent> {
    MESSAGES.take()
}

/// # Safety
/// Only Xlib may call this, with an event as it came from the server.
unsafe extern "C" fn copy_and_decode(
    display: *mut Display,
    decoded: *mut XEvent,
    wire: *mut xEvent,
) -> c_int {
    // SAFETY: every event of the core protocol is 32 bytes long.
    let bytes = unsafe { wire.cast::<[u8; 32]>().read() };
    if let Ok((message, _)) = ClientMessageEvent::try_parse(&bytes) {
        MESSAGES.with_borrow_mut(|messages| messages.push(message));
    }
    let Some(decoder) = XLIB_DECODER.get() else { return 0 };
    // SAFETY: the arguments are passed on as they came.
    unsafe { decoder(display, decoded, wire) }
}
