//! Reads run-length encoded patterns: finds where they start among other text, and takes their comments.

use super::builder::{self, PatternBuilder};
use super::life106;
use body::{Body, is_body};

mod body;
pub mod header;
use crate::formats::ReadError;
use crate::formats::text::lines::{Line, Lines, is_comment};
use crate::geom::CellPos;
use crate::life::Pattern;

/// Where the cells start in a line of a pattern that has no header.
pub fn find_bare_body(line: &str) -> Option<usize> {
    let cells = line.split('!').next().unwrap_or(line);
    let is_closed = cells.len() < line.len() && !cells.contains(char::is_uppercase);
    let is_coded = cells.contains(|c: char| c == '$' || c.is_ascii_digit()) || is_closed;
    let has_tags = cells.contains(['b', 'o']) || cells.contains('$') && cells.contains(['A', 'O']);
    if is_body(cells) && is_coded && has_tags {
        return Some(0);
    }
    // After some words of a message, only something unmistakable will do.
    let word = line.split_whitespace().find(|word| is_body(word))?;
    (word.contains('$') && word.contains('o')).then(|| word.as_ptr() as usize - line.as_ptr() as usize)
}

/// Whether a line just before those cells is the start of them, wrapped.
fn leads_in(line: &str, is_multistate: bool) -> bool {
    let is_plain =
        line.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o')) && line.contains(['b', 'o']);
    let is_rows =
        line.contains('$') && line.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"$.".contains(&byte));
    is_plain || is_rows || (is_multistate && !line.is_empty() && !line.contains(' ') && is_body(line))
}

/// The line and the place in it where the pattern starts, and whether it starts with a header.
fn find_start(lines: &Lines, is_multistate: bool) -> Option<(usize, usize, bool)> {
    for find in [header::find, header::find_joined] {
        if let Some(start) = lines.clone().find_map(|line| Some((line.number, find(line.text())?, true))) {
            return Some(start);
        }
    }
    let mut lead_in = None;
    for line in lines.clone() {
        match find_bare_body(line.text()).filter(|_| !is_comment(line.text())) {
            Some(0) => return Some((lead_in.unwrap_or(line.number), 0, false)),
            Some(at) => return Some((line.number, at, false)),
            None => lead_in = leads_in(line.text(), is_multistate).then(|| lead_in.unwrap_or(line.number)),
        }
    }
    None
}

pub fn read(mut lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let (number, at, has_header) =
        find_start(&lines, builder.is_multistate()).ok_or_else(ReadError::no_pattern)?;
    let mut corner = None;
    let first = loop {
        let line = lines.next().ok_or_else(ReadError::no_pattern)?;
        if line.number == number {
            break line;
        }
        read_preamble(line.number, line.text(), has_header, &mut corner, builder)?;
    };
    let (before, start) = first.text().split_at(at);
    // What a chat has joined to the first line is parted again at each tag.
    for text in before.replace(" #", "\n#").lines() {
        read_preamble(number, text.trim_end(), has_header, &mut corner, builder)?;
    }
    let (size, start) = if has_header {
        header::read(number, start, &mut lines, builder).map(|(size, cells)| (Some(size), cells))?
    } else {
        (None, start.into())
    };

    let origin = corner.or(size.map(|size| default_corner(size, &builder.pattern)));
    let mut body = Body::new(origin.unwrap_or_default(), builder.is_multistate());
    let mut last_line = number;
    for line in std::iter::once(Line { indented: start.into(), ..first }).chain(lines.by_ref()) {
        last_line = line.number;
        if line.text().starts_with('#') {
            read_comment(line.number, line.text(), &mut None, builder)?;
        } else if let Some(after) = body.read_line(&line, builder)? {
            read_postscript(after, lines, builder);
            return body.finish(origin, builder);
        }
    }
    if builder.is_empty() && size != Some(CellPos::default()) {
        return Err(ReadError::at(last_line, "the pattern ends before its first live cell"));
    }
    if body.has_unclear_end() {
        return Err(ReadError::at(last_line, "the pattern has no closing \"!\" and its end is unclear"));
    }
    if size.is_some_and(|size| body.rows() < size.y) {
        builder.warn(
            "the pattern has no closing \"!\" and fewer rows than its header says: it may be cut short",
        );
    }
    body.finish(origin, builder)
}

