//! Questions that belong to [`BlockRule`], for callers that hold only a [`Rule`].

use super::{Block3x3, BlockRule, ByteRule, Family, LongRangeRule, Range1Rule, Rule};

pub enum Stepper {
    Range1(&'static dyn Range1Rule),
    LongRange(&'static dyn LongRangeRule),
}

impl Stepper {
    pub fn fills_empty_space(&self) -> bool {
        matches!(*self, Self::Range1(rule) if ByteRule::Range1(rule).fills_empty_space())
    }
}

impl dyn Family {
    pub fn stepper(&'static self) -> Stepper {
        match self.byte_rule() {
            ByteRule::Range1(rule) => Stepper::Range1(rule),
            ByteRule::LongRange(rule) => Stepper::LongRange(rule),
        }
    }

    pub fn alternates(&'static self) -> bool {
        self.byte_rule().alternates()
    }

    pub fn highest_soup_state(&self) -> u8 {
        if self.rule_file().is_some() { (self.states() - 1) as u8 } else { 1 }
    }
}

impl Rule {
    fn table(&self) -> BlockRule {
        self.block_rule().expect("only a block rule has a table")
    }

    pub(crate) fn lives(&self, block: Block3x3) -> bool {
        self.table().lives(block)
    }

    pub(crate) fn next_state(&self, state: u8, block: Block3x3) -> u8 {
        self.table().next_state(state, block)
    }

    pub(crate) fn neighbours_in(&self, block: Block3x3) -> u32 {
        self.table().neighbours_in(block)
    }

    pub(crate) fn by_count(&self) -> Option<[[bool; 2]; 10]> {
        self.table().by_count()
    }

    pub(crate) fn is_isotropic(&self) -> bool {
        self.block_rule().is_some_and(|block_rule| block_rule.is_isotropic())
    }
}
