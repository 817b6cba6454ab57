//! Questions that belong to [`BlockRule`], for callers that hold only a [`Rule`].

use super::{Block3x3, BlockRule, Rule};

impl Rule {
    fn table(&self) -> BlockRule {
        self.block_rule().expect("only a block rule has a table")
    }

    pub(crate) fn lives(&self, block: Block3x3) -> bool {
        self.table().lives(block)
    }

    pub(crate) fn next_state(&self, state: u8, block: Block3x3) -> u8 {
        self.table().next_state(state, block)
    }

    pub(crate) fn neighbours_in(&self, block: Block3x3) -> u32 {
        self.table().neighbours_in(block)
    }

    pub(crate) fn by_count(&self) -> Option<[[bool; 2]; 10]> {
        self.table().by_count()
    }

    pub(crate) fn is_isotropic(&self) -> bool {
        self.block_rule().is_some_and(|block_rule| block_rule.is_isotropic())
    }
}
