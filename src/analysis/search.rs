//! Runs many soups to their end, on many threads.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, mpsc};

use super::{Census, CensusError, Interrupted, Separator, settle};
use crate::life::{Soup, WorldError};

pub struct Search {
    /// The first soup. The rest have the seeds that follow.
    pub first: Soup,
    pub soups: u64,
    pub memory_mib: u64,
    /// The generations after which a soup counts as unsettled.
    pub cap: u64,
    /// How many of the longest-lived soups to keep.
    pub top: usize,
    /// An apgcode whose soups are to be listed.
    pub wanted: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub count: u64,
    /// The lowest seed that holds the object.
    pub seed: u64,
}

/// The results for an unbroken range of seeds, from the first.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Findings {
    pub soups: u64,
    /// The sum of the lifespans of the soups that settled.
    pub generations: u64,
    pub unsettled: u64,
    /// Lifespan and seed, the longest first.
    pub longest: Vec<(u64, u64)>,
    pub census: BTreeMap<Arc<str>, Tally>,
    pub found: Vec<u64>,
}

/// A settled soup's lifespan and its objects.
type Outcome = (u64, Vec<(Arc<str>, u64)>);

impl Search {
    /// Reports progress in soups. If `stop` is raised, the findings cover the soups finished by then.
    pub fn run(
        &self,
        threads: usize,
        stop: &AtomicBool,
        mut progress: impl FnMut(u64),
    ) -> Result<Findings, CensusError> {
        let next = AtomicU64::new(0);
        let (sender, outcomes) = mpsc::channel();
        std::thread::scope(|scope| {
            for _ in 0..(threads as u64).min(self.soups) {
                let (sender, next) = (sender.clone(), &next);
                scope.spawn(move || {
                    let mut separator = Separator::default();
                    let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    for index in indices.take_while(|&index| index < self.soups) {
                        let outcome = self.examine(self.first.seed + index, &mut separator, stop);
                        if stop.load(Ordering::Relaxed) || sender.send((index, outcome)).is_err() {
                            break;
                        }
                    }
                });
            }
            drop(sender);
            // Taking the outcomes in order of seed makes the findings independent of the threads.
            let (mut findings, mut waiting) = (Findings::default(), BTreeMap::new());
            for (index, outcome) in outcomes {
                waiting.insert(index, outcome);
                while let Some(outcome) = waiting.remove(&findings.soups) {
                    self.record(&mut findings, outcome?);
                }
                progress(findings.soups + waiting.len() as u64);
            }
            Ok(findings)
        })
    }

    fn examine(
        &self,
        seed: u64,
        separator: &mut Separator,
        stop: &AtomicBool,
    ) -> Result<Option<Outcome>, CensusError> {
        let world = Soup { seed, ..self.first }.to_world(self.memory_mib)?;
        // An exploding rule would take hours to reach the cap or the memory limit.
        let room = self.memory_mib.min(4 + ((16 * world.memory()) >> 20));
        let mut world = world.with_memory_limit(room);
        let stable = match settle(&mut world, self.cap, separator, &mut |_| !stop.load(Ordering::Relaxed)) {
            Ok(Some(stable)) => stable,
            Ok(None)
            | Err(
                Interrupted::Cancelled
                | Interrupted::Unproven
                | Interrupted::World(WorldError::OutOfMemory(_)),
            ) => {
                return Ok(None);
            }
            Err(Interrupted::NoRoom(error)) => return Err(error.into()),
            Err(Interrupted::World(error)) => return Err(error.into()),
        };
        let entries = match Census::take(&world.with_memory_limit(self.memory_mib), Some(stable), separator) {
            Err(CensusError::Unsuitable(_)) => Vec::new(),
            census => census?.entries,
        };
        Ok(Some((
            stable.generation,
            entries.into_iter().map(|entry| (entry.code, entry.objects.len() as u64)).collect(),
        )))
    }

    fn record(&self, findings: &mut Findings, outcome: Option<Outcome>) {
        let seed = self.first.seed + findings.soups;
        findings.soups += 1;
        let Some((lifespan, objects)) = outcome else {
            findings.unsettled += 1;
            return;
        };
        findings.generations += lifespan;
        let rank = findings.longest.partition_point(|&(longer, _)| longer >= lifespan);
        findings.longest.insert(rank, (lifespan, seed));
        findings.longest.truncate(self.top);
        for (code, count) in objects {
            findings.found.extend((self.wanted.as_deref() == Some(&code)).then_some(seed));
            findings.census.entry(code).or_insert(Tally { count: 0, seed }).count += count;
        }
    }
}

#[cfg(test)]
pub struct SoupLifespan {
    pub lifespan: u64,
    pub seed: u64,
}

#[cfg(test)]
impl Search {
    pub fn run_all(&self) -> Findings {
        self.run(1, &AtomicBool::new(false), |_| ()).unwrap()
    }
}

impl Findings {
    #[cfg(test)]
    pub fn longest_lived(&self) -> Vec<SoupLifespan> {
        self.longest.iter().map(|&(lifespan, seed)| SoupLifespan { lifespan, seed }).collect()
    }

    /// The census, most common first.
    pub fn ranked(&self) -> Vec<(&str, Tally)> {
        let mut ranked: Vec<_> = self.census.iter().map(|(code, &tally)| (&**code, tally)).collect();
        ranked.sort_by_key(|(_, tally)| Reverse(tally.count));
        ranked
    }
}
