//! How large cells are on the screen.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MOST_PIXELS: i64 = 32;
/// Enough for everywhere that a cell may be to fit on a small part of the screen.
const MOST_CELLS: i64 = 1 << 46;

/// A whole number of pixels to a cell, or of cells to a pixel, so that all cells look alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Zoom {
    pixels: i64,
    cells: i64,
}

/// Which zooms are on offer, by the number of significant bits in them.
#[derive(Clone, Copy)]
pub enum Steps {
    /// 1, 2, 4, 8
    Doublings = 1,
    /// 1, 2, 3, 4, 6, 8, 12
    Notches = 2,
    /// 1 to 8, then 10, 12, 14, 16, 20
    Fine = 3,
}

impl Zoom {
    pub const ONE: Self = Self::of_pixels(1);
    pub const CLOSEST: Self = Self::of_pixels(MOST_PIXELS);
    pub const FURTHEST: Self = Self { pixels: 1, cells: MOST_CELLS };

    pub const fn of_pixels(pixels: i64) -> Self {
        Self { pixels, cells: 1 }
    }

    /// The side of a cell in pixels: 1 when zoomed out.
    pub fn pixels(self) -> i64 {
        self.pixels
    }

    /// The side of a pixel in cells: 1 when zoomed in.
    pub fn cells(self) -> i64 {
        self.cells
    }

    /// From the closest to the furthest.
    pub fn ladder(steps: Steps) -> impl DoubleEndedIterator<Item = Self> {
        let bits = steps as u32;
        let factors = move |most: i64| {
            let doubled =
                (1..47).flat_map(move |shift| (1 << (bits - 1)..1 << bits).map(move |top: i64| top << shift));
            (1..1 << bits).chain(doubled).filter(move |&factor| factor <= most)
        };
        let further = factors(MOST_CELLS).filter(|&cells| cells > 1).map(|cells| Self { pixels: 1, cells });
        factors(MOST_PIXELS).rev().map(Self::of_pixels).chain(further)
    }

    /// One notch on, or the same at the end.
    pub fn stepped(self, closer: bool) -> Self {
        let mut ladder = Self::ladder(Steps::Notches);
        if closer { ladder.rfind(|&zoom| zoom > self) } else { ladder.find(|&zoom| zoom < self) }
            .unwrap_or(self)
    }
}

/// The closer is the greater.
impl Ord for Zoom {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.pixels * other.cells).cmp(&(other.pixels * self.cells))
    }
}

impl PartialOrd for Zoom {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Zoom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.pixels, self.cells)
    }
}

impl FromStr for Zoom {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (pixels, cells) = text.split_once(':').unwrap_or((text, "1"));
        match (pixels.trim().parse(), cells.trim().parse()) {
            (Ok(pixels @ 1..=MOST_PIXELS), Ok(1)) => Ok(Self::of_pixels(pixels)),
            (Ok(1), Ok(cells @ 1..=MOST_CELLS)) => Ok(Self { pixels: 1, cells }),
            _ => Err(format!(
                "expected 1 to {MOST_PIXELS} pixels to a cell, or such as 1:16 for 16 cells to a pixel"
            )),
        }
    }
}
