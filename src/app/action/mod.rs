//! Everything that the user can ask for by name, sorted by the part of the app that does it.

mod table;

pub use table::{MENUS, MOUSE_HELP};

use super::event::Key;
use crate::geom::CellPos;
use crate::life::Turn;
use crate::panel::Style;
use crate::scene::Scheme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    World(WorldAction),
    View(ViewAction),
    Ui(UiAction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorldAction {
    Reseed,
    /// In tenths of the area.
    ReseedAt(u8),
    NextSymmetry,
    ToggleAuto,
    RunOrPause,
    Step,
    StepBack,
    BackToStart,
    Faster,
    Slower,
    EmptyBoard,
    SelectAll,
    Copy,
    Cut,
    Paste(PasteAs),
    ClearSelection,
    ClearOutside,
    FillAtRandom,
    ShrinkSelection,
    Piece(Change),
    Undo,
    Redo,
    ToggleCensus,
}

/// What is done to the floating piece, or else to the selected cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Nudge(CellPos),
    Turn(Turn),
    Step,
}

/// What is to become of a paste.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteAs {
    Piece,
    World,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewAction {
    Zoom { closer: bool },
    Pan { right: i32, down: i32 },
    Fit,
    ToggleFollow,
    ToggleWhy,
    NextScheme,
    SetScheme(Scheme),
    NextLook,
    ToggleTube,
    ToggleCase,
    Brightness { up: bool },
    ToggleStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UiAction {
    Library,
    Open,
    Recent,
    TurnPage { forward: bool },
    Save,
    AskGeneration,
    AskRule,
    AskEdges,
    AskPen,
    About,
    CopyCensusCode,
    Help,
    Keys,
    Tour,
    MenuBar,
    Power,
    FullScreen,
    Screenshot,
    Record,
    Demo,
    Dismiss,
    Quit,
}

/// What decides whether an action can be done just now, and whether it is ticked.
#[derive(Clone, Copy, Debug, Default)]
pub struct StateSummary {
    pub has_selection: bool,
    pub is_placing: bool,
    pub has_census_code: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    pub has_past: bool,
    pub has_several_states: bool,
    pub is_drawn: bool,
    pub is_running: bool,
    pub is_auto: bool,
    pub is_following: bool,
    pub is_full_screen: bool,
    pub is_recording: bool,
    pub is_touring: bool,
    pub shows_census: bool,
    pub shows_status: bool,
    pub scheme: Scheme,
    pub style: Style,
}

/// What an action cannot do without.
#[derive(Clone, Copy)]
enum Precondition {
    Selection,
    /// Floating or selected.
    Piece,
    CensusRow,
    SeveralStates,
    Past,
    Undo,
    Redo,
}

pub struct Menu {
    pub title: &'static str,
    /// Parted by lines.
    pub groups: &'static [&'static [MenuItem]],
}

/// How an item appears in the list of keys.
#[derive(Clone, Copy)]
enum HelpListing {
    Alone,
    /// As these keys and this label, which stand for the unlisted items after it too.
    ForGroup(&'static str, &'static str),
    Unlisted,
}

pub struct MenuItem {
    pub action: Action,
    pub label: &'static str,
    keys: &'static [Key],
    need: Option<Precondition>,
    tick: Option<fn(&StateSummary) -> bool>,
    /// Whether holding its key does it again and again.
    pub repeats: bool,
    listing: HelpListing,
}

impl Menu {
    pub fn items(&self) -> impl Iterator<Item = &'static MenuItem> + use<> {
        self.groups.iter().copied().flatten()
    }
}

