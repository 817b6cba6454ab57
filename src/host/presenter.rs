//! Keeps a picture of the window's size. A monitor for a new size or style is built in the
//! background, and the old one is stretched meanwhile, so resizing never stalls.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::keyboard::Modifiers;
use crate::app::{Frame, Pointer};
use crate::geom::{Size, WindowPos};
use crate::monitor::Monitor;
use crate::panel::Style;

pub struct Presenter {
    monitor: Monitor,
    next: Option<JoinHandle<Monitor>>,
    size: Size,
    stretched: Vec<u32>,
    drawn_at: Instant,
}

impl Presenter {
    pub fn new(size: Size, style: Style) -> Self {
        Self {
            monitor: Monitor::new(size, style),
            next: None,
            size,
            stretched: Vec::new(),
            drawn_at: Instant::now(),
        }
    }

    /// Works towards a size and a style. True if the picture has to be drawn again.
    pub fn adapt(&mut self, size: Size, style: Style) -> bool {
        let built = self.next.take_if(|next| next.is_finished()).and_then(|next| next.join().ok());
        let is_stale = built.is_some() || self.size != size;
        self.size = size;
        if let Some(monitor) = built {
            self.monitor = monitor;
        }
        let layout = self.monitor.layout();
        if self.next.is_none() && (layout.size, layout.style) != (size, style) {
            self.next = Some(thread::spawn(move || Monitor::new(size, style)));
        }
        is_stale
    }

    /// How soon the same frame should be drawn again, if the phosphor is fading.
    pub fn until_faded(&self) -> Option<Duration> {
        self.monitor.glow_tick().map(|tick| tick.saturating_sub(self.drawn_at.elapsed()))
    }

    pub fn draw(&mut self, frame: &Frame) {
        self.monitor.pass(std::mem::replace(&mut self.drawn_at, Instant::now()).elapsed());
        self.monitor.draw(&frame.screen, &frame.panel);
        let drawn = self.monitor.layout().size;
        if drawn == self.size {
            self.stretched = Vec::new();
            return;
        }
        let columns: Vec<usize> =
            (0..self.size.width).map(|x| (x * drawn.width / self.size.width) as usize).collect();
        self.stretched.clear();
        for y in 0..self.size.height {
            let row = &self.monitor.pixels()[(y * drawn.height / self.size.height * drawn.width) as usize..];
            self.stretched.extend(columns.iter().map(|&x| row[x]));
        }
    }

    /// The last picture drawn.
    pub fn picture(&self) -> (Size, &[u32]) {
        (self.size, if self.stretched.is_empty() { self.monitor.pixels() } else { &self.stretched })
    }

    pub fn pointer(&self, window: WindowPos, Modifiers { shift, ctrl }: Modifiers) -> Pointer {
        let layout = self.monitor.layout();
        let scale = |at: i32, to: u32, from: u32| (i64::from(at) * i64::from(to) / i64::from(from)) as i32;
        let x = scale(window.x, layout.size.width, self.size.width);
        let drawn = WindowPos { x, y: scale(window.y, layout.size.height, self.size.height) };
        Pointer { window, vga: layout.vga_at(drawn), control: layout.control_at(drawn), shift, ctrl }
    }
}
