//! Reads the files of Mirek's Cellebration: [`settings`] such as `#RULE`, and then [`runs`] of cells on `#L` lines.

mod runs;
mod settings;

use runs::Runs;
use settings::{Settings, is_mcell_header, keyword_and_value};

use super::builder::PatternBuilder;
use super::reader::{Fit, Reader, Sample};
use crate::formats::error::ReadError;
use crate::formats::text::lines::{Line, Lines, is_comment, starts_with_ignoring_case};
use crate::geom::{CellPos, CellRect};

pub struct MCellReader;

impl Reader for MCellReader {
    fn is_header(&self, line: &str) -> bool {
        starts_with_ignoring_case(line, "#MCell")
    }

    fn fit(&self, sample: &Sample) -> Fit {
        if sample.has_header_of(self) { Fit::Header } else { Fit::None }
    }

    fn read(&self, lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        let settings = Settings::read(lines.clone(), builder)?;
        settings.note_rule(builder)?;
        let mut runs = Runs::new(builder.rule.build()?, settings.has_long_history_table());
        read_cells(lines, &mut runs, builder)?;
        if let Some(board) = settings.board
            && let Some(bounds) = runs.bounds()
        {
            builder.offset = centring_offset_on(CellRect::centred(board), bounds);
        }
        Ok(())
    }
}

fn read_cells(lines: Lines, runs: &mut Runs, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let mut last_line_of_cells = None;
    let mut words_after_cells: Option<Line> = None;
    for line in lines.filter(|line| !line.is_blank()) {
        let text = line.text();
        let (keyword, value) = keyword_and_value(text);
        let is_after_cells = last_line_of_cells.is_some();
        let cells = if keyword == "#L" {
            value
        } else if is_after_cells && is_mcell_header(keyword) {
            builder.warn_of_more_patterns();
            break;
        } else if last_line_of_cells == Some(line.number - 1) && runs::are_runs(text) {
            // Mail has wrapped a long line.
            text
        } else if is_comment(text) || !is_after_cells {
            continue;
        } else if text.contains('$') {
            return Err(runs::not_runs(line.number, text));
        } else {
            builder.skip_words();
            words_after_cells.get_or_insert(line);
            continue;
        };
        // Words between two lines of cells may be damaged cells.
        if let Some(words) = &words_after_cells {
            return Err(runs::not_runs(words.number, words.text()));
        }
        runs.read(line.number, cells, builder)?;
        last_line_of_cells = Some(line.number);
    }
    if let Some(line) = last_line_of_cells
        && runs.is_in_mid_run()
    {
        return Err(ReadError::at(line, "the cells end in the middle of a run"));
    }
    Ok(())
}

/// MCell centres a pattern on its board, and gives an odd cell of margin to the left and to the top.
fn centring_offset_on(board: CellRect, cells: CellRect) -> CellPos {
    let left_margin = (board.width() - cells.width() + 1) / 2;
    let top_margin = (board.height() - cells.height() + 1) / 2;
    board.min + CellPos::new(left_margin, top_margin)
}
