//! Fills the frame round the folded board, so that stepping needs no special case for edges.

use fearless_simd::{Simd, SimdBase, u64x8};

use super::GridLayout;
use crate::life::engines::kernel::{BitBlock, LANES};

/// Fills `depth` rows of the frame above and below, and any bits just past the bottom and right edges.
#[inline(always)]
pub fn fill_ends<S: Simd>(simd: S, layout: &GridLayout, blocks: &mut [BitBlock], depth: usize) {
    let GridLayout { height, rows, frame, stride, wraps, .. } = *layout;
    let kept = if wraps { u64::MAX } else { 0 };
    let padding = LANES * rows - height;
    let columns = &mut blocks[frame * stride..][..layout.columns * stride];
    for distance in 0..depth.min(padding) {
        let (row, lane) = layout.down(height + distance);
        for column in columns.chunks_exact_mut(stride) {
            column[frame + row].0[lane] = column[frame + distance].0[0] & kept;
        }
    }
    for distance in 0..depth {
        let (last_row, last_lane) = layout.down(height - 1 - distance);
        for column in columns.chunks_exact_mut(stride) {
            let above_board = u64x8::splat(simd, column[frame + last_row].0[last_lane] & kept);
            let above = above_board.slide::<7>(column[frame + rows - 1 - distance].load(simd));
            let below_board =
                if padding + distance < depth { column[frame + padding + distance].0[0] & kept } else { 0 };
            let below = column[frame + distance].load(simd).slide::<1>(u64x8::splat(simd, below_board));
            column[frame - 1 - distance].store(above);
            column[frame + rows + distance].store(below);
        }
    }
    for distance in 0..depth.min(64 * layout.columns - layout.width) {
        let (column, bit) = layout.across(layout.width + distance);
        copy_bit(simd, blocks, stride, wraps.then_some((frame + distance, 0)), (frame + column, bit));
    }
}

/// Fills `depth` columns of the frame on each side, corners included. [`fill_ends`] comes first.
#[inline(always)]
pub fn fill_sides<S: Simd>(simd: S, layout: &GridLayout, blocks: &mut [BitBlock], depth: usize) {
    let GridLayout { width, columns, frame, stride, wraps, .. } = *layout;
    let padding = 64 * columns - width;
    let rotates = wraps && padding == 0;
    for distance in 0..depth {
        let (left, right) = (frame - 1 - distance, frame + columns + distance);
        let (left_frame, rest) = blocks.split_at_mut(frame * stride);
        let (board, right_frame) = rest.split_at_mut(columns * stride);
        let to_left =
            left_frame[left * stride..][..stride].iter_mut().zip(&board[(columns - 1 - distance) * stride..]);
        let to_right = right_frame[distance * stride..][..stride].iter_mut().zip(&board[distance * stride..]);
        for ((left, last), (right, first)) in to_left.zip(to_right) {
            let (last, first) = (last.load(simd), first.load(simd));
            left.store(if rotates { last << 1 | last >> 63 } else { last << 1 });
            right.store(if rotates { first >> 1 | first << 63 } else { first >> 1 });
        }
        if wraps && !rotates {
            let (column, bit) = layout.across(width - 1 - distance);
            copy_bit(simd, blocks, stride, Some((frame + column, bit)), (left, 0));
            if padding + distance < depth {
                copy_bit(simd, blocks, stride, Some((frame + padding + distance, 0)), (right, 63));
            }
        }
    }
}

/// Copies one bit of every word of a stored column to a bit of another, or clears that bit.
#[inline(always)]
fn copy_bit<S: Simd>(
    simd: S,
    blocks: &mut [BitBlock],
    stride: usize,
    from: Option<(usize, u32)>,
    to: (usize, u32),
) {
    for row in 0..stride {
        let mut word = blocks[to.0 * stride + row].load(simd) & !(1 << to.1);
        if let Some((column, bit)) = from {
            word |= (blocks[column * stride + row].load(simd) >> bit & 1) << to.1;
        }
        blocks[to.0 * stride + row].store(word);
    }
}
