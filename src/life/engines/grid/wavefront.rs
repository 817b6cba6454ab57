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
//! ```text
//! for each position of the front, from left to right:
//!     for each stage that has started:
//!         compute one column from three of the stage before
//! ```
//!
//! A stage keeps only its last three columns, so the generations in between never leave the cache.
//!
//! To keep those columns short, and to give every core work, the array is cut into horizontal *bands*. Bands do not
//! talk to each other. Instead each stage computes one more row and column on every side than the next stage does,
//! which is why the frame must be as deep as the pass.

use fearless_simd::{Simd, dispatch};
use rayon::prelude::*;

use super::column::{self, UNMOVED};
use super::layout::{GridLayout, RowAndLane, WORD_BITS};
use crate::life::engines::kernel::{BitBlock, Kernel, LANES, Logic, is_avx512, prefetch, with_logic};

/// The columns that a stage keeps.
const KEPT_COLUMNS: usize = 3;
/// The most that a band's rows times its stages may be. The kept columns then fill about half of a 1 MiB cache.
const MOST_BAND_BLOCKS: usize = 2304;
/// Narrow registers walk down a column more than once. At this height the three columns that they read, and the one
/// that they write, stay in a first-level cache of 32 KiB meanwhile.
const MOST_ROWS_FOR_NARROW_REGISTERS: usize = 96;
/// In a thinner band, too much of the work is on the rows beyond it.
const LEAST_BAND_ROWS: usize = 64;

/// Writes to `next` the board `depth` generations after `present`, whose frame must be filled that deep.
pub fn pass(kernel: &Kernel, layout: &GridLayout, present: &[BitBlock], next: &mut [BitBlock], depth: usize) {
    let band_rows = choose_band_rows(kernel, layout);
    let mut outputs = split_into_bands(layout, next, band_rows);
    outputs.par_iter_mut().enumerate().for_each_init(Vec::new, |kept, (index, out)| {
        let band = Band::new(layout, present, index * band_rows, out[0].len(), depth);
        kept.resize(KEPT_COLUMNS * band.height * (depth - 1), BitBlock::default());
        with_logic!(kernel, simd, logic => band.sweep(simd, logic, kept, out));
    });
}

/// Chooses a height that fits the cache and gives every thread the same number of bands.
fn choose_band_rows(kernel: &Kernel, layout: &GridLayout) -> usize {
    let most_rows = dispatch!(kernel.level, simd => most_band_rows(simd, layout));
    let band_count = layout.rows.div_ceil(most_rows).next_multiple_of(rayon::current_num_threads());
    layout.rows.div_ceil(band_count).max(LEAST_BAND_ROWS)
}

fn most_band_rows<S: Simd>(_simd: S, layout: &GridLayout) -> usize {
    if is_avx512::<S>() { MOST_BAND_BLOCKS / layout.frame } else { MOST_ROWS_FOR_NARROW_REGISTERS }
}

/// For each band, gives its part of each column.
fn split_into_bands<'a>(
    layout: &GridLayout,
    blocks: &'a mut [BitBlock],
    band_rows: usize,
) -> Vec<Vec<&'a mut [BitBlock]>> {
    let mut bands = Vec::new();
    bands.resize_with(layout.rows.div_ceil(band_rows), || Vec::with_capacity(layout.columns));
    for column in blocks.chunks_exact_mut(layout.pitch).skip(layout.frame).take(layout.columns) {
        let parts = column[layout.frame..][..layout.rows].chunks_mut(band_rows);
        for (band, part) in bands.iter_mut().zip(parts) {
            band.push(part);
        }
    }
    bands
}

/// One band, with a border `depth` blocks wide all round it. Its columns and rows count from the border's corner.
struct Band<'a> {
    layout: &'a GridLayout,
    present: &'a [BitBlock],
    /// The index in `present` of column 0 and row 0.
    corner: usize,
    /// The number of rows, with those above and below.
    height: usize,
    depth: usize,
    dead_edge: Option<DeadEdge>,
}

impl<'a> Band<'a> {
    fn new(
        layout: &'a GridLayout,
        present: &'a [BitBlock],
        first_row: usize,
        rows: usize,
        depth: usize,
    ) -> Self {
        let corner = layout.index(0, first_row) - depth * layout.pitch - depth;
        let height = rows + 2 * depth;
        let has_dead_edge = !layout.wraps && depth > 1;
        let dead_edge = has_dead_edge.then(|| DeadEdge::new(layout, first_row, height, depth));
        Self { layout, present, corner, height, depth, dead_edge }
    }

