//! Enters and leaves full screen on X11.
//!
//! A window manager does this on request, as the Extended Window Manager Hints (EWMH) describe. Where there is no
//! window manager, we move and resize the window ourselves.

use anyhow::Result;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _, EventMask, Window as WindowId,
};
use x11rb::rust_connection::RustConnection;

/// A window has only a few states, such as "maximised" and "above", so this many is plenty to read.
const MAX_WINDOW_STATES: u32 = 64;
/// A request says with this that it comes from an ordinary program, and not from a taskbar.
const SOURCE_IS_APPLICATION: u32 = 1;

x11rb::atom_manager! {
    FullScreenAtoms: FullScreenAtomsCookie {
        _NET_SUPPORTING_WM_CHECK,
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
    }
}

pub struct FullScreenSwitch {
    atoms: FullScreenAtoms,
    root: WindowId,
    window: WindowId,
    /// Where the window was before we made it fill the screen ourselves.
    windowed_geometry: Option<ConfigureWindowAux>,
}

impl FullScreenSwitch {
    pub fn new(connection: &RustConnection, root: WindowId, window: WindowId) -> Result<Self> {
        let atoms = FullScreenAtoms::new(connection)?.reply()?;
        Ok(Self { atoms, root, window, windowed_geometry: None })
    }

    pub fn is_full_screen(&self, connection: &RustConnection) -> Result<bool> {
        if self.windowed_geometry.is_some() {
            return Ok(true);
        }
        let property = self.atoms._NET_WM_STATE;
        let request =
            connection.get_property(false, self.window, property, AtomEnum::ATOM, 0, MAX_WINDOW_STATES)?;
        let reply = request.reply()?;
        let Some(mut states) = reply.value32() else { return Ok(false) };
        Ok(states.any(|state| state == self.atoms._NET_WM_STATE_FULLSCREEN))
    }

    pub fn has_window_manager(&self, connection: &RustConnection) -> Result<bool> {
        let property = self.atoms._NET_SUPPORTING_WM_CHECK;
        let request = connection.get_property(false, self.root, property, AtomEnum::WINDOW, 0, 1)?;
        Ok(request.reply()?.value_len > 0)
    }

    pub fn ask_window_manager(&self, connection: &RustConnection, is_full_screen: bool) -> Result<()> {
        // The action 1 adds a state to the window, and 0 removes it.
        let action = u32::from(is_full_screen);
        let data = [action, self.atoms._NET_WM_STATE_FULLSCREEN, 0, SOURCE_IS_APPLICATION, 0];
        let message = ClientMessageEvent::new(32, self.window, self.atoms._NET_WM_STATE, data);
        let event_mask = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        connection.send_event(false, self.root, event_mask, message)?;
        Ok(())
    }

    /// Enters or leaves full screen with no window manager's help, and returns whether that changed anything.
    pub fn resize_window(&mut self, connection: &RustConnection, is_full_screen: bool) -> Result<bool> {
        if is_full_screen == self.windowed_geometry.is_some() {
            return Ok(false);
        }
        if let Some(windowed_geometry) = self.windowed_geometry.take() {
            connection.configure_window(self.window, &windowed_geometry)?;
        } else {
            self.windowed_geometry = Some(geometry_of(connection, self.window)?);
            connection.configure_window(self.window, &geometry_of(connection, self.root)?)?;
        }
        Ok(true)
    }
}

fn geometry_of(connection: &RustConnection, window: WindowId) -> Result<ConfigureWindowAux> {
    let geometry = connection.get_geometry(window)?.reply()?;
    Ok(ConfigureWindowAux::new()
        .x(i32::from(geometry.x))
        .y(i32::from(geometry.y))
        .width(u32::from(geometry.width))
        .height(u32::from(geometry.height)))
}
