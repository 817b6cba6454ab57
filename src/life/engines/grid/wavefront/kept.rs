//! The columns that the stages of a pass hand on to each other.

use crate::life::engines::kernel::BitBlock;

/// A stage computes this many columns before the next stage takes its turn.
pub const COLUMNS_PER_TURN: usize = 2;
/// Between its turns a stage holds its last columns, which the next stage needs on the west of the new ones.
const COLUMNS_HELD: usize = 2;
/// A power of two makes the remainder quick to find.
const SLOTS: usize = (COLUMNS_HELD + COLUMNS_PER_TURN).next_power_of_two();

/// Lends out room for columns. The room that was given back last is lent first, since it is still in the nearest cache.
pub struct KeptColumns<'a> {
    by_stage: Vec<[&'a mut [BitBlock]; SLOTS]>,
    unused: Vec<&'a mut [BitBlock]>,
}

impl<'a> KeptColumns<'a> {
    /// `room` is resized as needed, and what it holds does not matter.
    pub fn new(room: &'a mut Vec<BitBlock>, column_height: usize, stage_count: usize) -> Self {
        // Only one stage at a time has a turn's columns on top of those that it holds.
        room.resize((COLUMNS_HELD * stage_count + COLUMNS_PER_TURN) * column_height, BitBlock::default());
        let mut by_stage = Vec::new();
        by_stage.resize_with(stage_count, Default::default);
        Self { by_stage, unused: room.chunks_exact_mut(column_height).collect() }
    }

    #[inline(always)]
    pub fn take_room(&mut self) -> &'a mut [BitBlock] {
        self.unused.pop().expect("there is room for every column that is in use at once")
    }

    #[inline(always)]
    pub fn give_back(&mut self, room: &'a mut [BitBlock]) {
        self.unused.push(room);
    }

    #[inline(always)]
    pub fn keep(&mut self, stage: usize, column: usize, blocks: &'a mut [BitBlock]) {
        self.by_stage[stage][column % SLOTS] = blocks;
    }

    #[inline(always)]
    pub fn get(&self, stage: usize, column: usize) -> &[BitBlock] {
        self.by_stage[stage][column % SLOTS]
    }

    #[inline(always)]
    pub fn forget(&mut self, stage: usize, column: usize) {
        let room = std::mem::take(&mut self.by_stage[stage][column % SLOTS]);
        self.give_back(room);
    }
}
