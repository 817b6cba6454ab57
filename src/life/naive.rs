//! The slow and obvious stepper that the engines are tested against.

use std::collections::{HashMap, HashSet};

use crate::geom::{CellPos, CellRect};
use crate::life::rules::{Phase, Stepper};
use crate::life::{CellSet, Rule, Topology};

pub fn step(cells: &CellSet, rule: Rule, topology: Topology) -> CellSet {
    let states: HashMap<CellPos, u8> = cells.iter().collect();
    let block = |cell: CellPos| CellRect::at(cell).grown(1).cells();
    let candidates: HashSet<CellPos> = match topology.board() {
        Some(board) if rule.fills_empty_space() => board.cells().collect(),
        // Across a twisted edge, who is whose neighbour is not always mutual.
        Some(board) if matches!(topology, Topology::Sewn(..)) => board.cells().collect(),
        _ => states.keys().flat_map(|&cell| block(cell)).filter_map(|cell| topology.resolve(cell)).collect(),
    };
    let state = |cell| topology.resolve(cell).and_then(|cell| states.get(&cell).copied()).unwrap_or(0);
    let next = |cell| {
        if let Some(Stepper::Range1(rule)) = rule.family().map(|family| family.stepper()) {
            let states: Vec<u8> = block(cell).map(state).collect();
            return (cell, rule.next(states.try_into().unwrap(), Phase::Even));
        }
        let alive = block(cell).enumerate().map(|(bit, cell)| u16::from(state(cell) == 1) << bit).sum();
        (cell, rule.next_state(state(cell), alive))
    };
    candidates.into_iter().map(next).collect()
}
