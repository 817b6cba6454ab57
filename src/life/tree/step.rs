//! The recursion that advances a square.

use super::nodes::{Layer, Level, Nodes, quad_at};
use super::table::{EMPTY, Entry, Id, Memo, Quad, hash_of};
use crate::life::set_bits;

/// Roughly the nanoseconds of one step of the recursion.
pub const BRANCH_COST: u64 = 200;

/// Steps leaves, which is all that the recursion needs of a rule.
pub trait BaseCase {
    type Layer: Layer;

    /// Fills `out` with the middle of each square of four leaves, after at most half a leaf's side in generations.
    fn advance(&self, squares: &[[&[Self::Layer]; 4]], generations: u64, out: &mut [Self::Layer]);

    /// Roughly the nanoseconds that one square takes.
    fn cost(&self, generations: u64) -> u64;
}

/// The most generations that four nodes of a level can tell of their middle.
fn full_speed<L: Layer>(level: Level) -> u64 {
    (L::SIDE << level) as u64 / 2
}

/// What is remembered at one level.
pub struct Memos {
    pub full: Memo,
    /// Of a smaller number of generations. One jump needs only one such number at each level.
    pub partial: Memo,
    partial_generations: u64,
    /// For each node of the level above, one more than the full result of its children, or 0 if that is not known.
    /// It is a shortcut past `full`, which is far larger and so seldom in the cache.
    pub by_parent: Vec<Id>,
}

impl Memos {
    pub fn new() -> Self {
        Self {
            full: Memo::with_room_for(0),
            partial: Memo::with_room_for(0),
            partial_generations: 0,
            by_parent: Vec::new(),
        }
    }

    #[inline(always)]
    fn of<L: Layer>(&mut self, level: Level, generations: u64) -> &mut Memo {
        if generations == full_speed::<L>(level) {
            return &mut self.full;
        }
        if std::mem::replace(&mut self.partial_generations, generations) != generations {
            self.partial = Memo::with_room_for(0);
        }
        &mut self.partial
    }
}

pub struct Stepper<'a, B: BaseCase> {
    pub nodes: &'a mut Nodes<B::Layer>,
    pub memos: &'a mut [Memos],
    pub base: &'a B,
    /// The estimated nanoseconds spent, and how many may be before it gives up.
    pub spent: u64,
    pub fuel: u64,
    /// On giving up: the nodes that the recursion held, which a collection must spare for it to go on.
    pub held: &'a mut Vec<(Level, Id)>,
    /// Room for the results of nine base cases.
    pub scratch: Vec<B::Layer>,
}

