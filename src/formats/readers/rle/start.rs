//! Finds where an RLE pattern starts among other text.

use crate::formats::rle_syntax::{find_header, find_header_in_comment, find_headless_body, is_body};
use crate::formats::text::lines::{Lines, is_comment};

/// The place of the header, or of the first cells if there is no header.
pub struct Start {
    pub line: usize,
    /// The offset in the line's text, after its indentation.
    pub offset: usize,
    pub has_header: bool,
}

impl Start {
    pub fn find(lines: &Lines, is_multistate: bool) -> Option<Self> {
        Self::at_header(lines, find_header)
            .or_else(|| Self::at_header(lines, find_header_in_comment))
            .or_else(|| Self::at_cells(lines, is_multistate))
    }

    fn at_header(lines: &Lines, find_in_line: fn(&str) -> Option<usize>) -> Option<Self> {
        for line in lines.clone() {
            if let Some(offset) = find_in_line(line.text()) {
                return Some(Self { line: line.number, offset, has_header: true });
            }
        }
        None
    }

    /// Wrapping may leave the first lines of cells too bare to be recognised alone. So a line that is plainly
    /// cells takes with it the unbroken run of lines before it that might be.
    fn at_cells(lines: &Lines, is_multistate: bool) -> Option<Self> {
        let mut first_doubtful_line = None;
        for line in lines.clone() {
            let text = line.text();
            if !is_comment(text)
                && let Some(offset) = find_headless_body(text)
            {
                let line = if offset == 0 { first_doubtful_line.unwrap_or(line.number) } else { line.number };
                return Some(Self { line, offset, has_header: false });
            }
            if may_be_cells(text, is_multistate) {
                first_doubtful_line.get_or_insert(line.number);
            } else {
                first_doubtful_line = None;
            }
        }
        None
    }
}

fn may_be_cells(line: &str, is_multistate: bool) -> bool {
    let is_part_of_row =
        line.contains(['b', 'o']) && line.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o'));
    let has_rows_of_other_letters =
        line.contains('$') && line.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"$.".contains(&byte));
    let is_run_of_states = is_multistate && !line.is_empty() && !line.contains(' ') && is_body(line);
    is_part_of_row || has_rows_of_other_letters || is_run_of_states
}
