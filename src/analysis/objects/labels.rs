//! Works out which cells of a cluster depend on each other.
//!
//! Each island of touching cells gets a label, and the cluster is run cell by cell. A cell that sees only one label
//! takes that label. A cell that sees several is a test: its true next state is compared with what each label would
//! make of it alone.
//!
//! ```text
//! a a . b b      The cell in the middle sees four neighbours and stays dead. It would stay dead beside either
//! a a . b b      block alone, so the labels stay apart, and a bi-block is two blocks.
//!
//! a a . .        The cell marked * sees three neighbours with label a, and one with label b. It stays dead, but
//! a * . b        would be born with label a alone. So the labels are joined, and an aircraft carrier is one
//! . . b b        object.
//! ```
//!
//! Joining two labels can make a third one matter, so the run is repeated until it joins nothing.

use rustc_hash::FxHashMap;

use super::disjoint_sets::DisjointSets;
use super::neighbours::group_within_reach;
use super::object::CellList;
use crate::geom::CellPos;
use crate::life::{BlockRule, Topology};

/// The bits of a 3x3 block are numbered in reading order.
const BLOCK_BITS: i64 = 9;
const CENTRE_BIT: i64 = 4;
/// Higher states are dying, and are not seen by their neighbours.
const ALIVE: u8 = 1;

/// These sort by label, and then in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LabelledCell {
    pub label: u32,
    pub cell: CellPos,
    pub state: u8,
}

/// The cells of one generation.
pub type LabelledCells = Vec<LabelledCell>;

/// What one cell sees in its 3x3 block.
#[derive(Clone, Copy)]
struct CellView {
    /// The cell's own label if it has one, and otherwise that of a neighbour.
    label: u32,
    block: u16,
    own_state: u8,
    sees_several_labels: bool,
}

impl CellView {
    fn empty(label: u32) -> Self {
        Self { label, block: 0, own_state: 0, sees_several_labels: false }
    }

    fn add(&mut self, bit: i64, label: u32, state: u8) {
        self.block |= u16::from(state == ALIVE) << bit;
        self.sees_several_labels |= self.label != label;
        if bit == CENTRE_BIT {
            self.own_state = state;
            self.label = label;
        }
    }

    fn next_state(&self, rule: &BlockRule) -> u8 {
        rule.next_state(self.own_state, self.block)
    }
}

fn offset_of(bit: i64) -> CellPos {
    CellPos::new(bit % 3 - 1, bit / 3 - 1)
}

/// Roughly the bytes that [`labelled_history`] takes: every generation of the window and the next in the making, and
/// a table of about three views for each cell, which may be half empty.
pub fn memory_needed(cells: u64, window: u64) -> u64 {
    let history_bytes = (window + 2) * size_of::<LabelledCell>() as u64;
    let view_bytes = 6 * size_of::<(CellPos, CellView)>() as u64;
    cells * (history_bytes + view_bytes)
}

/// Generations 0 to `window` of `cells`, each sorted. Cells with different labels do not affect each other.
pub fn labelled_history(
    cells: &CellList,
    window: u64,
    rule: BlockRule,
    topology: Topology,
) -> Vec<LabelledCells> {
    let positions: Vec<CellPos> = cells.iter().map(|&(cell, _)| cell).collect();
    let mut labels = group_within_reach(&positions, 1, topology);
    loop {
        let mut run = LabelledRun {
            rule,
            topology,
            labels: &mut labels,
            views: FxHashMap::default(),
            has_joined: false,
        };
        if let Some(history) = run.history(cells, window) {
            return history;
        }
    }
}

/// One pass through the window.
struct LabelledRun<'a> {
    rule: BlockRule,
    topology: Topology,
    /// A label is the index of a cell of generation 0, and stands for all that it has been joined to.
    labels: &'a mut DisjointSets,
    /// What each cell sees in the generation that is being stepped.
    views: FxHashMap<CellPos, CellView>,
    has_joined: bool,
}

