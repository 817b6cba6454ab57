//! Reads the plane's tiles back out.

use super::tile::{MARGIN, SIDE, TilePos};
use super::{BitTiles, Slot};
use crate::geom::{CellPos, CellRect};
use crate::life::Strip;
use crate::life::engines::kernel::LANES;

impl BitTiles {
    pub(super) fn find_bounds(&self) -> Option<CellRect> {
        let mut bounds: Option<CellRect> = None;
        for (place, &slot) in &self.slots {
            if !bounds.is_some_and(|bounds| bounds.encloses(place.cells())) {
                self.scan_tile(slot as Slot, CellRect::EVERYWHERE, &mut |strip| {
                    bounds = bounds.into_iter().chain(strip.bounds()).reduce(CellRect::union);
                });
            }
        }
        bounds
    }

    pub(super) fn scan_tiles(&self, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        let places = (rect.width() / SIDE + 2).saturating_mul(rect.height() / SIDE + 2);
        if places < self.slots.len() as i64 {
            for &slot in TilePos::covering(rect).filter_map(|place| self.slots.get(&place)) {
                self.scan_tile(slot as Slot, rect, visit);
            }
        } else {
            for (_, &slot) in
                self.slots.iter().filter(|(place, _)| place.cells().intersection(rect).is_some())
            {
                self.scan_tile(slot as Slot, rect, visit);
            }
        }
    }

    fn scan_tile(&self, slot: Slot, rect: CellRect, visit: &mut dyn FnMut(Strip)) {
        let node = &self.nodes[slot];
        if node.population[self.phase()] == 0 {
            return;
        }
        let corner = node.place.cells().grown(MARGIN).min;
        for block in 0..LANES {
            for (lane, bits) in self.occupied(slot, self.phase(), block).0.into_iter().enumerate() {
                if bits != 0 {
                    let start = corner + CellPos::new(0, (lane * LANES + block) as i64);
                    Strip { start, bits }.clipped(rect).into_iter().for_each(&mut *visit);
                }
            }
        }
    }
}
