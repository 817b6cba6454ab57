//! What the library says that a pattern does. A test proves each statement.

use std::fmt;

use crate::geom::CellPos;
use crate::life::Velocity;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    StillLife,
    Oscillator {
        period: u64,
    },
    Spaceship {
        period: u64,
        shift: CellPos,
    },
    Gun {
        period: u64,
    },
    Puffer {
        period: u64,
        shift: CellPos,
    },
    Settles {
        generation: u64,
        population: u64,
    },
    Replicator {
        generation: u64,
        copies: u64,
    },
    CopiesItself {
        generation: u64,
    },
    ReachesPopulation {
        generation: u64,
        population: u64,
    },
    Grows {
        from: u64,
        period: u64,
        cells: u64,
    },
    /// The pattern is a machine, whose inputs, outputs and truth table are in `assets/machines.toml`.
    Computes,
}

impl Behaviour {
    /// Parses a keyword and its numbers, such as `ship 4 1 -1`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let words: Vec<_> = text.split(' ').collect();
        let count = |word: &str| word.parse::<u64>().ok();
        let shift = |x: &str, y: &str| Some(CellPos::new(x.parse().ok()?, y.parse().ok()?));
        Some(match words[..] {
            ["logic"] => Self::Computes,
            ["still"] => Self::StillLife,
            ["period", period] => Self::Oscillator { period: count(period)? },
            ["ship", period, x, y] => Self::Spaceship { period: count(period)?, shift: shift(x, y)? },
            ["gun", period] => Self::Gun { period: count(period)? },
            ["puffer", period, x, y] => Self::Puffer { period: count(period)?, shift: shift(x, y)? },
            ["settles", generation, population] => {
                Self::Settles { generation: count(generation)?, population: count(population)? }
            }
            ["copies", generation, copies] => {
                Self::Replicator { generation: count(generation)?, copies: count(copies)? }
            }
            ["begets", generation] => Self::CopiesItself { generation: count(generation)? },
            ["reaches", generation, population] => {
                Self::ReachesPopulation { generation: count(generation)?, population: count(population)? }
            }
            ["grows", from, period, cells] => {
                Self::Grows { from: count(from)?, period: count(period)?, cells: count(cells)? }
            }
            _ => return None,
        })
    }
}

impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = match *self {
            Self::Computes => "has inputs to switch".into(),
            Self::StillLife => "never changes".into(),
            Self::Oscillator { period } => format!("period {period}"),
            Self::Spaceship { period, shift } | Self::Puffer { period, shift } => {
                format!("speed {}, period {period}", speed(period, shift))
            }
            Self::Gun { period } => format!("a glider every {period} generations"),
            Self::Settles { generation, population: 0 } => format!("dies out at generation {generation}"),
            Self::Settles { generation, .. } => format!("settles at generation {generation}"),
            Self::Replicator { generation, copies } => format!("{copies} copies at generation {generation}"),
            Self::CopiesItself { generation } => format!("a copy at generation {generation}"),
            Self::ReachesPopulation { generation, population } => {
                format!("{population} cells at generation {generation}")
            }
            Self::Grows { period, cells, .. } => format!("in the end, {cells} more cells every {period}"),
        };
        f.pad(&words)
    }
}

/// A speed such as `2c/7` or `c/4 diagonal`. Most are orthogonal, so the list leaves that word out.
fn speed(period: u64, shift: CellPos) -> String {
    let velocity = Velocity::of(shift, period).map(|velocity| velocity.to_string()).unwrap_or_default();
    velocity.trim_end_matches(" orthogonal").into()
}
