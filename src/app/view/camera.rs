//! Which part of the world is on the screen.
//!
//! Three things move the camera. The user pans and zooms. A *fit* frames the pattern, and frames it again whenever a
//! panel comes or goes, until the user moves the camera. A [`Follower`] keeps what lives in view as the world runs.

use std::time::Duration;

use crate::app::model::{Model, UndoEntryId};
use crate::geom::{CellPos, CellRect, VgaPos, VgaRect};
use crate::life::World;
use crate::scene::{Follower, Framing, Viewport, Zoom};
use crate::vga::VGA_SCREEN;

/// Zooming out stops once a board is fewer pixels across than this.
const SMALLEST_BOARD_PIXELS: i32 = 100;
/// A view that has only so many pixels of the board left at its edge has lost it.
const LOST_BOARD_PIXELS: i32 = 8;
/// The cells of room that a pattern keeps round it when a panel opens.
const SMALLEST_MARGIN: i64 = 2;

#[derive(Clone, Copy, PartialEq)]
enum Fit {
    /// The pattern has room round it, as when it is opened.
    WithRoom,
    /// The pattern fills the screen.
    Tight,
}

/// One generation of one undo entry.
#[derive(Clone, Copy, PartialEq)]
struct WorldMoment {
    entry: UndoEntryId,
    generation: u64,
}

struct Following {
    follower: Follower,
    /// This is false if following began by itself, for a spaceship.
    is_asked_for: bool,
    /// The world that the follower last aimed at. None if it has yet to aim from the present view.
    aimed_at: Option<WorldMoment>,
}

impl Following {
    fn new(follower: Follower, is_asked_for: bool) -> Self {
        Self { follower, is_asked_for, aimed_at: None }
    }
}

pub struct Camera {
    viewport: Viewport,
    /// The part of the screen that no panel covers.
    free_area: VgaRect,
    /// What the flags asked for, which holds for later soups too.
    framing: Framing,
    /// None once the user has moved the camera.
    fit: Option<Fit>,
    following: Option<Following>,
}

impl Camera {
    pub fn new(model: &Model, viewport: Viewport, framing: Framing) -> Self {
        let soup_framing = if framing.is_for_first_world_only { Framing::default() } else { framing };
        let mut camera =
            Self { viewport, free_area: VGA_SCREEN, framing: soup_framing, fit: None, following: None };
        let is_pattern = model.origin().seed.is_none() && !model.timeline().is_blank();
        if is_pattern && !framing.chooses_view() {
            camera.fit = Some(Fit::WithRoom);
        }
        camera.follow_as(framing, model.world());
        camera
    }

    /// Changes the usual view of a world that has just come, as far as its link asks.
    pub fn apply_framing(&mut self, framing: Framing, world: &World) {
        if framing.chooses_view() {
            self.go_to(framing.applied_to(self.viewport, world.bounds()));
        }
        self.follow_as(framing, world);
    }

    /// Follows if that is asked for, and follows a lone spaceship unless a centre is.
    fn follow_as(&mut self, framing: Framing, world: &World) {
        if framing.follow || (framing.centre.is_none() && Follower::is_worth_following(world)) {
            let follower =
                if framing.zoom.is_some() { Follower::at_chosen_zoom(world) } else { Follower::new() };
            self.following = Some(Following::new(follower, framing.follow));
        }
    }

