//! What is written when the user saves the world under a name.

use std::io::Write;

use anyhow::Result;

use crate::app::{PictureSettings, SaveRequest};
use crate::film::{self, DEFAULT_GIF_FRAMES, RenderSettings, Renderer, SeamlessLoop, ViewMotion};
use crate::formats::{self, Format};
use crate::life::World;
use crate::monitor::DEFAULT_SIZE;
use crate::vga::Resolution;

/// Somebody is waiting, so a GIF's loop is looked for only this many generations ahead.
const LONGEST_LOOP: u64 = 1000;

/// What a save has written.
pub enum Written {
    /// The `warning` says what the chosen format could not keep.
    Pattern {
        warning: Option<String>,
    },
    Picture,
}

/// What to add to a name that tells no format.
pub fn missing_extension(file_name: &str) -> Option<&'static str> {
    let tells_format =
        film::PictureFormat::of_file_name(file_name).is_some() || Format::of_file_name(file_name).is_some();
    if tells_format { None } else { Some(".rle") }
}

/// Writes a picture or a pattern, as `file_name` tells.
pub fn write(file_name: &str, request: &SaveRequest, mut out: &mut dyn Write) -> Result<Written> {
    let world = &request.snapshot.world;
    match film::PictureFormat::of_file_name(file_name) {
        Some(film::PictureFormat::Png) => camera(&request.picture).write_png(world, out)?,
        Some(film::PictureFormat::Gif) => write_gif(world, &request.picture, out)?,
        None => {
            let warning = formats::write_file(file_name, &request.snapshot.to_pattern(), &mut out)?;
            return Ok(Written::Pattern { warning });
        }
    }
    Ok(Written::Picture)
}

/// Writes one period of a world that repeats, so that the GIF has no seam, and otherwise the next frames.
fn write_gif(world: &World, picture: &PictureSettings, out: &mut dyn Write) -> Result<()> {
    let speed = picture.rate.speed;
    let mut looped = world.clone();
    if let Ok(found) = SeamlessLoop::find(&mut looped, LONGEST_LOOP, speed, |_| picture.viewport)
        && found.frame_count(speed) <= LONGEST_LOOP
    {
        return found.write_gif(&mut looped, setup(picture), out, &mut |_| ());
    }
    camera(picture).write_gif(&mut world.clone(), DEFAULT_GIF_FRAMES, out, &mut |_| ())
}

fn camera(picture: &PictureSettings) -> Renderer {
    Renderer::new(setup(picture), picture.viewport, ViewMotion::Fixed)
}

fn setup(picture: &PictureSettings) -> RenderSettings {
    let size = picture.window.unwrap_or(DEFAULT_SIZE);
    RenderSettings {
        scheme: picture.scheme,
        resolution: Resolution::new(picture.style.mode, size),
        shows_dots: true,
        monitor: Some((size, picture.style)),
        fps: picture.rate.fps,
        speed: picture.rate.speed,
    }
}
