//! A decision tree that finds a cell's next state by asking for the state of each cell of its neighbourhood in turn.
//!
//! A node has one entry for each state, and all the nodes lie end to end in one array. So a step is just:
//!
//! ```text
//! node = root
//! for place in order:
//!     node = entries[node + state of the cell at place]
//! ```
//!
//! After the last question, the entry is not a node but the answer. Every path has the same length, so the loop
//! never has to test for a leaf. Subtrees that are equal are stored once.

use crate::life::rules::step::{Phase, Range1Rule};

pub struct DecisionTree {
    pub states: usize,
    /// The places in the 3x3 block that the tree asks about.
    pub order: &'static [u8],
    /// Each entry is the index at which the next node starts or, after the last question, the next state.
    pub entries: Vec<u32>,
    pub root: u32,
}

impl Range1Rule for DecisionTree {
    #[inline(always)]
    fn next(&self, block: [u8; 9], _: Phase) -> u8 {
        let descend = |node: u32, &place: &u8| {
            let state = block[usize::from(place)];
            self.entries[node as usize + usize::from(state)]
        };
        // When the length is a constant the loop is unrolled, and the processor overlaps the walks of several cells.
        let next_state = match self.order.len() {
            5 => self.order[..5].iter().fold(self.root, descend),
            9 => self.order[..9].iter().fold(self.root, descend),
            _ => self.order.iter().fold(self.root, descend),
        };
        next_state as u8
    }

    fn middle_after(&self, cells: &[[u8; 8]; 8], generations: u64, _: Phase) -> [u8; 16] {
        // The middle of an 8x8 square can be known only one or two generations ahead.
        let middle: [[u8; 4]; 4] = match generations {
            2 => self.step_middle(&self.step_middle::<8, 6>(cells)),
            _ => self.step_middle(cells),
        };
        std::array::from_fn(|index| middle[index / 4][index % 4])
    }
}

impl DecisionTree {
    /// The next states of the middle of a square. Each question is put to all the cells before the next question,
    /// so that no lookup has to wait for the one before it.
    #[inline(always)]
    fn step_middle<const SIDE: usize, const MIDDLE: usize>(
        &self,
        cells: &[[u8; SIDE]; SIDE],
    ) -> [[u8; MIDDLE]; MIDDLE] {
        let mut nodes = [[self.root; MIDDLE]; MIDDLE];
        // The block of the first middle cell starts this far from the corner.
        let first_block = (SIDE - MIDDLE) / 2 - 1;
        for &place in self.order {
            let left = first_block + usize::from(place % 3);
            let top = first_block + usize::from(place / 3);
            for (node_row, cell_row) in nodes.iter_mut().zip(&cells[top..][..MIDDLE]) {
                for (node, &state) in node_row.iter_mut().zip(&cell_row[left..][..MIDDLE]) {
                    *node = self.entries[*node as usize + usize::from(state)];
                }
            }
        }
        nodes.map(|row| row.map(|state| state as u8))
    }
}
