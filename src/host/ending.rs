//! What is left to do when the window goes: the last saves, and the report.
//!
//! Logging out, or losing the display, ends the process from deep inside a call to minifb that never returns. So the
//! work is kept here, where the desktop's code can reach it.

use std::sync::{Mutex, PoisonError};

/// Returns the exit status.
type WindUp = Box<dyn FnOnce() -> u8 + Send>;

static WIND_UP: Mutex<Option<WindUp>> = Mutex::new(None);

pub fn prepare(wind_up: WindUp) {
    *WIND_UP.lock().unwrap_or_else(PoisonError::into_inner) = Some(wind_up);
}

/// Does the work, unless that has been done, and returns the exit status.
pub fn wind_up() -> u8 {
    let work = WIND_UP.lock().unwrap_or_else(PoisonError::into_inner).take();
    work.map_or(0, |work| work())
}
