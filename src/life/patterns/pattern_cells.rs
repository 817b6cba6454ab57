//! The cells of a pattern: listed if they are few enough, and otherwise a tree.

use std::borrow::Cow;

use crate::geom::{CellPos, CellRect};
use crate::life::{AlignedOffset, CellSet, CellSetBuilder, Density, Rule, Strip, Tree, Turn, WorldError};

/// A tree of no more strips than this is simply listed.
const FEW_STRIPS: u64 = 1 << 16;
/// About as many as the open plane holds in tiles by default.
const MOST_STRIPS: u64 = 50_000_000;

#[derive(Clone, Debug, Eq)]
pub enum PatternCells {
    Listed(CellSet),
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

    /// Checks the size first, so a refusal is quick.
    pub fn listed(&self) -> Result<Cow<'_, CellSet>, WorldError> {
        match self {
            Self::Listed(cells) => Ok(Cow::Borrowed(cells)),
            Self::Tree(tree) if tree.strip_count() <= MOST_STRIPS => Ok(Cow::Owned(list(tree))),
            Self::Tree(tree) => Err(WorldError::TooManyToList(tree.population())),
        }
    }

    /// In a forest of its own, for a rule of so many states.
    pub fn to_tree(&self, states: u16) -> Tree {
        match self {
            Self::Listed(cells) => Tree::new(states).written(cells.strips().iter().copied()),
            Self::Tree(tree) => tree.with_states(states),
        }
    }

    /// The cells that a rule with this many states can hold.
    pub fn within_states(&self, states: u16) -> Self {
        match self {
            Self::Listed(cells) => cells.within_states(states).into(),
            Self::Tree(tree) => tree.with_states(states).into(),
        }
    }

    /// Those whose state is odd, in state 1: what lives under a History or Super rule.
    pub fn odd_cells(&self) -> Self {
        match self {
            Self::Listed(cells) => cells.odd_cells().into(),
            Self::Tree(tree) => tree.odd_cells().into(),
        }
    }

    /// The cells of a pattern under one rule, as another should have them.
    pub fn carried_over(&self, from: Rule, to: Rule) -> Self {
        match (from.base_rule(), to.base_rule()) {
            (Some(_), None) => self.odd_cells(),
            // The live states that History lacks must stay alive.
            (Some(_), Some(_)) if self.highest_state() > to.highest_state() => {
                let [live, kept] = [self.odd_cells(), self.within_states(to.states())];
                live.to_tree(to.states()).overlaid(&kept.to_tree(to.states())).into()
            }
            // Dying cells must not come back to life, or turn into walls.
            (None, Some(_)) if from.states() > 2 && from.looks().is_none() => self.within_states(2),
            _ => self.within_states(to.states()),
        }
    }

    pub fn moved_by(&self, offset: AlignedOffset) -> Self {
        self.moved(offset.get())
    }

    pub fn moved(&self, offset: CellPos) -> Self {
        match self {
            Self::Listed(cells) => cells.moved(offset).into(),
            Self::Tree(tree) => Self::Tree(tree.moved(offset)),
        }
    }

    /// Moved so that the centre of its bounding box is the origin.
    pub fn centred(&self) -> Self {
        self.moved(self.centring_move())
    }

    /// As near to centred as leaves it behaving as it did under `rule`.
    pub fn centred_under(&self, rule: Rule) -> Self {
        self.moved_by(rule.align(self.centring_move()))
    }

    fn centring_move(&self) -> CellPos {
        self.bounds().map_or(CellPos::default(), |bounds| bounds.centre().times(-1))
    }

    /// Refuses in advance if that would take more memory than it has now, and than `memory_mib`.
    pub fn turned(&self, turn: Turn, memory_mib: u64) -> Result<Self, WorldError> {
        match self {
            Self::Listed(cells) if cells.memory_when_turned(turn) > cells.memory().max(memory_mib << 20) => {
                Err(WorldError::OutOfMemory(memory_mib))
            }
            Self::Listed(cells) => Ok(cells.turned(turn).into()),
            Self::Tree(tree) => Ok(Self::Tree(tree.turned(turn))),
        }
    }

    /// Visits the cells in `rect` with their state, in no particular order.
    pub fn scan(&self, rect: CellRect, mut visit: impl FnMut(Strip, u8)) {
        match self {
            Self::Listed(cells) => {
                let inside = |&(strip, state): &(Strip, u8)| Some((strip.clipped(rect)?, state));
                cells.strips().iter().filter_map(inside).for_each(|(strip, state)| visit(strip, state))
            }
            Self::Tree(tree) => tree.scan(rect, &mut visit),
        }
    }

    pub fn density(&self, cells: CellRect, side: i64) -> Density {
        let mut density = Density::new(cells, side);
        match self {
            Self::Listed(_) => self.scan(cells, |strip, _| density.add_strip(strip)),
            Self::Tree(tree) => tree.add_to(&mut density),
        }
        density
    }

    /// Every cell with its state, in reading order. A tree is cut up as the cells are asked for.
    pub fn into_cells(self) -> impl Iterator<Item = (CellPos, u8)> {
        let mut pieces = vec![self];
        let listed = std::iter::from_fn(move || {
            loop {
                let tree = match pieces.pop()? {
                    Self::Listed(cells) => return Some(cells),
                    Self::Tree(tree) => tree,
                };
                let bounds = tree.bounds()?;
                let last = match bounds.height() {
                    1 => CellPos::new(bounds.centre().x - 1, bounds.max.y),
                    _ => CellPos::new(bounds.max.x, bounds.centre().y - 1),
                };
                pieces.extend(
                    [false, true].map(|is_first| tree.cut(CellRect { max: last, ..bounds }, is_first).into()),
                );
            }
        });
        listed.flat_map(|cells| {
            let mut cells: Vec<_> = cells.iter().collect();
            cells.sort_unstable();
            cells
        })
    }
}

fn list(tree: &Tree) -> CellSet {
    let mut cells = CellSetBuilder::default();
    tree.scan(CellRect::EVERYWHERE, &mut |strip, state| cells.add_strip(strip, state));
    cells.finish()
}

impl From<Tree> for PatternCells {
    fn from(tree: Tree) -> Self {
        let is_small = tree.population() <= (32 * FEW_STRIPS).into() && tree.strip_count() <= FEW_STRIPS;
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
        match (self, other) {
            (Self::Listed(ours), Self::Listed(theirs)) => ours == theirs,
            _ if self.population() != other.population() => false,
            (Self::Tree(ours), Self::Tree(theirs)) => ours == theirs,
            (Self::Tree(tree), listed) | (listed, Self::Tree(tree)) => *tree == listed.to_tree(256),
        }
    }
}
