//! The public [`Rule`], and the questions that the rest of the crate may ask of one.

use std::fmt;

use super::block::BlockRule;
use super::family::{Family, StateStyle};
use super::interned::Interned;
use super::state_mapping::StateMapping;
use super::step::{ByteRule, StepFunction};
use crate::life::cells::lattice::Lattice;

/// A cellular automaton rule: Life-like, Generations, isotropic non-totalistic, hexagonal, von Neumann, MAP, Wolfram,
/// History, Super, Larger than Life or a rule table.
///
/// Parse one from any usual spelling, such as `B3/S23`, `23/3`, `345/2/4`, `B2-a/S12` or `highlife`.
/// It displays as Golly writes it, or in letters if it is hexagonal and non-totalistic. The default is Conway's Life.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule(Definition);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Definition {
    Block(BlockRule),
    Family(Interned),
}

/// Making a rule, and writing it down.
impl Rule {
    /// Conway's Life, B3/S23.
    pub(crate) const LIFE: Self = Self::from_block_rule(BlockRule::LIFE);

    pub(crate) const fn from_block_rule(block_rule: BlockRule) -> Self {
        Self(Definition::Block(block_rule))
    }

    pub(super) fn from_family(family: Box<dyn Family>) -> Self {
        Self::from_interned(Interned::new(family))
    }

    pub(super) fn from_interned(interned: Interned) -> Self {
        Self(Definition::Family(interned))
    }

    fn family(&self) -> Option<&'static dyn Family> {
        match self.0 {
            Definition::Block(_) => None,
            Definition::Family(interned) => Some(interned.family()),
        }
    }

    /// The name that a file should have. This is the displayed name wherever Golly can read that.
    pub(crate) fn name_for_golly(&self) -> String {
        match self.0 {
            Definition::Block(block_rule) => block_rule.name_for_golly(),
            Definition::Family(interned) => interned.family().name().to_string(),
        }
    }

    /// The text of the `.rule` file that defines the rule, if one does.
    pub(crate) fn rule_file_text(&self) -> Option<&'static str> {
        self.family()?.rule_file_text()
    }
}

/// How cells step.
impl Rule {
    pub(crate) fn lattice(&self) -> Lattice {
        if self.is_hexagonal() {
            Lattice::Hexagonal
        } else if self.is_triangular() {
            Lattice::Triangular
        } else {
            Lattice::Square
        }
    }

    /// What an engine needs in order to run the rule.
    pub(crate) fn step_function(&self) -> StepFunction {
        match self.0 {
            Definition::Block(block_rule) => StepFunction::Bits(block_rule),
            Definition::Family(interned) => StepFunction::Bytes(interned.family().byte_rule()),
        }
    }

    /// The table of the 3x3 block, if that is all there is to the rule.
    pub(crate) fn block_rule(&self) -> Option<BlockRule> {
        match self.0 {
            Definition::Block(block_rule) => Some(block_rule),
            Definition::Family(_) => None,
        }
    }

    /// The table of the 3x3 block that live cells follow, whether or not the rule adds markings to it.
    pub(crate) fn live_cell_rule(&self) -> Option<BlockRule> {
        match self.0 {
            Definition::Block(block_rule) => Some(block_rule),
            Definition::Family(interned) => interned.family().base_rule(),
        }
    }

    /// The same rule without its markings, if it has any. Only the world's view of its live cells needs this.
    pub(crate) fn base_rule(&self) -> Option<Self> {
        self.family()?.base_rule().map(Self::from_block_rule)
    }

    /// Whether the rule is stepped by a [`ByteRule::LongRange`], which HashLife and the seams of a board cannot run.
    pub(crate) fn is_long_range(&self) -> bool {
        matches!(self.step_function(), StepFunction::Bytes(ByteRule::LongRange(_)))
    }

    /// How far a cell sees along each axis, which is also the farthest that a pattern can spread in one generation.
    pub(crate) fn range(&self) -> u32 {
        match self.step_function() {
            StepFunction::Bytes(ByteRule::LongRange(rule)) => rule.range() as u32,
            _ => 1,
        }
    }

    /// The shortest side that a board may have. For a long-range rule that is twice the range, as in Golly.
    pub(crate) fn min_board_side(&self) -> u32 {
        if self.is_long_range() { 2 * self.range() } else { 1 }
    }

