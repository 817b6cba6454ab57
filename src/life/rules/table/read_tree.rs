//! Reads a `@TREE` section, which lists the nodes of a decision tree.
//!
//! ```text
//! num_states=2        three settings come first
//! num_neighbors=4
//! num_nodes=9
//! 1 0 1               a node: its depth, and then an entry for each state
//! 2 0 0
//! ...
//! ```
//!
//! The depth of a node is the number of questions that remain. At depth 1 its entries are next states. At any other
//! depth they are the numbers of earlier nodes, counted from 0. The last node is the root.

use rustc_hash::FxHashMap;

use super::decision_tree::DecisionTree;
use super::error::RuleFileError;
use super::section::{NumberedText, RuleSection, leading_number};
use crate::life::rules::block3x3::place::{CENTRE, E, N, NE, NW, S, SE, SW, W};

pub fn read(section: &RuleSection) -> Result<DecisionTree, RuleFileError> {
    let mut lines = section.data_lines().peekable();
    let mut settings = FxHashMap::default();
    while let Some(&NumberedText { line, text }) = lines.peek()
        && let Some((key, value)) = text.split_once('=')
    {
        settings.insert(key.trim(), NumberedText { line, text: value.trim() });
        lines.next();
    }

    let setting = |key: &str| match settings.get(key) {
        Some(&value) => Ok(value),
        None => Err(RuleFileError::new(section.heading_line, format!("the tree must first give its {key}"))),
    };
    let states = setting("num_states")?.parse_state_count()?;
    let neighbour_count = setting("num_neighbors")?;
    let order: &[u8] = match leading_number(neighbour_count.text) {
        Some(4) => &[N, W, E, S, CENTRE],
        Some(8) => &[NW, NE, SW, SE, N, W, E, S, CENTRE],
        _ => return Err(neighbour_count.error("a tree has 4 or 8 neighbours")),
    };
    let stated_node_count = setting("num_nodes")?;

    let mut reader = TreeReader { states, entries: Vec::new(), depths: Vec::new() };
    let mut last_line = stated_node_count;
    for line in lines {
        reader.read_node(line.text).map_err(|reason| line.error(reason))?;
        last_line = line;
    }
    let node_count = reader.depths.len();
    if leading_number(stated_node_count.text) != Some(node_count) {
        let stated = stated_node_count.text;
        return Err(
            last_line.error(format!("the tree has {node_count} nodes, but num_nodes is {stated:.24}"))
        );
    }
    if reader.depths.last() != Some(&order.len()) {
        return Err(last_line.error(format!("the last node must be of depth {}", order.len())));
    }
    let root = reader.start_of(node_count - 1);
    Ok(DecisionTree { states, order, entries: reader.entries, root })
}

/// Checks each node as it is added, so that a walk down the tree can never leave it.
struct TreeReader {
    states: usize,
    entries: Vec<u32>,
    /// The depth of each node so far.
    depths: Vec<usize>,
}

impl TreeReader {
    fn read_node(&mut self, text: &str) -> Result<(), String> {
        let number_count = 1 + self.states;
        // One word more than is needed is enough to show that a line is too long.
        let words = text.split_whitespace().take(number_count + 1);
        let numbers = match words.map(str::parse).collect::<Result<Vec<usize>, _>>() {
            Ok(numbers) if numbers.len() == number_count => numbers,
            _ => return Err(format!("\"{text:.24}\" is not a node: a depth and {} numbers", self.states)),
        };
        let depth = numbers[0];
        for &number in &numbers[1..] {
            let entry = if depth == 1 { self.state_entry(number)? } else { self.node_entry(number, depth)? };
            self.entries.push(entry);
        }
        self.depths.push(depth);
        Ok(())
    }

    fn state_entry(&self, state: usize) -> Result<u32, String> {
        if state >= self.states {
            return Err(format!("there is no state {state}: num_states is {}", self.states));
        }
        Ok(state as u32)
    }

    fn node_entry(&self, child: usize, parent_depth: usize) -> Result<u32, String> {
        match self.depths.get(child) {
            Some(child_depth) if child_depth + 1 == parent_depth => Ok(self.start_of(child)),
            _ => Err(format!("{child} is not an earlier node of the depth below {parent_depth}")),
        }
    }

    /// The index of a node's first entry.
    fn start_of(&self, node: usize) -> u32 {
        (node * self.states) as u32
    }
}
