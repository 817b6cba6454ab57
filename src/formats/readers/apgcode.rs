//! Reads an apgcode such as `xq4_153`, alone or in the address of its page on Catagolue.
//!
//! The prefix is `xs` and the population of a still life, `xp` and the period of an oscillator, or `xq` and the
//! period of a spaceship. After the `_`, the cells come in bands of five rows:
//!
//! | Character | Meaning |
//! |---|---|
//! | `0` to `9`, `a` to `v` | One column of the band, as five bits with the top row lowest |
//! | `w`, `x` | Two empty columns, and three |
//! | `y`, and `0` to `z` | From 4 to 39 empty columns |
//! | `z` | The next band |
//! | `_` | Under a Generations rule, the next layer. Each layer is one bit of the cells' states. |

use std::collections::BTreeMap;

use super::builder::PatternBuilder;
use super::comments;
use super::numbers::centring_offset;
use super::reader::{Fit, Reader, Sample};
use crate::formats::error::ReadError;
use crate::formats::text::display::excerpt;
use crate::formats::text::lines::Lines;
use crate::geom::{CellPos, CellRect};
use crate::life::{CellSet, LiveSnapshot, Pattern, Rule, name_of};

const BAND_HEIGHT: i64 = 5;
/// Catagolue's longest pictures have 1280 characters.
const LONGEST_PICTURE: usize = 1_000_000;
/// Codes that start so name a pattern without giving its cells.
const PREFIXES_WITHOUT_CELLS: [&str; 3] = ["yl", "ov_", "zz_"];

/// A code is run to check its period only within these limits. A larger one is taken on trust.
const MAX_CHECKED_PERIOD: u64 = 1000;
const MAX_CHECKED_CELLS_TIMES_PERIOD: u64 = 1_000_000;
const CHECK_MEMORY_MIB: u64 = 16;

pub struct ApgcodeReader;

impl Reader for ApgcodeReader {
    fn fit(&self, sample: &Sample) -> Fit {
        // Beside other cells, a code is only their name.
        if !sample.has_cells() && sample.has_line(is_apgcode) { Fit::SomeLines } else { Fit::None }
    }

    fn read(&self, mut lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        while let Some(line) = lines.next() {
            let text = line.text();
            let Some(reference) = CodeReference::parse(text) else {
                comments::read_line_beside_code(&line, builder);
                continue;
            };
            if builder.has_cells() {
                builder.warn_of_more_patterns();
                continue;
            }
            if let Some(rule) = reference.rule {
                builder.rule.note(line.number, rule);
            }
            read_code(&reference.code.to_ascii_lowercase(), line.number, builder)?;
            if lines.clone().next().is_some_and(|next| may_be_rest_of_code(next.text())) {
                return Err(ReadError::at(
                    line.number,
                    "the apgcode may go on in the next line: put it on one",
                ));
            }
        }
        Ok(())
    }
}

pub fn is_apgcode(text: &str) -> bool {
    CodeReference::parse(text).is_some()
}

/// A code, and the rule if it came in an address that gives one.
struct CodeReference<'a> {
    code: &'a str,
    rule: Option<&'a str>,
}

impl<'a> CodeReference<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let reference = Self::from_address(text).unwrap_or_else(|| {
            let code = text.trim_matches(['"', '\'', '`']).trim_end_matches(['.', ',']);
            Self { code, rule: None }
        });
        if has_form_of_code(reference.code) { Some(reference) } else { None }
    }

    fn from_address(text: &'a str) -> Option<Self> {
        let (_, path) = text.strip_prefix("http")?.split_once("/object/")?;
        let path = path.trim_end_matches('/');
        Some(match path.split_once('/') {
            Some((code, rule)) => Self { code, rule: Some(rule) },
            None => Self { code: path, rule: None },
        })
    }
}

fn has_form_of_code(text: &str) -> bool {
    let Some((prefix, _)) = text.split_once('_') else { return false };
    let prefix = prefix.to_ascii_lowercase();
    let is_known_prefix = match prefix.split_at_checked(2) {
        Some(("xs" | "xp" | "xq" | "yl", number)) => number.parse::<u64>().is_ok(),
        Some(("ov" | "zz", "")) => true,
        _ => false,
    };
    is_known_prefix && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Mail and narrow columns wrap a long code anywhere.
fn may_be_rest_of_code(line: &str) -> bool {
    !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_lowercase())
}

