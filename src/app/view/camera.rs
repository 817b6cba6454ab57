//! Which part of the world is on the screen.
//!
//! Three things move the camera. The user pans and zooms. A *fit* frames the pattern, and frames it again whenever a
//! panel comes or goes, until the user moves the camera. A [`Follower`] keeps what lives in view as the world runs.

use std::time::Duration;

use crate::app::model::{Model, UndoEntryId};
use crate::geom::{CellPos, CellRect, VgaPos, VgaRect};
use crate::life::World;
use crate::scene::{CLOSEST_USEFUL_ZOOM, Follower, Framing, ViewRoom, Viewport, Zoom, ZoomSteps};

/// Zooming out stops once a board is fewer interface pixels across than this.
const SMALLEST_BOARD_PIXELS: i32 = 100;
/// A view that has only so many pixels of the board left at its edge has lost it.
const LOST_BOARD_PIXELS: i32 = 8;
/// The cells of room that a pattern keeps round it when a panel opens.
const SMALLEST_MARGIN: i64 = 2;
/// The census does not shrink cells further than this, at which objects can still be made out.
const SMALLEST_ZOOM_BESIDE_CENSUS: Zoom = Zoom::of_pixels(2);
/// The view of a challenge or a machine leaves these interface pixels above it, for the menu bar and for tags.
const ROOM_ABOVE_LESSON: i32 = 10;
const CLOSEST_LESSON_ZOOM: Zoom = Zoom::of_pixels(16);

#[derive(Clone, Copy, PartialEq)]
enum Fit {
    /// The view that a soup opens with, of this area. Panels lie over it.
    Soup(CellRect),
    /// The view that a pattern opens with.
    Opening,
    /// The pattern fills the screen.
    Tight,
    /// The view of a challenge or a machine, which shows this area whatever the cells do.
    Lesson(CellRect),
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
    room: ViewRoom,
    /// What the flags asked for, which holds for later soups too.
    framing: Framing,
    /// None once the user has moved the camera.
    fit: Option<Fit>,
    following: Option<Following>,
}

