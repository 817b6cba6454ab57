//! What every circuit offers, and the adder that the counting ones share.
//!
//! A circuit works in two stages. The first makes a *summary* of three cells in a row, and the second combines the
//! summaries of three rows. An engine walks down a column, so each summary is made once and used three times:
//!
//! ```text
//! for each row, from the top:
//!     south = summarise(west, cell, east)
//!     output next(north, middle, south)
//!     north = middle
//!     middle = south
//! ```

use fearless_simd::Simd;

use super::block::Bits;
use super::gates::{majority, parity};

/// What a circuit keeps of three cells in a row. Unless the circuit says otherwise, that is the low bit of their
/// sum, the high bit, and the middle cell.
pub type RowSummary<V> = [V; 3];

/// A rule as a circuit over vectors of type `V`.
pub trait Logic<S: Simd, V: Bits<S>> {
    /// Whether the circuit runs without spilling to memory, given vectors of one register each.
    const FITS_REGISTERS: bool = false;

    /// Whether some rule with this circuit has dying states. If none has, the code for them is not compiled.
    const ALLOWS_DYING_STATES: bool = true;

    #[inline(always)]
    fn summarise(&self, west: V, cell: V, east: V) -> RowSummary<V> {
        [parity(west, east, cell), majority(west, east, cell), cell]
    }

    /// Whether the cell in the middle row is alive next.
    fn next(&mut self, north: RowSummary<V>, middle: RowSummary<V>, south: RowSummary<V>) -> V;

    /// Whether the cells in the middle two of four rows are alive next. Some circuits share work between the two.
    #[inline(always)]
    fn next_two(&mut self, [north, upper, lower, south]: [RowSummary<V>; 4]) -> [V; 2] {
        [self.next(north, upper, lower), self.next(upper, lower, south)]
    }

    /// The same circuit, for vectors of another width.
    fn at_width<W: Bits<S>>(&mut self) -> &mut impl Logic<S, W>;
}

/// The number of live cells in a 3x3 neighbourhood, its middle included, as `one + 2 * two + 2 * other_two + 4 * four`.
pub struct NeighbourhoodSum<V> {
    pub one: V,
    pub two: V,
    pub other_two: V,
    pub four: V,
}

/// Adds the three rows' low bits, and then their high bits.
#[inline(always)]
pub fn add_rows<S: Simd, V: Bits<S>>(
    [north_low, north_high, _]: RowSummary<V>,
    [middle_low, middle_high, _]: RowSummary<V>,
    [south_low, south_high, _]: RowSummary<V>,
) -> NeighbourhoodSum<V> {
    NeighbourhoodSum {
        one: parity(north_low, middle_low, south_low),
        two: majority(north_low, middle_low, south_low),
        other_two: parity(north_high, middle_high, south_high),
        four: majority(north_high, middle_high, south_high),
    }
}
