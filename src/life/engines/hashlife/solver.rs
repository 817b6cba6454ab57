//! The recursion that advances a square.
//!
//! Nearly all of a large run goes in waiting for memory. So the recursion carries a batch of squares at a time, and
//! does each stage for all of them before the next: their waits then overlap.

use super::node_store::{LeafPlane, NodeLevel, NodeStore, quad_at};
use super::result_table::{EMPTY, NodeId, Quad, ResultEntry, ResultTable, hash_of};
use crate::life::set_bits;

/// Roughly the nanoseconds of one step of the recursion.
pub const BRANCH_COST: u64 = 200;
/// The most squares that are solved together. Each asks about nine more, and a `u64` has a bit for each of those.
pub const BATCH: usize = 7;

/// Steps leaves, which is all that the recursion needs of a rule.
pub trait BaseCase {
    type LeafPlane: LeafPlane;

    /// Fills `out` with the middle of each square of four leaves, after at most half a leaf's side in generations.
    fn advance(&self, squares: &[[&[Self::LeafPlane]; 4]], generations: u64, out: &mut [Self::LeafPlane]);

    /// Roughly the nanoseconds that one square takes.
    fn cost(&self, generations: u64) -> u64;
}

/// The most generations that four nodes of a level can tell of their middle.
fn full_speed<L: LeafPlane>(level: NodeLevel) -> u64 {
    (L::SIDE << level) as u64 / 2
}

/// What is remembered at one level.
pub struct LevelResults {
    pub full: ResultTable,
    /// Of a smaller number of generations. One jump needs only one such number at each level.
    pub partial: ResultTable,
    partial_generations: u64,
}

impl LevelResults {
    pub fn new<L: LeafPlane>() -> Self {
        Self {
            full: ResultTable::new(L::MEMO_PERCENT),
            partial: ResultTable::new(L::MEMO_PERCENT),
            partial_generations: 0,
        }
    }

    #[inline(always)]
    fn of<L: LeafPlane>(&mut self, level: NodeLevel, generations: u64) -> &mut ResultTable {
        if generations == full_speed::<L>(level) {
            return &mut self.full;
        }
        if std::mem::replace(&mut self.partial_generations, generations) != generations {
            self.partial = ResultTable::new(L::MEMO_PERCENT);
        }
        &mut self.partial
    }
}

pub struct ResultSolver<'a, B: BaseCase> {
    pub nodes: &'a mut NodeStore<B::LeafPlane>,
    pub memos: &'a mut [LevelResults],
    pub base: &'a B,
    /// The estimated nanoseconds spent, and how many may be before it gives up.
    pub spent: u64,
    pub fuel: u64,
    /// On giving up: the nodes that the recursion held, which a collection must spare for it to go on.
    pub held: &'a mut Vec<(NodeLevel, NodeId)>,
    /// Room for the results of a batch of base cases.
    pub scratch: Vec<B::LeafPlane>,
}

/// The squares that are to be solved together, each only once.
#[derive(Default)]
struct QuadBatch {
    squares: [Quad; BATCH],
    hashes: [u32; BATCH],
    count: usize,
}

impl QuadBatch {
    /// Returns the place of the square. There must be room.
    #[inline(always)]
    fn include(&mut self, square: Quad, hash: u32) -> usize {
        // Most squares are new, which their hashes alone show at once.
        if self.hashes.contains(&hash)
            && let Some(place) = self.squares[..self.count].iter().position(|&other| other == square)
        {
            return place;
        }
        (self.squares[self.count], self.hashes[self.count]) = (square, hash);
        self.count += 1;
        self.count - 1
    }
}

