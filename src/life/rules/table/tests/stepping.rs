//! Checks the compiler and the matcher against a naive reading of random tables.

use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::prelude::*;

use super::{compile, next_state};
use crate::life::rules::block3x3::centre_state;
use crate::life::rules::table::matcher::TableMatcher;
use crate::life::rules::table::transitions::TransitionTable;
use crate::life::rules::table::{RuleFile, compiler, read_table};
use crate::life::rules::{Phase, Range1Rule};

const STATES: u8 = 3;
const VARIABLES: usize = 9;

/// A way of rearranging the ring of neighbours. A symmetry is all that its moves can reach.
#[derive(Clone, Copy)]
enum RingMove {
    /// A turn by so many neighbours.
    TurnBy(usize),
    Mirror,
    SwapFirstTwo,
}
use RingMove::{Mirror, SwapFirstTwo, TurnBy};

type NamedSymmetry = (&'static str, &'static [RingMove]);

const COMMON_SYMMETRIES: [NamedSymmetry; 2] = [("none", &[]), ("permute", &[TurnBy(1), SwapFirstTwo])];

struct NeighbourhoodCase {
    name: &'static str,
    /// The compass points of the neighbours, in the order in which a transition lists them.
    ring: &'static [&'static str],
    own_symmetries: &'static [NamedSymmetry],
}

const NEIGHBOURHOODS: [NeighbourhoodCase; 4] = [
    NeighbourhoodCase {
        name: "vonNeumann",
        ring: &["N", "E", "S", "W"],
        own_symmetries: &[
            ("rotate4", &[TurnBy(1)]),
            ("rotate4reflect", &[TurnBy(1), Mirror]),
            ("reflect_horizontal", &[Mirror]),
        ],
    },
    NeighbourhoodCase {
        name: "Moore",
        ring: &["N", "NE", "E", "SE", "S", "SW", "W", "NW"],
        own_symmetries: &[
            ("rotate4", &[TurnBy(2)]),
            ("rotate8", &[TurnBy(1)]),
            ("rotate4reflect", &[TurnBy(2), Mirror]),
            ("rotate8reflect", &[TurnBy(1), Mirror]),
            ("reflect_horizontal", &[Mirror]),
        ],
    },
    NeighbourhoodCase {
        name: "hexagonal",
        ring: &["N", "E", "SE", "S", "W", "NW"],
        own_symmetries: &[
            ("rotate2", &[TurnBy(3)]),
            ("rotate3", &[TurnBy(2)]),
            ("rotate6", &[TurnBy(1)]),
            ("rotate6reflect", &[TurnBy(1), Mirror]),
        ],
    },
    NeighbourhoodCase {
        name: "oneDimensional",
        ring: &["W", "E"],
        own_symmetries: &[("reflect", &[TurnBy(1)])],
    },
];

fn state_at(block: [u8; 9], compass_point: &str) -> u8 {
    let reading_order = ["NW", "N", "NE", "W", "C", "E", "SW", "S", "SE"];
    block[reading_order.iter().position(|&point| point == compass_point).unwrap()]
}

