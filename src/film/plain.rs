//! Plain pictures: the cells alone, cropped to the pattern with a margin of one cell.

use anyhow::{Result, bail, ensure};

use super::extent::Extent;
use super::looping::{PeriodicSubject, SeamlessLoop};
use super::renderer::{RenderSettings, Renderer, ViewMotion};
use crate::geom::{CellPos, CellRect, VgaRect};
use crate::life::World;
use crate::monitor_state::VideoMode;
use crate::scene::{Scheme, Viewport, Zoom};
use crate::vga::Resolution;

pub(super) const NO_CELLS: &str = "the world is empty, so there are no cells to draw";

/// Unless a zoom is asked for, cells are this large, or as much smaller as keeps the picture within the usual side.
pub(super) const CLOSEST_USUAL_ZOOM: Zoom = Zoom::of_pixels(16);
pub(super) const USUAL_SIDE: i32 = 1024;
/// Cells are lost once they share a pixel, so the picture may grow to this before they have to.
const USUAL_SIDE_AT_ONE_PIXEL: i32 = 2048;

const LONGEST_SIDE: i32 = 8192;
const MOST_PIXELS: usize = 4096 * 4096;

#[derive(Clone, Copy)]
pub struct PlainSettings {
    pub scheme: Scheme,
    /// Without this, the zoom is chosen to suit the pattern.
    pub zoom: Option<Zoom>,
    pub fps: u32,
    /// Generations to a frame.
    pub speed: u64,
}

impl PlainSettings {
    /// A renderer whose picture holds every cell of so many frames. The first shows the world as it is.
    pub fn renderer(self, world: &World, frames: u64) -> Result<Renderer> {
        let mut extent = Extent::default();
        let mut world = world.clone();
        extent.add(&world, CellPos::default());
        for frame in 1..frames {
            // A clip that outgrows the limits is refused without being run to its end.
            if frame.is_power_of_two() && extent.bounds().is_some() {
                self.cropped_view(&extent)?;
            }
            world.advance(self.speed)?;
            extent.add(&world, CellPos::default());
        }
        let viewport = self.cropped_view(&extent)?;
        Ok(Renderer::new(self.render_settings(viewport), viewport, ViewMotion::Fixed))
    }

    /// Does as [`SeamlessLoop::find`] does, and also returns the settings with which to write the loop.
    pub fn find_loop(
        self,
        world: &mut World,
        search_generations: u64,
    ) -> Result<(SeamlessLoop, RenderSettings)> {
        ensure!(!world.is_empty(), NO_CELLS);
        let subject = PeriodicSubject::find(world, search_generations)?;
        let viewport = self.cropped_view(&subject.extent_of_one_period(world)?)?;
        let found = SeamlessLoop::of(world, &subject, self.speed, viewport)?;
        Ok((found, self.render_settings(viewport)))
    }

    fn render_settings(self, viewport: Viewport) -> RenderSettings {
        RenderSettings {
            scheme: self.scheme,
            resolution: Resolution::new(VideoMode::Window, viewport.area.size()),
            is_plain: true,
            monitor: None,
            fps: self.fps,
            speed: self.speed,
        }
    }

    fn cropped_view(self, extent: &Extent) -> Result<Viewport> {
        let Some(bounds) = extent.bounds() else { bail!(NO_CELLS) };
        let Some(zoom) = self.zoom else { return Ok(usual_view(extent, bounds)) };
        let viewport = view_at(zoom, extent, bounds);
        ensure!(
            longer_side(viewport) <= LONGEST_SIDE && viewport.area.pixel_count() <= MOST_PIXELS,
            "{}x{} cells are too many for a zoom of {zoom}: a plain picture has at most {LONGEST_SIDE} pixels \
             to a side, and as many in all as 4096x4096",
            bounds.width(),
            bounds.height()
        );
        Ok(viewport)
    }
}

fn usual_view(extent: &Extent, bounds: CellRect) -> Viewport {
    let mut zoom = CLOSEST_USUAL_ZOOM;
    loop {
        let viewport = view_at(zoom, extent, bounds);
        let allowed_side = if zoom > Zoom::ONE { USUAL_SIDE } else { USUAL_SIDE_AT_ONE_PIXEL };
        if longer_side(viewport) <= allowed_side || zoom == Zoom::FURTHEST {
            return viewport;
        }
        zoom = zoom.stepped(false);
    }
}

/// The view whose area is just the cells and their margin. An area beyond the limits may be cut short, but is still
/// beyond them.
fn view_at(zoom: Zoom, extent: &Extent, bounds: CellRect) -> Viewport {
    let mut viewport = Viewport::centred_with(extent.projection, VgaRect::new(0, 0, 1, 1), bounds, zoom);
    // Where cells share a pixel, the margin is one pixel.
    let pixels = extent.pixels_in(&viewport).grown(zoom.pixels_per_cell() as i32);
    viewport.pan(pixels.x.into(), pixels.y.into());
    viewport.with_area(VgaRect::new(0, 0, pixels.width, pixels.height))
}

fn longer_side(viewport: Viewport) -> i32 {
    viewport.area.width.max(viewport.area.height)
}
