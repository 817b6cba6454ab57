//! Keeps each distinct rule of a family once and for good, so that a [`Rule`](crate::Rule) is cheap to copy.

use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use super::Family;

#[derive(Clone, Copy)]
pub struct Interned(pub &'static dyn Family);

impl Interned {
    pub fn new(family: impl Family + 'static) -> Self {
        static KNOWN: Mutex<Vec<Interned>> = Mutex::new(Vec::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let is_it =
            |known: &&Self| known.0.name() == family.name() && known.0.rule_file() == family.rule_file();
        known.iter().find(is_it).copied().unwrap_or_else(|| {
            let new = Self(Box::leak(Box::new(family)));
            known.push(new);
            new
        })
    }
}

impl PartialEq for Interned {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::addr_eq(self.0, other.0)
    }
}

impl Eq for Interned {}

impl Hash for Interned {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.name().hash(hasher);
    }
}
