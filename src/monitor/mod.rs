//! The monitor turns a framebuffer into a picture the size of the window. This module knows nothing of Life.
//!
//! ```text
//! +---------------------------+
//! |  +---------------------+  |    Framebuffer   palette indices
//! |  |                     |  |         |
//! |  |        glass        |  |     Phosphor     the light of each pixel, with its glow
//! |  |                     |  |      |     |
//! |  +---------------------+  |    Tube  CasePainter
//! |           case            |      |     |
//! +---------------------------+    glass  case   window pixels
//! |       control strip       |
//! +---------------------------+
//! ```
//!
//! Everything is drawn on the processor. To make that fast enough, [`Monitor::new`] works out all that depends only
//! on the size and the style. A frame then redraws the glass from tables, and of the case only what has changed.

mod case_painter;
mod case_shading;
mod control_strip;
mod flat_screen;
mod halo;
mod layout;
mod light;
mod persistence;
mod phosphor;
mod readout;
mod shape;
#[cfg(test)]
mod tests;
mod texel;
mod tube;
mod tube_tables;

use std::time::Duration;

use case_painter::CasePainter;
use layout::MonitorLayout;
use phosphor::Phosphor;
use tube::Tube;

use crate::geom::{Size, VgaPos, WindowPos};
use crate::monitor_state::{CaseControl, MonitorState, MonitorStyle, VideoMode};
use crate::vga::Framebuffer;

pub const MIN_SIZE: Size = Size::new(320, 200);
/// The limit is an 8K screen, because memory grows with the area.
pub const MAX_SIZE: Size = Size::new(7680, 4320);
pub const DEFAULT_SIZE: Size = Size::new(1280, 960);

/// How often a fading picture is redrawn. At the default pace this adds only one picture between two generations,
/// since each costs as much as a generation's own.
const FADE_REDRAW_INTERVAL: Duration = Duration::from_millis(53);

/// What the mouse pointer is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PointerTarget {
    /// The VGA pixel, which is off the screen if the pointer is outside the picture.
    pub vga: VgaPos,
    pub control: Option<CaseControl>,
}

pub struct Monitor {
    layout: MonitorLayout,
    /// The `window` mode has none.
    crt: Option<Crt>,
    pixels: Vec<u32>,
}

struct Crt {
    phosphor: Phosphor,
    tube: Tube,
    case_painter: Option<CasePainter>,
}

impl Monitor {
    /// Does all the work that depends only on the size and the style.
    pub fn new(size: Size, style: MonitorStyle) -> Self {
        let layout = MonitorLayout::new(size, style);
        let mut pixels = vec![0; size.area() as usize];
        if style.mode == VideoMode::Window {
            return Self { layout, crt: None, pixels };
        }

        // The first picture waits for both the tube and the case, so they are built at once. Unlike `rayon_core::join`,
        // this scope keeps the calling thread at work, so they overlap even if the pool has one thread. Where there
        // are no threads, the pool builds one after the other.
        let mut tube = None;
        let case_painter = rayon_core::in_place_scope(|scope| {
            scope.spawn(|_| tube = Some(Tube::new(&layout)));
            style.has_case.then(|| CasePainter::new(&layout, &mut pixels))
        });
        let tube = tube.expect("a scope waits for what it has spawned");

        let crt = Some(Crt { phosphor: Phosphor::new(&layout), tube, case_painter });
        Self { layout, crt, pixels }
    }

    pub fn layout(&self) -> &MonitorLayout {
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

    /// Lets time go by with the last picture on the tube, so that the glow of earlier pictures fades.
    pub fn tick(&mut self, elapsed: Duration) {
        if let Some(crt) = &mut self.crt {
            crt.phosphor.tick(elapsed);
        }
    }

    /// How soon the same picture is worth drawing again, if the phosphor is fading.
    pub fn redraw_interval(&self) -> Option<Duration> {
        self.crt.as_ref()?.phosphor.is_fading().then_some(FADE_REDRAW_INTERVAL)
    }

    /// Puts a picture on the phosphor without drawing it, so that its glow shows in later pictures.
    pub fn excite(&mut self, screen: &Framebuffer, state: &MonitorState) {
        if let Some(crt) = &mut self.crt {
            crt.phosphor.excite(screen, state);
        }
    }

    pub fn draw(&mut self, screen: &Framebuffer, state: &MonitorState) {
        let Some(Crt { phosphor, tube, case_painter }) = &mut self.crt else {
            flat_screen::draw(screen, state, self.layout.size, &mut self.pixels);
            return;
        };
        phosphor.excite(screen, state);
        let has_mask = !state.is_monochrome;
        tube.draw(phosphor, has_mask, &mut self.pixels);
        if let Some(case_painter) = case_painter {
            case_painter.repaint(&self.layout, state, phosphor.halo(), &mut self.pixels);
        }
    }

    /// The last picture drawn, row by row, as `0x00RRGGBB`.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }
}