/// A pattern is centred by its stated size. If that is nothing, or more than its board, it starts in the
/// board's corner, which is at 0 along a side with no end.
fn default_corner(size: CellPos, pattern: &Pattern) -> CellPos {
    let centring = CellPos::new(-(size.x / 2), -(size.y / 2));
    match pattern.topology.board() {
        Some(board) if !(1..=board.width()).contains(&size.x) || !(1..=board.height()).contains(&size.y) => {
            let start = |edge: i64| if edge == -CellPos::LIMIT { 0 } else { edge };
            CellPos::new(start(board.min.x), start(board.min.y))
        }
        Some(_) => centring,
        // Golly starts it at the origin.
        None => pattern.rule.unwrap_or_default().lattice_aligned_offset(centring),
    }
}

/// Takes a line before the cells. Anything that is not a comment is somebody's message, or what is
/// left of a header.
fn read_preamble(
    line: usize,
    text: &str,
    has_header: bool,
    corner: &mut Option<CellPos>,
    builder: &mut PatternBuilder,
) -> Result<(), ReadError> {
    if text.starts_with('#') {
        return read_comment(line, text, corner, builder);
    }
    if !has_header && !text.is_empty() {
        builder.skip_words();
    }
    match header::stated_rule(text).map(|rule| builder.set_rule(line, rule)) {
        Some(Err(error)) if !has_header || text.starts_with(['r', 'R']) => Err(error),
        _ => Ok(()),
    }
}

fn read_comment(
    line: usize,
    text: &str,
    corner: &mut Option<CellPos>,
    builder: &mut PatternBuilder,
) -> Result<(), ReadError> {
    let (tag, rest) = text.split_at_checked(2).unwrap_or((text, ""));
    if let Some(fields) = text.strip_prefix("#CXRLE") {
        let compact: String = fields.split_whitespace().collect::<String>().to_ascii_lowercase();
        // A value runs up to the next key, whether we know that key or not.
        let field = |key: &str| {
            let value = compact.split_once(key)?.1.split('=').next()?;
            Some(value.trim_end_matches(|c: char| c.is_alphabetic() || ",;_".contains(c)))
        };
        if let Some(position) = field("pos=") {
            let (x, y) = position.split_once(',').unwrap_or((position, ""));
            *corner = Some(CellPos::new(builder::coordinate(line, x)?, builder::coordinate(line, y)?));
        }
        if let Some(generation) = field("gen=") {
            builder.pattern.generation = builder::generation(line, generation)?;
        }
    } else if let ("#P" | "#R", Some(pair)) = (tag, life106::coordinates(rest)) {
        *corner = Some(life106::position(line, pair)?);
    } else if let Some(rule) = builder::marked_rule(text) {
        builder.set_rule_from_comment(line, rule, rule)?;
    } else {
        builder.add_tagged(text);
    }
    Ok(())
}

fn read_postscript(same_line: &str, lines: Lines, builder: &mut PatternBuilder) {
    let first = Line { number: 0, indented: same_line.trim_start_matches(['"', '\'']).to_string().into() };
    let mut comments = Vec::new();
    for line in std::iter::once(first).chain(lines).filter(|line| !line.text().is_empty()).take(1000) {
        if header::find(line.text()).is_some() {
            return builder.warn_of_more_patterns();
        }
        comments.push(line);
    }
    for line in comments {
        if line.text().starts_with('#') {
            builder.add_tagged(line.text())
        } else {
            builder.add_comment(line.text())
        }
    }
}
