//! Runs soups to their end, and adds up what they leave.
//!
//! ```text
//! soup --> fast_path --+-- proved stable -----------------------------+--> findings
//!             ^        '-- handed over --> general_path --+-- stable --'
//!             '------- learns the ships that are found ---+-- never --> growth
//! ```
//!
//! A [`Searcher`] runs ranges of seeds, so a front end can share those out among whatever threads it has. Both paths
//! are exact, so the findings depend neither on that nor on which path a soup took.
//!
//! | File | Job |
//! |---|---|
//! | `source` | The soups that a search runs |
//! | `fast_path`, `ships`, `past` | Small soups on the open plane, under a two-state block rule |
//! | `general_path` | Any soup |
//! | `growth` | What is in a soup that never settles |
//! | `findings`, `object_facts` | The totals; what there is to say of each code in them |
//! | `birthplace` | When and where an object appears in its soup |

mod birthplace;
mod fast_path;
mod findings;
mod general_path;
mod growth;
mod object_facts;
mod past;
mod ships;
mod source;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub use birthplace::Birthplace;
use fast_path::{FastOutcome, FastPath};
pub use findings::{Findings, ObjectTotal, UnsettledSoup};
use findings::{LongestLived, SoupLifespan};
use general_path::{GeneralOutcome, GeneralPath};
pub use growth::Growth;
pub use object_facts::{ObjectFacts, code_of_growth, known_name_of_growth, name_of_growth};
pub use source::{SoupSeries, SoupSource};

use super::census::Census;
use super::objects::{Object, ObjectSeparator};
use super::runner::AnalysisError;
use crate::life::{CellSet, Pattern, Topology, World};

/// Under a lower cap, most soups that are unsettled are only slow, and none is looked into.
const LOWEST_CAP_FOR_GROWTH: u64 = 4000;

pub struct Search {
    pub source: SoupSource,
    pub memory_mib: u64,
    /// The generations after which a soup counts as unsettled.
    pub cap: u64,
    /// How many of the longest-lived soups to keep.
    pub top: usize,
    /// A code whose soups are to be listed.
    pub wanted: Option<String>,
}

impl Search {
    /// Finding a lifespan takes about as long as the rest, so of Catagolue's soups only the longest get one.
    pub fn finds_every_lifespan(&self) -> bool {
        matches!(self.source, SoupSource::Seeded(_))
    }
}

/// Runs the soups of one search, and keeps what it learns from each for the next.
pub struct Searcher<'a> {
    search: &'a Search,
    fast_path: Option<FastPath>,
    separator: ObjectSeparator,
    /// A soup that would not be among these is not among the longest of the whole search either.
    longest_so_far: LongestLived,
}

impl<'a> Searcher<'a> {
    pub fn new(search: &'a Search) -> Self {
        let fast_path =
            if search.source.is_small_and_open() { FastPath::new(search.source.rule()) } else { None };
        Self {
            search,
            fast_path,
            separator: ObjectSeparator::default(),
            longest_so_far: LongestLived::default(),
        }
    }

    pub fn is_fast(&self) -> bool {
        self.fast_path.is_some()
    }

