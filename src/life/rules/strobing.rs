//! Runs rules under which empty space comes alive (B0) on the open plane.
//!
//! Under B0 one step brings infinitely many cells to life. Yet far from the pattern all cells still do the same
//! thing, so there is a uniform *background*, and only finitely many cells differ from it. As in Golly, those are
//! the cells that are stored and shown. What the background does next depends on whether a cell survives when all
//! its neighbours are alive (S8):
//!
//! ```text
//! generation       0      1      2      3
//! with S8        alive  alive  alive  alive    (it is taken to be alive from the start)
//! without S8     dead   alive  dead   alive
//! ```
//!
//! Where the background is alive, the stored cells are the negative of the true ones. So a step must negate the
//! block that it reads if the background is alive before the step, and negate its answer if the background is
//! alive after it.
//!
//! - With S8, every step does both. That is simply another block rule, which has no B0.
//! - Without S8, a step from an even generation negates its answer, and one from an odd generation negates its
//!   block. Those are two rules in turn, which is what a [`StrobingRule`] runs.

use super::block::BlockRule;
use super::block3x3::{FULL_BLOCK, odd_cells};
use super::family::Family;
use super::rule::Rule;
use super::step::{ByteRule, Phase, Range1Rule};

impl Rule {
    /// What is run in the place of a B0 rule on the open plane. Only a two-state block rule has such a stand-in.
    pub(crate) fn b0_stand_in(self) -> Option<Self> {
        let b0_rule = self.block_rule()?;
        if b0_rule.states() != 2 {
            return None;
        }
        if b0_rule.keeps_full_space() {
            return Some(Self::from_block_rule(b0_rule.negative()));
        }
        Some(Self::from_family(Box::new(StrobingRule { name: b0_rule.name_for_golly(), b0_rule })))
    }
}

/// Steps the cells that differ from a background that is alive in every odd generation.
struct StrobingRule {
    name: String,
    b0_rule: BlockRule,
}

impl Family for StrobingRule {
    fn name(&self) -> &str {
        &self.name
    }

    fn states(&self) -> u16 {
        2
    }

    fn byte_rule(&'static self) -> ByteRule {
        ByteRule::Range1(self)
    }
}

impl Range1Rule for StrobingRule {
    #[inline(always)]
    fn next(&self, block: [u8; 9], phase: Phase) -> u8 {
        let stored = odd_cells(block);
        let differs_from_background = match phase {
            Phase::Even => !self.b0_rule.lives(stored),
            Phase::Odd => self.b0_rule.lives(stored ^ FULL_BLOCK),
        };
        u8::from(differs_from_background)
    }

    fn alternates(&self) -> bool {
        true
    }
}
