//! The error that reading gives.

use std::fmt;

use crate::life::RuleError;

/// Why some bytes are not a pattern that can be run, or why a name is not a rule that can be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    line: Option<usize>,
    reason: String,
    /// Whether the fault is in the rule that was to replace the pattern's own.
    pub is_in_imposed_rule: bool,
}

impl ReadError {
    /// A fault that belongs to no one line.
    pub(super) fn new(reason: impl Into<String>) -> Self {
        Self { line: None, reason: reason.into(), is_in_imposed_rule: false }
    }

    pub(super) fn at(line: usize, reason: impl Into<String>) -> Self {
        Self::new(reason).at_line(line)
    }

    pub(super) fn no_pattern() -> Self {
        Self::new("there is no pattern in it")
    }

    pub(super) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(super) fn with_further_reason(self, further_reason: &str) -> Self {
        Self { reason: format!("{}; {further_reason}", self.reason), ..self }
    }

    /// For a fault in cells that are not on lines of their own, where a reader has counted rows instead.
    pub(super) fn with_line_as_row(self) -> Self {
        match self.line {
            Some(row) => Self::new(format!("row {row}: {}", self.reason)),
            None => self,
        }
    }

    pub(super) fn without_line(self) -> String {
        self.reason
    }

    pub(super) fn line(&self) -> Option<usize> {
        self.line
    }
}

impl From<RuleError> for ReadError {
    fn from(error: RuleError) -> Self {
        Self::new(error.to_string())
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.reason),
            None => f.write_str(&self.reason),
        }
    }
}
