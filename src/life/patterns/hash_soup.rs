//! Catagolue's soups, whose cells come from the SHA-256 hash of an *id*.
//!
//! The 256 bits of the hash fill a rectangle in reading order. A symmetry then adds turned or mirrored copies of that
//! rectangle, or of the half of it on one side of its diagonal. These conventions are Adam P. Goucher's.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::symmetry::Symmetry;
use crate::geom::CellPos;
use crate::life::cells::set::{CellSet, CellSetBuilder};
use crate::life::cells::strip::Strip;

const HASH_BITS: i64 = 256;
const SIDE: i64 = 16;

/// Sends a cell to its place in a copy.
type Map = fn(i64, i64) -> (i64, i64);

/// The cells that a symmetry makes its copies of.
#[derive(Clone, Copy)]
enum Start {
    /// All the bits, in rows of this width.
    Rectangle(i64),
    /// The square's cells on and above its diagonal.
    UpperHalf,
    /// Those, and also the cells on and below the diagonal, sent elsewhere.
    BothHalves(Map),
}

const SQUARE: Start = Start::Rectangle(SIDE);
const DIAGONAL: Map = |x, y| (y, x);
const QUARTER_ABOUT_CELL: Map = |x, y| (y, -x);
const QUARTER_ABOUT_CORNER: Map = |x, y| (y, -1 - x);
const HALF_ABOUT_CELL: Map = |x, y| (-x, -y);
const HALF_ABOUT_CORNER: Map = |x, y| (-1 - x, -1 - y);

/// Each symmetry's name, its start, and the maps that are applied until they give nothing new.
const SYMMETRIES: [(&str, Start, &[Map]); 20] = [
    ("C1", SQUARE, &[]),
    ("8x32", Start::Rectangle(32), &[]),
    ("4x64", Start::Rectangle(64), &[]),
    ("2x128", Start::Rectangle(128), &[]),
    ("1x256", Start::Rectangle(256), &[]),
    ("C2_1", SQUARE, &[HALF_ABOUT_CELL]),
    ("C2_2", SQUARE, &[|x, y| (-x, -1 - y)]),
    ("C2_4", SQUARE, &[HALF_ABOUT_CORNER]),
    ("C4_1", SQUARE, &[QUARTER_ABOUT_CELL]),
    ("C4_4", SQUARE, &[QUARTER_ABOUT_CORNER]),
    ("D2_+1", SQUARE, &[|x, y| (x, -y)]),
    ("D2_+2", SQUARE, &[|x, y| (x, -1 - y)]),
    ("D2_x", Start::UpperHalf, &[DIAGONAL]),
    ("D4_+1", SQUARE, &[|x, y| (-x, y), |x, y| (x, -y)]),
    ("D4_+2", SQUARE, &[|x, y| (-1 - x, y), |x, y| (x, -y)]),
    ("D4_+4", SQUARE, &[|x, y| (-1 - x, y), |x, y| (x, -1 - y)]),
    ("D4_x1", Start::BothHalves(QUARTER_ABOUT_CELL), &[DIAGONAL, HALF_ABOUT_CELL]),
    ("D4_x4", Start::BothHalves(QUARTER_ABOUT_CORNER), &[DIAGONAL, HALF_ABOUT_CORNER]),
    ("D8_1", Start::UpperHalf, &[DIAGONAL, QUARTER_ABOUT_CELL]),
    ("D8_4", Start::UpperHalf, &[DIAGONAL, QUARTER_ABOUT_CORNER]),
];

/// One old version of apgsearch, whose roots start with `l_`, made its `C2_2` soups by this map.
const OLD_C2_2: &[Map] = &[|x, y| (-1 - x, -y)];

/// One of Catagolue's symmetries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HashSymmetry(usize);

impl HashSymmetry {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SYMMETRIES.len()).map(Self)
    }

    pub fn name(self) -> &'static str {
        SYMMETRIES[self.0].0
    }

    /// Names them all, for a message.
    pub fn list() -> String {
        let names: Vec<_> = Self::all().map(Self::name).collect();
        format!("the symmetries are Catagolue's: {}", names.join(", "))
    }

    /// The symmetry that is most like one of our own soups'.
    pub fn like(symmetry: Symmetry) -> Self {
        let name = match symmetry {
            Symmetry::C1 => "C1",
            Symmetry::C2 => "C2_1",
            Symmetry::C4 => "C4_1",
            Symmetry::D2 => "D2_+1",
            Symmetry::D4 => "D4_+1",
            Symmetry::D8 => "D8_1",
        };
        name.parse().expect("each of those is in the table")
    }

    pub fn soup(self, id: &str) -> CellSet {
        let (name, start, mut maps) = SYMMETRIES[self.0];
        if name == "C2_2" && id.starts_with("l_") {
            maps = OLD_C2_2;
        }
        let hash = hmac_sha256::Hash::hash(id.as_bytes());
        let mut soup = CellSetBuilder::default();
        match start {
            Start::Rectangle(width) if maps.is_empty() => {
                for (first_bit, byte) in (0..HASH_BITS).step_by(8).zip(hash) {
                    let start = CellPos::new(first_bit % width, first_bit / width);
                    soup.add_strip(Strip { start, bits: byte.reverse_bits().into() }, 1);
                }
            }
            _ => {
                for (y, bits) in (-SIDE..).zip(symmetric_rows(hash, start, maps)) {
                    soup.add_strip(Strip { start: CellPos::new(-SIDE, y), bits: bits.into() }, 1);
                }
            }
        }
        soup.finish()
    }
}

/// The rows of a soup that reaches up to 16 cells from the origin each way.
fn symmetric_rows(hash: [u8; 32], start: Start, maps: &[Map]) -> [u32; 2 * SIDE as usize] {
    let mut to_add = Vec::new();
    for bit in (0..HASH_BITS).filter(|&bit| hash[bit as usize / 8] >> (7 - bit % 8) & 1 == 1) {
        let (x, y) = (bit % SIDE, bit / SIDE);
        if x >= y || matches!(start, Start::Rectangle(_)) {
            to_add.push((x, y));
        }
        if let Start::BothHalves(map) = start
            && x <= y
        {
            to_add.push(map(x, y));
        }
    }
    let mut rows = [0; 2 * SIDE as usize];
    while let Some((x, y)) = to_add.pop() {
        let row = &mut rows[(y + SIDE) as usize];
        let bit = 1 << (x + SIDE);
        if *row & bit == 0 {
            *row |= bit;
            to_add.extend(maps.iter().map(|map| map(x, y)));
        }
    }
    rows
}

impl FromStr for HashSymmetry {
    type Err = String;

    /// Searches on a graphics card write G for C, and H for D.
    fn from_str(text: &str) -> Result<Self, String> {
        let wanted = text.to_ascii_uppercase().replacen('G', "C", 1).replacen('H', "D", 1);
        Self::all().find(|symmetry| symmetry.name().eq_ignore_ascii_case(&wanted)).ok_or_else(Self::list)
    }
}

impl fmt::Display for HashSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
