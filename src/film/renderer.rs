//! Runs a world and draws its frames, keeping time by the frame rate and not by a clock.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;

use super::looping::SeamlessLoop;
use crate::export::{GifWriter, Image, MAX_GIF_FPS, write_png};
use crate::geom::Size;
use crate::life::World;
use crate::monitor::Monitor;
use crate::monitor_state::{MonitorState, MonitorStyle};
use crate::scene::{Canvas, Follower, Scheme, Viewport};
use crate::vga::{Framebuffer, Resolution};

/// After this many frames, the colours of age have reached the end of their ramp, and every trail has faded.
const WARM_UP_FRAMES: u64 = 64;

#[derive(Clone, Copy)]
pub struct RenderSettings {
    pub scheme: Scheme,
    pub resolution: Resolution,
    /// A plain picture is the cells alone, cropped to the viewport. It has no monitor.
    pub is_plain: bool,
    /// Without a monitor, the picture is the framebuffer itself.
    pub monitor: Option<(Size, MonitorStyle)>,
    pub fps: u32,
    /// Generations to a frame.
    pub speed: u64,
}

/// The frames that must have gone before a picture, for it to look as it does in the window.
pub fn warm_up_frames(scheme: Scheme) -> u64 {
    let shows_the_past = scheme.needs_pixel_ages() || scheme.phosphor_colour().is_some();
    if shows_the_past { WARM_UP_FRAMES } else { 0 }
}

/// How the view moves from frame to frame.
pub enum ViewMotion {
    Fixed,
    Following(Box<Follower>),
    Looping(SeamlessLoop),
}

pub struct Renderer {
    settings: RenderSettings,
    viewport: Viewport,
    motion: ViewMotion,
    is_first_frame: bool,
    canvas: Canvas,
    screen: Framebuffer,
    monitor: Option<Monitor>,
}

impl Renderer {
    pub fn new(settings: RenderSettings, viewport: Viewport, motion: ViewMotion) -> Self {
        let mut canvas = Canvas::new(viewport, settings.scheme);
        canvas.is_seamless = matches!(motion, ViewMotion::Looping(_));
        canvas.is_plain = settings.is_plain;
        let monitor = settings.monitor.map(|(size, style)| Monitor::new(size, style));
        Self {
            settings,
            viewport,
            motion,
            is_first_frame: true,
            canvas,
            screen: Framebuffer::new(settings.resolution),
            monitor,
        }
    }

    /// Runs the world for some frames that go into no file.
    pub fn warm_up(&mut self, world: &mut World, frames: u64) -> Result<()> {
        for _ in 0..frames {
            self.paint_frame(world);
            world.advance(self.settings.speed)?;
        }
        Ok(())
    }

    pub fn write_png(&mut self, world: &World, out: impl Write) -> Result<()> {
        write_png(out, self.render_frame(world))?;
        Ok(())
    }

    /// The first frame shows the world as it is. `progress` is told how many frames are done.
    pub fn write_gif(
        &mut self,
        world: &mut World,
        frames: u64,
        mut out: impl Write,
        progress: &mut dyn FnMut(u64),
    ) -> Result<()> {
        let fps = self.settings.fps.min(MAX_GIF_FPS);
        let end_time_of = |frame: u64| Duration::from_secs(frame + 1) / fps;

        let first_image = self.render_frame(world);
        let mut writer = GifWriter::new(&mut out as &mut dyn Write, first_image)?;
        writer.add(first_image, end_time_of(0))?;
        for frame in 1..frames {
            progress(frame);
            world.advance(self.settings.speed)?;
            writer.add(self.render_frame(world), end_time_of(frame))?;
        }
        writer.finish()?;
        Ok(())
    }

    /// Makes the next frame, and returns its picture.
    pub(super) fn render_frame(&mut self, world: &World) -> Image<'_> {
        let state = self.paint_frame(world);
        if self.settings.is_plain {
            return Image::Cropped(&self.screen, self.viewport.area.size());
        }
        let Some(monitor) = &mut self.monitor else { return Image::Indexed(&self.screen) };
        monitor.draw(&self.screen, &state);
        Image::Rgb(monitor.layout().size, monitor.pixels())
    }

    /// Does all that later frames depend on, which is everything but drawing the monitor.
    fn paint_frame(&mut self, world: &World) -> MonitorState {
        let frame_time = Duration::from_secs(1) / self.settings.fps;
        self.move_view(world, frame_time);
        self.is_first_frame = false;

        // A followed spaceship gets dots to fly past, unless the picture is to hold only the cells.
        if self.settings.monitor.is_some() {
            self.canvas.dot_spacing = match &self.motion {
                ViewMotion::Fixed => None,
                ViewMotion::Following(follower) => follower.dot_spacing(&self.viewport),
                ViewMotion::Looping(seamless_loop) => seamless_loop.dot_spacing(),
            };
        }
        self.canvas.sync(world, world.generation(), self.viewport);
        self.canvas.paint(&mut self.screen, world);
        self.canvas.load_palette(&mut self.screen);
        self.settings.scheme.tint(&mut self.screen.dac);

        let state = self.monitor_state(world);
        if state.is_monochrome
            && let Some(monitor) = &mut self.monitor
        {
            // The picture is taken in the middle of the frame's time, so a slow phosphor is seen as it is on average.
            monitor.tick(frame_time / 2);
            monitor.excite(&self.screen, &state);
            monitor.tick(frame_time / 2);
        }
        state
    }

    fn move_view(&mut self, world: &World, frame_time: Duration) {
        match &mut self.motion {
            ViewMotion::Fixed => {}
            ViewMotion::Following(follower) => {
                follower.update_target(world, self.viewport, self.viewport.area);
                // The first frame has nothing for a move to be smooth from, so the view goes all the way at once.
                let elapsed = if self.is_first_frame { Duration::MAX } else { frame_time };
                if let Some(viewport) = follower.tick(elapsed) {
                    self.viewport = viewport;
                }
            }
            ViewMotion::Looping(seamless_loop) => self.viewport = seamless_loop.viewport_for(world),
        }
    }

    fn monitor_state(&self, world: &World) -> MonitorState {
        let mut state = match &self.motion {
            // The true generation never comes round again, and nor does the population of a gun.
            ViewMotion::Looping(seamless_loop) => MonitorState::showing(
                seamless_loop.generation_within(world),
                seamless_loop.population_in_view(world),
            ),
            ViewMotion::Fixed | ViewMotion::Following(_) => {
                MonitorState::showing(world.generation(), world.live().population())
            }
        };
        state.is_monochrome = self.settings.scheme.phosphor_colour().is_some();
        state
    }
}

impl SeamlessLoop {
    /// Writes one turn of the loop as a GIF, from the world as [`Self::find`] left it.
    pub fn write_gif(
        self,
        world: &mut World,
        settings: RenderSettings,
        out: impl Write,
        progress: &mut dyn FnMut(u64),
    ) -> Result<()> {
        let frames = self.frame_count(settings.speed);
        let mut renderer = Renderer::new(settings, self.viewport_for(world), ViewMotion::Looping(self));
        // Warming up for whole turns leaves the loop at its start.
        renderer.warm_up(world, warm_up_frames(settings.scheme).next_multiple_of(frames))?;
        renderer.write_gif(world, frames, out, progress)
    }
}
