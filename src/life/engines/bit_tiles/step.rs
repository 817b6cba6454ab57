//! Advances the plane, a round of visits at a time.

use fearless_simd::{Simd, SimdBase, dispatch, u64x4, u64x8};

use super::tile::{self, ALL_LANES, DIRECTIONS, LaneSet, MARGIN, TileBitmap, TilesToWake};
use super::{BitTiles, NOWHERE, Slot};
use crate::life::engines::kernel::{BitBlock, Bits, Kernel, LANES, Logic, is_wide, square, with_logic};
use crate::life::engines::tiles::Tiles;
use crate::life::set_bits;

/// Rounds between two collections of empty tiles.
const ROUNDS_PER_STOCKTAKING: u64 = 64;

impl BitTiles {
    pub(super) fn run(&mut self, generations: u64, memory_limit: u64) -> u64 {
        let kernel = self.kernel.clone();
        let mut done = 0;
        while done < generations && self.memory() <= memory_limit {
            let stride = self.stride_for(generations - done);
            if self.stride.replace(stride) != Some(stride) {
                self.wake_all();
            }
            let rounds = ((generations - done) / stride).min(ROUNDS_PER_STOCKTAKING);
            done += stride * self.run_rounds(&kernel, rounds, stride, memory_limit);
            self.take_stock();
        }
        done
    }

    /// Changing stride wakes every tile, so a short run takes one that divides it.
    fn stride_for(&self, generations: u64) -> u64 {
        let longest = if self.ages.is_empty() { MARGIN as u64 } else { 1 };
        let divides = |stride: &u64| generations.is_multiple_of(*stride);
        match self.stride {
            _ if generations >= 64 => longest,
            Some(stride) if stride == longest && generations > stride => stride,
            Some(stride) if divides(&stride) && generations < 2 * longest => stride,
            _ => [longest, longest.div_ceil(2)].into_iter().find(divides).unwrap_or(1),
        }
    }

    fn wake_all(&mut self) {
        let slots: Vec<Slot> = self.slots.values().map(|&slot| slot as Slot).collect();
        dispatch!(self.kernel.level, simd => {
            for slot in slots {
                let mut cells = [u64x8::splat(simd, 0); LANES];
                for (row, block) in cells.iter_mut().zip(&self.tiles[self.phase()][slot].0) {
                    *row = block.load(simd);
                }
                self.nodes[slot].restless = 1;
                self.wake(slot, TilesToWake { itself: ALL_LANES, ..tile::tiles_to_wake(&cells, 0) }, self.round);
            }
        });
    }

    fn run_rounds(&mut self, kernel: &Kernel, rounds: u64, stride: u64, memory_limit: u64) -> u64 {
        let mut visiting = Vec::with_capacity(self.awake.len());
        let mut wakings = Vec::with_capacity(self.awake.len());
        with_logic!(kernel, simd, logic => {
            let mut done = 0;
            while done < rounds && self.memory() <= memory_limit {
                std::mem::swap(&mut visiting, &mut self.awake);
                // Waking is all unpredictable branches. Kept apart, it lets one visit overlap the next.
                for &slot in &visiting {
                    wakings.push(self.visit(simd, logic, slot as Slot, stride));
                }
                for (slot, to_wake) in visiting.drain(..).zip(wakings.drain(..)) {
                    self.wake(slot as Slot, to_wake, self.round + 1);
                    self.mark_uncounted(slot as Slot);
                }
                self.round += 1;
                done += 1;
            }
            done
        })
    }

