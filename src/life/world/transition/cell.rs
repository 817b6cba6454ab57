//! The step of one cell from its present state to its next.

use crate::life::rules::{Block3x3, BlockRule, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellChange {
    StaysEmpty,
    IsBorn,
    Survives,
    Dies,
    /// The cell is in one of the dying states of a Generations rule.
    Fades,
    /// The cell is a wall, or it keeps its state under a rule that has no births and deaths.
    Keeps,
    /// The cell changes to this state under a rule that has no births and deaths.
    Becomes(u8),
}

#[derive(Clone, Copy)]
pub struct CellTransition {
    pub(super) rule: Rule,
    pub(super) state: u8,
    pub(super) next_state: u8,
    /// This is absent under a rule that does not go by the live cells of a 3x3 block.
    pub(super) surroundings: Option<Surroundings>,
}

/// The live cells of the block round a cell, and the table that decides what they lead to.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    pub block_rule: BlockRule,
    pub block: Block3x3,
}

impl Surroundings {
    pub fn neighbour_count(&self) -> u32 {
        self.block_rule.neighbours_in(self.block)
    }

    /// Whether the cell would be alive next if there were no walls.
    pub fn lead_to_life(&self) -> bool {
        self.block_rule.lives(self.block)
    }
}

impl CellTransition {
    /// The number of live neighbours, under a rule that goes by the live cells of a 3x3 block.
    pub fn neighbour_count(&self) -> Option<u32> {
        self.surroundings.as_ref().map(Surroundings::neighbour_count)
    }

    pub fn change(&self) -> CellChange {
        if self.rule.wall_state() == Some(self.state) {
            return CellChange::Keeps;
        }
        if !self.rule.has_births_and_deaths() {
            return if self.state == self.next_state {
                CellChange::Keeps
            } else {
                CellChange::Becomes(self.next_state)
            };
        }
        match (self.rule.without_marking(self.state), self.rule.without_marking(self.next_state)) {
            (0, 0) => CellChange::StaysEmpty,
            (0, _) => CellChange::IsBorn,
            (1, 1) => CellChange::Survives,
            (1, _) => CellChange::Dies,
            _ => CellChange::Fades,
        }
    }
}
