//! Says whether a board solves a challenge. No answer is stored: the board is run, so any right one passes.
//!
//! | File | Question |
//! |---|---|
//! | `additions`, `pieces` | Are the given cells still there, and is the rest allowed? |
//! | `outcome` | Does the board do what the goal asks? |
//! | `signals` | What comes out of a circuit? |

mod additions;
mod outcome;
mod pieces;
mod signals;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use additions::Additions;
pub use signals::{Signal, read_outputs};

use crate::analysis::AnalysisError;
use crate::formats::challenge::{Challenge, Goal, Measure};
use crate::life::{DEFAULT_MEMORY_MIB, Pattern};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Verdict {
    pub has_passed: bool,
    /// What happened and, after a failure, what should have.
    pub reason: String,
    /// Only an answer that passes a challenge with a score has one.
    pub score: Option<u64>,
    /// The generation at which the board has died or settled, if it was seen to.
    ends_at: Option<u64>,
    /// The generation by which someone who watches the board has seen what the reason tells.
    pub evident_at: u64,
    /// For each row of a circuit's table, the signal at each output.
    pub signals: Vec<Vec<Signal>>,
}

impl Verdict {
    pub fn refusal(reason: String) -> Self {
        Self { reason, ..Self::default() }
    }
}

/// `answer` is the whole board before it has run. None if `keep_going` called the work off.
pub fn judge(
    challenge: &Challenge,
    answer: &Pattern,
    keep_going: &mut dyn FnMut(u64) -> bool,
) -> Option<Verdict> {
    let additions = match Additions::find(challenge, answer) {
        Ok(additions) => additions,
        Err(objection) => return Some(Verdict::refusal(objection.reason)),
    };
    match run(challenge, &additions, keep_going) {
        Ok(verdict) => Some(verdict),
        Err(AnalysisError::Cancelled) => None,
        Err(error) => Some(Verdict::refusal(format!("it cannot be run: {error}"))),
    }
}

fn run(
    challenge: &Challenge,
    additions: &Additions,
    keep_going: &mut dyn FnMut(u64) -> bool,
) -> Result<Verdict, AnalysisError> {
    let mut verdict = match &challenge.goal {
        Goal::Outcome(wanted) => {
            let world = additions.board(challenge).to_world(DEFAULT_MEMORY_MIB)?;
            outcome::verdict_on_outcome(wanted, &world, keep_going)?
        }
        Goal::TruthTable(circuit) => signals::verdict_on_table(challenge, circuit, additions, keep_going)?,
    };
    if let Some(scoring) = challenge.scoring
        && verdict.has_passed
    {
        verdict.score = match scoring.measure {
            Measure::Cells => Some(additions.cells.population()),
            Measure::Lifespan => verdict.ends_at,
        };
    }
    Ok(verdict)
}
