//! Rules that one of Golly's `.rule` files defines, by a table of transitions or by a decision tree.
//!
//! A table is grown into a tree too, which takes one lookup for each neighbour. Where that tree would be too
//! large, the transitions are matched 64 at a time instead.

mod compiler;
mod decision_tree;
mod file;
mod matcher;
mod neighbourhood;
mod state_set;
mod styles;
#[cfg(test)]
mod tests;
mod transitions;

use std::panic::RefUnwindSafe;
use std::sync::OnceLock;

pub use file::RuleFile;

use super::{Family, Range1Rule, StateLook, Stepper};
use crate::life::Rule;

const BUILT_IN: [(&str, &str); 3] = [
    ("WireWorld", include_str!("../../../../assets/rules/WireWorld.rule")),
    ("Langtons-Ant", include_str!("../../../../assets/rules/Langtons-Ant.rule")),
    ("Langtons-Loops", include_str!("../../../../assets/rules/Langtons-Loops.rule")),
];

/// Knows only the built-in tables. Any other name needs its [`RuleFile`].
pub fn parse(text: &str) -> Option<Result<Rule, String>> {
    static COMPILED: [OnceLock<Result<Rule, String>>; BUILT_IN.len()] = [const { OnceLock::new() }; _];
    let index = BUILT_IN.iter().position(|(name, _)| *name == text)?;
    let compile = || RuleFile::parse(BUILT_IN[index].1, 1).compile(text).map_err(|fault| fault.to_string());
    Some(COMPILED[index].get_or_init(compile).clone())
}

/// Why a rule file cannot be run.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct Fault {
    line: usize,
    reason: String,
}

impl Fault {
    fn at(line: usize, reason: impl Into<String>) -> Self {
        Self { line, reason: reason.into() }
    }
}

struct FileRule {
    name: String,
    text: String,
    /// One for each state.
    looks: Vec<StateLook>,
    is_hexagonal: bool,
    stepper: Box<dyn Range1Rule + Send + Sync + RefUnwindSafe>,
}

impl Family for FileRule {
    fn name(&self) -> &str {
        &self.name
    }

    fn states(&self) -> u16 {
        self.looks.len() as u16
    }

    fn stepper(&self) -> Stepper<'_> {
        Stepper::Range1(&*self.stepper)
    }

    fn looks(&self) -> Option<&[StateLook]> {
        Some(&self.looks)
    }

    fn rule_file(&self) -> Option<&str> {
        Some(&self.text)
    }

    fn is_hexagonal(&self) -> bool {
        self.is_hexagonal
    }

    /// Nothing says which states matter, and under most tables state 1 alone does nothing.
    fn highest_soup_state(&self) -> u8 {
        (self.looks.len() - 1) as u8
    }
}
