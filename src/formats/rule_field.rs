//! A rule as files write it, with Golly's suffix for a bounded board.

use crate::geom::Size;
use crate::life::{Edges, MAX_SIDE, Rule, RuleError, Topology};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleField {
    pub rule: Rule,
    pub topology: Topology,
    /// Whether this is a History or Super rule, in which odd states are alive and the rest are markings.
    pub has_markings: bool,
}

impl RuleField {
    pub fn parse(text: &str) -> Result<Self, RuleError> {
        let name = text.split(':').next().unwrap_or(text).trim();
        let plain = ["history", "super"].iter().find_map(|suffix| {
            let (plain, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
            end.eq_ignore_ascii_case(suffix).then_some(plain)
        });
        Ok(Self {
            rule: Rule::parse(plain.unwrap_or(name))?,
            topology: topology(text)?,
            has_markings: plain.is_some(),
        })
    }

    pub fn spell(rule: Rule, topology: Topology) -> String {
        match topology {
            Topology::Open => rule.to_string(),
            Topology::Dead(size) => format!("{rule}:P{},{}", size.width, size.height),
            Topology::Wrap(size) => format!("{rule}:T{},{}", size.width, size.height),
        }
    }
}

/// The rule in "B36/S23 (HighLife)".
pub fn without_aside(text: &str) -> &str {
    text.split_once(" (").map_or(text, |(rule, _)| rule)
}

/// Whether some text is a sentence or nothing, and not a rule, even one that is misspelt or cannot be run.
/// Names have one word or capitals, and notations have digits beside a slash or a comma.
pub fn is_prose(text: &str) -> bool {
    let words = || text.split_whitespace();
    let is_notation = |word: &str| word.contains(['/', ',']) && word.contains(|c: char| c.is_ascii_digit());
    let has_small_word = words().skip(1).any(|word| word.len() > 1 && word.chars().all(char::is_lowercase));
    let first_word = words().next().unwrap_or("").trim_end_matches([',', ';']);
    let names_rule = [without_aside(text), first_word].iter().any(|name| RuleField::parse(name).is_ok());
    text.is_empty() || (has_small_word && !names_rule && !words().any(is_notation))
}

pub fn topology(field: &str) -> Result<Topology, RuleError> {
    let Some((_, suffix)) = field.split_once(':') else { return Ok(Topology::Open) };
    let refuse = |reason: &str| Err(RuleError::new(field, reason));
    let mut letters = suffix.trim().chars();
    let edges = match letters.next().map(|letter| letter.to_ascii_uppercase()) {
        None => return Ok(Topology::Open),
        Some('P') => Edges::Dead,
        Some('T') => Edges::Wrap,
        Some('K') => return refuse("Klein bottles are not supported"),
        Some('C') => return refuse("cross-surfaces are not supported"),
        Some('S') => return refuse("spheres are not supported"),
        _ => return refuse("expected a board such as :P320,200 or :T320,200"),
    };
    let sides = letters.as_str();
    if sides.contains(['+', '-']) {
        return refuse("shifted edges are not supported");
    }
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    match [width, height].map(|side| side.trim().parse::<u32>()) {
        [Ok(0), Ok(0)] => Ok(Topology::Open),
        [Ok(0), _] | [_, Ok(0)] => refuse("boards with an infinite side are not supported"),
        [Ok(width @ ..=MAX_SIDE), Ok(height @ ..=MAX_SIDE)] => {
            Ok(Topology::new(edges, Size::new(width, height)))
        }
        _ => refuse(&format!("each side of a board must be 1 to {MAX_SIDE}")),
    }
}