impl<B: BaseCase> ResultSolver<'_, B> {
    /// Fills `results` with the middles of at most `9 * BATCH` squares, `generations` later. None if the fuel ran
    /// out: all that was finished is remembered, so going on is asking again.
    #[inline(never)]
    pub fn advance(
        &mut self,
        level: NodeLevel,
        squares: &[Quad],
        generations: u64,
        results: &mut [NodeId],
    ) -> Option<()> {
        let mut memo = self.memos[level].of::<B::LeafPlane>(level, generations);
        let (mut hashes, mut places) = ([0; 9 * BATCH], [0u8; 9 * BATCH]);
        for (hash, &square) in hashes.iter_mut().zip(squares) {
            *hash = hash_of(square);
            memo.fetch(*hash);
        }
        let mut unseen = 0u64;
        for (index, (&square, result)) in squares.iter().zip(results.iter_mut()).enumerate() {
            let is_seen;
            (*result, is_seen) = memo.glance(square, hashes[index]);
            unseen |= u64::from(!is_seen) << index;
        }
        let mut unseen = indices(unseen);
        loop {
            let (mut batch, mut waiting) = (QuadBatch::default(), 0u64);
            for index in unseen.by_ref() {
                let (square, hash) = (squares[index], hashes[index]);
                if let Some(result) = memo.get(square, hash) {
                    results[index] = result;
                    continue;
                }
                square.into_iter().for_each(|id| self.nodes.fetch(level, id));
                places[index] = batch.include(square, hash) as u8;
                waiting |= 1 << index;
                if batch.count == BATCH {
                    break;
                }
            }
            if waiting == 0 {
                return Some(());
            }
            let unknown = &batch.squares[..batch.count];
            let solved = match level {
                0 => Some(self.solve_leaves(unknown, generations)),
                _ => self.solve_branches(level, unknown, generations),
            };
            let Some(solved) = solved else {
                self.hold(level, squares.as_flattened());
                self.hold(level, results);
                return None;
            };
            memo = self.memos[level].of::<B::LeafPlane>(level, generations);
            for ((&square, result), hash) in unknown.iter().zip(solved).zip(batch.hashes) {
                memo.put(ResultEntry { square, result, hits: 0 }, hash);
            }
            for index in indices(waiting) {
                results[index] = solved[usize::from(places[index])];
            }
        }
    }

    #[cold]
    fn hold(&mut self, level: NodeLevel, ids: &[NodeId]) {
        self.held.extend(ids.iter().map(|&id| (level, id)));
    }

    /// For each square, nine overlapping ones of the level below go the first half of the way, if there is more than
    /// half to go, and four squares of their results go the rest.
    #[inline(never)]
    fn solve_branches(
        &mut self,
        level: NodeLevel,
        squares: &[Quad],
        generations: u64,
    ) -> Option<[NodeId; BATCH]> {
        if self.spent >= self.fuel {
            return None;
        }
        let (count, below) = (squares.len(), level - 1);
        let (mut nines, mut middles) = ([[EMPTY; 9]; BATCH], [[0; 9]; BATCH]);
        for (nine, &square) in nines.iter_mut().zip(squares) {
            let grid = self.nodes.grandchildren(level, square);
            *nine = std::array::from_fn(|index| quad_at(&grid, index % 3, index / 3));
        }
        let half = full_speed::<B::LeafPlane>(below);
        let (rest, cost) = if generations > half {
            self.advance(below, nines[..count].as_flattened(), half, middles.as_flattened_mut())?;
            (generations - half, BRANCH_COST)
        } else {
            for (middle, &square) in middles.as_flattened_mut().iter_mut().zip(nines[..count].as_flattened())
            {
                *middle = self.middle(below, square);
            }
            (generations, 2 * BRANCH_COST)
        };

        let (mut fours, mut quads) = ([[EMPTY; 4]; BATCH], [EMPTY; BATCH]);
        for (four, nine) in fours.iter_mut().zip(&middles[..count]) {
            *four = [0, 1, 3, 4]
                .map(|corner| [nine[corner], nine[corner + 1], nine[corner + 3], nine[corner + 4]]);
        }
        self.advance(below, fours[..count].as_flattened(), rest, quads.as_flattened_mut())?;
        // Only finished work is paid for, so that any fuel at all gets something done.
        self.spent += count as u64 * cost;

        let (mut hashes, mut results) = ([0; BATCH], [0; BATCH]);
        for (hash, &quad) in hashes.iter_mut().zip(&quads[..count]) {
            *hash = hash_of(quad);
            self.nodes.tiers[level].index.fetch(*hash);
        }
        for ((result, quad), hash) in results[..count].iter_mut().zip(quads).zip(hashes) {
            *result = self.nodes.add_hashed(level, quad, hash);
        }
        Some(results)
    }

    fn middle(&mut self, level: NodeLevel, square: Quad) -> NodeId {
        if square == EMPTY {
            return 0;
        }
        if level > 0 {
            let quad = quad_at(&self.nodes.grandchildren(level, square), 1, 1);
            return self.nodes.add_hashed(level, quad, hash_of(quad));
        }
        let out = &mut self.scratch[..self.nodes.planes];
        LeafPlane::middle(square.map(|id| self.nodes.leaf(id)), out);
        self.nodes.add_leaf(out)
    }

    #[inline(never)]
    fn solve_leaves(&mut self, squares: &[Quad], generations: u64) -> [NodeId; BATCH] {
        let (count, planes) = (squares.len(), self.nodes.planes);
        let mut leaves = [[&[][..]; 4]; BATCH];
        for (leaves, square) in leaves.iter_mut().zip(squares) {
            *leaves = square.map(|id| self.nodes.leaf(id));
        }
        self.base.advance(&leaves[..count], generations, &mut self.scratch);
        self.spent += count as u64 * self.base.cost(generations);

        let (mut hashes, mut results) = ([0; BATCH], [0; BATCH]);
        let solved = self.scratch[..count * planes].chunks_exact(planes);
        for (hash, leaf) in hashes.iter_mut().zip(solved.clone()) {
            *hash = LeafPlane::hash_of(leaf);
            self.nodes.tiers[0].index.fetch(*hash);
        }
        for ((result, leaf), hash) in results.iter_mut().zip(solved).zip(hashes) {
            *result = self.nodes.add_hashed_leaf(leaf, hash);
        }
        results
    }
}

#[inline(always)]
fn indices(set: u64) -> impl Iterator<Item = usize> {
    set_bits(set).map(|index| index as usize)
}
