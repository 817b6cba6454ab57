//! An adapter for a caller that holds a path.

use super::Format;

impl Format {
    pub fn of_path(path: &std::path::Path) -> Option<Self> {
        Self::of_file_name(&path.file_name()?.to_string_lossy())
    }
}
