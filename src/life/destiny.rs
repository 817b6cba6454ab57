//! What is about to become of a cell, and why.

use std::fmt;

use super::rule::Block3x3;
use super::{Rule, World};
use crate::geom::{CellPos, CellRect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    StaysEmpty,
    IsBorn,
    Survives,
    Dies,
    /// It is in one of the dying states of a Generations rule.
    Fades,
}

#[derive(Clone, Copy)]
pub struct Destiny {
    rule: Rule,
    state: u8,
    block: Block3x3,
}

/// The destinies of the cells in a rectangle.
pub struct Destinies {
    rule: Rule,
    /// The rectangle and one cell round it, and the states of those in reading order.
    frame: CellRect,
    states: Vec<u8>,
}

impl Destinies {
    pub fn of(world: &World, cells: CellRect) -> Self {
        let frame = cells.grown(1);
        let mut all =
            Self { rule: world.rule(), frame, states: vec![0; (frame.width() * frame.height()) as usize] };
        let mut note = |place: CellPos, state: u8| {
            let index = all.index(place);
            all.states[index] = state;
        };
        world.cells_in(frame).iter().for_each(|(cell, state)| note(cell, state));
        // Just beyond a joined edge are the cells of the other side.
        let beyond = world
            .topology()
            .rim(1)
            .into_iter()
            .filter_map(|side| side.intersection(frame))
            .flat_map(CellRect::cells);
        for place in beyond {
            note(place, world.topology().resolve(place).map_or(0, |cell| world.state(cell)));
        }
        all
    }

    fn index(&self, cell: CellPos) -> usize {
        ((cell.y - self.frame.min.y) * self.frame.width() + cell.x - self.frame.min.x) as usize
    }

    pub fn at(&self, cell: CellPos) -> Destiny {
        let (centre, width) = (self.index(cell), self.frame.width() as usize);
        let is_alive = |bit: usize| self.states[centre - width - 1 + bit / 3 * width + bit % 3] == 1;
        let block = (0..9).fold(0, |block, bit| block | Block3x3::from(is_alive(bit)) << bit);
        Destiny { rule: self.rule, state: self.states[centre], block }
    }
}

impl Destiny {
    pub fn neighbours(&self) -> u32 {
        self.rule.neighbours_in(self.block)
    }

    pub fn change(&self) -> Change {
        match (self.state, self.rule.next_state(self.state, self.block)) {
            (0, 0) => Change::StaysEmpty,
            (0, _) => Change::IsBorn,
            (1, 1) => Change::Survives,
            (1, _) => Change::Dies,
            _ => Change::Fades,
        }
    }

    /// The numbers of neighbours with which a cell like this can be alive next, or else cannot.
    fn counts(&self, lives: bool) -> Vec<u32> {
        let like_this = (0..512).filter(|block| (block >> 4 & 1 == 1) == (self.state == 1));
        let blocks = like_this.filter(|&block| self.rule.lives(block) == lives);
        let mut counts: Vec<_> = blocks.map(|block| self.rule.neighbours_in(block)).collect();
        counts.sort_unstable();
        counts.dedup();
        counts
    }
}

/// Such as "4 neighbours: dies of overcrowding".
impl fmt::Display for Destiny {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (count, enough) = (self.neighbours(), self.counts(true));
        let failing = self.counts(false);
        let is_by_shape = enough.contains(&count) && failing.contains(&count);
        let counts_decide = !enough.iter().any(|count| failing.contains(count));
        let needs = || enough.iter().map(u32::to_string).collect::<Vec<_>>().join(" or ");
        let verdict = match self.change() {
            Change::Fades => {
                let left = self.rule.states() - u16::from(self.state);
                return write!(f, "Already dying, whatever its neighbours: gone in {left}");
            }
            Change::IsBorn => "is born".into(),
            Change::Survives => "survives".into(),
            Change::StaysEmpty if !counts_decide || enough.is_empty() => "stays empty".into(),
            Change::StaysEmpty => format!("stays empty; birth takes {}", needs()),
            Change::Dies if is_by_shape => "dies".into(),
            Change::Dies if enough.is_empty() => "dies, as every cell does under this rule".into(),
            Change::Dies if enough.iter().all(|&enough| enough > count) => "dies of loneliness".into(),
            Change::Dies if enough.iter().all(|&enough| enough < count) => "dies of overcrowding".into(),
            Change::Dies if !counts_decide => "dies".into(),
            Change::Dies => format!("dies; survival takes {}", needs()),
        };
        let (plural, shape) =
            (if count == 1 { "" } else { "s" }, if is_by_shape { ", placed like this" } else { "" });
        write!(f, "{count} neighbour{plural}{shape}: {verdict}")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::geom::Size;
    use crate::life::{Edges, NAMED_RULES, Soup, after};

    #[test]
    fn the_reason_is_true_to_the_rule() {
        for (rule, state, block, expected) in [
            ("life", 1, 0b000_111_011, "4 neighbours: dies of overcrowding"),
            ("life", 1, 0b000_011_000, "1 neighbour: dies of loneliness"),
            ("life", 0, 0b000_000_011, "2 neighbours: stays empty; birth takes 3"),
            ("highlife", 0, 0b111_000_111, "6 neighbours: is born"),
            ("seeds", 1, 0b000_111_000, "2 neighbours: dies, as every cell does under this rule"),
            ("2x2", 1, 0b000_010_111, "3 neighbours: dies; survival takes 1 or 2 or 5"),
            ("tlife", 1, 0b000_111_000, "2 neighbours, placed like this: dies"),
            ("just-friends", 0, 0b101_000_101, "4 neighbours: stays empty"),
            ("hexlife", 0, 0b000_000_111, "2 neighbours: is born"),
            ("star-wars", 2, 0b000_000_011, "Already dying, whatever its neighbours: gone in 2"),
        ] {
            assert_eq!(Destiny { rule: Rule::parse(rule).unwrap(), state, block }.to_string(), expected);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::proptest_config(60))]

        #[test]
        fn what_is_foretold_is_what_the_engine_does(
            rule in 0..NAMED_RULES.len(),
            edges in select(vec![Edges::Dead, Edges::Wrap, Edges::Open, Edges::Klein, Edges::Cross]),
            seed in 0..1000u64,
        ) {
            let (size, rule) = (Size::new(9, 7), Rule::parse(NAMED_RULES[rule].notation).unwrap());
            let world = after(&Soup { size, edges, rule, cells: 25, seed, unusual_board: None }.to_world(9).unwrap(), 1);
            let (destinies, next) = (Destinies::of(&world, CellRect::centred(size)), after(&world, 1));
            for cell in CellRect::centred(size).cells() {
                let is_to_live = matches!(destinies.at(cell).change(), Change::IsBorn | Change::Survives);
                prop_assert_eq!(is_to_live, next.state(cell) == 1);
            }
        }
    }
}
