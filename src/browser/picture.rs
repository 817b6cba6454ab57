//! Draws the app's frames as the bytes that a canvas takes.

use std::time::Duration;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x4};

use crate::app::{Frame, Pointer};
use crate::export::{Image, write_png};
use crate::geom::{Size, WindowPos};
use crate::monitor::{MAX_SIZE, MIN_SIZE, Monitor};
use crate::monitor_state::MonitorStyle;

pub struct Picture {
    monitor: Monitor,
    /// The monitor's pixels as `0xAABBGGRR`. WebAssembly is little-endian, so their bytes are red, green, blue, alpha.
    rgba: Vec<u32>,
}

const OPAQUE: u32 = 0xFF00_0000;

/// The nearest size that a monitor can have.
pub fn monitor_size(width: u32, height: u32) -> Size {
    Size::new(width.clamp(MIN_SIZE.width, MAX_SIZE.width), height.clamp(MIN_SIZE.height, MAX_SIZE.height))
}

impl Picture {
    pub fn new(size: Size, style: MonitorStyle) -> Self {
        Self { monitor: Monitor::new(size, style), rgba: vec![0; size.area() as usize] }
    }

    pub fn size(&self) -> Size {
        self.monitor.layout().size
    }

    pub fn rgba(&self) -> &[u32] {
        &self.rgba
    }

    /// `elapsed` is how long the last frame has been shown.
    pub fn draw(&mut self, frame: &Frame, size: Size, elapsed: Duration) {
        if size != self.size() || frame.style != self.monitor.layout().style {
            *self = Self::new(size, frame.style);
        }
        self.monitor.tick(elapsed);
        self.monitor.draw(&frame.screen, &frame.monitor_state);
        dispatch!(Level::new(), simd => convert_to_rgba(simd, self.monitor.pixels(), &mut self.rgba));
    }

    /// How soon the same frame is worth drawing again, if the phosphor is fading.
    pub fn redraw_interval(&self) -> Option<Duration> {
        self.monitor.redraw_interval()
    }

    /// A pointer with no keys held, at a position on a canvas of `canvas_size`.
    pub fn pointer_at(&self, position: WindowPos, canvas_size: Size) -> Pointer {
        let target = self.monitor.pointer_target(position, canvas_size);
        Pointer { window: position, vga: target.vga, control: target.control, ..Pointer::default() }
    }

    pub fn to_png(&self) -> Vec<u8> {
        let mut png = Vec::new();
        write_png(&mut png, Image::Rgb(self.size(), self.monitor.pixels()))
            .expect("writing to memory cannot fail");
        png
    }
}

#[inline(always)]
fn convert_to_rgba<S: Simd>(simd: S, pixels: &[u32], rgba: &mut [u32]) {
    let (fours, rest) = pixels.as_chunks::<4>();
    let (rgba_fours, rgba_rest) = rgba.as_chunks_mut::<4>();
    for (out, four) in rgba_fours.iter_mut().zip(fours) {
        let rgb = u32x4::load_array_ref(simd, four);
        *out = (rgb >> 16 | rgb & 0xFF00 | rgb << 16 & 0xFF_0000 | OPAQUE).to_array();
    }
    for (out, rgb) in rgba_rest.iter_mut().zip(rest) {
        *out = rgb.swap_bytes() >> 8 | OPAQUE;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pixel_is_converted() {
        let mut rgba = [0; 7];
        dispatch!(Level::new(), simd => convert_to_rgba(simd, &[0x11_22_33; 7], &mut rgba));
        assert_eq!(rgba.map(u32::to_le_bytes), [[0x11, 0x22, 0x33, 0xFF]; 7]);
    }
}
