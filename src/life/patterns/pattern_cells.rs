//! The cells of a pattern: a list if they are few enough, and otherwise a tree.

use std::borrow::Cow;

use super::aligned_offset::AlignedOffset;
use crate::geom::{CellPos, CellRect};
use crate::life::cells::density::Density;
use crate::life::cells::lattice::Lattice;
use crate::life::cells::set::{CellSet, CellSetBuilder};
use crate::life::cells::strip::Strip;
use crate::life::cells::turn::Turn;
use crate::life::engines::hashlife::Tree;
use crate::life::engines::open::GrowthLimit;
use crate::life::error::WorldError;
use crate::life::rules::{Rule, StateMapping};

/// A tree of no more strips than this is turned into a list at once.
const SMALL_TREE_STRIPS: u64 = 1 << 16;
/// A tree's strips hold at most 32 cells, so a larger population saves counting them.
const SMALL_TREE_POPULATION: u128 = 32 * SMALL_TREE_STRIPS as u128;
/// A tree of more strips is never listed. The open plane holds about as many in tiles by default.
const MOST_LISTED_STRIPS: u64 = 50_000_000;
/// Hexagons and triangles are turned one at a time, and more than this would take seconds.
const MOST_CELLS_TURNED_SINGLY: u128 = 1 << 22;
/// A tree for this many states can hold any cell.
const ALL_STATES: u16 = 256;

#[derive(Clone, Debug, Eq)]
pub enum PatternCells {
    Listed(CellSet),
    /// The tree is never empty, since an empty one is listed.
    Tree(Tree),
}

impl PatternCells {
    pub fn population(&self) -> u128 {
        match self {
            Self::Listed(cells) => cells.population().into(),
            Self::Tree(tree) => tree.population(),
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Listed(cells) if cells.is_empty())
    }

    pub fn bounds(&self) -> Option<CellRect> {
        match self {
            Self::Listed(cells) => cells.bounds(),
            Self::Tree(tree) => tree.bounds(),
        }
    }

    pub fn highest_state(&self) -> u8 {
        match self {
            Self::Listed(cells) => cells.highest_state(),
            Self::Tree(tree) => tree.highest_state(),
        }
    }