impl<B: BaseCase> Stepper<'_, B> {
    /// The middles of some squares, `generations` later. None if the fuel ran out: all that was finished is
    /// remembered, so going on is asking again.
    ///
    /// Each stage is done for all the squares before the next, so that their waits for memory overlap.
    #[inline(always)]
    pub fn advance<const N: usize>(
        &mut self,
        level: Level,
        squares: &[Quad; N],
        generations: u64,
    ) -> Option<[Id; N]> {
        let memo = self.memos[level].of::<B::Layer>(level, generations);
        let (mut hashes, mut results, mut unknown) = ([0; N], [0; N], 0u64);
        for (hash, &square) in hashes.iter_mut().zip(squares) {
            *hash = hash_of(square);
            memo.fetch(*hash);
        }
        for (index, &square) in squares.iter().enumerate().filter(|(_, square)| **square != EMPTY) {
            match memo.get(square, hashes[index]) {
                Some(result) => results[index] = result,
                None => unknown |= 1 << index,
            }
        }
        if unknown == 0 {
            return Some(results);
        }
        for index in indices(unknown) {
            squares[index].into_iter().for_each(|id| self.nodes.fetch(level, id));
        }
        let solved = match level {
            0 => self.solve_leaves(squares, unknown, generations, &mut results),
            _ => self.solve_branches(level, squares, unknown, generations, &mut results),
        };
        let memo = self.memos[level].of::<B::Layer>(level, generations);
        for index in indices(solved) {
            memo.put(Entry { square: squares[index], result: results[index], hits: 0 }, hashes[index]);
        }
        if solved != unknown {
            self.hold(level, squares.as_flattened());
            self.hold(level, &results);
        }
        (solved == unknown).then_some(results)
    }

    #[cold]
    fn hold(&mut self, level: Level, ids: &[Id]) {
        self.held.extend(ids.iter().map(|&id| (level, id)));
    }

    /// Returns which of the `wanted` it solved.
    #[inline(always)]
    fn solve_branches<const N: usize>(
        &mut self,
        level: Level,
        squares: &[Quad; N],
        wanted: u64,
        generations: u64,
        results: &mut [Id; N],
    ) -> u64 {
        let (mut found, mut solved) = ([(EMPTY, 0); N], 0);
        for index in indices(wanted) {
            let Some(quad) = self.solve(level, squares[index], generations) else { break };
            found[index] = (quad, hash_of(quad));
            self.nodes.tiers[level].index.fetch(found[index].1);
            solved |= 1 << index;
        }
        for index in indices(solved) {
            results[index] = self.nodes.add_hashed(level, found[index].0, found[index].1);
        }
        solved
    }

    /// The children of a square's middle. Nine overlapping squares of the level below go the first half of the
    /// way, if there is more than half to go, and four squares of their results go the rest.
    #[inline(never)]
    fn solve(&mut self, level: Level, square: Quad, generations: u64) -> Option<Quad> {
        if self.spent >= self.fuel {
            return None;
        }
        let (grid, below) = (self.nodes.grandchildren(level, square), level - 1);
        let nine: [Quad; 9] = std::array::from_fn(|index| quad_at(&grid, index % 3, index / 3));
        let half = full_speed::<B::Layer>(below);
        let (middles, rest) = match generations > half {
            true => (self.advance_nine(below, square, nine)?, generations - half),
            false => (nine.map(|square| self.middle(below, square)), generations),
        };
        let middles = [0, 3, 6].map(|first| [middles[first], middles[first + 1], middles[first + 2]]);
        let quad =
            self.advance(below, &std::array::from_fn(|index| quad_at(&middles, index % 2, index / 2)), rest);
        match quad {
            // Only finished work is paid for, so that any fuel at all gets something done.
            Some(_) => self.spent += if generations > half { BRANCH_COST } else { 2 * BRANCH_COST },
            None => self.hold(below, grid.as_flattened()),
        }
        quad
    }

    /// At full speed. The four in the corners are the children of `parents`.
    #[inline(always)]
    fn advance_nine(&mut self, level: Level, parents: Quad, mut nine: [Quad; 9]) -> Option<[Id; 9]> {
        const CORNERS: [usize; 4] = [0, 2, 6, 8];
        let by_parent = &mut self.memos[level].by_parent;
        by_parent.resize(self.nodes.count(level + 1), 0);
        let known = parents.map(|parent| by_parent[parent as usize]);
        for (corner, known) in CORNERS.into_iter().zip(known) {
            nine[corner] = if known > 0 { EMPTY } else { nine[corner] };
        }
        let mut results = self.advance(level, &nine, full_speed::<B::Layer>(level))?;
        for ((corner, known), parent) in CORNERS.into_iter().zip(known).zip(parents) {
            results[corner] |= known.saturating_sub(1);
            self.memos[level].by_parent[parent as usize] = results[corner] + 1;
        }
        Some(results)
    }

    fn middle(&mut self, level: Level, square: Quad) -> Id {
        if square == EMPTY {
            return 0;
        }
        if level > 0 {
            let quad = quad_at(&self.nodes.grandchildren(level, square), 1, 1);
            return self.nodes.add_hashed(level, quad, hash_of(quad));
        }
        let out = &mut self.scratch[..self.nodes.planes];
        Layer::middle(square.map(|id| self.nodes.leaf(id)), out);
        self.nodes.add_leaf(out)
    }

    #[inline(always)]
    fn solve_leaves<const N: usize>(
        &mut self,
        squares: &[Quad; N],
        wanted: u64,
        generations: u64,
        results: &mut [Id; N],
    ) -> u64 {
        let (count, planes) = (wanted.count_ones() as usize, self.nodes.planes);
        let mut leaves = [[&[][..]; 4]; N];
        for (leaves, index) in leaves.iter_mut().zip(indices(wanted)) {
            *leaves = squares[index].map(|id| self.nodes.leaf(id));
        }
        self.base.advance(&leaves[..count], generations, &mut self.scratch);
        self.spent += count as u64 * self.base.cost(generations);

        let mut hashes = [0; N];
        for (hash, leaf) in hashes[..count].iter_mut().zip(self.scratch.chunks_exact(planes)) {
            *hash = Layer::hash_of(leaf);
            self.nodes.tiers[0].index.fetch(*hash);
        }
        for ((index, leaf), hash) in indices(wanted).zip(self.scratch.chunks_exact(planes)).zip(hashes) {
            results[index] = self.nodes.add_hashed_leaf(leaf, hash);
        }
        wanted
    }
}

#[inline(always)]
fn indices(set: u64) -> impl Iterator<Item = usize> {
    set_bits(set).map(|index| index as usize)
}
