//! The slow and obvious stepper that the engines are tested against.

use std::collections::{HashMap, HashSet};

use crate::geom::{CellPos, CellRect};
use crate::life::rules::{ByteRule, Phase, StepFunction};
use crate::life::{CellSet, Rule, Topology};

/// The next generation, under a rule in which a cell sees only its 3x3 block.
pub fn step(cells: &CellSet, rule: Rule, topology: Topology) -> CellSet {
    let states: HashMap<CellPos, u8> = cells.iter().collect();
    let state_at = |position: CellPos| match topology.resolve(position) {
        Some(cell) => states.get(&cell).copied().unwrap_or(0),
        None => 0,
    };
    let mut next_cells = Vec::new();
    for cell in cells_that_may_change(cells, rule, topology) {
        let block: Vec<u8> = block_around(cell).map(state_at).collect();
        next_cells.push((cell, next_state(block.try_into().unwrap(), rule)));
    }
    next_cells.into_iter().collect()
}

fn block_around(cell: CellPos) -> impl Iterator<Item = CellPos> {
    CellRect::at(cell).grown(1).cells()
}

fn cells_that_may_change(cells: &CellSet, rule: Rule, topology: Topology) -> HashSet<CellPos> {
    // Across a twisted edge, a cell is not always a neighbour of its own neighbours.
    if rule.fills_empty_space() || matches!(topology, Topology::Seamed(..)) {
        return topology.board().expect("a B0 rule needs a board").cells().collect();
    }
    let positions = cells.iter().flat_map(|(cell, _)| block_around(cell));
    positions.filter_map(|position| topology.resolve(position)).collect()
}

fn next_state(block: [u8; 9], rule: Rule) -> u8 {
    match rule.step_function() {
        StepFunction::Bits(block_rule) => {
            let live_bits = (0..9).map(|index| u16::from(block[index] == 1) << index).sum();
            block_rule.next_state(block[4], live_bits)
        }
        StepFunction::Bytes(ByteRule::Range1(rule)) => rule.next(block, Phase::Even),
        StepFunction::Bytes(ByteRule::LongRange(_)) => panic!("{rule} sees beyond a 3x3 block"),
    }
}
