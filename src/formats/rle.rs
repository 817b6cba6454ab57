//! Reads run-length encoded patterns: finds the header and the cells among other text.

use super::draft::{self, Draft};
use super::lines::{Line, Lines, is_comment};
use super::rle_body::Body;
use super::{ReadError, RuleField, life106};
use crate::geom::CellPos;

/// Where the `x = ` of a header starts in a line that is not a comment.
pub fn find_header(line: &str) -> Option<usize> {
    if is_comment(line) {
        return None;
    }
    line.match_indices(['x', 'X']).map(|(at, _)| at).find(|&at| {
        let after_width = value_of("x", &line[at..]).map(split_number).filter(|(width, _)| !width.is_empty());
        after_width.is_some_and(|(_, rest)| (at == 0 && rest.is_empty()) || value_of("y", rest).is_some())
    })
}

/// Where the cells start in a line of a pattern that has no header.
pub fn find_bare_body(line: &str) -> Option<usize> {
    let cells = line.split('!').next().unwrap_or(line);
    let is_coded = cells.contains(|c: char| c == '$' || c.is_ascii_digit()) || cells.len() < line.len();
    let has_tags = cells.contains(['b', 'o']) || cells.contains('$') && cells.contains(['A', 'O']);
    if is_body(cells) && is_coded && has_tags {
        return Some(0);
    }
    // After some words of a message, only something unmistakable will do.
    let word = line.split_whitespace().find(|word| is_body(word))?;
    (word.contains('$') && word.contains('o')).then(|| word.as_ptr() as usize - line.as_ptr() as usize)
}

fn is_body(text: &str) -> bool {
    text.chars().all(|c| matches!(c, '0'..='9' | 'b' | 'o' | 'x' | '$' | '.' | '!' | ' ' | '\t' | 'A'..='X'))
}

/// What follows `key =` at the start of `text`.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(key.len())?;
    start.eq_ignore_ascii_case(key).then_some(rest.trim_start().strip_prefix('=')?.trim_start())
}

/// The digits that `text` starts with, and what follows them and any separator.
fn split_number(text: &str) -> (&str, &str) {
    let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    (number, rest.trim_start_matches([' ', '\t', ',', ';']))
}

pub fn read(mut lines: Lines, draft: &mut Draft) -> Result<(), ReadError> {
    let has_header = lines.clone().any(|line| find_header(line.text()).is_some());
    let find_start = if has_header {
        find_header
    } else {
        |line: &str| find_bare_body(line).filter(|_| !is_comment(line))
    };
    let mut corner = None;
    let (first, at) = loop {
        let line = lines.next().ok_or_else(|| ReadError::whole("there is no pattern in it"))?;
        if let Some(at) = find_start(line.text()) {
            break (line, at);
        }
        read_preamble(&line, &mut corner, draft)?;
    };
    let mut start = first.text()[at..].to_string();

    let mut size = None;
    if has_header {
        // Mail and narrow forum columns wrap the header.
        for _ in 0..3 {
            let ends_early = start.ends_with(['=', '/', ':']) || start.to_ascii_lowercase().ends_with("rule");
            let goes_on = |next: &Line| {
                ends_early || ["y", "rule"].iter().any(|key| value_of(key, next.text()).is_some())
            };
            if let Some(next) = lines.clone().next().filter(goes_on) {
                start = format!("{start} {}", next.text());
                lines.next();
            }
        }
        let (stated, rest) = read_header(first.number, &start, draft)?;
        (size, start) = (Some(stated), rest.into());
    }
    let origin = corner.or(size.map(|size| CellPos::new(-(size.x / 2), -(size.y / 2))));
    let mut body = Body::new(origin.unwrap_or_default(), draft.is_multistate());
    let mut last_line = first.number;
    for line in std::iter::once(Line { indented: start.into(), ..first }).chain(lines.by_ref()) {
        last_line = line.number;
        if line.text().starts_with('#') {
            read_preamble(&line, &mut None, draft)?;
        } else if let Some(after) = body.read_line(&line, draft)? {
            read_postscript(after, lines, draft);
            return body.finish(origin, draft);
        }
    }
    if body.has_unclear_end() {
        return Err(ReadError::at(last_line, "the pattern has no closing \"!\" and its end is unclear"));
    }
    if size.is_some_and(|size| body.rows() < size.y) {
        draft.warn(
            "the pattern has no closing \"!\" and fewer rows than its header says: it may be cut short",
        );
    }
    body.finish(origin, draft)
}

