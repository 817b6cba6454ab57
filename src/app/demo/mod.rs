//! The screensaver that directs itself. It has worlds of its own, so the user's is as it was when it ends.
//!
//! Each [`Act`] is [planned](plan) in the background, from the seed and its number alone, while the one before
//! it plays. What is on the screen then depends only on the frame, so a seed repeats exactly.

mod act;
mod plan;

use std::time::Duration;

pub use act::Act;
use act::FPS;

use super::event::Outbox;
use super::job::{Job, RequestId};
use crate::life::World;
use crate::scene::{Canvas, Scheme, census, magnify, overlay, palette};
use crate::vga::{Framebuffer, colour};

/// After a longer pause, as when the computer slept, it goes on from where it was.
const LONGEST_STEP: Duration = Duration::from_millis(250);

struct Playing {
    act: Box<Act>,
    world: World,
    canvas: Canvas,
    elapsed: Duration,
}

pub struct Demo {
    seed: u64,
    acts_asked_for: u64,
    asking: Option<RequestId>,
    next: Option<Box<Act>>,
    playing: Option<Playing>,
}

impl Demo {
    pub fn new(seed: u64) -> Self {
        Self { seed, acts_asked_for: 0, asking: None, next: None, playing: None }
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.playing.iter_mut().for_each(|playing| playing.elapsed += elapsed.min(LONGEST_STEP));
    }

    pub fn on_reply(&mut self, request: RequestId, act: Box<Act>) {
        if self.asking.take_if(|asking| *asking == request).is_some() {
            self.next = Some(act);
        }
    }

    pub fn work(&mut self, outbox: &mut Outbox) {
        if self.playing.as_mut().is_none_or(|playing| !playing.catch_up()) {
            self.playing = self.next.take().map(|act| {
                let canvas = Canvas::new(act.viewport, act.scheme);
                let mut playing = Playing { world: act.world.clone(), canvas, act, elapsed: Duration::ZERO };
                playing.catch_up();
                playing
            });
        }
        if self.next.is_none() && self.asking.is_none() {
            self.asking = Some(outbox.start(Job::PlanAct { seed: self.seed, number: self.acts_asked_for }));
            self.acts_asked_for += 1;
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        let playing = self.playing.as_ref()?;
        // A nanosecond more makes up for the rounding.
        let next = Duration::from_secs(playing.frame() + 1) / FPS as u32 + Duration::from_nanos(1);
        Some(next - playing.elapsed)
    }

    pub fn world(&self) -> Option<&World> {
        self.playing.as_ref().map(|playing| &playing.world)
    }

    /// Returns the scheme that it is in.
    pub fn paint(&self, screen: &mut Framebuffer) -> Scheme {
        let Some((playing, moment)) =
            self.playing.as_ref().and_then(|playing| Some((playing, playing.act.at(playing.frame())?)))
        else {
            return Scheme::White;
        };
        let Playing { act, world, canvas, .. } = playing;
        canvas.paint(screen, world);
        canvas.load_palette(screen);
        if let Some(finale) = act.finale.as_ref().filter(|_| moment.is_finale) {
            census::objects(screen, &act.viewport, &finale.census, world);
            if let Some(cells) = finale.rarest_at(world) {
                screen.outline(act.viewport.pixels_of(cells).grown(4), colour::WHITE);
            }
        }
        magnify(screen, moment.centre, moment.magnification);
        overlay::quiet_line(screen, moment.caption);
        palette::fade_all(&mut screen.dac, moment.brightness);
        canvas.scheme
    }
}

impl Playing {
    fn frame(&self) -> u64 {
        (self.elapsed.as_nanos() * u128::from(FPS) / 1_000_000_000) as u64
    }

    /// False once the act is over.
    fn catch_up(&mut self) -> bool {
        let Some(moment) = self.act.at(self.frame()) else { return false };
        if self.world.advance(moment.generation - self.world.generation()).is_err() {
            return false;
        }
        self.canvas.scheme = if moment.is_finale { Scheme::White } else { self.act.scheme };
        self.canvas.observe(&self.world, moment.generation, self.act.viewport);
        true
    }
}