    /// Whether cells step differently from even and from odd generations. A B0 rule does not do so itself, but
    /// [the rule that is run in its place](Self::against_its_background) on the open plane may.
    pub(crate) fn alternates(&self) -> bool {
        match self.step_function() {
            StepFunction::Bits(_) => false,
            StepFunction::Bytes(byte_rule) => byte_rule.alternates(),
        }
    }

    /// Whether empty space comes alive (B0).
    pub(crate) fn fills_empty_space(&self) -> bool {
        match self.step_function() {
            StepFunction::Bits(block_rule) => block_rule.fills_empty_space(),
            StepFunction::Bytes(byte_rule) => byte_rule.fills_empty_space(),
        }
    }
}

/// What the states mean.
impl Rule {
    /// The number of cell states, the dead one included: 2 to 256.
    pub(crate) fn states(&self) -> u16 {
        match self.0 {
            Definition::Block(block_rule) => block_rule.states(),
            Definition::Family(interned) => interned.family().states(),
        }
    }

    pub(crate) fn highest_state(&self) -> u8 {
        (self.states() - 1) as u8
    }

    /// The cells of a soup are in any state from 1 to this.
    pub(crate) fn highest_soup_state(&self) -> u8 {
        // Nothing says which states of a rule table matter, and under most tables state 1 alone does nothing.
        if self.has_births_and_deaths() { 1 } else { self.highest_state() }
    }

    /// Whether the odd states are alive and the even ones only mark dead cells, as under History and Super.
    pub(crate) fn has_markings(&self) -> bool {
        self.family().is_some_and(|family| family.base_rule().is_some())
    }

    /// Whether there are states above 1 through which a cell fades away, as under a Generations rule.
    pub(crate) fn has_dying_states(&self) -> bool {
        self.states() > 2 && self.state_styles().is_none()
    }

    /// Whether cells can be said to be born and to die. Under a rule table they only change state.
    pub(crate) fn has_births_and_deaths(&self) -> bool {
        self.rule_file_text().is_none()
    }

    /// Whether a cell in this state counts as population: it is neither dead nor only a marking.
    pub(crate) fn is_live(&self, state: u8) -> bool {
        self.without_marking(state) != 0
    }

    /// The state that a cell would have if the rule had no markings.
    pub(crate) fn without_marking(&self, state: u8) -> u8 {
        if self.has_markings() { state % 2 } else { state }
    }

    /// The state, if there is one, that never lives and that kills the live cells beside it.
    pub(crate) fn wall_state(&self) -> Option<u8> {
        self.family()?.wall_state()
    }

    /// The colour and name of each state, if the rule has its own.
    pub(crate) fn state_styles(&self) -> Option<&'static [StateStyle]> {
        self.family()?.state_styles()
    }

    pub(crate) fn state_name(&self, state: u8) -> Option<&'static str> {
        let Some(styles) = self.state_styles() else {
            return Some(match state {
                0 => "empty",
                1 => "alive",
                _ => "dying",
            });
        };
        styles.get(usize::from(state))?.name.as_deref()
    }

    /// Whether a state of this rule means the same under `other`.
    pub(crate) fn shares_state_with(&self, other: Self, state: u8) -> bool {
        *self == other || (self.has_markings() && other.has_markings() && state <= other.highest_state())
    }

    /// What should become of a pattern's states when `other` replaces this rule.
    pub(crate) fn state_mapping_to(&self, other: Self) -> StateMapping {
        if self.has_markings() && !other.has_markings() {
            return StateMapping::OddAsAlive;
        }
        if self.has_markings() && self.states() > other.states() {
            // The live states of Super that History lacks must stay alive.
            return StateMapping::KeepBelowElseOddAsAlive(other.states());
        }
        if self.has_dying_states() && other.has_markings() {
            // Dying cells must not come back to life, or turn into walls.
            return StateMapping::KeepBelow(2);
        }
        StateMapping::KeepBelow(other.states())
    }
}

/// The shape of the cells.
impl Rule {
    pub(crate) fn is_hexagonal(&self) -> bool {
        match self.0 {
            Definition::Block(block_rule) => block_rule.is_hexagonal(),
            Definition::Family(interned) => interned.family().is_hexagonal(),
        }
    }

    /// Whether a cell's neighbourhood is upside down where its coordinates have an odd sum.
    pub(crate) fn is_triangular(&self) -> bool {
        self.family().is_some_and(|family| family.is_triangular())
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Definition::Block(block_rule) => f.pad(&block_rule.name()),
            Definition::Family(interned) => f.pad(interned.family().name()),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
