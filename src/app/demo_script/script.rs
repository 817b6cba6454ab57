//! The script for one soup or library pattern of the demo: a world, and the shots in which it is shown.

use serde::{Deserialize, Serialize};

use crate::analysis::{Census, Object};
use crate::geom::CellRect;
use crate::life::World;
use crate::scene::{Scheme, Viewport, census};

pub const FRAMES_PER_SECOND: u64 = 30;
/// A script fades in from black over this many frames, and out again over as many.
const FADE_FRAMES: u64 = 36;

#[derive(Serialize, Deserialize)]
pub struct DemoScript {
    /// The world as it is in the first frame.
    #[serde(with = "crate::serialize::world")]
    pub(in crate::app) world: World,
    /// The viewport never moves. A close-up magnifies the pixels that have been painted through it.
    pub(in crate::app) viewport: Viewport,
    pub(in crate::app) scheme: Scheme,
    pub(in crate::app) shots: Vec<Shot>,
    pub(in crate::app) close_up: Option<CloseUp>,
}

/// A stretch of frames through which the world runs at an even pace.
#[derive(Serialize, Deserialize)]
pub struct Shot {
    pub frames: u64,
    pub generations: u64,
    pub kind: ShotKind,
    pub caption: String,
    pub census: Option<ClosingCensus>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum ShotKind {
    Wide,
    ZoomIn,
    Close,
    ZoomOut,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct CloseUp {
    pub target: CloseUpTarget,
    /// How many times the picture is magnified in a close shot.
    pub factor: f32,
}

/// What a close-up shows: something that is at `pixel` in `generation`, and moves steadily.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct CloseUpTarget {
    pub pixel: [f32; 2],
    pub generation: u64,
    pub pixels_per_generation: [f32; 2],
}

/// The objects that a soup has settled into, which its last shot shows.
#[derive(Serialize, Deserialize)]
pub struct ClosingCensus {
    pub census: Census,
    pub rarest: Option<Object>,
}

/// What one frame of a script shows.
pub struct ScriptFrame<'a> {
    pub shot: &'a Shot,
    pub generation: u64,
    pub magnification: Option<Magnification>,
    /// This goes from 0 for black to 1 for the full colours.
    pub brightness: f32,
}

#[derive(Clone, Copy)]
pub struct Magnification {
    pub centre: [f32; 2],
    pub factor: f32,
}

impl DemoScript {
    /// Returns `None` after the last frame.
    pub(in crate::app) fn frame(&self, frame_number: u64) -> Option<ScriptFrame<'_>> {
        let mut frame_in_shot = frame_number;
        let mut first_generation = self.world.generation();
        for shot in &self.shots {
            if frame_in_shot >= shot.frames {
                frame_in_shot -= shot.frames;
                first_generation += shot.generations;
                continue;
            }
            // The camera follows its target through fractions of a generation, so that it moves smoothly.
            let progress = frame_in_shot as f32 / shot.frames as f32;
            let time = first_generation as f32 + progress * shot.generations as f32;
            let closeness = shot.kind.closeness(progress);
            return Some(ScriptFrame {
                shot,
                generation: first_generation + shot.generations * frame_in_shot / shot.frames,
                magnification: self.close_up.map(|close_up| close_up.magnification(time, closeness)),
                brightness: self.brightness(frame_number),
            });
        }
        None
    }

    fn brightness(&self, frame_number: u64) -> f32 {
        let frame_count: u64 = self.shots.iter().map(|shot| shot.frames).sum();
        let frames_left = frame_count - 1 - frame_number;
        let frames_from_either_end = frame_number.min(frames_left);
        (frames_from_either_end as f32 / FADE_FRAMES as f32).min(1.0)
    }
}

impl ShotKind {
    /// Goes from 0 for the whole picture to 1 for the close-up. `progress` goes from 0 to 1 through the shot.
    fn closeness(self, progress: f32) -> f32 {
        // This curve, known as smoothstep, starts and ends a zoom gently.
        let eased = progress * progress * (3.0 - 2.0 * progress);
        match self {
            Self::Wide => 0.0,
            Self::ZoomIn => eased,
            Self::Close => 1.0,
            Self::ZoomOut => 1.0 - eased,
        }
    }
}

impl CloseUp {
    /// `time` is in generations.
    fn magnification(self, time: f32, closeness: f32) -> Magnification {
        let [x, y] = self.target.pixel;
        let [speed_x, speed_y] = self.target.pixels_per_generation;
        let elapsed = time - self.target.generation as f32;
        Magnification {
            centre: [x + speed_x * elapsed, y + speed_y * elapsed],
            factor: self.factor.powf(closeness),
        }
    }
}

impl ClosingCensus {
    /// The cells to outline, to point out the rarest object where it is in `world`.
    pub fn bounds_of_rarest(&self, world: &World) -> Option<CellRect> {
        /// An object whose envelope is of no use gets a square of this radius round its first cell.
        const ROUGH_RADIUS: i64 = 4;

        let object = self.rarest.as_ref()?;
        let first_cell = census::projected_cells(&self.census, object, world).next()?;
        // The envelope holds every phase, so the outline keeps still round an oscillator.
        let envelope = object.envelope();
        let is_across_an_edge = !envelope.contains(first_cell);
        if object.is_spaceship() || is_across_an_edge {
            return Some(CellRect::at(first_cell).grown(ROUGH_RADIUS));
        }
        Some(envelope)
    }
}
