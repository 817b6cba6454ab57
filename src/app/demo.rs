//! Plays the demo: soups and library patterns, one after another, with captions and close-ups.
//!
//! The demo has worlds of its own, so the user's world is as it was when the demo ends. Each soup or pattern has a
//! [`DemoScript`], which a background job plans while the script before it plays. A script depends only on the
//! demo's seed and its own number, and the picture only on the script and the frame, so a seed repeats exactly.

use std::time::Duration;

use super::demo_script::{DemoScript, FRAMES_PER_SECOND, ScriptFrame};
use super::event::Outbox;
use super::job::{Job, RequestId};
use crate::geom::VgaPos;
use crate::life::World;
use crate::scene::overlay::{CaptionPlace, paint_caption};
use crate::scene::{Canvas, Scheme, Viewport, census, magnify, palette};
use crate::vga::{Framebuffer, Resolution, VGA_SCREEN, colour};

/// After a longer pause, as when the computer has slept, the demo goes on from where it was.
const LONGEST_TICK: Duration = Duration::from_millis(250);
/// The outline of the rarest object stands this many pixels clear of it.
const OUTLINE_MARGIN: i32 = 4;
const WAY_OUT: &str = "Click or press a key to leave the demo";
/// The way out is shown for this long after the mouse has moved.
const WAY_OUT_TIME: Duration = Duration::from_secs(2);

pub struct Demo {
    seed: u64,
    scripts_requested: u64,
    /// The job that is planning the next script.
    request: Option<RequestId>,
    next_script: Option<Box<DemoScript>>,
    playback: Option<Playback>,
    /// Where the pointer was last seen.
    pointer: Option<VgaPos>,
    way_out_time_left: Duration,
}

impl Demo {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            scripts_requested: 0,
            request: None,
            next_script: None,
            playback: None,
            pointer: None,
            way_out_time_left: Duration::ZERO,
        }
    }

    /// A window reports the pointer once when it opens beneath it, so the first report is not a move.
    pub fn on_pointer_at(&mut self, pixel: VgaPos) {
        if self.pointer.is_some_and(|earlier| earlier != pixel) {
            self.way_out_time_left = WAY_OUT_TIME;
        }
        self.pointer = Some(pixel);
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.way_out_time_left = self.way_out_time_left.saturating_sub(elapsed);
        if let Some(playback) = &mut self.playback {
            playback.elapsed += elapsed.min(LONGEST_TICK);
        }
    }

    pub fn on_reply(&mut self, request: RequestId, script: Box<DemoScript>) {
        if self.request == Some(request) {
            self.request = None;
            self.next_script = Some(script);
        }
    }

    /// Brings the world up to the present frame, starts the next script when one ends, and keeps one planned ahead.
    pub fn work(&mut self, resolution: Resolution, outbox: &mut Outbox) {
        let is_playing = match &mut self.playback {
            Some(playback) => playback.sync(resolution),
            None => false,
        };
        if !is_playing {
            self.playback = self.next_script.take().map(|script| Playback::start(script, resolution));
        }
        if self.next_script.is_none() && self.request.is_none() {
            let job = Job::PlanDemoScript { seed: self.seed, number: self.scripts_requested };
            self.request = Some(outbox.start(job));
            self.scripts_requested += 1;
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.playback.as_ref().map(Playback::time_to_next_frame)
    }

    pub fn world(&self) -> Option<&World> {
        self.playback.as_ref().map(|playback| &playback.world)
    }

    /// Paints the present frame, and returns the scheme of its colours. Between scripts nothing is painted.
    pub fn paint(&self, screen: &mut Framebuffer) -> Scheme {
        if let Some(playback) = &self.playback
            && let Some(frame) = playback.script.frame(playback.frame_number())
        {
            playback.paint(screen, &frame);
            if !self.way_out_time_left.is_zero() {
                screen.paint_interface(|screen| paint_caption(screen, WAY_OUT, CaptionPlace::Top));
            }
            return playback.canvas.scheme;
        }
        Scheme::White
    }
}

/// A script that is being played.
struct Playback {
    script: Box<DemoScript>,
    /// The script's world, at the generation of the present frame.
    world: World,
    canvas: Canvas,
    elapsed: Duration,
}

impl Playback {
    fn start(script: Box<DemoScript>, resolution: Resolution) -> Self {
        let world = script.world.clone();
        let canvas = Canvas::new(script.viewport, script.scheme);
        let mut playback = Self { script, world, canvas, elapsed: Duration::ZERO };
        playback.sync(resolution);
        playback
    }

    /// A script is planned for mode 13h. A finer mode shows the same view, enlarged.
    fn viewport(&self, resolution: Resolution) -> Viewport {
        let planned = self.script.viewport;
        if resolution.area() == planned.area {
            return planned;
        }
        planned.moved_to(resolution.area(), planned.zoom().scaled_by(resolution.times_vga().into()))
    }

    fn frame_number(&self) -> u64 {
        (self.elapsed * FRAMES_PER_SECOND as u32).as_secs()
    }

    fn time_to_next_frame(&self) -> Duration {
        let next_frame_time = Duration::from_secs(self.frame_number() + 1) / FRAMES_PER_SECOND as u32;
        // The division rounds down, so the next frame may start a nanosecond later.
        next_frame_time + Duration::from_nanos(1) - self.elapsed
    }

    /// Brings the world and the canvas up to the present frame. Returns false once the script is over.
    fn sync(&mut self, resolution: Resolution) -> bool {
        let Some(frame) = self.script.frame(self.frame_number()) else { return false };
        if self.world.advance(frame.generation - self.world.generation()).is_err() {
            return false;
        }
        // A census colours the objects by their kind, and those colours must stand alone.
        self.canvas.scheme = if frame.shot.census.is_some() { Scheme::White } else { self.script.scheme };
        self.canvas.sync(&self.world, frame.generation, self.viewport(resolution));
        true
    }

    fn paint(&self, screen: &mut Framebuffer, frame: &ScriptFrame) {
        let resolution = screen.resolution();
        let viewport = &self.viewport(resolution);
        self.canvas.paint(screen, &self.world);
        self.canvas.load_palette(screen);
        if let Some(closing) = &frame.shot.census {
            census::paint_objects(screen, viewport, &closing.census, &self.world);
            if let Some(bounds) = closing.bounds_of_rarest(&self.world) {
                screen.outline(
                    viewport.pixels_of(bounds).grown(OUTLINE_MARGIN * resolution.scale()),
                    colour::WHITE,
                );
            }
        }
        if let Some(magnification) = frame.magnification {
            let enlarged = |planned: f32, planned_middle: i32, middle: i32| {
                middle as f32 + (planned - planned_middle as f32) * resolution.times_vga() as f32
            };
            let [x, y] = magnification.centre;
            let middle = resolution.area().centre();
            let centre =
                [enlarged(x, VGA_SCREEN.centre().x, middle.x), enlarged(y, VGA_SCREEN.centre().y, middle.y)];
            magnify(screen, centre, magnification.factor);
        }
        screen.paint_interface(|screen| paint_caption(screen, &frame.shot.caption, CaptionPlace::Bottom));
        palette::fade_all(&mut screen.dac, frame.brightness);
    }
}
