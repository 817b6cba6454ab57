//! Reads the cells of RLE.
//!
//! The body is a series of runs, each of which is a symbol with an optional count before it:
//!
//! | Symbol | Meaning |
//! |---|---|
//! | `b`, `.` | Dead cells |
//! | `o` | Live cells. Some programs use other small letters. |
//! | `A` to `X`, perhaps after `p` to `y` | Cells in a numbered state |
//! | `$` | The end of a row |
//! | `!` | The end of the pattern |

use std::hint::select_unpredictable;

use crate::formats::error::ReadError;
use crate::formats::readers::builder::PatternBuilder;
use crate::formats::readers::numbers::too_far;
use crate::formats::readers::rule_choice::ChosenRule;
use crate::formats::rle_syntax::STATE_LETTERS;
use crate::formats::text::display::excerpt;
use crate::formats::text::lines::Line;
use crate::geom::CellPos;
use crate::life::Strip;

/// A run may cross the whole world.
const MAX_COUNT: i64 = 2 * CellPos::LIMIT;
/// Dead cells may lead out of the world, but not so far that the position overflows.
const MAX_POSITION: i64 = 4 * CellPos::LIMIT;

/// Says for each byte whether it is a digit, `b` or `o`.
const IS_IN_TWO_STATE_ROW: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = matches!(byte as u8, b'0'..=b'9' | b'b' | b'o');
        byte += 1;
    }
    table
};

/// A run may be split between lines, so the part that has been read is kept here.
pub struct Body {
    chosen_rule: ChosenRule,
    corner: CellPos,
    /// The place of the next cell, counted from the corner.
    position: CellPos,
    widest_finished_row: i64,
    count: Option<i64>,
    /// What a prefix adds to the next state, or 0 if there is none.
    prefix: u32,
    /// Whether `B` and `O` are numbered states. Otherwise they are `b` and `o` in a file that is all capitals.
    uses_numbered_states: bool,
    /// Whether some line could as well be a word as cells.
    has_doubtful_line: bool,
    /// Whether the last line was blank, and came after some cells.
    is_after_gap: bool,
}

impl Body {
    pub fn new(corner: CellPos, chosen_rule: ChosenRule) -> Self {
        Self {
            chosen_rule,
            corner,
            position: CellPos::default(),
            widest_finished_row: 0,
            count: None,
            prefix: 0,
            uses_numbered_states: chosen_rule.is_multistate,
            has_doubtful_line: false,
            is_after_gap: false,
        }
    }

    pub fn width(&self) -> i64 {
        self.widest_finished_row.max(self.position.x)
    }

    pub fn height(&self) -> i64 {
        self.position.y + 1
    }

    /// Whether the text so far stops in the middle of a run, or has what may be a word, such as a signature.
    pub fn has_unclear_end(&self) -> bool {
        self.count.is_some() || self.has_doubtful_line
    }

