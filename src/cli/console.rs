//! Writing to the terminal: output that survives a closed pipe, errors and warnings.

use std::io::{self, Write};

use anyhow::{Context, Result};

use crate::formats::printable;

/// Writes to standard output. Unlike `print!`, this does not panic when the reader has gone.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()).context("cannot write to standard output")
}

/// Whether an error only means that the reader of our output has gone, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    const WINDOWS_PIPE_NOT_CONNECTED: i32 = 233;
    let Some(error) = error.downcast_ref::<io::Error>() else { return false };
    error.kind() == io::ErrorKind::BrokenPipe
        || (cfg!(windows) && error.raw_os_error() == Some(WINDOWS_PIPE_NOT_CONNECTED))
}

/// The outcome of steps that were all tried: the first failure. A closed pipe counts only if nothing worse happened.
pub fn first_failure(outcomes: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let mut closed_pipe = Ok(());
    for outcome in outcomes {
        match outcome {
            Ok(()) => {}
            Err(error) if is_closed_pipe(&error) => closed_pipe = Err(error),
            Err(error) => return Err(error),
        }
    }
    closed_pipe
}

/// Writes one line to standard error, after the program's name.
pub fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "life13h: {}", printable(message));
}

pub fn warn(message: &str) {
    complain(&format!("warning: {message}"));
}
