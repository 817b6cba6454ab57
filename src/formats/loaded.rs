//! What opening a file gives.

use super::challenge::Course;
use super::readers::ParsedPattern;
use crate::geom::{CellPos, CellRect};
use crate::life::Pattern;

/// A pattern, and anything that the user should know about how it was read.
#[derive(Clone, Debug)]
pub struct LoadedPattern {
    pub pattern: Pattern,
    pub warnings: Vec<String>,
    /// The cell that any script in the comments calls 0,0.
    pub script_origin: CellPos,
    /// Set if the file is a challenge. The pattern is then its given cells.
    pub course: Option<Course>,
    /// The whole grid or picture, dead cells and all, or the board whose size stands above a list of coordinates.
    pub drawn_area: Option<CellRect>,
}

impl LoadedPattern {
    pub fn new(pattern: Pattern) -> Self {
        Self {
            pattern,
            warnings: Vec::new(),
            script_origin: CellPos::default(),
            course: None,
            drawn_area: None,
        }
    }
}

impl From<ParsedPattern> for LoadedPattern {
    fn from(ParsedPattern { pattern, warnings, script_origin, drawn_area }: ParsedPattern) -> Self {
        Self { pattern, warnings, script_origin, course: None, drawn_area }
    }
}

/// The given cells of the present challenge, for whatever opens a challenge as it would a pattern.
impl From<Course> for LoadedPattern {
    fn from(course: Course) -> Self {
        let loaded = Self::new(course.present().pattern.clone());
        Self { course: Some(course), ..loaded }
    }
}
