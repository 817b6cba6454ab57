//! The error for text that is not a rule.

/// How many characters of the text a message quotes.
const LONGEST_QUOTE: usize = 60;

/// Why some text is not a rule that can be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot run the rule \"{text}\": {reason}")]
pub struct RuleError {
    text: String,
    reason: String,
}

impl RuleError {
    pub(crate) fn new(text: &str, reason: impl Into<String>) -> Self {
        // The text may come from any file, and the message may go to a terminal.
        let text = text.chars().filter(|c| !c.is_control()).take(LONGEST_QUOTE).collect();
        Self { text, reason: reason.into() }
    }

    pub(crate) fn with_further_reason(self, further_reason: &str) -> Self {
        Self { reason: format!("{}; {further_reason}", self.reason), ..self }
    }
}
