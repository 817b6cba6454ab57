//! Which of the two kinds of tiles a rule runs on.

use fearless_simd::Level;

use crate::life::engines::bit_tiles::BitTiles;
use crate::life::engines::byte_tiles::ByteTiles;
use crate::life::engines::kernel::Kernel;
use crate::life::engines::tiles::Tiles;
use crate::life::rules::Family;
use crate::life::{Rule, Topology};

/// A rule made ready to run.
#[derive(Clone)]
pub enum Stepping {
    Bits(Kernel),
    Bytes(&'static dyn Family),
}

impl Stepping {
    pub fn new(rule: Rule, level: Level) -> Self {
        rule.family().map_or_else(|| Self::Bits(Kernel::new(&rule, level)), Self::Bytes)
    }

    /// An empty plane.
    pub fn tiles(&self) -> Box<dyn Tiles> {
        match self {
            Self::Bits(kernel) => Box::new(BitTiles::new(kernel.clone())),
            Self::Bytes(family) => Box::new(ByteTiles::new(*family, Topology::Open)),
        }
    }
}
