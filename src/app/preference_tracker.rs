//! Decides when to write the preferences.

use std::time::Duration;

use super::event::Outbox;
use super::job::{Job, RequestId};
use super::preferences::Preferences;

/// A change is written after this long without another, so that dragging the knob writes the file only once.
const WRITE_DELAY: Duration = Duration::from_millis(400);

/// Watches the preferences for changes. Only changes are written, so a flag that overrides a preference is not stored.
pub struct PreferenceTracker {
    /// The values at the start, with every change that has been written since.
    written: Preferences,
    current: Preferences,
    /// None while nothing waits to be written.
    write_due_in: Option<Duration>,
    /// The jobs that write only the counts of hints.
    hint_requests: Vec<RequestId>,
}

impl PreferenceTracker {
    pub fn new(initial: Preferences) -> Self {
        Self { written: initial.clone(), current: initial, write_due_in: None, hint_requests: Vec::new() }
    }

    /// Keeps the scheme and the mode that a link has set from being written, since the user did not choose them.
    pub fn disregard_link(&mut self, after_link: &Preferences) {
        self.written.scheme = after_link.scheme;
        self.written.mode = after_link.mode;
    }

    pub fn tick(&mut self, elapsed: Duration) {
        if let Some(due_in) = &mut self.write_due_in {
            *due_in = due_in.saturating_sub(elapsed);
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.write_due_in
    }

    /// Whether a job writes nothing that the user chose, so that its failure is not worth telling.
    pub fn writes_only_hints(&self, request: RequestId) -> bool {
        self.hint_requests.contains(&request)
    }

    /// Takes in the present values, and writes the changes if it is time to. That is at once if the program may end now.
    pub fn sync(&mut self, current: Preferences, may_end_now: bool, outbox: &mut Outbox) {
        let Some(changes) = self.due_changes(current, may_end_now) else { return };
        let has_only_hints = changes == Preferences { hints: changes.hints, ..Preferences::default() };
        let request = outbox.start(Job::Remember(changes));
        if has_only_hints {
            self.hint_requests.push(request);
        }
    }

    fn due_changes(&mut self, current: Preferences, may_end_now: bool) -> Option<Preferences> {
        // The first size that the window reports is the one it opened with, which the user did not choose.
        if self.written.window.is_none() {
            self.written.window = current.window;
        }
        if current != self.current {
            self.current = current;
            self.write_due_in = Some(WRITE_DELAY);
        }
        let is_due = self.write_due_in?.is_zero();
        if !is_due && !may_end_now {
            return None;
        }
        self.write_due_in = None;
        let changes = self.take_changes();
        if changes == Preferences::default() { None } else { Some(changes) }
    }

    fn take_changes(&mut self) -> Preferences {
        let Self { written, current, .. } = self;
        let hints = current.hints.changed_since(written.hints);
        written.hints = current.hints;
        Preferences {
            hints,
            scheme: take_change(&mut written.scheme, &current.scheme),
            mode: take_change(&mut written.mode, &current.mode),
            look: take_change(&mut written.look, &current.look),
            case: take_change(&mut written.case, &current.case),
            brightness: take_change(&mut written.brightness, &current.brightness),
            status_line: take_change(&mut written.status_line, &current.status_line),
            window: take_change(&mut written.window, &current.window),
            folder: take_change(&mut written.folder, &current.folder),
            site: None,
        }
    }
}

/// Returns the current value if it is set and has not been written, and counts it as written.
fn take_change<T: Clone + PartialEq>(written: &mut Option<T>, current: &Option<T>) -> Option<T> {
    if current.is_none() || current == written {
        return None;
    }
    written.clone_from(current);
    current.clone()
}
