//! Parses the coordinates and generations of a file, within their limits.

use crate::formats::error::ReadError;
use crate::formats::text::display::excerpt;
use crate::geom::CellPos;
use crate::life::World;

/// The two whole numbers that a line consists of, which may yet be too large to be coordinates.
#[derive(Clone, Copy)]
pub struct NumberPair<'a> {
    x: &'a str,
    y: &'a str,
}

impl<'a> NumberPair<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let mut words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        let pair = Self::new(words.next()?, words.next()?)?;
        if words.next().is_some() { None } else { Some(pair) }
    }

    pub fn new(x: &'a str, y: &'a str) -> Option<Self> {
        (is_whole_number(x) && is_whole_number(y)).then_some(Self { x, y })
    }

    pub fn position(self, line: usize) -> Result<CellPos, ReadError> {
        Ok(CellPos::new(coordinate(line, self.x)?, coordinate(line, self.y)?))
    }
}

/// The sizes or counts that a line consists of, such as `30x20` or `30 20 100`.
pub fn whole_numbers(line: &str) -> Option<Vec<i64>> {
    let words = line.split([' ', '\t', ',', ';', 'x', '×']).filter(|word| !word.is_empty());
    let numbers: Vec<i64> =
        words.map(|word| word.parse::<u32>().ok().map(i64::from)).collect::<Option<_>>()?;
    if numbers.is_empty() { None } else { Some(numbers) }
}

fn is_whole_number(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn coordinate(line: usize, text: &str) -> Result<i64, ReadError> {
    match text.trim().parse() {
        Ok(number) if (-CellPos::LIMIT..=CellPos::LIMIT).contains(&number) => Ok(number),
        _ => Err(ReadError::at(line, format!("{} is not a coordinate within 10^15", excerpt(text)))),
    }
}

pub fn generation(line: usize, text: &str) -> Result<u64, ReadError> {
    match text.trim().parse() {
        Ok(number) if number <= World::LAST_GENERATION => Ok(number),
        _ => Err(ReadError::at(line, format!("{} is not a generation from 0 to 10^18", excerpt(text)))),
    }
}

#[cold]
pub fn too_far(line: usize) -> ReadError {
    ReadError::at(line, "a cell is over the limit of 10^15 from the origin")
}

/// The offset that centres a box of this size whose corner is at the origin, as Golly centres it.
pub fn centring_offset(width: i64, height: i64) -> CellPos {
    CellPos::new(-(width / 2), -(height / 2))
}
