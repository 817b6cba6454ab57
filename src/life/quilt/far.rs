//! One generation of a rule in which a cell sees beyond its 3x3 block.
//!
//! What may change is stepped in patches that are several times as wide as the range, so that their margins
//! are a bounded share of the work.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::square::{self, Mask, SIDE, Square, cells_of, corners_in};
use super::{Held, Quilt};
use crate::geom::{CellPos, CellRect};
use crate::life::Topology;
use crate::life::rule::{Far, Patch, Phase};
use crate::life::tiles::Tiles;

impl Quilt {
    /// Returns roughly the nanoseconds that it took. None, and no change, if it needs over `room` more bytes.
    pub(super) fn step_far(&mut self, rule: &dyn Far, phase: Phase, room: u64) -> Option<u64> {
        let (mut cells, mut next, mut changed, mut area) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for rect in self.unsettled_areas(rule.range() as i64) {
            let (width, height) = (rect.width() as usize, rect.height() as usize);
            self.gather(rect.grown(rule.range() as i64), &mut cells);
            next.resize(width * height, 0);
            rule.step(&Patch { cells: &cells, width, height, corner: rect.min, phase }, &mut next);
            changed.extend(corners_in(rect).filter_map(|corner| self.rewritten(corner, rect, &next)));
            area += cells.len() as u64;
            if changed.len() as u64 * self.tile_memory() > room {
                return None;
            }
        }
        self.stirred.clear();
        for (corner, cells, stirred) in changed {
            let population = cells.iter().map(|row| square::occupied(row).count_ones() as u16).sum();
            let old = match population {
                0 => self.squares.remove(&corner),
                _ => self.squares.insert(corner, Held { cells, population }),
            };
            self.population =
                self.population + u64::from(population) - old.map_or(0, |old| old.population.into());
            self.stirred.insert(corner, stirred);
        }
        Some(area * rule.cost() / 1000)
    }

    /// Rectangles that hold every cell that sees a stirred one. No two touch the same square.
    fn unsettled_areas(&self, range: i64) -> Vec<CellRect> {
        let side = (4 * range as u64).next_power_of_two().max(2 * SIDE as u64) as i64;
        let mut areas = FxHashMap::<CellPos, CellRect>::default();
        let stirred = self.stirred.iter().filter_map(|(&corner, mask)| square::bounds(corner, mask));
        for (rect, _) in stirred.flat_map(|rect| self.parts_of(rect.grown(range))) {
            let places = |cell: CellPos| CellPos::new(cell.x.div_euclid(side), cell.y.div_euclid(side));
            for place in CellRect::spanning(places(rect.min), places(rect.max)).cells() {
                let region = CellRect::spanning(
                    place.times(side),
                    place.times(side) + CellPos::new(side - 1, side - 1),
                );
                if let Some(part) = rect.intersection(region) {
                    areas.entry(place).and_modify(|area| *area = area.union(part)).or_insert(part);
                }
            }
        }
        areas.into_values().collect()
    }

    /// The parts of the board that are seen in `rect`, each with how far it is moved to lie there.
    fn parts_of(&self, rect: CellRect) -> impl Iterator<Item = (CellRect, CellPos)> {
        let board = self.topology.board().unwrap_or(CellRect::EVERYWHERE);
        let copy_at = |cell: CellPos| match self.topology {
            Topology::Wrap(_) => CellPos::new(
                (cell.x - board.min.x).div_euclid(board.width()),
                (cell.y - board.min.y).div_euclid(board.height()),
            ),
            _ => CellPos::default(),
        };
        CellRect::spanning(copy_at(rect.min), copy_at(rect.max)).cells().filter_map(move |copy| {
            let offset = CellPos::new(copy.x * board.width(), copy.y * board.height());
            Some((rect.moved(offset.times(-1)).intersection(board)?, offset))
        })
    }

    /// Fills `cells` with those that are seen in `rect`, in reading order.
    fn gather(&self, rect: CellRect, cells: &mut Vec<u8>) {
        cells.clear();
        cells.resize((rect.width() * rect.height()) as usize, 0);
        for (part, offset) in self.parts_of(rect) {
            for (&corner, held) in corners_in(part).filter_map(|corner| self.squares.get_key_value(&corner)) {
                for (y, columns, at) in rows_shared(corner, part, rect.moved(offset.times(-1))) {
                    cells[at..][..columns.len()].copy_from_slice(&held.cells[y][columns]);
                }
            }
        }
    }

    /// A square with its part of `rect` taken from `next`, and the cells that differ, if any do.
    fn rewritten(
        &self,
        corner: CellPos,
        rect: CellRect,
        next: &[u8],
    ) -> Option<(CellPos, Arc<Square>, Mask)> {
        let (old, mut stirred) = (self.square(corner), [0; SIDE]);
        let mut new: Option<Square> = None;
        for (y, columns, at) in rows_shared(corner, rect, rect) {
            let part = &next[at..][..columns.len()];
            if old[y][columns.clone()] != *part {
                let row = &mut new.get_or_insert(*old)[y];
                row[columns].copy_from_slice(part);
                stirred[y] = square::occupied(&std::array::from_fn(|x| row[x] ^ old[y][x]));
            }
        }
        Some((corner, new?.into(), stirred))
    }
}

/// The rows of a square that are in `part`: each one's y and columns there, and where it starts among the cells
/// of `whole` in reading order.
fn rows_shared(
    corner: CellPos,
    part: CellRect,
    whole: CellRect,
) -> impl Iterator<Item = (usize, std::ops::Range<usize>, usize)> {
    cells_of(corner).intersection(part).into_iter().flat_map(move |shared| {
        let columns = (shared.min.x - corner.x) as usize..(shared.max.x - corner.x + 1) as usize;
        (shared.min.y..=shared.max.y).map(move |y| {
            let at = (y - whole.min.y) * whole.width() + shared.min.x - whole.min.x;
            ((y - corner.y) as usize, columns.clone(), at as usize)
        })
    })
}
