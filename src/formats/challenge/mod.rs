//! Challenge files: a task, the cells that are given, what may be added to them, and the goal.
//!
//! `docs/teachers.md` describes the file. Here it is only read and written; the module `judge` says who has solved it.
//!
//! | File | Job |
//! |---|---|
//! | `read`, `section` | From the text of a file to a [`Challenge`], or to the line of its fault |
//! | `draft` | From what a user has typed in the window to the text of a file |
//! | `circuit` | The inputs and outputs of a pattern that computes, and the library's machines |
//! | `course` | Several challenges in order, and the built-in ones |

mod circuit;
mod course;
mod draft;
mod read;
mod section;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use circuit::{Circuit, Row};
pub use course::{BUILT_IN_CHALLENGES, Course};
pub use draft::{Draft, DraftGoal};
pub use read::{MOST_CHALLENGE_BYTES, MOST_CHALLENGE_CELLS, looks_like_challenge};

use crate::geom::CellRect;
use crate::life::{CellSet, Pattern, Rule};

/// No number of generations in a challenge may be larger.
const MOST_GENERATIONS: u64 = 1_000_000;

#[derive(Debug)]
pub struct Challenge {
    /// The text of the file. It needs no other file, so it can be sent as it is.
    pub source: String,
    pub title: String,
    pub chapter: Option<String>,
    pub text: String,
    pub hints: Vec<String>,
    /// The given cells, at generation 0. Under a circuit, every input is on.
    pub pattern: Pattern,
    pub allowance: Allowance,
    pub goal: Goal,
    pub scoring: Option<Scoring>,
}

/// What may be added to the given cells.
#[derive(Debug)]
pub struct Allowance {
    /// The most cells that are not part of a piece. None if there is no limit.
    pub cells: Option<u64>,
    pub pieces: Vec<AllowedPiece>,
    /// None if cells may go anywhere.
    pub area: Option<CellRect>,
}

#[derive(Debug)]
pub struct AllowedPiece {
    pub name: String,
    pub count: u64,
    /// Each generation of an oscillator or a spaceship. Any other piece has one.
    pub phases: Vec<CellSet>,
}

#[derive(Debug)]
pub enum Goal {
    Outcome(WantedOutcome),
    /// Every row of the circuit's table must come out right.
    TruthTable(Arc<Circuit>),
}

/// What the board must do. All that is stated must hold.
#[derive(Debug, Default, PartialEq)]
pub struct WantedOutcome {
    /// One of the kinds that `identify` reports.
    pub kind: Option<&'static str>,
    /// The generation by which it must have died or settled.
    pub within: Option<u64>,
    /// The generation before which it must not.
    pub lasts: Option<u64>,
    pub period: Option<u64>,
    /// The live cells of the board as it is drawn.
    pub population: Option<u64>,
    /// All that may be left in the end.
    pub leaves: Option<Vec<CountedObject>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CountedObject {
    pub name: String,
    pub apgcode: String,
    pub count: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Scoring {
    pub measure: Measure,
    /// The best score that is known.
    pub best: Option<u64>,
    /// Whether no better score is possible.
    pub is_proved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Measure {
    /// The fewer cells are added, the better.
    Cells,
    /// The later the board dies or settles, the better.
    Lifespan,
}

impl Measure {
    pub fn is_better(self, score: u64, other: u64) -> bool {
        match self {
            Self::Cells => score < other,
            Self::Lifespan => score > other,
        }
    }
}

impl Challenge {
    pub fn rule(&self) -> Rule {
        self.pattern.rule.unwrap_or_default()
    }

    pub fn circuit(&self) -> Option<&Arc<Circuit>> {
        match &self.goal {
            Goal::TruthTable(circuit) => Some(circuit),
            Goal::Outcome(_) => None,
        }
    }

    /// The row that the file shows, in which every input is on.
    pub fn row_as_given(&self) -> Row {
        self.circuit().and_then(|circuit| circuit.rows().last()).unwrap_or_default()
    }

    /// Only a challenge with a circuit has more than one `row`.
    pub fn given_cells(&self, row: Row) -> CellSet {
        match self.circuit() {
            Some(circuit) => circuit.cells_for(row),
            None => self.pattern.cells.clone().into_cells().collect(),
        }
    }

    /// The given cells with some more, whether or not those are allowed.
    pub fn board(&self, added: &CellSet, row: Row) -> Pattern {
        Pattern { cells: self.given_cells(row).overlaid(added).into(), ..self.pattern.clone() }
    }

    /// The smallest box round the given cells, the marked area, and any inputs and outputs.
    pub fn bounds(&self) -> Option<CellRect> {
        let given = self.circuit().map_or(self.pattern.cells.bounds(), |circuit| circuit.bounds());
        given.into_iter().chain(self.allowance.area).reduce(CellRect::union)
    }
}
