//! What the gallery asks of a search of soups, and what it gets back.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::analysis::SoupSeries;
use crate::life::CellSet;

#[derive(Serialize, Deserialize)]
pub struct SearchBatch {
    pub series: SoupSeries,
    pub seeds: RangeInclusive<u64>,
}

/// One kind of thing that soups have left.
#[derive(Serialize, Deserialize)]
pub struct Find {
    pub code: String,
    pub name: String,
    pub kind: FindKind,
    pub count: u64,
    /// The lowest seed that leaves it.
    pub first_seed: u64,
    /// One of its phases. For an unsettled soup with no gun or puffer in it, this is the soup itself.
    pub cells: CellSet,
}

/// Of finds that are equally rare, the kind that comes first here is shown first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FindKind {
    /// The find's cells are placed as in its soup at this generation.
    Unsettled {
        generation: u64,
    },
    Spaceship,
    Oscillator,
    StillLife,
}
