//! The error for a rule file that cannot be run.

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct RuleFileError {
    line: usize,
    reason: String,
}

impl RuleFileError {
    pub fn new(line: usize, reason: impl Into<String>) -> Self {
        Self { line, reason: reason.into() }
    }
}
