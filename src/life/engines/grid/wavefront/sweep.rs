//! Moves the front across each band of a part.
//!
//! Every column that a stage keeps has the same height, and is laid out like this:
//!
//! ```text
//! | two rows saved by the band above | rows left out | the rows that the stage computed |
//! ```
//!
//! Rows are left out only in the first band, which has no band above it. There each stage starts one row lower than
//! the stage before, as well as ending one row higher, and the saved rows are not read.

use std::ops::Range;

use fearless_simd::Simd;

use super::kept::{COLUMNS_PER_TURN, KeptColumns};
use super::part::Part;
use crate::life::engines::grid::column::{self, Prefetch, UNMOVED};
use crate::life::engines::grid::layout::DEEPEST_FRAME;
use crate::life::engines::kernel::{BitBlock, Kernel, Logic, with_logic};

/// Below the first band, a stage starts one row higher than the stage before, and reads one row higher again.
const SAVED_ROW_COUNT: usize = 2;

/// The last rows that a stage computed of a column, which the next band needs.
type SavedRows = [BitBlock; SAVED_ROW_COUNT];

// The first band loses two rows at each stage, and must still have some at the last.
const _: () = assert!(column::MOST_BAND_ROWS / 2 > 2 * DEEPEST_FRAME);

/// Takes a part through all the stages. `out` has a slice for each of its columns, without the border.
pub fn advance(kernel: &Kernel, part: &Part, out: &mut [&mut [BitBlock]]) {
    let first_stage_rows = 1..part.height - 1;
    let mut room = Vec::new();
    let mut saved_rows = vec![SavedRows::default(); part.width * part.depth];
    for band in column::bands(first_stage_rows) {
        let kept = KeptColumns::new(&mut room, SAVED_ROW_COUNT + band.len(), part.depth);
        let mut sweep = Sweep { part, band, kept, saved_rows: &mut saved_rows };
        with_logic!(kernel, simd, logic => sweep.run(simd, logic, out));
    }
}

/// The front's way across one band.
struct Sweep<'a> {
    part: &'a Part<'a>,
    /// The rows that stage 1 computes.
    band: Range<usize>,
    kept: KeptColumns<'a>,
    /// For each column, this has an entry for each stage.
    saved_rows: &'a mut [SavedRows],
}

/// Each stage fetches an equal share of a column that the next turn needs, so that none waits for memory.
#[derive(Clone, Copy)]
struct PrefetchPace {
    bytes_per_stage: usize,
    bytes_per_iteration: usize,
}

impl Sweep<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, logic: &mut impl Logic<S, S::u64s>, out: &mut [&mut [BitBlock]]) {
        let Part { depth, width, .. } = *self.part;
        let pace = self.prefetch_pace::<S>();
        // The leading column is the one that stage 1 computes.
        for turn_start in (1..width - 1).step_by(COLUMNS_PER_TURN) {
            let turn_end = (turn_start + COLUMNS_PER_TURN).min(width - 1);
            for stage in 1..depth + 1 {
                // Stage s starts at column s, when the leading column is 2s - 1.
                for leading_column in turn_start.max(2 * stage - 1)..turn_end {
                    let prefetch = self.prefetch_for(stage, leading_column, pace, out);
                    self.step_column(simd, logic, stage, leading_column + 1 - stage, out, prefetch);
                }
            }
        }
    }

    /// The rows that a stage computes. In the first band, stage s starts no higher than row s.
    #[inline(always)]
    fn rows_of(&self, stage: usize) -> Range<usize> {
        let slant = stage - 1;
        self.band.start.saturating_sub(slant).max(stage)..self.band.end - slant
    }

    #[inline(always)]
    fn step_column<S: Simd>(
        &mut self,
        simd: S,
        logic: &mut impl Logic<S, S::u64s>,
        stage: usize,
        column: usize,
        out: &mut [&mut [BitBlock]],
        prefetch: Prefetch,
    ) {
        let depth = self.part.depth;
        let rows = self.rows_of(stage);
        let rows_left_out = self.band.len() - rows.len();
        // The last stage writes to `out` and gives this room back unused, which is quicker than a branch for it.
        let room = self.kept.take_room();

        let input = |column: usize| match stage {
            1 => self.part.present_from(column, rows.start - 1),
            _ => &self.kept.get(stage - 1, column)[rows_left_out..],
        };
        let inputs = [input(column - 1), input(column), input(column + 1)];
        let result = if stage == depth {
            &mut out[column - depth][rows.start - depth..rows.end - depth]
        } else {
            &mut room[SAVED_ROW_COUNT + rows_left_out..]
        };
        column::step_and_prefetch::<S, UNMOVED, UNMOVED>(simd, logic, inputs, result, Some(prefetch));

        if stage == depth {
            self.kept.give_back(room);
        } else {
            if let Some(dead_edge) = &self.part.dead_edge {
                dead_edge.clear(simd, column, rows.start, result);
            }
            // The rows from the band above go on top, and this band's last rows are saved in their place.
            let saved_rows = &mut self.saved_rows[column * depth + stage];
            room[..SAVED_ROW_COUNT].copy_from_slice(saved_rows);
            saved_rows.copy_from_slice(&room[self.band.len()..][..SAVED_ROW_COUNT]);
            self.kept.keep(stage, column, room);
        }
        if stage > 1 {
            self.kept.forget(stage - 1, column - 1);
        }
    }

    #[inline(always)]
    fn prefetch_pace<S: Simd>(&self) -> PrefetchPace {
        let column_bytes = (SAVED_ROW_COUNT + self.band.len()) * size_of::<BitBlock>();
        let bytes_per_stage = column_bytes / self.part.depth;
        let iterations = column::iteration_count::<S>(self.band.len()).max(1);
        PrefetchPace { bytes_per_stage, bytes_per_iteration: bytes_per_stage.div_ceil(iterations) }
    }

    /// A stage's share of the two columns in memory that are new in the next turn. Stage 1 will read one of them, and
    /// the last stage will write the other.
    #[inline(always)]
    fn prefetch_for(
        &self,
        stage: usize,
        leading_column: usize,
        pace: PrefetchPace,
        out: &[&mut [BitBlock]],
    ) -> Prefetch {
        let Part { depth, width, .. } = *self.part;
        let newest_column = leading_column + COLUMNS_PER_TURN + 1;
        let input = self.part.present_from(newest_column.min(width - 1), self.band.start - 1);
        // The last stage is `depth` columns behind that one, and `out` lacks the `depth` columns of the border.
        let output_column = newest_column.saturating_sub(2 * depth).min(out.len() - 1);
        let output = &out[output_column][self.rows_of(depth).start - depth..];

        let offset = (stage - 1) * pace.bytes_per_stage;
        Prefetch {
            addresses: [input.as_ptr().wrapping_byte_add(offset), output.as_ptr().wrapping_byte_add(offset)],
            bytes_per_iteration: pace.bytes_per_iteration,
        }
    }
}