impl LabelledRun<'_> {
    /// Returns None if labels were joined on the way, since the earlier generations are then out of date.
    fn history(&mut self, cells: &CellList, window: u64) -> Option<Vec<LabelledCells>> {
        let mut current = LabelledCells::with_capacity(cells.len());
        for (index, &(cell, state)) in (0..).zip(cells) {
            current.push(LabelledCell { label: self.labels.root(index), cell, state });
        }
        let mut history = Vec::new();
        for _ in 0..window {
            let next = self.step(&current);
            // After a join the run goes on, to find the other joins, but its generations are not worth keeping.
            if !self.has_joined {
                history.push(current);
            }
            current = next;
        }
        if self.has_joined {
            return None;
        }
        history.push(current);
        for generation in &mut history {
            generation.sort_unstable();
        }
        Some(history)
    }

    fn step(&mut self, current: &LabelledCells) -> LabelledCells {
        self.collect_views(current);
        let mut next = LabelledCells::new();
        for (&cell, view) in &self.views {
            let state = view.next_state(&self.rule);
            let mut label = view.label;
            if view.sees_several_labels {
                let partial_views = views_by_label(cell, &self.views, self.labels, self.topology);
                label = match label_that_explains(state, &partial_views, &self.rule) {
                    Some(label) => label,
                    None => {
                        self.has_joined = true;
                        join_all(&partial_views, self.labels)
                    }
                };
            }
            if state > 0 {
                next.push(LabelledCell { label, cell, state });
            }
        }
        next.shrink_to_fit();
        next
    }

    fn collect_views(&mut self, current: &LabelledCells) {
        self.views.clear();
        for &LabelledCell { label, cell, state } in current {
            let label = self.labels.root(label);
            // A live cell is in nine blocks, as a different bit of each. A dying cell is seen only by itself.
            let bits = if state == ALIVE { 0..BLOCK_BITS } else { CENTRE_BIT..CENTRE_BIT + 1 };
            for bit in bits {
                if let Some(viewer) = self.topology.resolve(cell - offset_of(bit)) {
                    self.views.entry(viewer).or_insert(CellView::empty(label)).add(bit, label, state);
                }
            }
        }
    }
}

/// What `cell` would see if each label in its block were there alone.
fn views_by_label(
    cell: CellPos,
    views: &FxHashMap<CellPos, CellView>,
    labels: &mut DisjointSets,
    topology: Topology,
) -> Vec<CellView> {
    let mut partial_views: Vec<CellView> = Vec::new();
    for bit in 0..BLOCK_BITS {
        let Some(position) = topology.resolve(cell + offset_of(bit)) else { continue };
        let Some(neighbour) = views.get(&position) else { continue };
        let state = neighbour.own_state;
        let is_visible = state == ALIVE || (bit == CENTRE_BIT && state > 0);
        if !is_visible {
            continue;
        }
        let label = labels.root(neighbour.label);
        match partial_views.iter_mut().find(|view| view.label == label) {
            Some(view) => view.add(bit, label, state),
            None => {
                let mut view = CellView::empty(label);
                view.add(bit, label, state);
                partial_views.push(view);
            }
        }
    }
    partial_views
}

/// The label that on its own gives a cell `true_state`, while all the others would leave it dead. If the cell is to be
/// dead, and every label agrees, any of them will do.
fn label_that_explains(true_state: u8, partial_views: &[CellView], rule: &BlockRule) -> Option<u32> {
    let mut not_dead = partial_views.iter().filter(|view| view.next_state(rule) > 0);
    match (not_dead.next(), not_dead.next()) {
        (None, _) if true_state == 0 => Some(partial_views[0].label),
        (Some(view), None) if view.next_state(rule) == true_state => Some(view.label),
        _ => None,
    }
}

/// Returns a label that stands for them all.
fn join_all(partial_views: &[CellView], labels: &mut DisjointSets) -> u32 {
    let first_label = partial_views[0].label;
    for view in &partial_views[1..] {
        labels.join(first_label, view.label);
    }
    first_label
}
