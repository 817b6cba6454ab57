//! A cell's destiny in words.

use std::fmt;

use super::{CellTransition, Change};

impl CellTransition {
    /// The numbers of neighbours with which a cell like this can be alive next, or else cannot.
    fn counts(&self, lives: bool) -> Vec<u32> {
        let like_this = (0..512).filter(|block| (block >> 4 & 1 == 1) == (self.state % 2 == 1));
        let blocks = like_this.filter(|&block| self.base().lives(block) == lives);
        let mut counts: Vec<_> = blocks.map(|block| self.base().neighbours_in(block)).collect();
        counts.sort_unstable();
        counts.dedup();
        counts
    }

    /// The reason, where the live cells of its block are all that matters.
    fn by_neighbours(&self, count: u32) -> String {
        let enough = self.counts(true);
        let failing = self.counts(false);
        let is_by_shape = enough.contains(&count) && failing.contains(&count);
        let counts_decide = !enough.iter().any(|count| failing.contains(count));
        let needs = || enough.iter().map(u32::to_string).collect::<Vec<_>>().join(" or ");
        let verdict = match self.change() {
            Change::IsBorn => "is born".into(),
            Change::Survives => "survives".into(),
            Change::StaysEmpty if !counts_decide || enough.is_empty() => "stays empty".into(),
            Change::StaysEmpty => format!("stays empty; birth takes {}", needs()),
            Change::Dies if is_by_shape => "dies".into(),
            Change::Dies if enough.is_empty() => "dies, as every cell does under this rule".into(),
            Change::Dies if enough.iter().all(|&enough| enough > count) => "dies of loneliness".into(),
            Change::Dies if enough.iter().all(|&enough| enough < count) => "dies of overcrowding".into(),
            Change::Dies if !counts_decide => "dies".into(),
            _ => format!("dies; survival takes {}", needs()),
        };
        let (plural, shape) =
            (if count == 1 { "" } else { "s" }, if is_by_shape { ", placed like this" } else { "" });
        format!("{count} neighbour{plural}{shape}: {verdict}")
    }
}

/// Such as "4 neighbours: dies of overcrowding", or "wire: becomes electron head".
impl fmt::Display for CellTransition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = |state| self.rule.state_name(state).map_or(format!("state {state}"), String::from);
        let is_due_to_live = self.block.is_some_and(|block| self.base().lives(block));
        let verdict = match (self.change(), self.neighbours()) {
            (Change::Fades, _) => {
                let left = self.rule.states() - u16::from(self.state);
                return write!(f, "Already dying, whatever its neighbours: gone in {left}");
            }
            (Change::Keeps, Some(_)) => "never lives, and kills the live cells beside it".into(),
            (Change::Keeps, None) => "stays as it is".into(),
            (Change::Becomes(next), _) => format!("becomes {}", name(next)),
            (Change::Dies, _) if is_due_to_live => return f.write_str("Beside a wall: dies"),
            (Change::StaysEmpty, _) if is_due_to_live => "is wiped out by the wall beside it".into(),
            (_, Some(count)) => return f.write_str(&self.by_neighbours(count)),
            (Change::StaysEmpty, None) => "stays empty".into(),
            (Change::IsBorn, None) => "is born".into(),
            (Change::Survives, None) => "survives".into(),
            (Change::Dies, None) => "dies".into(),
        };
        write!(f, "{}: {verdict}", name(self.state))
    }
}
