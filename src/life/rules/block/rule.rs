//! The table that says, for each of the 512 possible 3x3 blocks, whether the centre is alive next.

use super::neighbourhood::Neighbourhood;
use crate::life::rules::block3x3::{BLOCK_COUNT, Block3x3, CENTRE, FULL_BLOCK};

/// A rule in which a cell's fate depends only on which cells of its 3x3 block are alive.
///
/// State 0 is dead and state 1 is alive. Any higher states are those of a Generations rule: a cell that fails to
/// survive passes through each of them in turn, and meanwhile neither counts as a neighbour nor can be born.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BlockRule {
    /// Bit `block % 64` of word `block / 64` is set if the centre of `block` is alive next.
    table: [u64; 8],
    neighbourhood: Neighbourhood,
    states: u16,
}

impl BlockRule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = {
        let mut table = [0; 8];
        let mut block: Block3x3 = 0;
        while block < BLOCK_COUNT {
            let neighbours = (block & !CENTRE).count_ones();
            let is_alive = block & CENTRE != 0;
            if neighbours == 3 || (is_alive && neighbours == 2) {
                table[block as usize / 64] |= 1 << (block % 64);
            }
            block += 1;
        }
        Self { table, neighbourhood: Neighbourhood::Moore, states: 2 }
    };

    /// Fills in the table by asking `lives` about each block. The cells outside the neighbourhood are cleared first,
    /// so that they cannot matter.
    pub(super) fn from_fn(
        neighbourhood: Neighbourhood,
        states: u16,
        lives: &dyn Fn(Block3x3) -> bool,
    ) -> Self {
        let mut table = [0; 8];
        for block in 0..BLOCK_COUNT {
            if lives(block & (neighbourhood.mask() | CENTRE)) {
                table[usize::from(block) / 64] |= 1 << (block % 64);
            }
        }
        Self { table, neighbourhood, states }
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// The number of cell states, the dead one included: 2 to 256.
    pub fn states(&self) -> u16 {
        self.states
    }

    pub fn is_hexagonal(&self) -> bool {
        self.neighbourhood == Neighbourhood::Hexagonal
    }

    /// Whether empty space comes alive (B0).
    pub fn fills_empty_space(&self) -> bool {
        self.lives(0)
    }

    /// Whether a cell survives when all the cells round it are alive (S8).
    pub fn keeps_full_space(&self) -> bool {
        self.lives(FULL_BLOCK)
    }

    /// The rule that the dead cells follow, if they are taken for the live ones.
    pub fn negative(&self) -> Self {
        Self::from_fn(self.neighbourhood, self.states, &|block| !self.lives(block ^ FULL_BLOCK))
    }

    /// Whether the centre of a block is alive next, provided that it is not dying.
    pub fn lives(&self, block: Block3x3) -> bool {
        self.table[usize::from(block) / 64] >> (block % 64) & 1 == 1
    }

    /// The next state of a cell whose live neighbours, and itself if alive, are in `block`.
    pub fn next_state(&self, state: u8, block: Block3x3) -> u8 {
        match state {
            0 | 1 if self.lives(block) => 1,
            0 => 0,
            _ => ((u16::from(state) + 1) % self.states) as u8,
        }
    }

    /// How many live cells of a block count as neighbours.
    pub fn neighbours_in(&self, block: Block3x3) -> u32 {
        (block & self.neighbourhood.mask()).count_ones()
    }

    /// A state as the bits that an apgcode gives it, one for each of its layers. The lowest bit is set if the cell is
    /// alive, and the next if it is dying. The others count the dying states that are still to come.
    pub fn apgcode_bits(&self, state: u8) -> u16 {
        match state {
            0 | 1 => state.into(),
            _ => 2 + 4 * (self.states - 1 - u16::from(state)),
        }
    }

    /// The table as `lives[count][centre]`, if nothing else about a block matters. `count` is the number of live
    /// cells among all nine, and `centre` is 1 if the centre is one of them.
    pub fn by_count(&self) -> Option<[[bool; 2]; 10]> {
        let mut outcomes = [[None; 2]; 10];
        for block in 0..BLOCK_COUNT {
            let count = block.count_ones() as usize;
            let centre = usize::from(block & CENTRE != 0);
            let first_outcome = *outcomes[count][centre].get_or_insert(self.lives(block));
            if first_outcome != self.lives(block) {
                return None;
            }
        }
        Some(outcomes.map(|pair| pair.map(|outcome| outcome == Some(true))))
    }
}
