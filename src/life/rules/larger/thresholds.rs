//! Which sums give life, and what becomes of the cells that they do not keep alive.

use std::ops::Range;

use super::neighbourhood::Kind;
use super::notation::{Spec, spans};
use super::sums::Count;

/// Sums over the whole shape, with the middle cell at the weight that the shape gives it.
#[derive(Clone, PartialEq, Eq)]
pub struct Fates {
    birth: Vec<Range<i64>>,
    survival: Vec<Range<i64>>,
}

impl Fates {
    /// From even and from odd generations.
    ///
    /// Under B0 empty space would come alive, so, as in Golly, the generations in which it does are kept in
    /// negative. Golly mirrors the counts without regard to a middle cell that counts, and so does this.
    pub fn of(spec: &Spec) -> [Self; 2] {
        let Spec { birth, survival, most, .. } = spec;
        let fates = |birth: &[bool], survival: &[bool]| Self::new(spec, birth, survival);
        if !birth[0] {
            let same = fates(birth, survival);
            return [same.clone(), same];
        }
        let mirrored = |listed: &[bool]| listed[..=*most].iter().rev().copied().collect::<Vec<_>>();
        let negated =
            |listed: &[bool]| listed[..=*most].iter().map(|is_listed| !is_listed).collect::<Vec<_>>();
        let with_top = |listed: Vec<bool>| [&listed[..], &survival[most + 1..]].concat();
        if survival[*most] {
            let same = fates(&negated(&mirrored(survival)), &with_top(negated(&mirrored(birth))));
            [same.clone(), same]
        } else {
            [
                fates(&negated(birth), &with_top(negated(survival))),
                fates(&mirrored(survival), &mirrored(birth)),
            ]
        }
    }

    fn new(spec: &Spec, birth: &[bool], survival: &[bool]) -> Self {
        // A live cell's sum less its count.
        let excess = match spec.shape.kind {
            Kind::Weighted(_) => 0,
            Kind::Gaussian => -i64::from(spec.counts_middle),
            _ => i64::from(!spec.counts_middle),
        };
        let greatest = spec.most as i64 + i64::from(!spec.shape.weighs_middle());
        let sums = |listed: &[bool], excess: i64| {
            let ends = spans(listed).map(|span| (*span.start() as i64 + excess, *span.end() as i64 + excess));
            ends.map(|(low, high)| low.max(0)..high.min(greatest) + 1).collect()
        };
        Self { birth: sums(birth, 0), survival: sums(survival, excess) }
    }

    pub fn is_born_at(&self, sum: i64) -> bool {
        self.birth.iter().any(|sums| sums.contains(&sum))
    }

    /// How many times [`Self::decide`] goes over a row.
    pub fn passes(&self) -> usize {
        self.birth.len().max(self.survival.len())
    }

    /// Sets `lives` to 1 where a dead cell is born or a live one survives, and to 0 at other such cells.
    #[inline(always)]
    pub fn decide<T: Count>(&self, cells: &[u8], sums: &[T], lives: &mut [u8]) {
        lives.fill(0);
        for pass in 0..self.passes() {
            let bounds = |spans: &[Range<i64>]| {
                let span = spans.get(pass).unwrap_or(&(0..0));
                (T::of(span.start), T::of(span.end - span.start))
            };
            let (birth, survival) = (bounds(&self.birth), bounds(&self.survival));
            for ((lives, &cell), &sum) in lives.iter_mut().zip(cells).zip(sums) {
                // A sum below the span wraps round to far above it.
                let is_within = |(low, length): (T, T)| sum - low < length;
                *lives |= u8::from((cell == 0) & is_within(birth) | (cell != 0) & is_within(survival));
            }
        }
    }
}

/// Turns what [`Fates::decide`] gave into the next states of a rule with dying ones.
#[inline(always)]
pub fn decay(cells: &[u8], states: u16, next: &mut [u8]) {
    let last = (states - 1) as u8;
    for (next, &cell) in next.iter_mut().zip(cells) {
        let older = if cell == 0 || cell >= last { 0 } else { cell + 1 };
        *next = if cell <= 1 && *next == 1 { 1 } else { older };
    }
}
