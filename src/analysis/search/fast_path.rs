//! Runs a small soup on the flat world until it is proved to be stable, and takes its census.
//!
//! ```text
//! for each round:
//!     put back the ships that something is near, and step what is awake
//!     now and then, take out the ships that nothing is near
//!     if the cells repeat, and every ship has escaped:
//!         trace one period, and look each cluster of the trace up in a table
//! ```
//!
//! The *trace* is every cell that is alive at any time in that period. Its clusters never affect each other, so
//! the general census of each one alone is right, and is taken only
//! once for each shape. Whatever cannot be proved here is handed over to the general path, in its present state.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::past::{PastGenerations, pattern_of};
use super::ships::{GiveUp, Ships};
use crate::analysis::census::Census;
use crate::analysis::objects::{Object, ObjectSeparator};
use crate::analysis::settle::Stable;
use crate::geom::CellPos;
use crate::life::{CellSet, DEFAULT_MEMORY_MIB, FlatWorld, Pattern, Rule, Shape, Strip, World};

/// Ships and long periods are looked for this often. Most periods that soups leave divide it, or twice it.
const CHECK_INTERVAL: u64 = 60;
/// The longest period that is looked for, in checks.
const MOST_CHECKS_IN_PERIOD: usize = 16;
/// A soup that lasts longer, or has more ships on their way, may well hold a gun.
const LAST_GENERATION: u64 = 30_000;
const MOST_SHIPS_REMOVED: usize = 100;
/// The table of shapes starts afresh when it has this many, so that memory stays flat.
const MOST_SHAPES: usize = 50_000;

pub struct FastPath {
    rule: Rule,
    world: FlatWorld,
    ships: Ships,
    /// The objects of each cluster that has been met, with its corner at 0,0. None if it is not all objects.
    objects_by_shape: FxHashMap<Vec<u128>, Option<Rc<[Object]>>>,
    /// The clusters of the last soup that settled, each with its corner.
    ash: Vec<(Rc<[Object]>, CellPos)>,
    /// The hash of what was awake at each check.
    hashes: Vec<u64>,
    past: PastGenerations,
    shape: Shape,
}

pub enum FastOutcome {
    /// The soup is stable from this generation at the latest. [`FastPath::objects`] has what it leaves.
    Settled { stable_by: u64 },
    /// The soup as it is at some generation.
    HandedOver(Pattern),
}

impl FastPath {
    /// None if the flat world cannot run the rule, or it has no census.
    pub fn new(rule: Rule) -> Option<Self> {
        Census::check(rule, Default::default()).ok()?;
        Some(Self {
            rule,
            world: FlatWorld::new(&rule.block_rule()?)?,
            ships: Ships::default(),
            objects_by_shape: FxHashMap::default(),
            ash: Vec::new(),
            hashes: Vec::new(),
            past: PastGenerations::default(),
            shape: Shape::default(),
        })
    }

    /// The soup must be within [`FlatWorld::ROOM`]. Keeping its past takes time, but [`Self::lifespan`] needs that.
    pub fn run(&mut self, soup: &CellSet, keeps_past: bool, separator: &mut ObjectSeparator) -> FastOutcome {
        self.world.clear();
        self.ships.begin_soup();
        self.hashes.clear();
        self.past.clear();
        for &(strip, _) in soup.strips() {
            self.world.toggle(strip);
        }
        match self.run_until_traced(keeps_past) {
            Ok(stable_by) if self.look_up_ash(separator) => FastOutcome::Settled { stable_by },
            _ => FastOutcome::HandedOver(self.to_pattern()),
        }
    }

    /// Returns a generation from which the soup is stable, with one period of it in the trace.
    fn run_until_traced(&mut self, keeps_past: bool) -> Result<u64, GiveUp> {
        let mut last_awake = 0;
        loop {
            let generation = self.world.generation();
            if !self.world.is_asleep() {
                last_awake = generation;
            } else if self.ships.have_all_escaped(&self.world) {
                self.trace_sleeping_world()?;
                return Ok(last_awake);
            }
            if generation.is_multiple_of(CHECK_INTERVAL) {
                if generation > LAST_GENERATION || self.ships.removed().len() > MOST_SHIPS_REMOVED {
                    return Err(GiveUp);
                }
                if keeps_past && !self.world.is_asleep() {
                    self.past.add(generation, |strips| add_all_strips(&self.world, &self.ships, strips));
                }
                self.ships.remove_isolated(&mut self.world);
                if let Some(period) = self.likely_period()
                    && self.ships.have_all_escaped(&self.world)
                    && self.trace_if_repeating(period)?
                {
                    return Ok(generation);
                }
            }
            self.advance()?;
        }
    }

    /// Fails if the soup has reached the edge of the flat world.
    fn advance(&mut self) -> Result<(), GiveUp> {
        self.ships.put_back_where_needed(&mut self.world)?;
        if self.world.advance() { Ok(()) } else { Err(GiveUp) }
    }

