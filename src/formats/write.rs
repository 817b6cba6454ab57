//! Writes RLE, plaintext and Life 1.06.

use std::io::{self, Read, Write};
use std::path::Path;

use super::{MAX_BYTES, RuleField, draft, printable};
use crate::geom::{CellPos, CellRect};
use crate::life::{Pattern, Rule, Topology};

const LINE_LENGTH: usize = 70;

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Plaintext,
    Life106,
}

impl Format {
    pub const EXTENSIONS: &str = ".rle, .cells, .txt, .lif or .life";

    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "rle" => Some(Self::Rle),
            "cells" | "txt" => Some(Self::Plaintext),
            "lif" | "life" => Some(Self::Life106),
            _ => None,
        }
    }

    /// Why a saved file of `length` bytes would not continue as `pattern` does, here or in Golly.
    fn warning(self, pattern: &Pattern, length: usize) -> Option<String> {
        let rule = pattern.rule.unwrap_or_default();
        let lost = [
            (rule != Rule::LIFE, "the rule"),
            (pattern.topology != Topology::Open, "the edges"),
            (pattern.cells.highest_state() > 1, "dying cells"),
        ];
        let lost: Vec<_> = lost.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect();
        let strips = pattern.cells.strips().len() as u64;
        if self != Self::Rle && !lost.is_empty() {
            Some(format!("this format does not keep {}; .rle does", lost.join(" or ")))
        } else if length > MAX_BYTES || draft::check_size(0, pattern.cells.population(), strips).is_err() {
            Some("the pattern is too large for life13h to open again".into())
        } else if pattern.cells.bounds().is_some_and(|bounds| !CellRect::ALLOWED.encloses(bounds)) {
            Some("the pattern is too far from the origin for life13h to open again".into())
        } else {
            rule.fills_empty_space()
                .then(|| "Golly only emulates B0 rules, and will continue this differently".into())
        }
    }

    /// Returns a warning if the file would not continue as `pattern` does.
    pub fn write(self, pattern: &Pattern, out: &mut impl Write) -> io::Result<Option<String>> {
        let out = &mut Counted { out, length: 0 };
        match self {
            Self::Rle => write_rle(pattern, out),
            Self::Plaintext => write_plaintext(pattern, out),
            Self::Life106 => write_life106(pattern, out),
        }?;
        out.flush().map(|()| self.warning(pattern, out.length))
    }

    pub fn rle_text(pattern: &Pattern) -> String {
        let mut bytes = Vec::new();
        write_rle(pattern, &mut bytes).expect("writing to memory cannot fail");
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

struct Counted<W> {
    out: W,
    length: usize,
}

impl<W: Write> Write for Counted<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|written| self.length += written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn write_credits(
    pattern: &Pattern,
    [name, author, comment]: [&str; 3],
    out: &mut impl Write,
) -> io::Result<()> {
    let credits = &pattern.credits;
    let lines =
        credits.name.iter().map(|text| (name, text)).chain(credits.author.iter().map(|text| (author, text)));
    for (tag, text) in lines.chain(credits.comments.iter().map(|text| (comment, text))) {
        writeln!(out, "{}", format!("{tag} {}", printable(text)).trim_end())?;
    }
    Ok(())
}

fn write_rle(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    let rule = pattern.rule.unwrap_or_default();
    let bounds = pattern.cells.bounds();
    let corner = bounds.map_or(CellPos::default(), |bounds| bounds.min);
    let (width, height) = bounds.map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
    // Golly honours this line only if it is the first.
    write!(out, "#CXRLE Pos={},{}", corner.x, corner.y)?;
    if pattern.generation > 0 {
        write!(out, " Gen={}", pattern.generation)?;
    }
    writeln!(out)?;
    write_credits(pattern, ["#N", "#O", "#C"], out)?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", RuleField::spell(rule, pattern.topology))?;

    let mut tokens = Tokens { out, line: Vec::new(), multistate: rule.states() > 2 };
    let mut at = corner;
    for (start, length, state) in pattern.cells.runs() {
        if start.y > at.y {
            tokens.push(start.y - at.y, b"$")?;
            at = CellPos::new(corner.x, start.y);
        }
        tokens.push_cells(start.x - at.x, 0)?;
        tokens.push_cells(length, state)?;
        at.x = start.x + length;
    }
    tokens.push(1, b"!")?;
    tokens.end_line()
}

/// Lays RLE tokens out in lines without splitting any.
struct Tokens<'a, W> {
    out: &'a mut W,
    line: Vec<u8>,
    multistate: bool,
}

impl<W: Write> Tokens<'_, W> {
    fn push_cells(&mut self, count: i64, state: u8) -> io::Result<()> {
        match (self.multistate, state) {
            (false, 0) => self.push(count, b"b"),
            (false, _) => self.push(count, b"o"),
            (true, 0) => self.push(count, b"."),
            (true, 1..=24) => self.push(count, &[b'@' + state]),
            (true, _) => self.push(count, &[b'o' + (state - 1) / 24, b'A' + (state - 1) % 24]),
        }
    }

    fn push(&mut self, count: i64, tag: &[u8]) -> io::Result<()> {
        let digits = match count {
            0 => return Ok(()),
            1 => 0,
            _ => count.ilog10() + 1,
        };
        if self.line.len() + digits as usize + tag.len() > LINE_LENGTH {
            self.end_line()?;
        }
        self.line.extend((0..digits).rev().map(|place| b'0' + (count / 10i64.pow(place) % 10) as u8));
        self.line.extend(tag);
        Ok(())
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        self.line.clear();
        Ok(())
    }
}

fn write_plaintext(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    let bounds = pattern.cells.bounds().unwrap_or(CellRect::at(CellPos::default()));
    if bounds.height().saturating_mul(bounds.width() + 1) > MAX_BYTES as i64 {
        return Err(io::Error::other(format!(
            "{}x{} is too large for plaintext; use .rle",
            bounds.width(),
            bounds.height()
        )));
    }
    // A comment that starts like one of our keys is marked, so that it is read back as a comment.
    let mut credited = Pattern { credits: pattern.credits.clone(), ..Pattern::default() };
    for comment in &mut credited.credits.comments {
        let key = comment.split(':').next().unwrap_or("").trim();
        if ["name", "author", "rule"].iter().any(|known| key.eq_ignore_ascii_case(known)) {
            comment.insert_str(0, "- ");
        }
    }
    write_credits(&credited, ["!Name:", "!Author:", "!"], out)?;

    let repeat =
        |out: &mut dyn Write, byte: u8, count: i64| io::copy(&mut io::repeat(byte).take(count as u64), out);
    let mut runs = pattern.cells.runs().filter(|&(.., state)| state == 1).peekable();
    for y in bounds.min.y..=bounds.max.y {
        let mut x = bounds.min.x;
        while let Some((start, length, _)) = runs.next_if(|(start, ..)| start.y == y) {
            repeat(out, b'.', start.x - x)?;
            repeat(out, b'O', length)?;
            x = start.x + length;
        }
        repeat(out, b'.', bounds.max.x + 1 - x)?;
        writeln!(out)?;
    }
    Ok(())
}

fn write_life106(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    pattern
        .cells
        .iter()
        .filter(|&(_, state)| state == 1)
        .try_for_each(|(cell, _)| writeln!(out, "{} {}", cell.x, cell.y))
}
