//! Tests of HashLife, and the random inputs that they share.

mod edits;
mod forests;
mod worlds;

use proptest::prelude::*;

use crate::geom::{CellPos, CellRect};
use crate::life::CellSet;

fn cell_within(reach: i64) -> impl Strategy<Value = CellPos> {
    (-reach..reach, -reach..reach).prop_map(|(x, y)| CellPos::new(x, y))
}

fn rect_within(reach: i64) -> impl Strategy<Value = CellRect> {
    (cell_within(reach), cell_within(reach)).prop_map(|(one, other)| CellRect::spanning(one, other))
}

/// Random cells in a square of 14x14, which lies within a few leaves of the origin.
fn small_soup(states: u8) -> impl Strategy<Value = CellSet> {
    let cells = proptest::collection::btree_map(cell_within(7), 1..states, 0..110);
    (cell_within(90), cells)
        .prop_map(|(centre, cells)| cells.into_iter().map(|(cell, state)| (cell + centre, state)).collect())
}
