//! What a family of rules must say about each of its rules.
//!
//! A family holds rules that a [`BlockRule`] cannot, because their cells have more states or see further.

use std::panic::RefUnwindSafe;

use super::block::BlockRule;
use super::step::ByteRule;

/// How one state is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateStyle {
    /// Red, green and blue.
    pub colour: [u8; 3],
    pub name: Option<String>,
}

/// One rule of a family. Two rules are the same if they have the same name and the same rule file.
pub trait Family: Send + Sync + RefUnwindSafe {
    /// The rule as Golly writes it.
    fn name(&self) -> &str;

    /// The number of cell states, the dead one included: 2 to 256.
    fn states(&self) -> u16;

    /// How the cells step.
    fn byte_rule(&'static self) -> ByteRule;

    /// A style for each state. Without styles, state 1 is alive and those above it are dying.
    fn state_styles(&self) -> Option<&[StateStyle]> {
        None
    }

    /// The text of the rule file that defines the rule, if the name alone does not. Saved patterns carry this.
    fn rule_file_text(&self) -> Option<&str> {
        None
    }

    /// If the odd states are alive and the others are markings, the two-state rule that the live cells follow.
    fn base_rule(&self) -> Option<BlockRule> {
        None
    }

    /// The state, if there is one, that never lives and that kills the live cells beside it.
    fn wall_state(&self) -> Option<u8> {
        None
    }

    fn is_hexagonal(&self) -> bool {
        false
    }

    /// Whether a cell's neighbourhood is upside down where its coordinates have an odd sum.
    fn is_triangular(&self) -> bool {
        false
    }
}
