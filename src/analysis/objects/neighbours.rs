//! Groups cells that are near each other.
//!
//! The cells come in reading order, so one pass is enough. Each cell is joined to those within reach of it in its
//! own row and the rows above. With a reach of 2, `X` looks at these:
//!
//! ```text
//! - - - - -
//! - - - - -
//! - - X
//! ```
//!
//! In each row those cells are a range of the list, and from one cell to the next the range only moves forward. Only
//! its two ends need joining: the range is twice the reach wide, so it has at most one gap that is wider than the
//! reach, and every cell in it is already joined to one end or the other.

use super::disjoint_sets::DisjointSets;
use crate::geom::{CellPos, CellRect};
use crate::life::{Edges, Topology};

/// Joins the indices of any two `cells` that are at most `reach` apart along both axes. The cells are in reading order.
pub fn group_within_reach(cells: &[CellPos], reach: i64, topology: Topology) -> DisjointSets {
    let mut groups = DisjointSets::new(cells.len());
    let mut ranges_by_row = vec![0..0; reach as usize + 1];
    for (index, &cell) in cells.iter().enumerate() {
        for (rows_above, range) in (0..).zip(&mut ranges_by_row) {
            let leftmost = cell + CellPos::new(-reach, -rows_above);
            let rightmost = cell + CellPos::new(reach, -rows_above);
            while cells[range.start] < leftmost {
                range.start += 1;
            }
            while range.end < index && cells[range.end] <= rightmost {
                range.end += 1;
            }
            if range.start < range.end {
                groups.join(index as u32, range.start as u32);
                groups.join(index as u32, range.end as u32 - 1);
            }
        }
    }
    if topology.edges() == Edges::Wrap {
        join_across_edges(cells, reach, topology, &mut groups);
    }
    groups
}

fn join_across_edges(cells: &[CellPos], reach: i64, topology: Topology, groups: &mut DisjointSets) {
    let board = topology.extent();
    for (index, &cell) in cells.iter().enumerate() {
        let surroundings = CellRect::at(cell).grown(reach);
        if board.encloses(surroundings) {
            continue;
        }
        for beyond_edge in surroundings.cells().filter(|&other| !board.contains(other)) {
            if let Some(other) = topology.resolve(beyond_edge)
                && let Ok(other_index) = cells.binary_search(&other)
            {
                groups.join(index as u32, other_index as u32);
            }
        }
    }
}

/// Merges boxes until no two are within `gap` of each other.
pub fn boxes_round_groups(boxes: impl IntoIterator<Item = CellRect>, gap: i64) -> Vec<CellRect> {
    let mut groups: Vec<CellRect> = Vec::new();
    for mut group in boxes {
        while let Some(index) = groups.iter().position(|other| other.intersection(group.grown(gap)).is_some())
        {
            group = group.union(groups.remove(index));
        }
        groups.push(group);
    }
    groups
}
