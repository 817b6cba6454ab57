//! Parts a board into what the challenge gave and what the player added, and checks that against the allowance.

use rustc_hash::FxHashSet;

use super::pieces::{self, PlacedPiece};
use crate::formats::challenge::{Allowance, Challenge, MOST_CHALLENGE_CELLS, Row};
use crate::geom::CellPos;
use crate::life::{CellSet, Pattern};

/// What a player has done to a challenge's board, all of which is allowed.
#[derive(Clone, Default)]
pub struct Additions {
    /// Every added cell, whether or not it is in a piece.
    pub cells: CellSet,
    pub pieces: Vec<PlacedPiece>,
    /// How the inputs are set, if the challenge has any.
    pub row: Row,
}

/// A rule of the challenge that a board breaks.
#[derive(Debug)]
pub struct Objection {
    /// What is wrong with the board, for someone who is marking it.
    pub reason: String,
    /// The same for a player whose edit has been taken back.
    pub advice: String,
}

impl Objection {
    fn with_advice(reason: String, advice: &str) -> Self {
        Self { reason, advice: advice.into() }
    }
}

impl From<String> for Objection {
    fn from(reason: String) -> Self {
        Self { advice: reason.clone(), reason }
    }
}

impl Additions {
    /// Nothing is added, and every input is on.
    pub fn none(challenge: &Challenge) -> Self {
        Self { row: challenge.row_as_given(), ..Self::default() }
    }

    pub fn find(challenge: &Challenge, board: &Pattern) -> Result<Self, Objection> {
        let rule = board.rule.unwrap_or_default();
        if rule != challenge.rule() {
            return Err(format!("its rule is {rule}, but the challenge's is {}", challenge.rule()).into());
        }
        if board.generation > 0 {
            return Err(format!(
                "it is at generation {}, but an answer is the board before it has run",
                board.generation
            )
            .into());
        }
        if board.cells.population() > challenge.pattern.cells.population() + u128::from(MOST_CHALLENGE_CELLS)
        {
            return Err(format!("more than {MOST_CHALLENGE_CELLS} cells are added").into());
        }
        let board_cells = board.cells.listed().map_err(|error| error.to_string())?;
        let row = challenge.circuit().map_or(Row::default(), |circuit| circuit.row_of(&board_cells));
        let cells = added_cells(&challenge.given_cells(row), &board_cells)
            .map_err(|reason| Objection::with_advice(reason, "the given cells must stay"))?;
        check_area(challenge, &cells)
            .map_err(|reason| Objection::with_advice(reason, "that does not fit in the marked area"))?;
        match pieces::find(&challenge.allowance, &cells, challenge.pattern.rule.unwrap_or_default().lattice())
        {
            Some(pieces) => Ok(Self { cells, pieces, row }),
            None => Err(too_much(&challenge.allowance, &cells)),
        }
    }

    /// The given cells with these additions.
    pub fn board(&self, challenge: &Challenge) -> Pattern {
        challenge.board(&self.cells, self.row)
    }

    /// How many more cells may be added, apart from pieces. None if there is no limit.
    pub fn cells_left(&self, allowance: &Allowance) -> Option<u64> {
        let in_pieces: u64 = self.pieces.iter().map(|piece| piece.cells.population()).sum();
        Some(allowance.cells? - (self.cells.population() - in_pieces))
    }

    /// `kind` is a place in the allowance's list of pieces.
    pub fn pieces_left(&self, allowance: &Allowance, kind: usize) -> u64 {
        allowance.pieces[kind].count - self.pieces.iter().filter(|piece| piece.kind == kind).count() as u64
    }
}

/// Fails if any given cell is not as it was.
fn added_cells(given: &CellSet, board: &CellSet) -> Result<CellSet, String> {
    let differences: FxHashSet<CellPos> = given.differences(board).flat_map(|strip| strip.cells()).collect();
    let changed: Vec<CellPos> =
        given.iter().map(|(cell, _)| cell).filter(|cell| differences.contains(cell)).collect();
    match changed[..] {
        [] => Ok(board.iter().filter(|(cell, _)| differences.contains(cell)).collect()),
        [cell] => Err(format!(
            "the given cells must stay, but the one at {},{} is changed or moved",
            cell.x, cell.y
        )),
        [cell, ..] => Err(format!(
            "the given cells must stay, but {} are changed or moved, the first at {},{}",
            changed.len(),
            cell.x,
            cell.y
        )),
    }
}

fn check_area(challenge: &Challenge, added: &CellSet) -> Result<(), String> {
    let board = challenge.pattern.topology.extent();
    let area = challenge.allowance.area.unwrap_or(board);
    match added.iter().find(|&(cell, _)| !area.contains(cell) || !board.contains(cell)) {
        Some((cell, _)) => Err(format!("the cell at {},{} is outside the marked area", cell.x, cell.y)),
        None => Ok(()),
    }
}

fn too_much(allowance: &Allowance, added: &CellSet) -> Objection {
    let cells = allowance.cells.unwrap_or_default();
    if allowance.pieces.is_empty() {
        let noun = if cells == 1 { "cell" } else { "cells" };
        let reason = format!("at most {cells} {noun} may be added, not {}", added.population());
        return Objection::with_advice(reason, "that is too many cells\nChoose one of yours to take it back");
    }
    let mut allowed: Vec<_> =
        allowance.pieces.iter().map(|piece| format!("{} x {}", piece.count, piece.name)).collect();
    if cells > 0 {
        allowed.push(format!("{cells} x cell"));
    }
    format!("only this may be added, whole and not overlapping: {}", allowed.join(", ")).into()
}
