//! What is written when the user saves the world under a name.

use std::io::Write;

use anyhow::Result;

use crate::app::{PictureSettings, SaveRequest};
use crate::film::{
    DEFAULT_GIF_FRAMES, PictureFormat, PlainSettings, RenderSettings, Renderer, SeamlessLoop, ViewMotion,
    write_cells_as_svg,
};
use crate::formats::challenge::Challenge;
use crate::formats::script::move_script;
use crate::formats::{self, Format, has_challenge_extension};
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
pub fn missing_extension(file_name: &str, request: &SaveRequest) -> Option<&'static str> {
    let tells_format = PictureFormat::of_file_name(file_name).is_some()
        || Format::of_file_name(file_name).is_some()
        || challenge_to_write(file_name, request).is_some();
    if tells_format { None } else { Some(".rle") }
}

fn challenge_to_write<'a>(file_name: &str, request: &'a SaveRequest) -> Option<&'a Challenge> {
    request.challenge.as_deref().filter(|_| has_challenge_extension(file_name))
}

/// Writes a picture, a challenge or a pattern, as `file_name` tells.
pub fn write(file_name: &str, request: &SaveRequest, mut out: &mut dyn Write) -> Result<Written> {
    if let Some(challenge) = challenge_to_write(file_name, request) {
        out.write_all(challenge.source.as_bytes())?;
        return Ok(Written::Pattern { warning: None });
    }
    let world = &request.snapshot.world;
    let picture = &request.picture;
    let is_plain = PictureFormat::is_name_of_plain_picture(file_name);
    match PictureFormat::of_file_name(file_name) {
        Some(PictureFormat::Png) if is_plain => {
            plain_setup(picture).renderer(world, 1)?.write_png(world, out)?
        }
        Some(PictureFormat::Gif) if is_plain => write_plain_gif(world, plain_setup(picture), out)?,
        Some(PictureFormat::Png) => camera(picture).write_png(world, out)?,
        Some(PictureFormat::Gif) => write_gif(world, picture, out)?,
        Some(PictureFormat::Svg) => {
            let title = request.snapshot.credits.name.as_deref();
            write_cells_as_svg(world, title, picture.scheme, None, out)?;
        }
        None => {
            let mut pattern = request.snapshot.to_pattern();
            // Plaintext has no position, so its labels have to count from its top-left cell.
            if Format::of_file_name(file_name) == Some(Format::Plaintext)
                && let Some(bounds) = world.live().bounds()
            {
                move_script(&mut pattern.credits.comments, -bounds.min);
            }
            let warning = formats::write_file(file_name, &pattern, &mut out)?;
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

/// Chooses between a loop and the next frames as [`write_gif`] does.
fn write_plain_gif(world: &World, plain: PlainSettings, out: &mut dyn Write) -> Result<()> {
    let mut looped = world.clone();
    if let Ok((found, settings)) = plain.find_loop(&mut looped, LONGEST_LOOP)
        && found.frame_count(plain.speed) <= LONGEST_LOOP
    {
        return found.write_gif(&mut looped, settings, out, &mut |_| ());
    }
    let mut renderer = plain.renderer(world, DEFAULT_GIF_FRAMES)?;
    renderer.write_gif(&mut world.clone(), DEFAULT_GIF_FRAMES, out, &mut |_| ())
}

fn plain_setup(picture: &PictureSettings) -> PlainSettings {
    PlainSettings { scheme: picture.scheme, zoom: None, fps: picture.rate.fps, speed: picture.rate.speed }
}

fn camera(picture: &PictureSettings) -> Renderer {
    Renderer::new(setup(picture), picture.viewport, ViewMotion::Fixed)
}

fn setup(picture: &PictureSettings) -> RenderSettings {
    let size = picture.window.unwrap_or(DEFAULT_SIZE);
    RenderSettings {
        scheme: picture.scheme,
        resolution: Resolution::new(picture.style.mode, picture.viewport.area.size()),
        is_plain: false,
        monitor: Some((size, picture.style)),
        fps: picture.rate.fps,
        speed: picture.rate.speed,
    }
}
