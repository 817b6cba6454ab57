//! Aims the camera of `life13h render`, and brings the world to its first picture.

use anyhow::Result;

use super::progress::advance;
use crate::analysis::DEFAULT_CAP;
use crate::film::{PlainSettings, RenderSettings, Renderer, SeamlessLoop, ViewMotion, warm_up_frames};
use crate::geom::CellRect;
use crate::launch::FirstWorld;
use crate::life::{Topology, World};
use crate::scene::{Follower, Framing, ViewRoom, Viewport};

/// What the pictures show.
pub enum PictureKind {
    /// The screen, with or without the monitor.
    Screen(RenderSettings, ViewChooser),
    Plain(PlainSettings),
}

/// Chooses the viewport, once it is known which cells must be in the picture.
pub struct ViewChooser {
    room: ViewRoom,
    is_raw: bool,
    framing: Framing,
    topology: Topology,
    /// A soup is shown whole, as in the window, whatever becomes of its cells.
    soup_viewport: Option<Viewport>,
}

impl ViewChooser {
    pub fn new(first: &FirstWorld, settings: RenderSettings, framing: Framing, is_raw: bool) -> Self {
        let mut room = ViewRoom::whole(settings.resolution);
        // A raw picture has no monitor, and keeps its cells in rows and columns.
        if let Some((_, style)) = settings.monitor {
            room = room.for_world(&first.world, style);
        }
        let soup_viewport = first.is_soup().then(|| first.viewport(room, framing));
        Self { room, is_raw, framing, topology: first.world.topology(), soup_viewport }
    }

    fn showing(&self, cells: Option<CellRect>) -> Viewport {
        if let Some(viewport) = self.soup_viewport {
            return viewport;
        }
        let usual = if self.is_raw {
            self.room.raw_view_of_cells(cells, self.topology)
        } else {
            self.room.view_of_cells(cells, self.topology)
        };
        self.framing.applied_to(usual, cells)
    }
}

impl PictureKind {
    /// Advances the world by `generations`, and returns a renderer that is ready to take `frames` pictures from there.
    pub fn at_first_frame(&self, world: &mut World, generations: u64, frames: u64) -> Result<Renderer> {
        let (scheme, speed) = match self {
            Self::Screen(settings, _) => (settings.scheme, settings.speed),
            Self::Plain(settings) => (settings.scheme, settings.speed),
        };
        // Trails and fading phosphor show the past, so the camera watches the last frames before the first picture.
        let warm_up_frames = warm_up_frames(scheme).min(generations / speed);
        let warm_up_generations = warm_up_frames * speed;
        advance(world, generations - warm_up_generations)?;

        let mut renderer = match self {
            Self::Screen(settings, views) => {
                let mut cells_to_show = None;
                if views.soup_viewport.is_none() {
                    // A camera that follows need only start in the right place.
                    let length = if views.framing.follow { 0 } else { (frames - 1).saturating_mul(speed) };
                    cells_to_show = bounds_at_both_ends(world.clone(), warm_up_generations, length)?;
                }
                Renderer::new(*settings, views.showing(cells_to_show), track(views.framing, world))
            }
            Self::Plain(settings) => {
                let mut first_shown = world.clone();
                advance(&mut first_shown, warm_up_generations)?;
                settings.renderer(&first_shown, frames)?
            }
        };
        renderer.warm_up(world, warm_up_frames)?;
        Ok(renderer)
    }

    /// Returns the loop, and the settings with which to write it.
    pub fn find_loop(&self, world: &mut World) -> Result<(SeamlessLoop, RenderSettings)> {
        match self {
            Self::Screen(settings, views) => {
                let view_of = |cells| views.showing(Some(cells));
                Ok((SeamlessLoop::find(world, DEFAULT_CAP, settings.speed, view_of)?, *settings))
            }
            Self::Plain(settings) => settings.find_loop(world, DEFAULT_CAP),
        }
    }
}

fn track(framing: Framing, world: &World) -> ViewMotion {
    if !framing.follow {
        return ViewMotion::Fixed;
    }
    let follower = if framing.zoom.is_some() { Follower::at_chosen_zoom(world) } else { Follower::new() };
    ViewMotion::Following(Box::new(follower))
}

/// The rectangle that holds the pattern after `until_first` generations, and also `length` generations after that.
fn bounds_at_both_ends(mut world: World, until_first: u64, length: u64) -> Result<Option<CellRect>> {
    advance(&mut world, until_first)?;
    let first = world.bounds();
    advance(&mut world, length)?;
    match (first, world.bounds()) {
        (Some(first), Some(last)) => Ok(Some(first.union(last))),
        (first, last) => Ok(first.or(last)),
    }
}
