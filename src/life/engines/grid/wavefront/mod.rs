//! Computes several generations of a large board in one pass over memory.
//!
//! A column of the next generation needs only three columns of this one. So the second generation can start as soon
//! as the first has three columns, and follow one column behind it, and so on. Each generation of a pass is a *stage*,
//! and the stages move to the right together as a slanting *front*:
//!
//! ```text
//!                  column:  0 1 2 3 4 5 6 7 8
//!   the board in memory     . . . . o o o . .       # is being computed
//!   stage 1                       o o #             o is needed for it
//!   stage 2                     o o #
//!   stage 3, to memory      . . . #
//! ```
//!
//! The stages take turns, two columns at a time. Each keeps only its last few columns, so the generations in between
//! never leave the cache.
//!
//! To keep those columns short, the front crosses the array once for each *band* of rows. The stages slant in this
//! direction too: a band of each stage ends one row higher than it does in the stage before. So a stage never needs
//! a row from the band below. It needs two rows from the band above, which has saved them.
//!
//! ```text
//!                     row:  0 1 2 3 4 5 6 7 8 9
//!   stage 1                   a a a a a a b b b     a is computed in the first band, and b in the second.
//!   stage 2                     a a a a b b b       Row 6 needs stage 1's rows 5 and 6, which were saved, and 7.
//!   stage 3, to memory            a a b b b
//! ```
//!
//! To give every core work, the array is first cut into *parts*, each of one or more bands. Parts do not talk to each
//! other. Instead each stage computes one more row and column on every side of a part than the next stage does, which
//! is why the frame must be as deep as the pass.

mod dead_edge;
mod kept;
mod part;
mod sweep;

use super::layout::GridLayout;
use crate::life::engines::kernel::{BitBlock, Kernel};
use part::Part;

/// In a thinner part, too much of the work is on the rows beyond it.
const LEAST_PART_ROWS: usize = 64;
/// A very tall board gets several parts for each thread, so that a slow core does not hold up the others.
const MOST_PART_ROWS: usize = 1024;

/// Writes to `next` the board `depth` generations after `present`, whose frame must be filled that deep.
pub fn pass(kernel: &Kernel, layout: &GridLayout, present: &[BitBlock], next: &mut [BitBlock], depth: usize) {
    let part_count = layout.rows.div_ceil(MOST_PART_ROWS).next_multiple_of(rayon_core::current_num_threads());
    let part_rows = layout.rows.div_ceil(part_count).max(LEAST_PART_ROWS);
    rayon_core::scope(|scope| {
        for (index, mut out) in split_into_parts(layout, next, part_rows).into_iter().enumerate() {
            let first_row = index * part_rows;
            let rows = first_row..first_row + out[0].len();
            scope.spawn(move |_| sweep::advance(kernel, &Part::new(layout, present, rows, depth), &mut out));
        }
    });
}

/// For each part, gives its rows of each column.
fn split_into_parts<'a>(
    layout: &GridLayout,
    blocks: &'a mut [BitBlock],
    part_rows: usize,
) -> Vec<Vec<&'a mut [BitBlock]>> {
    let mut parts = Vec::new();
    parts.resize_with(layout.rows.div_ceil(part_rows), || Vec::with_capacity(layout.columns));
    for column in blocks.chunks_exact_mut(layout.pitch).skip(layout.frame).take(layout.columns) {
        let pieces = column[layout.frame..][..layout.rows].chunks_mut(part_rows);
        for (part, piece) in parts.iter_mut().zip(pieces) {
            part.push(piece);
        }
    }
    parts
}