    /// The size is checked first, so a refusal is quick.
    pub fn listed(&self) -> Result<Cow<'_, CellSet>, WorldError> {
        match self {
            Self::Listed(cells) => Ok(Cow::Borrowed(cells)),
            Self::Tree(tree) if tree.strip_count() <= MOST_LISTED_STRIPS => Ok(Cow::Owned(list(tree))),
            Self::Tree(tree) => Err(WorldError::TooManyToList(tree.population())),
        }
    }

    /// The cells as a tree for a rule of so many states.
    pub fn to_tree(&self, state_count: u16) -> Tree {
        match self {
            Self::Listed(cells) => Tree::new(state_count).with_strips(cells.strips().iter().copied()),
            Self::Tree(tree) => tree.with_states(state_count),
        }
    }

    /// The cells that a rule with this many states can hold.
    pub fn within_states(&self, state_count: u16) -> Self {
        match self {
            Self::Listed(cells) => cells.within_states(state_count).into(),
            Self::Tree(tree) => tree.with_states(state_count).into(),
        }
    }

    /// The cells whose state is odd, all in state 1. These are what lives under a History or Super rule.
    pub fn odd_cells(&self) -> Self {
        match self {
            Self::Listed(cells) => cells.odd_cells().into(),
            Self::Tree(tree) => tree.odd_cells().into(),
        }
    }

    /// The cells of a pattern that was made for one rule, as another rule should have them.
    pub fn converted(&self, from: Rule, to: Rule) -> Self {
        match from.state_mapping_to(to) {
            StateMapping::KeepBelow(state_count) => self.within_states(state_count),
            StateMapping::OddAsAlive => self.odd_cells(),
            StateMapping::KeepBelowElseOddAsAlive(state_count) => {
                let alive = self.odd_cells().to_tree(state_count);
                let kept = self.within_states(state_count).to_tree(state_count);
                alive.overlaid(&kept).into()
            }
        }
    }

    pub fn moved_by(&self, offset: AlignedOffset) -> Self {
        self.moved(offset.get())
    }

    fn moved(&self, offset: CellPos) -> Self {
        match self {
            Self::Listed(cells) => cells.moved(offset).into(),
            Self::Tree(tree) => Self::Tree(tree.moved(offset)),
        }
    }

    /// The cells moved so that the centre of their bounding box is the origin, or as near as the rule's lattice allows.
    pub fn centred_under(&self, rule: Rule) -> Self {
        let Some(bounds) = self.bounds() else { return Self::default() };
        self.moved_by(rule.align(-bounds.centre()))
    }

    #[cfg(test)]
    pub fn centred(&self) -> Self {
        self.centred_under(Rule::LIFE)
    }

    /// The cells turned about the origin. The turn is refused in advance if the result would take more memory than
    /// both these cells and `memory_mib`.
    pub fn turned(&self, turn: Turn, memory_mib: u64) -> Result<Self, WorldError> {
        match self {
            Self::Listed(cells) => {
                let memory_limit = GrowthLimit { mib: memory_mib };
                if cells.memory_when_turned(turn) > cells.memory().max(memory_limit.bytes()) {
                    return Err(memory_limit.error());
                }
                Ok(cells.turned(turn).into())
            }
            Self::Tree(tree) => Ok(Self::Tree(tree.turned(turn))),
        }
    }

    /// The square cells of `area`, turned with it [about its middle](Turn::applied_about_middle).
    pub fn turned_with_area(&self, area: CellRect, turn: Turn, memory_mib: u64) -> Result<Self, WorldError> {
        let offset = turn.applied_about_middle(area).min - turn.applied_to_rect(area).min;
        Ok(self.turned(turn, memory_mib)?.moved(offset))
    }

    /// The cells [turned on a lattice](Lattice::turned) about `pivot`. For squares, [`Self::turned`] is far quicker.
    pub fn turned_on(&self, lattice: Lattice, pivot: CellPos, turn: Turn) -> Result<Self, WorldError> {
        if self.population() > MOST_CELLS_TURNED_SINGLY {
            return Err(WorldError::TooManyToList(self.population()));
        }
        Ok(self.listed()?.mapped(|cell| pivot + lattice.turned(cell - pivot, turn)).into())
    }

    /// Visits the cells in `rect` with their state, in no particular order.
    pub fn scan(&self, rect: CellRect, mut visit: impl FnMut(Strip, u8)) {
        match self {
            Self::Listed(cells) => {
                for &(strip, state) in cells.strips() {
                    if let Some(inside) = strip.clipped(rect) {
                        visit(inside, state);
                    }
                }
            }
            Self::Tree(tree) => tree.scan(rect, &mut visit),
        }
    }

    /// How full the squares of this side are that make up `area`.
    pub fn density(&self, area: CellRect, side: i64) -> Density {
        let mut density = Density::new(area, side);
        match self {
            Self::Listed(_) => self.scan(area, |strip, _| density.add_strip(strip)),
            Self::Tree(tree) => tree.add_to_density(&mut density),
        }
        density
    }

    /// Every cell with its state, in reading order. A tree is cut up only as far as its cells are asked for.
    pub fn into_cells(self) -> impl Iterator<Item = (CellPos, u8)> {
        let mut pieces = vec![self];
        std::iter::from_fn(move || pop_first_list(&mut pieces)).flat_map(|cell_set| {
            let mut cells: Vec<_> = cell_set.iter().collect();
            cells.sort_unstable();
            cells
        })
    }
}

/// `pieces` is a stack whose top comes first in reading order. The top is halved until it is small enough to be a list.
fn pop_first_list(pieces: &mut Vec<PatternCells>) -> Option<CellSet> {
    loop {
        match pieces.pop()? {
            PatternCells::Listed(cells) => return Some(cells),
            PatternCells::Tree(tree) => {
                let Some(bounds) = tree.bounds() else { continue };
                let first_half = first_half_in_reading_order(bounds);
                pieces.push(tree.cells_outside(first_half).into());
                pieces.push(tree.cells_inside(first_half).into());
            }
        }
    }
}

fn first_half_in_reading_order(rect: CellRect) -> CellRect {
    let mut half = rect;
    if rect.height() == 1 {
        half.max.x = rect.centre().x - 1;
    } else {
        half.max.y = rect.centre().y - 1;
    }
    half
}

fn list(tree: &Tree) -> CellSet {
    let mut builder = CellSetBuilder::default();
    tree.scan(CellRect::EVERYWHERE, &mut |strip, state| builder.add_strip(strip, state));
    builder.finish()
}

impl From<Tree> for PatternCells {
    fn from(tree: Tree) -> Self {
        let is_small = tree.population() <= SMALL_TREE_POPULATION && tree.strip_count() <= SMALL_TREE_STRIPS;
        if is_small { Self::Listed(list(&tree)) } else { Self::Tree(tree) }
    }
}

impl From<CellSet> for PatternCells {
    fn from(cells: CellSet) -> Self {
        Self::Listed(cells)
    }
}

impl Default for PatternCells {
    fn default() -> Self {
        CellSet::default().into()
    }
}

/// The same cells are equal, however they are held.
impl PartialEq for PatternCells {
    fn eq(&self, other: &Self) -> bool {
        if let (Self::Listed(own), Self::Listed(other)) = (self, other) {
            return own == other;
        }
        self.population() == other.population() && self.to_tree(ALL_STATES) == other.to_tree(ALL_STATES)
    }
}
