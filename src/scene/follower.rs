//! A camera that keeps what lives in view.
//!
//! It works out where it would like to be, the *aim*, and remembers how far it *lags* behind that. The lag
//! dies away with time, which makes moves smooth. A spaceship's steady flight moves the aim without adding to
//! the lag, so the ship stands still on the screen while the grid slides past.

use std::time::Duration;

use super::viewport::with_margin;
use super::{Steps, Viewport, Zoom};
use crate::analysis::Flight;
use crate::geom::{CellRect, VgaRect};
use crate::life::{Topology, World};

/// The lag falls to a third in about this time.
const EASE: Duration = Duration::from_millis(300);
/// The pixels that the middle of a restless pattern may stray before the camera stirs.
const SLACK: i64 = 14;
const FIRST_RETRY: u64 = 32;
const LONGEST_RETRY: u64 = 512;

pub struct Follower {
    flight: Option<Flight>,
    /// When a flight was last looked for, and how many generations to wait before looking again.
    looked_at: Option<u64>,
    retry: u64,
    /// The cells that it last kept in view. Only a view that held them draws back as they grow.
    held: Option<CellRect>,
    aim: Option<Viewport>,
    lag: [f64; 2],
}

impl Follower {
    pub fn new() -> Self {
        Self { flight: None, looked_at: None, retry: FIRST_RETRY, held: None, aim: None, lag: [0.0; 2] }
    }

    /// One that leaves the zoom as it is, even if not all of `world` fits.
    pub fn at_chosen_zoom(world: &World) -> Self {
        Self { held: subject_of(world), ..Self::new() }
    }

    /// Whether a world is worth following unasked.
    pub fn suits(world: &World) -> bool {
        world.topology() == Topology::Open && Flight::of(world).is_some_and(|flight| flight.is_moving())
    }

    /// The view was moved from outside, so its next aim starts from there.
    pub fn let_go(&mut self) {
        (self.aim, self.lag) = (None, [0.0; 2]);
    }

    pub fn is_gliding(&self) -> bool {
        self.lag != [0.0; 2]
    }

    /// Lets time pass, and returns the view if it has an aim.
    pub fn glide(&mut self, elapsed: Duration) -> Option<Viewport> {
        let remaining = (-elapsed.div_duration_f64(EASE)).exp();
        self.lag = self.lag.map(|lag| if lag.abs() < 0.5 { 0.0 } else { lag * remaining });
        let mut view = self.aim?;
        view.pan(self.lag[0].round() as i64, self.lag[1].round() as i64);
        Some(view)
    }

    /// Aims at the world as it is now, to be seen in the `free` part of a view that is now `view`.
    pub fn aim(&mut self, world: &World, mut view: Viewport, free: VgaRect) {
        let Some(bounds) = subject_of(world) else { return self.aim = None };
        let was_locked = self.keep_lock(world, bounds);
        let subject = self.flight.map_or(bounds, |flight| flight.envelope_at(world.generation()));
        let fits = |cells, zoom| Viewport::centred(free, cells, zoom).shows_whole(roomy(cells, world));
        let held = self.held.replace(subject);
        if !fits(subject, view.zoom()) && held.is_none_or(|held| fits(held, view.zoom())) {
            let further = Viewport::fitting(free, roomy(subject, world), view.zoom(), Steps::Fine).zoom();
            view.zoom_about(free.centre(), further);
        }
        let ideal = self.ideal(world, subject, view.zoom(), free).within(view.area);
        let old = self.aim.filter(|old| old.zoom() == ideal.zoom());
        let is_near = |old: &Viewport| old.offset_from(&ideal).iter().all(|offset| offset.abs() <= SLACK);
        if self.flight.is_none()
            && old.is_some_and(|old| is_near(&old) && old.within(free).shows_whole(roomy(subject, world)))
        {
            return;
        }
        if !(was_locked && old.is_some()) {
            // It never lags so far that the subject is lost.
            let (pixels, offset) = (ideal.pixels_of(roomy(subject, world)), view.offset_from(&ideal));
            let spare = [free.width - pixels.width, free.height - pixels.height]
                .map(|spare| i64::from(spare / 2).abs());
            self.lag = [0, 1].map(|axis| offset[axis].clamp(-spare[axis], spare[axis]) as f64);
        }
        self.aim = Some(ideal);
    }

    /// True if the flight that it knew still holds. If not, it looks for another now and then.
    fn keep_lock(&mut self, world: &World, bounds: CellRect) -> bool {
        let generation = world.generation();
        self.flight.take_if(|flight| !flight.envelope_at(generation).encloses(bounds));
        let was_locked = self.flight.is_some();
        if !was_locked && self.looked_at.is_none_or(|then| then.abs_diff(generation) >= self.retry) {
            (self.flight, self.looked_at) = (Flight::of(world), Some(generation));
            self.retry = (2 * self.retry).min(LONGEST_RETRY);
        }
        was_locked
    }

    fn ideal(&self, world: &World, subject: CellRect, zoom: Zoom, free: VgaRect) -> Viewport {
        let whole_board = world.topology().board().map(|board| (board, Viewport::centred(free, board, zoom)));
        match (self.flight, whole_board) {
            (_, Some((board, view))) if view.shows_whole(board) => view,
            (Some(flight), _) if zoom >= Zoom::ONE => {
                let mut view = Viewport::centred(free, flight.envelope, zoom);
                let pixels = flight.flown(world.generation(), zoom.pixels());
                view.pan(pixels.x, pixels.y);
                view
            }
            _ => Viewport::centred(free, subject, zoom),
        }
    }
}

/// What lives, and not the markings that it leaves behind, unless they are all there is.
fn subject_of(world: &World) -> Option<CellRect> {
    world.live_bounds().or_else(|| world.bounds())
}

/// Some cells and a margin, as far as a board goes.
fn roomy(cells: CellRect, world: &World) -> CellRect {
    let roomy = with_margin(cells, 20, 2);
    roomy.intersection(world.topology().extent()).unwrap_or(roomy)
}
