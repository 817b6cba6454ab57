//! The monitor: turns a framebuffer into a window-sized picture. It knows nothing of Life.
//!
//! Light is added in linear units, where 1 is white. The gamma is taken to be 2, which makes
//! encoding a square root that vectorises, and returns every palette colour unchanged.

mod case_painter;
mod control_strip;
mod layout;
mod persistence;
mod phosphor;
mod shape;
#[cfg(test)]
mod tests;
mod tube;

use std::time::Duration;

use case_painter::Case;
pub use layout::Layout;
use phosphor::Phosphor;
use tube::Tube;

use crate::geom::{Size, VgaPos, WindowPos};
use crate::panel::{Control, Panel, Style};
use crate::vga::Framebuffer;

pub const MIN_SIZE: Size = Size::new(320, 200);
/// An 8K screen. Memory grows with the area.
pub const MAX_SIZE: Size = Size::new(7680, 4320);
pub const DEFAULT_SIZE: Size = Size::new(1280, 960);
/// One more picture in each generation at the default pace, since each costs as much as a generation's own.
const GLOW_TICK: Duration = Duration::from_millis(53);

/// What the mouse pointer is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PointerTarget {
    /// The VGA pixel, which is off the screen if the pointer is outside the picture.
    pub vga: VgaPos,
    pub control: Option<Control>,
}

pub struct Monitor {
    layout: Layout,
    phosphor: Phosphor,
    tube: Tube,
    case: Option<Case>,
    pixels: Vec<u32>,
}

impl Monitor {
    /// Does all the work that depends only on the size and the style.
    pub fn new(size: Size, style: Style) -> Self {
        let layout = Layout::new(size, style);
        let mut pixels = vec![0; size.area() as usize];
        let (tube, case) = std::thread::scope(|scope| {
            let case = scope.spawn(|| style.bezel.then(|| Case::new(&layout, &mut pixels)));
            (Tube::new(&layout), case.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        Self { phosphor: Phosphor::new(style.look), tube, case, layout, pixels }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// What is at `position` in a window over which the monitor's picture is stretched. The two sizes differ
    /// only while a monitor of the window's new size is being built.
    pub fn pointer_target(&self, position: WindowPos, window_size: Size) -> PointerTarget {
        let unstretch = |at: i32, own_side: u32, window_side: u32| {
            (i64::from(at) * i64::from(own_side) / i64::from(window_side.max(1))) as i32
        };
        let pixel = WindowPos {
            x: unstretch(position.x, self.layout.size.width, window_size.width),
            y: unstretch(position.y, self.layout.size.height, window_size.height),
        };
        PointerTarget { vga: self.layout.vga_at(pixel), control: self.layout.control_at(pixel) }
    }

    /// Lets a slow phosphor fade, with the last picture on it.
    pub fn pass(&mut self, elapsed: Duration) {
        self.phosphor.pass(elapsed);
    }

    /// How soon the same picture is worth drawing again, if the phosphor is fading.
    pub fn glow_tick(&self) -> Option<Duration> {
        self.phosphor.is_glowing().then_some(GLOW_TICK)
    }

    /// Puts a picture on the phosphor, without drawing it.
    pub fn excite(&mut self, screen: &Framebuffer, panel: &Panel) {
        self.phosphor.excite(screen, panel);
    }

    pub fn draw(&mut self, screen: &Framebuffer, panel: &Panel) {
        self.excite(screen, panel);
        self.tube.draw(&self.phosphor, !panel.is_monochrome, &mut self.pixels);
        if let Some(case) = &mut self.case {
            case.draw(&self.layout, panel, &self.phosphor, &mut self.pixels);
        }
    }

    /// The last picture drawn, row by row, as `0x00RRGGBB`.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }
}
