//! HashLife: Gosper's algorithm, which advances a regular pattern by billions of generations at once.
//!
//! # The quadtree
//!
//! A *node* is a square of cells. A node of *level* 0 is a *leaf*, which holds 32x32 cells. A node of any higher
//! level holds only the ids of its four *quadrants*, which are nodes of the level below. So a node of level n has
//! a side of 32 * 2^n cells. Four nodes of one level that make a square are called a *quad*, and a whole world is
//! the quad that meets at [`ORIGIN`].
//!
//! # Hash-consing
//!
//! Before a node is stored, a hash table is asked whether an equal node exists, and if so that one is used. Two
//! nodes of a level therefore hold the same cells exactly when they have the same id. A thousand copies of a gun
//! are stored once, and empty space of any size is the id 0.
//!
//! A node never changes. An edit or a jump makes a new [`Tree`], which shares with the old one every node that
//! stayed the same. The nodes that related trees share are their *forest*.
//!
//! # The memoised result
//!
//! A cell affects only its neighbours, so nothing travels faster than one cell a generation. A quad of side 2s
//! therefore decides what its centre, of side s, will be for the next s/2 generations, whatever lies round the
//! quad. That future centre is the quad's *result*. A result is computed from 13 results of half the size:
//!
//! ```text
//!  now, side 2s       after s/4           after s/2
//! +---+---+---+---+
//! | a | b | c | d |   +---+---+---+
//! +---+---+---+---+   | 1 | 2 | 3 |       +---+---+     1 is the result of a b e f,
//! | e | f | g | h |   +---+---+---+       | W | X |     2 is the result of b c f g, and so on.
//! +---+---+---+---+   | 4 | 5 | 6 |       +---+---+
//! | i | j | k | l |   +---+---+---+       | Y | Z |     W is the result of 1 2 4 5,
//! +---+---+---+---+   | 7 | 8 | 9 |       +---+---+     X is the result of 2 3 5 6, and so on.
//! | m | n | o | p |   +---+---+---+
//! +---+---+---+---+
//!
//! result(quad):
//!     if the table of results has quad: return that
//!     if quad is four leaves:           node = its centre, stepped cell by cell    (the base case)
//!     otherwise:                        nine = the results of its nine overlapping quads
//!                                       node = the results of the four overlapping quads of nine
//!     put quad -> node in the table, and return node
//! ```
//!
//! A pattern that repeats itself in space or in time asks for the same results again and again, and each repeat
//! costs one look-up, however many cells and generations it stands for. Chaos never repeats, so the tiles are
//! faster on it, and `engines::open` chooses between the two.
//!
//! To *jump* is to advance a whole tree: the world is padded with empty space until its centre holds all that the
//! cells can reach, and the result of that quad is the new world.
//!
//! # What this engine adds
//!
//! - **Large leaves.** The base case steps 64x64 cells with the same SIMD kernel as the tiles, which is quicker
//!   than three more levels of look-ups. See [`bit_leaf`] and [`bit_base_case`].
//! - **Results are keyed by quads.** Most of the overlapping quads are only ever questions, so they are never
//!   stored as nodes. A quad and its result fit in 16 bytes. See [`result_table`].
//! - **Batches.** A large run spends its time waiting for memory, so the recursion works on several quads at once
//!   and prefetches for all of them. See [`solver`].
//! - **Any number of generations.** A jump need not be a power of two. Each level has a second table, for results
//!   that look less far ahead than they could. See [`solver`].
//! - **A jump can be interrupted.** The recursion gives up when its budget is spent. All that it finished is in
//!   the tables, so asking again soon gets back to where it stopped. See [`jump`].
//! - **Garbage collection.** At the memory limit, the nodes that no tree needs are freed, except those of results
//!   that have often been used. See [`garbage`].
//! - **A second forest for rules that step bytes.** Such a rule has no SIMD kernel, so it runs on leaves of 4x4.
//!   See [`byte_forest`].
//!
//! Only the two base cases know the rule. Whatever else can be done with a tree is in [`tree`].

mod bit_base_case;
mod bit_leaf;
mod byte_forest;
mod byte_leaf;
mod folded_square;
mod forest;
mod garbage;
mod hashing;
mod jump;
mod node_index;
mod node_store;
mod quad;
mod result_table;
mod shared_forest;
mod solver;
#[cfg(test)]
mod tests;
mod tree;

pub use jump::{JumpError, JumpMemory};
pub use shared_forest::JumpRule;
pub use tree::build::{LeafCells, TreeBuilder, TreeNode};
pub use tree::{ForestTooLarge, ORIGIN, Tree};
