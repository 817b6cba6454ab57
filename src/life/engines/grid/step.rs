//! Advances the grid: one generation at a time, or several in each wavefront pass.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::column::{self, Prefetch, ROTATED, SHIFTED, UNMOVED};
use super::layout::GridLayout;
use super::{Grid, frame, wavefront};
use crate::life::engines::kernel::{BitBlock, Decay, Logic, is_avx2, uses_avx512, with_logic};

/// From this many blocks on, two generations crowd a small second-level cache, and prefetching starts to pay.
const LEAST_BLOCKS_TO_PREFETCH: usize = 2500;
/// Up to this many blocks, which are a board of 4096x4096, two generations take 4 MiB and fit in the third-level cache.
const MOST_BLOCKS_IN_THIRD_CACHE: usize = 32_768;

impl Grid {
    pub fn advance(&mut self, generations: u64) {
        if generations == 0 {
            return;
        }
        self.spare.resize(self.alive.len(), BitBlock::default());
        if self.gains_from_passes() {
            // Moving to a thread of the pool once spares every pass the wait for one to wake.
            rayon_core::scope(|_| self.advance_in_passes(generations));
        } else {
            self.advance_one_at_a_time(generations);
        }
        if self.layout.right_padding() > 0 || self.layout.bottom_padding() > 0 {
            self.clear_padding();
        }
    }

    /// Passes save trips to memory and use every core, but they compute some cells twice.
    pub(super) fn gains_from_passes(&self) -> bool {
        if self.layout.frame == 1 {
            return false;
        }
        // The third-level cache keeps up with a single core, unless that core uses AVX-512.
        self.layout.columns * self.layout.rows > MOST_BLOCKS_IN_THIRD_CACHE
            || uses_avx512(self.kernel.level)
            || rayon_core::current_num_threads() > 1
    }

    fn advance_one_at_a_time(&mut self, generations: u64) {
        let Self { layout, kernel, alive, ages, spare, .. } = self;
        let bands = column::bands(0..layout.rows);
        // The slices skip the frame's outer rings, so the board seems to have a frame one block deep.
        let corner = layout.index(0, 0) - layout.pitch - 1;
        let ages = &mut ages[kernel.decay.age_range(corner..alive.len())];
        with_logic!(kernel, simd, logic => {
            // A constant depth lets the compiler fold it into the index arithmetic.
            let layout = GridLayout { frame: 1, ..*layout };
            let mut present = &mut alive[corner..];
            let mut next = &mut spare[corner..];
            for _ in 0..generations {
                step_board(simd, logic, &layout, bands.clone(), present, next);
                apply_decay(simd, kernel.decay, &layout, present, next, ages);
                std::mem::swap(&mut present, &mut next);
            }
        });
        if generations % 2 == 1 {
            std::mem::swap(alive, spare);
        }
    }

    fn advance_in_passes(&mut self, generations: u64) {
        let Self { layout, kernel, alive, ages, spare, .. } = self;
        // A pass knows nothing of dying cells, so they must be aged after every generation.
        let greatest_depth = if ages.is_empty() { layout.frame } else { 1 };
        let mut remaining = generations;
        while remaining > 0 {
            let depth = remaining.min(greatest_depth as u64) as usize;
            dispatch!(kernel.level, simd => {
                frame::fill_ends(simd, layout, alive, depth);
                frame::fill_sides(simd, layout, alive, depth);
            });
            wavefront::pass(kernel, layout, alive, spare, depth);
            dispatch!(kernel.level, simd => apply_decay(simd, kernel.decay, layout, alive, spare, ages));
            std::mem::swap(alive, spare);
            remaining -= depth as u64;
        }
    }

    fn clear_padding(&mut self) {
        let Self { layout, kernel, alive, ages, .. } = self;
        dispatch!(kernel.level, simd => {
            for column in 0..layout.columns {
                for row in layout.rows_with_padding(column) {
                    let index = layout.index(column, row);
                    let on_board = layout.on_board(column, row).load(simd);
                    let block = &mut alive[index];
                    block.store(block.load(simd) & on_board);
                    for block in &mut ages[kernel.decay.age_range(index..index + 1)] {
                        block.store(block.load(simd) & on_board);
                    }
                }
            }
        });
    }
}

