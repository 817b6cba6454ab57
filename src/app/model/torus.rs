//! Places a piece across the joined edges of a torus.

use crate::geom::CellPos;
use crate::life::{CellSetBuilder, PatternCells, Strip, Topology};

/// On a torus, brings whatever hangs over an edge in at the opposite one. Cells that are too large for the board
/// would meet themselves, so they are left as they are.
pub fn wrapped(cells: PatternCells, topology: Topology) -> PatternCells {
    if !matches!(topology, Topology::Wrap(_)) {
        return cells;
    }
    let Some(board) = topology.board() else { return cells };
    let Some(bounds) = cells.bounds() else { return cells };
    if bounds.width() > board.width() || bounds.height() > board.height() {
        return cells;
    }
    let Ok(listed) = cells.listed() else { return cells };

    // With their top-left corner on the board, the cells can hang over only the right edge, the bottom or both.
    // So four copies, each clipped to the board, hold all of them.
    let onto_board = topology.resolve(bounds.min).unwrap_or(bounds.min) - bounds.min;
    let mut wrapped = CellSetBuilder::default();
    for left in [0, board.width()] {
        for up in [0, board.height()] {
            let offset = onto_board - CellPos::new(left, up);
            for &(strip, state) in listed.strips() {
                let moved = Strip { start: strip.start + offset, ..strip };
                if let Some(on_board) = moved.clipped(board) {
                    wrapped.add_strip(on_board, state);
                }
            }
        }
    }
    wrapped.finish().into()
}
