//! Keeps each distinct rule of a family once and for ever, so that a [`Rule`](crate::Rule) can be `Copy`.
//!
//! Nothing here is ever freed. So text that may never be run, such as a half-typed rule, is checked with
//! [`ParsedRule`](super::ParsedRule), which adds nothing here.

use std::hash::{Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::family::Family;

/// A rule of a family. Equal rules have one address.
#[derive(Clone, Copy)]
pub struct Interned(&'static dyn Family);

impl Interned {
    pub fn new(family: Box<dyn Family>) -> Self {
        let mut all = all_interned();
        if let Some(interned) = find_among(&all, family.name(), family.rule_file_text()) {
            return interned;
        }
        let interned = Self(Box::leak(family));
        all.push(interned);
        interned
    }

    /// The rule with this name and this rule file, if it has been interned.
    pub fn find(name: &str, rule_file: Option<&str>) -> Option<Self> {
        find_among(&all_interned(), name, rule_file)
    }

    pub fn family(self) -> &'static dyn Family {
        self.0
    }
}

fn all_interned() -> MutexGuard<'static, Vec<Interned>> {
    static ALL: Mutex<Vec<Interned>> = Mutex::new(Vec::new());
    // A panic cannot leave the list half changed.
    ALL.lock().unwrap_or_else(PoisonError::into_inner)
}

fn find_among(all: &[Interned], name: &str, rule_file: Option<&str>) -> Option<Interned> {
    all.iter().copied().find(|interned| interned.0.name() == name && interned.0.rule_file_text() == rule_file)
}

impl PartialEq for Interned {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::addr_eq(self.0, other.0)
    }
}

impl Eq for Interned {}

impl Hash for Interned {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // The address would do, but it differs from one run to the next.
        self.0.name().hash(hasher);
    }
}
