//! One soup or showpiece of the demo, as a script of scenes.

use serde::{Deserialize, Serialize};

use crate::analysis::{Census, Object};
use crate::geom::CellRect;
use crate::life::World;
use crate::scene::{Scheme, Viewport, census};

pub const FPS: u64 = 30;
const FADE_FRAMES: u64 = 36;

/// A stretch of frames through which the world runs, and the camera moves, evenly.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Scene {
    pub frames: u64,
    pub generations: u64,
    /// From 0 for the whole picture to 1 for the close-up, at its start and its end.
    pub closeness: [f32; 2],
    pub caption: String,
    pub is_finale: bool,
}

/// What a close-up is of: something that is at this pixel in this generation, and moves steadily.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Subject {
    pub pixel: [f32; 2],
    pub generation: u64,
    /// In pixels a generation.
    pub velocity: [f32; 2],
    pub magnification: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Finale {
    pub census: Census,
    pub rarest: Option<Object>,
}

impl Finale {
    pub fn rarest_at(&self, world: &World) -> Option<CellRect> {
        let object = self.rarest.as_ref()?;
        let first = census::cells_now(&self.census, object, world).next()?;
        // The frame holds all phases, so that it keeps still round an oscillator.
        let envelope = object.orbit.envelope.moved(object.offset);
        let is_ship_or_across_an_edge = !envelope.contains(first) || object.orbit.shift != Default::default();
        Some(if is_ship_or_across_an_edge { CellRect::at(first).grown(4) } else { envelope })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Act {
    #[serde(with = "crate::serialize::world")]
    pub(super) world: World,
    pub(super) viewport: Viewport,
    pub(super) scheme: Scheme,
    pub(super) scenes: Vec<Scene>,
    pub(super) subject: Subject,
    pub(super) finale: Option<Finale>,
}

/// What one frame shows.
pub struct Moment<'a> {
    pub generation: u64,
    pub centre: [f32; 2],
    pub magnification: f32,
    pub brightness: f32,
    pub caption: &'a str,
    pub is_finale: bool,
}

impl Act {
    /// None after its last frame.
    pub(super) fn at(&self, frame: u64) -> Option<Moment<'_>> {
        let (mut first_frame, mut first_generation) = (0, self.world.generation());
        let scene = self.scenes.iter().find(|scene| {
            let is_it = frame < first_frame + scene.frames;
            if !is_it {
                (first_frame, first_generation) =
                    (first_frame + scene.frames, first_generation + scene.generations);
            }
            is_it
        })?;
        let progress = (frame - first_frame) as f32 / scene.frames as f32;
        let eased = progress * progress * (3.0 - 2.0 * progress);
        let closeness = scene.closeness[0] + (scene.closeness[1] - scene.closeness[0]) * eased;
        let Subject { pixel, generation: then, velocity, magnification } = self.subject;
        let since = first_generation as f32 + progress * scene.generations as f32 - then as f32;
        let frames_left = self.scenes.iter().map(|scene| scene.frames).sum::<u64>() - 1 - frame;
        Some(Moment {
            generation: first_generation + scene.generations * (frame - first_frame) / scene.frames,
            centre: [0, 1].map(|axis| pixel[axis] + velocity[axis] * since),
            magnification: magnification.max(1.0).powf(closeness),
            brightness: (frame.min(frames_left) as f32 / FADE_FRAMES as f32).min(1.0),
            caption: &scene.caption,
            is_finale: scene.is_finale,
        })
    }
}
