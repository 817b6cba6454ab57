//! The range of isotropic rules under which a periodic pattern runs the same.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::geom::{CellPos, CellRect};
use crate::life::{BlockRule, CellSet, Rule};

/// Any rule that has all the births and survivals of `min`, and none that `max` lacks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RuleRange {
    pub min: String,
    pub max: String,
}

impl RuleRange {
    /// `phases` are one period on the open plane. None unless the rule is isotropic, and has eight neighbours.
    pub(super) fn of(phases: &[CellSet], rule: BlockRule) -> Option<Self> {
        // Far from the pattern, every block is empty.
        let mut used_blocks = FxHashSet::from_iter([0]);
        for phase in phases {
            used_blocks.extend(blocks_in(phase));
        }
        let [min, max] = rule.range_for(used_blocks)?.map(|rule| Rule::from_block_rule(rule).to_string());
        Some(Self { min, max })
    }
}

/// The 3x3 blocks on which the next generation depends.
fn blocks_in(cells: &CellSet) -> impl Iterator<Item = u16> + use<> {
    let mut blocks_by_centre = FxHashMap::<CellPos, u16>::default();
    for (cell, _) in cells.iter().filter(|&(_, state)| state == 1) {
        // A cell is the last of the nine in the block of its first neighbour, and so on.
        for (bit, centre) in (0..9).rev().zip(CellRect::at(cell).grown(1).cells()) {
            *blocks_by_centre.entry(centre).or_default() |= 1 << bit;
        }
    }
    // A dying cell goes on dying, whatever is round it.
    for (cell, _) in cells.iter().filter(|&(_, state)| state > 1) {
        blocks_by_centre.remove(&cell);
    }
    blocks_by_centre.into_values()
}
