//! Moves the view so that what lives stays on the screen.
//!
//! The follower works out the view that it would like, the *target*, and remembers by how many pixels the view on the
//! screen *lags* behind that. The lag dies away with time, which makes moves smooth. There are two kinds of subject:
//!
//! - A **spaceship** has a known flight. The target moves with it, and adds nothing to the lag. So the ship stands
//!   still on the screen while the grid slides past.
//! - **Anything else** has bounds that jump about from one generation to the next. The target stays where it is until
//!   the subject has strayed some way, or no longer fits.
//!
//! When the subject outgrows the view, the follower zooms out. It never zooms in.

use std::time::Duration;

use super::viewport::{Margin, Viewport};
use super::zoom::{Zoom, ZoomSteps};
use crate::analysis::PeriodicMotion;
use crate::geom::{CellPos, CellRect, VgaRect};
use crate::life::{Topology, World};

/// The lag falls to about a third in this time.
const LAG_DECAY_TIME: Duration = Duration::from_millis(300);
const NO_LAG: [f64; 2] = [0.0; 2];
/// The pixels that the middle of the subject may stray before the target moves.
const SLACK: i64 = 14;
const MARGIN: Margin = Margin { divisor: 20, least_cells: 2 };
const DOTS_DOWN_THE_VIEW: u64 = 12;
/// Looking for a flight is slow, so the generations between two searches double from the first of these to the second.
const SHORTEST_SEARCH_INTERVAL: u64 = 32;
const LONGEST_SEARCH_INTERVAL: u64 = 512;

pub struct Follower {
    flight: Option<PeriodicMotion>,
    /// The generation at which a flight was last looked for.
    searched_at: Option<u64>,
    search_interval: u64,
    last_subject: Option<CellRect>,
    target: Option<Viewport>,
    /// How many pixels the view is to the right of the target, and below it.
    lag: [f64; 2],
}

impl Follower {
    pub fn new() -> Self {
        Self {
            flight: None,
            searched_at: None,
            search_interval: SHORTEST_SEARCH_INTERVAL,
            last_subject: None,
            target: None,
            lag: NO_LAG,
        }
    }

    /// A follower that leaves the zoom as it is, even if `world` does not fit at the start.
    pub fn at_chosen_zoom(world: &World) -> Self {
        Self { last_subject: subject_bounds(world), ..Self::new() }
    }

    /// Whether a world is worth following unasked, because all of it is flying away.
    pub fn is_worth_following(world: &World) -> bool {
        world.topology() == Topology::Open
            && PeriodicMotion::of(world).is_some_and(|flight| flight.is_moving())
    }

    /// Forgets the target. This is for when something else has moved the view, so that the next move starts from there.
    pub fn forget_target(&mut self) {
        self.target = None;
        self.lag = NO_LAG;
    }

    /// How many cells apart to put the dots that show a flight, if the subject is flying.
    pub fn dot_spacing(&self, viewport: &Viewport) -> Option<CellPos> {
        self.flight.filter(|flight| flight.is_moving())?;
        // A power of two stays the same through small changes of the view, so the dots do not jump.
        let cells = (viewport.visible().height() as u64 / DOTS_DOWN_THE_VIEW).next_power_of_two() as i64;
        Some(CellPos::new(cells, cells))
    }

    pub fn is_lagging(&self) -> bool {
        self.lag != NO_LAG
    }

    /// Lets time go by, and returns the view to show, if there is a target.
    pub fn tick(&mut self, elapsed: Duration) -> Option<Viewport> {
        let share_kept = (-elapsed.div_duration_f64(LAG_DECAY_TIME)).exp();
        // A lag of less than half a pixel cannot be seen, so the move ends there.
        self.lag = self.lag.map(|lag| if lag.abs() < 0.5 { 0.0 } else { lag * share_kept });

        let mut viewport = self.target?;
        let [right, down] = self.lag;
        viewport.pan(right.round() as i64, down.round() as i64);
        Some(viewport)
    }