    /// Each range must come after the last. If `keep_going` calls it off, the findings are for its first soups only.
    pub fn run(
        &mut self,
        seeds: RangeInclusive<u64>,
        keep_going: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Findings, AnalysisError> {
        let mut findings = Findings::default();
        for seed in seeds {
            if !keep_going(0) {
                break;
            }
            match self.run_soup(seed, &mut findings, keep_going) {
                Ok(()) => findings.soups += 1,
                Err(AnalysisError::Cancelled) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(findings)
    }

    fn run_soup(
        &mut self,
        seed: u64,
        findings: &mut Findings,
        keep_going: &mut dyn FnMut(u64) -> bool,
    ) -> Result<(), AnalysisError> {
        let search = self.search;
        let mut handed_over = None;
        if let Some(fast_path) = &mut self.fast_path {
            let cells = search.source.cells(seed)?;
            let keeps_past = search.finds_every_lifespan();
            match fast_path.run(&cells, keeps_past, &mut self.separator) {
                FastOutcome::Settled { stable_by } => {
                    if self.record_from_fast_path(seed, &cells, stable_by, findings) {
                        return Ok(());
                    }
                }
                FastOutcome::HandedOver(present) => handed_over = Some(present),
            }
        }
        let soup = search.source.world(seed, search.memory_mib)?;
        let outcome = self.run_general_path(soup, handed_over, keep_going)?;
        self.record(seed, outcome, findings, keep_going)
    }

    /// Whether the exact lifespan matters, of a soup that is stable from generation `stable_by` at the latest.
    fn needs_lifespan(&self, stable_by: u64) -> bool {
        let search = self.search;
        search.finds_every_lifespan()
            || stable_by > search.cap
            || self.longest_so_far.would_take(stable_by, search.top)
    }

    /// Returns false if the lifespan is needed and could not be found.
    fn record_from_fast_path(
        &mut self,
        seed: u64,
        cells: &CellSet,
        stable_by: u64,
        findings: &mut Findings,
    ) -> bool {
        let needs_lifespan = self.needs_lifespan(stable_by);
        let Some(fast_path) = &mut self.fast_path else { return false };
        if needs_lifespan {
            if !self.search.finds_every_lifespan() {
                // The first run kept no history, so the soup is run again.
                let outcome = fast_path.run(cells, true, &mut self.separator);
                if let FastOutcome::HandedOver(_) = outcome {
                    return false;
                }
            }
            let Some(lifespan) = fast_path.lifespan() else { return false };
            if lifespan > self.search.cap {
                findings.unsettled.push(UnsettledSoup { seed, growth: Vec::new() });
                return true;
            }
            record_lifespan(self.search, SoupLifespan { lifespan, seed }, &mut self.longest_so_far, findings);
        }
        record_objects(self.search, seed, fast_path.objects(), findings);
        true
    }

    /// Goes on from where the fast path handed the soup over, if it did and that is enough.
    fn run_general_path(
        &mut self,
        soup: World,
        handed_over: Option<Pattern>,
        keep_going: &mut dyn FnMut(u64) -> bool,
    ) -> Result<GeneralOutcome, AnalysisError> {
        let Search { cap, memory_mib, .. } = *self.search;
        let reached = handed_over.as_ref().map_or(0, |present| present.generation);
        let needs_earlier_lifespan = self.needs_lifespan(reached);
        let first_memory = soup.memory();
        let mut path =
            GeneralPath { cap, memory_mib, first_memory, separator: &mut self.separator, keep_going };
        if let Some(present) = handed_over
            && reached <= cap
        {
            let outcome = path.run(present.to_world(memory_mib)?, reached)?;
            // A soup that was already stable when it was handed over may have settled earlier.
            let was_stable =
                matches!(outcome, GeneralOutcome::Settled { lifespan, .. } if lifespan == reached);
            if !(was_stable && needs_earlier_lifespan) {
                return Ok(outcome);
            }
        }
        path.run(soup, reached)
    }

    fn record(
        &mut self,
        seed: u64,
        outcome: GeneralOutcome,
        findings: &mut Findings,
        keep_going: &mut dyn FnMut(u64) -> bool,
    ) -> Result<(), AnalysisError> {
        let search = self.search;
        let can_find_growth = search.cap >= LOWEST_CAP_FOR_GROWTH
            && search.source.is_small_and_open()
            && Census::check(search.source.rule(), Topology::Open).is_ok();
        let growth = match outcome {
            GeneralOutcome::Settled { lifespan, census } => {
                record_lifespan(search, SoupLifespan { lifespan, seed }, &mut self.longest_so_far, findings);
                let Some(census) = census else { return Ok(()) };
                record_objects(search, seed, census.objects(), findings);
                if let Some(fast_path) = &mut self.fast_path {
                    fast_path.learn_ships_in(&census);
                }
                return Ok(());
            }
            GeneralOutcome::NotStableAtCap if can_find_growth => growth::growth_in(
                &search.source.world(seed, search.memory_mib)?,
                &mut self.separator,
                keep_going,
            )?,
            GeneralOutcome::NotStableAtCap | GeneralOutcome::Outgrown => Vec::new(),
        };
        let is_wanted = |growth: &Growth| {
            search.wanted.as_ref().is_some_and(|code| code.eq_ignore_ascii_case(&growth.code))
        };
        if growth.iter().any(is_wanted) {
            findings.wanted_seeds.push(seed);
        }
        findings.unsettled.push(UnsettledSoup { seed, growth });
        Ok(())
    }
}

fn record_lifespan(
    search: &Search,
    soup: SoupLifespan,
    longest_so_far: &mut LongestLived,
    findings: &mut Findings,
) {
    if search.finds_every_lifespan() {
        findings.generations += soup.lifespan;
    }
    if longest_so_far.would_take(soup.lifespan, search.top) {
        longest_so_far.add(soup, search.top);
        findings.longest_lived.add(soup, search.top);
    }
}

fn record_objects<'a>(
    search: &Search,
    seed: u64,
    objects: impl Iterator<Item = &'a Object>,
    findings: &mut Findings,
) {
    for code in objects.filter_map(|object| object.orbit.code.as_ref()) {
        findings.count(code, ObjectTotal { count: 1, first_seed: seed });
        if search.wanted.as_deref() == Some(code) && findings.wanted_seeds.last() != Some(&seed) {
            findings.wanted_seeds.push(seed);
        }
    }
}
