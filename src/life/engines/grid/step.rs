//! Advances a bounded board.

use fearless_simd::{Simd, dispatch};

use super::column::{self, PLAIN, ROTATE, SHIFT};

use super::{Grid, GridLayout, halo, wavefront};
use crate::life::engines::kernel::{BitBlock, Decay, Logic, with_logic};

impl Grid {
    pub fn advance(&mut self, generations: u64) {
        if generations == 0 {
            return;
        }
        self.spare.resize(self.alive.len(), BitBlock::default());
        if self.layout.frame == 1 {
            self.advance_in_cache(generations);
        } else {
            self.advance_in_waves(generations);
        }
        if self.layout.has_padding() {
            self.clear_padding();
        }
    }

    fn advance_in_cache(&mut self, generations: u64) {
        // Restating the depth lets the compiler fold it into the index arithmetic.
        let Self { layout, kernel, alive, ages, spare, .. } = self;
        with_logic!(kernel, simd, logic => {
            let layout = GridLayout { frame: 1, ..*layout };
            let (mut now, mut next) = (alive.as_mut_slice(), spare.as_mut_slice());
            for _ in 0..generations {
                step_board(simd, logic, &layout, now, next);
                age_board(simd, kernel.decay, &layout, now, next, ages);
                std::mem::swap(&mut now, &mut next);
            }
        });
        if generations % 2 == 1 {
            std::mem::swap(alive, spare);
        }
    }

    fn advance_in_waves(&mut self, mut generations: u64) {
        let Self { layout, kernel, alive, ages, spare, .. } = self;
        // Dying cells are not carried through a wave, so they limit it to one generation.
        let deepest = if ages.is_empty() { layout.frame } else { 1 };
        while generations > 0 {
            let depth = generations.min(deepest as u64) as usize;
            dispatch!(kernel.level, simd => {
                halo::fill_ends(simd, layout, alive, depth);
                halo::fill_sides(simd, layout, alive, depth);
            });
            wavefront::pass(kernel, layout, alive, spare, depth);
            dispatch!(kernel.level, simd => age_board(simd, kernel.decay, layout, alive, spare, ages));
            std::mem::swap(alive, spare);
            generations -= depth as u64;
        }
    }

    fn clear_padding(&mut self) {
        let Self { layout, kernel, alive, ages, .. } = self;
        let planes = kernel.decay.age_bits();
        dispatch!(kernel.level, simd => {
            for column in 0..layout.columns {
                for (row, block) in layout.column(column).enumerate() {
                    let kept = layout.on_board(column, row).load(simd);
                    for block in ages[block * planes..][..planes].iter_mut().chain([&mut alive[block]]) {
                        block.store(block.load(simd) & kept);
                    }
                }
            }
        });
    }
}

#[inline(always)]
fn step_board<S: Simd>(
    simd: S,
    logic: &mut impl Logic<S, S::u64s>,
    layout: &GridLayout,
    now: &mut [BitBlock],
    next: &mut [BitBlock],
) {
    // Twisting the end columns as they are read is quicker than framing them, where it is enough.
    let last = layout.columns - 1;
    let twists = last > 0 && (!layout.wraps || layout.width.is_multiple_of(64));
    halo::fill_ends(simd, layout, now, 1);
    if !twists {
        halo::fill_sides(simd, layout, now, 1);
    }
    let top = |column: usize| layout.index(column, 0) - 1;
    for column in usize::from(twists)..layout.columns - usize::from(twists) {
        let inputs =
            [&now[top(column) - layout.stride..], &now[top(column)..], &now[top(column) + layout.stride..]];
        column::step::<S, PLAIN, PLAIN>(simd, logic, inputs, &mut next[layout.column(column)]);
    }
    if twists {
        let left = [&now[top(last)..], &now[top(0)..], &now[top(1)..]];
        let right = [&now[top(last - 1)..], &now[top(last)..], &now[top(0)..]];
        if layout.wraps {
            column::step::<S, ROTATE, PLAIN>(simd, logic, left, &mut next[layout.column(0)]);
            column::step::<S, PLAIN, ROTATE>(simd, logic, right, &mut next[layout.column(last)]);
        } else {
            column::step::<S, SHIFT, PLAIN>(simd, logic, left, &mut next[layout.column(0)]);
            column::step::<S, PLAIN, SHIFT>(simd, logic, right, &mut next[layout.column(last)]);
        }
    }
}

#[inline(always)]
fn age_board<S: Simd>(
    simd: S,
    decay: Decay,
    layout: &GridLayout,
    now: &[BitBlock],
    next: &mut [BitBlock],
    ages: &mut [BitBlock],
) {
    if decay.age_bits() > 0 {
        for column in 0..layout.columns {
            let blocks = layout.column(column);
            let ages = &mut ages[blocks.start * decay.age_bits()..];
            decay.apply(simd, &now[blocks.clone()], &mut next[blocks], ages);
        }
    }
}
