//! A pattern whose engine repeats, and leaves something behind each time: a gun, a puffer or a rake.
//!
//! A population that grows in a regular way only suggests a period. The engine is then whatever a census cannot
//! account for, and that must come back as it was, perhaps elsewhere. Last, the world is compared with itself a
//! period later, as seen from the engine. They differ only by what was emitted first, so if the period is true,
//! the nearest difference recedes for ever.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::analysis::runner::{Interrupted, Runner};
use crate::analysis::{Census, Separator};
use crate::geom::CellPos;
use crate::life::{Strip, Topology, World};

/// An engine that is symmetric repeats its population in a half, a third or a quarter of its period.
const MULTIPLES: [u64; 2] = [2, 12];
/// How far the censuses look ahead. The longer is for slow ships and debris of a long period.
const WINDOWS: [u64; 3] = [16, 72, 400];
/// Cells times the square of the window, in one census. So only a small world is looked at for long.
const MOST_WORK: u64 = 60_000_000;
/// A period is believed of the population only over at least this many generations.
const SHORTEST_RUN: usize = 100;

/// So many of one object.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Emission {
    pub code: Arc<str>,
    pub name: Option<String>,
    pub count: u64,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Source {
    pub period: u64,
    /// Of the engine.
    pub shift: CellPos,
    /// In one period, the most common first.
    pub emits: Vec<Emission>,
}

impl Source {
    /// `populations` are those of every generation up to the world's.
    pub(super) fn find(
        world: &World,
        populations: &[u64],
        separator: &mut Separator,
        runner: &mut Runner,
    ) -> Result<Option<Self>, Interrupted> {
        let is_suitable =
            world.topology() == Topology::Open && Census::check(world.rule(), Topology::Open).is_ok();
        let Some(beat) = is_suitable.then(|| period_of_growth(populations)).flatten() else {
            return Ok(None);
        };
        for lag in MULTIPLES.map(|multiple| multiple * beat) {
            let later = after(world, lag, runner)?;
            for window in
                WINDOWS.into_iter().filter(|window| window * window * later.population() <= MOST_WORK)
            {
                runner.report(world)?;
                let Some((source, engine)) = Self::between(world, &later, window, separator) else {
                    continue;
                };
                return source.confirmed(world, engine, populations.len() as u64, runner);
            }
        }
        Ok(None)
    }

    /// What has happened between two generations, if their engines are alike, and a cell of the first one's engine.
    fn between(
        world: &World,
        later: &World,
        window: u64,
        separator: &mut Separator,
    ) -> Option<(Self, CellPos)> {
        let mut counts = BTreeMap::<_, i64>::new();
        let mut engine_of = |world: &World, sign: i64| {
            let census = Census::looking_ahead(world, window, separator).ok()?;
            for entry in &census.entries {
                *counts.entry((entry.code.clone(), entry.name().map(String::from))).or_default() +=
                    sign * entry.objects.len() as i64;
            }
            Some(census.active_cells(world))
        };
        let (engine, later_engine) = (engine_of(world, -1)?, engine_of(later, 1)?);
        let (cell, _) = engine.iter().next()?;
        let shift = later_engine.iter().next()?.0 - cell;
        let emission =
            |((code, name), count): (_, i64)| Some(Emission { code, name, count: count.try_into().ok()? });
        let mut emits: Vec<_> =
            counts.into_iter().filter(|&(_, count)| count != 0).map(emission).collect::<Option<_>>()?;
        emits.sort_by_key(|emission| std::cmp::Reverse(emission.count));
        let period = later.generation() - world.generation();
        (engine.moved(shift) == later_engine && !emits.is_empty())
            .then_some((Self { period, shift, emits }, cell))
    }

    /// The shortest part of its period that the cells bear out, if any. The world is `age` generations old.
    fn confirmed(
        self,
        world: &World,
        engine: CellPos,
        age: u64,
        runner: &mut Runner,
    ) -> Result<Option<Self>, Interrupted> {
        let periods = (2 * age).div_ceil(self.period);
        let (old, old_engine) =
            (after(world, periods * self.period, runner)?, engine + self.shift.times(periods as i64));
        let most_parts = self.emits.iter().map(|emission| emission.count).min().unwrap_or(1);
        for part in (1..=most_parts).rev().filter_map(|parts| self.divided_by(parts)) {
            let (near, far) =
                (part.agreement(world, engine, runner)?, part.agreement(&old, old_engine, runner)?);
            // Something that only circles within the engine stays as near as it was.
            if far > near + near / 2 + 8 {
                return Ok(Some(part));
            }
        }
        Ok(None)
    }

    fn divided_by(&self, parts: u64) -> Option<Self> {
        let amounts = [self.period, self.shift.x.unsigned_abs(), self.shift.y.unsigned_abs()];
        let mut amounts = amounts.into_iter().chain(self.emits.iter().map(|emission| emission.count));
        amounts.all(|amount| amount.is_multiple_of(parts)).then(|| Self {
            period: self.period / parts,
            shift: CellPos::new(self.shift.x / parts as i64, self.shift.y / parts as i64),
            emits: self
                .emits
                .iter()
                .map(|emission| Emission { count: emission.count / parts, ..emission.clone() })
                .collect(),
        })
    }

    /// How far from a cell of the engine the world is the same a period later.
    fn agreement(&self, world: &World, engine: CellPos, runner: &mut Runner) -> Result<i64, Interrupted> {
        let (now, next) =
            (world.cells(), after(world, self.period, runner)?.cells().moved(self.shift.times(-1)));
        Ok(now
            .differences(&next)
            .flat_map(Strip::cells)
            .map(|cell| cell.distance_to(engine))
            .min()
            .unwrap_or(0))
    }
}

fn after(world: &World, generations: u64, runner: &mut Runner) -> Result<World, Interrupted> {
    let mut later = world.clone();
    // Looking further ahead is no progress through the generations that were asked for.
    Runner(&mut |_| (runner.0)(world.generation())).advance(&mut later, generations)?;
    Ok(later)
}

/// The shortest period in each of which the population has lately grown as it did in the one before.
fn period_of_growth(populations: &[u64]) -> Option<u64> {
    let last = populations.len() - 1;
    let holds = |period: &usize| {
        let run = (last / 2).saturating_sub(2 * period).max(*period).max(SHORTEST_RUN);
        let grows_alike =
            |at: usize| populations[at] + populations[at - 2 * period] == 2 * populations[at - period];
        run + 2 * period <= last
            && (last - run..=last).rev().all(grows_alike)
            && populations[last] > populations[last - period]
    };
    (1..=last / 3).find(holds).map(|period| period as u64)
}
