//! The range of isotropic rules that agree with a rule wherever some pattern puts it to the test.

use super::hensel::turns_and_mirror_images;
use super::neighbourhood::Neighbourhood;
use super::rule::BlockRule;
use crate::life::rules::block3x3::{BLOCK_COUNT, Block3x3};

impl BlockRule {
    /// The rules with the fewest and with the most births and survivals that treat the `used` blocks as this one does.
    /// None unless this rule is isotropic, and has all eight neighbours.
    pub fn range_for(&self, used: impl IntoIterator<Item = Block3x3>) -> Option<[Self; 2]> {
        if self.neighbourhood() != Neighbourhood::Moore || !self.is_isotropic() {
            return None;
        }
        let mut is_used = [false; BLOCK_COUNT as usize];
        for block in used.into_iter().flat_map(turns_and_mirror_images) {
            is_used[usize::from(block)] = true;
        }
        let rule_where_unused_blocks = |live: bool| {
            let lives = |block| if is_used[usize::from(block)] { self.lives(block) } else { live };
            Self::from_fn(Neighbourhood::Moore, self.states(), &lives)
        };
        Some([rule_where_unused_blocks(false), rule_where_unused_blocks(true)])
    }
}
