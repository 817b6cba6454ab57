//! The arrow at the edge of the picture that points to cells beyond it.

use super::viewport::Viewport;
use crate::geom::{VgaPos, VgaRect};
use crate::life::World;
use crate::vga::{Framebuffer, Resolution, colour};

/// No pixel of the arrow is further than this from its middle.
const RADIUS: i32 = 9;
const SIDE_MARGIN: i32 = 2;
/// This margin keeps the arrow clear of the menu bar, which appears as the pointer comes near.
const TOP_AND_BOTTOM_MARGIN: i32 = 12;
/// This stands in for the distance to an edge that the arrow never meets.
const FURTHEST_EDGE: f32 = 999.0;

#[derive(Clone, Copy)]
pub struct OffScreenArrow {
    middle: VgaPos,
    /// How far the arrow points to the right and down. The length of the pair is 1.
    direction: [f32; 2],
}

impl OffScreenArrow {
    /// An arrow on the line from the middle of the `free` part of the interface to the nearest cells, if there are any.
    pub fn towards_nearest_cells(
        world: &World,
        viewport: &Viewport,
        resolution: Resolution,
        free: VgaRect,
    ) -> Option<Self> {
        let centre = free.centre();
        let centre_cell = viewport.cell_at(resolution.to_picture(free).centre());
        let offset = world.cell_near(centre_cell)? - centre_cell;
        let [offset_right, offset_down] = viewport.direction_of(offset);
        let length = offset_right.hypot(offset_down).max(1.0);
        let right = offset_right / length;
        let down = offset_down / length;

        let room_across = free.width / 2 - RADIUS - SIDE_MARGIN;
        let room_down = free.height / 2 - RADIUS - TOP_AND_BOTTOM_MARGIN;
        let distance_to_side = room_across as f32 / right.abs();
        let distance_to_top_or_bottom = room_down as f32 / down.abs();
        let distance = distance_to_side.min(distance_to_top_or_bottom).min(FURTHEST_EDGE);

        let x = centre.x + (right * distance).round() as i32;
        let y = centre.y + (down * distance).round() as i32;
        Some(Self { middle: VgaPos::new(x, y), direction: [right, down] })
    }

    pub fn area(&self) -> VgaRect {
        VgaRect::new(self.middle.x, self.middle.y, 1, 1).grown(RADIUS)
    }

    pub fn paint(&self, screen: &mut Framebuffer) {
        let [right, down] = self.direction;
        for pixel in self.area().pixels() {
            let x = (pixel.x - self.middle.x) as f32;
            let y = (pixel.y - self.middle.y) as f32;
            let forward = x * right + y * down;
            let sideways = (y * right - x * down).abs();

            // The head is a triangle from the middle to a tip 8 pixels ahead. The shaft is 3 wide and lies behind it.
            let is_head = forward >= -0.5 && sideways <= (8.0 - forward) * 0.7;
            let is_shaft = (-7.5..0.0).contains(&forward) && sideways <= 1.6;
            if is_head || is_shaft {
                screen.put(pixel, colour::YELLOW);
            }
        }
    }
}
