//! LifeViewer's scripts, which posts on the forums carry in their comments: `#C [[ ZOOM 8 LABEL 3 -2 8 "Eater" ]]`.
//!
//! A script stays in the comments, so that saving keeps all of it. `parse` reads the commands that the window carries
//! out, and `edit` changes them where they stand.
//!
//! A script's positions are those of the file's `#CXRLE Pos` line. In a file that has none, they count from the top-left
//! cell. The window [moves](move_script) such a script once, on opening it, and from then on they are the world's own.

mod edit;
mod parse;
#[cfg(test)]
mod tests;
mod words;

use std::ops::RangeInclusive;

pub use edit::{add_arrow, add_label, move_script, remove_command};
pub use words::Place;

use super::text::display::printable;
use crate::geom::CellPos;

/// A description is cut off after the comment that makes it this many bytes long.
const ENOUGH_DESCRIPTION: usize = 200;

#[derive(Debug, Default, PartialEq)]
pub struct Script {
    pub labels: Vec<Label>,
    pub arrows: Vec<Arrow>,
    /// The pixels to a cell.
    pub zoom: Option<f64>,
    /// How far the camera is from where LifeViewer would have it, in cells.
    pub camera_x: Option<i64>,
    pub camera_y: Option<i64>,
    pub frames_per_second: Option<u64>,
    pub generations_per_frame: Option<u64>,
    pub shows_grid: Option<bool>,
    pub starts_running: Option<bool>,
    pub stop_at: Option<u64>,
    pub loop_at: Option<u64>,
    /// The commands that are not carried out, each named once.
    pub other_commands: Vec<String>,
    /// The numbers that are positions, which change when the script is moved.
    x_places: Vec<Place>,
    y_places: Vec<Place>,
}

#[derive(Debug, PartialEq)]
pub struct Label {
    /// The cell under the middle of the text.
    pub at: CellPos,
    pub text: String,
    pub generations: RangeInclusive<u64>,
    /// The words of its command.
    pub places: Vec<Place>,
}

#[derive(Debug, PartialEq)]
pub struct Arrow {
    pub tail: CellPos,
    pub point: CellPos,
    pub generations: RangeInclusive<u64>,
    pub places: Vec<Place>,
}

impl Script {
    pub fn has_labels_or_arrows(&self) -> bool {
        !self.labels.is_empty() || !self.arrows.is_empty()
    }
}

/// The first paragraph of the comments, without any script or web address.
pub fn description(comments: &[String]) -> Option<String> {
    let mut text = String::new();
    for line in words::split(comments).prose_lines {
        let line = printable(&line[..line.floor_char_boundary(ENOUGH_DESCRIPTION)]);
        let is_prose = line.contains(char::is_alphabetic) && !line.contains("://") && !line.contains("www.");
        if is_prose {
            text = format!("{text} {line}");
        }
        if text.len() >= ENOUGH_DESCRIPTION || (!is_prose && !text.is_empty()) {
            break;
        }
    }
    if text.is_empty() { None } else { Some(text.trim_start().into()) }
}
