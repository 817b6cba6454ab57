//! The rows that a thread takes through a pass by itself.

use std::ops::Range;

use super::dead_edge::DeadEdge;
use crate::life::engines::grid::layout::GridLayout;
use crate::life::engines::kernel::BitBlock;

/// Some rows of the array, with a border `depth` blocks wide all round them. A part's columns and rows count from the
/// border's corner.
pub struct Part<'a> {
    pub layout: &'a GridLayout,
    /// The number of stages.
    pub depth: usize,
    /// The number of columns, border included.
    pub width: usize,
    /// The number of rows, border included.
    pub height: usize,
    pub dead_edge: Option<DeadEdge>,
    /// The blocks of the present generation, from the border's corner on.
    present: &'a [BitBlock],
}

impl<'a> Part<'a> {
    pub fn new(layout: &'a GridLayout, present: &'a [BitBlock], rows: Range<usize>, depth: usize) -> Self {
        let corner = layout.index(0, rows.start) - depth * layout.pitch - depth;
        let has_dead_edge = !layout.wraps && depth > 1;
        Self {
            layout,
            depth,
            width: layout.columns + 2 * depth,
            height: rows.len() + 2 * depth,
            dead_edge: has_dead_edge.then(|| DeadEdge::new(layout, rows, depth)),
            present: &present[corner..],
        }
    }

    /// The present generation of a column, from `row` down.
    #[inline(always)]
    pub fn present_from(&self, column: usize, row: usize) -> &'a [BitBlock] {
        &self.present[column * self.layout.pitch + row..]
    }
}
