//! The preferences that survive a restart, and when to write them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::geom::Size;
use crate::panel::Look;
use crate::scene::Scheme;

/// A knob being turned or a window being dragged comes to rest first.
const DELAY: Duration = Duration::from_millis(400);

/// Each is none where nothing is to be said of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preferences {
    pub scheme: Option<Scheme>,
    pub look: Option<Look>,
    pub case: Option<bool>,
    /// The knob, from 0 to 1.
    pub brightness: Option<f32>,
    pub status_line: Option<bool>,
    pub window: Option<Size>,
    /// The key of the folder that a file was last opened from or saved in.
    pub folder: Option<String>,
}

/// Only what the user changes is written, so a flag that overrides a preference is not remembered.
pub struct Remember {
    settled: Preferences,
    seen: Preferences,
    due_in: Option<Duration>,
}

impl Remember {
    pub fn new(first: Preferences) -> Self {
        Self { settled: first.clone(), seen: first, due_in: None }
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.due_in = self.due_in.map(|due_in| due_in.saturating_sub(elapsed));
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.due_in
    }

    /// Returns the changes when it is time to write them.
    pub fn sync(&mut self, now: Preferences, is_last_chance: bool) -> Option<Preferences> {
        // The size that the window opens with is nobody's change.
        self.settled.window = self.settled.window.or(now.window);
        if now != self.seen {
            (self.seen, self.due_in) = (now, Some(DELAY));
        }
        self.due_in.take_if(|due_in| due_in.is_zero() || is_last_chance)?;
        let (settled, seen) = (&mut self.settled, &self.seen);
        let changes = Preferences {
            scheme: change(&mut settled.scheme, &seen.scheme),
            look: change(&mut settled.look, &seen.look),
            case: change(&mut settled.case, &seen.case),
            brightness: change(&mut settled.brightness, &seen.brightness),
            status_line: change(&mut settled.status_line, &seen.status_line),
            window: change(&mut settled.window, &seen.window),
            folder: change(&mut settled.folder, &seen.folder),
        };
        (changes != Preferences::default()).then_some(changes)
    }
}

fn change<T: Clone + PartialEq>(settled: &mut Option<T>, seen: &Option<T>) -> Option<T> {
    let new = seen.clone().filter(|_| settled != seen)?;
    Some(settled.insert(new).clone())
}
