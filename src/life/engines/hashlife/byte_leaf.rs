//! The leaves of the byte forest, which are 4x4 cells of a byte each, and the base case that advances them.

use super::hashing::hash_words;
use super::node_store::LeafPlane;
use super::solver::BaseCase;
use crate::life::rules::{Phase, Range1Rule};

/// The estimated nanoseconds of one base case.
const BASE_CASE_COST: u64 = 250;

/// The states of 4x4 cells in reading order. A byte holds any state, so each leaf is one such plane.
pub type BytePlane = [u8; 16];

impl LeafPlane for BytePlane {
    const SIDE: i64 = 4;
    const EMPTY: Self = [0; 16];
    /// With leaves so small, most of the time goes in look-ups, so speed is worth more memory here.
    const RESULT_TABLE_PERCENT: u64 = 50;

    #[inline(always)]
    fn hash_leaf(leaf: &[Self]) -> u32 {
        let cells = u128::from_le_bytes(leaf[0]);
        hash_words(cells as u64, (cells >> 64) as u64)
    }

    #[inline(always)]
    fn is_empty_leaf(leaf: &[Self]) -> bool {
        leaf[0] == Self::EMPTY
    }

    fn copy_centre(leaves: [&[Self]; 4], centre: &mut [Self]) {
        let rows = join_leaves(leaves);
        centre[0] = std::array::from_fn(|cell| rows[cell / 4 + 2][cell % 4 + 2]);
    }
}

/// The 8x8 cells of a quad of leaves, row by row.
#[inline(always)]
fn join_leaves(leaves: [&[BytePlane]; 4]) -> [[u8; 8]; 8] {
    let mut rows = [[0; 8]; 8];
    for (y, row) in rows.iter_mut().enumerate() {
        let west = y / 4 * 2;
        let row_start = y % 4 * 4;
        row[..4].copy_from_slice(&leaves[west][0][row_start..][..4]);
        row[4..].copy_from_slice(&leaves[west + 1][0][row_start..][..4]);
    }
    rows
}

/// The base case for rules that step one cell at a time.
pub struct ByteBaseCase<'a> {
    pub rule: &'a dyn Range1Rule,
    /// The phase in which the jump starts. Every base case starts in it too, because the recursion goes at full
    /// speed first and leaves any odd generation for last.
    pub phase: Phase,
}

impl BaseCase for ByteBaseCase<'_> {
    type Plane = BytePlane;

    #[inline(always)]
    fn advance(&self, quads: &[[&[BytePlane]; 4]], generations: u64, results: &mut [BytePlane]) {
        for (&leaves, result) in quads.iter().zip(results) {
            *result = self.rule.middle_after(&join_leaves(leaves), generations, self.phase);
        }
    }

    fn cost(&self, _generations: u64) -> u64 {
        BASE_CASE_COST
    }
}
