//! The desktop on X11.
//!
//! X11 lets any connection listen to a window and draw in it. So this module does its work through a connection of
//! its own, beside minifb's. Only [`xlib_events`] has to use minifb's.

mod full_screen;
mod mouse;
mod painter;
mod patches;
mod properties;
mod xdnd;
mod xlib_events;

use std::ffi::c_int;
use std::io::{self, Write};

use anyhow::{Context, Result, bail, ensure};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11_dl::xlib::{Display, Xlib};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event as X11Event;
use x11rb::protocol::xinerama::{ConnectionExt as _, ScreenInfo};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt as _, EventMask, MapState, Screen, Window as WindowId,
};
use x11rb::rust_connection::RustConnection;

use self::full_screen::FullScreenSwitch;
use self::painter::Painter;
use self::xdnd::DropTarget;
use super::interface::{Desktop, DesktopEvent, STANDARD_DPI};
use crate::geom::Size;
use crate::host::ending;

/// How much of the desktop's settings is read, in words of four bytes.
const MAX_RESOURCE_WORDS: u32 = 1 << 16;

pub struct X11 {
    connection: RustConnection,
    screen: Screen,
    window: Option<AttachedWindow>,
    /// These events are for changes that we made ourselves, and that the server will not report.
    pending_events: Vec<DesktopEvent>,
}

struct AttachedWindow {
    id: WindowId,
    painter: Painter,
    full_screen: FullScreenSwitch,
    drop_target: DropTarget,
}

impl X11 {
    /// The X11 screen spans all the monitors together. The Xinerama extension lists them, with the primary one first.
    fn main_monitor(&self) -> Option<ScreenInfo> {
        let reply = self.connection.xinerama_query_screens().ok()?.reply().ok()?;
        reply.screen_info.into_iter().next()
    }

    /// Reads the setting by which desktops scale their text.
    fn text_dpi(&self) -> Option<f32> {
        let root = self.screen.root;
        let property = AtomEnum::RESOURCE_MANAGER;
        let request =
            self.connection.get_property(false, root, property, AtomEnum::STRING, 0, MAX_RESOURCE_WORDS);
        let resources = request.ok()?.reply().ok()?.value;
        let resources = String::from_utf8_lossy(&resources);
        resources.lines().find_map(|line| line.strip_prefix("Xft.dpi:")?.trim().parse().ok())
    }
}

impl Desktop for X11 {
    /// The checks here give clear errors where minifb would fail obscurely, or crash.
    fn connect() -> Result<Self> {
        let (connection, screen_number) = x11rb::connect(None)?;
        let screen = connection.setup().roots[screen_number].clone();
        let depth = screen.root_depth;
        ensure!(depth == 24 || depth == 32, "it has {depth}-bit colour, and 24 bits are needed");
        Ok(Self { connection, screen, window: None, pending_events: Vec::new() })
    }

    fn screen_size(&self) -> Option<Size> {
        let size = match self.main_monitor() {
            Some(monitor) => Size::new(monitor.width.into(), monitor.height.into()),
            None => Size::new(self.screen.width_in_pixels.into(), self.screen.height_in_pixels.into()),
        };
        Some(size)
    }

    fn scale_factor(&self) -> f32 {
        self.text_dpi().unwrap_or(STANDARD_DPI) / STANDARD_DPI
    }

    fn before_window_opens(&self, size: Size) {
        // If this fails, the window still gets its class with its other properties.
        let _ = properties::set_class_on_creation(&self.screen, size);
    }

    fn attach(&mut self, window: &minifb::Window) -> Result<()> {
        let Ok(RawWindowHandle::Xlib(handle)) = window.window_handle().map(|handle| handle.as_raw()) else {
            bail!("the window is not an X11 window");
        };
        let id = handle.window as WindowId;
        let connection = &self.connection;
        install_lost_display_handler()?;
        xlib_events::start_copying(window, id)?;
        let event_mask = EventMask::EXPOSURE | EventMask::PROPERTY_CHANGE;
        connection.change_window_attributes(id, &ChangeWindowAttributesAux::new().event_mask(event_mask))?;
        self.window = Some(AttachedWindow {
            id,
            painter: Painter::new(connection, id, self.screen.root_depth)?,
            full_screen: FullScreenSwitch::new(connection, self.screen.root, id)?,
            drop_target: DropTarget::new(connection, self.screen.root, id)?,
        });
        properties::set_all(connection, id)?;
        connection.flush()?;
        Ok(())
    }

    fn show_changes(&mut self, size: Size, pixels: &[u32], was_exposed: bool) -> bool {
        let Some(window) = &mut self.window else { return false };
        window.painter.send_changes(&self.connection, size, pixels, was_exposed)
    }

    fn is_shown(&self) -> bool {
        let Some(window) = &self.window else { return false };
        let Ok(request) = self.connection.get_window_attributes(window.id) else { return false };
        request.reply().is_ok_and(|attributes| attributes.map_state == MapState::VIEWABLE)
    }

    fn set_full_screen(&mut self, is_full_screen: bool) -> Result<()> {
        let window = self.window.as_mut().context("there is no window")?;
        let switch = &mut window.full_screen;
        if switch.has_window_manager(&self.connection)? {
            switch.ask_window_manager(&self.connection, is_full_screen)?;
        } else if switch.resize_window(&self.connection, is_full_screen)? {
            self.pending_events.push(DesktopEvent::FullScreen(is_full_screen));
        }
        self.connection.flush()?;
        Ok(())
    }

    fn poll(&mut self) -> Vec<DesktopEvent> {
        let mut events = std::mem::take(&mut self.pending_events);
        let Some(window) = &mut self.window else { return events };
        for bytes in xlib_events::take_all() {
            if let Ok(x11_event) = self.connection.parse_event(&bytes) {
                events.extend(window.on_event(&self.connection, &x11_event));
            }
        }
        while let Ok(Some(x11_event)) = self.connection.poll_for_event() {
            events.extend(window.on_event(&self.connection, &x11_event));
        }
        events
    }
}

impl AttachedWindow {
    fn on_event(&mut self, connection: &RustConnection, event: &X11Event) -> Option<DesktopEvent> {
        match event {
            X11Event::Expose(_) => Some(DesktopEvent::Exposed),
            // The window manager changes a property when the window enters or leaves full screen.
            X11Event::PropertyNotify(_) => {
                let is_full_screen = self.full_screen.is_full_screen(connection).ok()?;
                Some(DesktopEvent::FullScreen(is_full_screen))
            }
            X11Event::ClientMessage(message) => {
                // A drag whose source cannot be answered comes to nothing, which the user can see.
                let _ = self.drop_target.on_message(connection, message);
                None
            }
            X11Event::SelectionNotify(_) => {
                let path = self.drop_target.finish_drop(connection).ok()?;
                path.map(DesktopEvent::Dropped)
            }
            _ => mouse::translate(event),
        }
    }
}

/// When minifb's connection breaks, as it does at a logout, Xlib calls a handler and then exits with status 1. That
/// handler is the last chance to save.
#[allow(unsafe_code)]
fn install_lost_display_handler() -> Result<()> {
    extern "C" fn on_lost_display(_: *mut Display) -> c_int {
        ending::wind_up();
        let _ = writeln!(io::stderr(), "life13h: the connection to the display was lost");
        0
    }

    let xlib = Xlib::open()?;
    // SAFETY: the handler has the required signature, and makes no call to Xlib.
    unsafe { (xlib.XSetIOErrorHandler)(Some(on_lost_display)) };
    Ok(())
}
