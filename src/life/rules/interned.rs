//! Keeps each distinct rule of a family once and for ever, so that a [`Rule`](crate::Rule) can be `Copy`.

use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use super::Family;

#[derive(Clone, Copy)]
pub struct Interned(&'static dyn Family);

impl Interned {
    pub fn new(family: Box<dyn Family>) -> Self {
        static KNOWN: Mutex<Vec<Interned>> = Mutex::new(Vec::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        for &interned in known.iter() {
            if interned.0.name() == family.name() && interned.0.rule_file() == family.rule_file() {
                return interned;
            }
        }
        let interned = Self(Box::leak(family));
        known.push(interned);
        interned
    }

    pub fn family(self) -> &'static dyn Family {
        self.0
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
