//! Rules under which empty space comes alive (B0), on a plane with no end.
//!
//! As in Golly, a cell is shown where it *differs from the background*, so that there are finitely many. The
//! background either stays alive, which is just another rule, or is alive in every second generation.

use super::{Family, Phase, Range1Rule, Stepper};
use crate::life::rules::{BLOCK_COUNT, Block3x3, BlockRule, Rule};

const FULL: Block3x3 = BLOCK_COUNT - 1;

impl Rule {
    /// What is run in the place of a two-state B0 rule, where there is no board for it to fill.
    pub(crate) fn against_its_background(self) -> Option<Self> {
        let rule = self.block_rule().filter(|rule| rule.states() == 2)?;
        Some(match rule.lives(FULL) {
            true => Self::from_block_rule(BlockRule::from_fn(rule.neighbourhood(), 2, &|block| {
                !rule.lives(!block & FULL)
            })),
            false => Self::from_family(Strobing { name: self.for_golly(), rule }),
        })
    }
}

struct Strobing {
    name: String,
    rule: BlockRule,
}

impl Family for Strobing {
    fn name(&self) -> &str {
        &self.name
    }

    fn states(&self) -> u16 {
        2
    }

    fn stepper(&self) -> Stepper<'_> {
        Stepper::Range1(self)
    }

    fn alternates(&self) -> bool {
        true
    }
}

impl Range1Rule for Strobing {
    fn alternates(&self) -> bool {
        true
    }

    #[inline(always)]
    fn next(&self, block: [u8; 9], phase: Phase) -> u8 {
        let shown = super::step::odd_cells(block);
        u8::from(match phase {
            Phase::Even => !self.rule.lives(shown),
            Phase::Odd => self.rule.lives(!shown & FULL),
        })
    }
}
