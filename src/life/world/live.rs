//! The live cells of a world under a History or Super rule, apart from its markings. Under any other rule, that
//! is every cell that is not dead.

use std::borrow::Cow;

use super::World;
use super::read::Holder;
use crate::geom::CellRect;
use crate::life::rules::WALL;
use crate::life::{CellSetBuilder, Pattern, PatternCells, WorldError};

impl World {
    /// In state 1, if the rule has markings.
    pub fn live_cells(&self) -> PatternCells {
        match self.holder() {
            Holder::Tiles(tiles) if self.rule.base_rule().is_some() => {
                let mut cells = CellSetBuilder::default();
                tiles.scan_odd(CellRect::EVERYWHERE, &mut |strip| cells.add_strip(strip, 1));
                cells.finish().into()
            }
            Holder::Tree(tree) if self.rule.base_rule().is_some() => PatternCells::Tree(tree.odd_cells()),
            _ => self.pattern_cells_in(CellRect::EVERYWHERE),
        }
    }

    /// The population that people are told.
    pub fn live_population(&self) -> u128 {
        match self.holder() {
            _ if self.rule.base_rule().is_none() => self.exact_population(),
            Holder::Tiles(tiles) => {
                let mut count = 0;
                tiles.scan_odd(CellRect::EVERYWHERE, &mut |strip| {
                    count += u128::from(strip.bits.count_ones())
                });
                count
            }
            _ => self.live_cells().population(),
        }
    }

    pub fn live_bounds(&self) -> Option<CellRect> {
        self.rule.base_rule().map_or_else(|| self.bounds(), |_| self.live_cells().bounds())
    }

    /// Its live cells under the rule without markings. They go on alike, unless it [has walls](Self::has_walls).
    pub fn unmarked(&self) -> Result<Cow<'_, Self>, WorldError> {
        let Some(rule) = self.rule.base_rule() else { return Ok(Cow::Borrowed(self)) };
        let Self { topology, generation, .. } = *self;
        let pattern = Pattern {
            cells: self.live_cells(),
            rule: Some(rule),
            topology,
            generation,
            ..Pattern::default()
        };
        Ok(Cow::Owned(Self { engine: self.engine, ..pattern.to_world(self.memory_mib)? }))
    }

    pub fn has_walls(&self) -> bool {
        let mut has_walls = false;
        match self.holder() {
            _ if self.rule.base_rule().is_none() => {}
            Holder::Tree(tree) => has_walls = tree.has_state(WALL),
            _ => self.scan(CellRect::EVERYWHERE, |_, state| has_walls |= state == WALL),
        }
        has_walls
    }

    /// Whether the same cells would go on alike in both, which under some rules needs an even number of generations between them.
    pub fn is_in_step_with(&self, other: &Self) -> bool {
        self.phase() == other.phase() || self.population() == 0
    }

    /// Whether it goes on as an earlier or later generation of the same world does, whatever their markings.
    pub fn repeats(&self, other: &Self) -> bool {
        match self.rule.base_rule() {
            None => self.is_in_step_with(other) && self.same_cells(other),
            Some(_) => self.live_cells() == other.live_cells(),
        }
    }
}
