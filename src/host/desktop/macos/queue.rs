//! Holds the events from AppKit's callbacks until the next poll. All of them run on the main thread.

use std::cell::RefCell;

use crate::host::desktop::interface::DesktopEvent;

thread_local! {
    static EVENTS: RefCell<Vec<DesktopEvent>> = RefCell::default();
}

pub fn push(event: DesktopEvent) {
    EVENTS.with_borrow_mut(|events| events.push(event));
}

pub fn take_all() -> Vec<DesktopEvent> {
    EVENTS.take()
}
