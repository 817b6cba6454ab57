//! Compiles a table of transitions into a decision tree.
//!
//! The obvious way is to look up every possible neighbourhood in the table, but with 256 states there are 256^9 of
//! them. This way takes time in proportion to the size of the tree instead.
//!
//! The tree asks about one cell at a time. Part of the way down, some transitions have been ruled out, and each of
//! the others is a *candidate*: an output, and a *condition* on the cells that have not been asked about yet. The
//! list of candidates, in the table's order, is all that matters about the path so far:
//!
//! ```text
//! node(candidates):
//!     if no cell is left to ask about: return the output of the first candidate
//!     if this list has been seen before: return the same node
//!     for each state that the next cell may have:
//!         child[state] = node(the candidates that allow that state, each without its first input)
//! ```
//!
//! For example, with the inputs written as centre, west, east, and `*` for any state:
//!
//! ```text
//! at the root     centre is 0     centre is 0,    centre is 0,
//!                                 west is 0       west is 1
//! 0 1 * -> 1      1 * -> 1                        * -> 1
//! 0 * 1 -> 1      * 1 -> 1        1 -> 1
//! 1 0 0 -> 0
//! 0 * * -> 0      * * -> 0        * -> 0
//! 1 * * -> 1
//! ```
//!
//! The last two transitions are added by the compiler. They leave a cell as it is, so some candidate always matches.
//!
//! The saving comes from paths that arrive at the same list, and three tricks make more of them do so.
//!
//! - Equal conditions have one number, whichever transitions they came from.
//! - A list ends at its first candidate that is sure to match, and is then put in a standard form.
//! - If the neighbours may come in any order, a condition is a sorted list of sets, and the next cell may use up any
//!   one of them. So the orders are never listed.
//!
//! Some tables have no small tree. The compiler counts its work, and gives up at a limit.

use rustc_hash::FxHashMap;

use super::decision_tree::DecisionTree;
use super::state_set::StateSet;
use super::transitions::{MAX_INPUTS, StateSetId, TableTransition, TransitionTable};

/// A unit of work is the copying of one candidate, and takes a few bytes of memory at most. This many units take a
/// fraction of a second.
const MAX_WORK: usize = 12_000_000;
const WORK_PER_BRANCH: usize = 16;
const WORK_PER_CHILD: usize = 4;

#[derive(Debug)]
pub struct TreeTooLarge;

pub fn compile(table: &TransitionTable) -> Result<DecisionTree, TreeTooLarge> {
    let mut compiler = TableCompiler::new(table);
    let candidates = compiler.root_candidates()?;
    let root = compiler.build_node(candidates)?;
    Ok(DecisionTree {
        states: table.states,
        order: table.neighbourhood.places,
        entries: compiler.entries,
        root,
    })
}

/// An index into [`TableCompiler::conditions`].
type ConditionId = u32;
/// The condition that is left when every cell has been asked about.
const NO_CELLS_LEFT: ConditionId = 0;

/// What a transition requires of the cells that have not been asked about yet.
struct RemainingCondition {
    /// There is one branch, unless the neighbours may come in any order.
    branches: Vec<ConditionBranch>,
    is_always_met: bool,
    /// The number of the last list in which [`TableCompiler::standardise`] met this condition.
    last_seen_in_list: usize,
}

/// If the next cell is in one of these states, that condition remains for the cells after it.
#[derive(Clone, Copy)]
struct ConditionBranch {
    states: StateSetId,
    rest: ConditionId,
}

/// A transition that may still match.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct CandidateTransition {
    condition: ConditionId,
    output: u8,
}

struct TableCompiler<'a> {
    table: &'a TransitionTable,
    /// The table's sets, and then the set of every state.
    sets: Vec<StateSet>,
    every_state: StateSet,
    conditions: Vec<RemainingCondition>,
    conditions_by_inputs: FxHashMap<Vec<StateSetId>, ConditionId>,
    nodes_by_candidates: FxHashMap<Vec<CandidateTransition>, u32>,
    /// Different lists of candidates can still give equal nodes, which are stored only once.
    nodes_by_entries: FxHashMap<Vec<u32>, u32>,
    /// See [`DecisionTree::entries`].
    entries: Vec<u32>,
    lists_standardised: usize,
    work: usize,
}

impl<'a> TableCompiler<'a> {
    fn new(table: &'a TransitionTable) -> Self {
        let every_state = StateSet::all(table.states);
        let no_cells_left =
            RemainingCondition { branches: Vec::new(), is_always_met: true, last_seen_in_list: 0 };
        Self {
            table,
            sets: table.sets.iter().copied().chain([every_state]).collect(),
            every_state,
            conditions: vec![no_cells_left],
            conditions_by_inputs: FxHashMap::from_iter([(Vec::new(), NO_CELLS_LEFT)]),
            nodes_by_candidates: FxHashMap::default(),
            nodes_by_entries: FxHashMap::default(),
            entries: Vec::new(),
            lists_standardised: 0,
            work: 0,
        }
    }

    fn add_work(&mut self, work: usize) -> Result<(), TreeTooLarge> {
        self.work += work;
        if self.work > MAX_WORK { Err(TreeTooLarge) } else { Ok(()) }
    }

