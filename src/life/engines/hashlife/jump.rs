//! Advances a whole tree, a slice of work at a time and within a limit on memory.

use super::Tree;
use super::bit_leaf::BitBaseCase;
use super::byte_forest::{ByteBaseCase, ByteForest};
use super::forest::{Forest, SharedRoot};
use super::node_store::{LeafPlane, Root};
use super::solver::{BATCH, BRANCH_COST, BaseCase, LevelResults, ResultSolver};
use crate::life::engines::stepping::Stepping;
use crate::life::rules::{self, Phase};
use crate::life::{Budget, Rule};

/// The most work between two looks at the memory, in steps of the recursion.
const LONGEST_SLICE: u64 = 4096;
/// The most that such a step adds, in bytes for each plane of a leaf.
const STEP_BYTES: u64 = 2500;
/// Sifting the results of a larger forest than this takes long enough to be felt.
const QUICKLY_SIFTED: u64 = 24 << 20;

/// The memory that a jump may use.
#[derive(Clone, Copy)]
pub struct JumpMemory {
    pub bytes: u64,
    /// Whether somebody is waiting at a window, and would rather lose all the results than sit through a collection.
    pub is_hurried: bool,
}

/// What a jump is made under.
#[derive(Clone, Copy)]
pub struct JumpRule<'a> {
    pub rule: Rule,
    /// It must not see far.
    pub stepping: &'a Stepping,
    pub phase: Phase,
}

/// Why a jump has not landed.
pub enum JumpError {
    /// The budget is spent. Asking again goes on from there.
    Unfinished,
    /// Its work was thrown away to make room. A shorter one is likelier to land.
    StartedOver,
    /// So long a jump does not fit in the memory.
    NoRoom,
}

impl Tree {
    pub fn jump(
        &self,
        law: JumpRule,
        generations: u64,
        budget: &mut Budget,
        room: JumpMemory,
    ) -> Result<Self, JumpError> {
        let forest = &mut *self.lock();
        if std::mem::replace(&mut forest.law, (law.rule, law.phase)) != (law.rule, law.phase) {
            (forest.memos, forest.fine) = (Vec::new(), None);
        }
        let square = match law.stepping {
            Stepping::Bits(kernel) => {
                forest.jump(&self.root, &BitBaseCase(kernel, law.rule.states()), generations, budget, room)
            }
            Stepping::Bytes(family) => match family.stepper() {
                rules::Stepper::Range1(near) => {
                    forest.jump_finely(&self.root, &ByteBaseCase(near, law.phase), generations, budget, room)
                }
                rules::Stepper::LongRange(_) => Err(JumpError::NoRoom),
            },
        }?;
        Ok(Self { forest: self.forest.clone(), root: forest.plant(square) })
    }
}

impl Forest {
    fn jump_finely(
        &mut self,
        root: &SharedRoot,
        base: &ByteBaseCase,
        generations: u64,
        budget: &mut Budget,
        room: JumpMemory,
    ) -> Result<Root, JumpError> {
        let mut fine = self.fine.take().unwrap_or_else(|| Box::new(ByteForest::new()));
        // This forest gains only the results of whole jumps, so it is seldom worth collecting.
        if self.bytes(0) > (room.bytes / 8).max(2 * self.bytes_when_collected) {
            self.strip();
        }
        let start = fine.copy_in(self, root.square());
        let (start, room) = (
            fine.forest.plant(start),
            JumpMemory { bytes: room.bytes.saturating_sub(self.bytes(0)), ..room },
        );
        let end =
            fine.forest.jump(&start, base, generations, budget, room).map(|end| fine.copy_out(self, end));
        budget.spend(std::mem::take(&mut fine.debt));
        self.fine = Some(fine);
        end
    }
}

impl<L: LeafPlane> Forest<L> {
    fn jump(
        &mut self,
        root: &SharedRoot,
        base: &impl BaseCase<LeafPlane = L>,
        generations: u64,
        budget: &mut Budget,
        room: JumpMemory,
    ) -> Result<Root, JumpError> {
        // The rest is for the marks of a collection, and for what the allocator keeps of outgrown tables.
        let limit = room.bytes / 4 * 3;
        let slice = (limit / 16 / (STEP_BYTES * self.nodes.planes as u64)).clamp(8, LONGEST_SLICE);
        loop {
            self.make_room(4 * slice as usize, limit, room.is_hurried && generations > 1)?;
            let Root { level, quad } = self.with_room_to_grow(root.square(), generations);
            self.memos.resize_with(self.memos.len().max(level + 1), LevelResults::new::<L>);
            self.held.clear();
            let mut stepper = ResultSolver {
                scratch: vec![L::EMPTY; BATCH * self.nodes.planes],
                nodes: &mut self.nodes,
                memos: &mut self.memos,
                held: &mut self.held,
                base,
                spent: 0,
                fuel: budget.nanoseconds().clamp(1, slice * BRANCH_COST),
            };
            let mut middle = [0];
            let has_landed = stepper.advance(level, &[quad], generations, &mut middle).is_some();
            budget.spend(stepper.spent + level as u64 * BRANCH_COST / 2);
            if has_landed {
                return Ok(Root { level: level - 1, quad: self.nodes.children(level, middle[0]) });
            }
            if budget.is_spent() {
                return Err(JumpError::Unfinished);
            }
        }
    }

    /// Collects garbage if `more` nodes at each level would be too many.
    fn make_room(&mut self, more: usize, limit: u64, may_start_over: bool) -> Result<(), JumpError> {
        if self.bytes(more) <= limit {
            return Ok(());
        }
        let has_room = |forest: &Self| forest.bytes(0) <= limit / 4 * 3 && forest.bytes(more) <= limit;
        if may_start_over && limit > QUICKLY_SIFTED {
            self.strip();
            return Err(if has_room(self) { JumpError::StartedOver } else { JumpError::NoRoom });
        }
        self.collect(limit);
        if has_room(self) {
            return Ok(());
        }
        self.strip();
        Err(JumpError::NoRoom)
    }

    /// A square whose middle holds all that the cells can reach, even at the speed of light.
    fn with_room_to_grow(&mut self, square: Root, generations: u64) -> Root {
        let mut level = square.level + 2;
        while (L::SIDE << level) / 2 - (L::SIDE << square.level) < generations as i64 {
            level += 1;
        }
        self.nodes.padded_to(square, level)
    }
}
