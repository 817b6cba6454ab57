//! What the view can be told to do.

use super::action::ViewAction;
use crate::geom::{CellPos, CellRect, VgaPos};
use crate::scene::Zoom;

#[derive(Clone, Copy)]
pub enum ViewCommand {
    /// Does an action of the table, as a key or a menu asks.
    Act(ViewAction),
    /// Pans by so many pixels.
    Pan {
        right: i32,
        down: i32,
    },
    /// Puts the cells in the middle, at this zoom.
    CentreAt(Zoom),
    /// Puts a cell in the middle, at the same zoom.
    CentreOn(CellPos),
    /// Goes close to some cells.
    ShowArea(CellRect),
    /// Keeps the camera as it is for `RestoreCamera`.
    SaveCamera,
    RestoreCamera,
    ShowWhy(bool),
    /// Turns the brightness knob by a share of its whole travel.
    TurnKnob(f32),
    ClickKnob,
    /// Scrolls down by so many rows.
    ScrollCensus(isize),
    ClickCensus(VgaPos),
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    ChooseCensusRow(usize),
}
