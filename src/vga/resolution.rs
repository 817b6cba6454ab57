//! The size of the picture in a video mode, and of the interface on it.
//!
//! Cells are painted with every pixel of the mode. Menus and text would be too small that way, so they are laid out on a
//! coarser grid, whose *interface pixels* are each a square of the picture's pixels:
//!
//! | Picture | Scale | Interface |
//! |---|---|---|
//! | 320x200 | 1 | 320x200 |
//! | 640x480 | 2 | 320x240 |
//! | 1024x768 | 3 | 342x256 |
//! | 1920x1080 | 4 | 480x270 |

use serde::{Deserialize, Serialize};

use crate::geom::{Size, VgaPos, VgaRect};
use crate::monitor_state::VideoMode;

/// The picture in mode 13h. Every interface is at least this large.
pub const VGA_SCREEN: VgaRect = VgaRect::new(0, 0, 320, 200);
/// The scale is chosen to give the interface about this many rows, if it can have them.
const USUAL_INTERFACE_HEIGHT: i32 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resolution {
    mode: VideoMode,
    area: VgaRect,
}

impl Default for Resolution {
    fn default() -> Self {
        Self { mode: VideoMode::Vga, area: VGA_SCREEN }
    }
}

impl Resolution {
    pub fn new(mode: VideoMode, window: Size) -> Self {
        let (width, height) = match mode {
            VideoMode::Vga => (VGA_SCREEN.width, VGA_SCREEN.height),
            VideoMode::Svga640 => (640, 480),
            VideoMode::Svga1024 => (1024, 768),
            VideoMode::Window => (window.width as i32, window.height as i32),
        };
        Self { mode, area: VgaRect::new(0, 0, width.max(VGA_SCREEN.width), height.max(VGA_SCREEN.height)) }
    }

    pub fn mode(self) -> VideoMode {
        self.mode
    }

    /// The whole picture.
    pub fn area(self) -> VgaRect {
        self.area
    }

    pub fn size(self) -> Size {
        self.area.size()
    }

    /// How many times the picture of mode 13h fits into this one, along each side.
    pub fn times_vga(self) -> i32 {
        (self.area.width / VGA_SCREEN.width).min(self.area.height / VGA_SCREEN.height)
    }

    /// The side of an interface pixel, in pixels of the picture.
    pub fn scale(self) -> i32 {
        let nearest = (self.area.height + USUAL_INTERFACE_HEIGHT / 2) / USUAL_INTERFACE_HEIGHT;
        // Text that is not enlarged at all is hard to read in a window.
        nearest.max(2).min(self.times_vga())
    }

    /// The whole picture, in interface pixels. The last of them may hang over its edge.
    pub fn interface_area(self) -> VgaRect {
        let scale = self.scale();
        VgaRect::new(0, 0, (self.area.width + scale - 1) / scale, (self.area.height + scale - 1) / scale)
    }

    pub fn to_interface(self, pixel: VgaPos) -> VgaPos {
        VgaPos::new(pixel.x.div_euclid(self.scale()), pixel.y.div_euclid(self.scale()))
    }

    pub fn to_picture(self, interface_rect: VgaRect) -> VgaRect {
        interface_rect.times(self.scale()).clipped(self.area)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interface_covers_any_window_and_always_has_room_for_mode_13hs() {
        for width in (1..4000).step_by(97) {
            for height in (1..3000).step_by(89) {
                let resolution = Resolution::new(VideoMode::Window, Size::new(width, height));
                let interface = resolution.interface_area();
                assert_eq!(VGA_SCREEN.clipped(interface), VGA_SCREEN, "{width}x{height}");
                assert_eq!(resolution.to_picture(interface), resolution.area(), "{width}x{height}");
            }
        }
    }
}
