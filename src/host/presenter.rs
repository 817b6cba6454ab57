//! Draws the app's frames as a picture of the window's size.
//!
//! Building a [`Monitor`] for a new size or style is slow. So it is built on another thread, and meanwhile the old
//! monitor's picture is stretched to fit, which keeps resizing smooth.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::keyboard::Modifiers;
use crate::app::{Frame, Pointer};
use crate::geom::{Size, WindowPos};
use crate::monitor::Monitor;
use crate::monitor_state::MonitorStyle;

pub struct Presenter {
    monitor: Monitor,
    /// The thread that is building the next monitor.
    builder: Option<JoinHandle<Monitor>>,
    window_size: Size,
    /// The last picture, if the monitor drew it at another size than the window's.
    stretched_pixels: Option<Vec<u32>>,
    drawn_at: Instant,
}

impl Presenter {
    pub fn new(window_size: Size, style: MonitorStyle) -> Self {
        Self {
            monitor: Monitor::new(window_size, style),
            builder: None,
            window_size,
            stretched_pixels: None,
            drawn_at: Instant::now(),
        }
    }

    /// Asks for a size and a style, and returns whether the picture must be drawn again. A later call takes up the
    /// new monitor once it is built, so call this regularly.
    pub fn set_size_and_style(&mut self, window_size: Size, style: MonitorStyle) -> bool {
        let mut needs_redraw = self.window_size != window_size;
        self.window_size = window_size;
        if let Some(builder) = self.builder.take_if(|builder| builder.is_finished())
            && let Ok(monitor) = builder.join()
        {
            self.monitor = monitor;
            needs_redraw = true;
        }

        let layout = self.monitor.layout();
        let monitor_fits = layout.size == window_size && layout.style == style;
        if !monitor_fits && self.builder.is_none() {
            self.builder = Some(thread::spawn(move || Monitor::new(window_size, style)));
        }
        needs_redraw
    }

    /// Returns how soon the same frame should be drawn again, or `None` if the phosphor is not fading.
    pub fn time_until_redraw(&self) -> Option<Duration> {
        let interval = self.monitor.redraw_interval()?;
        Some(interval.saturating_sub(self.drawn_at.elapsed()))
    }

    pub fn draw(&mut self, frame: &Frame) {
        let now = Instant::now();
        self.monitor.tick(now - self.drawn_at);
        self.drawn_at = now;
        self.monitor.draw(&frame.screen, &frame.monitor_state);

        let monitor_size = self.monitor.layout().size;
        if monitor_size == self.window_size {
            self.stretched_pixels = None;
        } else {
            let stretched_pixels = self.stretched_pixels.get_or_insert_default();
            stretch(self.monitor.pixels(), monitor_size, stretched_pixels, self.window_size);
        }
    }

    /// Returns the size and the pixels of the last picture drawn.
    pub fn picture(&self) -> (Size, &[u32]) {
        let pixels = self.stretched_pixels.as_deref().unwrap_or(self.monitor.pixels());
        (self.window_size, pixels)
    }

    /// Finds what is under a position in the window, allowing for any stretching.
    pub fn pointer_at(&self, position: WindowPos, modifiers: Modifiers) -> Pointer {
        let target = self.monitor.pointer_target(position, self.window_size);
        Pointer {
            window: position,
            vga: target.vga,
            control: target.control,
            shift: modifiers.shift,
            ctrl: modifiers.ctrl,
            is_finger: false,
        }
    }
}

