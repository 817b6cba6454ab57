//! Describes the window to the window manager: its class, its process, its icon and the limits of its size.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::properties::WmSizeHints;
use x11rb::protocol::Event as X11Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt as _, CreateNotifyEvent, EventMask, PropMode, Screen,
    Window as WindowId,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::geom::Size;
use crate::host::desktop::icon;
use crate::monitor::{MAX_SIZE, MIN_SIZE};

/// The class holds two names, by which a desktop finds the program's launcher and the user's rules for its windows.
const CLASS: &[u8] = b"life13h\0life13h\0";
const ICON_SIDE: usize = 48;
/// A window that is created later than this after ours was asked for is taken to be another program's.
const MAX_CREATION_DELAY: Duration = Duration::from_secs(2);

x11rb::atom_manager! {
    PropertyAtoms: PropertyAtomsCookie {
        _NET_WM_ICON,
        _NET_WM_PID,
    }
}

pub fn set_all(connection: &RustConnection, window: WindowId) -> Result<()> {
    let atoms = PropertyAtoms::new(connection)?.reply()?;
    let mode = PropMode::REPLACE;
    set_class(connection, window)?;

    // With the process and its machine, a window manager can offer to end a program that does not answer.
    connection.change_property32(
        mode,
        window,
        atoms._NET_WM_PID,
        AtomEnum::CARDINAL,
        &[std::process::id()],
    )?;
    let host_name = gethostname::gethostname();
    let host_name = host_name.as_encoded_bytes();
    connection.change_property8(mode, window, AtomEnum::WM_CLIENT_MACHINE, AtomEnum::STRING, host_name)?;

    // An icon is its width, its height and then its pixels.
    let mut icon_words = vec![ICON_SIDE as u32, ICON_SIDE as u32];
    icon_words.extend(icon::pixels(ICON_SIDE));
    connection.change_property32(mode, window, atoms._NET_WM_ICON, AtomEnum::CARDINAL, &icon_words)?;

    let mut size_hints = WmSizeHints::new();
    size_hints.min_size = Some((MIN_SIZE.width as i32, MIN_SIZE.height as i32));
    size_hints.max_size = Some((MAX_SIZE.width as i32, MAX_SIZE.height as i32));
    size_hints.set_normal_hints(connection, window)?;
    Ok(())
}

fn set_class(connection: &RustConnection, window: WindowId) -> Result<()> {
    connection
        .change_property8(PropMode::REPLACE, window, AtomEnum::WM_CLASS, AtomEnum::STRING, CLASS)?
        .check()?;
    Ok(())
}

/// Starts a thread that sets the class of minifb's window the moment that window is created.
///
/// minifb shows its window before we learn its id, and some window managers read the class only when a window is
/// first shown. So the thread watches all new windows, and knows ours by its size and position.
pub fn set_class_on_creation(screen: &Screen, size: Size) -> Result<()> {
    let (connection, _) = x11rb::connect(None)?;
    let attributes = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
    connection.change_window_attributes(screen.root, &attributes)?.check()?;

    let screen_size = Size::new(screen.width_in_pixels.into(), screen.height_in_pixels.into());
    let deadline = Instant::now() + MAX_CREATION_DELAY;
    thread::spawn(move || {
        while let Ok(event) = connection.wait_for_event()
            && Instant::now() < deadline
        {
            if let X11Event::CreateNotify(creation) = event
                && is_minifb_window(&creation, size, screen_size)
            {
                let _ = set_class(&connection, creation.window);
                break;
            }
        }
    });
    Ok(())
}

/// minifb creates its window in the middle of the screen.
fn is_minifb_window(creation: &CreateNotifyEvent, size: Size, screen_size: Size) -> bool {
    let centred_x = screen_size.width.saturating_sub(size.width) / 2;
    let centred_y = screen_size.height.saturating_sub(size.height) / 2;
    Size::new(creation.width.into(), creation.height.into()) == size
        && u32::try_from(creation.x) == Ok(centred_x)
        && u32::try_from(creation.y) == Ok(centred_y)
}
