//! What is left to do when the window goes: the last saves, and the report.
//!
//! Logging out, or losing the display, ends the process from deep inside a call to minifb that never returns. So the
//! work is kept here, where the desktop's code can reach it.

use std::sync::{Mutex, PoisonError};

/// Does the last work, and returns the exit status.
type LastWork = Box<dyn FnOnce() -> u8 + Send>;

static LAST_WORK: Mutex<Option<LastWork>> = Mutex::new(None);

/// Keeps the work for [`wind_up`].
pub fn prepare(last_work: LastWork) {
    *LAST_WORK.lock().unwrap_or_else(PoisonError::into_inner) = Some(last_work);
}

/// Does the last work, unless that has been done, and returns the exit status.
pub fn wind_up() -> u8 {
    let last_work = LAST_WORK.lock().unwrap_or_else(PoisonError::into_inner).take();
    match last_work {
        Some(last_work) => last_work(),
        None => 0,
    }
}
