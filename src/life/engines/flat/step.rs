//! Steps the windows of the flat world, with the kernel's circuits.

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u64x4};

use super::FlatWorld;
use super::bands::{
    self, BANDS, BandSet, Buffer, COLUMN_WIDTH, COLUMNS, Column, LEFT_EDGE_BITS, OWN_BITS, RIGHT_EDGE_BITS,
    WINDOW_BANDS, band_range,
};
use crate::life::engines::kernel::square::summarise;
use crate::life::engines::kernel::{Logic, RowSummary, with_logic};

/// The bands of a window that are kept, as bits.
const KEPT_BANDS: u128 = 0b0111_1110;
/// The bits of a window's row that are kept, in each of its bands.
const KEPT_BITS: [u32; WINDOW_BANDS] = [0, OWN_BITS, OWN_BITS, OWN_BITS, OWN_BITS, OWN_BITS, OWN_BITS, 0];
/// A change this near the edge of the array ends the run, while there is still room to trace and to find clusters.
const RIM_BANDS: u128 = 0b1111 | 0b1111 << (BANDS - 4);
const RIM_COLUMNS: u64 = 0b111 | 0b111 << (COLUMNS - 3);

/// Vector i holds row i of each of eight bands.
type Window<S> = [u32x8<S>; 4];

impl FlatWorld {
    /// Computes one round. Returns false if cells have come to the rim: the world is then right, but cannot go on.
    #[must_use]
    pub fn advance(&mut self) -> bool {
        let Self { kernel, present, earlier, awake, awake_next, used, .. } = self;
        let changed_bands = with_logic!(kernel, simd, logic => step_awake_bands(simd, logic, present, earlier, awake, awake_next, used));
        awake.clear();
        std::mem::swap(present, earlier);
        std::mem::swap(awake, awake_next);
        self.generation += Self::ROUND;
        changed_bands & RIM_BANDS == 0 && self.used.columns & RIM_COLUMNS == 0
    }

    /// Adds the cells of the present generation, and of the next three, to the trace.
    pub fn trace_round(&mut self) {
        let mut surroundings = BandSet::default();
        for (column, bands) in self.used.columns() {
            for band in band_range(bands) {
                let merged_rows = bands::merged_rows(&self.present, column, band);
                if merged_rows != 0 {
                    surroundings.add_around_word(column, band, merged_rows);
                }
            }
        }
        let Self { kernel, present, trace, used, .. } = self;
        with_logic!(kernel, simd, logic => trace_bands(simd, logic, present, trace, &surroundings, used));
    }

    /// Whether the round before had the same cells as this one.
    pub fn repeats_last_round(&self) -> bool {
        self.used.columns().all(|(column, bands)| {
            let mut rows = self.present[column].iter().zip(&self.earlier[column]);
            rows.all(|(present, earlier)| present[band_range(bands)] == earlier[band_range(bands)])
        })
    }
}

/// Writes the next round over `next`. Returns the bands that changed in any column.
#[inline(always)]
fn step_awake_bands<S: Simd>(
    simd: S,
    logic: &mut impl Logic<S, u64x4<S>>,
    present: &Buffer,
    next: &mut Buffer,
    awake: &BandSet,
    awake_next: &mut BandSet,
    used: &mut BandSet,
) -> u128 {
    let kept_bits = u32x8::from_slice(simd, &KEPT_BITS);
    let mut changed_anywhere = 0;
    for (column, mut bands_left) in awake.columns() {
        // The rim keeps the outermost columns asleep, so this only spares the checks of the indexes.
        let column = column.clamp(1, COLUMNS - 2);
        let [mut changed, mut changed_at_left, mut changed_at_right] = [0; 3];
        while let Some(top) = take_window(&mut bands_left) {
            let mut window = load_window(simd, present, column, top);
            for _ in 0..FlatWorld::ROUND {
                step_window(logic, &mut window);
            }
            let mut changes = u32x8::splat(simd, 0);
            for (row, cells) in window.into_iter().enumerate() {
                let old = load_row(simd, &next[column], row, top);
                let differences = (old ^ cells) & kept_bits;
                (old ^ differences).store_slice(&mut next[column][row][top..top + WINDOW_BANDS]);
                changes |= differences;
            }
            changed |= occupied_bands(changes) << top;
            changed_at_left |= occupied_bands(changes & LEFT_EDGE_BITS) << top;
            changed_at_right |= occupied_bands(changes & RIGHT_EDGE_BITS) << top;
        }
        awake_next.add_with_neighbours(column - 1, changed_at_left);
        awake_next.add_with_neighbours(column, changed);
        awake_next.add_with_neighbours(column + 1, changed_at_right);
        used.add(column, changed);
        changed_anywhere |= changed;
    }
    changed_anywhere
}

