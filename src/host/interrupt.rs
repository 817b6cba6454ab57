//! Ctrl+C. It ends the program at once and takes unfinished files with it, unless the command has
//! asked to wind up by itself.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What a shell reports for a program that SIGINT ended.
pub const EXIT_STATUS: u8 = 130;

static WINDS_UP: AtomicBool = AtomicBool::new(false);
static RAISED: AtomicBool = AtomicBool::new(false);
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn install() {
    // If a program that embeds us has its own handler, Ctrl+C is its business.
    let _ = ctrlc::set_handler(|| {
        if RAISED.swap(true, Ordering::Relaxed) || !WINDS_UP.load(Ordering::Relaxed) {
            let unfinished = unfinished_files();
            unfinished.iter().for_each(|path| drop(std::fs::remove_file(path)));
            std::process::exit(EXIT_STATUS.into());
        }
    });
}

/// From now on the first Ctrl+C only raises the returned flag.
pub fn wind_up_on_interrupt() -> &'static AtomicBool {
    WINDS_UP.store(true, Ordering::Relaxed);
    &RAISED
}

pub(super) fn unfinished_files() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}
