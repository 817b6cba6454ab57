//! How large cells are on the screen.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::vga::Resolution;

const MOST_PIXELS_PER_CELL: i64 = 128;
/// This is enough for everywhere that a cell may be to fit on a small part of the screen.
const MOST_CELLS_PER_PIXEL: i64 = 1 << 46;

/// A whole number of pixels to a cell, or of cells to a pixel, so that all cells look alike. At least one of the two
/// numbers is 1. Of two zooms, the closer is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Zoom {
    pixels: i64,
    cells: i64,
}

/// Which zooms there are to choose from.
#[derive(Clone, Copy)]
pub enum ZoomSteps {
    /// 1, 2, 4, 8, 16 and so on.
    Doublings,
    /// 1, 2, 3, 4, 6, 8, 12, 16 and so on. The mouse wheel goes by these.
    Notches,
    /// 1 to 8, then 10, 12, 14, 16, 20 and so on.
    Fine,
}

impl ZoomSteps {
    /// The factors from 1 to `largest`, in rising order.
    fn factors(self, largest: i64) -> Vec<i64> {
        let steps_per_doubling = match self {
            Self::Doublings => 1,
            Self::Notches => 2,
            Self::Fine => 4,
        };
        let mut factors = Vec::new();
        let mut factor: i64 = 1;
        while factor <= largest {
            factors.push(factor);
            let last_power_of_two = 1 << factor.ilog2();
            factor += i64::max(last_power_of_two / steps_per_doubling, 1);
        }
        factors
    }
}

impl Zoom {
    pub const ONE: Self = Self::of_pixels(1);
    pub const FURTHEST_WITH_GRID: Self = Self::of_pixels(6);
    pub const FURTHEST: Self = Self::of_cells(MOST_CELLS_PER_PIXEL);

    /// So many pixels to a cell.
    pub const fn of_pixels(pixels: i64) -> Self {
        Self { pixels, cells: 1 }
    }

    /// So many cells to a pixel.
    const fn of_cells(cells: i64) -> Self {
        Self { pixels: 1, cells }
    }

    /// The side of a cell in pixels, which is 1 when zoomed out.
    pub fn pixels_per_cell(self) -> i64 {
        self.pixels
    }

    /// The side of a pixel in cells, which is 1 when zoomed in.
    pub fn cells_per_pixel(self) -> i64 {
        self.cells
    }

    /// The zoom at which cells look most nearly as large, once the picture has `factor` times the pixels along a side.
    pub fn scaled_by(self, factor: f64) -> Self {
        let pixels_per_cell = self.pixels as f64 / self.cells as f64 * factor;
        // Two thirds of a pixel is as near to 1:1 as to 1:2.
        if pixels_per_cell > 2.0 / 3.0 {
            Self::of_pixels((pixels_per_cell.round() as i64).min(MOST_PIXELS_PER_CELL))
        } else {
            Self::of_cells(((1.0 / pixels_per_cell).round() as i64).min(MOST_CELLS_PER_PIXEL))
        }
    }

    /// Takes this as a zoom for mode 13h, and gives the one at which cells are as large beside the text.
    pub fn for_resolution(self, resolution: Resolution) -> Self {
        self.scaled_by(resolution.scale().into())
    }

    /// Whether cells are large enough to give their top and left pixels to grid lines.
    pub(super) fn has_grid_lines(self) -> bool {
        self >= Self::FURTHEST_WITH_GRID
    }

    /// Every zoom that is on offer, from the closest to the furthest.
    pub(super) fn all(steps: ZoomSteps) -> impl DoubleEndedIterator<Item = Self> {
        let zoomed_in = steps.factors(MOST_PIXELS_PER_CELL).into_iter().rev().map(Self::of_pixels);
        // Both lists have 1:1.
        let zoomed_out = steps.factors(MOST_CELLS_PER_PIXEL).into_iter().skip(1).map(Self::of_cells);
        zoomed_in.chain(zoomed_out)
    }

    /// The zoom that is one notch closer or further, or this one if there is none.
    pub fn stepped(self, closer: bool) -> Self {
        let mut zooms = Self::all(ZoomSteps::Notches);
        let next = if closer { zooms.rfind(|&zoom| zoom > self) } else { zooms.find(|&zoom| zoom < self) };
        next.unwrap_or(self)
    }
}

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

    /// Reads `4`, `4:1` or `1:16`.
    fn from_str(text: &str) -> Result<Self, String> {
        let (pixels, cells) = text.split_once(':').unwrap_or((text, "1"));
        match (pixels.trim().parse(), cells.trim().parse()) {
            (Ok(pixels @ 1..=MOST_PIXELS_PER_CELL), Ok(1)) => Ok(Self::of_pixels(pixels)),
            (Ok(1), Ok(cells @ 1..=MOST_CELLS_PER_PIXEL)) => Ok(Self::of_cells(cells)),
            _ => Err(format!(
                "expected 1 to {MOST_PIXELS_PER_CELL} pixels to a cell, or such as 1:16 for 16 cells to a pixel"
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finer_steps_put_more_zooms_in_each_doubling() {
        assert_eq!(ZoomSteps::Doublings.factors(32), [1, 2, 4, 8, 16, 32]);
        assert_eq!(ZoomSteps::Notches.factors(32), [1, 2, 3, 4, 6, 8, 12, 16, 24, 32]);
        assert_eq!(ZoomSteps::Fine.factors(32), [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32]);
    }

    #[test]
    fn stepping_goes_through_one_to_one_and_stops_at_the_ends() {
        assert_eq!(Zoom::ONE.stepped(false), Zoom::of_cells(2));
        assert_eq!(Zoom::of_cells(2).stepped(true), Zoom::ONE);
        assert_eq!(Zoom::of_pixels(128).stepped(true), Zoom::of_pixels(128));
        assert_eq!(Zoom::FURTHEST.stepped(false), Zoom::FURTHEST);
    }
}
