//! A set of cells that belongs to no world: what files, the clipboard and soups exchange.
//!
//! The set is a sorted list of strips, each with the one state that all its cells have. Strips start at multiples of
//! 64, so a stretch of 64 cells with several states in it has several strips with the same start. Those strips are
//! called a *stack*, and no cell is in two of them.

use std::iter::Peekable;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::bits::lowest_bits_mask;
use super::strip::Strip;
use crate::geom::{CellPos, CellRect};

/// The strips of a set that have the same start, each with its state.
type Stack = [(Strip, u8)];

/// Cells that are not dead, with their states.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CellSet {
    /// These are sorted by row, column and state, and none is empty, so equal sets are equal values.
    strips: Vec<(Strip, u8)>,
}

impl CellSet {
    /// The strips may be in any order, but they must start at multiples of 64 and not be empty.
    pub(super) fn from_aligned_strips(mut strips: Vec<(Strip, u8)>) -> Self {
        strips.sort_unstable_by_key(|&(strip, state)| (strip.start, state));
        strips.dedup_by(|(strip, state), (kept_strip, kept_state)| {
            let can_merge = strip.start == kept_strip.start && state == kept_state;
            if can_merge {
                kept_strip.bits |= strip.bits;
            }
            can_merge
        });
        Self { strips }
    }

    /// The bytes that a copy takes.
    pub fn memory(&self) -> u64 {
        size_of_val(self.strips()) as u64
    }

    pub fn strips(&self) -> &[(Strip, u8)] {
        &self.strips
    }

    pub fn is_empty(&self) -> bool {
        self.strips.is_empty()
    }

    pub fn population(&self) -> u64 {
        self.strips.iter().map(|(strip, _)| u64::from(strip.cell_count())).sum()
    }

    pub fn bounds(&self) -> Option<CellRect> {
        self.strips.iter().filter_map(|(strip, _)| strip.bounds()).reduce(CellRect::union)
    }

    pub fn highest_state(&self) -> u8 {
        self.strips.iter().map(|&(_, state)| state).max().unwrap_or(0)
    }

    /// Every cell with its state. The cells come in reading order only if all have the same state.
    pub fn iter(&self) -> impl Iterator<Item = (CellPos, u8)> {
        self.strips.iter().flat_map(|&(strip, state)| strip.cells().map(move |cell| (cell, state)))
    }

    fn stacks(&self) -> impl Iterator<Item = &Stack> {
        self.strips.chunk_by(|(a, _), (b, _)| a.start == b.start)
    }

    /// The longest runs of cells of one state, in reading order, each as its start, length and state.
    pub fn runs(&self) -> impl Iterator<Item = (CellPos, i64, u8)> {
        let mut pieces = self.stacks().flat_map(runs_in).peekable();
        std::iter::from_fn(move || {
            let mut run = pieces.next()?;
            // A run may go on from the end of one stack into the next.
            while let Some(piece) = pieces.next_if(|piece| run.is_continued_by(piece)) {
                run.length += piece.length;
            }
            Some((run.start, run.length, run.state))
        })
    }

    /// The cells whose state is not the same in both sets.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Strip> {
        let mut own_stacks = self.stacks().peekable();
        let mut other_stacks = other.stacks().peekable();
        std::iter::from_fn(move || {
            let start = match (own_stacks.peek(), other_stacks.peek()) {
                (Some(own), Some(other)) => start_of(own).min(start_of(other)),
                (Some(stack), None) | (None, Some(stack)) => start_of(stack),
                (None, None) => return None,
            };
            let own = take_stack_at(&mut own_stacks, start);
            let other = take_stack_at(&mut other_stacks, start);
            Some(Strip { start, bits: differing_bits(own, other) })
        })
    }

    /// The set less the cells of `other`, whatever their states there.
    pub fn without(&self, other: &Self) -> Self {
        let removed: FxHashSet<CellPos> = other.iter().map(|(cell, _)| cell).collect();
        self.iter().filter(|(cell, _)| !removed.contains(cell)).collect()
    }

    /// The set with the cells of `top` added, each in place of any that was there.
    pub fn overlaid(&self, top: &Self) -> Self {
        self.without(top).iter().chain(top.iter()).collect()
    }

    /// The set with a new state for each old one. Cells that are given state 0 are dropped.
    fn with_states_mapped(&self, new_state: impl Fn(u8) -> u8) -> Self {
        let mut builder = CellSetBuilder::default();
        for &(strip, state) in &self.strips {
            builder.add_strip(strip, new_state(state));
        }
        builder.finish()
    }

    /// The cells that a rule with this many states can hold.
    pub fn within_states(&self, state_count: u16) -> Self {
        self.with_states_mapped(|state| if u16::from(state) < state_count { state } else { 0 })
    }

    /// The cells whose state is odd, all in state 1.
    pub fn odd_cells(&self) -> Self {
        self.with_states_mapped(|state| state % 2)
    }

    pub fn moved(&self, offset: CellPos) -> Self {
        let mut builder = CellSetBuilder::default();
        for &(strip, state) in &self.strips {
            builder.add_strip(strip.moved(offset), state);
        }
        builder.finish()
    }

    /// The set moved so that the centre of its bounding box is the origin.
    pub fn centred(&self) -> Self {
        let Some(bounds) = self.bounds() else { return Self::default() };
        self.moved(-bounds.centre())
    }

    /// The set with each cell sent to a new place, one at a time.
    pub fn mapped(&self, new_place: impl Fn(CellPos) -> CellPos) -> Self {
        self.iter().map(|(cell, state)| (new_place(cell), state)).collect()
    }
}