    /// `kept` has room for the columns of every stage but the last, which writes to `out`.
    #[inline(always)]
    fn sweep<S: Simd>(
        &self,
        simd: S,
        logic: &mut impl Logic<S, S::u64s>,
        kept: &mut [BitBlock],
        out: &mut [&mut [BitBlock]],
    ) {
        let Self { layout, present, corner, height, depth, .. } = *self;
        let stage_blocks = KEPT_COLUMNS * height;
        let share = height.div_ceil(depth);
        // The front is the column that stage 1 computes. Stage s starts at column s, when the front is at 2s - 1.
        for front in 1..layout.columns + 2 * depth - 1 {
            for stage in 1..=depth.min(front.div_ceil(2)) {
                // Each stage fetches a share of the two columns that the next front will touch for the first time,
                // so that no stage waits for memory.
                let share_start = (stage - 1) * share;
                if let Some(next_input) = present.get(corner + (front + 2) * layout.pitch..) {
                    prefetch_rows(next_input, height, share_start, share);
                }
                if let Some(out_column) = (front + 2).checked_sub(2 * depth)
                    && let Some(next_output) = out.get(out_column)
                {
                    prefetch_rows(next_output, height, share_start, share);
                }

                // Stage s leaves out s rows at each end, so its input starts at row s - 1.
                let column = front + 1 - stage;
                let (earlier_stages, this_stage) = kept.split_at_mut(stage_blocks * (stage - 1));
                let input = |column: usize| {
                    if stage == 1 {
                        return &present[corner + column * layout.pitch..];
                    }
                    let column_start = stage_blocks * (stage - 2) + column % KEPT_COLUMNS * height;
                    &earlier_stages[column_start + stage - 1..]
                };
                let inputs = [input(column - 1), input(column), input(column + 1)];
                if stage == depth {
                    column::step::<S, UNMOVED, UNMOVED>(simd, logic, inputs, out[column - depth]);
                } else {
                    let result = &mut this_stage[column % KEPT_COLUMNS * height..][..height];
                    column::step::<S, UNMOVED, UNMOVED>(
                        simd,
                        logic,
                        inputs,
                        &mut result[stage..height - stage],
                    );
                    if let Some(dead_edge) = &self.dead_edge {
                        dead_edge.clear(simd, column, result);
                    }
                }
            }
        }
    }
}

/// Prefetches `count` rows of a column from `first_row` on, but none beyond the band's height.
#[inline(always)]
fn prefetch_rows(column: &[BitBlock], band_height: usize, first_row: usize, count: usize) {
    for block in column.iter().take(band_height).skip(first_row).take(count) {
        prefetch(block);
    }
}

/// The cells of a band that are just outside a board with dead edges. A stage steps them like any others, so whatever
/// is born there must be cleared before the next stage sees it.
struct DeadEdge {
    /// For each column of the band, these are the bits that are just left or right of the board.
    column_bits: Vec<u64>,
    /// The words of each column that are just above or below the board.
    words: Vec<RowAndLane>,
}

impl DeadEdge {
    fn new(layout: &GridLayout, first_row: usize, band_height: usize, depth: usize) -> Self {
        // Bit b of the band's column c is the cell x = b * columns + c - depth. The edges are x = -1 and x = width.
        let mut column_bits = vec![0; layout.columns + 2 * depth];
        column_bits[depth - 1] = 1;
        for bit in 0..WORD_BITS {
            if let Some(column) = (layout.width + depth).checked_sub(bit * layout.columns)
                && column < column_bits.len()
            {
                column_bits[column] |= 1 << bit;
            }
        }

        // Lane l of its row r is y = l * rows + first_row + r - depth. The edges are y = -1 and y = height.
        let mut words = Vec::new();
        if let Some(row) = (depth - 1).checked_sub(first_row) {
            words.push(RowAndLane { row, lane: 0 });
        }
        for lane in 0..LANES {
            if let Some(row) = (layout.height + depth).checked_sub(first_row + lane * layout.rows)
                && row < band_height
            {
                words.push(RowAndLane { row, lane });
            }
        }
        Self { column_bits, words }
    }

    #[inline(always)]
    fn clear<S: Simd>(&self, simd: S, column: usize, blocks: &mut [BitBlock]) {
        let edge_bits = self.column_bits[column];
        if edge_bits != 0 {
            for block in blocks.iter_mut() {
                block.store(block.load(simd) & !edge_bits);
            }
        }
        for &RowAndLane { row, lane } in &self.words {
            blocks[row].0[lane] = 0;
        }
    }
}
