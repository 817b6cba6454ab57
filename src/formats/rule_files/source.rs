//! The places that rule files come from.

use std::collections::BTreeMap;

/// Somewhere that rule files may be, such as a folder or a zip.
pub trait RuleSource {
    /// Names the source in the message that lists the places tried.
    fn name(&self) -> String;

    /// Fetches the file that has this name, or failing that, one whose name differs only in case.
    /// A source need not read more than one byte past `MOST_RULE_BYTES`.
    fn fetch(&self, file_name: &str) -> Option<FetchedFile>;
}

/// A file that a [`RuleSource`] has.
pub struct FetchedFile {
    /// The name as the source spells it.
    pub file_name: String,
    /// The content, or why it could not be read.
    pub bytes: Result<Vec<u8>, String>,
}

/// Rule files that have been fetched in advance.
///
/// A browser cannot fetch a file in the middle of reading a pattern. So it reads with the files that it has,
/// fetches the one that `ReadError::missing_rule` names, adds that here, and reads again.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct RuleFilesInMemory {
    files: BTreeMap<String, Vec<u8>>,
}

#[cfg(any(test, target_family = "wasm"))]
impl RuleFilesInMemory {
    /// Adds a file under its whole name, such as `Worm.rule`.
    pub fn insert(&mut self, file_name: String, bytes: Vec<u8>) {
        self.files.insert(file_name, bytes);
    }
}

impl RuleSource for RuleFilesInMemory {
    fn name(&self) -> String {
        "the rule files at hand".into()
    }

    fn fetch(&self, file_name: &str) -> Option<FetchedFile> {
        let alike = self.files.iter().filter(|(name, _)| name.eq_ignore_ascii_case(file_name));
        let (name, bytes) = alike.max_by_key(|(name, _)| *name == file_name)?;
        Some(FetchedFile { file_name: name.clone(), bytes: Ok(bytes.clone()) })
    }
}
