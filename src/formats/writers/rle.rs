//! Writes RLE, which keeps everything.

use std::io::{self, Write};

use super::credits::write_credits;
use crate::formats::RuleField;
use crate::geom::CellPos;
use crate::life::{CellSet, Pattern};

const LINE_LENGTH: usize = 70;

pub fn write(pattern: &Pattern, cells: &CellSet, out: &mut impl Write) -> io::Result<()> {
    let rule = pattern.rule.unwrap_or_default();
    let bounds = cells.bounds();
    let corner = bounds.map_or(CellPos::default(), |bounds| bounds.min);
    let (width, height) = bounds.map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
    // Golly honours this line only if it is the first.
    write!(out, "#CXRLE Pos={},{}", corner.x, corner.y)?;
    if pattern.generation > 0 {
        write!(out, " Gen={}", pattern.generation)?;
    }
    writeln!(out)?;
    write_credits(&pattern.credits, ["#N", "#O", "#C"], out)?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", RuleField::spell(rule, pattern.topology))?;

    let mut tokens = Tokens { out, line: Vec::new(), multistate: rule.states() > 2 };
    let mut at = corner;
    for (start, length, state) in cells.runs() {
        if start.y > at.y {
            tokens.push(start.y - at.y, b"$")?;
            at = CellPos::new(corner.x, start.y);
        }
        tokens.push_cells(start.x - at.x, 0)?;
        tokens.push_cells(length, state)?;
        at.x = start.x + length;
    }
    tokens.push(1, b"!")?;
    tokens.end_line()?;
    out.write_all(rule.rule_file().unwrap_or("").as_bytes())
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
