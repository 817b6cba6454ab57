//! Receives a file that is dropped on the window, by X11's drag-and-drop protocol, XDND.
//!
//! The source is the program that the file is dragged from. The exchange with it goes like this:
//!
//! ```text
//! source                 this program
//! XdndPosition     ->                       The mouse is over the window.
//!                  <-    XdndStatus         We would accept a drop.
//! XdndDrop         ->                       The button is released.
//!                  <-    ConvertSelection   We ask for the list of files.
//! SelectionNotify  ->                       The list is ready, in a property.
//!                  <-    XdndFinished
//! ```
//!
//! SelectionNotify goes to the connection that created the window which asked for the list. The real window is
//! minifb's, so we ask from a hidden window of our own.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt as _, CreateWindowAux, EventMask, PropMode,
    Window as WindowId, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT};

use crate::file_address;

const XDND_VERSION: u32 = 5;
/// How much of the list of files is read, in words of four bytes. Only the first file is needed.
const MAX_LIST_WORDS: u32 = 4096;
const WILL_ACCEPT: u32 = 1;

x11rb::atom_manager! {
    XdndAtoms: XdndAtomsCookie {
        XdndAware, XdndPosition, XdndStatus, XdndDrop, XdndFinished, XdndSelection, XdndActionCopy,
        UriList: b"text/uri-list",
    }
}

pub struct DropTarget {
    atoms: XdndAtoms,
    window: WindowId,
    requestor: WindowId,
    /// The source of the last drop, which must be told when we have the file.
    source: Option<WindowId>,
}

impl DropTarget {
    pub fn new(connection: &RustConnection, root: WindowId, window: WindowId) -> Result<Self> {
        let atoms = XdndAtoms::new(connection)?.reply()?;
        let requestor = create_hidden_window(connection, root)?;
        connection.change_property32(
            PropMode::REPLACE,
            window,
            atoms.XdndAware,
            AtomEnum::ATOM,
            &[XDND_VERSION],
        )?;
        Ok(Self { atoms, window, requestor, source: None })
    }

    /// Answers a message from the source.
    pub fn on_message(&mut self, connection: &RustConnection, message: &ClientMessageEvent) -> Result<()> {
        let atoms = &self.atoms;
        if message.type_ == atoms.XdndPosition {
            let [source, ..] = message.data.as_data32();
            let status = [self.window, WILL_ACCEPT, 0, 0, atoms.XdndActionCopy];
            send_message(connection, source, atoms.XdndStatus, status)?;
        } else if message.type_ == atoms.XdndDrop {
            let [source, _, time, ..] = message.data.as_data32();
            self.source = Some(source);
            connection.convert_selection(
                self.requestor,
                atoms.XdndSelection,
                atoms.UriList,
                self.list_property(),
                time,
            )?;
            connection.flush()?;
        }
        Ok(())
    }

    /// Reads the list of files once it is ready, and returns the first, if there is any.
    pub fn finish_drop(&self, connection: &RustConnection) -> Result<Option<PathBuf>> {
        let Some(source) = self.source else { return Ok(None) };
        let request = connection.get_property(
            true,
            self.requestor,
            self.list_property(),
            AtomEnum::ANY,
            0,
            MAX_LIST_WORDS,
        )?;
        let path = first_file(&request.reply()?.value);
        let was_accepted = u32::from(path.is_some());
        let outcome = [self.window, was_accepted, self.atoms.XdndActionCopy, 0, 0];
        send_message(connection, source, self.atoms.XdndFinished, outcome)?;
        Ok(path)
    }

    /// The source puts the list in this property of the requestor. Any name would do.
    fn list_property(&self) -> Atom {
        self.atoms.XdndSelection
    }
}

fn create_hidden_window(connection: &RustConnection, root: WindowId) -> Result<WindowId> {
    let window = connection.generate_id()?;
    let corner = 0;
    let side = 1;
    let border_width = 0;
    connection.create_window(
        COPY_DEPTH_FROM_PARENT,
        window,
        root,
        corner,
        corner,
        side,
        side,
        border_width,
        WindowClass::INPUT_ONLY,
        COPY_FROM_PARENT,
        &CreateWindowAux::new(),
    )?;
    Ok(window)
}

fn send_message(connection: &RustConnection, source: WindowId, kind: Atom, data: [u32; 5]) -> Result<()> {
    let message = ClientMessageEvent::new(32, source, kind, data);
    connection.send_event(false, source, EventMask::NO_EVENT, message)?;
    connection.flush()?;
    Ok(())
}

/// The list has an address on each line, such as `file:///tmp/a%20b.rle`.
fn first_file(list: &[u8]) -> Option<PathBuf> {
    let mut lines = list.split(|byte| b"\r\n\0".contains(byte));
    let path = lines.find_map(file_address::path_in)?;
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