/// Takes a line before the cells. Anything that is not a comment is somebody's message.
fn read_preamble(line: &Line, corner: &mut Option<CellPos>, draft: &mut Draft) -> Result<(), ReadError> {
    let text = line.text();
    let (tag, rest) = text.split_at_checked(2).unwrap_or((text, ""));
    if let Some(fields) = text.strip_prefix("#CXRLE") {
        let compact: String = fields.split_whitespace().collect::<String>().to_ascii_lowercase();
        let field = |key: &str| Some(compact.split_once(key)?.1.split(['p', 'g']).next().unwrap_or(""));
        if let Some(position) = field("pos=") {
            let (x, y) = position.split_once(',').unwrap_or((position, ""));
            *corner =
                Some(CellPos::new(draft::coordinate(line.number, x)?, draft::coordinate(line.number, y)?));
        }
        if let Some(generation) = field("gen=") {
            draft.pattern.generation = draft::generation(line.number, generation)?;
        }
    } else if let ("#P" | "#R", Some(pair)) = (tag, life106::coordinates(rest)) {
        *corner = Some(life106::position(line.number, pair)?);
    } else if matches!(tag, "#r" | "#R") && rest.starts_with(' ') {
        draft.set_rule(line.number, rest.trim())?;
    } else if let Some(rule) = value_of("rule", text) {
        draft.set_rule(line.number, rule)?;
    } else if text.starts_with('#') {
        draft.add_tagged(text);
    }
    Ok(())
}

/// Returns the stated width and height, and any cells that share the header's line.
fn read_header<'a>(line: usize, text: &'a str, draft: &mut Draft) -> Result<(CellPos, &'a str), ReadError> {
    let (width, rest) = split_number(value_of("x", text).unwrap_or(""));
    let (height, mut rest) = split_number(value_of("y", rest).unwrap_or(""));
    let size = CellPos::new(draft::coordinate(line, width)?, draft::coordinate(line, height)?);
    while let Some((key, value)) =
        rest.split_once('=').filter(|(key, _)| key.trim().chars().all(char::is_alphabetic))
    {
        if !key.trim().to_ascii_lowercase().starts_with("rule") {
            rest = split_number(value.trim_start_matches([' ', '-'])).1;
            continue;
        }
        let (rule, after) = split_rule(value.trim());
        if !rule.is_empty() {
            draft.set_rule(line, rule)?;
        }
        rest = after.trim_start_matches([' ', ',', ';']);
    }
    Ok((size, rest))
}

/// Separates a rule, which may hold spaces and commas, from any further fields or cells.
fn split_rule(text: &str) -> (&str, &str) {
    let breaks = text.match_indices([' ', '\t', ',', ';']).map(|(at, _)| at).take(12);
    let may_follow = |rest: &str| {
        let next = rest.trim_start_matches([' ', '\t', ',', ';']);
        let is_field =
            next.split_once('=').is_some_and(|(key, _)| key.trim().chars().all(char::is_alphabetic));
        next.is_empty()
            || is_field
            || (!rest.starts_with(',') && is_body(next.split('!').next().unwrap_or(next)))
    };
    let cuts: Vec<_> =
        breaks.chain([text.len()]).take_while(|&at| at < 200).map(|at| text.split_at(at)).collect();
    let is_rule = |rule: &str| !rule.contains(['$', '!']) && RuleField::parse(rule).is_ok();
    match cuts.into_iter().rfind(|&(rule, rest)| is_rule(rule) && may_follow(rest)) {
        Some(cut) => cut,
        _ if is_body(text) && text.contains(['$', '!']) => ("", text),
        _ => (text, ""),
    }
}

fn read_postscript(same_line: &str, lines: Lines, draft: &mut Draft) {
    let first = Line { number: 0, indented: same_line.trim_start_matches(['"', '\'']).to_string().into() };
    let mut comments = Vec::new();
    for line in std::iter::once(first).chain(lines).filter(|line| !line.text().is_empty()).take(1000) {
        if find_header(line.text()).is_some() {
            return draft.warn_of_more_patterns();
        }
        comments.push(line);
    }
    for line in comments {
        if line.text().starts_with('#') {
            draft.add_tagged(line.text())
        } else {
            draft.add_comment(line.text())
        }
    }
}