fn read_code(code: &str, line: usize, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let refuse = |reason: &str| ReadError::at(line, format!("the apgcode {} {reason}", excerpt(code)));
    if PREFIXES_WITHOUT_CELLS.iter().any(|prefix| code.starts_with(prefix)) {
        return Err(refuse("does not give any cells: only those that start with xs, xp or xq do"));
    }
    let (prefix, picture) = code.split_once('_').expect("a code has an underscore");
    if picture.len() > LONGEST_PICTURE {
        return Err(refuse("is longer than a million characters"));
    }
    let rule = builder.rule.build()?.rule();
    let mut layers = Vec::new();
    for layer in picture.split('_') {
        layers.push(cells_of_layer(layer).ok_or_else(|| refuse("is cut short"))?);
    }
    let Some(cells) = merge_layers(&layers, rule) else {
        return Err(refuse(&format!(
            "has several states, which are not those of {rule}: give its Generations rule"
        )));
    };
    for &(cell, state) in &cells {
        builder.add_run(line, cell, 1, state)?;
    }

    let population = cells.len();
    let has_stated_population =
        prefix.strip_prefix("xs").is_none_or(|stated| stated.parse() == Ok(population));
    let bounds = match CellRect::around(cells.iter().map(|&(cell, _)| cell)) {
        Some(bounds) if has_stated_population => bounds,
        _ => return Err(refuse(&format!("spells {population} cells, so it is cut short or mistyped"))),
    };
    builder.offset = centring_offset(bounds.max.x + 1, bounds.max.y + 1);

    if has_stated_period(&cells, prefix, rule) == Some(false) {
        builder.warn(&format!(
            "under {rule} the cells do not repeat as their apgcode says: it is damaged, or is for another rule"
        ));
    }
    if builder.credits().name.is_none() {
        builder.set_name(name_of(code, rule).unwrap_or(code));
    }
    Ok(())
}

/// None if the text ends in the middle of a gap.
fn cells_of_layer(text: &str) -> Option<Vec<CellPos>> {
    let mut cells = Vec::new();
    let mut column_top = CellPos::default();
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            'w' => column_top.x += 2,
            'x' => column_top.x += 3,
            'y' => column_top.x += 4 + digit_value(characters.next()?),
            'z' => column_top = CellPos::new(0, column_top.y + BAND_HEIGHT),
            column => {
                for row in (0..BAND_HEIGHT).filter(|row| digit_value(column) >> row & 1 == 1) {
                    cells.push(column_top + CellPos::new(0, row));
                }
                column_top.x += 1;
            }
        }
    }
    Some(cells)
}

/// The cells with their states. None if the layers spell a state that the rule does not have.
fn merge_layers(layers: &[Vec<CellPos>], rule: Rule) -> Option<Vec<(CellPos, u8)>> {
    if let [only_layer] = layers {
        return Some(only_layer.iter().map(|&cell| (cell, 1)).collect());
    }
    let rule = rule.block_rule()?;
    let mut bits_by_cell = BTreeMap::<CellPos, u16>::new();
    for (bit, layer) in (0..).zip(layers) {
        for &cell in layer {
            *bits_by_cell.entry(cell).or_default() |= 1u16.checked_shl(bit)?;
        }
    }
    let state_with = |bits| (1..=(rule.states() - 1) as u8).find(|&state| rule.apgcode_bits(state) == bits);
    bits_by_cell.into_iter().map(|(cell, bits)| Some((cell, state_with(bits)?))).collect()
}

fn digit_value(digit: char) -> i64 {
    digit.to_digit(36).expect("a code has only letters and digits").into()
}

/// Whether the cells repeat after the period in a code's prefix. Gives None if that is too much work to find out.
fn has_stated_period(cells: &[(CellPos, u8)], prefix: &str, rule: Rule) -> Option<bool> {
    let period: u64 = match prefix.split_at(2) {
        ("xs", _) => 1,
        (_, period) => period.parse().ok()?,
    };
    if period > MAX_CHECKED_PERIOD
        || period * cells.len() as u64 > MAX_CHECKED_CELLS_TIMES_PERIOD
        || rule.is_long_range()
    {
        return None;
    }
    let cell_set: CellSet = cells.iter().copied().collect();
    let pattern = Pattern { cells: cell_set.into(), rule: Some(rule), ..Pattern::default() };
    let mut world = pattern.to_world(CHECK_MEMORY_MIB).ok()?;
    let start = LiveSnapshot::of(&world);
    world.advance(period).ok()?;
    Some(start.shift_to(&world).is_some())
}
