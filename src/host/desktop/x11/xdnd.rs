//! Takes a file that is dropped on the X11 window.
//!
//! Messages for a window go to the connection that made it, which is minifb's. So the window names one of our own
//! as its proxy, and the source of the drag talks to that.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt as _, CreateWindowAux, EventMask, PropMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::file_address;

const VERSION: u32 = 5;
/// In words of four bytes, which is plenty for the first path of a list.
const LONGEST_LIST: u32 = 4096;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndAware, XdndProxy, XdndPosition, XdndStatus, XdndDrop, XdndFinished, XdndSelection, XdndActionCopy,
        UriList: b"text/uri-list",
    }
}

pub struct DropTarget {
    atoms: Atoms,
    window: u32,
    proxy: u32,
    /// The window that the last drop came from.
    source: u32,
}

impl DropTarget {
    pub fn new(connection: &RustConnection, root: u32, window: u32) -> Result<Self> {
        let (atoms, proxy) = (Atoms::new(connection)?.reply()?, connection.generate_id()?);
        connection.create_window(
            0,
            proxy,
            root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &CreateWindowAux::new(),
        )?;
        for each in [window, proxy] {
            connection.change_property32(
                PropMode::REPLACE,
                each,
                atoms.XdndProxy,
                AtomEnum::WINDOW,
                &[proxy],
            )?;
            connection.change_property32(
                PropMode::REPLACE,
                each,
                atoms.XdndAware,
                AtomEnum::ATOM,
                &[VERSION],
            )?;
        }
        Ok(Self { atoms, window, proxy, source: 0 })
    }

    /// Answers the source, and returns the file once it has come.
    pub fn hear(&mut self, connection: &RustConnection, event: &Event) -> Result<Option<PathBuf>> {
        let Self { atoms, window, proxy, .. } = *self;
        let tell = |source: u32, kind: Atom, data: [u32; 5]| {
            connection.send_event(
                false,
                source,
                EventMask::NO_EVENT,
                ClientMessageEvent::new(32, source, kind, data),
            )
        };
        let mut dropped = None;
        match event {
            Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                tell(message.data.as_data32()[0], atoms.XdndStatus, [window, 1, 0, 0, atoms.XdndActionCopy])?;
            }
            Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                let [source, _, time, ..] = message.data.as_data32();
                connection.convert_selection(
                    proxy,
                    atoms.XdndSelection,
                    atoms.UriList,
                    atoms.XdndSelection,
                    time,
                )?;
                self.source = source;
            }
            Event::SelectionNotify(_) => {
                let list = connection
                    .get_property(true, proxy, atoms.XdndSelection, AtomEnum::ANY, 0, LONGEST_LIST)?
                    .reply()?;
                dropped = first_file(&list.value);
                tell(
                    self.source,
                    atoms.XdndFinished,
                    [window, dropped.is_some().into(), atoms.XdndActionCopy, 0, 0],
                )?;
            }
            _ => {}
        }
        connection.flush()?;
        Ok(dropped)
    }
}

/// Of a list of addresses such as `file:///tmp/a%20b.rle`.
fn first_file(list: &[u8]) -> Option<PathBuf> {
    let path = list.split(|byte| b"\r\n\0".contains(byte)).find_map(file_address::path_in)?;
    Some(OsString::from_vec(path).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_file_is_found_however_it_is_spelt() {
        for list in [
            "file:///tmp/a%20%C3%A9.rle\r\nfile:///b\r\n",
            "#x\r\nfile://desk/tmp/a é.rle",
            "file:/tmp/a é.rle\0",
        ] {
            assert_eq!(first_file(list.as_bytes()), Some("/tmp/a é.rle".into()), "{list}");
        }
        assert_eq!(first_file(b"https://example.org/a.rle"), None);
    }
}
