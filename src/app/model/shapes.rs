//! The cells that the line, the rectangle and the fill cover.

use rustc_hash::FxHashSet;

use crate::geom::{CellPos, CellRect};
use crate::life::World;

/// Zoomed far out, a drag could span billions of cells. A longer line than this is not drawn.
const LONGEST_LINE: i64 = 100_000;
const LARGEST_FILL: usize = 1 << 20;

fn is_too_long(from: CellPos, to: CellPos) -> bool {
    from.distance_to(to) >= LONGEST_LINE
}

pub fn line(from: CellPos, to: CellPos, world: &World) -> Vec<CellPos> {
    if is_too_long(from, to) { Vec::new() } else { world.lattice().line(from, to) }
}

/// The outline of the rectangle that has these two opposite corners.
pub fn rectangle(corner: CellPos, opposite: CellPos) -> Vec<CellPos> {
    if is_too_long(corner, opposite) {
        return Vec::new();
    }
    CellRect::spanning(corner, opposite).sides().into_iter().flat_map(CellRect::cells).collect()
}

/// The cells of `area` that are in the same state as `start`, and are joined to it.
pub fn region(start: CellPos, area: CellRect, world: &World) -> Result<Vec<CellPos>, String> {
    let state = world.state(start);
    // A slanting line is joined only at its corners. It is one region, and yet empty space must not leak through it.
    let joins_at_corners = state > 0;
    let mut region = FxHashSet::from_iter([start]);
    let mut unvisited = vec![start];
    while let Some(cell) = unvisited.pop() {
        for next in CellRect::at(cell).grown(1).cells() {
            let is_joined = joins_at_corners || next.x == cell.x || next.y == cell.y;
            if is_joined && area.contains(next) && world.state(next) == state && region.insert(next) {
                unvisited.push(next);
            }
        }
        if region.len() > LARGEST_FILL {
            return Err("a fill covers at most a million cells: close the shape, or zoom in".into());
        }
    }
    Ok(region.into_iter().collect())
}
