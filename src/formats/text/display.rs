//! Makes text from a file safe to show or to save on one line.

const EXCERPT_LENGTH: usize = 24;

/// Whether a character takes no room: a soft hyphen, a joiner, a mark of direction or the like.
pub fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}'
    )
}

/// Makes text safe for one line of a terminal, a title or a dialog.
pub fn printable(text: &str) -> String {
    let visible = text.chars().filter(|&character| !is_invisible(character));
    let without_controls: String = visible.map(|c| if c.is_control() { ' ' } else { c }).collect();
    without_controls.trim().into()
}

/// Makes a name or a comment safe to keep and to save. Only line breaks and control codes change, so that
/// indentation, tabs and the joiners that some scripts need come back as they were.
pub fn single_line(text: &str) -> String {
    let is_unsafe = |c: char| (c.is_control() && c != '\t') || matches!(c, '\u{2028}' | '\u{2029}');
    let mut line = text.replace(is_unsafe, " ");
    line.truncate(line.trim_end().len());
    line
}

/// Quotes the start of some text for a message.
pub fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(EXCERPT_LENGTH).collect();
    let ellipsis = if start.len() < text.len() { "..." } else { "" };
    format!("\"{}{ellipsis}\"", printable(&start))
}
