//! Advances the bit tiles, a round of visits at a time.

use fearless_simd::{Simd, SimdBase, dispatch, u64x4, u64x8};

use super::bitmap::{self, ALL_LANES, LaneSet, TileBitmap, TilesToWake};
use super::{BitTiles, NO_TILE, Slot};
use crate::life::engines::kernel::{Bits, Kernel, LANES, Logic, is_avx512, square, with_logic};
use crate::life::engines::tiles::Tiles;
use crate::life::{Budget, set_bits};

/// Tiles are counted, and the empty ones freed, at least this often.
const ROUNDS_PER_RECOUNT: u64 = 64;
/// A run of this many generations gains more from the longest rounds than it loses by waking every tile.
const LONG_RUN: u64 = 64;

impl BitTiles {
    /// Returns the number of generations done, which is less than asked only if the tiles outgrow `memory_limit`.
    /// Their cost is taken from `budget`, but does not stop them.
    pub(super) fn run(&mut self, generations: u64, memory_limit: u64, budget: &mut Budget) -> u64 {
        let kernel = self.kernel.clone();
        let mut done = 0;
        while done < generations && self.memory() <= memory_limit {
            let remaining = generations - done;
            let round_length = self.choose_round_length(remaining);
            if self.round_length != Some(round_length) {
                self.round_length = Some(round_length);
                self.wake_all();
            }
            let rounds = (remaining / round_length).min(ROUNDS_PER_RECOUNT);
            let cost_before = self.generation_cost();
            let run_length = round_length * self.run_rounds(&kernel, rounds, round_length, memory_limit);
            self.recount();
            // A pattern can grow or settle a good deal in one run of rounds.
            budget.spend(cost_before.midpoint(self.generation_cost()).saturating_mul(run_length));
            done += run_length;
        }
        done
    }

    /// Long rounds are quicker, but a change of length wakes every tile. So a short run keeps the present length if
    /// it can. Otherwise it takes a length that divides `generations`, since the next run is likely to be as long.
    fn choose_round_length(&self, generations: u64) -> u64 {
        let longest = self.longest_round();
        if generations >= LONG_RUN {
            return longest;
        }
        if let Some(present) = self.round_length {
            if present == longest && generations > longest {
                return present;
            }
            // So few generations would not repay a change to longer rounds.
            if generations.is_multiple_of(present) && generations < 2 * longest {
                return present;
            }
        }
        for length in [longest, longest.div_ceil(2)] {
            if generations.is_multiple_of(length) {
                return length;
            }
        }
        1
    }

    /// Wakes every tile, and every neighbour that can see a live cell of one.
    fn wake_all(&mut self) {
        let slots: Vec<Slot> = self.slots.values().map(|&slot| slot as Slot).collect();
        dispatch!(self.kernel.level, simd => {
            for slot in slots {
                let mut cells = [u64x8::splat(simd, 0); LANES];
                for (row, block) in cells.iter_mut().zip(&self.bitmaps[self.parity()][slot].0) {
                    *row = block.load(simd);
                }
                self.infos[slot].forced_visits = 1;
                let to_wake = TilesToWake { itself: ALL_LANES, ..TilesToWake::of(&cells, 0) };
                self.wake_around(slot, to_wake, self.round);
            }
        });
    }

    /// Returns the number of rounds done.
    fn run_rounds(&mut self, kernel: &Kernel, rounds: u64, round_length: u64, memory_limit: u64) -> u64 {
        let mut visiting = Vec::with_capacity(self.awake.len());
        let mut to_wake = Vec::with_capacity(self.awake.len());
        with_logic!(kernel, simd, logic => {
            let mut done = 0;
            while done < rounds && self.memory() <= memory_limit {
                std::mem::swap(&mut visiting, &mut self.awake);
                // Waking is all unpredictable branches. With those in a loop of their own, the processor can
                // overlap one visit with the next.
                for &slot in &visiting {
                    to_wake.push(self.visit(simd, logic, slot as Slot, round_length));
                }
                for (slot, to_wake) in visiting.drain(..).zip(to_wake.drain(..)) {
                    self.wake_around(slot as Slot, to_wake, self.round + 1);
                    self.mark_uncounted(slot as Slot);
                }
                self.round += 1;
                done += 1;
            }
            done
        })
    }

