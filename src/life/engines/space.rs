//! Chooses the engine for a board and a rule, and passes edits and steps on to it.
//!
//! | | cells are bits | cells are bytes |
//! |---|---|---|
//! | bounded board | grid | byte tiles |
//! | open plane | bit tiles or HashLife | byte tiles or HashLife |

use fearless_simd::Level;

use super::budget::{Budget, StepRequest};
use super::byte_tiles::ByteTiles;
use super::cell_reader::{CellReader, GridCells};
use super::grid::Grid;
use super::hashlife::Tree;
use super::open::{GrowthLimit, OpenPlane, StepSettings};
use super::stepping::PreparedRule;
use super::tiles::{MemoryFull, Tiles};
use crate::geom::CellRect;
use crate::life::cells::strip::Strip;
use crate::life::cells::topology::Topology;
use crate::life::error::WorldError;
use crate::life::rules::Rule;

/// The cost of byte tiles follows what is going on, so an estimate of it holds for only so many generations.
const LONGEST_BYTE_BOARD_BATCH: u64 = 64;

/// The cells of a world, in the engine that runs them.
#[derive(Clone)]
pub enum Space {
    BitBoard(GridCells),
    ByteBoard(Box<dyn Tiles>),
    Open(OpenPlane),
}

impl Space {
    /// Whether an engine can join these edges by itself. Byte tiles wrap only under a long-range rule.
    pub fn supports_edges(topology: Topology, rule: Rule) -> bool {
        match topology {
            Topology::Dead(_) | Topology::Open => true,
            Topology::Wrap(_) => rule.block_rule().is_some() || rule.is_long_range(),
            Topology::Seamed(..) | Topology::Band { .. } => false,
        }
    }

    /// An empty space. Its edges must be [supported](Self::supports_edges).
    pub fn new(topology: Topology, rule: Rule, level: Level) -> Self {
        assert!(Self::supports_edges(topology, rule));
        let stepping = PreparedRule::new(rule, level);
        let Some(size) = topology.size() else { return Self::Open(OpenPlane::new(stepping, rule)) };
        match stepping {
            PreparedRule::Bits(kernel) => {
                let wraps = matches!(topology, Topology::Wrap(_));
                let grid = Grid::new(size, wraps, kernel);
                Self::BitBoard(GridCells { grid, has_dying_states: rule.has_dying_states() })
            }
            PreparedRule::Bytes(byte_rule) => Self::ByteBoard(Box::new(ByteTiles::new(byte_rule, topology))),
        }
    }

    pub fn reader(&self) -> &dyn CellReader {
        match self {
            Self::BitBoard(cells) => cells,
            Self::ByteBoard(tiles) => tiles,
            Self::Open(open_plane) => open_plane.reader(),
        }
    }

    /// The HashLife tree, if the cells are in one just now.
    pub fn tree(&self) -> Option<&Tree> {
        match self {
            Self::BitBoard(_) | Self::ByteBoard(_) => None,
            Self::Open(open_plane) => open_plane.tree(),
        }
    }

    /// Roughly the nanoseconds that the next generation will take.
    pub fn generation_cost(&self) -> u64 {
        match self {
            Self::BitBoard(cells) => cells.grid.generation_cost(),
            Self::ByteBoard(tiles) => tiles.generation_cost(),
            Self::Open(open_plane) => open_plane.generation_cost(),
        }
    }

    /// Returns the number of generations completed, which may be zero.
    pub fn advance_within(
        &mut self,
        request: StepRequest,
        budget: &mut Budget,
        settings: StepSettings,
    ) -> Result<u64, WorldError> {
        match self {
            Self::BitBoard(GridCells { grid, .. }) => {
                let generations = request.next_batch(*budget, grid.generation_cost());
                grid.advance(generations);
                budget.spend(grid.generation_cost().saturating_mul(generations));
                Ok(generations)
            }
            Self::ByteBoard(tiles) => {
                let generations =
                    request.next_batch(*budget, tiles.generation_cost()).min(LONGEST_BYTE_BOARD_BATCH);
                // A board cannot grow, so the memory limit does not apply to it.
                let done = tiles.advance_within(generations, settings.phase, u64::MAX, budget);
                done.map_err(|MemoryFull| settings.memory_limit.error())
            }
            Self::Open(open_plane) => open_plane.advance_within(request, budget, settings),
        }
    }

    /// Gives each strip's cells their state, which may be 0.
    pub fn write(&mut self, strips: &mut dyn Iterator<Item = (Strip, u8)>) {
        match self {
            Self::BitBoard(cells) => {
                for (strip, state) in strips {
                    cells.grid.set(strip, state);
                }
            }
            Self::ByteBoard(tiles) => tiles.edit(&mut |editor| {
                for (strip, state) in &mut *strips {
                    editor.set(strip, state);
                }
            }),
            Self::Open(open_plane) => open_plane.write(strips),
        }
    }

    /// Adds all the cells of a tree, or none of them.
    pub fn overlay(&mut self, tree: &Tree, memory_limit: GrowthLimit) -> Result<(), WorldError> {
        match self {
            Self::BitBoard(cells) => {
                tree.scan(CellRect::EVERYWHERE, &mut |strip, state| cells.grid.set(strip, state));
            }
            Self::ByteBoard(tiles) => tiles.edit(&mut |editor| {
                tree.scan(CellRect::EVERYWHERE, &mut |strip, state| editor.set(strip, state));
            }),
            Self::Open(open_plane) => open_plane.overlay(tree, memory_limit)?,
        }
        Ok(())
    }

    /// Kills every cell in `rect`.
    pub fn clear(&mut self, rect: CellRect) {
        if let Self::Open(open_plane) = self
            && let Some(tree) = open_plane.tree_mut()
        {
            *tree = tree.cells_outside(rect);
            return;
        }
        let mut dead_strips = Vec::new();
        self.reader().scan_occupied(rect, &mut |strip| dead_strips.push((strip, 0)));
        self.write(&mut dead_strips.into_iter());
    }
}
