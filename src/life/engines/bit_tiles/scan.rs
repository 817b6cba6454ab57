//! Reads cells back out of the bit tiles.

use super::position::{MARGIN, SIDE, TilePos};
use super::{BitTiles, Slot};
use crate::geom::{CellPos, CellRect};
use crate::life::Strip;
use crate::life::engines::kernel::LANES;
use crate::life::engines::tiles::{extend_bounds, is_lookup_quicker};

impl BitTiles {
    pub(super) fn find_bounds(&self) -> Option<CellRect> {
        let mut bounds: Option<CellRect> = None;
        for (position, &slot) in &self.slots {
            if bounds.is_some_and(|bounds| bounds.encloses(position.rect())) {
                continue;
            }
            self.scan_tile(slot as Slot, CellRect::EVERYWHERE, &mut |strip| {
                if let Some(rect) = strip.bounds() {
                    extend_bounds(&mut bounds, rect);
                }
            });
        }
        bounds
    }

    /// Visits the cells in `rect` that are alive or dying.
    pub(super) fn scan_tiles(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        if is_lookup_quicker(rect, SIDE, self.slots.len()) {
            for position in TilePos::covering(rect) {
                if let Some(slot) = self.slot_at(position) {
                    self.scan_tile(slot, rect, visit);
                }
            }
        } else {
            for (position, &slot) in &self.slots {
                if position.rect().intersection(rect).is_some() {
                    self.scan_tile(slot as Slot, rect, visit);
                }
            }
        }
    }

    fn scan_tile(&self, slot: Slot, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        let info = &self.infos[slot];
        if info.population[self.parity()] == 0 {
            return;
        }
        let bitmap_corner = info.position.rect().grown(MARGIN).min;
        for block in 0..LANES {
            let occupied = self.occupied(slot, self.parity(), block);
            for (lane, bits) in occupied.0.into_iter().enumerate() {
                if bits == 0 {
                    continue;
                }
                let row = lane * LANES + block;
                let strip = Strip { start: bitmap_corner + CellPos::new(0, row as i64), bits };
                if let Some(strip) = strip.clipped(rect) {
                    visit(strip);
                }
            }
        }
    }
}