    /// Chooses the target for the world as it is. `viewport` is the view on the screen, and `free` is the part of it
    /// that nothing lies over.
    pub fn update_target(&mut self, world: &World, mut viewport: Viewport, free: VgaRect) {
        let Some(bounds) = subject_bounds(world) else {
            self.target = None;
            return;
        };
        let is_on_known_flight =
            self.flight.is_some_and(|flight| flight.envelope_at(world.generation()).encloses(bounds));
        if !is_on_known_flight {
            self.flight = None;
            self.search_for_flight_if_due(world);
        }

        let subject = match self.flight {
            Some(flight) => flight.envelope_at(world.generation()),
            None => bounds,
        };
        let subject_and_margin = with_margin(subject, world);
        if self.has_outgrown(subject, world, viewport.with_area(free)) {
            let further = Viewport::fitting_with(
                viewport.projection(),
                free,
                subject_and_margin,
                viewport.zoom(),
                ZoomSteps::Fine,
            )
            .zoom();
            viewport.zoom_about(free.centre(), further);
        }
        self.last_subject = Some(subject);

        let target = self.ideal_view(world, subject, viewport.with_area(free)).with_area(viewport.area);
        let old_target = self.target.filter(|old_target| old_target.zoom() == target.zoom());
        // A subject with no flight keeps its old target for as long as it is near the middle and wholly in view.
        if self.flight.is_none()
            && let Some(old_target) = old_target
            && old_target.offset_from(&target).iter().all(|offset| offset.abs() <= SLACK)
            && old_target.with_area(free).shows_whole(subject_and_margin)
        {
            return;
        }

        let is_steady_flight = is_on_known_flight && old_target.is_some();
        if !is_steady_flight {
            self.lag = limited_lag(&viewport, &target, subject_and_margin, free);
        }
        self.target = Some(target);
    }

    fn search_for_flight_if_due(&mut self, world: &World) {
        let generation = world.generation();
        if self.searched_at.is_some_and(|then| then.abs_diff(generation) < self.search_interval) {
            return;
        }
        self.flight = PeriodicMotion::of(world);
        self.searched_at = Some(generation);
        self.search_interval = (2 * self.search_interval).min(LONGEST_SEARCH_INTERVAL);
    }

    /// Whether the subject has just ceased to fit. If it did not fit last time either, then the user has chosen to
    /// see only part of it.
    fn has_outgrown(&self, subject: CellRect, world: &World, free_view: Viewport) -> bool {
        let fits = |cells| free_view.centred_on(cells).shows_whole(with_margin(cells, world));
        !fits(subject) && self.last_subject.is_none_or(fits)
    }

    fn ideal_view(&self, world: &World, subject: CellRect, free_view: Viewport) -> Viewport {
        if let Some(board) = world.topology().board() {
            let viewport = free_view.centred_on(board);
            if viewport.shows_whole(board) {
                return viewport;
            }
        }
        if let Some(flight) = self.flight
            && free_view.zoom() >= Zoom::ONE
        {
            let mut viewport = free_view.centred_on(flight.envelope);
            let elapsed = i128::from(world.generation()) - i128::from(flight.start);
            viewport.pan_with_flight(flight.shift, flight.period, elapsed);
            return viewport;
        }
        free_view.centred_on(subject)
    }
}

/// How far `viewport` is from `target`, but not so far that `cells` would be lost from view.
fn limited_lag(viewport: &Viewport, target: &Viewport, cells: CellRect, free: VgaRect) -> [f64; 2] {
    let limited = |offset: i64, spare_pixels: i32| {
        let limit = i64::from(spare_pixels / 2).abs();
        offset.clamp(-limit, limit) as f64
    };
    let pixels = target.pixels_of(cells);
    let [right, down] = viewport.offset_from(target);
    [limited(right, free.width - pixels.width), limited(down, free.height - pixels.height)]
}

/// The subject is what lives, and not the markings that it leaves behind, unless those are all there is.
fn subject_bounds(world: &World) -> Option<CellRect> {
    world.live().bounds().or_else(|| world.bounds())
}

/// The margin goes no further than a board does.
fn with_margin(cells: CellRect, world: &World) -> CellRect {
    let grown = MARGIN.added_to(cells);
    grown.intersection(world.topology().extent()).unwrap_or(grown)
}