    /// A world that is asleep has a period of one round or two.
    fn trace_sleeping_world(&mut self) -> Result<(), GiveUp> {
        self.world.trace_round();
        if !self.world.repeats_last_round() {
            self.advance()?;
            self.world.trace_round();
        }
        Ok(())
    }

    /// Notes what is awake, and returns the generations since that was last the same.
    fn likely_period(&mut self) -> Option<u64> {
        if self.world.is_asleep() {
            return None;
        }
        let hash = self.world.hash_of_awake_cells();
        let checks_ago =
            self.hashes.iter().rev().take(MOST_CHECKS_IN_PERIOD).position(|&earlier| earlier == hash);
        self.hashes.push(hash);
        Some((checks_ago? as u64 + 1) * CHECK_INTERVAL)
    }

    /// Runs at most twice `period`, since what sleeps may have period 8. Returns whether the cells came back, and if so
    /// traces one period of them.
    fn trace_if_repeating(&mut self, period: u64) -> Result<bool, GiveUp> {
        self.hashes.clear();
        let start = self.world.generation();
        let returns = self.ships.returns;
        let (mut first, mut later) = (Vec::new(), Vec::new());
        self.world.add_strips_to(&mut first);
        while first != later {
            if self.world.generation() == start + 2 * period {
                return Ok(false);
            }
            self.advance()?;
            later.clear();
            self.world.add_strips_to(&mut later);
        }
        // The cells may have spread meanwhile, and so the ships are looked at again.
        if self.ships.returns != returns || !self.ships.have_all_escaped(&self.world) {
            return Ok(false);
        }
        let proved_period = self.world.generation() - start;
        for _ in 0..proved_period / FlatWorld::ROUND {
            self.world.trace_round();
            self.advance()?;
        }
        Ok(true)
    }

    /// Returns whether every cluster of the trace is all objects.
    fn look_up_ash(&mut self, separator: &mut ObjectSeparator) -> bool {
        let Self { rule, world, objects_by_shape, ash, shape, .. } = self;
        if objects_by_shape.len() > MOST_SHAPES {
            objects_by_shape.clear();
        }
        ash.clear();
        world.take_traced_clusters(shape, |shape| {
            let objects = match objects_by_shape.get(&shape.rows) {
                Some(objects) => objects.clone(),
                None => objects_by_shape
                    .entry(shape.rows.clone())
                    .or_insert(objects_in(shape, *rule, separator))
                    .clone(),
            };
            let Some(objects) = objects else { return false };
            ash.push((objects, shape.corner));
            true
        })
    }

    /// What the last soup that settled has left. The objects are not in their places.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.ash.iter().flat_map(|(objects, _)| objects.iter()).chain(self.ships.removed())
    }

    /// The first stable generation of the last soup that settled, which must have kept its past.
    pub fn lifespan(&self) -> Option<u64> {
        let end = self.world.generation();
        let mut objects: Vec<Object> = self.ships.removed().map(|ship| ship.later(end as i64)).collect();
        for (cluster, corner) in &self.ash {
            objects.extend(cluster.iter().map(|object| object.moved(*corner)));
        }
        self.past.first_generation_of(&objects, end, self.ships.last_removal, self.rule)
    }

    /// Learns to know by sight the ships that the general path has found.
    pub fn learn_ships_in(&mut self, census: &Census) {
        for ship in census.objects().filter(|object| object.is_spaceship()) {
            self.ships.learn(ship);
        }
    }

    fn to_pattern(&self) -> Pattern {
        let mut strips = Vec::new();
        add_all_strips(&self.world, &self.ships, &mut strips);
        pattern_of(strips, self.world.generation(), self.rule)
    }
}

/// Adds all the cells of the soup to a list.
fn add_all_strips(world: &FlatWorld, ships: &Ships, strips: &mut Vec<Strip>) {
    world.add_strips_to(strips);
    for ship in ships.removed() {
        strips.extend(ship.cells_after(world.generation() as i64).map(|(cell, _)| Strip::single(cell)));
    }
}

/// Takes the general census of a cluster that is known to repeat.
fn objects_in(shape: &Shape, rule: Rule, separator: &mut ObjectSeparator) -> Option<Rc<[Object]>> {
    let world: World = pattern_of(shape.strips_from_corner(), 0, rule).to_world(DEFAULT_MEMORY_MIB).ok()?;
    // The census lengthens its window until it has found every object, so the period need not be the true one.
    let stable = Stable { generation: 0, period: 1, has_spaceships: false };
    let census = Census::take(&world, Some(stable), separator).ok()?;
    if census.active > 0 || census.objects().any(Object::is_spaceship) {
        return None;
    }
    Some(census.objects().cloned().collect())
}
