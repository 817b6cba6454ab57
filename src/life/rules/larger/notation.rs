//! Reads the three spellings of a Larger than Life rule that Golly knows, and Catagolue's.
//!
//! | Spelling | Example | Notes |
//! |---|---|---|
//! | With an M | `R5,C0,M1,S34..58,B34..45,NM` | S and B are one span each |
//! | Kellie Evans's | `5,34,45,34,58` | The same rule: its range, the span of B and the span of S |
//! | Catagolue's | `r5b34t45s34t58` | The same again. `g4` in front would give it four states. |
//! | HROT | `R2,C0,S5,7-9,B7-8,NN` | S and B are lists, and the middle cell does not count |
//!
//! R is the range, and C the number of states, where 0 and 1 mean 2. M is 1 if a cell counts itself. S and B are
//! the counts at which a cell survives and is born. N is the neighbourhood, which is Moore's if it is left out.

use std::iter::Peekable;
use std::ops::RangeInclusive;
use std::str::Split;

use super::count_set::CountSet;
use super::neighbourhood::{NeighbourhoodShape, WideNeighbourhood};
use super::neighbourhood_notation;

/// Golly reads no longer rule.
const MAX_LENGTH: usize = 1999;

const EXPECTED: &str =
    "a Larger than Life rule is written as R5,C0,M1,S34..58,B34..45,NM, 5,34,45,34,58 or R2,C0,S5,7-9,B7-8";

/// What a rule's text says, once it has been checked.
pub struct WrittenRule {
    /// The rule as Golly writes it.
    pub name: String,
    pub states: u16,
    pub neighbourhood: WideNeighbourhood,
    /// Whether the text has `M1`.
    pub counts_middle: bool,
    pub survival: CountSet,
    pub birth: CountSet,
}

/// None unless the text is in Catagolue's spelling.
pub fn expand_catagolue_spelling(text: &str) -> Option<String> {
    let text = text.to_ascii_lowercase();
    let letters = text.replace(|character: char| character.is_ascii_digit(), "");
    let numbers: Vec<&str> = text.split(|character: char| !character.is_ascii_digit()).collect();
    let (states, spans) = match (letters.as_str(), &numbers[..]) {
        ("rbtst", ["", spans @ ..]) => ("0", spans),
        ("grbtst", ["", states, spans @ ..]) => (*states, spans),
        _ => return None,
    };
    let [range, least_birth, most_birth, least_survival, most_survival] = spans else { return None };
    if states.is_empty() || spans.contains(&"") {
        return None;
    }
    Some(format!("R{range},C{states},M1,S{least_survival}..{most_survival},B{least_birth}..{most_birth},NM"))
}

pub fn parse(text: &str) -> Result<WrittenRule, String> {
    if text.len() > MAX_LENGTH {
        return Err(format!("a Larger than Life rule has at most {MAX_LENGTH} characters"));
    }
    let mut text = expand_catagolue_spelling(text).unwrap_or(text.trim_end_matches(',').to_ascii_uppercase());
    if !text.starts_with('R') {
        text = expand_evans_spelling(&text)?;
    }
    let (field_text, neighbourhood_text) = text.split_once(",N").unwrap_or((&text, "M"));
    let fields = RuleFields::parse(field_text)?;
    let neighbourhood = neighbourhood_notation::parse(neighbourhood_text, fields.range, fields.states)?;

    let counts_middle = fields.counts_middle == Some(true);
    let own_count = i64::from(counts_middle);
    let greatest = neighbourhood.greatest_count() + own_count;
    let survival = checked_set('S', &fields.survival, own_count..=greatest)?;
    let birth = checked_set('B', &fields.birth, 0..=greatest)?;
    if birth.contains(0) && fields.states > 2 {
        return Err("Larger than Life has B0 only with two states".into());
    }

    let mut name = format!("R{},C{}", fields.range, if fields.states > 2 { fields.states } else { 0 });
    let has_m = fields.counts_middle.is_some();
    if has_m {
        let dotted = |span: &RangeInclusive<i64>| format!("{}..{}", span.start(), span.end());
        name += &format!(",M{own_count},S{},B{}", dotted(&fields.survival[0]), dotted(&fields.birth[0]));
    } else {
        name += &format!(",S{survival},B{birth}");
    }
    if has_m || neighbourhood.shape != NeighbourhoodShape::Moore {
        name += &format!(",N{neighbourhood_text}");
    }
    Ok(WrittenRule { name, states: fields.states, neighbourhood, counts_middle, survival, birth })
}

