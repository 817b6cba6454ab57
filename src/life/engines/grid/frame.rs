//! Fills the frame round the array of blocks, so that stepping needs no special case for edges.
//!
//! For a pass of `depth` generations, the cells within `depth` of the board must look like those beyond its edges.
//! Beyond the top and left edges those cells are in the frame. Beyond the bottom and right edges they are first in the
//! padding, if there is any, and then in the frame.
//!
//! ```text
//! fill_ends:   write the rows below the board into the padding
//!              copy the last rows to the frame above, one lane down
//!              copy the first rows to the frame below, one lane up
//!              write the columns right of the board into the padding
//! fill_sides:  copy the last columns to the frame on the left, one bit up
//!              copy the first columns to the frame on the right, one bit down
//! ```
//!
//! The later steps copy whole columns, frame included, and that fills the corners.

use fearless_simd::{Simd, SimdBase, u64x8};

use super::layout::{ColumnAndBit, GridLayout};
use crate::life::engines::kernel::BitBlock;

/// Fills `depth` rows of the frame above and below, and as much of the padding.
#[inline(always)]
pub fn fill_ends<S: Simd>(simd: S, layout: &GridLayout, blocks: &mut [BitBlock], depth: usize) {
    let GridLayout { height, rows, frame, pitch, wraps, .. } = *layout;
    // A word from the far side of the board is seen through this mask.
    let across_edge = if wraps { u64::MAX } else { 0 };
    let padding = layout.bottom_padding();
    let columns = &mut blocks[frame * pitch..][..layout.columns * pitch];

    for distance in 0..depth.min(padding) {
        let target = layout.locate_y(height + distance);
        for column in columns.chunks_exact_mut(pitch) {
            column[frame + target.row].0[target.lane] = column[frame + distance].0[0] & across_edge;
        }
    }

    for distance in 0..depth {
        let near_bottom = layout.locate_y(height - 1 - distance);
        for column in columns.chunks_exact_mut(pitch) {
            // Each pane borders the one in the next lane. Only the first and the last lane border the board's edge.
            let above_board = column[frame + near_bottom.row].0[near_bottom.lane] & across_edge;
            let pane_bottoms = column[frame + rows - 1 - distance].load(simd);
            let above = u64x8::splat(simd, above_board).slide::<7>(pane_bottoms);

            // The padding holds the first rows below the board, so the frame goes on where that ends.
            let is_needed = padding + distance < depth;
            let below_board =
                if is_needed { column[frame + padding + distance].0[0] & across_edge } else { 0 };
            let pane_tops = column[frame + distance].load(simd);
            let below = pane_tops.slide::<1>(u64x8::splat(simd, below_board));

            column[frame - 1 - distance].store(above);
            column[frame + rows + distance].store(below);
        }
    }

    for distance in 0..depth.min(layout.right_padding()) {
        let source = wraps.then_some(ColumnAndBit { column: frame + distance, bit: 0 });
        let target = locate_with_frame(layout, layout.width + distance);
        copy_bit(simd, blocks, pitch, source, target);
    }
}

/// Fills `depth` columns of the frame on each side, corners included. This copies what [`fill_ends`] wrote.
#[inline(always)]
pub fn fill_sides<S: Simd>(simd: S, layout: &GridLayout, blocks: &mut [BitBlock], depth: usize) {
    let GridLayout { width, columns, frame, pitch, wraps, .. } = *layout;
    let padding = layout.right_padding();
    // With no padding, the far side of the board is the bit at the other end of the word.
    let rotates = wraps && padding == 0;
    for distance in 0..depth {
        let left_column = frame - 1 - distance;
        let right_column = frame + columns + distance;

        let (left_frame, rest) = blocks.split_at_mut(frame * pitch);
        let (array, right_frame) = rest.split_at_mut(columns * pitch);
        let left_targets = &mut left_frame[left_column * pitch..][..pitch];
        let right_targets = &mut right_frame[distance * pitch..][..pitch];
        let to_left = left_targets.iter_mut().zip(&array[(columns - 1 - distance) * pitch..]);
        let to_right = right_targets.iter_mut().zip(&array[distance * pitch..]);
        for ((left, last), (right, first)) in to_left.zip(to_right) {
            let last = last.load(simd);
            let first = first.load(simd);
            left.store(if rotates { last << 1 | last >> 63 } else { last << 1 });
            right.store(if rotates { first >> 1 | first << 63 } else { first >> 1 });
        }

        // With padding, the far side of the board is in the middle of a word, and is copied bit by bit.
        if wraps && !rotates {
            let near_right = locate_with_frame(layout, width - 1 - distance);
            copy_bit(simd, blocks, pitch, Some(near_right), ColumnAndBit { column: left_column, bit: 0 });
            if padding + distance < depth {
                let near_left = ColumnAndBit { column: frame + padding + distance, bit: 0 };
                let beyond_padding = ColumnAndBit { column: right_column, bit: 63 };
                copy_bit(simd, blocks, pitch, Some(near_left), beyond_padding);
            }
        }
    }
}

/// Where the cells with one x are, counting columns from the left of the frame.
#[inline(always)]
fn locate_with_frame(layout: &GridLayout, x: usize) -> ColumnAndBit {
    let ColumnAndBit { column, bit } = layout.locate_x(x);
    ColumnAndBit { column: layout.frame + column, bit }
}

/// Copies one bit of every word of a column to a bit of another, or with no source clears that bit. Columns count
/// from the left of the frame.
#[inline(always)]
fn copy_bit<S: Simd>(
    simd: S,
    blocks: &mut [BitBlock],
    pitch: usize,
    source: Option<ColumnAndBit>,
    target: ColumnAndBit,
) {
    for row in 0..pitch {
        let mut words = blocks[target.column * pitch + row].load(simd) & !(1 << target.bit);
        if let Some(source) = source {
            let bits = (blocks[source.column * pitch + row].load(simd) >> source.bit) & 1;
            words |= bits << target.bit;
        }
        blocks[target.column * pitch + row].store(words);
    }
}
