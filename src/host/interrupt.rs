//! Ctrl+C and `kill`. They end the program at once and take unfinished files with it, unless the
//! command has asked to wind up by itself.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

static WINDS_UP: AtomicBool = AtomicBool::new(false);
static RAISED: AtomicBool = AtomicBool::new(false);
static SIGNAL: AtomicU8 = AtomicU8::new(0);
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// SIGHUP is left alone, so that `nohup` keeps working.
#[cfg(unix)]
pub fn install() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) {
        std::thread::spawn(move || signals.forever().for_each(|signal| raise(signal as u8)));
    }
}

#[cfg(not(unix))]
pub fn install() {
    const SIGINT: u8 = 2;
    // If a program that embeds us has its own handler, Ctrl+C is its business.
    let _ = ctrlc::set_handler(|| raise(SIGINT));
}

fn raise(signal: u8) {
    SIGNAL.store(signal, Ordering::SeqCst);
    if RAISED.swap(true, Ordering::SeqCst) || !WINDS_UP.load(Ordering::Relaxed) {
        let unfinished = unfinished_files();
        unfinished.iter().for_each(|path| drop(std::fs::remove_file(path)));
        std::process::exit(exit_status().into());
    }
}

/// What a shell reports for a program that the last signal ended.
pub fn exit_status() -> u8 {
    128 + SIGNAL.load(Ordering::SeqCst)
}

/// From now on the first interrupt only raises the returned flag.
pub fn wind_up_on_interrupt() -> &'static AtomicBool {
    WINDS_UP.store(true, Ordering::Relaxed);
    &RAISED
}

pub(super) fn unfinished_files() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}
