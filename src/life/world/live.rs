//! The live cells of a world.
//!
//! Under a History or Super rule the odd states are alive, and the even ones are only markings. Under any other
//! rule, every cell that is not dead counts as live. This view hides that difference from the rest of the program.

use std::borrow::Cow;

use super::World;
use super::read::Holder;
use crate::geom::{CellPos, CellRect};
use crate::life::rules::WALL;
use crate::life::{CellSet, CellSetBuilder, Pattern, PatternCells, WorldError};

/// A world seen without its markings. Where the rule has markings, all live cells are given in state 1.
#[derive(Clone, Copy)]
pub struct LiveCells<'a> {
    world: &'a World,
}

impl World {
    pub fn live(&self) -> LiveCells<'_> {
        LiveCells { world: self }
    }

    pub(super) fn has_markings(&self) -> bool {
        self.rule.base_rule().is_some()
    }

    /// Walls are the one kind of marking that changes what the live cells do.
    pub fn has_walls(&self) -> bool {
        if !self.has_markings() {
            return false;
        }
        if let Holder::Tree(tree) = self.holder() {
            return tree.has_state(WALL);
        }
        let mut has_walls = false;
        self.scan(CellRect::EVERYWHERE, |_, state| has_walls |= state == WALL);
        has_walls
    }

    /// Whether nothing lives and nothing ever will. An empty board under a B0 rule has not died out.
    pub fn has_died_out(&self) -> bool {
        !self.rule_as_run.fills_empty_space() && self.live().population() == 0
    }

    pub fn live_cells(&self) -> PatternCells {
        self.live().cells()
    }

    pub fn live_population(&self) -> u128 {
        self.live().population()
    }

    pub fn live_bounds(&self) -> Option<CellRect> {
        self.live().bounds()
    }

    pub fn unmarked(&self) -> Result<Cow<'_, Self>, WorldError> {
        self.live().to_world()
    }
}

impl<'a> LiveCells<'a> {
    /// This is the population that people are told.
    pub fn population(self) -> u128 {
        if !self.world.has_markings() {
            return self.world.occupied_count();
        }
        let Holder::Tiles(tiles) = self.world.holder() else { return self.cells().population() };
        let mut count = 0;
        tiles.scan_odd(CellRect::EVERYWHERE, &mut |strip| count += u128::from(strip.bits.count_ones()));
        count
    }

    pub fn bounds(self) -> Option<CellRect> {
        if self.world.has_markings() { self.cells().bounds() } else { self.world.bounds() }
    }

    pub fn state(self, cell: CellPos) -> u8 {
        let state = self.world.state(cell);
        if self.world.has_markings() { state % 2 } else { state }
    }

    pub fn cells(self) -> PatternCells {
        self.cells_in(CellRect::EVERYWHERE)
    }

    pub fn cells_in(self, rect: CellRect) -> PatternCells {
        if !self.world.has_markings() {
            return self.world.pattern_cells_in(rect);
        }
        match self.world.holder() {
            Holder::Tree(tree) => tree.cut(rect, true).odd_cells().into(),
            _ => self.list_in(rect).into(),
        }
    }

    /// Lists every live cell, so the world must be known to be small, or be on tiles.
    pub fn list(self) -> CellSet {
        self.list_in(CellRect::EVERYWHERE)
    }

    fn list_in(self, rect: CellRect) -> CellSet {
        if !self.world.has_markings() {
            return self.world.cells_in(rect);
        }
        let Holder::Tiles(tiles) = self.world.holder() else { return self.world.cells_in(rect).odd_cells() };
        let mut builder = CellSetBuilder::default();
        tiles.scan_odd(rect, &mut |strip| builder.add_strip(strip, 1));
        builder.finish()
    }

    /// The live cells under the rule without markings. They go on as in the original world, unless that
    /// [has walls](World::has_walls).
    pub fn to_world(self) -> Result<Cow<'a, World>, WorldError> {
        let Some(base_rule) = self.world.rule.base_rule() else { return Ok(Cow::Borrowed(self.world)) };
        let pattern =
            Pattern { cells: self.cells(), rule: Some(base_rule), ..Pattern::blank_like(self.world) };
        let mut world = pattern.to_world(self.world.memory_limit())?;
        world.set_engine(self.world.engine());
        Ok(Cow::Owned(world))
    }
}