/// Computes the live cells one generation on, for a board whose frame is one block deep.
#[inline(always)]
fn step_board<S: Simd, L: Logic<S, S::u64s>>(
    simd: S,
    logic: &mut L,
    layout: &GridLayout,
    bands: impl Iterator<Item = Range<usize>>,
    present: &mut [BitBlock],
    next: &mut [BitBlock],
) {
    // Moving the end columns by a bit as they are read is quicker than filling the sides of the frame. That will not
    // do for a single column, nor where a board wraps in the middle of a word. The moving needs four more copies of
    // the loop, and they repay their build time only for Life, whose circuit alone fits in the registers.
    let last = layout.columns - 1;
    let shifts_ends = L::FITS_REGISTERS && last > 0 && (!layout.wraps || layout.right_padding() == 0);
    frame::fill_ends(simd, layout, present, 1);
    if !shifts_ends {
        frame::fill_sides(simd, layout, present, 1);
    }

    let is_large = layout.columns * layout.rows >= LEAST_BLOCKS_TO_PREFETCH;
    for band in bands {
        // This is the index of the block above the band.
        let top = |column: usize| layout.index(column, band.start) - 1;
        let output = |column: usize| layout.index(column, band.start)..layout.index(column, band.end);
        let columns_left_out = usize::from(shifts_ends);
        let inner_columns = columns_left_out..layout.columns - columns_left_out;
        let inputs = |column: usize| {
            let centre = top(column);
            [&present[centre - layout.pitch..], &present[centre..], &present[centre + layout.pitch..]]
        };
        // Only Life with AVX2 gains enough from prefetching to repay another copy of the loop.
        if const { L::FITS_REGISTERS && is_avx2::<S>() } && is_large {
            for column in inner_columns {
                // The next turn of this loop will read and write these, so they are fetched early.
                let addresses = [
                    present.as_ptr().wrapping_add(top(column + 2)),
                    next.as_ptr().wrapping_add(top(column + 1)),
                ];
                let prefetch = Some(Prefetch { addresses, bytes_per_iteration: size_of::<BitBlock>() });
                column::step_and_prefetch::<S, UNMOVED, UNMOVED>(
                    simd,
                    logic,
                    inputs(column),
                    &mut next[output(column)],
                    prefetch,
                );
            }
        } else {
            for column in inner_columns {
                column::step::<S, UNMOVED, UNMOVED>(simd, logic, inputs(column), &mut next[output(column)]);
            }
        }
        // The constant keeps the compiler from building these copies for the other circuits at all.
        if const { L::FITS_REGISTERS } && shifts_ends {
            let left = [&present[top(last)..], &present[top(0)..], &present[top(1)..]];
            let right = [&present[top(last - 1)..], &present[top(last)..], &present[top(0)..]];
            if layout.wraps {
                column::step::<S, UNMOVED, ROTATED>(simd, logic, right, &mut next[output(last)]);
                column::step::<S, ROTATED, UNMOVED>(simd, logic, left, &mut next[output(0)]);
            } else {
                column::step::<S, UNMOVED, SHIFTED>(simd, logic, right, &mut next[output(last)]);
                column::step::<S, SHIFTED, UNMOVED>(simd, logic, left, &mut next[output(0)]);
            }
        }
    }
}

/// Ages the dying cells, if the rule has any, and takes the births on top of them out of `next`.
#[inline(always)]
fn apply_decay<S: Simd>(
    simd: S,
    decay: Decay,
    layout: &GridLayout,
    present: &[BitBlock],
    next: &mut [BitBlock],
    ages: &mut [BitBlock],
) {
    if decay.age_bits() == 0 {
        return;
    }
    for column in 0..layout.columns {
        let blocks = layout.column(column);
        let ages = &mut ages[decay.age_range(blocks.clone())];
        decay.apply(simd, &present[blocks.clone()], &mut next[blocks], ages);
    }
}
