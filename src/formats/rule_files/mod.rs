//! Finds the `.rule` file that a rule's name stands for.
//!
//! A rule file is either [`embedded`] in the pattern's own text, or fetched from a [`RuleSource`].
//! [`RuleSearch`] knows the order in which those are tried.

pub mod embedded;
mod names;
mod search;
mod source;

pub use names::{is_rule_file_name, may_name_rule_file};
pub use search::RuleSearch;
pub use source::{FetchedFile, RuleSource};
