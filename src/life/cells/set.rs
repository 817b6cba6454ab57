//! A set of cells that belongs to no world: what files, the clipboard and soups exchange.

use serde::{Deserialize, Serialize};

use crate::geom::{CellPos, CellRect};

/// The indices of the ones in a word, lowest first.
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The lowest bit of each of the eight bytes of a word.
#[inline(always)]
pub fn low_bits(bytes: u64) -> u8 {
    // The product gathers them in its top byte.
    ((bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Up to 64 cells of one row: bit i stands for the cell i to the right of `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Strip {
    pub start: CellPos,
    pub bits: u64,
}

impl Strip {
    pub fn cells(self) -> impl Iterator<Item = CellPos> {
        set_bits(self.bits).map(move |bit| self.start + CellPos::new(bit.into(), 0))
    }

    pub fn bounds(self) -> Option<CellRect> {
        let cell = |bit: u32| self.start + CellPos::new(bit.into(), 0);
        (self.bits != 0)
            .then(|| CellRect { min: cell(self.bits.trailing_zeros()), max: cell(self.bits.ilog2()) })
    }

    /// Visits its cells with their states, which are 1 unless some may be dying.
    pub fn by_state(
        self,
        has_dying: bool,
        state_of: impl Fn(CellPos) -> u8,
        mut visit: impl FnMut(Self, u8),
    ) {
        match has_dying {
            false => visit(self, 1),
            true => self.cells().for_each(|start| visit(Self { start, bits: 1 }, state_of(start))),
        }
    }

    /// The cells that lie inside `rect`, if there are any.
    pub fn clipped(self, rect: CellRect) -> Option<Self> {
        let left_of = |x: i64| match x - self.start.x {
            ..=0 => 0,
            count @ 1..64 => (1u64 << count) - 1,
            _ => u64::MAX,
        };
        let bits = self.bits & left_of(rect.max.x + 1) & !left_of(rect.min.x);
        (bits != 0 && (rect.min.y..=rect.max.y).contains(&self.start.y)).then_some(Self { bits, ..self })
    }
}

/// Cells that are not dead, with their states.
///
/// Strips start at multiples of 64 and are sorted by row, column and state, so equal sets are equal values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellSet {
    strips: Vec<(Strip, u8)>,
}

impl CellSet {
    /// From strips in any order, which start at multiples of 64 and are not empty.
    pub(in crate::life) fn of_aligned(mut strips: Vec<(Strip, u8)>) -> Self {
        strips.sort_unstable_by_key(|&(strip, state)| (strip.start, state));
        strips.dedup_by(|next, kept| {
            let same = next.0.start == kept.0.start && next.1 == kept.1;
            if same {
                kept.0.bits |= next.0.bits;
            }
            same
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
        self.strips.iter().map(|(strip, _)| u64::from(strip.bits.count_ones())).sum()
    }

    pub fn bounds(&self) -> Option<CellRect> {
        self.strips.iter().filter_map(|(strip, _)| strip.bounds()).reduce(CellRect::union)
    }

    pub fn highest_state(&self) -> u8 {
        self.strips.iter().map(|&(_, state)| state).max().unwrap_or(0)
    }

    /// Every cell with its state. Sets of one state come in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (CellPos, u8)> {
        self.strips.iter().flat_map(|&(strip, state)| strip.cells().map(move |cell| (cell, state)))
    }

    /// The longest runs of like cells in reading order, as start, length and state.
    pub fn runs(&self) -> impl Iterator<Item = (CellPos, i64, u8)> {
        let pieces = self.strips.chunk_by(|a, b| a.0.start == b.0.start).flat_map(|layers| {
            let mut left = layers.iter().fold(0, |bits, (strip, _)| bits | strip.bits);
            std::iter::from_fn(move || {
                let first = set_bits(left).next()?;
                let &(strip, state) = layers.iter().find(|(strip, _)| strip.bits >> first & 1 == 1)?;
                let length = (strip.bits >> first).trailing_ones();
                left &= u64::MAX.checked_shl(first + length).unwrap_or(0);
                Some((strip.start + CellPos::new(first.into(), 0), i64::from(length), state))
            })
        });
        let mut pieces = pieces.peekable();
        std::iter::from_fn(move || {
            let (start, mut length, state) = pieces.next()?;
            while let Some(next) =
                pieces.next_if(|next| (next.0, next.2) == (start + CellPos::new(length, 0), state))
            {
                length += next.1;
            }
            Some((start, length, state))
        })
    }

    /// The cells whose state is not the same in both.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Strip> {
        let [mut ours, mut theirs] =
            [self, other].map(|set| set.strips.chunk_by(|a, b| a.0.start == b.0.start).peekable());
        std::iter::from_fn(move || {
            let start = ours.peek().into_iter().chain(theirs.peek()).map(|layers| layers[0].0.start).min()?;
            let [ours, theirs] = [&mut ours, &mut theirs]
                .map(|set| set.next_if(|layers| layers[0].0.start == start).unwrap_or(&[]));
            let occupied = ours.iter().chain(theirs).fold(0, |bits, (strip, _)| bits | strip.bits);
            let pairs =
                ours.iter().flat_map(|a| theirs.iter().filter(|b| a.1 == b.1).map(|b| a.0.bits & b.0.bits));
            Some(Strip { start, bits: pairs.fold(occupied, |bits, same| bits & !same) })
        })
    }

    /// The set with each strip replaced, or dropped.
    fn filter_map(&self, change: impl Fn(Strip, u8) -> Option<(Strip, u8)>) -> Self {
        let mut builder = CellSetBuilder::default();
        for (strip, state) in self.strips.iter().filter_map(|&(strip, state)| change(strip, state)) {
            builder.add_strip(strip, state);
        }
        builder.finish()
    }

    /// The cells that a rule with this many states can hold.
    pub fn within_states(&self, states: u16) -> Self {
        self.filter_map(|strip, state| (u16::from(state) < states).then_some((strip, state)))
    }

    /// Those whose state is odd, in state 1.
    pub fn odd_cells(&self) -> Self {
        self.filter_map(|strip, state| Some((strip, state % 2)))
    }

    pub fn moved(&self, offset: CellPos) -> Self {
        self.filter_map(|strip, state| Some((Strip { start: strip.start + offset, ..strip }, state)))
    }

    /// The set moved so that the centre of its bounding box is the origin.
    #[cfg(test)]
    pub fn centred(&self) -> Self {
        self.moved(self.bounds().map_or(CellPos::default(), |bounds| bounds.centre().times(-1)))
    }

    /// The set with each cell sent to a new place, one at a time. [`Self::turned`] is far quicker.
    #[cfg(test)]
    pub fn mapped(&self, place: impl Fn(CellPos) -> CellPos) -> Self {
        self.iter().map(|(cell, state)| (place(cell), state)).collect()
    }
}

impl FromIterator<(CellPos, u8)> for CellSet {
    fn from_iter<I: IntoIterator<Item = (CellPos, u8)>>(cells: I) -> Self {
        let mut builder = CellSetBuilder::default();
        for (start, state) in cells {
            builder.add_strip(Strip { start, bits: 1 }, state);
        }
        builder.finish()
    }
}

/// Gathers cells in any order. Reading order is the cheapest.
#[derive(Default)]
pub struct CellSetBuilder {
    strips: Vec<(Strip, u8)>,
}

impl CellSetBuilder {
    /// How many strips are held, which is what memory grows with.
    pub fn strip_count(&self) -> usize {
        self.strips.len()
    }

    #[inline]
    pub fn add_strip(&mut self, strip: Strip, state: u8) {
        let shift = strip.start.x & 63;
        let start = CellPos::new(strip.start.x - shift, strip.start.y);
        self.add_aligned(start, strip.bits << shift, state);
        if shift > 0 {
            self.add_aligned(start + CellPos::new(64, 0), strip.bits >> (64 - shift), state);
        }
    }

    pub fn add_run(&mut self, mut start: CellPos, mut length: i64, state: u8) {
        while length > 0 {
            self.add_strip(Strip { start, bits: u64::MAX >> (64 - length.min(64)) }, state);
            start.x += 64;
            length -= 64;
        }
    }

    #[inline]
    fn add_aligned(&mut self, start: CellPos, bits: u64, state: u8) {
        if bits == 0 || state == 0 {
            return;
        }
        let mut here = self.strips.iter_mut().rev().take_while(|(strip, _)| strip.start == start);
        match here.find(|(_, held)| *held == state) {
            Some((strip, _)) => strip.bits |= bits,
            None => self.strips.push((Strip { start, bits }, state)),
        }
    }

    pub fn finish(self) -> CellSet {
        CellSet::of_aligned(self.strips)
    }
}
