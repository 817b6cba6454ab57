//! One pattern, the hook, in several formats, and the helpers that every test uses.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::formats::{LoadedPattern, read, write_file};
use crate::geom::CellPos;
use crate::life::{CellSet, Pattern, PatternCells, Rule};

pub const RLE: &str = "#N Hook\n#C It has a gap.\nx = 12, y = 5, rule = B36/S23\nbo$2bo9bo$3o2$\n11o!\n";
pub const PLAINTEXT: &str = "!Name: Hook\n.O\n..O.........O\nOOO\n\nOOOOOOOOOOO\n";
pub const MCELL: &str =
    "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#BOARD 40x30\n#WRAP 1\n#D Hook\n#L .A$..A9.A$3A$$\n#L 11A\n";
pub const DBLIFE: &str = "! \"hook\" (cells 17)\n2k6h@!\n.O\n..O9.O\n3O\n.\n11O\n";
pub const DIGITS: &str = "5 13\n0100000000000\n0010000000001\n1110000000000\n0000000000000\n1111111111100\n";
pub const SHEET: &str =
    ",1,,,,,,,,,,,\n,,1,,,,,,,,,,1\n1,1,1,,,,,,,,,,\n,,,,,,,,,,,,\n1,1,1,1,1,1,1,1,1,1,1,,\n";

/// The cells of the samples above, centred.
pub fn hook() -> PatternCells {
    let top = [(1, 0), (2, 1), (12, 1), (0, 2), (1, 2), (2, 2)];
    let bar = (0..11).map(|x| (x, 4));
    let cells: CellSet = top.into_iter().chain(bar).map(|(x, y)| (CellPos::new(x, y), 1)).collect();
    cells.centred().into()
}

/// The rule of those samples that name one.
pub fn highlife() -> Option<Rule> {
    Some(Rule::parse("B36/S23").unwrap())
}

pub fn load(bytes: impl Into<Vec<u8>>) -> LoadedPattern {
    let bytes = bytes.into();
    match read(bytes.clone(), None) {
        Ok(loaded) => loaded,
        Err(error) => panic!("{error} in:\n{}", String::from_utf8_lossy(&bytes)),
    }
}

pub fn centred_cells(bytes: impl Into<Vec<u8>>) -> PatternCells {
    load(bytes).pattern.cells.centred()
}

/// The message with which some bytes are refused.
pub fn refusal(bytes: impl Into<Vec<u8>>) -> String {
    match read(bytes.into(), None) {
        Ok(loaded) => panic!("{} cells were read: {:?}", loaded.pattern.cells.population(), loaded.warnings),
        Err(error) => error.to_string(),
    }
}

pub struct Saved {
    pub bytes: Vec<u8>,
    pub warning: Option<String>,
}

pub fn save(file_name: &str, pattern: &Pattern) -> Saved {
    let mut bytes = Vec::new();
    let warning = write_file(file_name, pattern, &mut bytes).unwrap();
    Saved { bytes, warning }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Encodes text as UTF-16, in the byte order of `to_bytes`.
pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}
