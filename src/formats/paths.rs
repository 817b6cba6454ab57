//! Adapters for callers that hold paths.

use std::path::Path;

use super::{FetchedFile, Format, RuleSource, file_names};

pub fn is_zip_name(path: &Path) -> bool {
    file_names::has_zip_extension(&file_name(path))
}

pub fn is_gzip_name(path: &Path) -> bool {
    file_names::has_gzip_extension(&file_name(path))
}

pub fn is_pattern_name(path: &Path) -> bool {
    file_names::has_pattern_extension(&file_name(path))
}

impl Format {
    pub fn of_path(path: &Path) -> Option<Self> {
        Self::of_file_name(&file_name(path))
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub trait Place {
    fn name(&self) -> String;

    fn fetch(&self, file_name: &str) -> Option<(String, Result<Vec<u8>, String>)>;
}

impl<T: Place> RuleSource for T {
    fn name(&self) -> String {
        Place::name(self)
    }

    fn fetch(&self, file_name: &str) -> Option<FetchedFile> {
        let (file_name, bytes) = Place::fetch(self, file_name)?;
        Some(FetchedFile { file_name, bytes })
    }
}
