//! The system clipboard.

use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail};

pub trait Clipboard: Send + Sync {
    fn write(&self, text: String) -> Result<()>;
    /// May block for many seconds if the clipboard's owner is frozen.
    fn read(&self) -> Result<String>;
}

/// On X11 the copied text is served by this process, so the connection is kept for as long as it runs.
#[derive(Default)]
pub struct SystemClipboard(Mutex<Option<arboard::Clipboard>>);

impl Clipboard for SystemClipboard {
    fn write(&self, text: String) -> Result<()> {
        let mut clipboard = arboard::Clipboard::new().context("cannot reach the clipboard")?;
        clipboard.set_text(text).context("cannot copy")?;
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(clipboard);
        Ok(())
    }

    fn read(&self) -> Result<String> {
        match arboard::Clipboard::new().context("cannot reach the clipboard")?.get_text() {
            Err(arboard::Error::ContentNotAvailable) => {
                bail!("the clipboard has no text, or its owner did not answer")
            }
            text => text.context("cannot read the clipboard"),
        }
    }
}
