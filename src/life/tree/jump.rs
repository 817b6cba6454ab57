//! Advances a whole tree, a slice of work at a time and within a limit on memory.

use super::Tree;
use super::forest::Forest;
use super::nodes::{Square, side};
use super::step::{BRANCH_COST, Memos, Stepper};
use crate::life::kernel::Kernel;
use crate::life::{Budget, Rule};

/// The most work between two looks at the memory, in steps of the recursion.
const LONGEST_SLICE: u64 = 4096;
/// The most that such a step adds, in bytes for each plane of a leaf.
const STEP_BYTES: u64 = 2500;
/// Sifting the results of a larger forest than this takes long enough to be felt.
const QUICKLY_SIFTED: u64 = 24 << 20;

/// The memory that a jump may use.
#[derive(Clone, Copy)]
pub struct Room {
    pub bytes: u64,
    /// Whether somebody is waiting at a window, and would rather lose all the results than sit through a collection.
    pub is_hurried: bool,
}

pub enum Jump {
    Landed(Tree),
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
        kernel: &Kernel,
        rule: Rule,
        generations: u64,
        budget: &mut Budget,
        room: Room,
    ) -> Jump {
        let forest = &mut *self.lock();
        if std::mem::replace(&mut forest.rule, rule) != rule {
            forest.memos.clear();
        }
        // The rest is for the marks of a collection, and for what the allocator keeps of outgrown tables.
        let limit = room.bytes / 4 * 3;
        let slice = (limit / 16 / (STEP_BYTES * forest.nodes.planes as u64)).clamp(8, LONGEST_SLICE);
        loop {
            if let Some(end) =
                make_room(forest, 4 * slice as usize, limit, room.is_hurried && generations > 1)
            {
                return end;
            }
            let Square { level, quad } = with_room_to_grow(forest, self.root.square(), generations);
            forest.memos.resize_with(forest.memos.len().max(level + 1), Memos::new);
            forest.held.clear();
            let mut stepper = Stepper {
                scratch: vec![[0; 32]; 9 * forest.nodes.planes],
                nodes: &mut forest.nodes,
                memos: &mut forest.memos,
                held: &mut forest.held,
                kernel,
                states: rule.states(),
                spent: 0,
                fuel: budget.nanoseconds().clamp(1, slice * BRANCH_COST),
            };
            let middle = stepper.advance(level, &[quad], generations);
            budget.spend(stepper.spent + level as u64 * BRANCH_COST / 2);
            if let Some([middle]) = middle {
                let root =
                    forest.plant(Square { level: level - 1, quad: forest.nodes.children(level, middle) });
                return Jump::Landed(Self { forest: self.forest.clone(), root });
            }
            if budget.is_spent() {
                return Jump::Unfinished;
            }
        }
    }
}

/// Collects garbage if `more` nodes at each level would be too many. Returns the end of the jump, if it is that.
fn make_room(forest: &mut Forest, more: usize, limit: u64, may_start_over: bool) -> Option<Jump> {
    if forest.bytes(more) <= limit {
        return None;
    }
    let has_room = |forest: &Forest| forest.bytes(0) <= limit / 4 * 3 && forest.bytes(more) <= limit;
    if may_start_over && limit > QUICKLY_SIFTED {
        forest.strip();
        return Some(if has_room(forest) { Jump::StartedOver } else { Jump::NoRoom });
    }
    forest.collect(limit);
    if has_room(forest) {
        return None;
    }
    forest.strip();
    Some(Jump::NoRoom)
}

/// A square whose middle holds all that the cells can reach, even at the speed of light.
fn with_room_to_grow(forest: &mut Forest, square: Square, generations: u64) -> Square {
    let mut level = square.level + 2;
    while side(level) / 2 - side(square.level) < generations as i64 {
        level += 1;
    }
    forest.nodes.padded_to(square, level)
}
