//! Positions and rectangles. Cells, VGA pixels and window pixels each have their own types.

use std::fmt;
use std::ops::{Add, Neg, Sub};

use serde::{Deserialize, Serialize};

/// A cell, or the offset between two. y grows downward. Cells sort in reading order, because y is declared first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CellPos {
    pub y: i64,
    pub x: i64,
}

impl CellPos {
    /// No file, edit or generation may put a cell further than this from the origin, which keeps all
    /// arithmetic on positions far from overflow.
    pub const LIMIT: i64 = 1_000_000_000_000_000;

    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// Reads `10,-20`. None if that is not a place where a cell may be.
    pub fn parse(text: &str) -> Option<Self> {
        let (x, y) = text.split_once(',')?;
        let cell = Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?);
        CellRect::ALLOWED.contains(cell).then_some(cell)
    }

    pub fn times(self, factor: i64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }

    /// The distance is counted in a chess king's moves.
    pub fn distance_to(self, other: Self) -> i64 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The cells of a straight line with no gaps, both ends included.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let delta = end - self;
        let step_count = self.distance_to(end);
        // This is length * step / step_count, rounded to the nearest cell.
        let part_of =
            move |length: i64, step: i64| (2 * length * step + step_count).div_euclid(2 * step_count.max(1));
        (0..=step_count).map(move |step| self + Self::new(part_of(delta.x, step), part_of(delta.y, step)))
    }
}

impl Add for CellPos {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Neg for CellPos {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Sub for CellPos {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A rectangle of cells. Both corners are inside it, so it is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellRect {
    pub min: CellPos,
    pub max: CellPos,
}

impl CellRect {
    /// Where files and edits may put cells.
    pub const ALLOWED: Self = Self::around_origin(CellPos::LIMIT);
    /// This is larger than anything can grow, so a scan of it finds every cell.
    pub const EVERYWHERE: Self = Self::around_origin(1 << 61);

    const fn around_origin(reach: i64) -> Self {
        Self { min: CellPos::new(-reach, -reach), max: CellPos::new(reach, reach) }
    }

    pub fn at(cell: CellPos) -> Self {
        Self { min: cell, max: cell }
    }

    pub fn spanning(a: CellPos, b: CellPos) -> Self {
        Self::at(a).union(Self::at(b))
    }

    pub fn around(cells: impl IntoIterator<Item = CellPos>) -> Option<Self> {
        cells.into_iter().map(Self::at).reduce(Self::union)
    }

    /// Where Golly puts a bounded board of this size.
    pub fn centred(size: Size) -> Self {
        let width = i64::from(size.width);
        let height = i64::from(size.height);
        let min = CellPos::new(-(width / 2), -(height / 2));
        Self { min, max: min + CellPos::new(width - 1, height - 1) }
    }

    pub fn width(self) -> i64 {
        self.max.x - self.min.x + 1
    }

    pub fn height(self) -> i64 {
        self.max.y - self.min.y + 1
    }

    pub fn centre(self) -> CellPos {
        self.min + CellPos::new(self.width() / 2, self.height() / 2)
    }

    pub fn contains(self, cell: CellPos) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    /// The cells come in reading order.
    pub fn cells(self) -> impl Iterator<Item = CellPos> {
        (self.min.y..=self.max.y)
            .flat_map(move |y| (self.min.x..=self.max.x).map(move |x| CellPos::new(x, y)))
    }

    /// The top row, the bottom row, the left column and the right column.
    pub fn sides(self) -> [Self; 4] {
        let Self { min, max } = self;
        let top_right = CellPos::new(max.x, min.y);
        let bottom_left = CellPos::new(min.x, max.y);
        [
            Self { min, max: top_right },
            Self { min: bottom_left, max },
            Self { min, max: bottom_left },
            Self { min: top_right, max },
        ]
    }

    #[inline]
    pub fn encloses(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: CellPos::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: CellPos::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = CellPos::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = CellPos::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        if min.x <= max.x && min.y <= max.y { Some(Self { min, max }) } else { None }
    }

    pub const fn grown(self, margin: i64) -> Self {
        let Self { min, max } = self;
        Self {
            min: CellPos::new(min.x - margin, min.y - margin),
            max: CellPos::new(max.x + margin, max.y + margin),
        }
    }

    pub fn moved(self, offset: CellPos) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The cell inside that is nearest to `cell`.
    pub fn clamp(self, cell: CellPos) -> CellPos {
        CellPos::new(cell.x.clamp(self.min.x, self.max.x), cell.y.clamp(self.min.y, self.max.y))
    }
}

/// The size of a board in cells, or of a window in pixels. A [`CellRect`] may be far larger than this can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// Reads `320x200`.
    pub fn parse(text: &str) -> Option<Self> {
        let (width, height) = text.split_once(['x', 'X', '×'])?;
        Some(Self::new(width.trim().parse().ok()?, height.trim().parse().ok()?))
    }

    pub fn can_contain(self, other: Self) -> bool {
        other.width <= self.width && other.height <= self.height
    }

    pub fn shorter_side(self) -> u32 {
        self.width.min(self.height)
    }

    pub fn largest_square(self) -> Self {
        Self::new(self.shorter_side(), self.shorter_side())
    }

    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A pixel of the picture or of the interface on it, or a place outside the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct VgaPos {
    pub x: i32,
    pub y: i32,
}

impl VgaPos {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

/// A rectangle of VGA pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VgaRect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl VgaRect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub const fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn centre(self) -> VgaPos {
        VgaPos::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    /// The part inside `area`, which may be empty.
    pub fn clipped(self, area: Self) -> Self {
        let left = self.x.clamp(area.x, area.right());
        let top = self.y.clamp(area.y, area.bottom());
        let right = self.right().clamp(left, area.right());
        let bottom = self.bottom().clamp(top, area.bottom());
        Self::new(left, top, right - left, bottom - top)
    }

    /// The pixels come in reading order.
    pub fn pixels(self) -> impl Iterator<Item = VgaPos> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| VgaPos::new(x, y)))
    }

    pub fn contains(self, pixel: VgaPos) -> bool {
        (self.x..self.right()).contains(&pixel.x) && (self.y..self.bottom()).contains(&pixel.y)
    }

    pub fn size(self) -> Size {
        Size::new(self.width as u32, self.height as u32)
    }

    pub fn pixel_count(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The place of one of its pixels, in reading order.
    pub fn offset_of(self, pixel: VgaPos) -> usize {
        (pixel.y - self.y) as usize * self.width as usize + (pixel.x - self.x) as usize
    }

    pub fn times(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor, self.width * factor, self.height * factor)
    }

    pub fn grown(self, margin: i32) -> Self {
        Self::new(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)
    }
}

/// A pixel of the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowPos {
    pub x: i32,
    pub y: i32,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_join_their_ends_without_gaps() {
        let start = CellPos::new(3, -2);
        for end in CellRect::around_origin(9).cells() {
            let line: Vec<_> = start.line_to(end).collect();
            assert_eq!(line.first(), Some(&start));
            assert_eq!(line.last(), Some(&end));
            assert!(line.windows(2).all(|pair| pair[0].distance_to(pair[1]) == 1));
        }
    }
}
