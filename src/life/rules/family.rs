//! Rules that a table of 512 bits cannot hold. Their cells are bytes.
//!
//! A family says how it is spelt, what its states are and how cells step. The engines, the files and the window
//! ask nothing else of it, so a new one is a module here and a line in [`PARSERS`].

use std::panic::RefUnwindSafe;

pub(super) use super::interned::Interned;
pub use super::marked::WALL;
pub use super::table::RuleFile;
pub(super) use super::{Patch, Phase, Range1Rule};

use super::{BlockRule, ByteRule, Rule, Stepper, larger, marked, table};

/// Gives None for text that is not in its family's notation, and the reason if it is but cannot be run.
type Parser = fn(&str) -> Option<Result<Rule, String>>;

const PARSERS: &[Parser] = &[marked::parse, larger::parse, table::parse];

pub(super) fn parse(text: &str) -> Option<Result<Rule, String>> {
    PARSERS.iter().find_map(|parse| parse(text))
}

/// How one state is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateLook {
    pub colour: [u8; 3],
    pub name: Option<String>,
}

/// One rule of a family. [`Rule::from_family`] makes it a rule.
pub trait Family: Send + Sync + RefUnwindSafe {
    /// As Golly writes it.
    fn name(&self) -> &str;

    /// From 2 to 256, the dead one included.
    fn states(&self) -> u16;

    fn stepper(&self) -> Stepper<'_>;

    /// One for each state. None if state 1 is alive and those above it are dying, as in a Generations rule.
    fn looks(&self) -> Option<&[StateLook]> {
        None
    }

    /// The rule file that defines it, if its name alone does not. Saved patterns carry this.
    fn rule_file(&self) -> Option<&str> {
        None
    }

    /// If its odd states are alive and the rest are markings, the two-state rule that they follow.
    fn base_rule(&self) -> Option<BlockRule> {
        None
    }

    fn wall_state(&self) -> Option<u8> {
        None
    }

    fn byte_rule(&'static self) -> ByteRule {
        match self.stepper() {
            Stepper::Range1(rule) => ByteRule::Range1(rule),
            Stepper::LongRange(rule) => ByteRule::LongRange(rule),
        }
    }

    /// Whether it steps differently from even and from odd generations.
    fn alternates(&self) -> bool {
        false
    }

    fn is_hexagonal(&self) -> bool {
        false
    }

    /// Whether a cell's neighbourhood is upside down where its coordinates have an odd sum.
    fn is_triangular(&self) -> bool {
        false
    }

    /// The cells of a soup are in any state from 1 to this.
    fn highest_soup_state(&self) -> u8 {
        1
    }
}
