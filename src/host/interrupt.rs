//! Ctrl+C, `kill` and a closing terminal. They end the program at once and take unfinished files with it, unless the
//! command has asked to wind up by itself.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

static WINDS_UP: AtomicBool = AtomicBool::new(false);
static RAISED: AtomicBool = AtomicBool::new(false);
static SIGNAL: AtomicU8 = AtomicU8::new(0);
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

const SIGHUP: u8 = 1;

#[cfg(unix)]
pub fn install() {
    let hangup = (!is_ignored(libc::SIGHUP)).then_some(libc::SIGHUP);
    if let Ok(mut signals) =
        signal_hook::iterator::Signals::new([libc::SIGINT, libc::SIGTERM].into_iter().chain(hangup))
    {
        std::thread::spawn(move || signals.forever().for_each(|signal| raise(signal as u8)));
    }
}

/// As `nohup` arranges for SIGHUP.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeroes is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
pub fn install() {
    use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};

    extern "system" fn hear(event: u32) -> i32 {
        const SIGINT: u8 = 2;
        if let CTRL_C_EVENT | CTRL_BREAK_EVENT = event {
            raise(SIGINT);
            return 1;
        }
        // The console is closing, and Windows ends the program when this returns, or after five seconds.
        raise(SIGHUP);
        loop {
            std::thread::park();
        }
    }
    // SAFETY: `hear` has the signature that is asked for, and runs on an ordinary thread of its own.
    unsafe { SetConsoleCtrlHandler(Some(hear), 1) };
}

fn raise(signal: u8) {
    SIGNAL.store(signal, Ordering::SeqCst);
    // A closing terminal may hang up twice, and that is no sign of impatience.
    let insists = RAISED.swap(true, Ordering::SeqCst) && signal != SIGHUP;
    if insists || !WINDS_UP.load(Ordering::Relaxed) {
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
