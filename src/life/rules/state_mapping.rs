//! What becomes of the cells of a pattern when its rule is exchanged for another.

/// Which states a change of rule keeps. [`Rule::state_mapping_to`](super::Rule::state_mapping_to) chooses one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateMapping {
    /// The states below this number are kept, and cells in the others die.
    KeepBelow(u16),
    /// Cells in odd states go to state 1, and the others die. This strips markings.
    OddAsAlive,
    /// The states below this number are kept. Of the others, odd ones go to state 1 and even ones die.
    KeepBelowElseOddAsAlive(u16),
}

impl StateMapping {
    pub fn apply(self, state: u8) -> u8 {
        match self {
            Self::KeepBelow(limit) | Self::KeepBelowElseOddAsAlive(limit) if u16::from(state) < limit => {
                state
            }
            Self::KeepBelow(_) => 0,
            Self::OddAsAlive | Self::KeepBelowElseOddAsAlive(_) => state % 2,
        }
    }
}
