//! Steps by a table whose decision tree would be too large, trying 64 transitions at a time.

use super::neighbourhood::Symmetry;
use super::state_set::StateSet;
use super::transitions::{Table, Transition};
use crate::life::rules::family::{Phase, Range1Rule};
use crate::life::set_bits;

pub struct Matcher {
    places: &'static [u8],
    is_unordered: bool,
    sets: Vec<StateSet>,
    transitions: Vec<Transition>,
    /// For each input and each state, a bit for each transition that allows it there.
    allowing: Vec<Vec<Vec<u64>>>,
}

impl Matcher {
    pub fn new(table: &Table) -> Self {
        let (places, is_unordered) = (table.shape.places, matches!(table.symmetry, Symmetry::AnyOrder));
        let allowed = |transition: &Transition, input: usize| {
            let inputs = if is_unordered && input > 0 { 1..places.len() } else { input..input + 1 };
            let sets = transition.inputs[inputs].iter().map(|&set| table.sets[set as usize]);
            sets.fold(StateSet::default(), StateSet::union)
        };
        let words = table.transitions.len().div_ceil(64);
        let mut allowing = vec![vec![vec![0; words]; table.states]; places.len()];
        for (input, by_state) in allowing.iter_mut().enumerate() {
            for (word, transitions) in table.transitions.chunks(64).enumerate() {
                let sets: Vec<_> = transitions.iter().map(|transition| allowed(transition, input)).collect();
                let mut first = 0;
                // Neighbouring transitions mostly come from one line, and allow the same states.
                for alike in sets.chunk_by(PartialEq::eq) {
                    let bits = u64::MAX >> (64 - alike.len()) << first;
                    alike[0].iter().for_each(|state| by_state[usize::from(state)][word] |= bits);
                    first += alike.len();
                }
            }
        }
        Self {
            places,
            is_unordered,
            sets: table.sets.clone(),
            transitions: table.transitions.clone(),
            allowing,
        }
    }

    /// Whether each neighbour can be given an input of its own that allows it.
    fn fits_in_some_order(&self, transition: &Transition, block: [u8; 9]) -> bool {
        let (places, inputs) = (&self.places[1..], &transition.inputs[1..self.places.len()]);
        // By a bit for each input: whether the first few neighbours can take just those.
        let (mut can_take, all) = ([false; 256], (1_usize << places.len()) - 1);
        can_take[0] = true;
        for taken in 0..all {
            if can_take[taken] {
                let state = block[usize::from(places[taken.count_ones() as usize])];
                for input in set_bits((all & !taken) as u64) {
                    can_take[taken | 1 << input] |=
                        self.sets[inputs[input as usize] as usize].contains(state);
                }
            }
        }
        can_take[all]
    }
}

impl Range1Rule for Matcher {
    fn next(&self, block: [u8; 9], _: Phase) -> u8 {
        let mut rows = [&[][..]; 9];
        for ((row, by_state), &place) in rows.iter_mut().zip(&self.allowing).zip(self.places) {
            *row = &by_state[usize::from(block[usize::from(place)])];
        }
        for (word, &by_centre) in rows[0].iter().enumerate().filter(|&(_, &bits)| bits != 0) {
            let matching = rows[1..self.places.len()].iter().fold(by_centre, |bits, row| bits & row[word]);
            let mut candidates = set_bits(matching).map(|bit| &self.transitions[word * 64 + bit as usize]);
            if let Some(first) =
                candidates.find(|it| !self.is_unordered || self.fits_in_some_order(it, block))
            {
                return first.output;
            }
        }
        block[4]
    }
}
