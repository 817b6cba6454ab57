//! What a search has found in an unbroken range of soups. The findings of two ranges add up to those of both.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::growth::Growth;
use crate::sorting;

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

#[derive(Debug, PartialEq)]
pub struct UnsettledSoup {
    pub seed: u64,
    /// This is empty if the soup is only slow, or was not looked into.
    pub growth: Vec<Growth>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Findings {
    pub soups: u64,
    /// The sum of the lifespans of the soups that settled, if the search finds every lifespan.
    pub generations: u64,
    pub unsettled: Vec<UnsettledSoup>,
    pub longest_lived: LongestLived,
    pub totals_by_code: FxHashMap<Arc<str>, ObjectTotal>,
    /// The seeds of the soups that hold the wanted object.
    pub wanted_seeds: Vec<u64>,
}

/// The soups that lived longest, the longest first. Of two that lived equally long, the earlier comes first.
#[derive(Debug, Default, PartialEq)]
pub struct LongestLived(Vec<SoupLifespan>);

impl LongestLived {
    pub fn soups(&self) -> &[SoupLifespan] {
        &self.0
    }

    /// Whether a later soup that lived so long would be among the first `top`.
    pub fn would_take(&self, lifespan: u64, top: usize) -> bool {
        top > 0 && self.0.get(top - 1).is_none_or(|last| lifespan > last.lifespan)
    }

    /// The soup must be a later one than those that are there.
    pub fn add(&mut self, soup: SoupLifespan, top: usize) {
        let rank = self.0.partition_point(|other| other.lifespan >= soup.lifespan);
        self.0.insert(rank, soup);
        self.0.truncate(top);
    }
}

impl Findings {
    pub fn count(&mut self, code: &Arc<str>, total: ObjectTotal) {
        match self.totals_by_code.get_mut(code) {
            Some(earlier) => earlier.count += total.count,
            None => {
                self.totals_by_code.insert(code.clone(), total);
            }
        }
    }

    /// Adds the findings of the range that follows this one, and keeps the `top` longest lives.
    pub fn add(&mut self, later: Self, top: usize) {
        self.soups += later.soups;
        self.generations += later.generations;
        self.unsettled.extend(later.unsettled);
        self.wanted_seeds.extend(later.wanted_seeds);
        for &soup in later.longest_lived.soups() {
            self.longest_lived.add(soup, top);
        }
        for (code, total) in &later.totals_by_code {
            self.count(code, *total);
        }
    }

    /// Each apgcode with its total. The most common comes first.
    pub fn ranked_totals(&self) -> Vec<(&str, ObjectTotal)> {
        let mut ranked: Vec<_> = self.totals_by_code.iter().map(|(code, &total)| (&**code, total)).collect();
        sorting::sort_by_key(&mut ranked, |&(code, total)| (Reverse(total.count), code));
        ranked
    }
}
