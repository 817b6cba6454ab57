//! One row of the table of actions: an action with its label, its keys, and when it can be done.

use super::Action;
use super::key_names::key_name;
use super::summary::StateSummary;
use crate::app::Platform;
use crate::app::input::Key;

/// The list of keys has room for this many of an item's keys.
const MOST_KEYS_LISTED: usize = 2;

/// A browser keeps Ctrl+N for a new window, and its users expect Ctrl+R to reload the page.
const KEYS_OF_THE_BROWSER: [Key; 2] = [Key::Ctrl('n'), Key::Ctrl('r')];

pub struct Menu {
    pub title: &'static str,
    /// A line is drawn between the groups.
    pub(super) groups: &'static [&'static [MenuItem]],
}

impl Menu {
    /// The rows of the menu.
    pub fn items(&self, platform: Platform) -> impl Iterator<Item = &'static MenuItem> + use<> {
        self.groups(platform).into_iter().flatten()
    }

    /// The rows, and among them the actions that have only a key.
    pub fn items_and_keys(&self, platform: Platform) -> impl Iterator<Item = &'static MenuItem> + use<> {
        self.groups.iter().copied().flatten().filter(move |item| item.exists_on(platform))
    }

    /// The groups that have any row in them on a platform.
    pub fn groups(&self, platform: Platform) -> Vec<Vec<&'static MenuItem>> {
        let mut groups = Vec::new();
        for &group in self.groups {
            let items: Vec<_> =
                group.iter().filter(|item| item.has_row && item.exists_on(platform)).collect();
            if !items.is_empty() {
                groups.push(items);
            }
        }
        groups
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
    is_only_on_desktop: bool,
    has_row: bool,
}

/// What an action cannot be done without.
#[derive(Clone, Copy)]
pub enum Precondition {
    Selection,
    /// A floating piece or a selection.
    Piece,
    /// A floating piece, outside a challenge.
    PieceOutsideChallenge,
    CensusRow,
    SeveralStates,
    /// A generation to step back to.
    Past,
    /// That, or a floating piece to step back.
    PastOrPiece,
    Undo,
    Redo,
    /// A page for links to lead to.
    Site,
    /// A find of the gallery has been chosen.
    Find,
    Challenge,
    /// A challenge's own rule, board and words stay as they are.
    NoChallenge,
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
            is_only_on_desktop: false,
            has_row: true,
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

    pub(super) const fn only_on_desktop(self) -> Self {
        Self { is_only_on_desktop: true, ..self }
    }

    /// Leaves the item out of its menu. The list of keys still has it.
    pub(super) const fn without_row(self) -> Self {
        Self { has_row: false, ..self }
    }

    fn exists_on(&self, platform: Platform) -> bool {
        !(self.is_only_on_desktop && platform.is_web())
    }

    /// The character that does the action when it is typed alone.
    pub fn own_character(&self) -> Option<char> {
        for &key in self.keys {
            if let Key::Char(character) = key {
                return Some(character);
            }
        }
        None
    }

    pub(super) fn keys_on(&self, platform: Platform) -> impl Iterator<Item = Key> {
        self.keys.iter().copied().filter(move |key| !(platform.is_web() && KEYS_OF_THE_BROWSER.contains(key)))
    }

    /// The name of the first key, which is the one that a menu shows.
    pub fn key_name(&self, platform: Platform) -> String {
        self.keys_on(platform).next().map(key_name).unwrap_or_default()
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
    pub fn help_row(&self, platform: Platform) -> Option<(String, &'static str)> {
        match self.help_listing {
            HelpListing::Unlisted => None,
            HelpListing::ForGroup { keys, label } => Some((keys.into(), label)),
            HelpListing::Alone if self.keys.is_empty() => None,
            HelpListing::Alone => {
                let names: Vec<_> = self.keys_on(platform).take(MOST_KEYS_LISTED).map(key_name).collect();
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
            Self::PieceOutsideChallenge => summary.is_placing && !summary.is_in_challenge,
            Self::CensusRow => summary.has_census_code,
            Self::SeveralStates => summary.has_several_states,
            Self::Past => summary.has_past,
            Self::PastOrPiece => summary.has_past || summary.is_placing,
            Self::Undo => summary.can_undo,
            Self::Redo => summary.can_redo,
            Self::Site => summary.has_site,
            Self::Find => summary.has_chosen_find,
            Self::Challenge => summary.is_in_challenge,
            Self::NoChallenge => !summary.is_in_challenge,
        }
    }

    fn explanation(self, summary: &StateSummary) -> &'static str {
        let is_touch_screen = summary.platform == Platform::TouchScreen;
        match self {
            Self::Selection if is_touch_screen => "Select first: press long, then drag",
            Self::Selection => "Select first: Shift+drag or Ctrl+A",
            Self::Piece => "Select some cells, or paste a pattern, first",
            Self::PieceOutsideChallenge if summary.is_in_challenge => "Leave the challenge first",
            Self::PieceOutsideChallenge => "Paste a pattern, or place one from the library, first",
            Self::CensusRow if summary.shows_census => "Choose a row of the census first",
            Self::CensusRow => "Choose a row of the census first\nView, Identify the objects shows it",
            Self::SeveralStates => "This rule has only one state to draw with",
            Self::Past | Self::PastOrPiece if summary.is_drawn && is_touch_screen => {
                "This is the last edit: Undo takes it back"
            }
            Self::Past | Self::PastOrPiece if summary.is_drawn => "This is the last edit: Ctrl+Z undoes it",
            Self::Past | Self::PastOrPiece => "This is the start",
            Self::Find => "Choose a find first\nSoup, Search for rare objects gives some",
            Self::Challenge => "That is for challenges\nHelp, Challenges lists them",
            Self::NoChallenge => "Leave the challenge first",
            Self::Undo => "Nothing to undo",
            Self::Redo => "Nothing to redo",
            Self::Site => "A link needs a page to lead to\nPut site = \"https://…\" in settings.toml",
        }
    }
}
