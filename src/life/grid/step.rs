//! Advances a bounded board.

use fearless_simd::{Simd, SimdBase, dispatch};

use super::{Grid, Layout, halo, wavefront};
use crate::life::kernel::{Block, Decay, LANES, Logic, with_logic};

impl Grid {
    pub fn advance(&mut self, generations: u64) {
        if generations == 0 {
            return;
        }
        self.spare.resize(self.alive.len(), Block::default());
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
            let layout = Layout { frame: 1, ..*layout };
            let (mut now, mut next) = (alive.as_mut_slice(), spare.as_mut_slice());
            for _ in 0..generations {
                halo::fill(simd, &layout, now, 1);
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
            dispatch!(kernel.level, simd => halo::fill(simd, layout, alive, depth));
            wavefront::pass(kernel, layout, alive, spare, depth);
            dispatch!(kernel.level, simd => age_board(simd, kernel.decay, layout, alive, spare, ages));
            std::mem::swap(alive, spare);
            generations -= depth as u64;
        }
    }

    fn clear_padding(&mut self) {
        let Self { layout, kernel, alive, ages, .. } = self;
        let planes = kernel.decay.planes();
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
    layout: &Layout,
    now: &[Block],
    next: &mut [Block],
) {
    for column in 0..layout.columns {
        let top = layout.index(column, 0) - 1;
        let inputs = [&now[top - layout.stride..], &now[top..], &now[top + layout.stride..]];
        step_column(simd, logic, inputs, &mut next[layout.column(column)]);
    }
}

#[inline(always)]
fn age_board<S: Simd>(
    simd: S,
    decay: Decay,
    layout: &Layout,
    now: &[Block],
    next: &mut [Block],
    ages: &mut [Block],
) {
    if decay.planes() > 0 {
        for column in 0..layout.columns {
            let blocks = layout.column(column);
            let ages = &mut ages[blocks.start * decay.planes()..];
            decay.apply(simd, &now[blocks.clone()], &mut next[blocks], ages);
        }
    }
}

/// The inner loop. The three input columns start one block above `out` and end at least one below.
/// Where a register is narrower than a block, the column is walked once for each part.
#[inline(always)]
pub fn step_column<S: Simd>(
    simd: S,
    logic: &mut impl Logic<S, S::u64s>,
    inputs: [&[Block]; 3],
    out: &mut [Block],
) {
    let length = out.len() + 2;
    let (west, centre, east) = (&inputs[0][..length], &inputs[1][..length], &inputs[2][..length]);
    for part in 0..LANES / S::u64s::LEN {
        let mut north = digest(simd, logic, part, [&west[0], &centre[0], &east[0]]);
        let mut middle = digest(simd, logic, part, [&west[1], &centre[1], &east[1]]);
        for (((out, west), centre), east) in out.iter_mut().zip(&west[2..]).zip(&centre[2..]).zip(&east[2..])
        {
            let south = digest(simd, logic, part, [west, centre, east]);
            logic.next(north, middle, south).store_slice(&mut out.0[part * S::u64s::LEN..][..S::u64s::LEN]);
            (north, middle) = (middle, south);
        }
    }
}

#[inline(always)]
fn digest<S: Simd>(simd: S, logic: &impl Logic<S, S::u64s>, part: usize, row: [&Block; 3]) -> [S::u64s; 3] {
    let lanes = part * S::u64s::LEN..(part + 1) * S::u64s::LEN;
    logic.row(
        S::u64s::from_slice(simd, &row[0].0[lanes.clone()]),
        S::u64s::from_slice(simd, &row[1].0[lanes.clone()]),
        S::u64s::from_slice(simd, &row[2].0[lanes]),
    )
}
