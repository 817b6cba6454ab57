//! The system clipboard, behind a trait so that tests can replace it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail, ensure};

const USES_X11: bool = cfg!(all(unix, not(target_os = "macos")));
/// On X11, arboard sends the whole text in one request, which holds 16 MiB less its header. A longer text is never
/// sent, and the program that asked for it waits for ever.
const MAX_X11_TEXT_BYTES: usize = (16 << 20) - 32;

pub trait Clipboard: Send + Sync {
    fn write(&self, text: String) -> Result<()>;

    /// The call may block for many seconds if the program that owns the clipboard is frozen.
    fn read(&self) -> Result<String>;

    /// Lets the copied text outlive the program. Call this after the last write, since an exit runs no destructors.
    fn close(&self) {}
}

#[derive(Default)]
pub struct SystemClipboard {
    /// On X11 a program serves the text that it copied, so the connection of the last write must stay open.
    connection: Mutex<Option<arboard::Clipboard>>,
}

impl SystemClipboard {
    fn lock_connection(&self) -> MutexGuard<'_, Option<arboard::Clipboard>> {
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clipboard for SystemClipboard {
    fn write(&self, text: String) -> Result<()> {
        if USES_X11 {
            ensure!(
                text.len() <= MAX_X11_TEXT_BYTES,
                "cannot copy more than 16 MiB, so this needs a file: save it instead"
            );
        }
        let mut connection = connect()?;
        connection.set_text(text).context("cannot copy")?;
        *self.lock_connection() = Some(connection);
        Ok(())
    }

    fn read(&self) -> Result<String> {
        // A read has its own connection and takes no lock, so a frozen owner cannot hold up a write.
        match connect()?.get_text() {
            Ok(text) => Ok(text),
            Err(arboard::Error::ContentNotAvailable) => {
                bail!("the clipboard has no text, or its owner did not answer")
            }
            Err(error) => Err(error).context("cannot read the clipboard"),
        }
    }

    fn close(&self) {
        // When its last connection is dropped, arboard hands the text to the desktop's clipboard manager.
        *self.lock_connection() = None;
    }
}

fn connect() -> Result<arboard::Clipboard> {
    arboard::Clipboard::new().context("cannot reach the clipboard")
}

#[cfg(all(test, unix, not(target_os = "macos")))]
mod tests {
    use super::*;

    #[test]
    fn a_text_that_x11_cannot_carry_is_refused() {
        let text = "o".repeat(MAX_X11_TEXT_BYTES + 1);
        let error = SystemClipboard::default().write(text).unwrap_err();
        assert_eq!(error.to_string(), "cannot copy more than 16 MiB, so this needs a file: save it instead");
    }
}
