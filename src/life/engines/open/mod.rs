//! The open plane, whose cells are either in tiles or in a HashLife tree.
//!
//! Tiles compute every generation, which is best for chaos. A tree jumps over many generations at once, which is best
//! for regular patterns, and it holds huge ones in little memory. This file holds the cells, edits them and moves them
//! between the two. [`advance`] says when they move, with the accounts of [`choice`].

mod advance;
mod choice;
mod running_tree;
mod settings;
mod tile_load;

use choice::TrialAccount;
use running_tree::RunningTree;
pub use settings::{Engine, GrowthLimit, StepSettings};
use tile_load::TileLoad;

use super::cell_reader::CellReader;
use super::hashlife::{ForestTooLarge, Tree};
use super::stepping::PreparedRule;
use super::tiles::{MemoryFull, Tiles};
use crate::geom::CellRect;
use crate::life::cells::strip::Strip;
use crate::life::error::WorldError;
use crate::life::rules::Rule;

/// Tiles do not watch for the limit on coordinates, and cannot reach it from within this area in days of running.
const SAFE_FOR_TILES: CellRect = CellRect::ALLOWED.grown(-10_000_000_000_000);

/// Strips go into a tree this many at a time, so that a move takes little more memory than its result.
const STRIPS_PER_BATCH: usize = 1 << 14;

/// No tile covers more of a tree's leaves than this.
const MOST_LEAVES_PER_TILE: u64 = 4;

#[derive(Clone)]
enum Store {
    Tiles(Box<dyn Tiles>),
    Tree(RunningTree),
}

#[derive(Clone)]
pub struct OpenPlane {
    store: Store,
    stepping: PreparedRule,
    rule: Rule,
    /// New trees are grown from this one. All copies of a world thus stay in one forest, where they share nodes,
    /// results and the memory limit.
    empty_tree: Tree,
    trials: TrialAccount,
    /// Whether there may be cells outside [`SAFE_FOR_TILES`].
    is_near_coordinate_limit: bool,
    /// Whether the tree has turned out to need too much memory for these cells, so that it is not tried again.
    is_tree_too_large: bool,
}

impl OpenPlane {
    pub fn new(stepping: PreparedRule, rule: Rule) -> Self {
        Self {
            store: Store::Tiles(stepping.empty_tiles()),
            stepping,
            rule,
            empty_tree: Tree::new(rule.states()),
            trials: TrialAccount::default(),
            is_near_coordinate_limit: false,
            is_tree_too_large: false,
        }
    }

    pub fn reader(&self) -> &dyn CellReader {
        match &self.store {
            Store::Tiles(tiles) => tiles,
            Store::Tree(running) => &running.tree,
        }
    }

    pub fn tree(&self) -> Option<&Tree> {
        match &self.store {
            Store::Tiles(_) => None,
            Store::Tree(running) => Some(&running.tree),
        }
    }

    pub fn tree_mut(&mut self) -> Option<&mut Tree> {
        match &mut self.store {
            Store::Tiles(_) => None,
            Store::Tree(running) => Some(&mut running.tree),
        }
    }

    /// Roughly the nanoseconds that the next generation will take.
    pub fn generation_cost(&self) -> u64 {
        match &self.store {
            Store::Tiles(tiles) => tiles.generation_cost(),
            Store::Tree(running) => running.generation_cost(),
        }
    }

    /// Stops sharing nodes, results and the memory limit with the other copies of the world.
    pub fn move_to_new_forest(&mut self) {
        self.empty_tree = match &mut self.store {
            Store::Tiles(_) => Tree::new(self.rule.states()),
            Store::Tree(running) => {
                running.tree = running.tree.copied_to_new_forest();
                running.tree.emptied()
            }
        };
    }

    pub fn forget_results(&self) {
        self.empty_tree.forget_results();
    }

    /// Makes room for cells in `areas`, all of which are within `bounds`. A tree needs no room in advance.
    pub fn reserve(
        &mut self,
        bounds: CellRect,
        areas: &mut dyn Iterator<Item = CellRect>,
        memory_limit: GrowthLimit,
    ) -> Result<(), WorldError> {
        self.is_near_coordinate_limit |= !SAFE_FOR_TILES.encloses(bounds);
        if let Store::Tiles(tiles) = &mut self.store
            && !tiles.reserve(areas, memory_limit.bytes())
        {
            return Err(memory_limit.error());
        }
        Ok(())
    }

    pub fn write(&mut self, strips: &mut dyn Iterator<Item = (Strip, u8)>) {
        self.trials.record_edit();
        match &mut self.store {
            Store::Tiles(tiles) => tiles.edit(&mut |editor| {
                for (strip, state) in &mut *strips {
                    editor.set(strip, state);
                }
            }),
            Store::Tree(running) => running.tree = running.tree.with_strips(strips),
        }
    }

    /// Lays a tree over the cells. On an error nothing changes.
    pub fn overlay(&mut self, other: &Tree, memory_limit: GrowthLimit) -> Result<(), WorldError> {
        let own = self.to_tree();
        // An empty world takes the tree as it is, forest and all, which saves copying a huge pattern.
        let can_adopt = own.population() == 0 && other.has_planes_for(self.rule.states());
        let tree = if can_adopt { other.clone() } else { own.overlaid(other) };
        tree.shrink_forest_to(memory_limit.bytes()).map_err(|ForestTooLarge| memory_limit.error())?;
        self.empty_tree = tree.emptied();
        self.store = Store::Tree(RunningTree::new(tree));
        self.trials.record_edit();
        Ok(())
    }

    fn to_tree(&self) -> Tree {
        if let Some(tree) = self.tree() {
            return tree.clone();
        }
        let mut tree = self.empty_tree.clone();
        let mut batch = Vec::new();
        self.reader().scan(CellRect::EVERYWHERE, &mut |strip, state| {
            batch.push((strip, state));
            if batch.len() >= STRIPS_PER_BATCH {
                tree = tree.with_strips(batch.drain(..));
            }
        });
        tree.with_strips(batch.into_iter())
    }

    fn move_to_tree(&mut self) {
        if let Store::Tiles(tiles) = &self.store {
            let load = TileLoad::of(tiles.as_ref());
            self.store = Store::Tree(RunningTree::from_tiles(self.to_tree(), load));
        }
    }

    /// A quick test that rules out trees that are far too large for the tiles.
    fn might_fit_in_tiles(&self, tree: &Tree, limit_bytes: u64) -> bool {
        let most_tiles = limit_bytes / self.stepping.empty_tiles().tile_memory();
        tree.occupied_leaf_count() / MOST_LEAVES_PER_TILE <= most_tiles
    }

    /// On an error the cells stay in the tree.
    pub fn move_to_tiles(&mut self, limit_bytes: u64) -> Result<(), MemoryFull> {
        let Some(tree) = self.tree() else { return Ok(()) };
        if !self.might_fit_in_tiles(tree, limit_bytes) {
            return Err(MemoryFull);
        }
        let mut tiles = self.stepping.empty_tiles();
        let mut fits = true;
        tiles.edit(&mut |editor| {
            tree.scan(CellRect::EVERYWHERE, &mut |strip, state| {
                if fits {
                    editor.set(strip, state);
                    fits = editor.memory() <= limit_bytes;
                }
            });
        });
        if !fits {
            return Err(MemoryFull);
        }
        self.is_near_coordinate_limit = !tree.is_within(SAFE_FOR_TILES);
        self.store = Store::Tiles(tiles);
        Ok(())
    }
}
