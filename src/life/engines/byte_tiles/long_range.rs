//! One generation of a rule in which a cell sees beyond its 3x3 neighbourhood.
//!
//! Such a rule is quick only on a whole rectangle at once, since neighbouring cells share most of their sums. So the
//! cells that may change are covered with rectangles, called *areas*, and the rule is given each as [`PaddedCells`]: a
//! copy of the area with a margin as wide as the rule's range.
//!
//! ```text
//! +-----------+-----------+     Space is cut into square regions.
//! |      .....|...        |
//! |      ..###|#..        |     #  the cells that changed
//! |      ..###|#..        |     .  the cells within range of them
//! |      .....|...        |
//! +-----------+-----------+     A region's area is the rectangle round its # and . cells.
//! ```
//!
//! A region is several times as wide as the range, so that margins are a bounded share of the work. An area that
//! would take too long at one go is cut further, into upright slices.

use fearless_simd::dispatch;
use rustc_hash::FxHashMap;

use super::map::{TILE_MEMORY, TileMap};
use super::tile::{self, Overlap, SIDE};
use crate::geom::{CellPos, CellRect};
use crate::life::Topology;
use crate::life::engines::kernel::chosen_level;
use crate::life::rules::{LongRangeRule, PaddedCells, Phase};

/// Long rows make good use of vectors, while small regions take in less that lies still. This side suits both.
const LEAST_REGION_SIDE: usize = 256;
const RANGES_PER_REGION: usize = 4;
/// An area that costs more nanoseconds than this is sliced. Each slice has its own margin, so thinner ones would
/// waste work.
const MOST_AREA_COST: u64 = 250_000_000;
/// [`LongRangeRule::cost`] is for this many cells.
const CELLS_PER_RULE_COST: u64 = 1000;

/// Roughly the nanoseconds that a tile takes if all of it may change.
pub fn busy_tile_cost(rule: &dyn LongRangeRule) -> u64 {
    (SIDE * SIDE) as u64 / CELLS_PER_RULE_COST * rule.cost()
}

/// A rectangle that the rule computes at one go. No two areas of a generation touch the same tile.
#[derive(Clone, Copy)]
struct Area {
    rect: CellRect,
    cost: u64,
}

/// What remains to be computed of a generation.
#[derive(Clone)]
pub struct LongRangeWork {
    rule: &'static dyn LongRangeRule,
    topology: Topology,
    areas: Vec<Area>,
}

/// The next states of some areas.
pub struct LongRangePart {
    rects: Vec<CellRect>,
    /// The rectangles come one after another, each in reading order. There is a tile's width of padding at each end,
    /// so that a whole row of a tile can be read even where a rectangle covers only some of it.
    states: Vec<u8>,
    pub cost: u64,
}

impl LongRangeWork {
    pub fn plan(rule: &'static dyn LongRangeRule, map: &TileMap, topology: Topology) -> Self {
        let range = rule.range() as i64;
        let mut rects = Vec::new();
        for (&corner, mask) in map.changed() {
            if let Some(changed) = tile::mask_bounds(corner, mask) {
                rects.extend(board_pieces(topology, changed.grown(range)).map(|piece| piece.rect));
            }
        }
        let region_side = (RANGES_PER_REGION * rule.range()).next_multiple_of(SIDE).max(LEAST_REGION_SIDE);
        let mut areas = Vec::new();
        for rect in merge_by_region(&rects, region_side as i64).into_values() {
            let cost = cell_count(rect.grown(range)) as u64 * rule.cost() / CELLS_PER_RULE_COST;
            push_slices(Area { rect, cost }, &mut areas);
        }
        Self { rule, topology, areas }
    }

    /// The most bytes of new tiles that the work can need.
    pub fn memory_needed(&self) -> u64 {
        let tile_count: usize = self.areas.iter().map(|area| tile::corners_in(area.rect).count()).sum();
        tile_count as u64 * TILE_MEMORY
    }

    pub fn is_done(&self) -> bool {
        self.areas.is_empty()
    }

    /// Computes areas until they have cost `allowance` nanoseconds or none is left.
    pub fn compute_part(&mut self, map: &TileMap, phase: Phase, allowance: u64) -> LongRangePart {
        let mut rects = Vec::new();
        let mut cost = 0;
        while cost < allowance
            && let Some(area) = self.areas.pop()
        {
            rects.push(area.rect);
            cost += area.cost;
        }

        let origin = self.topology.board().map_or(CellPos::default(), |board| board.min);
        let state_count: usize = rects.iter().copied().map(cell_count).sum();
        let mut states = vec![0; SIDE + state_count + SIDE];
        let mut start = SIDE;
        let mut patch_cells = Vec::new();
        for &rect in &rects {
            self.copy_cells(map, rect.grown(self.rule.range() as i64), &mut patch_cells);
            let patch = PaddedCells {
                cells: &patch_cells,
                width: rect.width() as usize,
                height: rect.height() as usize,
                corner: rect.min - origin,
                phase,
                level: chosen_level(),
            };
            self.rule.step(&patch, &mut states[start..][..cell_count(rect)]);
            start += cell_count(rect);
        }
        LongRangePart { rects, states, cost }
    }

