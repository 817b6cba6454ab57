//! The open plane, whose cells are in tiles or in a tree, and move between them.

mod advance;
mod choice;

pub use choice::Engine;
use choice::{Ledger, TileLoad};

use crate::geom::CellRect;
use crate::life::engines::stepping::Stepping;
use crate::life::engines::tiles::Tiles;
use crate::life::rules::Phase;
use crate::life::{Rule, Strip, Tree};

/// Tiles do not watch for the limit on coordinates, and cannot reach it from within this in days of running.
const FAR_FROM_THE_LIMIT: CellRect = CellRect::ALLOWED.grown(-10_000_000_000_000);

#[derive(Clone)]
pub enum Store {
    Tiles(Box<dyn Tiles>),
    Tree(Tree, TreeRun),
}

/// How the tree is getting on.
#[derive(Clone, Default)]
pub struct TreeRun {
    /// The longest jump that it will try next, and what that one has cost so far.
    stride: u64,
    jump_cost: u64,
    /// Of the last jump that landed.
    generation_cost: u64,
    /// What the tiles would take, and the population of which that was true. None until it matters.
    rival: Option<(TileLoad, u128)>,
}

#[derive(Clone)]
pub struct OpenPlane {
    pub store: Store,
    pub engine: Engine,
    pub phase: Phase,
    stepping: Stepping,
    rule: Rule,
    /// Empty. It keeps all the copies of a world in one forest, so that they share nodes, results and the limit.
    seedling: Tree,
    ledger: Ledger,
    is_near_the_limit: bool,
    /// Whether the tree has had its turn at holding more than the tiles have room for.
    has_outgrown_tiles: bool,
}

impl OpenPlane {
    pub fn new(stepping: Stepping, rule: Rule) -> Self {
        Self {
            store: Store::Tiles(stepping.tiles()),
            engine: Engine::Auto,
            phase: Phase::Even,
            stepping,
            rule,
            seedling: Tree::new(rule.states()),
            ledger: Ledger::default(),
            is_near_the_limit: false,
            has_outgrown_tiles: false,
        }
    }

    /// Roughly the nanoseconds that the next generation will take.
    pub fn generation_cost(&self) -> u64 {
        match &self.store {
            Store::Tiles(plane) => plane.generation_cost(),
            Store::Tree(_, run) => run.generation_cost.max(1),
        }
    }

    pub fn move_to_new_forest(&mut self) {
        self.seedling = Tree::new(self.rule.states());
        if let Store::Tree(tree, _) = &mut self.store {
            *tree = self.seedling.overlaid(tree);
        }
    }

    pub fn forget_results(&self) {
        self.seedling.forget_results();
    }

    /// Makes room for cells in `areas`, within `limit` bytes. A tree needs none in advance.
    pub fn reserve(
        &mut self,
        bounds: CellRect,
        mut areas: impl Iterator<Item = CellRect>,
        limit: u64,
    ) -> bool {
        self.is_near_the_limit |= !FAR_FROM_THE_LIMIT.encloses(bounds);
        match &mut self.store {
            Store::Tiles(plane) => plane.reserve(&mut areas, limit),
            Store::Tree(..) => true,
        }
    }

    pub fn write(&mut self, strips: impl Iterator<Item = (Strip, u8)>) {
        match &mut self.store {
            Store::Tiles(plane) => {
                strips.for_each(|(strip, state)| plane.set(strip, state));
                plane.take_stock();
            }
            Store::Tree(tree, _) => *tree = tree.written(strips),
        }
    }

    /// Lays a tree over its cells. False, and no change, if they would not fit in `limit` bytes.
    pub fn overlay(&mut self, other: &Tree, limit: u64) -> bool {
        let ours = self.to_tree();
        // An empty world takes the tree as it is, forest and all.
        let is_adopted = ours.population() == 0 && other.suits(self.rule.states());
        let tree = if is_adopted { other.clone() } else { ours.overlaid(other) };
        let fits = tree.fits_in(limit);
        if fits {
            self.seedling = tree.emptied();
            self.store = Store::Tree(tree, TreeRun::default());
        }
        fits
    }

    fn to_tree(&self) -> Tree {
        match &self.store {
            Store::Tree(tree, _) => tree.clone(),
            Store::Tiles(plane) => {
                let (mut tree, mut strips) = (self.seedling.clone(), Vec::new());
                plane.scan(CellRect::EVERYWHERE, &mut |strip, state| {
                    strips.push((strip, state));
                    // A batch at a time, so that a move takes little more memory than its result.
                    if strips.len() >= 1 << 14 {
                        tree = tree.written(strips.drain(..));
                    }
                });
                tree.written(strips.into_iter())
            }
        }
    }

    fn move_to_tree(&mut self) {
        if let Store::Tiles(plane) = &self.store {
            let (load, tree) = (load_of(&**plane), self.to_tree());
            let rival = Some((load, tree.population()));
            self.store = Store::Tree(
                tree,
                TreeRun { generation_cost: load.generation_cost, rival, ..TreeRun::default() },
            );
        }
    }

    /// A tile covers three leaves.
    fn might_fit_in_tiles(&self, tree: &Tree, limit: u64) -> bool {
        tree.occupied_leaves() / 4 <= limit / self.stepping.tiles().tile_memory()
    }

    /// False, and no change, if the tiles would take more than `limit` bytes.
    pub fn move_to_tiles(&mut self, limit: u64) -> bool {
        let Store::Tree(tree, _) = &self.store else { return true };
        let mut plane = self.stepping.tiles();
        if !self.might_fit_in_tiles(tree, limit) {
            return false;
        }
        tree.scan(CellRect::EVERYWHERE, &mut |strip, state| {
            if plane.memory() <= limit {
                plane.set(strip, state);
            }
        });
        let fits = plane.memory() <= limit;
        if fits {
            plane.take_stock();
            self.is_near_the_limit = !tree.is_within(FAR_FROM_THE_LIMIT);
            self.store = Store::Tiles(plane);
        }
        fits
    }
}

fn load_of(plane: &dyn Tiles) -> TileLoad {
    TileLoad { tiles: plane.tile_count(), generation_cost: plane.generation_cost() }
}
