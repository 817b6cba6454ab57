//! All that related trees share behind one lock, and the choice of the forest in which a jump runs.

use super::bit_base_case::BitBaseCase;
use super::bit_leaf::{BitNodes, BitPlane};
use super::byte_forest::ByteForest;
use super::byte_leaf::ByteBaseCase;
use super::forest::{Forest, RegisteredRoot};
use super::jump::{JumpError, JumpMemory};
use super::quad::Root;
use crate::life::engines::budget::Budget;
use crate::life::engines::stepping::PreparedRule;
use crate::life::rules::{ByteRule, Phase, Rule};

/// The rule of a jump.
#[derive(Clone, Copy)]
pub struct JumpRule<'a> {
    pub rule: Rule,
    /// The same rule, made ready to run. A long-range rule cannot jump, since its cells see beyond a quad's margin.
    pub stepping: &'a PreparedRule,
    /// The phase of the generation that the jump starts from.
    pub phase: Phase,
}

pub struct SharedForest {
    /// The trees are always here, and so are the results of a rule that has a SIMD kernel.
    pub bit_forest: Forest<BitPlane>,
    /// The results of a rule that steps bytes are here.
    byte_forest: Option<ByteForest>,
    /// The rule and the phase of the last jump, for which the results hold.
    results_hold_for: Option<(Rule, Phase)>,
}

impl SharedForest {
    pub fn new(nodes: BitNodes) -> Self {
        Self { bit_forest: Forest::new(nodes), byte_forest: None, results_hold_for: None }
    }

    pub fn bytes(&self) -> u64 {
        let byte_forest_bytes = self.byte_forest.as_ref().map_or(0, ByteForest::bytes);
        self.bit_forest.bytes().saturating_add(byte_forest_bytes)
    }

    /// Frees everything but the nodes of the living trees.
    pub fn keep_only_trees(&mut self) {
        self.byte_forest = None;
        self.bit_forest.keep_only_trees();
    }

    pub fn jump(
        &mut self,
        start: &RegisteredRoot,
        jump_rule: JumpRule,
        generations: u64,
        budget: &mut Budget,
        memory: JumpMemory,
    ) -> Result<Root, JumpError> {
        let JumpRule { rule, stepping, phase } = jump_rule;
        if self.results_hold_for != Some((rule, phase)) {
            self.results_hold_for = Some((rule, phase));
            self.bit_forest.results = Vec::new();
            self.byte_forest = None;
        }
        match stepping {
            PreparedRule::Bits(kernel) => {
                let base_case = BitBaseCase { kernel, states: rule.states() };
                self.bit_forest.jump(start, &base_case, generations, budget, memory)
            }
            PreparedRule::Bytes(ByteRule::LongRange(_)) => Err(JumpError::OutOfMemory),
            PreparedRule::Bytes(ByteRule::Range1(range1_rule)) => {
                let base_case = ByteBaseCase { rule: *range1_rule, phase };
                let byte_forest = self.byte_forest.get_or_insert_with(ByteForest::new);
                byte_forest.jump(&mut self.bit_forest, start, &base_case, generations, budget, memory)
            }
        }
    }
}
