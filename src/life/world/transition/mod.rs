//! Works out what is about to become of the cells in a rectangle, and why.

mod cell;
mod words;

use cell::Surroundings;
pub use cell::{CellChange, CellTransition};

use super::World;
use crate::geom::{CellPos, CellRect};
use crate::life::rules::{Block3x3, ByteRule, Rule, StepFunction};

/// The transitions of the cells in a rectangle.
pub struct CellTransitions {
    rule_as_run: Rule,
    /// The rectangle, and one more cell all round it.
    states: StateArray,
    next_states: StateArray,
}

impl CellTransitions {
    /// Whether [`CellTransition::neighbour_count`] has an answer in this world.
    pub fn has_neighbour_counts(world: &World) -> bool {
        world.rule_as_run.live_cell_rule().is_some()
    }

    pub fn of(world: &World, area: CellRect) -> Self {
        let rule_as_run = world.rule_as_run;
        let states = StateArray::seen_in(world, area.grown(1));
        let next_states = match rule_as_run.step_function() {
            StepFunction::Bits(block_rule) => StateArray::from_fn(area, |cell| {
                block_rule.next_state(states.get(cell), live_block(states.block_at(cell), rule_as_run))
            }),
            StepFunction::Bytes(ByteRule::Range1(rule)) => {
                let phase = world.phase();
                StateArray::from_fn(area, |cell| rule.next(states.block_at(cell), phase))
            }
            StepFunction::Bytes(ByteRule::LongRange(_)) => {
                let mut future = world.clone();
                // A world that cannot go on stays as it is, and so do its cells.
                _ = future.advance(1);
                StateArray::seen_in(&future, area)
            }
        };
        Self { rule_as_run, states, next_states }
    }

    /// The cell must be in the rectangle.
    pub fn at(&self, cell: CellPos) -> CellTransition {
        let rule = self.rule_as_run;
        let block = live_block(self.states.block_at(cell), rule);
        CellTransition {
            rule,
            state: self.states.get(cell),
            next_state: self.next_states.get(cell),
            surroundings: rule.live_cell_rule().map(|block_rule| Surroundings { block_rule, block }),
        }
    }
}

/// Which cells of a block count as live neighbours. Dying cells do not.
fn live_block(states: [u8; 9], rule: Rule) -> Block3x3 {
    let mut block = 0;
    for (bit, state) in states.into_iter().enumerate() {
        if state != 0 && rule.without_marking(state) == 1 {
            block |= 1 << bit;
        }
    }
    block
}

/// The state of every cell of a rectangle, in reading order.
struct StateArray {
    area: CellRect,
    states: Vec<u8>,
}

impl StateArray {
    fn from_fn(area: CellRect, state_of: impl FnMut(CellPos) -> u8) -> Self {
        Self { area, states: area.cells().map(state_of).collect() }
    }

    /// The states as the world's cells see them: just beyond a joined edge are the cells of the other side.
    fn seen_in(world: &World, area: CellRect) -> Self {
        let mut array = Self::from_fn(area, |_| 0);
        for (cell, state) in world.cells_in(area).iter() {
            array.set(cell, state);
        }
        for side in world.topology().rim_sides(1) {
            let Some(side) = side.intersection(area) else { continue };
            for place in side.cells() {
                if let Some(original) = world.topology().resolve(place) {
                    array.set(place, world.state(original));
                }
            }
        }
        array
    }

    fn index(&self, cell: CellPos) -> usize {
        let offset = cell - self.area.min;
        (offset.y * self.area.width() + offset.x) as usize
    }

    fn get(&self, cell: CellPos) -> u8 {
        self.states[self.index(cell)]
    }

    fn set(&mut self, cell: CellPos, state: u8) {
        let index = self.index(cell);
        self.states[index] = state;
    }

    /// The 3x3 block round a cell, in reading order.
    fn block_at(&self, centre: CellPos) -> [u8; 9] {
        let corner = centre - CellPos::new(1, 1);
        std::array::from_fn(|index| self.get(corner + CellPos::new(index as i64 % 3, index as i64 / 3)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::geom::Size;
    use crate::life::{CellSet, Edges, NAMED_RULES, Soup, Topology, after};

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
            let rule = Rule::parse(rule).unwrap();
            let block_rule = rule.block_rule().unwrap();
            let next_state = block_rule.next_state(state, block);
            let surroundings = Some(Surroundings { block_rule, block });
            let transition = CellTransition { rule, state, next_state, surroundings };
            assert_eq!(transition.to_string(), expected);
        }
    }

    #[test]
    fn the_reason_is_true_under_a_family() {
        for (rule, row, expected) in [
            ("LifeHistory", [3, 5, 1], "2 neighbours: survives"),
            ("LifeHistory", [4, 2, 1], "1 neighbour: stays empty; birth takes 3"),
            ("B3/S1History", [6, 1, 1], "Beside a wall: dies"),
            ("LifeSuper", [1, 6, 1], "wall: never lives, and kills the live cells beside it"),
            ("B1/SSuper", [6, 8, 1], "trail fence: is wiped out by the wall beside it"),
            ("B0123478/S01234678", [1, 1, 1], "2 neighbours: survives"),
            ("WireWorld", [1, 3, 3], "wire: becomes electron head"),
            ("WireWorld", [2, 3, 3], "wire: stays as it is"),
            ("B017/S1", [0, 1, 1], "alive: dies"),
        ] {
            let mut world = World::new(Topology::Open, Rule::parse(rule).unwrap()).unwrap();
            let cells: CellSet = (-1..).zip(row).map(|(x, state)| (CellPos::new(x, 0), state)).collect();
            world.stamp(&cells.into()).unwrap();
            let middle = CellPos::default();
            assert_eq!(CellTransitions::of(&world, CellRect::at(middle)).at(middle).to_string(), expected);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::proptest_config(200))]

        #[test]
        fn the_predicted_state_is_what_the_engine_does(
            rule in 0..NAMED_RULES.len(),
            edges in select(vec![Edges::Dead, Edges::Wrap, Edges::Open, Edges::Klein, Edges::Cross]),
            seed in 0..1000u64,
        ) {
            let size = Size::new(23, 21);
            let rule = Rule::parse(NAMED_RULES[rule].notation).unwrap();
            let soup = Soup::plain(size, edges, rule, 200, seed);
            prop_assume!(World::check_rule(soup.topology(), rule).is_ok());
            let world = after(&soup.to_world(64).unwrap(), seed % 3);
            let transitions = CellTransitions::of(&world, CellRect::centred(size));
            let next = after(&world, 1);
            for cell in CellRect::centred(size).cells() {
                prop_assert_eq!(transitions.at(cell).next_state, next.state(cell));
            }
        }
    }
}
