//! Reads the cells of a run-length encoded pattern.

use std::hint::select_unpredictable;

use crate::formats::ReadError;
use crate::formats::readers::builder::{self, PatternBuilder};
use crate::formats::text::lines::{Line, excerpt};
use crate::geom::CellPos;
use crate::life::Strip;

/// The bytes of a two-state row.
const IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 256 {
        table[byte] = matches!(byte as u8, b'0'..=b'9' | b'b' | b'o');
        byte += 1;
    }
    table
};

/// Whether some text has only the characters that cells are commonly written in.
pub fn is_body(text: &str) -> bool {
    text.chars().all(|c| matches!(c, '0'..='9' | 'b' | 'o' | 'x' | '$' | '.' | '!' | ' ' | '\t' | 'A'..='X'))
}

/// A count or a two-letter state may be split between lines.
pub struct Body {
    corner: CellPos,
    /// From the corner.
    at: CellPos,
    width: i64,
    count: Option<i64>,
    /// The `p` to `y` before a capital, as a multiple of 24.
    prefix: u32,
    multistate: bool,
    /// Whether `.` or `A` has been seen, after which `B` and `O` are states and not shouting.
    uses_states: bool,
    /// Whether some line could as well be a word as cells.
    doubtful_ending: bool,
    /// Whether the last line was a blank one, after some cells.
    after_gap: bool,
}

impl Body {
    pub fn new(corner: CellPos, multistate: bool) -> Self {
        let at = CellPos::default();
        Self {
            corner,
            at,
            width: 0,
            count: None,
            prefix: 0,
            multistate,
            uses_states: multistate,
            doubtful_ending: false,
            after_gap: false,
        }
    }

    /// Returns what follows the closing `!`, if this line has it.
    pub fn read_line<'a>(
        &mut self,
        line: &'a Line,
        builder: &mut PatternBuilder,
    ) -> Result<Option<&'a str>, ReadError> {
        let (text, number) = (line.text(), line.number);
        let unreadable = |at: usize| {
            let word = text.as_bytes()[..at]
                .iter()
                .rposition(|byte| !byte.is_ascii_alphabetic())
                .map_or(0, |end| end + 1);
            ReadError::at(number, format!("{} is not RLE", excerpt(&text[word..])))
        };
        let mut odd_letter_at = None;
        let mut next = 0;
        loop {
            if self.count.is_none() && self.prefix == 0 {
                next += self.read_short_runs(&text.as_bytes()[next..], number, builder)?;
            }
            let at = next;
            let Some(&byte) = text.as_bytes().get(at) else { break };
            next += 1;
            let state = match byte {
                b'0'..=b'9' => {
                    let count = self.count.unwrap_or(0) * 10 + i64::from(byte - b'0');
                    if count > 2 * CellPos::LIMIT {
                        return Err(ReadError::at(number, "a run is over the limit of 10^15 cells"));
                    }
                    self.count = Some(count);
                    continue;
                }
                b' ' | b'\t' => continue,
                b'A'..=b'X' if self.uses_states || !matches!(byte, b'B' | b'O') => {
                    self.uses_states = true;
                    builder.state(number, std::mem::take(&mut self.prefix) + u32::from(byte - b'@'))?
                }
                _ if self.prefix > 0 => return Err(unreadable(at)),
                b'b' | b'B' => 0,
                b'o' | b'O' => 1,
                b'.' => {
                    self.uses_states = true;
                    0
                }
                b'$' => {
                    self.width = self.width.max(self.at.x);
                    self.at = CellPos::new(0, self.at.y + self.take_count());
                    self.check_reach(number)?;
                    continue;
                }
                b'!' => return Ok(Some(&text[at + 1..])),
                b'p'..=b'y' if self.multistate => {
                    self.prefix = 24 * u32::from(byte - b'o');
                    continue;
                }
                // Any lone letter is a live cell, but two different ones together are a word.
                b'a'..=b'z'
                    if !odd_letter_at.is_some_and(|last| last + 1 == at && text.as_bytes()[last] != byte) =>
                {
                    odd_letter_at = Some(at);
                    1
                }
                _ => return Err(unreadable(at)),
            };
            let length = self.take_count();
            if state > 0 {
                builder.add_run(number, self.corner + self.at, length, state)?;
            }
            self.at.x += length;
            self.check_reach(number)?;
        }
        let stands_apart =
            std::mem::replace(&mut self.after_gap, text.is_empty() && self.at != CellPos::default());
        self.doubtful_ending |=
            (odd_letter_at.is_some() || (stands_apart && !text.is_empty())) && !text.contains('$');
        Ok(None)
    }

    /// Takes the runs of `b` and `o` that fit in one strip, and returns how many bytes they were.
    /// Large files are nearly all such runs, in no order that a processor can predict, so they are
    /// told apart by arithmetic and not by branches.
    #[inline]
    fn read_short_runs(
        &mut self,
        text: &[u8],
        line: usize,
        builder: &mut PatternBuilder,
    ) -> Result<usize, ReadError> {
        let (mut bits, mut width, mut count, mut taken) = (0, 0, 0, 0);
        for (at, &byte) in text.iter().enumerate() {
            let is_digit = byte.is_ascii_digit();
            let length = select_unpredictable(is_digit, 0, count.max(1));
            count = select_unpredictable(is_digit, count * 10 + u64::from(byte & 15), 0);
            if !IS_PLAIN[usize::from(byte)] || width + length + count >= 64 {
                break;
            }
            bits |= ((u64::from(byte == b'o') << length) - u64::from(byte == b'o')) << width;
            width += length;
            taken = select_unpredictable(is_digit, taken, at + 1);
        }
        builder.add_strip(line, Strip { start: self.corner + self.at, bits }, 1)?;
        self.at.x += width as i64;
        Ok(taken)
    }

    /// As in Golly, a count of 0 means 1.
    fn take_count(&mut self) -> i64 {
        self.count.take().unwrap_or(1).max(1)
    }

    #[inline]
    fn check_reach(&self, line: usize) -> Result<(), ReadError> {
        if self.at.x.max(self.at.y) > 4 * CellPos::LIMIT { Err(builder::too_far(line)) } else { Ok(()) }
    }

    /// Whether the text so far stops in the middle of a run, or in what may be a word.
    pub fn has_unclear_end(&self) -> bool {
        self.count.is_some() || self.doubtful_ending
    }

    pub fn rows(&self) -> i64 {
        self.at.y + 1
    }

    /// With neither a header nor a position, the pattern is centred by its own extent.
    pub fn finish(self, origin: Option<CellPos>, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        if origin.is_none() {
            if builder.is_empty() {
                return Err(ReadError::no_pattern());
            }
            builder.offset = CellPos::new(-(self.width.max(self.at.x) / 2), -(self.rows() / 2));
        }
        Ok(())
    }
}
