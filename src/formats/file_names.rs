//! What the name of a file suggests. Reading goes by the content alone, but saving and listing go by the name.

const PATTERN_EXTENSIONS: [&str; 10] = ["rle", "mc", "cells", "txt", "lif", "life", "mcl", "l", "csv", "tsv"];

pub fn has_zip_extension(file_name: &str) -> bool {
    extension(file_name).is_some_and(|extension| extension == "zip")
}

pub fn has_gzip_extension(file_name: &str) -> bool {
    extension(file_name).is_some_and(|extension| extension == "gz")
}

/// Whether a name suggests a pattern. A file with any other name may still hold one.
pub fn has_pattern_extension(file_name: &str) -> bool {
    unpacked_extension(file_name).is_some_and(|extension| PATTERN_EXTENSIONS.contains(&extension.as_str()))
}

/// The extension in lower case, or the one before it if that is `.gz`.
pub fn unpacked_extension(file_name: &str) -> Option<String> {
    if has_gzip_extension(file_name) {
        return extension(&file_name[..file_name.len() - ".gz".len()]);
    }
    extension(file_name)
}

/// The extension in lower case. Folders before the name are ignored, and so is the dot that hides a file.
pub fn extension(file_name: &str) -> Option<String> {
    let last_part = file_name.rsplit('/').next()?;
    let (stem, extension) = last_part.rsplit_once('.')?;
    if stem.is_empty() { None } else { Some(extension.to_ascii_lowercase()) }
}
