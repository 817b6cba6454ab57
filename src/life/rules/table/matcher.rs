//! Steps cells by searching the table itself, when its decision tree would be too large.
//!
//! For each input and each state, there is a row of bits that says which transitions allow that state there. A
//! cell's neighbourhood picks one row for each input. The transitions that match are those whose bit is set in all
//! the rows, so one AND tries 64 transitions at a time:
//!
//! ```text
//! transition        0 1 2 3 4
//! centre is 0       1 1 0 1 1
//! west is 2         0 1 1 1 0
//! east is 1         1 0 1 1 0
//! all three         0 0 0 1 0     transition 3 is the first that matches
//! ```
//!
//! If the neighbours may come in any order, a neighbour's row has the transitions that allow its state at *any*
//! neighbour. The AND then only rules transitions out, and each that is left gets an exact test.

use super::state_set::StateSet;
use super::transitions::{MAX_INPUTS, TableTransition, TransitionTable};
use crate::life::rules::block3x3::centre_state;
use crate::life::rules::step::{Phase, Range1Rule};
use crate::life::set_bits;

/// A bit for each transition of the table.
type TransitionBits = Vec<u64>;

pub struct TableMatcher {
    table: TransitionTable,
    /// `rows[input][state]` has the transitions that allow that state at that input.
    rows: Vec<Vec<TransitionBits>>,
}

impl TableMatcher {
    pub fn new(table: TransitionTable) -> Self {
        let rows =
            (0..table.neighbourhood.input_count()).map(|input| rows_for_input(&table, input)).collect();
        Self { table, rows }
    }

    /// Whether each neighbour can be paired with an input of its own that allows its state.
    fn matches_in_some_order(&self, transition: &TableTransition, block: [u8; 9]) -> bool {
        let places = &self.table.neighbourhood.places[1..];
        let inputs = &transition.inputs[1..=places.len()];
        // A subset of the inputs is a bit mask. One with n bits is reachable if the first n neighbours can be paired
        // with exactly those inputs. That makes 256 subsets to try, where there would be 40,320 orders.
        let all_inputs = (1_usize << inputs.len()) - 1;
        let mut is_reachable = [false; 1 << (MAX_INPUTS - 1)];
        is_reachable[0] = true;
        for paired in 0..all_inputs {
            if !is_reachable[paired] {
                continue;
            }
            let next_place = places[paired.count_ones() as usize];
            let state = block[usize::from(next_place)];
            for input in set_bits((all_inputs & !paired) as u64) {
                let set_id = inputs[input as usize];
                is_reachable[paired | 1 << input] |= self.table.sets[set_id as usize].contains(state);
            }
        }
        is_reachable[all_inputs]
    }
}

/// For each state, the transitions that allow it at one input.
fn rows_for_input(table: &TransitionTable, input: usize) -> Vec<TransitionBits> {
    let mut rows = vec![vec![0; table.transitions.len().div_ceil(64)]; table.states];
    for (word, transitions) in table.transitions.chunks(64).enumerate() {
        let sets: Vec<StateSet> =
            transitions.iter().map(|transition| allowed_states(table, transition, input)).collect();
        // Transitions side by side mostly come from one line and allow the same states, so a run is set at once.
        let mut first_bit = 0;
        for run in sets.chunk_by(PartialEq::eq) {
            let run_bits = u64::MAX >> (64 - run.len()) << first_bit;
            for state in run[0].iter() {
                rows[usize::from(state)][word] |= run_bits;
            }
            first_bit += run.len();
        }
    }
    rows
}

fn allowed_states(table: &TransitionTable, transition: &TableTransition, input: usize) -> StateSet {
    if input == 0 || !table.is_any_order {
        return table.set(transition.inputs[input]);
    }
    let neighbour_inputs = &transition.inputs[1..table.neighbourhood.input_count()];
    neighbour_inputs.iter().map(|&set_id| table.set(set_id)).fold(StateSet::default(), StateSet::union)
}

impl Range1Rule for TableMatcher {
    fn next(&self, block: [u8; 9], _: Phase) -> u8 {
        let places = self.table.neighbourhood.places;
        let mut picked_rows: [&[u64]; MAX_INPUTS] = [&[]; MAX_INPUTS];
        for ((picked_row, rows), &place) in picked_rows.iter_mut().zip(&self.rows).zip(places) {
            let state = block[usize::from(place)];
            *picked_row = &rows[usize::from(state)];
        }
        let neighbour_rows = &picked_rows[1..places.len()];
        for (word, &centre_bits) in picked_rows[0].iter().enumerate() {
            if centre_bits == 0 {
                continue;
            }
            let matching_bits = neighbour_rows.iter().fold(centre_bits, |bits, row| bits & row[word]);
            for bit in set_bits(matching_bits) {
                let transition = &self.table.transitions[word * 64 + bit as usize];
                if !self.table.is_any_order || self.matches_in_some_order(transition, block) {
                    return transition.output;
                }
            }
        }
        centre_state(block)
    }
}