/// Fills `target` with `source` at another size, by nearest-neighbour scaling.
fn stretch(source: &[u32], source_size: Size, target: &mut Vec<u32>, target_size: Size) {
    let source_columns: Vec<usize> =
        (0..target_size.width).map(|x| (x * source_size.width / target_size.width) as usize).collect();
    target.clear();
    for y in 0..target_size.height {
        let source_y = y * source_size.height / target_size.height;
        let source_row = &source[(source_y * source_size.width) as usize..];
        target.extend(source_columns.iter().map(|&x| source_row[x]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::VgaPos;
    use crate::monitor_state::{Aspect, MonitorLook, MonitorState, VideoMode};
    use crate::vga::Framebuffer;

    /// At [`VGA_SIZE`], this style makes each VGA pixel one pixel of the window.
    const PLAIN_STYLE: MonitorStyle = MonitorStyle {
        mode: VideoMode::Vga,
        look: MonitorLook::Sharp,
        aspect: Aspect::SquarePixels,
        has_case: false,
    };
    const VGA_SIZE: Size = Size::new(320, 200);
    const WIDE_SIZE: Size = Size::new(640, 200);

    fn frame_with_text() -> Frame {
        let mut screen = Framebuffer::default();
        screen.text(VgaPos::new(20, 30), "Life", 15);
        let monitor_state = MonitorState::showing(0, 0);
        Frame { screen, monitor_state, style: PLAIN_STYLE, title: String::new(), hides_pointer: false }
    }

    fn draw_picture(presenter: &mut Presenter) -> Vec<u32> {
        presenter.draw(&frame_with_text());
        let (size, pixels) = presenter.picture();
        assert_eq!(pixels.len() as u64, size.area());
        assert!(pixels.iter().any(|&pixel| pixel != pixels[0]), "the picture is blank");
        pixels.to_vec()
    }

    fn wait_for_builder(presenter: &Presenter) {
        while !presenter.builder.as_ref().unwrap().is_finished() {
            thread::yield_now();
        }
    }

    #[test]
    fn stretching_repeats_or_skips_pixels() {
        let mut target = Vec::new();
        stretch(&[1, 2, 3, 4], Size::new(2, 2), &mut target, Size::new(4, 3));
        assert_eq!(target, [1, 1, 2, 2, 1, 1, 2, 2, 3, 3, 4, 4]);
        stretch(&[1, 2, 3, 4, 5, 6, 7, 8], Size::new(4, 2), &mut target, Size::new(2, 1));
        assert_eq!(target, [1, 3]);
    }

    #[test]
    fn the_old_picture_is_stretched_until_the_new_monitor_is_built() {
        let mut presenter = Presenter::new(VGA_SIZE, PLAIN_STYLE);
        assert!(!presenter.set_size_and_style(VGA_SIZE, PLAIN_STYLE));
        let old_picture = draw_picture(&mut presenter);

        assert!(presenter.set_size_and_style(WIDE_SIZE, PLAIN_STYLE));
        let doubled: Vec<u32> = old_picture.iter().flat_map(|&pixel| [pixel, pixel]).collect();
        assert!(draw_picture(&mut presenter) == doubled);

        wait_for_builder(&presenter);
        assert!(presenter.set_size_and_style(WIDE_SIZE, PLAIN_STYLE));
        assert!(draw_picture(&mut presenter) == draw_picture(&mut Presenter::new(WIDE_SIZE, PLAIN_STYLE)));
        assert!(!presenter.set_size_and_style(WIDE_SIZE, PLAIN_STYLE));
    }

    #[test]
    fn a_style_that_is_asked_for_during_a_build_is_built_next() {
        let new_style = MonitorStyle { aspect: Aspect::FourByThree, ..PLAIN_STYLE };
        let mut presenter = Presenter::new(VGA_SIZE, PLAIN_STYLE);
        presenter.set_size_and_style(WIDE_SIZE, PLAIN_STYLE);
        for _ in 0..2 {
            wait_for_builder(&presenter);
            assert!(presenter.set_size_and_style(WIDE_SIZE, new_style));
        }
        assert_eq!(presenter.monitor.layout().style, new_style);
        assert!(presenter.builder.is_none());
    }

    #[test]
    fn the_pointer_follows_the_stretched_picture() {
        let mut presenter = Presenter::new(VGA_SIZE, PLAIN_STYLE);
        presenter.set_size_and_style(WIDE_SIZE, PLAIN_STYLE);
        let position = WindowPos { x: 100, y: 30 };
        let pointer = presenter.pointer_at(position, Modifiers { shift: true, ctrl: false });
        let vga = VgaPos::new(50, 30);
        assert_eq!(pointer, Pointer { window: position, vga, shift: true, ..Pointer::default() });
    }

    #[test]
    fn only_a_fading_phosphor_asks_to_be_drawn_again() {
        for is_monochrome in [false, true] {
            let mut presenter =
                Presenter::new(VGA_SIZE, MonitorStyle { look: MonitorLook::Crt, ..PLAIN_STYLE });
            let mut frame = frame_with_text();
            frame.monitor_state.is_monochrome = is_monochrome;
            presenter.draw(&frame);
            // A time in the future counts as no time, so the text cannot fade away before the next frame.
            presenter.drawn_at += Duration::from_secs(3600);
            frame.screen = Framebuffer::default();
            presenter.draw(&frame);
            assert_eq!(presenter.time_until_redraw().is_some(), is_monochrome);
        }
    }
}
