//! Reads MCell's runs of cells. They are those of multistate RLE, except that the prefixes are `a` to `j`.

use crate::formats::error::ReadError;
use crate::formats::readers::builder::PatternBuilder;
use crate::formats::readers::numbers::too_far;
use crate::formats::readers::rule_choice::ChosenRule;
use crate::formats::rle_syntax::STATE_LETTERS;
use crate::formats::text::display::excerpt;
use crate::geom::{CellPos, CellRect};

/// A run may be split between lines, so the part that has been read is kept here.
pub struct Runs {
    chosen_rule: ChosenRule,
    has_long_history_table: bool,
    position: CellPos,
    /// The digits so far, or 0 if there are none.
    count: i64,
    /// What a prefix adds to the next state, or 0 if there is none.
    prefix: u32,
    bounds: Option<CellRect>,
}

impl Runs {
    pub fn new(chosen_rule: ChosenRule, has_long_history_table: bool) -> Self {
        let position = CellPos::default();
        Self { chosen_rule, has_long_history_table, position, count: 0, prefix: 0, bounds: None }
    }

    pub fn bounds(&self) -> Option<CellRect> {
        self.bounds
    }

    pub fn is_in_mid_run(&self) -> bool {
        self.count > 0 || self.prefix > 0
    }

    pub fn read(&mut self, line: usize, text: &str, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        for (at, byte) in text.bytes().enumerate() {
            let may_follow_prefix = matches!(byte, b' ' | b'\t' | b'A'..=b'X');
            if self.prefix > 0 && !may_follow_prefix {
                return Err(not_runs(line, &text[at..]));
            }
            match byte {
                b' ' | b'\t' => {}
                b'0'..=b'9' => self.count = self.count * 10 + i64::from(byte - b'0'),
                b'a'..=b'j' => self.prefix = u32::from(STATE_LETTERS) * u32::from(byte - b'a' + 1),
                b'A'..=b'X' => self.add_cells(line, byte, builder)?,
                b'.' => self.position.x += self.take_count(),
                b'$' => self.position = CellPos::new(0, self.position.y + self.take_count()),
                _ => return Err(not_runs(line, &text[at..])),
            }
            if self.count.max(self.position.x).max(self.position.y) > CellPos::LIMIT {
                return Err(too_far(line));
            }
        }
        Ok(())
    }

    fn take_count(&mut self) -> i64 {
        std::mem::take(&mut self.count).max(1)
    }

    fn add_cells(&mut self, line: usize, letter: u8, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        let mut number = std::mem::take(&mut self.prefix) + u32::from(letter - b'A' + 1);
        if self.has_long_history_table {
            number = life_history_state(number);
        }
        // MCell also saves the colours that it gives to live cells by their age.
        let state = self.chosen_rule.state(line, number).unwrap_or_else(|_| {
            builder.warn("cells in states that the rule does not have were read as live");
            1
        });
        let length = self.take_count();
        if state > 0 {
            builder.add_run(line, self.position, length, state)?;
        }
        let run = CellRect::spanning(self.position, self.position + CellPos::new(length - 1, 0));
        self.bounds = Some(self.bounds.map_or(run, |bounds| bounds.union(run)));
        self.position.x += length;
        Ok(())
    }
}

/// The state of LifeHistory that a state of MCell's longer History table stands for.
fn life_history_state(mcell_state: u32) -> u32 {
    match mcell_state {
        3 => 5,
        5 => 3,
        8 => 4,
        other => other,
    }
}

/// Whether a line has only the characters of runs. Prefixes do not count, because they make words.
pub fn are_runs(line: &str) -> bool {
    line.chars().all(|c| matches!(c, '0'..='9' | '.' | '$' | 'A'..='X'))
}

pub fn not_runs(line: usize, text: &str) -> ReadError {
    ReadError::at(line, format!("{} is not a run of MCell's cells", excerpt(text)))
}