#[inline(always)]
fn trace_bands<S: Simd>(
    simd: S,
    logic: &mut impl Logic<S, u64x4<S>>,
    present: &Buffer,
    trace: &mut Buffer,
    to_trace: &BandSet,
    used: &mut BandSet,
) {
    let kept_bits = u32x8::from_slice(simd, &KEPT_BITS);
    for (column, mut bands_left) in to_trace.columns() {
        while let Some(top) = take_window(&mut bands_left) {
            let mut window = load_window(simd, present, column, top);
            let mut ever_alive = window;
            for _ in 1..FlatWorld::ROUND {
                step_window(logic, &mut window);
                for (so_far, cells) in ever_alive.iter_mut().zip(window) {
                    *so_far |= cells;
                }
            }
            for (row, cells) in ever_alive.into_iter().enumerate() {
                let traced = load_row(simd, &trace[column], row, top) | (cells & kept_bits);
                traced.store_slice(&mut trace[column][row][top..top + WINDOW_BANDS]);
                used.add(column, occupied_bands(traced) << top);
            }
        }
    }
}

/// Takes out of `bands` the first of them, and those that the same window keeps. Returns that window's top band.
#[inline(always)]
fn take_window(bands: &mut u128) -> Option<usize> {
    if *bands == 0 {
        return None;
    }
    // The rim keeps band 0 asleep. The `% BANDS` only tells the compiler that the window is within the column.
    let top = (bands.trailing_zeros() as usize).wrapping_sub(1) % BANDS;
    *bands &= !(KEPT_BANDS << top);
    Some(top)
}

#[inline(always)]
fn load_row<S: Simd>(simd: S, column: &Column, row: usize, top: usize) -> u32x8<S> {
    u32x8::from_slice(simd, &column[row][top..top + WINDOW_BANDS])
}

/// The margins at the sides come from the columns beside this one.
#[inline(always)]
fn load_window<S: Simd>(simd: S, buffer: &Buffer, column: usize, top: usize) -> Window<S> {
    let mut window = [u32x8::splat(simd, 0); 4];
    for (row, cells) in window.iter_mut().enumerate() {
        let from_left = load_row(simd, &buffer[column - 1], row, top) >> COLUMN_WIDTH as u32;
        let from_right = load_row(simd, &buffer[column + 1], row, top) << COLUMN_WIDTH as u32;
        *cells = from_left | load_row(simd, &buffer[column], row, top) | from_right;
    }
    window
}

/// The circuits work on 64-bit words, so each of those holds two rows here. What a shift carries from one row into the
/// other lands in its margin.
#[inline(always)]
fn step_window<S: Simd>(logic: &mut impl Logic<S, u64x4<S>>, window: &mut Window<S>) {
    let first = summarise(logic, window[0].bitcast());
    let second = summarise(logic, window[1].bitcast());
    let third = summarise(logic, window[2].bitcast());
    let last = summarise(logic, window[3].bitcast());
    // The elements are spelt out, because a closure given to `map` is not sure to be inlined.
    let above: RowSummary<_> = [band_down(last[0]), band_down(last[1]), band_down(last[2])];
    let below: RowSummary<_> = [band_up(first[0]), band_up(first[1]), band_up(first[2])];
    let upper_rows = logic.next_two([above, first, second, third]);
    let lower_rows = logic.next_two([second, third, last, below]);
    *window =
        [upper_rows[0].bitcast(), upper_rows[1].bitcast(), lower_rows[0].bitcast(), lower_rows[1].bitcast()];
}

#[inline(always)]
fn band_down<S: Simd>(rows: u64x4<S>) -> u64x4<S> {
    rows.bitcast::<u32x8<S>>().rotate_elements_right::<1>().bitcast()
}

#[inline(always)]
fn band_up<S: Simd>(rows: u64x4<S>) -> u64x4<S> {
    rows.bitcast::<u32x8<S>>().rotate_elements_left::<1>().bitcast()
}

/// A bit for each of a window's bands whose word is not zero.
#[inline(always)]
fn occupied_bands<S: Simd>(words: u32x8<S>) -> u128 {
    u128::from(!(words.simd_eq(0).to_bitmask() as u8))
}
