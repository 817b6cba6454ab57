//! Handles Ctrl+C, `kill` and a closing terminal.
//!
//! By default an interrupt deletes the files that are half written and ends the program at once. A command that has
//! something to save or to report can ask for a flag instead, and then only a second interrupt ends the program.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Windows has no signals, but its events are reported with the same numbers.
const SIGHUP: u8 = 1;
/// A shell reports this plus the signal's number for a program that a signal ended.
const SIGNAL_STATUS_BASE: u8 = 128;

/// Whether a command is watching [`IS_INTERRUPTED`], and will stop by itself.
static IS_FLAG_WATCHED: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static LAST_SIGNAL: AtomicU8 = AtomicU8::new(0);
static UNFINISHED_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Starts listening for interrupts.
#[cfg(unix)]
pub fn install() {
    let mut signal_numbers = vec![libc::SIGINT, libc::SIGTERM];
    // `nohup` works by having SIGHUP ignored, and a handler would undo that.
    if !is_ignored(libc::SIGHUP) {
        signal_numbers.push(libc::SIGHUP);
    }
    // Without a handler a signal still ends the program, so a failure is no reason to stop.
    let Ok(mut signals) = signal_hook::iterator::Signals::new(signal_numbers) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            on_signal(signal as u8);
        }
    });
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeroes is a valid `sigaction`.
    let mut action: libc::sigaction = unsafe { std::mem::zeroed() };
    // SAFETY: with no new action, the call only fills in the current one.
    let status = unsafe { libc::sigaction(signal, std::ptr::null(), &mut action) };
    status == 0 && action.sa_sigaction == libc::SIG_IGN
}

/// Starts listening for interrupts.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn install() {
    use windows_sys::Win32::Foundation::TRUE;
    use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};

    const SIGINT: u8 = 2;

    extern "system" fn on_console_event(event: u32) -> i32 {
        if event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT {
            on_signal(SIGINT);
            return TRUE;
        }
        // The console is closing. Windows ends the program when this handler returns, or else after five seconds,
        // so never returning gives the program those seconds to save.
        on_signal(SIGHUP);
        loop {
            std::thread::park();
        }
    }

    // SAFETY: the handler has the required signature, and runs on an ordinary thread of its own.
    unsafe { SetConsoleCtrlHandler(Some(on_console_event), TRUE) };
}

fn on_signal(signal: u8) {
    LAST_SIGNAL.store(signal, Ordering::SeqCst);
    let was_interrupted = IS_INTERRUPTED.swap(true, Ordering::SeqCst);
    // A closing terminal may hang up twice, which does not mean that the user is tired of waiting.
    let is_second_request = was_interrupted && signal != SIGHUP;
    if IS_FLAG_WATCHED.load(Ordering::Relaxed) && !is_second_request {
        return;
    }

    // The lock is held until the exit, so that no other thread can start a file meanwhile.
    let unfinished_files = lock_unfinished_files();
    for path in unfinished_files.iter() {
        let _ = std::fs::remove_file(path);
    }
    std::process::exit(exit_status().into());
}

/// Returns the status that a shell reports for a program that the last signal ended.
pub fn exit_status() -> u8 {
    SIGNAL_STATUS_BASE + LAST_SIGNAL.load(Ordering::SeqCst)
}

/// After this call, the first interrupt only sets the returned flag. The caller must watch the flag, and stop.
pub fn watch_flag() -> &'static AtomicBool {
    IS_FLAG_WATCHED.store(true, Ordering::Relaxed);
    &IS_INTERRUPTED
}

/// Locks the list of the files that an interrupt deletes. No interrupt ends the program while the lock is held.
pub(super) fn lock_unfinished_files() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}
