//! Turns the app's frames into a GIF, with a monitor of its own.

use std::io::{self, Write};
use std::time::Duration;

use crate::app::Frame;
use crate::export::{GifWriter, Image, MAX_GIF_FPS};
use crate::geom::Size;
use crate::monitor::Monitor;
use crate::monitor_state::{Lamp, MonitorState};

/// Viewers slow down a GIF whose frames are shorter than this.
const MIN_FRAME_TIME: Duration = Duration::from_millis(1000 / MAX_GIF_FPS as u64);

/// A GIF stores how long each frame lasts, so a frame is written only once the next has come. Every time here counts
/// from the start of the recording.
pub struct Recording<W: Write> {
    monitor: Monitor,
    gif: GifWriter<W>,
    /// When the frame that is on the monitor began.
    frame_start: Duration,
}

impl<W: Write> Recording<W> {
    pub fn new(out: W, size: Size, first_frame: &Frame) -> io::Result<Self> {
        let monitor = Monitor::new(size, first_frame.style);
        let gif = GifWriter::new(out, Image::Rgb(size, monitor.pixels()))?;
        let mut recording = Self { monitor, gif, frame_start: Duration::ZERO };
        recording.draw(first_frame);
        Ok(recording)
    }

    /// A frame that comes before this time is put off until then, so it is better left out.
    pub fn earliest_next_frame(&self) -> Duration {
        self.frame_start + MIN_FRAME_TIME
    }

    /// How soon the same frame is worth adding again, if the phosphor is fading.
    pub fn redraw_interval(&self) -> Option<Duration> {
        self.monitor.redraw_interval()
    }

    pub fn add(&mut self, frame: &Frame, time: Duration) -> io::Result<()> {
        let frame_end = self.write_frame_until(time)?;
        let layout = self.monitor.layout();
        if frame.style != layout.style {
            self.monitor = Monitor::new(layout.size, frame.style);
        }
        self.monitor.tick(frame_end - self.frame_start);
        self.frame_start = frame_end;
        self.draw(frame);
        Ok(())
    }

    /// Gives back the writer.
    pub fn finish(mut self, time: Duration) -> io::Result<W> {
        self.write_frame_until(time)?;
        self.gif.finish()
    }

    /// Returns when the frame ends in the GIF.
    fn write_frame_until(&mut self, time: Duration) -> io::Result<Duration> {
        let frame_end = time.max(self.earliest_next_frame());
        self.gif.add(Image::Rgb(self.monitor.layout().size, self.monitor.pixels()), frame_end)?;
        Ok(frame_end)
    }

    fn draw(&mut self, frame: &Frame) {
        // The red lamp is meant for the person who records, not for those who watch.
        self.monitor.draw(&frame.screen, &MonitorState { lamp: Lamp::Running, ..frame.monitor_state });
    }
}
