//! The 3x3 block: a cell and the eight cells round it.
//!
//! The cells are numbered in reading order, both as the bits of a [`Block3x3`] and as the bytes of a `[u8; 9]` of
//! states. So a binary literal shows the bottom row first, and each row from right to left.
//!
//! ```text
//! 0 1 2
//! 3 4 5
//! 6 7 8
//! ```

/// Which cells of a 3x3 block are alive. Bit `3 * row + column` is set where one is.
pub type Block3x3 = u16;

pub const BLOCK_COUNT: Block3x3 = 512;
/// The block in which every cell is alive.
pub const FULL_BLOCK: Block3x3 = BLOCK_COUNT - 1;
/// The block in which only the centre is alive.
pub const CENTRE: Block3x3 = 1 << place::CENTRE;

/// The number of each cell in a block.
pub mod place {
    pub const NW: u8 = 0;
    pub const N: u8 = 1;
    pub const NE: u8 = 2;
    pub const W: u8 = 3;
    pub const CENTRE: u8 = 4;
    pub const E: u8 = 5;
    pub const SW: u8 = 6;
    pub const S: u8 = 7;
    pub const SE: u8 = 8;
}

#[inline(always)]
pub fn centre_state(states: [u8; 9]) -> u8 {
    states[usize::from(place::CENTRE)]
}

/// The block in which the cells with an odd state are alive.
#[inline(always)]
pub fn odd_cells(states: [u8; 9]) -> Block3x3 {
    (0..9).fold(0, |block, place| block | Block3x3::from(states[place] % 2) << place)
}
