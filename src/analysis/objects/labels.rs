//! Splits a cluster of nearby cells into the objects that the Life community would count.
//!
//! Each island of touching cells gets a label, and the cluster is run for a while. Wherever a cell
//! sees more than one label, its true fate is compared with what each label would bring about alone,
//! and if they differ the labels are joined. So the halves of a beacon or of an aircraft carrier become
//! one, while the blocks of a bi-block stay two. A label whose cells then repeat is an object.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::apgcode;
use super::clusters::{Groups, within_reach};
use super::object::{Cells, Orbit, normalise};
use crate::geom::{CellPos, CellRect};
use crate::life::{Rule, Topology};

/// A generation's cells as label, position and state, in that order.
type Labelled = Vec<(u32, CellPos, u8)>;

/// What one cell sees, of all labels or of one.
#[derive(Clone, Copy)]
struct View {
    label: u32,
    block: u16,
    state: u8,
    is_mixed: bool,
}

impl View {
    fn of(label: u32) -> Self {
        Self { label, block: 0, state: 0, is_mixed: false }
    }

    fn include(&mut self, bit: i64, state: u8) {
        self.block |= u16::from(state == 1) << bit;
        self.state = if bit == 4 { state } else { self.state };
    }
}

fn offset_of(bit: i64) -> CellPos {
    CellPos::new(bit % 3 - 1, bit / 3 - 1)
}

pub struct Untangler {
    pub rule: Rule,
    pub topology: Topology,
}

impl Untangler {
    /// Roughly the bytes that [`Self::objects`] takes: every generation of the window and the next
    /// in the making, and a table of about three views a cell, which may be half empty.
    pub fn memory_needed(cells: u64, window: u64) -> u64 {
        let (labelled, view) = (size_of::<(u32, CellPos, u8)>() as u64, size_of::<(CellPos, View)>() as u64);
        cells * ((window + 2) * labelled + 6 * view)
    }

    /// The objects among `cells` that stay undisturbed for `window` generations and repeat within them.
    /// An object may have more cells than were given, such as a far-flung spark: the caller must check those.
    pub fn objects(&self, cells: &Cells, window: u64) -> Vec<Arc<Orbit>> {
        let positions: Vec<_> = cells.iter().map(|&(cell, _)| cell).collect();
        let mut groups = within_reach(&positions, 1, self.topology);
        // Joining two labels can make a third one matter, so repeat until a whole run joins nothing.
        let history = loop {
            if let Some(history) = self.run(cells, window, &mut groups) {
                break history;
            }
        };
        let survivors = history[window as usize].chunk_by(|a, b| a.0 == b.0);
        survivors.filter_map(|group| self.orbit(&history, group[0].0)).map(Arc::new).collect()
    }

    /// Every generation up to `window`, unless labels had to be joined on the way.
    fn run(&self, cells: &Cells, window: u64, groups: &mut Groups) -> Option<Vec<Labelled>> {
        let mut history = Vec::new();
        let mut now: Labelled =
            (0..).zip(cells).map(|(index, &(cell, state))| (groups.root(index), cell, state)).collect();
        let mut views = FxHashMap::default();
        let mut joined = false;
        for _ in 0..window {
            let next = self.step(&now, &mut views, groups, &mut joined);
            let earlier = std::mem::replace(&mut now, next);
            if !joined {
                history.push(earlier);
            }
        }
        history.push(now);
        (!joined).then(|| {
            history.iter_mut().for_each(|generation| generation.sort_unstable());
            history
        })
    }

    fn step(
        &self,
        now: &Labelled,
        views: &mut FxHashMap<CellPos, View>,
        groups: &mut Groups,
        joined: &mut bool,
    ) -> Labelled {
        views.clear();
        for &(label, cell, state) in now {
            let label = groups.root(label);
            for bit in if state == 1 { 0..9 } else { 4..5 } {
                if let Some(seer) = self.topology.resolve(cell - offset_of(bit)) {
                    let view = views.entry(seer).or_insert(View::of(label));
                    view.include(bit, state);
                    view.is_mixed |= view.label != label;
                    view.label = if bit == 4 { label } else { view.label };
                }
            }
        }
        let mut next = Labelled::new();
        for (&cell, view) in views.iter() {
            let state = self.rule.next_state(view.state, view.block);
            let label =
                if view.is_mixed { self.arbitrate(cell, state, views, groups, joined) } else { view.label };
            if state > 0 {
                next.push((label, cell, state));
            }
        }
        next.shrink_to_fit();
        next
    }

    /// The label of a cell that sees several, which are joined unless one alone accounts for its `fate`.
    fn arbitrate(
        &self,
        cell: CellPos,
        fate: u8,
        views: &FxHashMap<CellPos, View>,
        groups: &mut Groups,
        joined: &mut bool,
    ) -> u32 {
        let mut parts: Vec<View> = Vec::new();
        for bit in 0..9 {
            let seen = self.topology.resolve(cell + offset_of(bit)).and_then(|cell| views.get(&cell));
            if let Some(seen) = seen.filter(|seen| seen.state == 1 || (bit == 4 && seen.state > 0)) {
                let label = groups.root(seen.label);
                let known = parts.iter().position(|part| part.label == label).unwrap_or_else(|| {
                    parts.push(View::of(label));
                    parts.len() - 1
                });
                parts[known].include(bit, seen.state);
            }
        }
        let fates = parts.iter().map(|part| (part.label, self.rule.next_state(part.state, part.block)));
        let mut makers = fates.filter(|&(_, state)| state > 0);
        match (makers.next(), makers.next()) {
            (None, _) if fate == 0 => parts[0].label,
            (Some((label, state)), None) if state == fate => label,
            _ => {
                parts.iter().for_each(|part| groups.join(parts[0].label, part.label));
                *joined = true;
                parts[0].label
            }
        }
    }

    /// The period is read from the end of the run, where loose sparks have their parent's label,
    /// and then projected back to the start.
    fn orbit(&self, history: &[Labelled], label: u32) -> Option<Orbit> {
        let labelled = |time: usize| {
            let all = &history[time];
            &all[all.partition_point(|cell| cell.0 < label)..all.partition_point(|cell| cell.0 <= label)]
        };
        let shape = |time: usize| {
            normalise(
                &labelled(time).iter().map(|&(_, cell, state)| (cell, state)).collect::<Cells>(),
                self.topology,
            )
        };
        let end = history.len() - 1;
        let (last, last_corner) = shape(end);
        let longest = (end / 2).max(end.saturating_sub(8));
        let period = (1..=longest)
            .find(|period| labelled(end - period).len() == last.len() && shape(end - period).0 == last)?;
        let shift = self.topology.shortest(last_corner - shape(end - period).1);

        let mut phases = vec![Cells::new(); period];
        for time in end + 1 - period..=end {
            let (cells, corner) = shape(time);
            let corner = last_corner + self.topology.shortest(corner - last_corner)
                - shift.times((time / period) as i64);
            phases[time % period] = cells.into_iter().map(|(cell, state)| (cell + corner, state)).collect();
        }
        let mut first: Vec<_> =
            phases[0].iter().map(|&(cell, state)| (self.topology.resolve(cell), state)).collect();
        first.sort_unstable();
        if !labelled(0).iter().all(|&(_, cell, state)| first.binary_search(&(Some(cell), state)).is_ok()) {
            return None;
        }
        let envelope = CellRect::around(phases.iter().flatten().map(|&(cell, _)| cell))?;
        let code = apgcode::of(&phases, shift != CellPos::default(), self.rule.is_hexagonal()).into();
        Some(Orbit { phases, shift, envelope, code })
    }
}
