//! Groups cells by nearness.

use crate::geom::{CellPos, CellRect};
use crate::life::Topology;

/// Disjoint sets of the numbers below some count.
pub struct Groups(Vec<u32>);

impl Groups {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The lowest number in the same set.
    pub fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let grandparent = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}

/// Joins the indices of `cells`, which are in reading order, wherever two are at most `reach` apart.
pub fn within_reach(cells: &[CellPos], reach: i64, topology: Topology) -> Groups {
    let mut groups = Groups::new(cells.len());
    // For each row above, the first cell that can still be in reach. They only ever move forward.
    let mut cursors = vec![0; reach as usize + 1];
    for (index, &cell) in cells.iter().enumerate() {
        for (rise, cursor) in (0..).zip(&mut cursors) {
            let (first, last) = (cell + CellPos::new(-reach, -rise), cell + CellPos::new(reach, -rise));
            while cells[*cursor] < first {
                *cursor += 1;
            }
            for other in (*cursor..index).take_while(|&other| cells[other] <= last) {
                groups.join(index as u32, other as u32);
            }
        }
        if let Topology::Wrap(size) = topology
            && !CellRect::centred(size).encloses(CellRect::at(cell).grown(reach))
        {
            let offsets = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| CellPos::new(x, y)));
            for other in
                offsets.filter_map(|offset| cells.binary_search(&topology.resolve(cell + offset)?).ok())
            {
                groups.join(index as u32, other as u32);
            }
        }
    }
    groups
}
