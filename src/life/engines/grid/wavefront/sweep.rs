//! Moves the front across each band of a part.

use std::ops::Range;

use fearless_simd::Simd;

use super::kept::{COLUMNS_PER_TURN, KeptColumns};
use super::part::Part;
use crate::life::engines::grid::column::{self, Prefetch, UNMOVED};
use crate::life::engines::kernel::{BitBlock, Kernel, Logic, with_logic};

/// The last two rows that a stage computed of a column, which the next band needs.
type SavedRows = [BitBlock; 2];

/// Takes a part through all the stages. `out` has a slice for each of its columns, without the border.
pub fn advance(kernel: &Kernel, part: &Part, out: &mut [&mut [BitBlock]]) {
    let first_stage_rows = 1..part.height - 1;
    let mut room = Vec::new();
    let mut saved_rows = vec![SavedRows::default(); part.width * part.depth];
    for band in column::bands(first_stage_rows) {
        let kept = KeptColumns::new(&mut room, band.len() + 2, part.depth);
        let mut sweep = Sweep { part, band, kept, saved_rows: &mut saved_rows };
        with_logic!(kernel, simd, logic => sweep.run(simd, logic, out));
    }
}

/// The front's way across one band.
struct Sweep<'a> {
    part: &'a Part<'a>,
    /// The rows that stage 1 computes.
    band: Range<usize>,
    /// Each of these has the two rows from the band above, and then the band's own.
    kept: KeptColumns<'a>,
    /// For each column, this has an entry for each stage.
    saved_rows: &'a mut [SavedRows],
}

impl Sweep<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, logic: &mut impl Logic<S, S::u64s>, out: &mut [&mut [BitBlock]]) {
        let Part { depth, width, .. } = *self.part;
        // Each stage fetches a share of what the next turn needs, so that none waits for memory.
        let share_bytes = (self.band.len() + 2) * size_of::<BitBlock>() / depth;
        let bytes_per_round = share_bytes.div_ceil(column::round_count::<S>(self.band.len()).max(1));
        // The front is the column that stage 1 computes.
        for turn_start in (1..width - 1).step_by(COLUMNS_PER_TURN) {
            let turn_end = (turn_start + COLUMNS_PER_TURN).min(width - 1);
            for stage in 1..depth + 1 {
                // Stage s starts at column s, when the front is at 2s - 1.
                for front in turn_start.max(2 * stage - 1)..turn_end {
                    let upcoming = self.first_touched(front + COLUMNS_PER_TURN, out);
                    let addresses = upcoming.map(|start| start.wrapping_byte_add((stage - 1) * share_bytes));
                    let prefetch = Prefetch { addresses, bytes_per_round };
                    self.step_column(simd, logic, stage, front + 1 - stage, out, prefetch);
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
        let room = self.kept.take_room();

        let input = |column: usize| match stage {
            1 => self.part.present_from(column, rows.start - 1),
            _ => &self.kept.get(stage - 1, column)[rows_left_out..],
        };
        let inputs = [input(column - 1), input(column), input(column + 1)];
        let result = if stage == depth {
            &mut out[column - depth][rows.start - depth..rows.end - depth]
        } else {
            &mut room[2 + rows_left_out..]
        };
        column::step_and_prefetch::<S, UNMOVED, UNMOVED>(simd, logic, inputs, result, Some(prefetch));

        if stage == depth {
            self.kept.give_back(room);
        } else {
            if let Some(dead_edge) = &self.part.dead_edge {
                dead_edge.clear(simd, column, rows.start, result);
            }
            let saved_rows = &mut self.saved_rows[column * depth + stage];
            room[..2].copy_from_slice(saved_rows);
            saved_rows.copy_from_slice(&room[self.band.len()..][..2]);
            self.kept.keep(stage, column, room);
        }
        if stage > 1 {
            self.kept.forget(stage - 1, column - 1);
        }
    }

    /// Where the band starts in the two columns in memory that a front is the first to touch. One is read by stage 1,
    /// and the other written by the last stage.
    #[inline(always)]
    fn first_touched(&self, front: usize, out: &[&mut [BitBlock]]) -> [*const BitBlock; 2] {
        let Part { depth, width, .. } = *self.part;
        let input_column = (front + 1).min(width - 1);
        let output_column = (front + 1).saturating_sub(2 * depth).min(out.len() - 1);
        let input = self.part.present_from(input_column, self.band.start - 1).as_ptr();
        let output = out[output_column][self.rows_of(depth).start - depth..].as_ptr();
        [input, output]
    }
}
