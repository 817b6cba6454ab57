//! A set of neighbour counts, such as those at which a cell is born.

use std::fmt;
use std::ops::RangeInclusive;

use crate::sorting;

/// Counts run into the millions, so the set is kept as spans. They are in order, and no two overlap or touch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CountSet(Vec<RangeInclusive<i64>>);

impl CountSet {
    /// The spans may come in any order, and may overlap or be empty.
    pub fn new(mut spans: Vec<RangeInclusive<i64>>) -> Self {
        spans.retain(|span| !span.is_empty());
        sorting::sort_by_key(&mut spans, |span| *span.start());
        let mut merged: Vec<RangeInclusive<i64>> = Vec::new();
        for span in spans {
            if let Some(last) = merged.last_mut()
                && *span.start() <= last.end() + 1
            {
                *last = *last.start()..=*last.end().max(span.end());
            } else {
                merged.push(span);
            }
        }
        Self(merged)
    }

    pub fn spans(&self) -> &[RangeInclusive<i64>] {
        &self.0
    }

    pub fn contains(&self, count: i64) -> bool {
        self.0.iter().any(|span| span.contains(&count))
    }

    pub fn with(mut self, count: i64) -> Self {
        self.0.push(count..=count);
        Self::new(self.0)
    }

    /// The counts from 0 to `greatest` that are not in the set.
    pub fn complement(&self, greatest: i64) -> Self {
        let mut gaps = Vec::new();
        let mut gap_start = 0;
        for span in &self.0 {
            gaps.push(gap_start..=greatest.min(span.start() - 1));
            gap_start = span.end() + 1;
        }
        gaps.push(gap_start..=greatest);
        Self::new(gaps)
    }

    /// Each count up to `greatest`, taken from `greatest`. That turns counts of live cells into counts of dead ones.
    pub fn mirrored(&self, greatest: i64) -> Self {
        Self::new(
            self.0.iter().map(|span| (greatest - span.end()).max(0)..=greatest - span.start()).collect(),
        )
    }
}

/// Writes the set as in `5,7-9`.
impl fmt::Display for CountSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, span) in self.0.iter().enumerate() {
            if index > 0 {
                f.write_str(",")?;
            }
            write!(f, "{}", span.start())?;
            if span.end() > span.start() {
                write!(f, "-{}", span.end())?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_are_merged_complemented_and_mirrored() {
        let set = CountSet::new(vec![9..=11, 2..=5, 3..=4, 6..=6, 0..=0]);
        assert_eq!(set.to_string(), "0,2-6,9-11");
        assert_eq!(set.complement(10).to_string(), "1,7-8");
        assert_eq!(set.complement(13).to_string(), "1,7-8,12-13");
        assert_eq!(set.mirrored(10).to_string(), "0-1,4-8,10");
        assert_eq!(set.mirrored(8).to_string(), "2-6,8");
        assert_eq!(set.with(1).to_string(), "0-6,9-11");
    }
}
