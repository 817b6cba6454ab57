//! A table of transitions, in the simple form that both the compiler and the matcher start from.

use super::neighbourhood::TableNeighbourhood;
use super::state_set::StateSet;

/// The most inputs that a transition can have: the centre and eight neighbours.
pub const MAX_INPUTS: usize = 9;

/// An index into [`TransitionTable::sets`]. Equal sets have the same index, and the index of the set of a single
/// state is that state.
pub type StateSetId = u32;

/// If each cell of the neighbourhood is in the set for its place, the centre goes to the output state.
#[derive(Clone, Copy, PartialEq)]
pub struct TableTransition {
    /// Only as many are used as the neighbourhood has places. An array spares an allocation for each transition.
    pub inputs: [StateSetId; MAX_INPUTS],
    pub output: u8,
}

/// A table whose bound variables, turns and mirror images have all been written out as transitions of their own.
pub struct TransitionTable {
    pub states: usize,
    pub neighbourhood: &'static TableNeighbourhood,
    /// Whether the neighbours may match the inputs in any order. This symmetry alone is not written out.
    pub is_any_order: bool,
    pub sets: Vec<StateSet>,
    /// The first transition that matches decides. If none does, the cell stays as it is.
    pub transitions: Vec<TableTransition>,
}

impl TransitionTable {
    pub fn set(&self, id: StateSetId) -> StateSet {
        self.sets[id as usize]
    }
}