    /// Returns the camera as it is, to be put back later. The one that stays in use stops following.
    pub fn split_off(&mut self) -> Self {
        Self { following: self.following.take(), ..*self }
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn is_following(&self) -> bool {
        self.following.is_some()
    }

    /// Whether the view will change as time passes, even if the world does not.
    pub fn is_moving(&self) -> bool {
        self.following.as_ref().is_some_and(|following| following.follower.is_lagging())
    }

    pub fn toggle_follow(&mut self) {
        self.fit = None;
        self.following = if self.is_following() { None } else { Some(Following::new(Follower::new(), true)) };
    }

    pub fn tick(&mut self, elapsed: Duration) {
        if let Some(following) = &mut self.following
            && following.aimed_at.is_some()
            && let Some(viewport) = following.follower.tick(elapsed)
        {
            self.viewport = viewport;
        }
    }

    /// Keeps up with the world, and with the panels that cover it.
    pub fn sync(&mut self, model: &Model, free_area: VgaRect) {
        if free_area != self.free_area {
            self.free_area = free_area;
            match self.fit {
                Some(fit) => self.fit_again(model.world(), fit),
                None => self.reset_aim(),
            }
        }
        self.aim_follower(model);
    }

    fn aim_follower(&mut self, model: &Model) {
        let Some(following) = &mut self.following else { return };
        let world = model.world();
        let present = WorldMoment { entry: model.timeline().entry().id, generation: world.generation() };
        let previous = following.aimed_at.replace(present);
        if previous == Some(present) {
            return;
        }
        if previous.is_some_and(|previous| previous.entry != present.entry) {
            // The cells must not slide from under a hand that is editing them.
            following.follower = Follower::at_chosen_zoom(world);
            return;
        }
        following.follower.update_target(world, self.viewport, self.free_area);
        self.tick(Duration::ZERO);
    }

    /// Shows a soup's whole area, or a pattern with room round it. A lone spaceship is followed.
    pub fn frame_new_world(&mut self, model: &Model, free_area: VgaRect) {
        let world = model.world();
        let is_asked_to_follow = self.following.take().is_some_and(|following| following.is_asked_for);
        self.free_area = free_area;
        if model.origin().seed.is_some() {
            let soup_size = world.topology().soup_size(model.timeline().entry().recipe.size);
            let soup_area = CellRect::centred(soup_size);
            self.go_to(self.framing.applied_to(Viewport::of_soup(VGA_SCREEN, soup_area), Some(soup_area)));
        } else {
            self.apply_fit(world, Fit::WithRoom);
        }
        if is_asked_to_follow || Follower::is_worth_following(world) {
            self.following = Some(Following::new(Follower::new(), is_asked_to_follow));
        }
    }

    /// A lone spaceship would be out of so close a view at once, so it is followed.
    pub fn fill_screen(&mut self, world: &World) {
        self.apply_fit(world, Fit::Tight);
        if self.following.is_none() && Follower::is_worth_following(world) {
            self.following = Some(Following::new(Follower::new(), false));
        }
    }

    fn apply_fit(&mut self, world: &World, fit: Fit) {
        let viewport = match fit {
            Fit::WithRoom => Viewport::of_pattern(self.free_area, world),
            Fit::Tight => Viewport::filled_by(self.free_area, world),
        };
        self.viewport = viewport.with_area(VGA_SCREEN);
        // An empty board is about to be drawn on, and must then stay where it is.
        self.fit = if world.is_empty() { None } else { Some(fit) };
        self.reset_aim();
    }

    /// A panel takes the room round a pattern before it makes the cells smaller.
    fn fit_again(&mut self, world: &World, fit: Fit) {
        let old_zoom = self.viewport.zoom();
        self.apply_fit(world, fit);
        if fit == Fit::WithRoom
            && self.viewport.zoom() < old_zoom
            && let Some(bounds) = world.bounds()
        {
            let at_old_zoom = Viewport::centred(self.free_area, bounds, old_zoom);
            if at_old_zoom.shows_whole(bounds.grown(SMALLEST_MARGIN)) {
                self.viewport = at_old_zoom.with_area(VGA_SCREEN);
            }
        }
    }

    /// Goes to a view and stays there.
    pub fn go_to(&mut self, viewport: Viewport) {
        self.viewport = viewport;
        self.fit = None;
        self.following = None;
    }

    /// Puts the cells in the middle at a given zoom. Only a lone spaceship goes on being followed.
    pub fn centre_at(&mut self, world: &World, zoom: Zoom) {
        let bounds = world.bounds().unwrap_or(CellRect::at(CellPos::new(0, 0)));
        self.viewport = Viewport::centred(self.free_area, bounds, zoom).with_area(VGA_SCREEN);
        self.fit = None;
        self.following.take_if(|following| following.is_asked_for);
        self.reset_aim();
    }

    /// Zooms about the pointer, or about the middle while something is followed.
    pub fn zoom(&mut self, world: &World, pointer: Option<VgaPos>, closer: bool) {
        if !closer && self.is_board_small(world) {
            return;
        }
        let fixed_point = match pointer {
            Some(pixel) if !self.is_following() => pixel,
            _ => self.free_area.centre(),
        };
        self.viewport.zoom_about(fixed_point, self.viewport.zoom().stepped(closer));
        self.fit = None;
        self.keep_board_in_view(world);
        self.reset_aim();
    }

    fn is_board_small(&self, world: &World) -> bool {
        let Some(board) = world.topology().board() else { return false };
        let pixels = self.viewport.pixels_of(board);
        self.viewport.zoom() <= Zoom::ONE && pixels.width.max(pixels.height) < SMALLEST_BOARD_PIXELS
    }

    pub fn pan(&mut self, world: &World, right: i32, down: i32) {
        self.viewport.pan(right.into(), down.into());
        self.keep_board_in_view(world);
        self.go_to(self.viewport);
    }

    /// Only a view that has lost the board altogether is brought back, so that zooming stays true to the pointer.
    fn keep_board_in_view(&mut self, world: &World) {
        let extent = world.topology().extent();
        let cells_in_view = self.viewport.cells_in(VGA_SCREEN.grown(-LOST_BOARD_PIXELS));
        if cells_in_view.intersection(extent).is_none() {
            self.viewport.keep_within(extent);
        }
    }

    /// Makes the follower start afresh from the present view.
    fn reset_aim(&mut self) {
        if let Some(following) = &mut self.following {
            following.follower.forget_target();
            following.aimed_at = None;
        }
    }
}
