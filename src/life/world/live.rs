//! The live cells of a world.
//!
//! Under a History or Super rule the odd states are alive, and the even ones are only markings. Under any other
//! rule, every cell that is not dead counts as live. This view hides that difference from the rest of the program.

use std::borrow::Cow;

use super::World;
use crate::geom::{CellPos, CellRect};
use crate::life::cells::set::{CellSet, CellSetBuilder};
use crate::life::error::WorldError;
use crate::life::patterns::pattern::Pattern;
use crate::life::patterns::pattern_cells::PatternCells;

/// A world seen without its markings. Where the rule has markings, all live cells are given in state 1.
#[derive(Clone, Copy)]
pub struct LiveCells<'a> {
    world: &'a World,
}

impl World {
    pub fn live(&self) -> LiveCells<'_> {
        LiveCells { world: self }
    }

    /// Walls are the one kind of marking that changes what the live cells do.
    pub fn has_walls(&self) -> bool {
        let Some(wall) = self.rule.wall_state() else { return false };
        if let Some(tree) = self.space.tree() {
            return tree.has_state(wall);
        }
        let mut has_walls = false;
        self.scan(CellRect::EVERYWHERE, |_, state| has_walls |= state == wall);
        has_walls
    }

    /// Whether nothing lives and nothing ever will. An empty board under a B0 rule has not died out.
    pub fn has_died_out(&self) -> bool {
        !self.rule_as_run.fills_empty_space() && self.live().population() == 0
    }
}

impl<'a> LiveCells<'a> {
    /// This is the population that people are told.
    pub fn population(self) -> u128 {
        if !self.world.rule.has_markings() {
            return self.world.occupied_count();
        }
        if let Some(tree) = self.world.space.tree() {
            return tree.odd_cells().population();
        }
        let mut population = 0;
        let reader = self.world.space.reader();
        reader.scan_odd(CellRect::EVERYWHERE, &mut |strip| population += u128::from(strip.cell_count()));
        population
    }

    pub fn bounds(self) -> Option<CellRect> {
        if !self.world.rule.has_markings() {
            return self.world.bounds();
        }
        match self.world.space.tree() {
            Some(tree) => tree.odd_cells().bounds(),
            None => self.list().bounds(),
        }
    }

    pub fn state(self, cell: CellPos) -> u8 {
        self.world.rule.without_marking(self.world.state(cell))
    }

    pub fn cells(self) -> PatternCells {
        self.cells_in(CellRect::EVERYWHERE)
    }

    pub fn cells_in(self, rect: CellRect) -> PatternCells {
        if !self.world.rule.has_markings() {
            return self.world.pattern_cells_in(rect);
        }
        match self.world.space.tree() {
            Some(tree) => tree.cells_inside(rect).odd_cells().into(),
            None => self.list_in(rect).into(),
        }
    }

    /// Lists every live cell, so the world must be known to be small, or be on tiles.
    pub fn list(self) -> CellSet {
        self.list_in(CellRect::EVERYWHERE)
    }

    fn list_in(self, rect: CellRect) -> CellSet {
        if !self.world.rule.has_markings() {
            return self.world.cells_in(rect);
        }
        let mut builder = CellSetBuilder::default();
        self.world.space.reader().scan_odd(rect, &mut |strip| builder.add_strip(strip, 1));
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
