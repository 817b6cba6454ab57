//! One row of the table of actions: an action with its label, its keys, and when it can be done.

use super::Action;
use super::key_names::key_name;
use super::summary::StateSummary;
use crate::app::input::Key;

/// The list of keys has room for this many of an item's keys.
const MOST_KEYS_LISTED: usize = 2;

pub struct Menu {
    pub title: &'static str,
    /// A line is drawn between the groups.
    pub groups: &'static [&'static [MenuItem]],
}

impl Menu {
    pub fn items(&self) -> impl Iterator<Item = &'static MenuItem> + use<> {
        self.groups.iter().copied().flatten()
    }
}

pub struct MenuItem {
    pub action: Action,
    pub label: &'static str,
    pub(super) keys: &'static [Key],
    /// Whether holding the key does the action again and again.
    pub repeats: bool,
    precondition: Option<Precondition>,
    check_test: Option<fn(&StateSummary) -> bool>,
    help_listing: HelpListing,
}

/// What an action cannot be done without.
#[derive(Clone, Copy)]
pub enum Precondition {
    Selection,
    /// A floating piece or a selection.
    Piece,
    CensusRow,
    SeveralStates,
    /// A generation to step back to.
    Past,
    Undo,
    Redo,
}

/// How an item appears in the list of keys.
#[derive(Clone, Copy)]
enum HelpListing {
    Alone,
    /// One row stands for this item and for the unlisted ones after it.
    ForGroup {
        keys: &'static str,
        label: &'static str,
    },
    Unlisted,
}

impl MenuItem {
    pub(super) const fn new(label: &'static str, keys: &'static [Key], action: Action) -> Self {
        Self {
            action,
            label,
            keys,
            repeats: false,
            precondition: None,
            check_test: None,
            help_listing: HelpListing::Alone,
        }
    }

    pub(super) const fn requiring(self, precondition: Precondition) -> Self {
        Self { precondition: Some(precondition), ..self }
    }

    pub(super) const fn checked_if(self, test: fn(&StateSummary) -> bool) -> Self {
        Self { check_test: Some(test), ..self }
    }

    pub(super) const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub(super) const fn listed_as(self, keys: &'static str, label: &'static str) -> Self {
        Self { help_listing: HelpListing::ForGroup { keys, label }, ..self }
    }

    pub(super) const fn unlisted(self) -> Self {
        Self { help_listing: HelpListing::Unlisted, ..self }
    }

    /// The name of the first key, which is the one that a menu shows.
    pub fn key_name(&self) -> String {
        self.keys.first().copied().map(key_name).unwrap_or_default()
    }

    pub fn is_checked(&self, summary: &StateSummary) -> bool {
        self.check_test.is_some_and(|test| test(summary))
    }

    /// What to tell the user if the action cannot be done at present.
    pub fn why_unavailable(&self, summary: &StateSummary) -> Option<&'static str> {
        let precondition = self.precondition?;
        if precondition.is_met(summary) { None } else { Some(precondition.explanation(summary)) }
    }

    /// The keys and the label, as the list of keys has them.
    pub fn help_row(&self) -> Option<(String, &'static str)> {
        match self.help_listing {
            HelpListing::Unlisted => None,
            HelpListing::ForGroup { keys, label } => Some((keys.into(), label)),
            HelpListing::Alone if self.keys.is_empty() => None,
            HelpListing::Alone => {
                let names: Vec<_> = self.keys.iter().take(MOST_KEYS_LISTED).copied().map(key_name).collect();
                Some((names.join(" or "), self.label.trim_end_matches('…')))
            }
        }
    }
}

impl Precondition {
    fn is_met(self, summary: &StateSummary) -> bool {
        match self {
            Self::Selection => summary.has_selection,
            Self::Piece => summary.is_placing || summary.has_selection,
            Self::CensusRow => summary.has_census_code,
            Self::SeveralStates => summary.has_several_states,
            Self::Past => summary.has_past,
            Self::Undo => summary.can_undo,
            Self::Redo => summary.can_redo,
        }
    }

    fn explanation(self, summary: &StateSummary) -> &'static str {
        match self {
            Self::Selection => "Select first: Shift+drag or Ctrl+A",
            Self::Piece => "Select some cells, or paste a pattern, first",
            Self::CensusRow => "Click a row of the census first: I shows it",
            Self::SeveralStates => "This rule has only one state to draw with",
            Self::Past if summary.is_drawn => "This is the last edit: Ctrl+Z undoes it",
            Self::Past => "This is the start",
            Self::Undo => "Nothing to undo",
            Self::Redo => "Nothing to redo",
        }
    }
}