impl MenuItem {
    fn all() -> impl Iterator<Item = &'static Self> {
        MENUS.iter().flat_map(Menu::items)
    }

    /// Of the items that share a key, the first that can be done now.
    pub fn for_key(key: Key, summary: &StateSummary) -> Option<&'static Self> {
        let key = match key {
            Key::Char(character) => Key::Char(latin(character)),
            Key::Ctrl(letter) => Key::Ctrl(latin(letter)),
            other => other,
        };
        Self::all()
            .filter(|item| item.keys.contains(&key))
            .min_by_key(|item| item.obstacle(summary).is_some())
    }

    pub fn for_action(action: Action) -> Option<&'static Self> {
        Self::all().find(|item| item.action == action)
    }

    /// Its first key, as a menu shows it.
    pub fn key_name(&self) -> String {
        self.keys.first().copied().map(name_of).unwrap_or_default()
    }

    pub fn is_ticked(&self, summary: &StateSummary) -> bool {
        self.tick.is_some_and(|tick| tick(summary))
    }

    /// Why it cannot be done now, if it cannot.
    pub fn obstacle(&self, summary: &StateSummary) -> Option<&'static str> {
        let (is_met, complaint) = match self.need? {
            Precondition::Selection => (summary.has_selection, "Select first: Shift+drag or Ctrl+A"),
            Precondition::Piece => {
                (summary.is_placing || summary.has_selection, "Select some cells, or paste a pattern, first")
            }
            Precondition::CensusRow => {
                (summary.has_census_code, "Click a row of the census first: I shows it")
            }
            Precondition::SeveralStates => {
                (summary.has_several_states, "This rule has only one state to draw with")
            }
            Precondition::Past if summary.is_drawn => {
                (summary.has_past, "This is the last edit: Ctrl+Z undoes it")
            }
            Precondition::Past => (summary.has_past, "This is the start"),
            Precondition::Undo => (summary.can_undo, "Nothing to undo"),
            Precondition::Redo => (summary.can_redo, "Nothing to redo"),
        };
        (!is_met).then_some(complaint)
    }

    /// Its keys and its label, as the list of keys has them.
    pub fn help_row(&self) -> Option<(String, &'static str)> {
        match self.listing {
            HelpListing::Alone if !self.keys.is_empty() => {
                let names: Vec<_> = self.keys.iter().take(2).map(|&key| name_of(key)).collect();
                Some((names.join(" or "), self.label.trim_end_matches('…')))
            }
            HelpListing::ForGroup(keys, label) => Some((keys.into(), label)),
            _ => None,
        }
    }
}

/// Every input with what it does: the keys, and then the mouse.
pub fn help_rows() -> impl Iterator<Item = (String, &'static str)> {
    let mouse = MOUSE_HELP.iter().map(|&(gesture, effect)| (gesture.into(), effect));
    MenuItem::all().filter_map(MenuItem::help_row).chain(mouse)
}

fn name_of(key: Key) -> String {
    match key {
        Key::Char(' ') => "Space".into(),
        Key::Char(character) => character.to_ascii_uppercase().into(),
        Key::Ctrl(' ') => "Ctrl+Space".into(),
        Key::CtrlShift(letter) => format!("Ctrl+Shift+{}", letter.to_ascii_uppercase()),
        Key::Ctrl(letter) => format!("Ctrl+{}", letter.to_ascii_uppercase()),
        Key::Function(number) => format!("F{number}"),
        Key::Escape => "Esc".into(),
        Key::PageUp => "Page Up".into(),
        Key::PageDown => "Page Down".into(),
        named => format!("{named:?}"),
    }
}

/// The lower-case letter, or for a Russian one the Latin letter on the same key.
fn latin(character: char) -> char {
    let lower = character.to_lowercase().next().unwrap_or(character);
    let mut same_key = "йцукенгшщзхъфывапролдячсмитьбю".chars().zip("qwertyuiop[]asdfghjklzxcvbnm,.".chars());
    same_key.find(|&(russian, _)| russian == lower).map_or(lower, |(_, latin)| latin)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_of_every_item_reaches_it_at_some_time() {
        let none = StateSummary::default();
        let times = [
            none,
            StateSummary { has_selection: true, ..none },
            StateSummary { has_census_code: true, ..none },
        ];
        let action_at = |key, summary| MenuItem::for_key(key, summary).map(|item| item.action);
        for item in MenuItem::all() {
            let reaches =
                |&key: &Key| times.iter().any(|summary| action_at(key, summary) == Some(item.action));
            assert!(item.keys.iter().all(reaches), "{}", item.label);
        }
        let action = |key| action_at(key, &none);
        let reseed = Some(Action::World(WorldAction::Reseed));
        assert_eq!([action(Key::Char('R')), action(Key::Char('К'))], [reseed; 2]);
    }
}
