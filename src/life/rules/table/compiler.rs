//! Grows a table into a decision tree.
//!
//! A node stands for the transitions that still match, each cut down to what it asks of the cells that are yet
//! to be seen. Paths that leave the same list share a node, so the work goes by the size of the tree, and not
//! by the number of neighbourhoods or of their orderings.

use rustc_hash::FxHashMap;

use super::decision_tree::DecisionTree;
use super::neighbourhood::Symmetry;
use super::state_set::StateSet;
use super::transitions::{SetId, Table};

/// Past this many steps, a fraction of a second, the tree is given up. Each step keeps a few bytes at most.
const MOST_WORK: usize = 12_000_000;
/// The steps that one new [`Demand`] counts as.
const WORK_OF_A_DEMAND: usize = 16;

/// A place in [`Grower::demands`].
type DemandId = u32;
/// The demand that is left when every cell has been seen.
const NOTHING: DemandId = 0;

/// What a transition asks of the cells that are yet to be seen.
struct Demand {
    /// If the next cell is in this set, that demand is left. In any order there may be several ways on.
    ways: Vec<(SetId, DemandId)>,
    is_always_met: bool,
}

/// A transition that still matches.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Candidate {
    demand: DemandId,
    output: u8,
}

struct Grower<'a> {
    table: &'a Table,
    sets: Vec<StateSet>,
    every_state: StateSet,
    demands: Vec<Demand>,
    demand_ids: FxHashMap<Vec<SetId>, DemandId>,
    /// For each demand, the `work` at the time of the last list that had it.
    last_listed: Vec<usize>,
    nodes_by_candidates: FxHashMap<Vec<Candidate>, u32>,
    nodes_by_entries: FxHashMap<Vec<u32>, u32>,
    entries: Vec<u32>,
    work: usize,
}

/// None if the tree would be too large.
pub fn tree_of(table: &Table) -> Option<DecisionTree> {
    let every_state = StateSet::all(table.states);
    let mut grower = Grower {
        table,
        sets: table.sets.iter().copied().chain([every_state]).collect(),
        every_state,
        demands: vec![Demand { ways: Vec::new(), is_always_met: true }],
        demand_ids: FxHashMap::from_iter([(Vec::new(), NOTHING)]),
        last_listed: Vec::new(),
        nodes_by_candidates: FxHashMap::default(),
        nodes_by_entries: FxHashMap::default(),
        entries: Vec::new(),
        work: 0,
    };
    let listed = table.transitions.iter().map(|transition| (transition.inputs, transition.output));
    let unchanged = every_state.iter().map(|state| {
        let mut inputs = [table.sets.len() as SetId; 9];
        inputs[0] = state.into();
        (inputs, state)
    });
    let mut candidates = Vec::new();
    for (mut inputs, output) in listed.chain(unchanged) {
        let inputs = &mut inputs[..table.shape.places.len()];
        if let Symmetry::AnyOrder = table.symmetry {
            inputs[1..].sort_unstable();
        }
        candidates.push(Candidate { demand: grower.demand(inputs)?, output });
    }
    grower.last_listed = vec![0; grower.demands.len()];
    let root = grower.node(candidates)?;
    Some(DecisionTree { states: table.states, order: table.shape.places, entries: grower.entries, root })
}

impl Grower<'_> {
    fn spend(&mut self, work: usize) -> Option<()> {
        self.work += work;
        (self.work <= MOST_WORK).then_some(())
    }

    fn demand(&mut self, inputs: &[SetId]) -> Option<DemandId> {
        if let Some(&known) = self.demand_ids.get(inputs) {
            return Some(known);
        }
        // The centre is never one of those that may come in any order.
        let is_unordered =
            matches!(self.table.symmetry, Symmetry::AnyOrder) && inputs.len() < self.table.shape.places.len();
        let mut ways = Vec::new();
        for taken in 0..if is_unordered { inputs.len() } else { 1 } {
            if taken == 0 || inputs[taken] != inputs[taken - 1] {
                self.spend(WORK_OF_A_DEMAND)?;
                ways.push((inputs[taken], self.demand(&[&inputs[..taken], &inputs[taken + 1..]].concat())?));
            }
        }
        let is_always_met = inputs.iter().all(|&set| self.sets[set as usize] == self.every_state);
        let id = self.demands.len() as DemandId;
        self.demands.push(Demand { ways, is_always_met });
        self.demand_ids.insert(inputs.into(), id);
        Some(id)
    }

    /// The entry that leads to the first of `candidates` to match. One of them always does.
    fn node(&mut self, candidates: Vec<Candidate>) -> Option<u32> {
        if candidates[0].demand == NOTHING {
            return Some(candidates[0].output.into());
        }
        if let Some(&known) = self.nodes_by_candidates.get(&candidates) {
            return Some(known);
        }
        let mut entries = Vec::with_capacity(self.table.states);
        for left in self.left_after_each_state(&candidates)? {
            self.spend(4)?;
            let left = self.simplified(left);
            entries.push(self.node(left)?);
        }
        let node = *self.nodes_by_entries.entry(entries).or_insert_with_key(|entries| {
            self.entries.extend(entries);
            (self.entries.len() - entries.len()) as u32
        });
        self.nodes_by_candidates.insert(candidates, node);
        Some(node)
    }

    /// Each list ends at its first candidate that is sure to match.
    fn left_after_each_state(&mut self, candidates: &[Candidate]) -> Option<Vec<Vec<Candidate>>> {
        let (mut lists, mut ended) = (vec![Vec::new(); self.table.states], StateSet::default());
        for candidate in candidates {
            let mut work = 0;
            for &(set, demand) in &self.demands[candidate.demand as usize].ways {
                let states = self.sets[set as usize].without(ended);
                for state in states.iter() {
                    lists[usize::from(state)].push(Candidate { demand, ..*candidate });
                    work += 1;
                }
                if self.demands[demand as usize].is_always_met {
                    ended = ended.union(states);
                }
            }
            self.spend(work)?;
        }
        Some(lists)
    }

    /// A list that decides as this one does, in a form that more paths will share.
    fn simplified(&mut self, mut list: Vec<Candidate>) -> Vec<Candidate> {
        let now = self.work;
        list.retain(|candidate| {
            std::mem::replace(&mut self.last_listed[candidate.demand as usize], now) != now
        });
        let last = list[list.len() - 1];
        while list.pop_if(|candidate| candidate.output == last.output).is_some() {}
        list.chunk_by_mut(|one, next| one.output == next.output).for_each(<[_]>::sort_unstable);
        list.push(last);
        list
    }
}