    /// Returns what follows the closing `!`, if this line has it.
    pub fn read_line<'a>(
        &mut self,
        line: &'a Line,
        builder: &mut PatternBuilder,
    ) -> Result<Option<&'a str>, ReadError> {
        let text = line.text();
        let bytes = text.as_bytes();
        let mut last_unusual_letter = None;
        let mut next = 0;
        loop {
            if self.count.is_none() && self.prefix == 0 {
                next += self.read_short_runs(&bytes[next..], line.number, builder)?;
            }
            let at = next;
            let Some(&byte) = bytes.get(at) else { break };
            next += 1;
            if self.prefix > 0 && !matches!(byte, b'A'..=b'X' | b'0'..=b'9' | b' ' | b'\t') {
                return Err(not_rle(line, at));
            }
            let state = match byte {
                b'0'..=b'9' => {
                    self.add_digit(byte, line.number)?;
                    continue;
                }
                b' ' | b'\t' => continue,
                b'A'..=b'X' if self.uses_numbered_states || !matches!(byte, b'B' | b'O') => {
                    self.uses_numbered_states = true;
                    let number = std::mem::take(&mut self.prefix) + u32::from(byte - b'A' + 1);
                    self.chosen_rule.state(line.number, number)?
                }
                b'b' | b'B' => 0,
                b'o' | b'O' => 1,
                b'.' => {
                    self.uses_numbered_states = true;
                    0
                }
                b'$' => {
                    self.end_rows(line.number)?;
                    continue;
                }
                b'!' => return Ok(Some(&text[next..])),
                b'p'..=b'y' if self.chosen_rule.is_multistate => {
                    self.prefix = u32::from(STATE_LETTERS) * u32::from(byte - b'p' + 1);
                    continue;
                }
                b'a'..=b'z' => {
                    // Any lone letter is a live cell, but two different ones together are a word.
                    if last_unusual_letter.is_some_and(|last| last + 1 == at && bytes[last] != byte) {
                        return Err(not_rle(line, at));
                    }
                    last_unusual_letter = Some(at);
                    1
                }
                _ => return Err(not_rle(line, at)),
            };
            self.add_cells(state, line.number, builder)?;
        }
        self.note_doubts(text, last_unusual_letter.is_some());
        Ok(None)
    }

    /// Takes as many runs of `b` and `o` as fit in one strip of 64 cells, and returns how many bytes they were.
    ///
    /// Large files are nearly all such runs, in no order that a processor can predict. So this loop does what
    /// the following would, but by arithmetic and not by branches:
    ///
    /// ```text
    /// if the byte is a digit:  count = count * 10 + digit
    /// else:                    set the next `count` bits if the byte is `o`; width += count; count = 0
    /// ```
    #[inline]
    fn read_short_runs(
        &mut self,
        bytes: &[u8],
        line: usize,
        builder: &mut PatternBuilder,
    ) -> Result<usize, ReadError> {
        let mut bits = 0;
        let mut width = 0;
        let mut count = 0;
        let mut bytes_taken = 0;
        for (at, &byte) in bytes.iter().enumerate() {
            let is_digit = byte.is_ascii_digit();
            let length = select_unpredictable(is_digit, 0, count.max(1));
            // The low four bits of an ASCII digit are its value.
            count = select_unpredictable(is_digit, count * 10 + u64::from(byte & 15), 0);
            if !IS_IN_TWO_STATE_ROW[usize::from(byte)] || width + length + count >= 64 {
                break;
            }
            let is_live = u64::from(byte == b'o');
            let run_bits = (is_live << length) - is_live;
            bits |= run_bits << width;
            width += length;
            // A count whose symbol is not reached here is left for the caller.
            bytes_taken = select_unpredictable(is_digit, bytes_taken, at + 1);
        }
        builder.add_strip(line, Strip { start: self.corner + self.position, bits }, 1)?;
        self.position.x += width as i64;
        Ok(bytes_taken)
    }

    #[inline]
    fn add_digit(&mut self, digit: u8, line: usize) -> Result<(), ReadError> {
        let count = self.count.unwrap_or(0) * 10 + i64::from(digit - b'0');
        if count > MAX_COUNT {
            return Err(ReadError::at(line, "a run is over the limit of 10^15 cells"));
        }
        self.count = Some(count);
        Ok(())
    }

    #[inline]
    fn add_cells(&mut self, state: u8, line: usize, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        let length = self.take_count();
        if state > 0 {
            builder.add_run(line, self.corner + self.position, length, state)?;
        }
        self.position.x += length;
        self.check_position(line)
    }

    #[inline]
    fn end_rows(&mut self, line: usize) -> Result<(), ReadError> {
        self.widest_finished_row = self.width();
        self.position = CellPos::new(0, self.position.y + self.take_count());
        self.check_position(line)
    }

    /// As in Golly, a count of 0 means 1.
    #[inline]
    fn take_count(&mut self) -> i64 {
        self.count.take().unwrap_or(1).max(1)
    }

    #[inline]
    fn check_position(&self, line: usize) -> Result<(), ReadError> {
        if self.position.x.max(self.position.y) > MAX_POSITION { Err(too_far(line)) } else { Ok(()) }
    }

    /// A line with no `$` may be a word if it has an unusual letter, or if a gap sets it apart, as with "Bob".
    fn note_doubts(&mut self, line: &str, has_unusual_letter: bool) {
        let is_set_apart = self.is_after_gap && !line.is_empty();
        if (has_unusual_letter || is_set_apart) && !line.contains('$') {
            self.has_doubtful_line = true;
        }
        self.is_after_gap = line.is_empty() && self.position != CellPos::default();
    }
}

/// Quotes from the start of the word in which the byte `at` stands.
#[cold]
fn not_rle(line: &Line, at: usize) -> ReadError {
    let text = line.text();
    let word_start = text[..at].trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
    ReadError::at(line.number, format!("{} is not RLE", excerpt(&text[word_start..])))
}
