//! A rule in the form in which the engines run it.

use fearless_simd::Level;

use super::bit_tiles::BitTiles;
use super::byte_tiles::ByteTiles;
use super::kernel::Kernel;
use super::tiles::Tiles;
use crate::life::cells::topology::Topology;
use crate::life::rules::{ByteRule, Rule, StepFunction};

/// A [`StepFunction`] whose table, if it has one, has been compiled into a kernel. Compiling is slow, so a world does
/// it once.
#[derive(Clone)]
pub enum PreparedRule {
    Bits(Kernel),
    Bytes(ByteRule),
}

impl PreparedRule {
    /// `level` is the instruction set to use.
    pub fn new(rule: Rule, level: Level) -> Self {
        match rule.step_function() {
            StepFunction::Bits(block_rule) => Self::Bits(Kernel::new(&block_rule, level)),
            StepFunction::Bytes(byte_rule) => Self::Bytes(byte_rule),
        }
    }

    /// An empty open plane, in the kind of tiles that the rule needs.
    pub fn empty_tiles(&self) -> Box<dyn Tiles> {
        match self {
            Self::Bits(kernel) => Box::new(BitTiles::new(kernel.clone())),
            Self::Bytes(byte_rule) => Box::new(ByteTiles::new(*byte_rule, Topology::Open)),
        }
    }
}
