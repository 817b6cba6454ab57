//! Reads Life 1.05: pictures of blocks of cells, each under a `#P` line that gives its top-left corner.
//!
//! ```text
//! #Life 1.05
//! #P -1 -1
//! .*
//! ..*
//! ***
//! ```

use super::builder::PatternBuilder;
use super::comments::{self, block_position};
use super::numbers::NumberPair;
use super::picture::{self, DeadCells};
use super::reader::{Fit, Reader, Sample};
use crate::formats::error::ReadError;
use crate::formats::text::lines::{Lines, is_comment};
use crate::geom::CellPos;

pub struct Life105Reader;

impl Reader for Life105Reader {
    fn is_label(&self, line: &str) -> bool {
        comments::is_life_label(line) && !comments::is_life106_label(line)
    }

    fn is_cells(&self, line: &str) -> bool {
        picture::is_plainly_a_row(line)
    }

    fn fit(&self, sample: &Sample) -> Fit {
        let has_label = sample.has_label_of(self);
        if sample.starts_with_cells_of(self) {
            let has_blocks = sample.has_line(|line| block_position(line).is_some());
            return if has_label || has_blocks { Fit::Distinctive } else { Fit::None };
        }
        if has_label { Fit::Label } else { Fit::None }
    }

    fn read(&self, lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        let mut row_start = CellPos::default();
        for line in lines.filter(|line| !line.is_blank()) {
            if let Some(position) = block_position(line.text()) {
                row_start = parse_block_position(line.number, position)?;
            } else if is_comment(line.text()) {
                comments::read_life_comment(&line, builder);
            } else if picture::is_prose(line.text()) {
                builder.skip_words();
            } else {
                picture::read_row(&line, row_start, DeadCells::Dots, builder)?;
                row_start.y += 1;
            }
        }
        Ok(())
    }
}

fn parse_block_position(line: usize, text: &str) -> Result<CellPos, ReadError> {
    if text.is_empty() {
        return Ok(CellPos::default());
    }
    let Some(pair) = NumberPair::of(text) else {
        return Err(ReadError::at(line, "#P must be followed by two coordinates"));
    };
    pair.position(line)
}
