//! Screenshots and recordings on disk, under names that are not yet taken.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{AtomicFile, paths};
use crate::export::{Image, write_png};

/// A file that is to be the next free `life13h-0001.png` or the like in the current folder, or if that cannot be
/// written, in the home folder.
pub struct NumberedFile {
    pub file: AtomicFile,
    folder: PathBuf,
}

impl NumberedFile {
    pub fn create() -> io::Result<Self> {
        let in_current_folder = std::env::current_dir().and_then(Self::create_in);
        if in_current_folder.is_err()
            && let Some(home) = std::env::home_dir()
        {
            return Self::create_in(home);
        }
        in_current_folder
    }

    fn create_in(folder: PathBuf) -> io::Result<Self> {
        // The file gets its real name only when it is committed.
        Ok(Self { file: AtomicFile::create(&folder.join(".picture"))?, folder })
    }

    /// Gives the file its name, and returns the words that tell where it is.
    pub fn commit(self, extension: &str) -> io::Result<String> {
        let names = (1..).map(|number: u64| self.folder.join(format!("life13h-{number:04}.{extension}")));
        let path = self.file.commit_as_new(names)?;
        Ok(format!("Saved {}\nin {}", paths::name_of(&path), paths::shown(&self.folder)))
    }
}

/// Returns the words that tell where the screenshot is.
pub fn save_screenshot(image: Image) -> Result<String> {
    let write = || {
        let mut numbered = NumberedFile::create()?;
        write_png(&mut numbered.file, image)?;
        numbered.commit("png")
    };
    write().context("cannot save the screenshot")
}
