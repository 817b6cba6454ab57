//! Pictures of a world without a window, by the same steps as in one: world, canvas, framebuffer, monitor.

mod looping;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
pub use looping::Loop;
use serde::{Deserialize, Serialize};

use crate::export::{Animation, FASTEST_GIF, Image, write_png};
use crate::geom::Size;
use crate::life::World;
use crate::monitor::Monitor;
use crate::panel::{Panel, Style};
use crate::scene::{Canvas, Follower, Scheme, Viewport};
use crate::vga::{Framebuffer, SCREEN};

/// The length of a GIF, unless it loops or is told otherwise.
pub const DEFAULT_FRAMES: u64 = 100;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Png,
    Gif,
}

impl Kind {
    /// The format that the extension of a file's name asks for, in either case.
    pub fn of_file_name(name: &str) -> Option<Self> {
        let (stem, extension) = name.rsplit_once('.')?;
        if stem.is_empty() {
            return None;
        }
        match extension.to_ascii_lowercase().as_str() {
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }

    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_ascii_lowercase();
        [("png", Self::Png), ("gif", Self::Gif)]
            .into_iter()
            .find(|(name, _)| extension == *name)
            .map(|(_, kind)| kind)
    }
}

#[derive(Clone, Copy)]
pub struct Setup {
    pub scheme: Scheme,
    /// None for the framebuffer itself.
    pub monitor: Option<(Size, Style)>,
    pub fps: u32,
    /// Generations to a frame.
    pub speed: u64,
}

impl Setup {
    /// The frames that must have gone before for the picture to look as it does in the window.
    pub fn warm_up(&self) -> u64 {
        if self.scheme.remembers() || self.scheme.phosphor().is_some() { 64 } else { 0 }
    }
}

/// How the view moves.
pub enum Track {
    Fixed,
    Following(Box<Follower>),
    Looping(Loop),
}

pub struct Camera {
    setup: Setup,
    viewport: Viewport,
    track: Track,
    /// Before the first picture there is nothing for a move to be smooth from.
    is_rolling: bool,
    canvas: Canvas,
    screen: Framebuffer,
    monitor: Option<Monitor>,
}

impl Camera {
    pub fn new(setup: Setup, viewport: Viewport, track: Track) -> Self {
        let mut canvas = Canvas::new(viewport, setup.scheme);
        canvas.is_seamless = matches!(track, Track::Looping(_));
        let monitor = setup.monitor.map(|(size, style)| Monitor::new(size, style));
        Self { setup, viewport, track, is_rolling: false, canvas, screen: Framebuffer::default(), monitor }
    }

    /// Runs the world for some frames that go into no file.
    pub fn warm_up(&mut self, world: &mut World, frames: u64) -> Result<()> {
        for _ in 0..frames {
            self.expose(world);
            world.advance(self.setup.speed)?;
        }
        Ok(())
    }

    pub fn write_png(&mut self, world: &World, out: impl Write) -> Result<()> {
        Ok(write_png(out, self.shoot(world))?)
    }

    /// `progress` is told how many frames are done.
    pub fn write_gif(
        &mut self,
        world: &mut World,
        frames: u64,
        out: impl Write,
        progress: &mut dyn FnMut(u64),
    ) -> Result<()> {
        let Setup { fps, speed, .. } = self.setup;
        let end_of = |frame: u64| Duration::from_secs(frame + 1) / fps.min(FASTEST_GIF);
        let first = self.shoot(world);
        let mut animation = Animation::new(out, first)?;
        animation.add(first, end_of(0))?;
        for frame in 1..frames {
            progress(frame);
            world.advance(speed)?;
            animation.add(self.shoot(world), end_of(frame))?;
        }
        Ok(animation.finish()?)
    }

    /// Takes the monitor to the middle of the next frame's time, so that a slow phosphor is seen as it is on average.
    fn expose(&mut self, world: &World) -> Panel {
        let (frame_time, was_rolling) =
            (Duration::from_secs(1) / self.setup.fps, std::mem::replace(&mut self.is_rolling, true));
        let mut readout = (world.generation(), world.live_population());
        match &mut self.track {
            Track::Fixed => {}
            Track::Following(follower) => {
                follower.aim(world, self.viewport, SCREEN);
                self.viewport = follower
                    .glide(if was_rolling { frame_time } else { Duration::MAX })
                    .unwrap_or(self.viewport);
            }
            Track::Looping(cycle) => {
                (self.viewport, readout) = (cycle.viewport_for(world), cycle.readout(world))
            }
        }
        self.canvas.observe(world, world.generation(), self.viewport);
        self.canvas.paint(&mut self.screen, world);
        self.canvas.load_palette(&mut self.screen);
        self.setup.scheme.tint(&mut self.screen.dac);
        let panel = Panel {
            is_monochrome: self.setup.scheme.phosphor().is_some(),
            ..Panel::showing(readout.0, readout.1)
        };
        if let Some(monitor) = self.monitor.as_mut().filter(|_| panel.is_monochrome) {
            monitor.pass(frame_time / 2);
            monitor.excite(&self.screen, &panel);
            monitor.pass(frame_time / 2);
        }
        panel
    }

    fn shoot(&mut self, world: &World) -> Image<'_> {
        let panel = self.expose(world);
        let Some(monitor) = &mut self.monitor else { return Image::Raw(&self.screen) };
        monitor.draw(&self.screen, &panel);
        Image::Direct(monitor.layout().size, monitor.pixels())
    }
}
