//! Tests that drive the whole app with events, through a [`Rig`] and with no display.
//!
//! Many tests type the app's keys as text. These are the commonest; `\n` is Enter, which also runs and pauses.
//!
//! | Text | Meaning |
//! |---|---|
//! | `lglider\n` | Open a pattern of the library |
//! | `uhighlife\n` | Change the rule |
//! | `e100x50\n` | Change the board |
//! | `g300\n` | Go to a generation |
//! | `r`, `i`, a space | Make a new soup; show or hide the census; pause, or step if paused |

mod rig;

mod aiming;
mod analysis;
mod building;
mod camera;
mod challenges;
mod dialogs;
mod editing_tools;
mod first_minute;
mod gallery;
mod hints;
mod huge;
mod interface_faults;
mod jobs_as_bytes;
mod labels;
mod lattices;
mod losses;
mod menus;
mod model_faults;
mod modes;
mod ordering;
mod plain_pictures;
mod plain_words;
mod random;
mod show;
mod states;
mod tours;
mod watching;
mod workbench;

// Each file of tests takes these names with `use super::*`.
use std::time::Duration;

use rig::{Rig, SOUP, cell_at, load_pattern, pixel_of};

use crate::app::{Event, Gesture, Job, Key, MouseButton, Pointer, Reply};
use crate::formats;
use crate::geom::{CellPos, CellRect, VgaPos};
use crate::life::{CellSet, DEFAULT_MEMORY_MIB, Edges, Rule, Soup, World, after};
use crate::monitor_state::CaseControl;
use crate::vga::VGA_SCREEN;

/// The cells of a pattern's text, centred on the origin.
fn centred_cells(text: &str) -> CellSet {
    let pattern = formats::read(text.into(), None).unwrap().pattern;
    pattern.cells.listed().unwrap().centred()
}

fn world_of(soup: Soup) -> World {
    soup.to_world(DEFAULT_MEMORY_MIB).unwrap()
}
