//! Reads JSON that has cells somewhere in it, with the title, author and rule that stand beside them.
//!
//! ```text
//! {"title": "Glider", "cells": [[0, 1, 0], [0, 0, 1], [1, 1, 1]]}        [[1, 0], [2, 1], [0, 2]]
//! {"width": 3, "cells": [0, 1, 0, 0, 0, 1, 1, 1, 1]}                     [{"x": 1, "y": 0}, {"x": 2, "y": 1}]
//! {"rows": [".O.", "..O", "OOO"]}                                        ["1,0", "2,1"]
//! ```

use rustc_hash::FxHashSet;
use serde_json::{Map, Value};

use super::board::BoardReader;
use super::builder::PatternBuilder;
use super::numbers::NumberPair;
use super::reader::{Fit, Reader, Sample};
use super::{comments, coordinates};
use crate::formats::error::ReadError;
use crate::formats::text::lines::Lines;
use crate::geom::{CellPos, CellRect};

/// Parsed JSON takes up to 40 times the room of its text. A longer text is left to the readers of brackets.
const MAX_BYTES: usize = 8 << 20;

/// An object is searched once for each array in it, which would take too long for one with very many keys.
const MAX_KEYS_SEARCHED: usize = 100;

const TITLE_KEYS: [&str; 2] = ["title", "name"];
const WIDTH_KEYS: [&str; 3] = ["width", "cols", "columns"];
const HEIGHT_KEYS: [&str; 2] = ["height", "rows"];
const STATE_KEYS: [&str; 7] = ["alive", "isalive", "is_alive", "live", "state", "value", "status"];

type Object = Map<String, Value>;

pub struct JsonReader;

/// An array that holds cells, and the objects that it is in, from the innermost out.
struct Found<'a> {
    cells: Cells,
    objects: Vec<&'a Object>,
}

enum Cells {
    Coordinates {
        cells: Vec<CellPos>,
        has_unread_fields: bool,
    },
    Rows(Vec<Vec<bool>>),
    /// Rows of symbols, as the lines of a typed board.
    Drawing(String),
}

impl Reader for JsonReader {
    fn fit(&self, sample: &Sample) -> Fit {
        match parse(&sample.whole_text()) {
            Some(value) if !find_all(&value, &[]).is_empty() => Fit::Distinctive,
            _ => Fit::None,
        }
    }

    fn read(&self, lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        let value = parse(&lines).ok_or_else(ReadError::no_pattern)?;
        let mut all_found = find_all(&value, &[]).into_iter();
        let Found { cells, objects } = all_found.next().ok_or_else(ReadError::no_pattern)?;
        if all_found.next().is_some() {
            builder.warn_of_more_patterns();
        }
        read_credits_and_rule(&objects, lines.next_number(), builder);
        let outcome = match cells {
            Cells::Coordinates { cells, has_unread_fields } => {
                if has_unread_fields {
                    builder.warn("its cells have fields that were not understood, and were taken as live");
                }
                read_coordinates(&cells, &objects, builder)
            }
            Cells::Rows(rows) => read_rows(&rows, builder),
            Cells::Drawing(text) => BoardReader.read(Lines::new(&text, 1), builder),
        };
        outcome.map_err(ReadError::with_line_as_row)
    }
}

pub fn parse(lines: &Lines) -> Option<Value> {
    let text = lines.remaining_text().trim();
    if text.len() > MAX_BYTES || !text.starts_with(['[', '{']) {
        return None;
    }
    serde_json::from_str(text).ok()
}