fn expand_evans_spelling(text: &str) -> Result<String, String> {
    let numbers = text.split(',').map(parse_number).collect::<Result<Vec<_>, _>>()?;
    let [range, b_min, b_max, s_min, s_max] = numbers[..] else {
        return Err(EXPECTED.into());
    };
    Ok(format!("R{range},C0,M1,S{s_min}..{s_max},B{b_min}..{b_max},NM"))
}

fn parse_number(text: &str) -> Result<i64, String> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(EXPECTED.into());
    }
    // A number that is too large to hold will be refused as over its limit, which is the more helpful message.
    Ok(text.parse().unwrap_or(i64::MAX))
}

fn checked_set(
    letter: char,
    spans: &[RangeInclusive<i64>],
    allowed: RangeInclusive<i64>,
) -> Result<CountSet, String> {
    for span in spans {
        if !allowed.contains(span.start()) || !allowed.contains(span.end()) {
            let (least, greatest) = allowed.into_inner();
            return Err(format!(
                "in this neighbourhood the counts of {letter} go from {least} to {greatest}"
            ));
        }
        if span.is_empty() {
            let (start, end) = span.clone().into_inner();
            return Err(format!("in {letter}, the span from {start} to {end} runs backwards"));
        }
    }
    Ok(CountSet::new(spans.to_vec()))
}

/// The fields before the N. Their limits depend on the neighbourhood, so they are not all checked yet.
struct RuleFields {
    range: i64,
    states: u16,
    /// This is `None` in the HROT spelling, which has no M.
    counts_middle: Option<bool>,
    survival: Vec<RangeInclusive<i64>>,
    birth: Vec<RangeInclusive<i64>>,
}

impl RuleFields {
    fn parse(text: &str) -> Result<Self, String> {
        let mut reader = FieldReader(text.split(',').peekable());
        let range = parse_number(reader.required('R')?)?;
        let states = match parse_number(reader.required('C')?)? {
            states @ ..=256 => states.max(2) as u16,
            _ => return Err("C, the number of states, is at most 256".into()),
        };
        let counts_middle = match reader.optional('M').map(parse_number).transpose()? {
            None => None,
            Some(0) => Some(false),
            Some(1) => Some(true),
            Some(_) => return Err("M is 1 if the middle cell counts, and otherwise 0".into()),
        };
        let read_spans =
            if counts_middle.is_some() { FieldReader::dotted_span } else { FieldReader::span_list };
        let survival = read_spans(&mut reader, 'S')?;
        let birth = read_spans(&mut reader, 'B')?;
        if !reader.is_at_end() {
            return Err(EXPECTED.into());
        }
        Ok(Self { range, states, counts_middle, survival, birth })
    }
}

/// Goes through the pieces of text between commas.
struct FieldReader<'a>(Peekable<Split<'a, char>>);

impl<'a> FieldReader<'a> {
    /// Takes the next field if it starts with `letter`, and returns the rest of it.
    fn optional(&mut self, letter: char) -> Option<&'a str> {
        let field = self.0.next_if(|field| field.starts_with(letter))?;
        Some(&field[1..])
    }

    fn required(&mut self, letter: char) -> Result<&'a str, String> {
        self.optional(letter).ok_or_else(|| format!("its {letter} is missing or out of place; {EXPECTED}"))
    }

    fn is_at_end(&mut self) -> bool {
        self.0.peek().is_none()
    }

    /// Reads the likes of `S34..58`.
    fn dotted_span(&mut self, letter: char) -> Result<Vec<RangeInclusive<i64>>, String> {
        let Some((start, end)) = self.required(letter)?.split_once("..") else {
            return Err(format!("after an M, {letter} is one span such as {letter}2..3"));
        };
        Ok(vec![parse_number(start)?..=parse_number(end)?])
    }

    /// Reads the likes of `S5,7-9`, or `S` alone.
    fn span_list(&mut self, letter: char) -> Result<Vec<RangeInclusive<i64>>, String> {
        let first = self.required(letter)?;
        if first.is_empty() {
            return Ok(Vec::new());
        }
        if first.contains("..") {
            return Err("a rule with spans such as 2..3 needs M0 or M1 after its C".into());
        }
        let mut spans = vec![parse_dashed_span(first)?];
        while let Some(field) = self.0.next_if(|field| field.starts_with(|c: char| c.is_ascii_digit())) {
            spans.push(parse_dashed_span(field)?);
        }
        Ok(spans)
    }
}

/// Reads `7-9`, or `5` alone.
fn parse_dashed_span(text: &str) -> Result<RangeInclusive<i64>, String> {
    let (start, end) = text.split_once('-').unwrap_or((text, text));
    Ok(parse_number(start)?..=parse_number(end)?)
}
