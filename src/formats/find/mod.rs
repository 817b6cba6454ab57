//! Finds the pattern in some text, and says which format it is in.

mod fences;

use super::ReadError;
use super::readers::board::{self, Likeness};
use super::readers::{Kind, apgcode, dblife, life106, macrocell, plaintext, rle};
use super::text::lines::{Lines, excerpt, is_comment};

pub struct Found<'a> {
    pub kind: Kind,
    pub lines: Lines<'a>,
    /// Whether another pattern follows that is as likely to be the one that was meant.
    pub has_rival: bool,
}

/// How sure a detection is: a header outranks lines that merely look right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// A format is named, but no cells follow.
    Title,
    Shape,
    Header,
}

pub fn find_pattern(text: &str) -> Result<Found<'_>, ReadError> {
    let mut found = Vec::new();
    for lines in fences::sections(text) {
        found.extend(classify(lines.clone())?.map(|(evidence, kind)| (evidence, kind, lines)));
    }
    let best = found.iter().map(|(evidence, ..)| *evidence).max();
    let mut best_found = found.into_iter().filter(|(evidence, ..)| Some(*evidence) == best);
    let (_, kind, lines) = best_found.next().ok_or_else(|| nothing_in(text))?;
    Ok(Found { kind, lines, has_rival: best_found.next().is_some() })
}

fn nothing_in(text: &str) -> ReadError {
    match Lines::new(text, 1).find(|line| !line.text().is_empty() && !is_comment(line.text())) {
        Some(line) => ReadError::at(
            line.number,
            format!(
                "{} is not RLE, a grid of two symbols or any other format of pattern",
                excerpt(line.text())
            ),
        ),
        None => ReadError::no_pattern(),
    }
}

fn classify(lines: Lines) -> Result<Option<(Evidence, Kind)>, ReadError> {
    let (mut declared, mut has_blocks, mut shape) = (None, false, None);
    let (mut has_joined_header, mut has_hashes, mut shaped_lines) = (false, false, 0);
    let (mut has_bang_comment, mut has_dblife_sign, mut pairs) = (false, false, 0);
    let (mut has_code, mut has_dblife_count) = (false, false);
    for line in lines.clone() {
        let text = line.text();
        has_bang_comment |= text.starts_with('!');
        let starts =
            |prefix: &str| text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
        if macrocell::is_header(text) {
            return Ok(Some((Evidence::Header, Kind::Macrocell)));
        } else if starts("#MCell") {
            return Ok(Some((Evidence::Header, Kind::MCell)));
        } else if rle::header::find(text).is_some() {
            return Ok(Some((Evidence::Header, Kind::Rle)));
        } else if starts("#Life 1.") {
            declared = Some(if starts("#Life 1.06") { Kind::Life106 } else { Kind::Life105 });
        } else if starts("!Name") {
            declared = declared.or(Some(Kind::Plaintext));
        } else if rle::header::find_joined(text).is_some() {
            has_joined_header = true;
        } else if apgcode::is_apgcode(text) {
            has_code = true;
        } else if plaintext::block_position(text).is_some() {
            has_blocks = true;
        } else if plaintext::is_hashes(text) && text.contains('.') {
            has_hashes = true;
        } else if !text.is_empty() && !is_comment(text) {
            has_dblife_sign |= has_bang_comment && dblife::is_sign(text);
            has_dblife_count |= has_dblife_sign && text.contains(|c| ('2'..='9').contains(&c));
            pairs += usize::from(life106::coordinates(text).is_some() && !has_empty_field(text));
            shape = shape.or_else(|| shape_of(text));
            // A header may follow a stray line that looks like a pattern, but not many of them.
            shaped_lines += usize::from(shape.is_some());
            if shaped_lines > 50 {
                break;
            }
        }
    }
    let may_be_typed =
        matches!(declared, None | Some(Kind::Plaintext)) && !has_blocks && shape != Some(Kind::Rle);
    let likeness = if may_be_typed { board::likeness(lines) } else { Likeness::None };
    let kind = match shape {
        None | Some(Kind::Rle) if has_joined_header && declared.is_none() => {
            return Ok(Some((Evidence::Header, Kind::Rle)));
        }
        _ if likeness == Likeness::Sound && !has_dblife_count => Kind::TypedBoard,
        _ if may_be_typed && has_dblife_sign => return Ok(Some((Evidence::Header, Kind::Dblife))),
        None if has_code && !has_hashes => Kind::Apgcode,
        None if has_hashes => Kind::Plaintext,
        None if likeness == Likeness::Faulty => Kind::TypedBoard,
        // What looked like coordinates is the size above a board, or a row with two live cells.
        Some(Kind::Life106) if likeness == Likeness::Faulty && pairs <= 1 => Kind::TypedBoard,
        None => return Ok(declared.map(|kind| (Evidence::Title, kind))),
        Some(Kind::Plaintext) if has_blocks || declared == Some(Kind::Life105) => Kind::Life105,
        Some(kind) => kind,
    };
    Ok(Some((if declared.is_some() { Evidence::Header } else { Evidence::Shape }, kind)))
}

fn has_empty_field(line: &str) -> bool {
    [",,", ";;", "\t\t"].iter().any(|gap| line.contains(gap))
}

fn shape_of(line: &str) -> Option<Kind> {
    if life106::coordinates(line).is_some() {
        Some(Kind::Life106)
    } else if plaintext::is_row(line) {
        Some(Kind::Plaintext)
    } else {
        rle::find_bare_body(line).map(|_| Kind::Rle)
    }
}
