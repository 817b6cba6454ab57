//! Which part of the world is on the screen.

use std::time::Duration;

use crate::app::model::{Model, UndoEntryId};
use crate::geom::{CellRect, VgaPos, VgaRect};
use crate::life::World;
use crate::scene::{Follower, Framing, Viewport, Zoom};
use crate::vga::SCREEN;

/// A view that the camera chose, and will choose again if a panel comes or goes before the user moves it.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Opening,
    Filled,
}

struct Following {
    follower: Follower,
    /// False if it began by itself, for a spaceship.
    is_asked_for: bool,
    /// The chapter and the generation that it last aimed at.
    aimed_at: Option<(UndoEntryId, u64)>,
}

pub struct Camera {
    viewport: Viewport,
    /// The part of the screen that nothing lies over.
    free: VgaRect,
    /// What the flags asked for, which holds for later soups too.
    framing: Framing,
    fit: Option<Fit>,
    following: Option<Following>,
}

impl Camera {
    pub fn new(model: &Model, viewport: Viewport, framing: Framing) -> Self {
        let is_chosen = framing.zoom.is_some() || framing.centre.is_some();
        let fit = (!is_chosen && model.origin().seed.is_none() && !model.timeline().is_blank())
            .then_some(Fit::Opening);
        let mut camera = Self { viewport, free: SCREEN, framing, fit, following: None };
        if framing.follow || (framing.centre.is_none() && Follower::suits(model.world())) {
            let follower =
                framing.zoom.map_or_else(Follower::new, |_| Follower::at_chosen_zoom(model.world()));
            camera.following = Some(Following { follower, is_asked_for: framing.follow, aimed_at: None });
        }
        camera
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn is_following(&self) -> bool {
        self.following.is_some()
    }

    pub fn is_gliding(&self) -> bool {
        self.following.as_ref().is_some_and(|following| following.follower.is_gliding())
    }

    pub fn toggle_follow(&mut self) {
        let following = Following { follower: Follower::new(), is_asked_for: true, aimed_at: None };
        (self.following, self.fit) = (self.following.is_none().then_some(following), None);
    }

    pub fn tick(&mut self, elapsed: Duration) {
        if let Some(following) = self.following.as_mut().filter(|following| following.aimed_at.is_some()) {
            self.viewport = following.follower.glide(elapsed).unwrap_or(self.viewport);
        }
    }

    /// Keeps up with the world, and with the panels that cover it.
    pub fn sync(&mut self, model: &Model, free: VgaRect) {
        if std::mem::replace(&mut self.free, free) != free {
            match self.fit {
                Some(fit) => self.choose_again(model.world(), fit),
                None => self.look_again(),
            }
        }
        let Some(following) = &mut self.following else { return };
        let (world, chapter) = (model.world(), model.timeline().entry());
        let now = (chapter.id, world.generation());
        // The cells must not slide from under a hand that is editing them.
        if following.aimed_at.is_some_and(|(old, _)| old != chapter.id) {
            following.follower = Follower::at_chosen_zoom(world);
            following.aimed_at = Some(now);
        } else if following.aimed_at.replace(now) != Some(now) {
            following.follower.aim(world, self.viewport, free);
            self.tick(Duration::ZERO);
        }
    }

    /// Shows a soup's whole area, or a pattern with room round it. A lone spaceship is followed.
    pub fn frame_new_world(&mut self, model: &Model, free: VgaRect) {
        let (world, recipe) = (model.world(), model.timeline().entry().recipe);
        let is_asked_for = self.following.take().is_some_and(|following| following.is_asked_for);
        self.free = free;
        if model.origin().seed.is_some() {
            let soup = CellRect::centred(world.topology().soup_size(recipe.size));
            self.show(self.framing.applied_to(Viewport::of_soup(SCREEN, soup), Some(soup)));
        } else {
            self.choose(world, Fit::Opening);
        }
        let follows = is_asked_for || Follower::suits(world);
        self.following =
            follows.then(|| Following { follower: Follower::new(), is_asked_for, aimed_at: None });
    }

    /// A lone spaceship would be out of so close a view at once, so it is followed.
    pub fn fill(&mut self, world: &World) {
        self.choose(world, Fit::Filled);
        if self.following.is_none() && Follower::suits(world) {
            self.following =
                Some(Following { follower: Follower::new(), is_asked_for: false, aimed_at: None });
        }
    }

    fn choose(&mut self, world: &World, fit: Fit) {
        let view = if fit == Fit::Filled { Viewport::filled } else { Viewport::of_pattern };
        // An empty board is about to be drawn on, and must then stay where it is.
        (self.viewport, self.fit) =
            (view(self.free, world).within(SCREEN), Some(fit).filter(|_| world.population() > 0));
        self.look_again();
    }

    /// A panel takes the room round a pattern before it makes the cells smaller.
    fn choose_again(&mut self, world: &World, fit: Fit) {
        let zoom = self.viewport.zoom();
        self.choose(world, fit);
        let Some(cells) = world.bounds().filter(|_| fit == Fit::Opening && self.viewport.zoom() < zoom)
        else {
            return;
        };
        let as_close = Viewport::centred(self.free, cells, zoom);
        if as_close.shows_whole(cells.grown(2)) {
            self.viewport = as_close.within(SCREEN);
        }
    }

    /// Goes to a view of the user's choosing.
    pub fn show(&mut self, viewport: Viewport) {
        (self.viewport, self.fit, self.following) = (viewport, None, None);
    }

    /// Shows what lives at a given zoom.
    pub fn magnify(&mut self, world: &World, zoom: Zoom) {
        let cells = world.bounds().unwrap_or(CellRect::at(Default::default()));
        (self.viewport, self.fit) = (Viewport::centred(self.free, cells, zoom).within(SCREEN), None);
        self.following.take_if(|following| following.is_asked_for);
        self.look_again();
    }

    /// Zooms about `pointer`, or about the middle of what is followed.
    pub fn zoom(&mut self, world: &World, pointer: Option<VgaPos>, closer: bool) {
        let board = world.topology().board().map(|board| self.viewport.pixels_of(board));
        let is_small = self.viewport.zoom() <= Zoom::ONE
            && board.is_some_and(|board| board.width.max(board.height) < 100);
        if closer || !is_small {
            let about = pointer.filter(|_| self.following.is_none()).unwrap_or(self.free.centre());
            self.viewport.zoom_about(about, self.viewport.zoom().stepped(closer));
            self.fit = None;
            self.keep_near(world);
            self.look_again();
        }
    }

    pub fn pan(&mut self, world: &World, right: i32, down: i32) {
        self.viewport.pan(right.into(), down.into());
        self.keep_near(world);
        self.show(self.viewport);
    }

    /// Only a view that has lost the world altogether is brought back, so zooming stays true to the pointer.
    fn keep_near(&mut self, world: &World) {
        let extent = world.topology().extent();
        if self.viewport.cells_in(SCREEN.grown(-8)).intersection(extent).is_none() {
            self.viewport.keep_within(extent);
        }
    }

    fn look_again(&mut self) {
        if let Some(following) = &mut self.following {
            following.follower.let_go();
            following.aimed_at = None;
        }
    }
}
