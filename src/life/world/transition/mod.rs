//! What is about to become of a cell, and why.

mod words;

use crate::geom::{CellPos, CellRect};
use crate::life::rules::{Block3x3, Phase, Range1Rule, Stepper, WALL};
use crate::life::{Rule, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    StaysEmpty,
    IsBorn,
    Survives,
    Dies,
    /// It is in one of the dying states of a Generations rule.
    Fades,
    /// It is a wall, or it keeps its state under a rule that knows no life and death.
    Keeps,
    /// It changes to this state under such a rule.
    Becomes(u8),
}

#[derive(Clone, Copy)]
pub struct CellTransition {
    rule: Rule,
    state: u8,
    next: u8,
    /// The live cells round it, if the rule goes by a table of those.
    block: Option<Block3x3>,
}

/// How the next state is found.
enum Oracle {
    Table,
    Range1(&'static dyn Range1Rule, Phase),
    /// A copy of the world, a generation on.
    Future(Box<World>),
}

/// The destinies of the cells in a rectangle.
pub struct CellTransitions {
    rule: Rule,
    oracle: Oracle,
    /// The rectangle and one cell round it, and the states of those in reading order.
    frame: CellRect,
    states: Vec<u8>,
}

/// For B0 on the open plane, that is not the rule as it is written.
fn rule_as_run(world: &World) -> Rule {
    World::check_rule(world.topology(), world.rule()).unwrap_or(world.rule())
}

fn goes_by_block(rule: Rule) -> bool {
    rule.base_rule().unwrap_or(rule).family().is_none()
}

impl Oracle {
    fn of(world: &World, rule: Rule) -> Self {
        match rule.family().map(|family| family.stepper()) {
            None => Self::Table,
            Some(Stepper::Range1(near)) => Self::Range1(near, world.phase()),
            Some(Stepper::LongRange(_)) => {
                let mut future = world.clone();
                // A world that cannot go on stays as it is, and so do its cells.
                _ = future.advance(1);
                Self::Future(future.into())
            }
        }
    }
}

impl CellTransitions {
    /// Whether cells under a rule just change their states, and are not born and do not die.
    pub fn go_by_state(rule: Rule) -> bool {
        rule.looks().is_some() && rule.base_rule().is_none()
    }

    /// Whether [`CellTransition::neighbours`] has an answer in this world.
    pub fn count_neighbours(world: &World) -> bool {
        goes_by_block(rule_as_run(world))
    }

    pub fn of(world: &World, cells: CellRect) -> Self {
        let (frame, rule) = (cells.grown(1), rule_as_run(world));
        let states = vec![0; (frame.width() * frame.height()) as usize];
        let mut all = Self { rule, oracle: Oracle::of(world, rule), frame, states };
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

    pub fn at(&self, cell: CellPos) -> CellTransition {
        let (centre, width) = (self.index(cell), self.frame.width() as usize);
        let states: [u8; 9] =
            std::array::from_fn(|at| self.states[centre - width - 1 + at / 3 * width + at % 3]);
        let (rule, state, is_marked) = (self.rule, states[4], self.rule.base_rule().is_some());
        let is_alive = |state: u8| state == 1 || (is_marked && state % 2 == 1);
        let block = (0..9).fold(0, |block, bit| block | Block3x3::from(is_alive(states[bit])) << bit);
        let next = match &self.oracle {
            Oracle::Table => rule.next_state(state, block),
            Oracle::Range1(near, phase) => near.next(states, *phase),
            Oracle::Future(future) => future.state(cell),
        };
        CellTransition { rule, state, next, block: goes_by_block(rule).then_some(block) }
    }
}

impl CellTransition {
    /// None under a rule that does not go by the live cells of a 3x3 block.
    pub fn neighbours(&self) -> Option<u32> {
        self.block.map(|block| self.base().neighbours_in(block))
    }

    fn base(&self) -> Rule {
        self.rule.base_rule().unwrap_or(self.rule)
    }

    pub fn change(&self) -> Change {
        let step = match self.rule.base_rule() {
            Some(_) if self.state == WALL => return Change::Keeps,
            Some(_) => (self.state % 2, self.next % 2),
            None if !CellTransitions::go_by_state(self.rule) => (self.state, self.next),
            None if self.state == self.next => return Change::Keeps,
            None => return Change::Becomes(self.next),
        };
        match step {
            (0, 0) => Change::StaysEmpty,
            (0, _) => Change::IsBorn,
            (1, 1) => Change::Survives,
            (1, _) => Change::Dies,
            _ => Change::Fades,
        }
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
            let destiny =
                CellTransition { rule, state, next: rule.next_state(state, block), block: Some(block) };
            assert_eq!(destiny.to_string(), expected);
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
        fn what_is_foretold_is_what_the_engine_does(
            rule in 0..NAMED_RULES.len(),
            edges in select(vec![Edges::Dead, Edges::Wrap, Edges::Open, Edges::Klein, Edges::Cross]),
            seed in 0..1000u64,
        ) {
            let (size, rule) = (Size::new(23, 21), Rule::parse(NAMED_RULES[rule].notation).unwrap());
            let soup = Soup { size, edges, rule, cells: 200, seed, unusual_board: None, symmetry: Default::default() };
            prop_assume!(World::check_rule(soup.topology(), rule).is_ok());
            let world = after(&soup.to_world(64).unwrap(), seed % 3);
            let (destinies, next) = (CellTransitions::of(&world, CellRect::centred(size)), after(&world, 1));
            for cell in CellRect::centred(size).cells() {
                prop_assert_eq!(destinies.at(cell).next, next.state(cell));
            }
        }
    }
}