    #[inline(always)]
    fn visit<S: Simd>(
        &mut self,
        simd: S,
        logic: &mut impl Logic<S, u64x8<S>>,
        slot: Slot,
        stride: u64,
    ) -> TilesToWake {
        let node = &mut self.nodes[slot];
        let changed = std::mem::take(&mut node.changed);
        // Half a tile saves nothing where one register holds a whole block.
        if const { !is_wide::<S>() }
            && node.restless == 0
            && self.ages.is_empty()
            && let Some(first) = tile::half_around(changed)
        {
            let mut rows: [u64x4<S>; LANES] = self.gather(simd, slot, first);
            for _ in 0..stride {
                square::step_lanes(logic.at_width(), &mut rows);
            }
            return self.write(simd, slot, first, rows, false);
        }

        let mut rows = self.gather(simd, slot, 0);
        for _ in 0..stride {
            square::step(logic, &mut rows);
        }
        if !self.ages.is_empty() {
            self.age(simd, slot, &mut rows);
        }
        let restless = self.nodes[slot].restless;
        self.nodes[slot].restless = restless.saturating_sub(1);
        self.write(simd, slot, 0, rows, restless > 0)
    }

    #[inline(always)]
    fn gather<S: Simd, V: Bits<S>>(&self, simd: S, slot: Slot, first: usize) -> [V; LANES] {
        tile::gather(simd, &self.tiles[self.phase()], slot, &self.nodes[slot].neighbours, first)
    }

    /// Writes what is unspoilt of `rows` over the cells of two rounds ago, and finds who must see that.
    #[inline(always)]
    fn write<S: Simd, V: Bits<S>>(
        &mut self,
        simd: S,
        slot: Slot,
        first: usize,
        mut rows: [V; LANES],
        restless: bool,
    ) -> TilesToWake {
        let phase = self.phase();
        let blocks = &mut self.tiles[1 - phase][slot].0;
        let counts_anyway = if restless { u64::MAX } else { 0 };
        for (index, (row, block)) in rows.iter_mut().zip(blocks).enumerate() {
            let old: V = block.load_lanes(simd, first);
            let changed = (*row ^ old) & tile::unspoilt::<S, V>(simd, index);
            block.store_lanes(first, old ^ changed);
            *row = changed | (old & counts_anyway);
        }
        let to_wake = tile::tiles_to_wake(&rows, first);
        if restless { TilesToWake { itself: ALL_LANES, ..to_wake } } else { to_wake }
    }

    /// Applies the dying states. They are not kept for two rounds, so a tile that has any stays awake.
    #[inline(always)]
    fn age<S: Simd>(&mut self, simd: S, slot: Slot, rows: &mut square::Rows<S>) {
        let mut after = TileBitmap::default();
        for (index, block) in after.0.iter_mut().enumerate() {
            block.store(rows[index] & tile::unspoilt::<S, u64x8<S>>(simd, index));
        }
        let (phase, ages) = (self.phase(), self.age_range(slot, 0..LANES));
        let ages = &mut self.ages[ages];
        let any_dying =
            |ages: &[BitBlock]| ages.iter().fold(BitBlock::default(), BitBlock::or) != BitBlock::default();
        let was_dying = any_dying(ages);
        self.kernel.decay.apply(simd, &self.tiles[phase][slot].0, &mut after.0, ages);
        if was_dying || any_dying(ages) {
            self.nodes[slot].restless = 2;
        }
        for (block, row) in after.0.iter().zip(rows) {
            *row = block.load(simd);
        }
    }

    #[inline(always)]
    fn wake(&mut self, slot: Slot, to_wake: TilesToWake, round: u64) {
        if to_wake.itself != 0 {
            self.enlist(slot, to_wake.itself, round);
        }
        let directions =
            to_wake.neighbours.iter().rev().fold(0, |bits, &lanes| bits << 1 | u64::from(lanes != 0));
        for direction in set_bits(directions).map(|bit| bit as usize) {
            let neighbour = match self.nodes[slot].neighbours[direction] as Slot {
                NOWHERE => self.create(self.nodes[slot].place.towards(DIRECTIONS[direction])),
                neighbour => neighbour,
            };
            self.enlist(neighbour, to_wake.neighbours[direction], round);
        }
    }

    #[inline(always)]
    fn enlist(&mut self, slot: Slot, changed: LaneSet, round: u64) {
        self.nodes[slot].changed |= changed;
        if std::mem::replace(&mut self.nodes[slot].due, round) != round {
            self.awake.push(slot as u32);
        }
    }
}
