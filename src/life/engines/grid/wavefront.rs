//! Several generations of a large board in one pass over memory.
//!
//! The folded board is cut into horizontal slices, which threads share. A slice is swept from left
//! to right by one *stage* for each generation, each a column behind the one before. A stage keeps
//! only its last three columns, so the generations in between never leave the cache. Slices do not
//! talk to each other: each early stage also computes the few rows beyond the slice that the later
//! ones will need.

use fearless_simd::{Simd, dispatch};
use rayon::prelude::*;

use super::GridLayout;
use super::column::{self, PLAIN};
use crate::life::engines::kernel::{BitBlock, Kernel, LANES, Logic, is_avx512, with_logic};

/// A slice's rows times its stages. At three columns a stage, this fills about half of a 1 MiB cache.
const SLICE_BLOCKS: usize = 2304;
/// Narrow registers walk a column more than once. At this height the three that they read, and the one that
/// they write, stay in a first-level cache of 32 KiB meanwhile.
const NARROW_SLICE_ROWS: usize = 96;
/// In a thinner slice, too much of the work is on the rows beyond it.
const THINNEST_SLICE: usize = 64;

/// Writes to `next` the board `depth` generations after `now`, whose frame must be filled that deep.
pub fn pass(kernel: &Kernel, layout: &GridLayout, now: &[BitBlock], next: &mut [BitBlock], depth: usize) {
    let threads = rayon::current_num_threads();
    let tallest = dispatch!(kernel.level, simd => tallest_slice(simd, layout));
    let slice_count = layout.rows.div_ceil(tallest).next_multiple_of(threads);
    let slice_rows = layout.rows.div_ceil(slice_count).max(THINNEST_SLICE);
    let mut slices: Vec<Vec<&mut [BitBlock]>> = Vec::new();
    slices.resize_with(layout.rows.div_ceil(slice_rows), || Vec::with_capacity(layout.columns));
    for column in next.chunks_exact_mut(layout.stride).skip(layout.frame).take(layout.columns) {
        for (slice, part) in
            slices.iter_mut().zip(column[layout.frame..][..layout.rows].chunks_mut(slice_rows))
        {
            slice.push(part);
        }
    }
    slices.par_iter_mut().enumerate().for_each_init(Vec::new, |recent, (index, out)| {
        let slice = Slice { layout, now, top: index * slice_rows, depth };
        with_logic!(kernel, simd, logic => slice.sweep(simd, logic, recent, out));
    });
}

fn tallest_slice<S: Simd>(_simd: S, layout: &GridLayout) -> usize {
    if is_avx512::<S>() { SLICE_BLOCKS / layout.frame } else { NARROW_SLICE_ROWS }
}

struct Slice<'a> {
    layout: &'a GridLayout,
    now: &'a [BitBlock],
    /// The first row of blocks.
    top: usize,
    depth: usize,
}

impl Slice<'_> {
    #[inline(always)]
    fn sweep<S: Simd>(
        &self,
        simd: S,
        logic: &mut impl Logic<S, S::u64s>,
        recent: &mut Vec<BitBlock>,
        out: &mut [&mut [BitBlock]],
    ) {
        let Self { layout, now, top, depth } = *self;
        let rows = out[0].len();
        let slot = rows + 2 * depth;
        let share = slot.div_ceil(depth);
        recent.resize(3 * slot * (depth - 1), BitBlock::default());
        let dead_edge = (!layout.wraps && depth > 1).then(|| DeadEdge::new(layout, top, rows, depth));

        // Columns are counted from `depth` left of the board, and rows from `depth` above the slice.
        let corner = layout.index(0, top) - depth * layout.stride - depth;
        for front in 1..layout.columns + 2 * depth - 1 {
            for stage in 1..=depth.min(front.div_ceil(2)) {
                let column = front + 1 - stage;
                // Each stage fetches a share of what the next front reads and writes, so memory is never waited for.
                let ahead = [
                    now.get(corner + (front + 2) * layout.stride..),
                    out.get((front + 2).wrapping_sub(2 * depth)).map(|out| &**out),
                ];
                for blocks in ahead.into_iter().flatten() {
                    for block in blocks.iter().take(slot).skip((stage - 1) * share).take(share) {
                        crate::life::engines::kernel::prefetch(block);
                    }
                }
                let (earlier, later) = recent.split_at_mut(3 * slot * (stage - 1));
                let input = |column: usize| match stage {
                    1 => &now[corner + column * layout.stride..],
                    _ => &earlier[(3 * (stage - 2) + column % 3) * slot + stage - 1..],
                };
                let inputs = [input(column - 1), input(column), input(column + 1)];
                if stage == depth {
                    column::step::<S, PLAIN, PLAIN>(simd, logic, inputs, out[column - depth]);
                } else {
                    let result = &mut later[column % 3 * slot..][..slot];
                    column::step::<S, PLAIN, PLAIN>(simd, logic, inputs, &mut result[stage..slot - stage]);
                    if let Some(dead_edge) = &dead_edge {
                        dead_edge.clear(simd, column, result);
                    }
                }
            }
        }
    }
}

/// The cells just outside a board with dead edges, which must be kept dead between stages.
struct DeadEdge {
    /// For each column of a sweep, the bits that are just left or right of the board.
    bits: Vec<u64>,
    /// The rows and lanes of a sweep that are just above or below it.
    lanes: Vec<(usize, usize)>,
}

impl DeadEdge {
    fn new(layout: &GridLayout, top: usize, rows: usize, depth: usize) -> Self {
        let mut bits = vec![0; layout.columns + 2 * depth];
        bits[depth - 1] = 1;
        for bit in 0..64 {
            let column = (layout.width + depth).checked_sub(bit * layout.columns);
            if let Some(mask) = column.and_then(|column| bits.get_mut(column)) {
                *mask |= 1 << bit;
            }
        }
        let above = ((depth - 1).checked_sub(top), 0);
        let below =
            (0..LANES).map(|lane| ((layout.height + depth).checked_sub(top + lane * layout.rows), lane));
        let lanes = below.chain([above]).filter_map(|(row, lane)| Some((row?, lane)));
        Self { bits, lanes: lanes.filter(|&(row, _)| row < rows + 2 * depth).collect() }
    }

    #[inline(always)]
    fn clear<S: Simd>(&self, simd: S, column: usize, blocks: &mut [BitBlock]) {
        if self.bits[column] != 0 {
            for block in blocks.iter_mut() {
                block.store(block.load(simd) & !self.bits[column]);
            }
        }
        for &(row, lane) in &self.lanes {
            blocks[row].0[lane] = 0;
        }
    }
}
