//! Drops a file on the window. The test plays the part of a file manager, as the XDND specification describes it.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, PropMode, Window as WindowId,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::common::eventually;
use crate::desktop::{Desktop, X11Client};
use crate::window::Window;

const XDND_VERSION: u32 = 5;

fn read_property(client: &X11Client, window: WindowId, name: &str) -> Option<u32> {
    let request = client.connection.get_property(false, window, client.atom(name), AtomEnum::ANY, 0, 1);
    request.ok()?.reply().ok()?.value32()?.next()
}

fn drop_address(client: &X11Client, target: WindowId, address: &str) {
    let connection = &client.connection;
    let source = client.own_selection("XdndSelection");
    eventually("the window to take drops", || read_property(client, target, "XdndAware"));
    // GNOME and KDE on Wayland send to the window itself, even if it names a proxy.
    for (name, data) in [
        ("XdndEnter", [source, XDND_VERSION << 24, client.atom("text/uri-list"), 0, 0]),
        ("XdndPosition", [source, 0, 0, 0, client.atom("XdndActionCopy")]),
        ("XdndDrop", [source, 0, 0, 0, 0]),
    ] {
        let message = ClientMessageEvent::new(32, target, client.atom(name), data);
        connection.send_event(false, target, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    let request = eventually("the request for the file", || match connection.poll_for_event().unwrap()? {
        Event::SelectionRequest(request) => Some(request),
        _ => None,
    });
    let list = format!("{address}\r\n");
    connection
        .change_property8(
            PropMode::REPLACE,
            request.requestor,
            request.property,
            request.target,
            list.as_bytes(),
        )
        .unwrap();
    client.confirm(&request);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_dropped_file_opens() {
    let desktop = Desktop::new();
    desktop.folder.write("a line.rle", "7o!");
    let window = Window::open(&desktop, "--seed 1 --paused");
    let client = X11Client::connect(&desktop);
    let address = format!("file://{}", desktop.folder.path("a%20line.rle").display());
    drop_address(&client, window.id, &address);
    window.wait_for_new_title("life13h - Seed 1");
    assert_eq!(window.quit()["population"], 7);
}
