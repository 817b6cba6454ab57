//! What can be done to a floating piece before it is put down.

use std::sync::Arc;

use crate::analysis::{PeriodicMotion, Placement};
use crate::app::action::PieceChange;
use crate::geom::{CellPos, CellRect};
use crate::life::{Lattice, PasteMode, Pattern, PatternCells, Rule, World, WorldError};

/// Cells that the user is finding a place for.
pub enum AimedPiece {
    At(Placement),
    /// The piece or the world is too large to look ahead in.
    TooLarge,
}

impl AimedPiece {
    pub(super) fn of(beneath: Arc<World>, cells: &PatternCells, mode: PasteMode) -> Self {
        match cells {
            PatternCells::Listed(piece) if Placement::is_small_enough(&beneath, cells.population()) => {
                Self::At(Placement { beneath, piece: piece.clone(), mode })
            }
            _ => Self::TooLarge,
        }
    }
}

/// The cells of a piece with the pointer on `cell`. They may hang over the edge of a torus.
pub fn held_at(piece: &PatternCells, cell: CellPos, world: &World) -> PatternCells {
    piece.moved_by(world.rule().align(cell))
}

pub fn changed_piece(
    piece: &PatternCells,
    change: PieceChange,
    world: &World,
) -> Result<PatternCells, WorldError> {
    match change {
        PieceChange::Nudge(steps) => Ok(piece.moved_by(world.rule().aligned_steps(steps))),
        PieceChange::Turn(turn) => match world.lattice() {
            Lattice::Square => piece.turned(turn, world.memory_limit()),
            lattice => piece.turned_on(lattice, world.pivot_near(CellPos::default()), turn),
        },
        PieceChange::Step => stepped_alone(piece, world, CellRect::ALLOWED),
    }
}

pub fn why_nothing_to_place(pattern: &Pattern, world_rule: Rule) -> String {
    if !pattern.cells.is_empty() {
        return format!("all of its cells are in states that {world_rule} does not have");
    }
    if let Some(rule) = pattern.rule
        && rule.rule_file_text().is_some()
    {
        return format!("that is the rule {rule} with no cells; open it as a file to use it");
    }
    "that pattern has no live cells".into()
}

/// The piece as it was one generation earlier. None unless it repeats, since only then is its past known.
pub fn stepped_back(piece: &PatternCells, world: &World) -> Option<PatternCells> {
    let mut alone = world.alone_on_plane(piece.clone()).ok()?;
    let motion = PeriodicMotion::of(&alone)?;
    alone.advance(motion.period - 1).ok()?;
    Some(alone.pattern_cells_in(CellRect::ALLOWED).moved_by(world.rule().align(-motion.shift)))
}

/// What some cells become in one generation under a world's rule, with nothing else near, as far as `extent` goes.
pub fn stepped_alone(
    cells: &PatternCells,
    world: &World,
    extent: CellRect,
) -> Result<PatternCells, WorldError> {
    let mut alone = world.alone_on_plane(cells.clone())?;
    alone.advance(1)?;
    Ok(alone.pattern_cells_in(extent))
}