impl Camera {
    pub fn new(model: &Model, room: ViewRoom, viewport: Viewport, framing: Framing) -> Self {
        let soup_framing = if framing.is_for_first_world_only { Framing::default() } else { framing };
        let mut camera = Self { viewport, room, framing: soup_framing, fit: None, following: None };
        if !framing.chooses_view() && !model.timeline().is_blank() {
            camera.fit = Some(first_fit(model));
            if lesson_area(model).is_some() {
                camera.apply_fit(model.world(), first_fit(model));
            }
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

    pub fn dot_spacing(&self) -> Option<CellPos> {
        self.following.as_ref()?.follower.dot_spacing(&self.viewport)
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

    /// Keeps up with the world, its lattice, the video mode, and the panels that cover the cells.
    pub fn sync(&mut self, model: &Model, room: ViewRoom) {
        let old_room = std::mem::replace(&mut self.room, room);
        if room.resolution != old_room.resolution || room.projection != old_room.projection {
            self.adapt_to_room(model.world(), old_room);
        } else if room != old_room {
            match self.fit {
                Some(Fit::Soup(_)) | None => self.reset_aim(),
                Some(fit) => self.fit_again(model.world(), fit),
            }
        }
        self.aim_follower(model);
    }

    /// A view that the user chose keeps its middle. In another mode it shows about as many cells as before, and in a
    /// window of another size its cells are as large as before.
    fn adapt_to_room(&mut self, world: &World, old_room: ViewRoom) {
        if let Some(fit) = self.fit {
            self.apply_fit(world, fit);
            return;
        }
        let old = old_room.resolution;
        let new = self.room.resolution;
        let mut zoom = self.viewport.zoom();
        if new.mode() != old.mode() {
            zoom = zoom.scaled_by(f64::from(new.area().width) / f64::from(old.area().width));
        }
        self.viewport = self.viewport.moved_to(new.area(), zoom).with_projection(self.room.projection);
        self.reset_aim();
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
        following.follower.update_target(world, self.viewport, self.room.area);
        self.tick(Duration::ZERO);
    }

    /// Shows a soup's whole area, or a pattern with room round it. A lone spaceship is followed.
    pub fn frame_new_world(&mut self, model: &Model, room: ViewRoom) {
        let world = model.world();
        let is_asked_to_follow = self.following.take().is_some_and(|following| following.is_asked_for);
        self.room = room;
        let soup_area = soup_area(model);
        self.apply_fit(world, first_fit(model));
        if soup_area.is_some() && self.framing.chooses_view() {
            self.go_to(self.framing.applied_to(self.viewport, soup_area));
        }
        if lesson_area(model).is_none() && (is_asked_to_follow || Follower::is_worth_following(world)) {
            self.following = Some(Following::new(Follower::new(), is_asked_to_follow));
        }
    }

    /// A lone spaceship would be out of so close a view at once, so it is followed.
    pub fn fill_screen(&mut self, model: &Model) {
        let world = model.world();
        if let Some(area) = lesson_area(model) {
            self.following = None;
            self.apply_fit(world, Fit::Lesson(area));
            return;
        }
        self.apply_fit(world, Fit::Tight);
        if self.following.is_none() && Follower::is_worth_following(world) {
            self.following = Some(Following::new(Follower::new(), false));
        }
    }

    fn apply_fit(&mut self, world: &World, fit: Fit) {
        let viewport = match fit {
            Fit::Soup(area) => ViewRoom { area: self.room.resolution.area(), ..self.room }.view_of_soup(area),
            Fit::Opening => self.room.view_of_pattern(world),
            Fit::Tight => self.room.filled_view(world),
            Fit::Lesson(area) => self.view_of_lesson(area),
        };
        self.viewport = viewport.with_area(self.room.resolution.area());
        // An empty board is about to be drawn on, and must then stay where it is.
        self.fit = if world.is_empty() && !matches!(fit, Fit::Lesson(_)) { None } else { Some(fit) };
        self.reset_aim();
    }

    fn view_of_lesson(&self, cells: CellRect) -> Viewport {
        let above = ROOM_ABOVE_LESSON * self.room.resolution.scale();
        let whole = self.room.area;
        let area = VgaRect { y: whole.y + above, height: whole.height - above, ..whole };
        ViewRoom { area, ..self.room }.fitting(cells, CLOSEST_LESSON_ZOOM, ZoomSteps::Fine)
    }

    /// A panel takes the room round a pattern before it makes the cells smaller.
    fn fit_again(&mut self, world: &World, fit: Fit) {
        let old_viewport = self.viewport;
        let old_zoom = old_viewport.zoom();
        self.apply_fit(world, fit);
        let new_zoom = self.viewport.zoom();
        let Some(bounds) = world.bounds().filter(|_| new_zoom < old_zoom) else { return };

        let at_old_zoom = self.room.centred(bounds, old_zoom);
        let is_beside_census = self.room.area.width < old_viewport.area.width;
        if fit == Fit::Opening && at_old_zoom.shows_whole(bounds.grown(SMALLEST_MARGIN)) {
            self.viewport = at_old_zoom.with_area(old_viewport.area);
        } else if is_beside_census && old_zoom >= Zoom::ONE && new_zoom < SMALLEST_ZOOM_BESIDE_CENSUS {
            // The cells can be seen through the census, so they need not all be beside it.
            self.viewport = old_viewport;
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
        self.viewport = self.room.centred(bounds, zoom).with_area(self.room.resolution.area());
        self.fit = None;
        self.following.take_if(|following| following.is_asked_for);
        self.reset_aim();
    }

    /// Zooms about the pointer, or about the middle while something is followed.
    pub fn zoom(&mut self, world: &World, pointer: Option<VgaPos>, closer: bool) {
        let is_at_limit = if closer {
            self.viewport.zoom() >= CLOSEST_USEFUL_ZOOM.for_resolution(self.room.resolution)
        } else {
            self.is_board_small(world)
        };
        if is_at_limit {
            return;
        }
        let fixed_point = match pointer {
            Some(pixel) if !self.is_following() => pixel,
            _ => self.room.area.centre(),
        };
        self.viewport.zoom_about(fixed_point, self.viewport.zoom().stepped(closer));
        self.fit = None;
        self.keep_board_in_view(world);
        self.reset_aim();
    }

    fn is_board_small(&self, world: &World) -> bool {
        let Some(board) = world.topology().board() else { return false };
        let pixels = self.viewport.pixels_of(board);
        self.viewport.zoom() <= Zoom::ONE
            && pixels.width.max(pixels.height) < SMALLEST_BOARD_PIXELS * self.room.resolution.scale()
    }

    pub fn pan(&mut self, world: &World, right: i32, down: i32) {
        self.viewport.pan(right.into(), down.into());
        self.keep_board_in_view(world);
        self.go_to(self.viewport);
    }

    /// Only a view that has lost the board altogether is brought back, so that zooming stays true to the pointer.
    fn keep_board_in_view(&mut self, world: &World) {
        let extent = world.topology().extent();
        if !self.viewport.shows_any_within(self.room.resolution.area().grown(-LOST_BOARD_PIXELS), extent) {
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

fn first_fit(model: &Model) -> Fit {
    match lesson_area(model) {
        Some(area) => Fit::Lesson(area),
        None => soup_area(model).map_or(Fit::Opening, Fit::Soup),
    }
}

/// None unless the world is a challenge or a machine. A machine is large, and cannot spare a margin.
fn lesson_area(model: &Model) -> Option<CellRect> {
    match (model.challenge(), model.circuit()) {
        (Some(open), None) => Some(open.challenge().bounds()?.grown(1)),
        (Some(open), Some(_)) => open.challenge().bounds(),
        (None, live) => live?.circuit.bounds(),
    }
}

/// The area that the world's soup filled, unless the world is a pattern or a drawing.
fn soup_area(model: &Model) -> Option<CellRect> {
    model.origin().seed?;
    Some(CellRect::centred(model.world().topology().soup_size(model.timeline().entry().recipe.size)))
}
