//! What the name of a file suggests. Reading goes by the content alone, but saving and listing go by the name.

const PATTERN_EXTENSIONS: [&str; 10] = ["rle", "mc", "cells", "txt", "lif", "life", "mcl", "l", "csv", "tsv"];

/// Most files with these are not patterns, so one counts only where the user picks it.
const SOMETIMES_PATTERN_EXTENSIONS: [&str; 8] = ["json", "png", "gif", "bmp", "pbm", "pgm", "ppm", "pnm"];

/// Numbers of up to so many digits are sorted by their values.
const LONGEST_NUMBER: usize = 20;

pub fn has_challenge_extension(file_name: &str) -> bool {
    extension(file_name).is_some_and(|extension| extension == "toml")
}

pub fn has_zip_extension(file_name: &str) -> bool {
    extension(file_name).is_some_and(|extension| extension == "zip")
}

pub fn has_gzip_extension(file_name: &str) -> bool {
    extension(file_name).is_some_and(|extension| extension == "gz")
}

/// Whether a name suggests a pattern or a challenge. A file with any other name may still hold one.
pub fn has_pattern_extension(file_name: &str) -> bool {
    has_challenge_extension(file_name)
        || unpacked_extension(file_name)
            .is_some_and(|extension| PATTERN_EXTENSIONS.contains(&extension.as_str()))
}

/// Whether a file is worth listing in the Open dialog.
pub fn may_be_opened(file_name: &str) -> bool {
    has_pattern_extension(file_name)
        || extension(file_name)
            .is_some_and(|extension| SOMETIMES_PATTERN_EXTENSIONS.contains(&extension.as_str()))
}

/// The name in lower case, with each number padded by zeros to one width.
pub fn counting_order(name: &str) -> String {
    let characters: Vec<char> = name.to_lowercase().chars().collect();
    let mut key = String::new();
    for run in characters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key += &"0".repeat(LONGEST_NUMBER.saturating_sub(run.len()));
        }
        key.extend(run);
    }
    key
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
