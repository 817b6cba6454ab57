//! Tells the cells of a typed list of coordinates from the board's size before them, and from a mark at their end.
//!
//! ```text
//! 30 30       the size, if the other pairs fit in it and none is near it
//! 9 9
//! 10 9
//! -1 -1       the end, if no other number is below zero
//! ```

use super::builder::PatternBuilder;
use crate::formats::error::ReadError;
use crate::geom::{CellPos, CellRect};

const END_MARK: CellPos = CellPos::new(-1, -1);
/// A cell that is further than this from every other has no part in the pattern.
const REACH: i64 = 2;

const DOUBTFUL_FIRST_PAIR: &str =
    "the first pair was taken as a cell, though it may be the size of the board";

/// A pair of coordinates, and the line that it is on.
pub type NumberedPair = (usize, CellPos);

/// Adds the cells. `pairs` is gone through twice, so that a long list need not be kept.
/// `numbers_above` are those that stand before the pairs, such as a size, a count or a number of steps.
pub fn read_list(
    pairs: impl Iterator<Item = NumberedPair> + Clone,
    numbers_above: &[i64],
    builder: &mut PatternBuilder,
) -> Result<(), ReadError> {
    let survey = Survey::of(pairs.clone().map(|(_, cell)| cell));
    let is_counted = numbers_above.contains(&(survey.count as i64));
    let mut cells = 0..survey.count;
    let mut size =
        if let [width, height, ..] = *numbers_above { Some(CellPos::new(width, height)) } else { None };

    if !is_counted && survey.ends_with_mark {
        cells.end -= 1;
        builder.warn("the last pair, -1 -1, was taken as the end of the list");
    }
    if !is_counted
        && let Some(first) = survey.first
        && let Some(others) = survey.bounds_of_others
        && let Some(board) = board_round(others, first)
    {
        if !survey.has_cell_near_first {
            cells.start += 1;
            size = Some(first);
            builder.warn(&format!(
                "the first pair, {} {}, was taken as the size of the board",
                first.x, first.y
            ));
        } else if !board.contains(first) {
            builder.warn(DOUBTFUL_FIRST_PAIR);
        }
    } else if !is_counted && survey.count > 2 && !survey.has_cell_near_first {
        builder.warn(DOUBTFUL_FIRST_PAIR);
    }

    let mut bounds: Option<CellRect> = None;
    for (line, cell) in pairs.take(cells.end).skip(cells.start) {
        builder.add_live_cell(line, cell)?;
        bounds = Some(bounds.map_or(CellRect::at(cell), |bounds| bounds.union(CellRect::at(cell))));
    }
    builder.drawn_area = bounds.zip(size).and_then(|(bounds, size)| board_round(bounds, size));
    warn_of_numbers_above(numbers_above, cells.len(), builder);
    Ok(())
}

pub fn warn_of_numbers_above(numbers: &[i64], cell_count: usize, builder: &mut PatternBuilder) {
    match *numbers {
        [] => {}
        [count] if count == cell_count as i64 => {}
        [count] => builder.warn(&format!(
            "the {count} above the coordinates was taken as their count, but there are {cell_count}"
        )),
        _ => builder.warn("the numbers above the coordinates were taken as sizes, counts or steps"),
    }
}

/// A board of this size that holds `cells`. People count from 0 or from 1, and give either side first.
pub fn board_round(cells: CellRect, size: CellPos) -> Option<CellRect> {
    for size in [size, CellPos::new(size.y, size.x)] {
        for corner in [CellPos::new(0, 0), CellPos::new(1, 1)] {
            let board = CellRect { min: corner, max: corner + size - CellPos::new(1, 1) };
            if size.x > 0 && size.y > 0 && board.encloses(cells) {
                return Some(board);
            }
        }
    }
    None
}

/// Pairs of ones and zeros are the rows of a board two cells wide if one repeats, since a list would not name a cell
/// twice. So are just two of them, since a board of 2x2 is a likelier test than a pattern of two cells.
pub fn are_rows_of_narrow_board(pairs: &[CellPos]) -> bool {
    let is_binary = pairs.iter().all(|pair| [pair.x, pair.y].iter().all(|number| matches!(number, 0 | 1)));
    // There are only four such pairs, so this ends within the first five.
    let has_repeat = || (1..pairs.len()).any(|index| pairs[..index].contains(&pairs[index]));
    is_binary && (pairs.len() == 2 || has_repeat())
}

#[derive(Default)]
struct Survey {
    count: usize,
    first: Option<CellPos>,
    /// These leave out the first pair, and an end mark.
    bounds_of_others: Option<CellRect>,
    has_cell_near_first: bool,
    ends_with_mark: bool,
}

impl Survey {
    fn of(pairs: impl Iterator<Item = CellPos>) -> Self {
        let mut survey = Self::default();
        let mut has_negative_number = false;
        let mut pairs = pairs.peekable();
        while let Some(cell) = pairs.next() {
            survey.count += 1;
            if cell == END_MARK && pairs.peek().is_none() && survey.count > 1 && !has_negative_number {
                survey.ends_with_mark = true;
                break;
            }
            has_negative_number |= cell.x < 0 || cell.y < 0;
            let Some(first) = survey.first else {
                survey.first = Some(cell);
                continue;
            };
            survey.has_cell_near_first |= cell.distance_to(first) <= REACH;
            let bounds = survey.bounds_of_others.get_or_insert(CellRect::at(cell));
            *bounds = bounds.union(CellRect::at(cell));
        }
        survey
    }
}
