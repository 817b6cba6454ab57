//! The places that rule files come from.

/// Somewhere that rule files may be, such as a folder or a zip.
pub trait RuleSource {
    /// Names the source in the message that lists the places tried.
    fn name(&self) -> String;

    /// Fetches the file that has this name, or failing that, one whose name differs only in case.
    /// A source need not read more than one byte past `MAX_RULE_BYTES`.
    fn fetch(&self, file_name: &str) -> Option<FetchedFile>;
}

/// A file that a [`RuleSource`] has.
pub struct FetchedFile {
    /// The name as the source spells it.
    pub file_name: String,
    /// The content, or why it could not be read.
    pub bytes: Result<Vec<u8>, String>,
}
