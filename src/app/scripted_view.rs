//! How a pattern's script asks for it to be shown when it opens.

use std::sync::Arc;

use super::{MAX_FPS, Origin, Rate};
use crate::formats::script::{Script, move_script};
use crate::geom::{CellPos, CellRect};
use crate::life::World;
use crate::scene::{Framing, Zoom};

/// Each field is None where the script says nothing.
#[derive(Clone, Copy, Default)]
pub struct ScriptedView {
    pub framing: Framing,
    pub fps: Option<u32>,
    pub speed: Option<u64>,
    pub is_running: Option<bool>,
}

impl ScriptedView {
    /// Moves the script in `origin` to the world's own positions, and reads it. `script_origin` is the cell that the
    /// script has called 0,0 until now.
    pub fn on_opening(origin: &mut Origin, script_origin: CellPos, world: &World) -> Self {
        move_script(&mut Arc::make_mut(&mut origin.credits).comments, script_origin);
        let script = Script::in_comments(&origin.credits.comments);
        Self {
            framing: Framing {
                zoom: script.zoom.map(|pixels_per_cell| Zoom::ONE.scaled_by(pixels_per_cell)),
                centre: centre_of_view(&script, world),
                ..Framing::default()
            },
            fps: script.frames_per_second.map(|fps| fps.min(MAX_FPS.into()) as u32),
            speed: script.generations_per_frame,
            is_running: script.starts_running,
        }
    }

    pub fn rate_over(self, usual: Rate) -> Rate {
        Rate { fps: self.fps.unwrap_or(usual.fps), speed: self.speed.unwrap_or(usual.speed) }
    }
}

fn centre_of_view(script: &Script, world: &World) -> Option<CellPos> {
    script.camera_x.or(script.camera_y)?;
    let bounds = world.bounds()?;
    // LifeViewer's camera starts at the middle of a board, and otherwise half the pattern's size from 0,0.
    let start = match world.topology().board() {
        Some(_) => CellPos::default(),
        None => CellPos::new(bounds.width() / 2, bounds.height() / 2),
    };
    let x = script.camera_x.map_or(bounds.centre().x, |x| start.x + x);
    let y = script.camera_y.map_or(bounds.centre().y, |y| start.y + y);
    Some(CellRect::ALLOWED.clamp(CellPos::new(x, y)))
}
