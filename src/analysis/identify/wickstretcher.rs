//! Recognises a wickstretcher: a pattern that grows longer for ever, and stays in one piece.
//!
//! Each of its two ends repeats, in place or on the move, and a *wick* joins them. So one period later, each half of
//! the pattern is there again, moved as its own end has moved:
//!
//! ```text
//! now               [tail]======|======[head]
//! a period later    [tail]======| == |======[head]
//! ```

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::analysis::objects::group_within_reach;
use crate::analysis::runner::{AnalysisError, Runner};
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, Topology, World};

/// The period of the cells is looked for up to this multiple of the population's.
const MOST_PERIOD_MULTIPLES: u64 = 48;
/// Cells that are this close are in one piece. Some wicks are rows of shapes that only just affect each other.
const WICK_GAP: i64 = 3;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Wickstretcher {
    pub period: u64,
    /// How far the faster end moves in a period.
    pub shift: CellPos,
}

impl Wickstretcher {
    /// The world's population grows by the same amount in every `growth_period` generations.
    pub(super) fn find(
        world: &World,
        growth_period: u64,
        runner: &mut Runner,
    ) -> Result<Option<Self>, AnalysisError> {
        let cells = world.cells();
        if 2 * largest_piece(&cells) < cells.population() {
            return Ok(None);
        }
        let mut later = world.clone();
        for multiple in 1..=MOST_PERIOD_MULTIPLES {
            runner.advance(&mut later, growth_period)?;
            let later_cells = later.cells();
            let Some(shifts) = shifts_of_ends(&cells, &later_cells) else { continue };
            // A gun or a puffer has two such ends too, but what it gains is separate objects.
            let wick_gain = largest_piece(&later_cells).saturating_sub(largest_piece(&cells));
            if wick_gain != later_cells.population().saturating_sub(cells.population()) {
                return Ok(None);
            }
            let [first, last] = shifts.map(|shift| shift.distance_to(CellPos::default()));
            let shift = if first > last { shifts[0] } else { shifts[1] };
            return Ok(Some(Self { period: multiple * growth_period, shift }));
        }
        Ok(None)
    }
}

/// How far each end has moved, if both halves of `cells` are in `later` as they were.
fn shifts_of_ends(cells: &CellSet, later: &CellSet) -> Option<[CellPos; 2]> {
    let bounds = cells.bounds()?;
    let is_wide = bounds.width() > bounds.height();
    let along_wick = |cell: &CellPos| if is_wide { (cell.x, cell.y) } else { (cell.y, cell.x) };
    let ends = |cells: &CellSet| {
        let positions = || cells.iter().map(|(cell, _)| cell);
        Some([positions().min_by_key(along_wick)?, positions().max_by_key(along_wick)?])
    };
    let [first, last] = ends(cells)?;
    let [later_first, later_last] = ends(later)?;
    let shifts = [later_first - first, later_last - last];

    let middle = bounds.centre();
    let halves = if is_wide {
        [CellPos::new(middle.x, bounds.max.y), CellPos::new(middle.x, bounds.min.y)]
    } else {
        [CellPos::new(bounds.max.x, middle.y), CellPos::new(bounds.min.x, middle.y)]
    };
    let halves = [CellRect::spanning(bounds.min, halves[0]), CellRect::spanning(halves[1], bounds.max)];
    for (half, shift) in halves.into_iter().zip(shifts) {
        let moved_back = later.moved(-shift);
        if cells.differences(&moved_back).any(|strip| strip.cells().any(|cell| half.contains(cell))) {
            return None;
        }
    }
    Some(shifts)
}

/// The number of cells in the largest piece.
fn largest_piece(cells: &CellSet) -> u64 {
    let mut positions: Vec<CellPos> = cells.iter().map(|(cell, _)| cell).collect();
    positions.sort_unstable();
    let mut pieces = group_within_reach(&positions, WICK_GAP, Topology::Open);
    let mut sizes = FxHashMap::<u32, u64>::default();
    for index in 0..positions.len() as u32 {
        *sizes.entry(pieces.root(index)).or_default() += 1;
    }
    sizes.into_values().max().unwrap_or(0)
}
