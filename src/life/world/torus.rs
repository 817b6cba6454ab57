//! Places a piece across the joined edges of a torus.

use std::borrow::Cow;

use crate::geom::{CellPos, CellRect};
use crate::life::{CellSetBuilder, PatternCells, Strip, Topology};

/// On a torus, brings whatever hangs over an edge in at the opposite one.
pub fn wrapped(cells: &PatternCells, topology: Topology) -> Cow<'_, PatternCells> {
    let Some(offsets) = cells.bounds().and_then(|bounds| offsets_onto_torus(bounds, topology)) else {
        return Cow::Borrowed(cells);
    };
    let Ok(listed) = cells.listed() else { return Cow::Borrowed(cells) };
    let mut wrapped = CellSetBuilder::default();
    for offset in offsets {
        for &(strip, state) in listed.strips() {
            let moved = Strip { start: strip.start + offset, ..strip };
            if let Some(on_board) = moved.clipped(topology.extent()) {
                wrapped.add_strip(on_board, state);
            }
        }
    }
    Cow::Owned(wrapped.finish().into())
}

/// The parts of the board that an area covers, once it is wrapped.
pub fn wrapped_areas(area: CellRect, topology: Topology) -> Vec<CellRect> {
    let Some(offsets) = offsets_onto_torus(area, topology) else { return vec![area] };
    offsets.into_iter().filter_map(|offset| area.moved(offset).intersection(topology.extent())).collect()
}

/// Four copies of the area at these offsets, each clipped to the board, hold all of it.
/// None if there is nothing to wrap, or if the area is so large that it would meet itself.
fn offsets_onto_torus(area: CellRect, topology: Topology) -> Option<[CellPos; 4]> {
    let Topology::Wrap(_) = topology else { return None };
    let board = topology.board()?;
    if board.encloses(area) || area.width() > board.width() || area.height() > board.height() {
        return None;
    }
    // With its top-left corner on the board, the area can hang over only the right edge, the bottom or both.
    let onto_board = topology.resolve(area.min)? - area.min;
    let overhangs = [(0, 0), (board.width(), 0), (0, board.height()), (board.width(), board.height())];
    Some(overhangs.map(|(left, up)| onto_board - CellPos::new(left, up)))
}
