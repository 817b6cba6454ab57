//! Which part of the world is on the screen.

use crate::app::model::Model;
use crate::geom::{CellRect, VgaPos, VgaRect};
use crate::life::World;
use crate::scene::Viewport;
use crate::vga::SCREEN;

pub struct Camera {
    pub viewport: Viewport,
}

impl Camera {
    /// Shows a soup's whole area, or a pattern with room round it.
    pub fn frame_new_world(&mut self, model: &Model) {
        let (world, recipe) = (model.world(), model.timeline().chapter().recipe);
        let soup_area = world.topology().board().unwrap_or(CellRect::centred(recipe.size));
        self.viewport = match model.origin().seed {
            Some(_) => Viewport::of_soup(SCREEN, soup_area),
            None => Viewport::of_pattern(SCREEN, world),
        };
    }

    /// Shows all that lives within part of the screen.
    pub fn fit(&mut self, world: &World, free: VgaRect) {
        self.viewport = Viewport::of_pattern(free, world).widened_to(SCREEN);
    }

    pub fn zoom(&mut self, world: &World, about: VgaPos, closer: bool) {
        let board = world.topology().board().map(|board| self.viewport.pixels_of(board));
        let is_small =
            self.viewport.zoom() <= 0 && board.is_some_and(|board| board.width.max(board.height) < 100);
        if closer || !is_small {
            self.viewport.zoom_about(about, closer);
            self.pan(world, 0, 0);
        }
    }

    pub fn pan(&mut self, world: &World, right: i32, down: i32) {
        self.viewport.pan(right, down);
        let extent = world.topology().extent();
        // Only a view that has lost the world altogether is brought back, so zooming stays true to the pointer.
        if self.viewport.cells_in(SCREEN.grown(-8)).intersection(extent).is_none() {
            self.viewport.keep_within(extent);
        }
    }
}
