//! Recognises the pieces of RLE in a line of text: the header, `x = 3, y = 3, rule = B3/S23`, and the body,
//! `bo$2bo$3o!`. The RLE reader uses this, and so does whatever must tell where a pattern starts.

use super::text::lines::is_comment;

/// The letters `A` to `X` are states 1 to 24. A prefix of `p` adds 24, `q` adds 48, and so on.
pub const STATE_LETTERS: u8 = 24;
/// What may stand between the fields of a header.
pub const FIELD_SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];
/// What Markdown puts round text for emphasis.
pub const EMPHASIS_MARKS: [char; 2] = ['*', '_'];

/// Whether some text has only the characters that cells are commonly written in.
pub fn is_body(text: &str) -> bool {
    text.chars().all(|c| matches!(c, '0'..='9' | 'b' | 'o' | 'x' | '$' | '.' | '!' | ' ' | '\t' | 'A'..='X'))
}

/// Whether some text is a body that ends a row or the pattern, as no word does.
pub fn is_body_with_end_mark(text: &str) -> bool {
    is_body(text) && text.contains(['$', '!'])
}

/// Where the cells start in a line of a pattern that has no header.
pub fn find_headless_body(line: &str) -> Option<usize> {
    let cells = before_end_mark(line);
    let is_closed = cells.len() < line.len() && !cells.contains(char::is_uppercase);
    let is_encoded = is_closed || cells.contains(|c: char| c == '$' || c.is_ascii_digit());
    let has_states = cells.contains(['b', 'o']) || (cells.contains('$') && cells.contains(['A', 'O']));
    if is_body(cells) && is_encoded && has_states {
        return Some(0);
    }
    // After some words of a message, only something unmistakable will do.
    let word = line.split_whitespace().find(|word| is_body(word))?;
    let offset = word.as_ptr().addr() - line.as_ptr().addr();
    if word.contains('$') && word.contains('o') { Some(offset) } else { None }
}

/// The text up to the `!` that ends the cells, or all of it.
pub fn before_end_mark(text: &str) -> &str {
    text.split_once('!').map_or(text, |(cells, _)| cells)
}

/// Where a header starts in a line that is not a comment.
pub fn find_header(line: &str) -> Option<usize> {
    if is_comment(line) { None } else { find_header_anywhere(line) }
}

/// Where a header starts in a comment, to which a chat has joined it.
pub fn find_header_in_comment(line: &str) -> Option<usize> {
    if line.starts_with('#') { find_header_anywhere(line) } else { None }
}

fn find_header_anywhere(line: &str) -> Option<usize> {
    let line_start = line.len() - line.trim_start_matches(EMPHASIS_MARKS).len();
    let mut candidates = memchr::memchr2_iter(b'x', b'X', line.as_bytes());
    candidates.find(|&at| starts_with_header(&line[at..], at == line_start))
}

fn starts_with_header(text: &str, starts_line: bool) -> bool {
    let Some(width) = number_field("x", text) else { return false };
    let Some(height) = number_field("y", width.rest) else {
        // The rest of the header may have been wrapped onto the next line.
        return starts_line && (width.rest.is_empty() || after_key("y", width.rest).is_some());
    };
    if starts_line {
        return true;
    }
    // In the middle of a sentence, a pair of coordinates is a header only if a rule or cells follow.
    let next_word = height.rest.split_once([' ', '=']).map_or(height.rest, |(word, _)| word);
    after_key("rule", height.rest).is_some() || is_body_with_end_mark(next_word)
}

/// What follows `key =` at the start of some text.
pub fn after_key<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(key.len())?;
    if !start.eq_ignore_ascii_case(key) {
        return None;
    }
    Some(rest.trim_start().strip_prefix('=')?.trim_start())
}

/// The digits at the start of some text.
pub struct LeadingNumber<'a> {
    pub digits: &'a str,
    /// What follows the digits and any separators.
    pub rest: &'a str,
}

impl<'a> LeadingNumber<'a> {
    pub fn of(text: &'a str) -> Self {
        let end = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
        Self { digits: &text[..end], rest: text[end..].trim_start_matches(FIELD_SEPARATORS) }
    }
}

/// The number of a field such as `x = 3` at the start of some text.
pub fn number_field<'a>(key: &str, text: &'a str) -> Option<LeadingNumber<'a>> {
    let number = LeadingNumber::of(after_key(key, text)?);
    if number.digits.is_empty() { None } else { Some(number) }
}
