//! Runs soups to their end, and adds up what they leave.
//!
//! Running one soup and recording its outcome are separate steps, so that a front end can share the soups out among
//! whatever threads it has. Outcomes are recorded in order of seed, so the findings do not depend on how that was done.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::census::{Census, CensusError};
use super::objects::ObjectSeparator;
use super::runner::AnalysisError;
use super::settle::settle;
use crate::life::{Soup, WorldError};

/// A soup counts as unsettled once it outgrows so many times its first memory, plus the allowance. Under an exploding
/// rule it would otherwise take hours to reach the cap or the memory limit.
const MOST_GROWTH: u64 = 16;
const GROWTH_ALLOWANCE_MIB: u64 = 4;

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

#[derive(Debug, Serialize, Deserialize)]
pub enum SoupOutcome {
    /// Each apgcode comes with its count.
    Settled {
        lifespan: u64,
        objects: Vec<(Arc<str>, u64)>,
    },
    Unsettled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoupLifespan {
    pub lifespan: u64,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ObjectTotal {
    pub count: u64,
    /// The lowest seed that leaves the object.
    pub first_seed: u64,
}

/// The results for an unbroken range of seeds, from the first.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Findings {
    pub soups: u64,
    /// The sum of the lifespans of the soups that settled.
    pub generations: u64,
    pub unsettled: u64,
    longest_lived: Vec<SoupLifespan>,
    pub totals_by_code: BTreeMap<Arc<str>, ObjectTotal>,
    /// The seeds that leave the wanted object.
    pub wanted_seeds: Vec<u64>,
}

impl Search {
    /// Runs the soup that comes `index` places after the first. Returns None if `keep_going` cancels it.
    pub fn run_soup(
        &self,
        index: u64,
        separator: &mut ObjectSeparator,
        keep_going: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Option<SoupOutcome>, CensusError> {
        let soup = Soup { seed: self.first.seed + index, ..self.first };
        let world = soup.to_world(self.memory_mib)?;
        let growth_limit_mib = GROWTH_ALLOWANCE_MIB + ((MOST_GROWTH * world.memory()) >> 20);
        let mut world = world.with_memory_limit(self.memory_mib.min(growth_limit_mib));

        let stable = match settle(&mut world, self.cap, separator, keep_going) {
            Ok(Some(stable)) => stable,
            Ok(None)
            | Err(AnalysisError::Undecided(_) | AnalysisError::World(WorldError::OutOfMemory(_))) => {
                return Ok(Some(SoupOutcome::Unsettled));
            }
            Err(AnalysisError::Cancelled) => return Ok(None),
            Err(AnalysisError::Memory(error)) => return Err(error.into()),
            Err(AnalysisError::World(error)) => return Err(error.into()),
        };

        let world = world.with_memory_limit(self.memory_mib);
        let entries = match Census::take(&world, Some(stable), separator) {
            Ok(census) => census.entries,
            // Lifespans are worth finding even under a rule that has no census.
            Err(CensusError::Unsuitable(_)) => Vec::new(),
            Err(error) => return Err(error),
        };
        let objects = entries.iter().map(|entry| (entry.code.clone(), entry.count())).collect();
        Ok(Some(SoupOutcome::Settled { lifespan: stable.generation, objects }))
    }

    /// Adds the outcome of the next soup, whose index is `findings.soups`.
    pub fn record(&self, findings: &mut Findings, outcome: SoupOutcome) {
        let seed = self.first.seed + findings.soups;
        findings.soups += 1;
        let SoupOutcome::Settled { lifespan, objects } = outcome else {
            findings.unsettled += 1;
            return;
        };
        findings.generations += lifespan;

        let rank = findings.longest_lived.partition_point(|other| other.lifespan >= lifespan);
        findings.longest_lived.insert(rank, SoupLifespan { lifespan, seed });
        findings.longest_lived.truncate(self.top);

        for (code, count) in objects {
            if self.wanted.as_deref() == Some(&code) {
                findings.wanted_seeds.push(seed);
            }
            let total =
                findings.totals_by_code.entry(code).or_insert(ObjectTotal { count: 0, first_seed: seed });
            total.count += count;
        }
    }

    /// Runs the soups one after another.
    #[cfg(test)]
    pub fn run_all(&self) -> Findings {
        let mut findings = Findings::default();
        let mut separator = ObjectSeparator::default();
        for index in 0..self.soups {
            let outcome = self.run_soup(index, &mut separator, &mut |_| true).unwrap().unwrap();
            self.record(&mut findings, outcome);
        }
        findings
    }
}

impl Findings {
    /// The longest comes first.
    pub fn longest_lived(&self) -> &[SoupLifespan] {
        &self.longest_lived
    }

    /// Each apgcode with its total. The most common comes first.
    pub fn ranked_totals(&self) -> Vec<(&str, ObjectTotal)> {
        let mut ranked: Vec<_> = self.totals_by_code.iter().map(|(code, &total)| (&**code, total)).collect();
        ranked.sort_by_key(|(_, total)| Reverse(total.count));
        ranked
    }
}
