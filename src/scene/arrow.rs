//! The arrow at the edge of the picture that points to life beyond it.

use super::Viewport;
use crate::geom::{CellPos, VgaPos, VgaRect};
use crate::life::World;
use crate::vga::{Framebuffer, colour};

const REACH: i32 = 9;

#[derive(Clone, Copy)]
pub struct Arrow {
    middle: VgaPos,
    /// Of length 1.
    direction: [f32; 2],
}

impl Arrow {
    /// Points from the middle of the `free` part of a view to the nearest cells.
    pub fn towards_life(world: &World, viewport: &Viewport, free: VgaRect) -> Option<Self> {
        let from = viewport.cell_at(free.centre());
        let CellPos { x, y } = world.cell_near(from)? - from;
        let length = (x as f32).hypot(y as f32).max(1.0);
        let direction = [x as f32 / length, y as f32 / length];
        // It keeps clear of the menu bar, which the pointer brings with it.
        let room = [free.width / 2 - REACH - 2, free.height / 2 - REACH - 12];
        let distance =
            (room[0] as f32 / direction[0].abs()).min(room[1] as f32 / direction[1].abs()).min(999.0);
        let [right, down] = direction.map(|along| (along * distance).round() as i32);
        Some(Self { middle: VgaPos::new(free.centre().x + right, free.centre().y + down), direction })
    }

    pub fn area(&self) -> VgaRect {
        VgaRect::new(self.middle.x, self.middle.y, 1, 1).grown(REACH)
    }

    pub fn paint(&self, screen: &mut Framebuffer) {
        let [forward_x, forward_y] = self.direction;
        for pixel in self.area().pixels() {
            let (x, y) = ((pixel.x - self.middle.x) as f32, (pixel.y - self.middle.y) as f32);
            let (along, across) = (x * forward_x + y * forward_y, (y * forward_x - x * forward_y).abs());
            let is_head = along >= -0.5 && across <= (8.0 - along) * 0.7;
            let is_shaft = (-7.5..0.0).contains(&along) && across <= 1.6;
            if is_head || is_shaft {
                screen.put(pixel, colour::YELLOW);
            }
        }
    }
}
