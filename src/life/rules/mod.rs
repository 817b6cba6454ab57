//! Rules: what becomes of a cell, given those round it.

pub mod as_text;
mod block;
mod family;
mod interned;
mod larger;
mod marked;
mod named;
mod rule;
mod state_mapping;
mod step;
mod strobing;
mod superseded;
mod table;
#[cfg(test)]
mod tests;

pub use block::BlockRule;
use block::{hensel, hexagonal};
pub use family::{Family, RuleFile, StateLook, WALL};
pub use named::{NAMED_RULES, NamedRule, bare_name};
pub use rule::Rule;
pub use state_mapping::StateMapping;
pub use step::{ByteRule, LongRangeRule, Patch, Phase, Range1Rule, StepFunction, Stepper};

/// A 3x3 block of cells. Bit `3 * row + column` is set where a cell is alive.
pub type Block3x3 = u16;

const CENTRE: Block3x3 = 1 << 4;
const BLOCK_COUNT: Block3x3 = 512;

/// Which of the eight surrounding cells count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Neighbourhood {
    Moore,
    /// All but north-east and south-west.
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    fn mask(self) -> Block3x3 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    /// The letters for `count` neighbours in alphabetical order, each with all the arrangements that it names.
    fn letters(self, count: u32) -> Vec<(char, Vec<Block3x3>)> {
        match self {
            Self::Moore => hensel::letters(count)
                .map(|(letter, block)| (letter, hensel::images(block).collect()))
                .collect(),
            Self::Hexagonal => hexagonal::letters(count),
            Self::VonNeumann => Vec::new(),
        }
    }
}

/// Why some text is not a rule that can be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot run the rule \"{text}\": {reason}")]
pub struct RuleError {
    text: String,
    reason: String,
}

impl RuleError {
    pub(crate) fn new(text: &str, reason: impl Into<String>) -> Self {
        Self { text: text.chars().filter(|c| !c.is_control()).take(60).collect(), reason: reason.into() }
    }

    pub(crate) fn and(self, further_reason: &str) -> Self {
        Self { reason: format!("{}; {further_reason}", self.reason), ..self }
    }
}