impl FromIterator<(CellPos, u8)> for CellSet {
    fn from_iter<I: IntoIterator<Item = (CellPos, u8)>>(cells: I) -> Self {
        let mut builder = CellSetBuilder::default();
        for (cell, state) in cells {
            builder.add_strip(Strip::single(cell), state);
        }
        builder.finish()
    }
}

/// Cells of one state that are side by side in a row.
struct CellRun {
    start: CellPos,
    length: i64,
    state: u8,
}

impl CellRun {
    fn is_continued_by(&self, next: &Self) -> bool {
        next.state == self.state && next.start == self.start + CellPos::new(self.length, 0)
    }
}

/// The runs within one stack, from left to right.
fn runs_in(stack: &Stack) -> impl Iterator<Item = CellRun> {
    let mut unvisited = occupied_bits(stack);
    std::iter::from_fn(move || {
        if unvisited == 0 {
            return None;
        }
        let first = unvisited.trailing_zeros();
        let &(strip, state) = stack.iter().find(|(strip, _)| strip.bits >> first & 1 == 1)?;
        let length = (strip.bits >> first).trailing_ones();
        unvisited &= !lowest_bits_mask((first + length).into());
        Some(CellRun { start: strip.cell(first), length: length.into(), state })
    })
}

fn start_of(stack: &Stack) -> CellPos {
    let (strip, _) = stack[0];
    strip.start
}

/// Takes the next stack if it starts at `start`. Otherwise the set has no cells there.
fn take_stack_at<'a>(stacks: &mut Peekable<impl Iterator<Item = &'a Stack>>, start: CellPos) -> &'a Stack {
    stacks.next_if(|stack| start_of(stack) == start).unwrap_or_default()
}

fn occupied_bits(stack: &Stack) -> u64 {
    stack.iter().fold(0, |bits, (strip, _)| bits | strip.bits)
}

fn differing_bits(one: &Stack, other: &Stack) -> u64 {
    let mut bits = occupied_bits(one) | occupied_bits(other);
    for (strip, state) in one {
        for (other_strip, other_state) in other {
            if state == other_state {
                bits &= !(strip.bits & other_strip.bits);
            }
        }
    }
    bits
}

/// Gathers cells in any order. Reading order is the cheapest.
#[derive(Default)]
pub struct CellSetBuilder {
    strips: Vec<(Strip, u8)>,
}

impl CellSetBuilder {
    /// The builder's memory grows with this number.
    pub fn strip_count(&self) -> usize {
        self.strips.len()
    }

    /// The strip may start anywhere, so its cells may fall into two strips of the set.
    #[inline]
    pub fn add_strip(&mut self, strip: Strip, state: u8) {
        let shift = strip.start.x & (Strip::WIDTH - 1);
        let start = CellPos::new(strip.start.x - shift, strip.start.y);
        self.add_aligned(start, strip.bits << shift, state);
        if shift > 0 {
            self.add_aligned(
                start + CellPos::new(Strip::WIDTH, 0),
                strip.bits >> (Strip::WIDTH - shift),
                state,
            );
        }
    }

    pub fn add_run(&mut self, mut start: CellPos, mut length: i64, state: u8) {
        while length > 0 {
            self.add_strip(Strip { start, bits: lowest_bits_mask(length) }, state);
            start.x += Strip::WIDTH;
            length -= Strip::WIDTH;
        }
    }

    /// Only the last stack is searched for a strip to merge with. [`Self::finish`] merges the rest.
    #[inline]
    fn add_aligned(&mut self, start: CellPos, bits: u64, state: u8) {
        if bits == 0 || state == 0 {
            return;
        }
        for (strip, strip_state) in self.strips.iter_mut().rev() {
            if strip.start != start {
                break;
            }
            if *strip_state == state {
                strip.bits |= bits;
                return;
            }
        }
        self.strips.push((Strip { start, bits }, state));
    }

    pub fn finish(self) -> CellSet {
        CellSet::from_aligned_strips(self.strips)
    }
}