    /// Takes one tile through some generations, and returns which tiles must be visited in the next round.
    #[inline(always)]
    fn visit<S: Simd, L: Logic<S, u64x8<S>>>(
        &mut self,
        simd: S,
        logic: &mut L,
        slot: Slot,
        generations: u64,
    ) -> TilesToWake {
        let changed_lanes = std::mem::take(&mut self.infos[slot].changed_lanes);
        let has_dying_states = const { L::ALLOWS_DYING_STATES } && self.has_dying_states();
        // Half a tile saves nothing where one register holds a whole block.
        if const { !is_avx512::<S>() }
            && self.infos[slot].forced_visits == 0
            && !has_dying_states
            && let Some(first_lane) = bitmap::half_around(changed_lanes)
        {
            let mut rows: [u64x4<S>; LANES] = self.load(simd, slot, first_lane);
            for _ in 0..generations {
                square::step_lanes(logic.at_width(), &mut rows);
            }
            return self.store(simd, slot, first_lane, rows, false);
        }

        let mut rows = self.load(simd, slot, 0);
        for _ in 0..generations {
            square::step(logic, &mut rows);
        }
        if has_dying_states {
            self.apply_decay(simd, slot, &mut rows);
        }
        let forced_visits = self.infos[slot].forced_visits;
        self.infos[slot].forced_visits = forced_visits.saturating_sub(1);
        self.store(simd, slot, 0, rows, forced_visits > 0)
    }

    #[inline(always)]
    fn load<S: Simd, V: Bits<S>>(&self, simd: S, slot: Slot, first_lane: usize) -> [V; LANES] {
        let bitmaps = &self.bitmaps[self.parity()];
        bitmap::load_with_margin(simd, bitmaps, slot, &self.infos[slot].neighbours, first_lane)
    }

    /// Writes the valid cells of `rows` over those of two rounds ago, and finds the tiles that can see a difference.
    /// In a forced visit every live cell counts as a difference, and the whole tile stays awake.
    #[inline(always)]
    fn store<S: Simd, V: Bits<S>>(
        &mut self,
        simd: S,
        slot: Slot,
        first_lane: usize,
        mut rows: [V; LANES],
        is_forced: bool,
    ) -> TilesToWake {
        let next_parity = 1 - self.parity();
        let blocks = &mut self.bitmaps[next_parity][slot].0;
        let forced_bits = if is_forced { u64::MAX } else { 0 };
        for (index, (row, block)) in rows.iter_mut().zip(blocks).enumerate() {
            let old: V = block.load_lanes(simd, first_lane);
            let changed = (*row ^ old) & bitmap::valid_cells::<S, V>(simd, index);
            block.store_lanes(first_lane, old ^ changed);
            // From here on `rows` holds the changes instead of the cells.
            *row = changed | (old & forced_bits);
        }
        let to_wake = TilesToWake::of(&rows, first_lane);
        if is_forced { TilesToWake { itself: ALL_LANES, ..to_wake } } else { to_wake }
    }

    /// Ages the tile's dying cells, and takes the births on top of them out of `rows`.
    #[inline(always)]
    fn apply_decay<S: Simd>(&mut self, simd: S, slot: Slot, rows: &mut square::Rows<S>) {
        let mut after = TileBitmap::default();
        for (index, block) in after.0.iter_mut().enumerate() {
            block.store(rows[index] & bitmap::valid_cells::<S, u64x8<S>>(simd, index));
        }
        let before = &self.bitmaps[self.parity()][slot];
        let age_range = self.age_range(slot, 0..LANES);
        let ages = &mut self.ages[age_range];
        let has_dying_cells = self.kernel.decay.apply(simd, &before.0, &mut after.0, ages);
        if has_dying_cells {
            // The ages of two rounds ago are not kept, so nothing shows that such a tile repeats. Both this visit
            // and the next are forced, one for each of the tile's bitmaps.
            self.infos[slot].forced_visits = 2;
        }
        for (block, row) in after.0.iter().zip(rows) {
            *row = block.load(simd);
        }
    }

    /// Wakes a tile and its neighbours for `round`, as far as `to_wake` says. A missing neighbour is created.
    #[inline(always)]
    fn wake_around(&mut self, slot: Slot, to_wake: TilesToWake, round: u64) {
        if to_wake.itself != 0 {
            self.wake(slot, to_wake.itself, round);
        }
        // One loop over a mask of directions mispredicts less than eight tests would.
        let mut directions = 0;
        for &lanes in to_wake.neighbours.iter().rev() {
            directions = directions << 1 | u64::from(lanes != 0);
        }
        for direction in set_bits(directions).map(|bit| bit as usize) {
            let neighbour = match self.infos[slot].neighbours[direction] as Slot {
                NO_TILE => self.create_tile(self.infos[slot].position.neighbour(direction)),
                neighbour => neighbour,
            };
            self.wake(neighbour, to_wake.neighbours[direction], round);
        }
    }

    #[inline(always)]
    fn wake(&mut self, slot: Slot, changed_lanes: LaneSet, round: u64) {
        let info = &mut self.infos[slot];
        info.changed_lanes |= changed_lanes;
        if std::mem::replace(&mut info.woken_for_round, round) != round {
            self.awake.push(slot as u32);
        }
    }
}
