//! Files and folders, as the app sees them.
//!
//! The app does not know what a path is. On the desktop a file has one, but in a browser a file is a name and some
//! bytes, or an entry in the browser's storage. So the front end describes each file and folder as a [`Location`], and
//! the app only shows those and hands them back.

use serde::{Deserialize, Serialize};

/// Where a front end keeps a file or a folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// Whatever the front end needs to find it again. The desktop keeps the bytes of a path here.
    pub key: Vec<u8>,
    /// Its own name, safe to print, such as `glider.rle`.
    pub name: String,
    /// Its name with all the folders above it, safe to print.
    pub full_name: String,
}

impl Location {
    /// The key as the settings store it. None if it is not text.
    pub fn key_as_text(&self) -> Option<String> {
        String::from_utf8(self.key.clone()).ok()
    }
}

/// A file that can be found again, with the folder that holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredFile {
    pub location: Location,
    pub folder: Location,
}
