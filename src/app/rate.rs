//! How fast the world runs.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The refresh rate of mode 13h.
pub const MAX_FPS: u32 = 70;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rate {
    pub fps: u32,
    /// The generations in one frame.
    pub speed: u64,
}

impl Default for Rate {
    fn default() -> Self {
        Self { fps: 10, speed: 1 }
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} fps", self.fps)?;
        match self.speed {
            1 => Ok(()),
            speed @ 100_000.. if speed.is_power_of_two() => write!(f, " x2^{}", speed.ilog2()),
            speed => write!(f, " x{speed}"),
        }
    }
}