    /// Fills `cells` with the states that are seen in `rect`, in reading order.
    fn copy_cells(&self, map: &TileMap, rect: CellRect, cells: &mut Vec<u8>) {
        let width = rect.width() as usize;
        cells.clear();
        cells.resize(cell_count(rect), 0);
        for piece in board_pieces(self.topology, rect) {
            for corner in tile::corners_in(piece.rect) {
                let Some(tile_cells) = map.get(corner) else { continue };
                let Overlap { columns, rows } = Overlap::of(corner, piece.rect);
                let first_cell = corner + CellPos::new(columns.start as i64, rows.start as i64);
                let in_rect = first_cell + piece.offset - rect.min;
                let start = in_rect.y as usize * width + in_rect.x as usize;
                let row_pairs = cells[start..].chunks_mut(width).zip(&tile_cells[rows]);
                // A copy of a fixed length is quicker.
                if columns.len() == SIDE {
                    for (target, row) in row_pairs {
                        target[..SIDE].copy_from_slice(row);
                    }
                } else {
                    for (target, row) in row_pairs {
                        target[..columns.len()].copy_from_slice(&row[columns.clone()]);
                    }
                }
            }
        }
    }
}

impl LongRangePart {
    pub fn write_to(&self, map: &mut TileMap) {
        let level = chosen_level();
        let mut start = SIDE;
        for &rect in &self.rects {
            for corner in tile::corners_in(rect) {
                // This is negative where the tile sticks out of the rectangle. A row then starts among other states
                // or in the padding, and `write_rect` ignores that part.
                let in_rect = corner - rect.min;
                let new_row = |y: usize| {
                    let index = start as i64 + (in_rect.y + y as i64) * rect.width() + in_rect.x;
                    &self.states[index as usize..][..SIDE]
                };
                dispatch!(level, _simd => map.write_rect(corner, rect, new_row));
            }
            start += cell_count(rect);
        }
    }
}

fn cell_count(rect: CellRect) -> usize {
    (rect.width() * rect.height()) as usize
}

/// For each region that `rects` touch, gives the rectangle round what they cover of it.
fn merge_by_region(rects: &[CellRect], region_side: i64) -> FxHashMap<CellPos, CellRect> {
    let mut merged = FxHashMap::default();
    let Some(bounds) = rects.iter().copied().reduce(CellRect::union) else { return merged };
    // Regions start where the work does, so that a small pattern lies in one.
    let origin = tile::corner_of(bounds.min);
    let region_of =
        |cell: CellPos| CellPos::new((cell.x - origin.x) / region_side, (cell.y - origin.y) / region_side);
    for &rect in rects {
        for region in CellRect::spanning(region_of(rect.min), region_of(rect.max)).cells() {
            let min = origin + region.times(region_side);
            let max = min + CellPos::new(region_side - 1, region_side - 1);
            if let Some(inside) = rect.intersection(CellRect { min, max }) {
                let so_far: &mut CellRect = merged.entry(region).or_insert(inside);
                *so_far = so_far.union(inside);
            }
        }
    }
    merged
}

/// Adds an area to the list, in slices of whole tiles if it costs too much.
///
/// The slices are upright because a rule carries its sums from one row to the next, and is slow to start them.
fn push_slices(area: Area, areas: &mut Vec<Area>) {
    if area.cost <= MOST_AREA_COST {
        areas.push(area);
        return;
    }
    let CellRect { min, max } = area.rect;
    let column_cost = area.cost.div_ceil(area.rect.width() as u64);
    let affordable_columns = (MOST_AREA_COST / column_cost) as usize;
    let slice_width = (affordable_columns / SIDE).max(1) * SIDE;
    for left in (tile::corner_of(min).x..=max.x).step_by(slice_width) {
        let right = left + slice_width as i64 - 1;
        let rect = CellRect {
            min: CellPos::new(left.max(min.x), min.y),
            max: CellPos::new(right.min(max.x), max.y),
        };
        areas.push(Area { rect, cost: column_cost * rect.width() as u64 });
    }
}

/// A rectangle of the board that is seen `offset` away from where it is stored.
struct BoardPiece {
    rect: CellRect,
    offset: CellPos,
}

/// The pieces of the board that are seen in `rect`. Copies of a wrapping board cover the whole plane, so there may be
/// several.
fn board_pieces(topology: Topology, rect: CellRect) -> impl Iterator<Item = BoardPiece> {
    let board = topology.board().unwrap_or(CellRect::EVERYWHERE);
    let copy_holding = |cell: CellPos| match topology {
        Topology::Wrap(_) => {
            let from_corner = cell - board.min;
            CellPos::new(from_corner.x.div_euclid(board.width()), from_corner.y.div_euclid(board.height()))
        }
        _ => CellPos::default(),
    };
    let copies = CellRect::spanning(copy_holding(rect.min), copy_holding(rect.max));
    copies.cells().filter_map(move |copy| {
        let offset = CellPos::new(copy.x * board.width(), copy.y * board.height());
        let rect = rect.moved(offset.times(-1)).intersection(board)?;
        Some(BoardPiece { rect, offset })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Rule;
    use crate::life::rules::{ByteRule, StepFunction};

    #[test]
    fn no_area_of_the_widest_circle_costs_more_than_the_limit() {
        let rule = Rule::parse("R500,C0,M0,S1..2,B1..1,NC").unwrap();
        let StepFunction::Bytes(ByteRule::LongRange(rule)) = rule.step_function() else {
            panic!("the rule has a long range");
        };
        let mut map = TileMap::default();
        let changed = CellRect::spanning(CellPos::new(0, 0), CellPos::new(2047, 2047));
        map.mark_tiles_changed(changed);

        let areas = LongRangeWork::plan(rule, &map, Topology::Open).areas;
        let total_cost: u64 = areas.iter().map(|area| area.cost).sum();
        assert!(total_cost > 10 * MOST_AREA_COST);
        assert!(areas.iter().all(|area| area.cost <= MOST_AREA_COST));
        let covered: usize = areas.iter().map(|area| cell_count(area.rect)).sum();
        assert_eq!(covered, cell_count(changed.grown(500)));
    }
}