/// Every ring of states that the moves can make from this one.
fn rearrangements(ring: Vec<u8>, moves: &[RingMove]) -> BTreeSet<Vec<u8>> {
    let mut found = BTreeSet::new();
    let mut to_visit = vec![ring];
    while let Some(ring) = to_visit.pop() {
        if !found.insert(ring.clone()) {
            continue;
        }
        for &ring_move in moves {
            let mut moved = ring.clone();
            match ring_move {
                TurnBy(neighbours) => moved.rotate_left(neighbours),
                Mirror => moved[1..].reverse(),
                SwapFirstTwo => moved.swap(0, 1),
            }
            to_visit.push(moved);
        }
    }
    found
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum TableWord {
    State(u8),
    Variable(usize),
}

fn words() -> impl Strategy<Value = TableWord> {
    prop_oneof![1 => (0..STATES).prop_map(TableWord::State), 3 => (0..VARIABLES).prop_map(TableWord::Variable)]
}

struct NaiveTable {
    /// The states of each variable, as they are written.
    variables: Vec<Vec<u8>>,
    /// Each line has the inputs and then the output.
    lines: Vec<Vec<TableWord>>,
}

impl NaiveTable {
    fn to_text(&self, neighbourhood: &str, symmetry: &str) -> String {
        let mut text =
            format!("@TABLE\nn_states:{STATES}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n");
        for (variable, states) in self.variables.iter().enumerate() {
            let states: Vec<String> = states.iter().map(u8::to_string).collect();
            text += &format!("var v{variable} = {{{}}}\n", states.join(", "));
        }
        let spell = |word: &TableWord| match word {
            TableWord::State(state) => state.to_string(),
            TableWord::Variable(variable) => format!("v{variable}"),
        };
        for line in &self.lines {
            text += &line.iter().map(spell).collect::<Vec<_>>().join(",");
            text += "\n";
        }
        text
    }

    /// Tries each line on every rearrangement of the neighbours.
    fn next_state(&self, centre: u8, rings: &BTreeSet<Vec<u8>>) -> u8 {
        for line in &self.lines {
            let (&output, inputs) = line.split_last().unwrap();
            let matches = rings.iter().filter_map(|ring| self.match_inputs(inputs, centre, ring));
            if let Some(values) = matches.min_by_key(|values| self.rank(line, values)) {
                return match output {
                    TableWord::State(state) => state,
                    TableWord::Variable(variable) => values[&variable],
                };
            }
        }
        centre
    }

    /// The value that each variable takes, if the cells match the inputs.
    fn match_inputs(&self, inputs: &[TableWord], centre: u8, ring: &[u8]) -> Option<BTreeMap<usize, u8>> {
        let mut values = BTreeMap::new();
        for (&word, &state) in inputs.iter().zip([centre].iter().chain(ring)) {
            let is_match = match word {
                TableWord::State(wanted) => state == wanted,
                TableWord::Variable(variable) => {
                    self.variables[variable].contains(&state)
                        && *values.entry(variable).or_insert(state) == state
                }
            };
            if !is_match {
                return None;
            }
        }
        Some(values)
    }

    /// Where a match comes as Golly counts through the bound variables, of which the last changes most slowly.
    fn rank(&self, line: &[TableWord], values: &BTreeMap<usize, u8>) -> Vec<usize> {
        let mut rank = Vec::new();
        for (&variable, value) in values.iter().rev() {
            let uses = line.iter().filter(|&&word| word == TableWord::Variable(variable)).count();
            if uses > 1 {
                rank.push(self.variables[variable].iter().position(|state| state == value).unwrap());
            }
        }
        rank
    }
}

fn table_of(text: &str) -> TransitionTable {
    read_table::read(&RuleFile::parse(text, 1).table_or_tree.unwrap()).unwrap()
}

fn assert_matches_naive(
    naive: &NaiveTable,
    neighbourhood: &NeighbourhoodCase,
    (symmetry, moves): NamedSymmetry,
    blocks: &[[u8; 9]],
) {
    let text = naive.to_text(neighbourhood.name, symmetry);
    let table = table_of(&text);
    let tree = compiler::compile(&table).unwrap();
    let matcher = TableMatcher::new(table);
    for &block in blocks {
        let ring = neighbourhood.ring.iter().map(|point| state_at(block, point)).collect();
        let expected = naive.next_state(centre_state(block), &rearrangements(ring, moves));
        assert_eq!(tree.next(block, Phase::Even), expected, "the tree, on {block:?} under\n{text}");
        assert_eq!(matcher.next(block, Phase::Even), expected, "the matcher, on {block:?} under\n{text}");
    }
}

proptest! {
    #![proptest_config(crate::testing::proptest_config(12))]

    #[test]
    fn the_tree_and_the_matcher_agree_with_a_naive_reading(
        variables in vec(vec(0..STATES, 2..7), VARIABLES),
        random_lines in vec((vec(words(), 9), any::<prop::sample::Index>()), 1..40),
        blocks in vec(prop::array::uniform9(0..STATES), 40),
    ) {
        for neighbourhood in &NEIGHBOURHOODS {
            let mut lines = Vec::new();
            for (words, output_index) in &random_lines {
                // The output repeats one of the inputs, so that a variable there is always bound.
                let mut line = words[..=neighbourhood.ring.len()].to_vec();
                line.push(*output_index.get(&line));
                lines.push(line);
            }
            let naive = NaiveTable { variables: variables.clone(), lines };
            for &symmetry in COMMON_SYMMETRIES.iter().chain(neighbourhood.own_symmetries) {
                assert_matches_naive(&naive, neighbourhood, symmetry, &blocks);
            }
        }
    }
}

#[test]
fn a_table_whose_tree_would_be_huge_is_matched() {
    let mut text = String::from("@TABLE\nn_states:200\nneighborhood:Moore\nsymmetries:permute\n");
    let every_state: Vec<String> = (0..200).map(|state| state.to_string()).collect();
    for name in 'a'..='g' {
        text += &format!("var {name}={{{}}}\n", every_state.join(","));
    }
    // This asks for any one state in two places, so a tree would have to remember every state that it has seen.
    text += "0,a,a,b,c,d,e,f,g,a\n";
    assert!(compiler::compile(&table_of(&text)).is_err());
    let rule = compile(&text).unwrap();
    assert_eq!(next_state(rule, [9, 150, 3, 4, 0, 5, 150, 7, 8]), 150);
    assert_eq!(next_state(rule, [9, 150, 3, 4, 0, 5, 151, 7, 8]), 0);
}