/// Finds the arrays of cells in the order of the text, but no more than it takes to show that there are several.
fn find_all<'a>(value: &'a Value, objects: &[&'a Object]) -> Vec<Found<'a>> {
    let mut objects = objects.to_vec();
    let children: Vec<&Value> = match value {
        Value::Array(items) => {
            if let Some(cells) = cells_in(items, &objects) {
                return vec![Found { cells, objects }];
            }
            items.iter().filter(|item| item.is_array() || item.is_object()).collect()
        }
        Value::Object(object) => {
            objects.insert(0, object);
            object
                .iter()
                .filter(|(key, _)| !key.to_lowercase().contains("dead"))
                .map(|(_, child)| child)
                .collect()
        }
        _ => Vec::new(),
    };
    children.into_iter().flat_map(|child| find_all(child, &objects)).take(2).collect()
}

fn cells_in(items: &[Value], objects: &[&Object]) -> Option<Cells> {
    let first = items.first()?;
    if let Some(pairs) = items.iter().map(pair_in).collect::<Option<Vec<CellPos>>>()
        && !(first.is_array() && coordinates::are_rows_of_narrow_board(&pairs))
    {
        let live_pairs = pairs.into_iter().zip(items).filter(|(_, item)| state_in(item) != Some(false));
        let cells = live_pairs.map(|(cell, _)| cell).collect();
        return Some(Cells::Coordinates { cells, has_unread_fields: items.iter().any(has_unread_fields) });
    }
    if let Some(rows) = items.iter().map(|row| states_in(row.as_array()?)).collect::<Option<Vec<_>>>() {
        return rows.iter().any(|row| !row.is_empty()).then_some(Cells::Rows(rows));
    }
    if let Some(states) = states_in(items) {
        let width = usize::try_from(field(objects, &WIDTH_KEYS)?.as_u64()?).ok()?;
        // A pair such as an origin may be all ones and zeros too.
        let is_board = width > 0 && states.len() > width.max(2);
        return is_board.then(|| Cells::Rows(states.chunks(width).map(Vec::from).collect()));
    }
    drawing_in(items).map(Cells::Drawing)
}

fn pair_in(item: &Value) -> Option<CellPos> {
    let [x, y] = match item {
        Value::Array(numbers) => <&[Value; 2]>::try_from(&numbers[..]).ok()?.each_ref(),
        Value::Object(object) => match field(&[object], &["pos", "position"]) {
            Some(position) => return pair_in(position),
            None => [field(&[object], &["x", "col", "column"])?, field(&[object], &["y", "row"])?],
        },
        Value::String(text) => return NumberPair::of(text)?.position(1).ok(),
        _ => return None,
    };
    let number_in = |value: &Value| value.as_i64().or_else(|| value.as_str()?.parse().ok());
    let cell = CellPos::new(number_in(x)?, number_in(y)?);
    [cell.x, cell.y].iter().all(|number| number.unsigned_abs() <= CellPos::LIMIT as u64).then_some(cell)
}

/// Whether an object has more than its two coordinates, but no state that can be read.
fn has_unread_fields(item: &Value) -> bool {
    item.as_object().is_some_and(|object| object.len() > 2) && state_in(item).is_none()
}

fn states_in(items: &[Value]) -> Option<Vec<bool>> {
    items.iter().map(state_in).collect()
}

fn state_in(value: &Value) -> Option<bool> {
    match value {
        Value::Null => Some(false),
        Value::Bool(is_live) => Some(*is_live),
        Value::Number(number) => match number.as_f64()? {
            0.0 => Some(false),
            1.0 => Some(true),
            _ => None,
        },
        Value::String(word) if word.eq_ignore_ascii_case("dead") => Some(false),
        Value::String(word) if word.eq_ignore_ascii_case("alive") || word.eq_ignore_ascii_case("live") => {
            Some(true)
        }
        Value::Object(object) => {
            state_in(field(&[object], &STATE_KEYS).or(field(&[object], &["active", "on"]))?)
        }
        _ => None,
    }
}

/// None unless each item is a row of at most two symbols, as a string or as an array of them.
fn drawing_in(items: &[Value]) -> Option<String> {
    let mut text = String::new();
    for item in items {
        match item {
            Value::String(row) => text += row,
            Value::Array(cells) => {
                for cell in cells {
                    text += cell.as_str().map(|symbol| if symbol.is_empty() { " " } else { symbol })?;
                }
            }
            _ => return None,
        }
        text.push('\n');
    }
    let symbols: FxHashSet<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
    let has_wide_row = text.lines().any(|row| row.chars().count() > 1);
    (items.len() > 1 && has_wide_row && matches!(symbols.len(), 1 | 2)).then_some(text)
}

/// The value of any of some keys, in the first of the objects that has one.
fn field<'a>(objects: &[&'a Object], keys: &[&str]) -> Option<&'a Value> {
    let is_wanted = |key: &str| keys.iter().any(|wanted| key.eq_ignore_ascii_case(wanted));
    let mut entries = objects.iter().flat_map(|object| object.iter().take(MAX_KEYS_SEARCHED));
    entries.find(|(key, _)| is_wanted(key)).map(|(_, value)| value)
}

fn read_credits_and_rule(objects: &[&Object], line: usize, builder: &mut PatternBuilder) {
    if let Some(Value::String(title)) = field(objects, &TITLE_KEYS) {
        builder.set_name(title);
    }
    if let Some(Value::String(author)) = field(objects, &["author"]) {
        builder.set_author(author);
    }
    match field(objects, &["rule", "rules", "rulestring"]) {
        Some(Value::String(rule)) => comments::read_rule_or_comment(line, rule, rule, builder),
        Some(_) => builder.warn("its rule is not text such as \"B3/S23\", and was ignored"),
        None if field(objects, &["birth", "born", "survival", "survive"]).is_some() => {
            builder.warn(
                "its counts for birth and survival were ignored; give a rule as text such as \"B3/S23\"",
            );
        }
        None => {}
    }
}

fn read_coordinates(
    cells: &[CellPos],
    objects: &[&Object],
    builder: &mut PatternBuilder,
) -> Result<(), ReadError> {
    let side =
        |keys: &[&str]| field(objects, keys)?.as_i64().filter(|side| (1..=CellPos::LIMIT).contains(side));
    let size = side(&WIDTH_KEYS).zip(side(&HEIGHT_KEYS)).map(|(width, height)| CellPos::new(width, height));
    for (row, &cell) in (1..).zip(cells) {
        builder.add_live_cell(row, cell)?;
    }
    builder.drawn_area = CellRect::around(cells.iter().copied())
        .zip(size)
        .and_then(|(bounds, size)| coordinates::board_round(bounds, size));
    Ok(())
}

fn read_rows(rows: &[Vec<bool>], builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let width = rows[0].len();
    for (y, row) in rows.iter().enumerate() {
        if row.len() != width {
            return Err(ReadError::at(
                y + 1,
                format!("this row has {} cells, but the first has {width}", row.len()),
            ));
        }
        for x in (0..width).filter(|&x| row[x]) {
            builder.add_live_cell(y + 1, CellPos::new(x as i64, y as i64))?;
        }
    }
    if width == 2 {
        builder.warn("the pairs were read as rows of cells, not as coordinates");
    }
    builder.centre_grid(width as i64, rows.len() as i64);
    Ok(())
}
