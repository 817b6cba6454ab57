//! Sends the changed parts of each picture to the X server.
//!
//! Sending a whole picture costs more than drawing it, and most frames change only a small part.

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ConnectionExt as _, CreateGCAux, Gcontext, ImageFormat, ImageOrder, Window as WindowId,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::patches::ShownPicture;
use crate::geom::Size;

pub struct Painter {
    window: WindowId,
    graphics_context: Gcontext,
    depth: u8,
    shown_picture: ShownPicture,
}

impl Painter {
    pub fn new(connection: &RustConnection, window: WindowId, depth: u8) -> Result<Self> {
        let graphics_context = connection.generate_id()?;
        connection.create_gc(graphics_context, window, &CreateGCAux::new())?;
        Ok(Self { window, graphics_context, depth, shown_picture: ShownPicture::default() })
    }

    /// Returns false if nothing was sent, and the caller must show the whole picture instead.
    ///
    /// Errors are ignored: they mean that the server has gone, and then minifb's connection ends the program.
    pub fn send_changes(
        &mut self,
        connection: &RustConnection,
        size: Size,
        pixels: &[u32],
        was_exposed: bool,
    ) -> bool {
        let is_little_endian = connection.setup().image_byte_order == ImageOrder::LSB_FIRST;
        if was_exposed || !self.shown_picture.has_size(size) || !is_little_endian {
            self.shown_picture.replace(size, pixels);
            // Patches that are still on their way must not land on top of the new picture.
            let _ = connection.sync();
            return false;
        }

        self.shown_picture.update(pixels, |patch| {
            let left_padding = 0;
            let _ = connection.put_image(
                ImageFormat::Z_PIXMAP,
                self.window,
                self.graphics_context,
                patch.size.width as u16,
                patch.size.height as u16,
                patch.x as i16,
                patch.y as i16,
                left_padding,
                self.depth,
                patch.bytes,
            );
        });
        let _ = connection.flush();
        true
    }
}
