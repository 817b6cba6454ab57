//! Advice that helps a newcomer and would tire anyone else, with a count of how often each has been given.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// How to go on after pausing.
    Paused,
    /// How to start a world that has come on the screen paused.
    Starting,
    /// How to undo what may have been a slip.
    FirstEdit,
    /// How to put down a floating piece.
    Placing,
    /// That a large pattern is clearer in another video mode.
    FinerMode,
}

impl Hint {
    pub const ALL: [Self; 5] =
        [Self::Paused, Self::Starting, Self::FirstEdit, Self::Placing, Self::FinerMode];

    /// The key of its count in the settings file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Paused => "hint_paused",
            Self::Starting => "hint_starting",
            Self::FirstEdit => "hint_first_edit",
            Self::Placing => "hint_placing",
            Self::FinerMode => "hint_finer_mode",
        }
    }

    fn most_showings(self) -> u8 {
        if self == Self::FinerMode { 1 } else { 3 }
    }
}

/// How often each hint has been shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HintCounts([u8; Hint::ALL.len()]);

impl HintCounts {
    pub fn get(self, hint: Hint) -> u8 {
        self.0[hint as usize]
    }

    pub fn set(&mut self, hint: Hint, count: u8) {
        self.0[hint as usize] = count;
    }

    /// Returns whether a hint is still to be shown, and if so counts this showing.
    pub fn take_showing(&mut self, hint: Hint) -> bool {
        let count = self.get(hint);
        if count >= hint.most_showings() {
            return false;
        }
        self.set(hint, count + 1);
        true
    }

    /// Only the counts that differ from earlier ones. The rest are 0.
    pub fn changed_since(self, earlier: Self) -> Self {
        let mut changes = Self::default();
        for hint in Hint::ALL {
            if self.get(hint) != earlier.get(hint) {
                changes.set(hint, self.get(hint));
            }
        }
        changes
    }
}