    /// The table's transitions, and then for each state one that leaves a cell in that state as it is.
    fn root_candidates(&mut self) -> Result<Vec<CandidateTransition>, TreeTooLarge> {
        let mut candidates = Vec::new();
        for &transition in &self.table.transitions {
            candidates.push(self.candidate_of(transition)?);
        }
        let every_state_id = self.table.sets.len() as StateSetId;
        for state in self.every_state.iter() {
            let mut inputs = [every_state_id; MAX_INPUTS];
            inputs[0] = state.into();
            candidates.push(self.candidate_of(TableTransition { inputs, output: state })?);
        }
        Ok(candidates)
    }

    fn candidate_of(&mut self, mut transition: TableTransition) -> Result<CandidateTransition, TreeTooLarge> {
        let inputs = &mut transition.inputs[..self.table.neighbourhood.input_count()];
        if self.table.is_any_order {
            inputs[1..].sort_unstable();
        }
        Ok(CandidateTransition { condition: self.condition_of(inputs)?, output: transition.output })
    }

    /// Finds or makes the condition that the remaining cells match `inputs`, and all the conditions that follow it.
    fn condition_of(&mut self, inputs: &[StateSetId]) -> Result<ConditionId, TreeTooLarge> {
        if let Some(&id) = self.conditions_by_inputs.get(inputs) {
            return Ok(id);
        }
        // The centre is asked about first, and can only match the first input.
        let is_centre_next = inputs.len() == self.table.neighbourhood.input_count();
        let choices = if self.table.is_any_order && !is_centre_next { inputs.len() } else { 1 };
        let mut branches = Vec::new();
        for index in 0..choices {
            if index > 0 && inputs[index] == inputs[index - 1] {
                continue;
            }
            self.add_work(WORK_PER_BRANCH)?;
            let other_inputs = [&inputs[..index], &inputs[index + 1..]].concat();
            branches.push(ConditionBranch { states: inputs[index], rest: self.condition_of(&other_inputs)? });
        }
        let is_always_met = inputs.iter().all(|&set_id| self.sets[set_id as usize] == self.every_state);
        let id = self.conditions.len() as ConditionId;
        self.conditions.push(RemainingCondition { branches, is_always_met, last_seen_in_list: 0 });
        self.conditions_by_inputs.insert(inputs.to_vec(), id);
        Ok(id)
    }

    /// Returns the entry of the tree that leads to the output of the first of `candidates` to match.
    fn build_node(&mut self, candidates: Vec<CandidateTransition>) -> Result<u32, TreeTooLarge> {
        if candidates[0].condition == NO_CELLS_LEFT {
            return Ok(candidates[0].output.into());
        }
        if let Some(&node) = self.nodes_by_candidates.get(&candidates) {
            return Ok(node);
        }
        let mut children = Vec::with_capacity(self.table.states);
        for mut remaining in self.split_by_next_state(&candidates)? {
            self.add_work(WORK_PER_CHILD)?;
            self.standardise(&mut remaining);
            children.push(self.build_node(remaining)?);
        }
        let node = *self.nodes_by_entries.entry(children).or_insert_with_key(|children| {
            let start = self.entries.len() as u32;
            self.entries.extend(children);
            start
        });
        self.nodes_by_candidates.insert(candidates, node);
        Ok(node)
    }

    /// For each state of the next cell, the candidates that remain. Each list ends at the first that is sure to match.
    fn split_by_next_state(
        &mut self,
        candidates: &[CandidateTransition],
    ) -> Result<Vec<Vec<CandidateTransition>>, TreeTooLarge> {
        let mut lists = vec![Vec::new(); self.table.states];
        let mut states_with_ended_lists = StateSet::default();
        for candidate in candidates {
            let mut copies = 0;
            for branch in &self.conditions[candidate.condition as usize].branches {
                let states = self.sets[branch.states as usize].without(states_with_ended_lists);
                for state in states.iter() {
                    lists[usize::from(state)]
                        .push(CandidateTransition { condition: branch.rest, output: candidate.output });
                    copies += 1;
                }
                if self.conditions[branch.rest as usize].is_always_met {
                    states_with_ended_lists = states_with_ended_lists.union(states);
                }
            }
            self.add_work(copies)?;
        }
        Ok(lists)
    }

    /// Rewrites a list so that it decides as before, in a form that more paths will share.
    fn standardise(&mut self, list: &mut Vec<CandidateTransition>) {
        // A candidate with the same condition as an earlier one can never be the first to match.
        self.lists_standardised += 1;
        list.retain(|candidate| {
            let condition = &mut self.conditions[candidate.condition as usize];
            let is_repeat = condition.last_seen_in_list == self.lists_standardised;
            condition.last_seen_in_list = self.lists_standardised;
            !is_repeat
        });

        // The last candidate is sure to match, so those just before it with the same output make no difference.
        let last = list[list.len() - 1];
        while list.last().is_some_and(|candidate| candidate.output == last.output) {
            list.pop();
        }

        // Among consecutive candidates with the same output, it does not matter which matches first.
        for run in list.chunk_by_mut(|one, next| one.output == next.output) {
            run.sort_unstable();
        }
        list.push(last);
    }
}
